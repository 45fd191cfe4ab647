"""The openings of Connect 4."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from wintable import _native
from wintable._players import natural
from wintable._tables import solve

if TYPE_CHECKING:
    import pandas as pd


def openings(
    plies: int | str | Iterable[int],
    *,
    size: str = "7x6",
    start: str = "",
    exact: bool = False,
    best_moves: bool = False,
    cells: bool = False,
    fold_mirrors: bool = False,
    summary: bool = False,
    book: bool | str | os.PathLike[str] = False,
    timeout: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
) -> pd.DataFrame:
    """Who wins every position of these plies, with the columns of `wintable connect4 openings`.

    Args:
        plies: The numbers of tokens: `2`, `range(3)`, or as the command takes them, "0..2".
        size: Columns x rows.
        start: Only the positions that follow these moves, such as "44".
        exact: Add the score, and the length of a perfect game.
        best_moves: Add the list of columns, from 1, that keep the outcome.
        cells: Add a column for each cell of the board.
        fold_mirrors: Keep one of two mirror images.
        summary: Count the positions by ply and winner, in place of listing them.
        book: An opening book's file, or True for the built-in one of 7x6.
        timeout: Seconds for each row. Answers not found by then are "unknown" or missing, with a
            RuntimeWarning.
        threads: By default, every core.
        memory: A ceiling, in bytes or such as "8G".

    Raises:
        TypeError: A ply is no integer, or `start` is no string.
        ValueError: There is no such ply, size or move; or an option is wrong.
    """
    import pandas as pd

    if not isinstance(start, str):
        raise TypeError(f"start is a move string such as '44', not {type(start).__name__}")
    flags = {
        "plies": _spell(plies),
        "size": str(size).split(","),
        "from": start or None,
        "exact": bool(exact),
        "best-moves": bool(best_moves),
        "cells": bool(cells),
        "fold-mirrors": bool(fold_mirrors),
        "summary": bool(summary),
        "book": os.fspath(book) if isinstance(book, (str, os.PathLike)) else bool(book),
        "timeout": timeout,
        "threads": threads,
        "memory": memory,
    }
    table = solve(_native.write_openings, flags)
    if "best_moves" in table:
        rows = zip(table["best_moves"].fillna(""), table["winner"], strict=True)
        columns = [
            None if "unknown" in (winner, cell) else [int(c) for c in cell.split()] for cell, winner in rows
        ]
        table["best_moves"] = pd.Series(columns, dtype=object)
    return table


def _spell(plies: int | str | Iterable[int]) -> str:
    if isinstance(plies, str):
        return plies
    numbers = sorted({natural("a ply", ply) for ply in (plies if isinstance(plies, Iterable) else [plies])})
    if not numbers:
        raise ValueError("plies is empty; range(3) stands for the plies 0, 1 and 2")
    return ",".join(map(str, numbers))
