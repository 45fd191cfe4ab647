"""Tables as DataFrames, with the types that the JSON file beside each gives."""

from __future__ import annotations

import csv
import json
import os
import tempfile
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wintable import _native

if TYPE_CHECKING:
    import pandas as pd

# Any other type is text: move strings look like numbers, and codes can pass 64 bits.
_DTYPES = {"integer": "Int64", "number": "Float64", "boolean": "boolean"}
# These take all 64 bits.
_UNSIGNED = ("seed", "sample")
# A key of a table's `attrs`, which pandas hands on to its rows and columns.
SIZES = "board_sizes"
# The column, and the key of `attrs`, that says that the moves count from 0.
ZERO_BASED = "zero_based"


def read_table(path: str | os.PathLike[str]) -> pd.DataFrame:
    """Reads a table that wintable wrote: CSV, compressed or not, or Parquet.

    Both give the same. An empty cell is `pd.NA`, and a winner or verdict not found in time is "unknown".

    Raises FileNotFoundError without the table or the JSON file beside it.
    """
    import pandas as pd

    manifest = json.loads(Path(f"{os.fspath(path)}.json").read_text(encoding="utf-8"))
    if manifest["layout"] != "csv":
        raise ValueError(f"{os.fspath(path)} was written with --format pons, and is no CSV table")
    dtypes = {column["name"]: _DTYPES.get(column["type"], "string") for column in manifest["columns"]}
    kept = {_unquoted(column["name"]) for column in manifest["columns"] if column.get("kept")}
    dtypes |= {name: "UInt64" for name in _UNSIGNED if dtypes.get(name) == "Int64" and name not in kept}
    if Path(path).suffix.lower() in (".parquet", ".pq"):
        table = pd.read_parquet(path, dtype_backend="numpy_nullable").replace("", pd.NA)
        for name in {"winner", "verdict"}.intersection(table.columns) - kept:
            table[name] = table[name].astype("string").fillna("unknown")
    else:
        # pandas's own parser of floats can lose the last digits.
        parsed = {name: "string" if kind == "Float64" else kind for name, kind in dtypes.items()}
        table = pd.read_csv(path, dtype=parsed, keep_default_na=False, na_values=[""])
        for name in table.columns:
            if dtypes.get(name) == "Float64":
                table[name] = table[name].map(float, na_action="ignore")
            elif dtypes.get(name) == "string" and _unquoted(name) in kept:
                table[name] = table[name].map(_unquoted, na_action="ignore")
    table = table.rename(columns=_unquoted)
    table = table.astype({_unquoted(name): kind for name, kind in dtypes.items() if _unquoted(name) in table})
    return table if "board_size" in kept else note_sizes(table)


def _unquoted(cell: str) -> str:
    """A kept cell without the quotes that keep a spreadsheet from running it."""
    return _native.original_text(cell) or cell


def note_sizes(table: pd.DataFrame) -> pd.DataFrame:
    """Lets the column of moves remember the sizes of its boards, and whether it counts from 0."""
    if "board_size" in table:
        table.attrs[SIZES] = table["board_size"].dropna().unique().tolist()
        if ZERO_BASED in table:
            table.attrs[ZERO_BASED] = bool(table[ZERO_BASED].eq(True).any())
    return table


def solve(
    write: Callable[[dict[str, list[str]], Path], int],
    flags: Mapping[str, object],
    graphs: Sequence[Mapping[str, str]] | None = None,
) -> pd.DataFrame:
    """The table that `write` writes, on the input rows `graphs`. A flag that is None or False is left out."""
    limits: Any = {name: flags[name] for name in ("threads", "memory", "timeout")}
    # As text, a wrong type could pass for a right one.
    _native.effective_limits(**limits)
    options = {
        name: [] if value is True else value if isinstance(value, list) else [str(value)]
        for name, value in flags.items()
        if value is not None and value is not False
    }
    with tempfile.TemporaryDirectory(prefix="wintable-") as name:
        folder = Path(name)
        if graphs is not None:
            options |= _write_input(folder / "graphs", graphs)
        unknown = write(options, folder / "table.csv")
        table = read_table(folder / "table.csv")
    if unknown:
        warn_of_unknown_rows(callers=2)
    return table


def _write_input(path: Path, rows: Sequence[Mapping[str, str]]) -> dict[str, list[str]]:
    """Returns the options that read the file. Rows that have only a `graph` are plain graph6."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    is_table = len(columns) > 1
    with path.open("w", encoding="ascii", newline="") as file:
        if is_table:
            writer = csv.DictWriter(file, columns, lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
        else:
            file.writelines(f"{row['graph']}\n" for row in rows)
    return {"input": [str(path)], "input-format": ["table" if is_table else "graph6"]}


def warn_of_unknown_rows(callers: int) -> None:
    """The warning names the line that is so many `callers` above ours."""
    warnings.warn("some rows ran out of time, and are unknown", RuntimeWarning, stacklevel=callers + 2)
