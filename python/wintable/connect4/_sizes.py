"""On which board users' move strings are played. A string alone does not say."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from wintable._native import Board
from wintable._tables import SIZES, ZERO_BASED

_USUAL, _COLUMNS, _ROWS = "7x6", "1234567", 6
# Random play on 7x6 passes over a cell so many times in a row with a chance below one in a million.
_MISSED_CHANCES = 100
_GAMES_LOOKED_AT = 1000
_FROM_ONE = str.maketrans("0123456789abcdef", "123456789abcdefg")
_ADVICE = "pass the whole table, with its column board_size, or say size="


def boards_and_size(boards: Any, size: str | None) -> tuple[Iterable[Any], str]:
    """The items of a table, a column or a list, and the size of the move strings among them."""
    import pandas as pd

    size = None if size is None else Board(size=size).size
    if isinstance(boards, pd.DataFrame) and {"board_size", "moves"} <= set(boards.columns):
        return _of_table(boards, size)
    if isinstance(boards, Mapping | bytes) or hasattr(boards, "columns"):
        forms = "a list, a column, or a pandas table with board_size and moves"
        raise TypeError(f"boards is {forms}, not {type(boards).__name__}")
    items = [boards] if isinstance(boards, str | Board) else boards
    if isinstance(boards, pd.Series) and (sizes := boards.attrs.get(SIZES)):
        return map(_from_one, items) if boards.attrs.get(ZERO_BASED) else items, _one_of(sizes, size)
    if size is None:
        items = list(items)
        games = [item for item in items if isinstance(item, str)]
        # A column that was cut from a table has lost the size beside it.
        is_doubtful = getattr(boards, "name", None) == "moves" or _shun_the_edge(games)
        if games and is_doubtful and not _need_the_usual_board(games):
            raise ValueError(f"these move strings may be those of a smaller board than {_USUAL}: {_ADVICE}")
    return items, size or _USUAL


def _of_table(table: Any, size: str | None) -> tuple[Iterable[Any], str]:
    sizes = [Board(size=own).size for own in table["board_size"].unique()]
    if size is not None and set(sizes) - {size}:
        raise ValueError(f"size is {size}, but the table's board_size is {' and '.join(sizes)}")
    moves = table["moves"]
    if ZERO_BASED in table or table.attrs.get(ZERO_BASED):
        marks = table[ZERO_BASED] if ZERO_BASED in table else [True] * len(table)
        moves = [_from_one(game) if _is_true(mark) else game for game, mark in zip(moves, marks, strict=True)]
    if len(sizes) > 1:
        return map(Board, moves, table["board_size"]), _USUAL
    return moves, sizes[0] if sizes else size or _USUAL


def _is_true(cell: Any) -> bool:
    return str(cell).lower() in ("true", "1", "1.0")


def _from_one(game: Any) -> Any:
    """The usual move string of one whose columns count from 0."""
    if not isinstance(game, str | Board):
        raise TypeError(f"moves that count from 0 are text, not {type(game).__name__}: use read_table")
    return game.translate(_FROM_ONE) if isinstance(game, str) else game


def _one_of(sizes: list[str], size: str | None) -> str:
    if size is None and len(sizes) > 1:
        raise ValueError(f"these moves come from a table of {' and '.join(sizes)}: {_ADVICE}")
    if size is not None and size not in sizes:
        raise ValueError(f"size is {size}, but these moves come from a table of {' and '.join(sizes)}")
    return size or sizes[0]


def _height(game: str) -> int:
    return max(map(game.count, _COLUMNS))


def _need_the_usual_board(games: list[str]) -> bool:
    return any(_COLUMNS[-1] in game for game in games) and any(_height(game) >= _ROWS for game in games)


def _shun_the_edge(games: list[str]) -> bool:
    """Whether they had many chances to play in the last column, or above their top row, and took none."""
    games = games[:: 1 + len(games) // _GAMES_LOOKED_AT]
    if not games or _need_the_usual_board(games):
        return False
    chances = {game[:ply] for game in games for ply in range(len(game))}
    if any(_COLUMNS[-1] in game for game in games):
        top = max(map(_height, games))
        chances = {game for game in chances if _height(game) == top}
    return len(chances) >= _MISSED_CHANCES
