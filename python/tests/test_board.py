"""Connect 4's boards, one at a time and many at once."""

import copy
import pickle
import random
from functools import cache
from types import MappingProxyType
from typing import Any

import numpy as np
import pandas as pd
import pytest
from wintable import connect4
from wintable.connect4 import Board

EXAMPLE = [[0] * 7] * 3 + [[0, 0, 0, 1, 0, 0, 0], [0, 1, 2, 2, 1, 0, 0], [2, 1, 2, 1, 2, 1, 2]]
CONNECT_X = {"board": [0] * 42, "rows": 7, "columns": 6, "inarow": 5}


def random_game(seed: int, size: str = "7x6") -> list[Board]:
    chance, boards = random.Random(seed), [Board(size=size)]
    while not boards[-1].is_over():
        boards.append(boards[-1].play(chance.choice(boards[-1].valid_moves())))
    return boards


def has_four(board: Board) -> bool:
    cells = {(i, j): token for i, row in enumerate(board.to_matrix()) for j, token in enumerate(row) if token}
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)]
    return any(
        all(cells.get((i + k * di, j + k * dj)) == token for k in (1, 2, 3))
        for (i, j), token in cells.items()
        for di, dj in steps
    )


@cache
def plain_score(board: Board) -> int:
    if has_four(board):
        return -((board.width * board.height + 2 - board.ply) // 2)
    return max((-plain_score(board.play(column)) for column in board.valid_moves()), default=0)


def test_scores_are_those_of_plain_search() -> None:
    for board in (board for seed in range(30) for board in random_game(seed, "5x4")[12:]):
        scores = [-plain_score(board.play(c)) if c in board.valid_moves() else None for c in range(5)]
        assert (board.score(), board.move_scores()) == (plain_score(board), scores)
        assert board.best_moves() == [
            c for c in board.valid_moves() if np.sign(scores[c]) == np.sign(board.score())
        ]
        assert board.winner() == ["draw", "P1", "P2"][np.sign(board.score()) * (-1) ** board.ply]


def test_the_worked_example_and_the_book() -> None:
    board = Board.from_matrix(EXAMPLE)
    assert board == Board("212343644557") == Board([1, 0, 1, 2, 3, 2, 5, 3, 3, 4, 4, 6])
    assert (board.to_move, board.to_matrix(), board.move_scores()) == (
        "P1",
        EXAMPLE,
        [3, 13, 13, 6, 11, 4, 3],
    )
    assert Board().move_scores() == [-2, -1, 0, 1, 0, -1, -2]


@pytest.mark.parametrize("size", ["7x6", "4x4", "12x5", "1x127"])
def test_every_spelling_gives_the_same_board(size: str) -> None:
    for board in (board for seed in range(5) for board in random_game(seed, size)):
        matrix = np.array(board.to_matrix())
        twins = [Board(board.moves, size), Board(",".join(board.moves), size), eval(repr(board))]
        twins += map(Board.from_matrix, [matrix, matrix.astype(float), np.where(matrix == 2, -1, matrix)])
        twins += [pickle.loads(pickle.dumps(board)), copy.copy(board), Board(twins[-1].moves, size)]
        assert set(twins) == {board} and has_four(board) <= board.is_over()


def test_boards_are_immutable_values() -> None:
    board = Board("44")
    assert board.play(np.int8(2)) == Board("443") != board == Board("44")
    assert Board("123") == Board("321") and Board(size="4x4") != Board() == Board("-") != ""
    with pytest.raises(AttributeError):
        board.to_move = "P2"


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: Board("4444444"), ValueError, "move 7 .* is full"),
        (lambda: Board("12121212"), ValueError, "move 8 .* P1 has already won"),
        (lambda: Board("121212134"), ValueError, "move 8 .* P1 has already won"),
        (lambda: Board("48"), ValueError, "only 7 columns"),
        (lambda: Board("40"), ValueError, "count from 1: give a list of columns"),
        (lambda: Board("4é"), ValueError, "no column"),
        (lambda: Board("\udc80"), ValueError, "surrogate"),
        (lambda: Board(4453), TypeError, "a string such as '4453'"),
        (lambda: Board(b"44"), TypeError, "not bytes"),
        (lambda: Board(None), TypeError, "not NoneType"),
        (lambda: Board(pd.DataFrame(EXAMPLE)), TypeError, "not DataFrame"),
        (lambda: Board(MappingProxyType({3: 1})), TypeError, "not mappingproxy"),
        (lambda: Board(np.array([True, False])), TypeError, "not bool"),
        (lambda: Board(CONNECT_X["board"]), ValueError, "is full"),
        (lambda: Board.from_matrix(CONNECT_X), TypeError, "not dict"),
        (lambda: Board.from_matrix([{0: 0, 1: 0, 2: 0}]), TypeError, "not dict"),
        (lambda: Board.from_matrix(np.array(Board("12").to_matrix()) == 2), ValueError, "is True"),
        (lambda: connect4.solve([CONNECT_X]), TypeError, "not dict"),
        (lambda: connect4.from_observation(CONNECT_X), ValueError, "has the keys"),
        (lambda: Board(EXAMPLE), TypeError, "from_matrix"),
        (lambda: Board([3, 7]), ValueError, "move 2: there is no column 7"),
        (lambda: Board(size="0x4"), ValueError, "past the limits"),
        (lambda: Board(size=(7, 6)), TypeError, "such as '7x6'"),
        (lambda: Board().play(-1), ValueError, "no column -1"),
        (lambda: Board().play(2**70), ValueError, "count from 0 to 6"),
        (lambda: Board().play(3.0), TypeError, "not float"),
        (lambda: Board().play(True), TypeError, "not bool"),
        (lambda: Board.from_matrix([]), ValueError, "0x0"),
        (lambda: Board.from_matrix("44"), TypeError, "a list of rows"),
        (lambda: Board.from_matrix([0] * 42), TypeError, "row is a list"),
        (lambda: Board.from_matrix([[0, 0], [0]]), ValueError, "row 1 has 1 cells"),
        (lambda: Board.from_matrix([[0, "x"]]), ValueError, "column 1 is 'x'"),
        (lambda: Board.from_matrix([[1, 2, 1, -1]]), ValueError, "both 2 and -1"),
        (lambda: Board.from_matrix(EXAMPLE[::-1]), ValueError, "reverse its rows"),
        (lambda: Board.from_matrix([[1, 1, 0]]), ValueError, "P1 has 2 tokens"),
        (lambda: connect4.solve(["44", "9"]), ValueError, "board 1: move 1"),
        (lambda: connect4.solve([4453]), TypeError, "board 0: a board is a move string"),
        (lambda: connect4.solve(pd.DataFrame({"4": []})), TypeError, "not DataFrame"),
    ],
)
def test_bad_boards_are_refused(make: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        make()


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {"exact": False}),
        ("--exact", {"threads": 1}),
        ("--exact --move-scores", {"move_scores": True, "threads": 3}),
    ],
)
def test_solve_gives_the_commands_table(command_table: Any, flags: str, options: dict[str, Any]) -> None:
    moves = [board.moves or "-" for seed in range(20) for board in random_game(seed, "5x4")]
    table = connect4.solve(moves, size="5x4", **options)
    expected = command_table(f"connect4 solve --size 5x4 {flags}", "\n".join(moves))
    assert table.to_csv(index=False).lower() == expected.to_csv(index=False).lower()
    assert table.dtypes[["moves", "ply", "terminal"]].tolist() == ["string", "Int64", "boolean"]


def test_solve_takes_boards_matrices_and_columns() -> None:
    boards = random_game(1)[12:]
    scores = [board.score() for board in boards]
    for given in (
        iter(boards),
        np.array([b.to_matrix() for b in boards]),
        np.array([b.moves for b in boards]),
    ):
        table = connect4.solve(given)
        assert table["score"].tolist() == scores and list(map(Board, table["moves"])) == boards
    assert connect4.solve(pd.Series(["4453"], index=["mine"])).index.tolist() == ["mine"]
    assert connect4.solve("4453")["ply"].tolist() == [4]
    assert connect4.solve([], move_scores=True).shape == (0, 15)
    mixed = connect4.solve([Board(size="4x4"), "4"], move_scores=True)
    assert mixed["board_size"].tolist() == ["4x4", "7x6"] and mixed["score_5"].isna().tolist() == [
        True,
        False,
    ]


def test_a_row_past_its_timeout_keeps_what_was_found() -> None:
    with pytest.warns(RuntimeWarning, match="ran out of time"):
        table = connect4.solve(["112233"], size="12x9", move_scores=True, timeout=0.3)
    assert (table.loc[0, "winner"], table.loc[0, "score"]) == ("P1", 51)
    assert table.filter(like="score_").isna().all(axis=None)


def test_a_row_past_its_timeout_is_unknown() -> None:
    with pytest.warns(RuntimeWarning, match="ran out of time") as caught:
        table = connect4.solve([Board(size="10x10"), "1212121"], timeout=0.05)
    assert caught[0].filename == __file__
    assert table["winner"].tolist() == ["unknown", "P1"] and table["score"].isna().tolist() == [True, False]
