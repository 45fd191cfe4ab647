"""Users' Col strategies against every line."""

import pickle
from collections import deque
from typing import Any

import networkx as nx
import pytest
import wintable
from wintable import col


def smallest_lost_game(start: col.Position, strategy: Any, player: str) -> list[Any] | None:
    """Walks every line, and merges none."""
    lines = deque([(start, [])])
    while lines:
        position, moves = lines.popleft()
        choices = position.valid_moves()
        if position.to_move == player:
            if not choices or (move := strategy(position, moves[-1] if moves else None)) not in choices:
                return moves
            choices = [move]
        lines.extend((position.play(move), [*moves, move]) for move in choices)
    return None


def moody(position: col.Position, last: Any) -> Any:
    """Mostly perfect, but it depends on every token, even those that no longer matter."""
    mood = hash((*sorted(position.state.items()), -1 if last is None else last))
    moves = (mood % 7 and position.winning_moves()) or position.valid_moves()
    return moves[mood % len(moves)]


@pytest.mark.parametrize("player", ["P1", "P2"])
def test_the_counterexample_is_the_first_of_all_lines(player: str) -> None:
    verdicts = []
    for seed in range(150):
        start = col.Position(nx.gnp_random_graph(3 + seed % 5, 0.35, seed=seed), only_p1=[0] * (seed % 2))
        verdict = col.verify(start, moody, player)
        assert verdict.counterexample == smallest_lost_game(start, moody, player)
        assert verdict.holds == bool(verdict) == (verdict.counterexample is None)
        verdicts.append(verdict.holds)
    assert 10 < sum(verdicts) < 140


@pytest.mark.parametrize("name", ["successor", "leaves", "nearest", "pairing", "heuristic:1", "perfect"])
def test_a_built_in_strategy_fares_the_same_by_name_and_as_a_function(name: str) -> None:
    for seed in range(30):
        start = col.Position(nx.gnp_random_graph(7, 0.4, seed=seed), {3: 1} if seed % 2 else {})
        assert col.verify(start, name, "winner") == col.verify(start, col.player(name), "winner")


def test_pairing_takes_up_a_large_grid_under_the_users_names() -> None:
    start = col.Position(nx.grid_2d_graph(8, 20), {(0, 0): 1, (0, 19): 2})
    assert col.verify(start, "pairing", "winner") == col.Verdict(True, "P2", None)
    assert col.player("pairing")(start.play((2, 2)), (2, 2)) == (2, 17)
    assert col.verify(nx.star_graph("abc"), "pairing").counterexample == ["a"]


def test_each_position_and_last_move_is_shown_once() -> None:
    shown = []

    def lowest(position: col.Position, last: int) -> int:
        shown.append((position, last))
        return position.valid_moves()[0]

    assert col.verify(nx.empty_graph(8), lowest).holds
    assert len(shown) == len(set(shown)) > len({position for position, _ in shown})


@pytest.mark.parametrize(
    ("move", "cause"),
    [("a", "already holds"), ("x", "no vertex 'x'"), (None, "returned None"), ([], "hashable")],
)
def test_an_illegal_move_loses_and_is_reported(move: Any, cause: str) -> None:
    verdict = pickle.loads(pickle.dumps(col.verify(nx.path_graph("abc"), lambda position, last: move)))
    assert verdict.counterexample == ["a"] and verdict.counterexample.position.state == {"a": 1}
    assert cause in verdict.counterexample.reason and cause in str(verdict)


def test_an_exception_comes_with_the_position() -> None:
    def reply(position: col.Position, last: str) -> str:
        return {"a": "c"}[last]

    with pytest.raises(wintable.PlayerError, match="reply raised KeyError: 'b'") as caught:
        col.verify(nx.path_graph("abc"), reply)
    assert isinstance(caught.value.__cause__, KeyError) and "state={'b': 1}" in str(caught.value)
    assert pickle.loads(pickle.dumps(caught.value)).position == col.Position(nx.path_graph("abc"), {"b": 1})


def test_limits_end_a_search_out_of_reach() -> None:
    cycle, successor = nx.cycle_graph(80), lambda position, last: (last + 1) % 80
    with pytest.raises(TimeoutError):
        col.verify(cycle, successor, timeout=0.05)
    with pytest.raises(MemoryError, match="25M"):
        col.verify(cycle, successor, memory="25M")


def test_bad_arguments_are_refused() -> None:
    with pytest.raises(ValueError, match="is no strategy"):
        col.player("best")
    with pytest.raises(TypeError, match="a function or a name"):
        col.verify("Bg", 3)
    with pytest.raises(ValueError, match="player is 'P1' or 'P2'"):
        col.verify("Bg", "nearest", "both")


def test_a_counterexample_draws_each_move_with_names_as_text() -> None:
    page = col.verify(nx.path_graph(["<b>", "&", "<i>"]), "nearest")._repr_html_()
    assert page.count("<svg") == 3 and "P1 plays &lt;b&gt;" in page
    assert "<b>" not in page and "<i>" not in page
