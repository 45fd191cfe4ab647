"""Many boards at once, to a DataFrame."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from wintable import _native
from wintable._tables import note_sizes, warn_of_unknown_rows
from wintable.connect4._sizes import boards_and_size

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

    from wintable._limits import Limits

# A row of the extension's numbers starts with these, and goes on with the score of each move.
_FIELDS = ("width", "height", "ply", "terminal", "winner", "score", "plies_to_end")
_MISSING = -128
_WINNERS = ["P1", "P2", "draw", "unknown"]


def solve(
    boards: Iterable[Any],
    *,
    size: str | None = None,
    exact: bool = True,
    move_scores: bool = False,
    **limits: Unpack[Limits],
) -> pd.DataFrame:
    """Solves boards on all cores: a row for each, in order, with the columns of `wintable connect4 solve`.

    Args:
        boards: Move strings, Boards or matrices; an array of matrices; or a table with the columns
            `board_size` and `moves`. A table or a Series keeps its index.
        size: Of the move strings; by default that of their table, or 7x6. Boards and matrices have their own.
        exact: Add the score and the length of a perfect game. The winner alone is quicker.
        move_scores: Add `score_1`, `score_2`, ...: the score of playing each column, counted from 1.
        **limits: `threads`, `memory`, and `timeout` for each row. Answers not found by then are
            "unknown" or missing, with a RuntimeWarning.

    Raises:
        TypeError: An item is no board. The message gives its number.
        ValueError: No legal game reaches it, or the size of the move strings is in doubt.
    """
    import numpy as np
    import pandas as pd

    items, size = boards_and_size(boards, size)
    moves, cells, length = _native.solve_boards(items, size, bool(exact), bool(move_scores), **limits)
    numbers = np.frombuffer(cells, np.int8).reshape(-1, length).T.astype(np.int64, order="C")
    fields = dict(zip(_FIELDS, numbers, strict=False))

    def integers(values: Any) -> Any:
        return pd.arrays.IntegerArray(values, values == _MISSING)

    def words(choices: list[str], codes: Any) -> Any:
        return pd.array(choices, dtype="string").take(codes)

    size_codes, sizes = pd.factorize(fields["width"] * 256 + fields["height"])
    unknown = fields["winner"] == _MISSING
    columns = {
        "board_size": words([f"{both // 256}x{both % 256}" for both in sizes], size_codes),
        "moves": pd.array(moves, dtype="string"),
        "ply": integers(fields["ply"]),
        "to_move": words(_WINNERS, fields["ply"] & 1),
        "terminal": pd.array(fields["terminal"] == 1, dtype="boolean"),
        "winner": words(_WINNERS, np.where(unknown, _WINNERS.index("unknown"), fields["winner"])),
    }
    if exact:
        columns |= {name: integers(fields[name]) for name in ("score", "plies_to_end")}
    columns |= {f"score_{c}": integers(scores) for c, scores in enumerate(numbers[len(_FIELDS) :], 1)}
    if exact:
        unknown |= fields["score"] == _MISSING
    if move_scores:
        unknown |= (fields["terminal"] == 0) & (numbers[len(_FIELDS) :] == _MISSING).all(axis=0)
    if unknown.any():
        warn_of_unknown_rows(callers=1)
    index = boards.index if isinstance(boards, pd.Series | pd.DataFrame) else None
    return note_sizes(pd.DataFrame(columns, index=index, copy=False))
