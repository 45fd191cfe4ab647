"""Families in Python, against the command's."""

import pickle
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from wintable import Family, col, col_table

LADDER = {"width": 2, "inside": [(0, 1)], "next": [(0, 0), (1, 1)]}
REQUESTS = [
    ("cycle --n 3..7:2,4", {"n": [range(3, 9, 2), 4]}),
    ("star --n 5,4,3", {"n": range(5, 2, -1)}),
    ("path --n 2,9", {"n": {9, 2}}),
    ("complete --n 1..3", {"n": np.arange(1, 4)}),
    ("wheel --n 4..6", {"n": "4..6"}),
    ("bipartite --left 1,3 --right 2", {"left": (1, 3), "right": np.int64(2), "n": None}),
    ("grid --n 6", {"n": 6}),
    ("grid --rows 2,3 --cols 3 --lattice hexagonal", {"rows": [2, 3], "cols": 3, "lattice": "hexagonal"}),
    ("cylinder --rows 2 --cols 3,4", {"rows": 2, "cols": iter([3, 4])}),
    ("torus --rows 3 --cols 3", {"rows": 3, "cols": 3}),
    ("hypercube --dim 1..3", {"dim": range(1, 4)}),
    ("petersen", {}),
    ("spider --legs 1/2..3/4,1", {"legs": [1, range(2, 4), [4, 1]]}),
    ("circulant --n 8,9 --jumps 1/3", {"n": [8, 9], "jumps": [1, 3]}),
    ("circulant --n 8 --jumps 3", {"n": 8, "jumps": 3}),
    (
        "strip --width 2 --inside 0-1 --next 0-0,1-1 --first a-0 --last 1-b --length 1..3",
        {**LADDER, "first": [("a", 0)], "last_unit": "1-b", "length": range(1, 4), "ring": False},
    ),
    (
        "strip --width 3 --inside 0-1,1-2 --next 2-0 --every c-1 --ring --length 3",
        {"width": 3, "inside": nx.path_graph(3).edges, "next": np.array([[2, 0]]), "every": ["c-1"]}
        | {"ring": True, "length": 3},
    ),
    ("connected --n 4", {"n": 4}),
    (f"tree --n 7 --samples 3 --seed {2**64 - 1}", {"n": 7, "samples": 3, "seed": 2**64 - 1}),
    ("regular --n 8 --degree 3 --sample 5", {"n": 8, "degree": 3, "sample": 5}),
    ("random --n 4 --p all --seed 2", {"n": 4, "p": "all", "seed": 2}),
    ("random --n 9 --prob 0.3,0.5,1", {"n": 9, "prob": [np.float32(0.3), Fraction(1, 2), 1]}),
]


def test_every_family_is_tried():
    assert {line.split()[0] for line, _ in REQUESTS} == set(Family.keywords())


@pytest.mark.parametrize(("line", "keywords"), REQUESTS)
def test_a_family_has_the_commands_graphs_and_table(command_table, line, keywords):
    family = pickle.loads(pickle.dumps(Family(line.split()[0], **keywords)))
    expected = command_table(f"col table {line} --parameters --value")
    cells = [nx.to_graph6_bytes(graph, header=False).decode().strip() for graph in family]
    assert cells == expected["graph"].tolist() and len(family) == len(cells)
    assert nx.utils.graphs_equal(family[-1], list(family)[-1])
    table = col_table(family, value=True)
    assert list(table) == list(expected)
    for column in ("family", "params", "seed", "sample", "graph", "winner", "value"):
        assert table[column].astype("string").fillna("").tolist() == expected[column].tolist()


def test_parameters_are_numbers():
    spiders = Family("spider", legs=[1, [10, 9]])
    table = col_table(spiders, winning_moves=True, move_values=True)
    assert table["leg2"].dtype == "Int64" and table.sort_values("leg2")["leg2"].tolist() == [9, 10]
    assert table["winning_moves"].tolist() == [col.Position(graph).winning_moves() for graph in spiders]
    assert [list(values) for values in table["move_values"]] == [list(graph) for graph in spiders]
    drawn = Family("random", n=4, prob=0.25, sample=3)
    assert col_table(drawn)["prob"].dtype == "Float64"
    assert drawn[0].graph == {"family": "random", "params": "prob=0.25", "prob": 0.25, "seed": 0, "sample": 3}


def test_a_huge_family_builds_only_what_is_asked_for():
    family = Family("tree", n=9, samples=10**11)
    assert len(family) == 10**11 and family[7].edges == Family("tree", n=9, sample=7)[0].edges
    with pytest.raises(IndexError):
        family[10**11]


def test_impossible_cases_are_left_out_with_a_warning():
    with pytest.warns(UserWarning, match="left out 2 impossible cases: a ring has at least 3") as caught:
        assert len(Family("strip", **LADDER, ring=True, length=range(1, 5))) == 2
    assert caught[0].filename == __file__


def test_drawings_keep_the_familys_shape():
    family = Family("strip", width=1, next=[(0, 0)], every=[("c", 0)], length=6)
    position = col.Position(family)
    others = [
        col.Position(family[0]).play(2),
        col.Position.from_row(col_table(family).iloc[0]),
        col.Position.from_code(family, 1),
        pickle.loads(pickle.dumps(position)),
    ]
    xs, ys = zip(*(position._graph.centres[v] for v in range(6)), strict=True)
    assert list(xs) == sorted(set(xs)) and len(set(ys)) == 1
    assert all(other._graph.centres == position._graph.centres for other in others)
    plain = col.Position(position.graph)
    assert plain == position and plain._repr_svg_() != position._repr_svg_()


@pytest.mark.parametrize("ring", [False, True])
def test_a_familys_graph_is_still_drawn_after_a_change(ring):
    for change in (lambda g: g.add_node(8), lambda g: g.remove_node(7), lambda g: g.remove_node(0)):
        graph = Family("strip", **LADDER, length=4, ring=ring)[0]
        change(graph)
        assert len(set(col.Position(graph)._graph.centres.values())) == len(graph)


def test_a_position_has_one_graph():
    with pytest.raises(ValueError, match="has 2 graphs"):
        col.Position(Family("path", n=[2, 2]))
    with pytest.raises(TypeError, match="one graph"):
        col.Position(list(Family("path", n=2)))


@pytest.mark.parametrize(
    ("name", "keywords", "error", "cause"),
    [
        ("cycles", {"n": 3}, ValueError, "the families are cycle, star"),
        ("cycle", {}, ValueError, "'n' is required"),
        ("cycle", {"n": 3, "seed": 1}, TypeError, "no keyword 'seed'; it takes n"),
        ("cycle", {"n": 2}, ValueError, "^n 2 is too small"),
        ("cycle", {"n": range(3, 10**15)}, ValueError, "past the limit"),
        ("cycle", {"n": range(10**15, 3, -1)}, ValueError, "counts down"),
        ("cycle", {"n": range(3, 3)}, ValueError, "n is empty"),
        ("cycle", {"n": []}, ValueError, "n is empty"),
        ("cycle", {"n": -3}, ValueError, "not -3"),
        ("path", {"n": True}, TypeError, "not bool"),
        ("path", {"n": [3, 4.5]}, TypeError, "not float"),
        ("path", {"n": {3: 5}}, TypeError, "not dict"),
        ("path", {"n": b"12"}, TypeError, "not bytes"),
        ("path", {"n": [(3, 9)]}, TypeError, "not tuple"),
        ("grid", {"n": 4, "lattice": "cubic"}, ValueError, "square, king, triangular"),
        ("grid", {"n": 4, "lattice": 3}, TypeError, "lattice is a string"),
        ("spider", {"legs": range(1, 4)}, TypeError, "one leg that varies"),
        ("random", {"n": 4, "p": 0.5}, TypeError, "p is an integer"),
        ("random", {"n": 4, "prob": True}, TypeError, "not bool"),
        ("random", {"n": 4, "p": 1, "prob": 0.5}, ValueError, "exactly one of"),
        ("tree", {"n": 4, "sample": 1, "samples": 2}, ValueError, "cannot be used with"),
        ("tree", {"n": 4, "seed": [1, 2]}, TypeError, "seed is an integer"),
        ("strip", {"ring": "no"}, TypeError, "True or False"),
        ("strip", {"inside": (0, 1)}, TypeError, "a pair such as"),
        ("strip", {"next": [{0, 1}]}, ValueError, "no ordered pair"),
        ("strip", {"inside": [(0, 1, 1)]}, ValueError, "no ordered pair"),
        ("strip", {"inside": [(0, True)]}, TypeError, "not bool"),
        ("strip", {"inside": [(0, 2)]}, ValueError, "inside 0-2: a unit of width 2 has no vertex 2"),
        ("strip", {"inside": nx.Graph([((0, 1), (1, 0))])}, TypeError, "not Graph"),
        ("strip", {"first": [("a-0,b", 1)]}, ValueError, "no letter"),
        ("strip", {"first": 3}, TypeError, "a list of pairs"),
        ("strip", {"first": "a-0", "first_unit": "a-1"}, TypeError, "given twice"),
    ],
)
def test_a_wrong_description_is_refused(name, keywords, error, cause):
    with pytest.raises(error, match=cause):
        Family(name, **({"width": 2, "length": 3} if name == "strip" else {}), **keywords)
