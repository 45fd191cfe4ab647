"""The cells of a table's row, as the text that the command would read in a file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from wintable.col._graph import is_missing

_COLUMNS = ("graph", "family", "params", "code", "only_p1", "only_p2", "tokens", "to_move")


def cells_of(row: Any) -> dict[str, str]:
    """The cells that state a position. That of a missing column is empty."""
    if hasattr(row, "columns") and hasattr(row, "iloc"):
        if len(row) != 1:
            raise ValueError(f"the table has {len(row)} rows: pass one, as in table.iloc[0]")
        row = row.iloc[0]
    if hasattr(row, "_asdict"):
        row = row._asdict()
    if not isinstance(row, Mapping) and not hasattr(row, "iloc"):
        raise TypeError(f"a row is a pandas Series, a named tuple or a dictionary, not {type(row).__name__}")
    cells = {name: _text(name, row.get(name)) for name in _COLUMNS}
    if not cells["graph"]:
        raise ValueError("the row has no cell 'graph'")
    if not cells["code"] and cells["tokens"] not in ("", "0", "0.0"):
        raise ValueError(f"the row has {cells['tokens']} tokens, but no cell 'code' that places them")
    return cells


def _text(column: str, cell: Any) -> str:
    if isinstance(cell, bytes):
        return cell.decode()
    if (
        column in ("only_p1", "only_p2")
        and isinstance(cell, Iterable)
        and not isinstance(cell, str | Mapping)
    ):
        return " ".join(map(str, cell))
    return "" if is_missing(cell) else str(cell)
