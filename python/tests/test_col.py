"""Col's positions and values, against the rules written out here."""

import copy
import pickle
import random
from fractions import Fraction
from functools import cache
from typing import Any
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from wintable.col import Position, Value, verify

NAMES = ["z", (0, 1), 7, "a b", 2.5, frozenset(), 0]


def by_the_rules(graph: Any, position: Position) -> tuple[list[Any], list[Any]]:
    """The valid moves, and the winning ones."""
    barred = {1: position.only_p2, 2: position.only_p1}

    def valid(tokens: frozenset[Any], player: int) -> list[Any]:
        free = [v for v in graph if v not in dict(tokens) and v not in barred[player]]
        return [v for v in free if all((u, player) not in tokens for u in graph[v])]

    @cache
    def winning(tokens: frozenset[Any], player: int) -> list[Any]:
        return [v for v in valid(tokens, player) if not winning(tokens | {(v, player)}, 3 - player)]

    start = frozenset(position.state.items()), int(position.to_move[1])
    return valid(*start), winning(*start)


@pytest.mark.parametrize("seed", range(40))
def test_answers_follow_the_rules_under_the_users_names(seed: int) -> None:
    chance = random.Random(seed)
    graph = nx.relabel_nodes(nx.gnp_random_graph(7, 0.35, seed=seed), dict(enumerate(NAMES)))
    tints = [chance.sample(NAMES, chance.randrange(3)) for _ in range(2)]
    position = Position(graph, only_p1=tints[0], only_p2=tints[1], to_move=chance.choice(["P1", "P2"]))
    while True:
        valid, winning = by_the_rules(graph, position)
        assert (position.valid_moves(), position.winning_moves()) == (valid, winning)
        assert (position.winner() == position.to_move) == bool(winning)
        value = position.value() if position.to_move == "P1" else -position.value()
        assert (not value <= 0) == bool(winning)
        assert position.move_values() == {v: position.play(v).value() for v in valid}
        assert position.is_over() == (not valid)
        if not valid:
            break
        position = position.play(chance.choice(valid))


def test_every_form_of_a_graph_gives_the_same_position() -> None:
    edges = [(2, 1), (0, 1), (1, 0)]
    forms = [nx.Graph(edges), nx.MultiGraph(edges), {2: [1], 1: {0, 2}, 0: (1,)}, edges, np.array(edges)]
    positions = [Position(form, {1: 1}) for form in [*forms, iter(edges), "Bg", b">>graph6<<Bg\n"]]
    assert len(set(positions)) == 1
    assert [position.valid_moves() for position in positions] == [[2, 0]] * 2 + [[0, 2]] * 6
    assert Position([(0, 1), (1, 3)]).graph == {0: [1], 1: [0, 3], 3: [1]}
    assert Position({}).winner() == "P2"


def test_names_that_are_equal_but_differ_stay_apart() -> None:
    assert [repr(Position({name: []}).valid_moves()) for name in (1, 1.0, True)] == ["[1]", "[1.0]", "[True]"]


def test_positions_are_immutable_values() -> None:
    graph = nx.path_graph("abcd")
    start = Position(graph, only_p2=["d"])
    after = start.play("a")
    graph.add_edge("a", "d")
    after.state.clear()
    after.graph["a"].clear()
    after.winning_moves().clear()
    assert (start.state, after.state, after.neighbours("a")) == ({}, {"a": 1}, ["b"])
    assert after.winning_moves() == by_the_rules(nx.path_graph("abcd"), after)[1] != []
    for twin in (pickle.loads(pickle.dumps(after)), copy.deepcopy(after), eval(repr(after))):
        assert twin == after and hash(twin) == hash(after) and twin.only_p2 == ["d"]
    assert len({start, after, Position(graph, only_p2=["d"]), Position(nx.path_graph("abcd"))}) == 4
    with pytest.raises(AttributeError):
        after.to_move = "P1"


def test_large_graphs_are_solved() -> None:
    assert Position(nx.cycle_graph(300)).winner() == "P2"
    assert Position(nx.star_graph(999)).value() == Value("*")


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ((None,), TypeError, "a graph is a networkx graph"),
        ((nx.DiGraph([(0, 1)]),), ValueError, "directed"),
        (([("a", "a")],), ValueError, "loop at the vertex 'a'"),
        (({0: [1], 1: []},), ValueError, "1 does not list 0"),
        (({0: [1]},), ValueError, "1 does not list 0"),
        (({0: 1},), TypeError, "neighbours of 0 are a list"),
        (([[0, 1, 1], [1, 0, 0], [1, 0, 0]],), ValueError, "no pair of vertices"),
        ((["ab"],), TypeError, "no pair of vertices"),
        (([{"source": 0, "target": 1}],), TypeError, "no pair of vertices"),
        ((np.array([[0, 1], [2, np.nan]]),), ValueError, "lacks an end"),
        (([(0, None)],), ValueError, "lacks an end"),
        (([("a", pd.NA)],), ValueError, "lacks an end"),
        (({"a": {"b": 0}, "b": {"a": 0}},), ValueError, "has 0 or False beside it"),
        (("Bg", {0: True}), ValueError, "a token is 1 or 2"),
        (("Bg", {True: 1}), ValueError, "no vertex True"),
        (("B",), ValueError, "graph6"),
        ((nx.empty_graph(1025),), ValueError, "1024"),
        (("Bg", {5: 1}), ValueError, "no vertex 5"),
        (("Bg", {0: 3}), ValueError, "a token is 1 or 2"),
        (("Bg", [0]), TypeError, "state is a dictionary"),
        (("Bg", {0: 2}), ValueError, "P1 has 0 tokens"),
        (([("a", "b")], {"a": 1, "b": 1}, (), (), "P2"), ValueError, "both a and b"),
        (("Bg", {0: 1}, (), [0]), ValueError, "reserved for P2"),
        (("Bg", {}, 0), TypeError, "only_p1 is a list"),
        (("Bg", {}, (), (), "P3"), ValueError, "to_move is 'P1' or 'P2'"),
    ],
)
def test_bad_positions_are_refused(arguments: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        Position(*arguments)


MASK = [False, False, True, False]


@pytest.mark.parametrize("keyword", ["only_p1", "only_p2"])
@pytest.mark.parametrize(
    "mask",
    [MASK, np.array(MASK), pd.Series(MASK, dtype="boolean"), dict(enumerate(MASK)), [True], [0, 0, 0, 0]]
    + [np.array(MASK, dtype) for dtype in (int, float, np.uint8)],
)
def test_a_mask_is_no_list_of_vertices(keyword: str, mask: Any) -> None:
    with pytest.raises(TypeError, match=f"{keyword} is a list of vertices, not a mask"):
        Position(nx.path_graph(4), **{keyword: mask})


def test_vertices_come_in_any_list() -> None:
    graph = nx.path_graph(4)
    for vertices in (np.flatnonzero(MASK), pd.Series([2.0]), graph[3], {2: True}, iter([2, 2])):
        assert Position(graph, only_p1=vertices).only_p1 == [2]
    assert Position(nx.path_graph(2), only_p2=[1, 0]).only_p2 == [0, 1]
    assert Position([(False, True)], only_p2=[np.True_]).only_p2 == [True]
    assert Position(np.array([[2.0, 1.0], [1.0, 0.0]])).valid_moves() == [0, 1, 2]


def test_a_truth_value_is_no_move() -> None:
    for call in (Position("Bg").play, Position("Bg").neighbours):
        with pytest.raises(ValueError, match="no vertex"):
            call(np.True_)
    assert "played False, which is illegal" in str(verify({0: []}, lambda position, last: False, "P1"))


def test_illegal_moves_are_refused() -> None:
    position = Position(nx.path_graph("abc"), {"a": 1, "c": 2})
    for move, cause in [("a", "already holds"), ("b", "adjacent"), (0, "no vertex 0")]:
        with pytest.raises(ValueError, match=cause):
            position.play(move)
    with pytest.raises(TypeError, match="hashable"):
        position.play([])


def test_values_are_spelt_added_and_compared_as_games() -> None:
    spellings = ["0", "*", "-1/2", "3/4*", "-2*"]
    assert [str(Value(text)) for text in spellings] == spellings
    value, star = Value("3/4*"), Value("*")
    assert (value.number, value.star) == (Fraction(3, 4), True)
    assert value + star == Fraction(3, 4) and 1 - value == Value("1/4*") and sum([star, star]) == 0
    assert value - value == 0 and {Value(2): "two"}[2] == "two" and pickle.loads(pickle.dumps(value)) == value
    assert -1 < star < Value("1/1024") <= value <= value
    assert not (star < 0 or star <= 0 or star == 0 or star >= 0 or star > 0)
    assert Value(0.75) == Value("3/4") == 0.75 != value and Value(1) == np.int64(1)
    for text in ("1/3", "1/0", "up", "**", 1 / 3, 0.1):
        with pytest.raises(ValueError, match="no value"):
            Value(text)
    with pytest.raises(TypeError):
        value + "1"


def test_the_value_of_a_sum_is_the_sum_of_the_values() -> None:
    parts = [Position(nx.path_graph("ab"), only_p1=["a"]), Position({"c": []})]
    whole = Position({"a": ["b"], "b": ["a"], "c": []}, only_p1=["a"])
    assert whole.value() == sum(part.value() for part in parts) == Value("1/2*")


def test_names_stay_text_in_a_drawing() -> None:
    names = ["<script>alert(1)</script>", "a&b", "\0\udc80"]
    drawing = ElementTree.fromstring(Position(nx.path_graph(names))._repr_svg_())
    assert {element.text for element in drawing.iter()} >= set(names[:2])
