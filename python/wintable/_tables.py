"""Reads a table with the types that the JSON file beside it gives."""

import json
import os
from pathlib import Path

import pandas as pd

# Any other type is text: move strings look like numbers, and codes can pass 64 bits.
_DTYPES = {"integer": "Int64", "number": "Float64", "boolean": "boolean"}
# These take all 64 bits.
_UNSIGNED = {"seed": "UInt64", "sample": "UInt64"}


def read_table(path: str | os.PathLike[str]) -> pd.DataFrame:
    """Reads a table that wintable wrote, compressed or not. An empty cell is `pd.NA`.

    Raises FileNotFoundError without the table or the JSON file beside it.
    """
    manifest = json.loads(Path(f"{os.fspath(path)}.json").read_text(encoding="utf-8"))
    if manifest["layout"] != "csv":
        raise ValueError(f"{os.fspath(path)} was written with --format pons, and is no CSV table")
    dtypes = {column["name"]: _DTYPES.get(column["type"], "string") for column in manifest["columns"]}
    return pd.read_csv(path, dtype=dtypes | _UNSIGNED, keep_default_na=False, na_values=[""])
