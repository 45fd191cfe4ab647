"""Positions and boards into tables, and back out of rows, codes and other programs' lists."""

import random
import subprocess
import sys
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from wintable import col_table, connect4, read_table
from wintable.col import Position
from wintable.connect4 import Board


def written(line, path):
    subprocess.run([sys.executable, "-m", "wintable", *line.split(), "-o", path], check=True)
    return read_table(path)


def random_position(seed, names):
    draw = random.Random(seed)
    names = draw.sample(names, seed % 8)
    graph = nx.relabel_nodes(nx.gnp_random_graph(len(names), 0.4, seed=seed), dict(enumerate(names)))
    reserved = [[name for name in names if draw.random() < 0.15] for _ in range(2)]
    position = Position(graph, None, *reserved, to_move=draw.choice(["P1", "P2"]))
    while not position.is_over() and draw.random() < 0.6:
        position = position.play(draw.choice(position.valid_moves()))
    return position


@pytest.mark.parametrize("names", [list(range(9)), ["z", (0, 1), 7, "a b", 2.5, 0, "NA"]])
def test_a_table_of_positions_has_their_own_answers(names):
    positions = [random_position(seed, names) for seed in range(80)]
    table = col_table(iter(positions), value=True, winning_moves=True, move_values=True)
    for position, row in zip(positions, table.itertuples(), strict=True):
        assert (row.winner, row.value) == (position.winner(), str(position.value()))
        assert (row.to_move, int(row.code)) == (position.to_move, position.code)
        assert set(row.winning_moves) == set(position.winning_moves())
        assert row.move_values == {move: str(value) for move, value in position.move_values().items()}
        assert set(row.immediate_wins) == {v for v in position.valid_moves() if position.play(v).is_over()}
        assert Position.from_row(row).value() == position.value()
        reserved = position.only_p1, position.only_p2
        assert Position.from_code(position.graph, row.code, *reserved, row.to_move) == position


def test_graphs_and_positions_share_a_table():
    table = col_table(
        [nx.path_graph("abc"), Position(nx.path_graph(3), only_p2=[0])], value=True, move_values=True
    )
    assert table["value"].tolist() == ["0", "-1/2"] and table["value_number"].tolist() == [0, -0.5]
    assert [list(values) for values in table["move_values"]] == [["a", "b", "c"], [1, 2]]
    assert col_table(Position(nx.empty_graph(1)), value=True)["value"].tolist() == ["*"]
    assert col_table(nx.empty_graph(1), value=True)["value_star"].tolist() == [True]


def test_a_code_counts_integer_vertices_in_ascending_order():
    shuffled = nx.Graph([(3, 1), (1, 0), (0, 2)])
    position = Position.from_code(shuffled, np.int64(55))
    assert (position.state, position.code) == ({0: 1, 3: 2}, 55)
    assert Position.from_row(col_table(position)) == position
    assert Position.from_code(nx.path_graph("cab"), "7").state == {"c": 1, "a": 2}
    assert Position.from_code(nx.path_graph(1024), 3**1023).state == {1023: 1}


@pytest.mark.parametrize(
    ("code", "error", "cause"),
    [
        (1.0, TypeError, "not float"),
        (True, TypeError, "not bool"),
        (-1, ValueError, "is no code"),
        (27, ValueError, "needs 4 vertices, but the graph has 3"),
        (4, ValueError, "cannot hold both"),
    ],
)
def test_a_wrong_code_is_refused(code, error, cause):
    with pytest.raises(error, match=cause):
        Position.from_code(nx.path_graph(3), code)


def test_a_row_gives_its_position_however_it_was_loaded(tmp_path):
    path = tmp_path / "t.csv"
    table = written("col table path --n 5,45 --tokens 3 --states 3 --only-p1 1 --only-p2 0,last", path)
    positions = [Position.from_row(row) for _, row in table.iterrows()]
    assert [str(position.value()) for position in positions] == table["value"].tolist()
    assert (positions[0].only_p1, positions[0].only_p2, len(positions[5].state)) == ([1], [0, 4], 3)
    for rows in (table.itertuples(), table.to_dict("records"), pd.read_csv(path).itertuples()):
        assert [Position.from_row(row) for row in rows] == positions
    assert Position.from_row({"graph": "Bg", "code": 1.0, "only_p1": np.nan, "only_p2": [1, 2]}) == Position(
        "Bg", {0: 1}, only_p2=[1, 2]
    )
    for row, cause in [
        ({**table.iloc[5], "code": float(3**44)}, "has been rounded"),
        (table.drop(columns="code").iloc[0], "no cell 'code'"),
        (table.drop(columns="graph").iloc[0], "no cell 'graph'"),
        (table, "has 6 rows"),
    ]:
        with pytest.raises(ValueError, match=cause):
            Position.from_row(row)


def flat(board):
    return [cell for row in board.to_matrix() for cell in row]


def test_kaggles_list_runs_row_by_row_from_the_top():
    cells = [0] * 42
    cells[35], cells[28], cells[41] = 1, 2, 1
    assert Board.from_kaggle(cells) == Board.from_kaggle(np.array(cells)) == Board("117")
    turned = Board("116", size="6x7")
    configuration = {"columns": 6, "rows": 7, "inarow": 4, "timeout": 2}
    observation = {"board": flat(turned), "mark": 2, "step": 3}
    assert Board.from_kaggle(observation, configuration) == turned
    assert Board.from_kaggle(SimpleNamespace(**observation), SimpleNamespace(**configuration)) == turned
    assert Board.from_kaggle([0] * 30, {"columns": 5}).size == "5x6"
    assert Board.from_kaggle({"board": flat(Board("1212121")), "mark": 1}).winner() == "P1"


@pytest.mark.parametrize(
    ("observation", "configuration", "error", "cause"),
    [
        ([0] * 42, {"inarow": 5}, ValueError, "inarow is 5"),
        ([0] * 20, None, ValueError, "has 20 cells.*pass the configuration"),
        ([0] * 42, {"columns": 5, "rows": 4}, ValueError, "5x4 has 20"),
        ([0] * 42, "6x7", TypeError, "with columns, rows or inarow"),
        ([0] * 42, {"rows": 6.5}, TypeError, "rows is an integer"),
        ([0] * 42, {"rows": -6}, ValueError, "rows cannot be -6"),
        ({"board": [0] * 42, "mark": 2}, None, ValueError, "P1 is to move"),
        ({"mark": 1}, None, TypeError, "flat list"),
        ([[0] * 7] * 6, None, TypeError, "from_matrix"),
        ([0] * 41 + [3], None, ValueError, "is 3, but a cell is"),
        ([1] + [0] * 41, None, ValueError, "column"),
    ],
)
def test_what_is_no_game_of_connect_4_is_refused(observation, configuration, error, cause):
    with pytest.raises(error, match=cause):
        Board.from_kaggle(observation, configuration)


@pytest.mark.parametrize("name", ["t.csv", "t.parquet"])
def test_a_sample_that_counts_from_0_gives_the_same_boards(tmp_path, name):
    request = "connect4 sample --size 5x4 --plies 0..6 --count 14"
    expected = connect4.solve(written(request, tmp_path / "usual.csv"))
    table = written(f"{request} --zero-based", tmp_path / name)
    assert table["moves"].str.contains("0").any()
    for boards in (table, table["moves"], table[["board_size", "moves"]]):
        pd.testing.assert_frame_equal(connect4.solve(boards), expected)
