"""A table that another program has written back means what it did, and its data package is valid."""

import datetime
import json
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest
from conftest import wintable

TABLES = {
    "openings": "connect4 openings --size 4x4 --plies 0..4 --exact --move-scores",
    "stars": "col table star --n 4..9 --winning-moves --value --features",
    "random": "col table random --n 6 --p 3..9 --samples 20 --seed 18446744073709551615",
    "shares": "col table random --n 7 --prob 0.5 --samples 20 --summary",
    "checks": "col verify cycle --n 3..8 --strategy nearest",
    "unknown": "col table cycle --n 4,60 --engine minimax --winning-moves --value --timeout 0.2",
    "none": "col table cycle --n 4 --where n=5",
}


def by_pandas(change=lambda table: table, **options):
    return lambda old, new: change(pd.read_parquet(old)).to_parquet(new, **options)


def by_polars(change=lambda table: table, **options):
    return lambda old, new: change(pl.read_parquet(old)).write_parquet(new, **options)


def by_pyarrow(**options):
    return lambda old, new: pq.write_table(pq.read_table(old), new, **options)


def by_duckdb(options, columns="*"):
    return lambda old, new: duckdb.sql(f"COPY (SELECT {columns} FROM '{old}') TO '{new}' ({options})")


def with_small_floats(table):
    return table.astype(dict.fromkeys(table.select_dtypes("int64"), "float32"))


def with_own_columns(table):
    if "graphs" in table:
        # Further columns make it a summary of something else.
        return table
    return table.with_columns(day=datetime.date(2000, 1, 1), at=pl.struct(a=1), tags=[1, 2], blank=None)


WRITERS = {
    "pandas": by_pandas(),
    "pandas with its index": by_pandas(index=True, compression="zstd"),
    "pandas with floats": by_pandas(with_small_floats, compression="brotli"),
    "pandas with categories": by_pandas(lambda table: table.astype("category"), compression=None),
    "polars": by_polars(),
    "polars with narrow integers": by_polars(
        lambda t: t.select(c.shrink_dtype() for c in t), compression="lz4"
    ),
    "polars with columns of its own": by_polars(with_own_columns, compression="snappy"),
    "pyarrow in small pages": by_pyarrow(
        compression="zstd", data_page_version="2.0", row_group_size=17, write_batch_size=4, data_page_size=1
    ),
    "duckdb": by_duckdb("FORMAT parquet"),
    "duckdb in version 2": by_duckdb("FORMAT parquet, COMPRESSION zstd, PARQUET_VERSION v2"),
}


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ours")
    for name, request in TABLES.items():
        wintable(request, "-o", folder / f"{name}.parquet")
    return folder


def findings(folder):
    printed = wintable("report", folder)
    wintable("connect4 book", folder / "openings.parquet", "-o", folder / "b.book")
    tables = {path.name: path.read_text() for path in folder.glob("tables/*.md")}
    package = json.loads((folder / "datapackage.json").read_text())
    rows = [table["wintable"]["rows"] for table in package["resources"]]
    return printed, tables, rows, (folder / "b.book").read_bytes()


def written_back(ours, folder, write):
    for path in ours.glob("*.parquet"):
        write(path, folder / path.name)
    return folder


@pytest.fixture(scope="module")
def expected(ours, tmp_path_factory):
    found = findings(written_back(ours, tmp_path_factory.mktemp("copy"), shutil.copy))
    assert len(found[1]) > 3 and len(found[2]) == len(TABLES)
    return found


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_the_report_and_the_book_are_the_same(ours, expected, tmp_path, write):
    assert findings(written_back(ours, tmp_path, write)) == expected


def test_a_move_string_that_a_float_has_rounded_is_refused(ours, tmp_path):
    table = pd.read_parquet(ours / "openings.parquet").tail(1)
    table.assign(board_size="7x6", moves=float(12345671234567123)).to_parquet(tmp_path / "t.parquet")
    assert "line 2" in wintable(
        "connect4 book", tmp_path / "t.parquet", "-o", tmp_path / "b.book", refused=True
    )


def faults(folder):
    words = [sys.executable, "-m", "frictionless", "validate", "--json", folder / "datapackage.json"]
    report = json.loads(subprocess.run(words, capture_output=True, text=True, check=False).stdout)
    assert report["stats"]["tasks"] == len(TABLES) + 1
    return {error["type"] for part in [report, *report["tasks"]] for error in part["errors"]}


def test_frictionless_validates_the_package_and_notices_a_change(ours, tmp_path):
    folder = shutil.copytree(ours, tmp_path / "all")
    wintable("col table cycle --n 3..5 -o", folder / "cycles.csv")
    wintable("report", folder)
    assert faults(folder) == set()
    by_pandas(lambda table: table.assign(winner="P1"))(ours / "stars.parquet", folder / "stars.parquet")
    assert faults(folder) == {"hash-count", "byte-count"}
    wintable("report", written_back(ours, folder, by_polars()))
    assert faults(folder) == set()


def test_the_manuals_recipe_reads_every_table(ours, tmp_path, monkeypatch):
    wintable("report", shutil.copytree(ours, tmp_path / "results"))
    manual = (Path(__file__).parents[2] / "docs/report.md").read_text()
    monkeypatch.chdir(tmp_path)
    exec(manual.split("```python\n")[1].split("```")[0], scope := {})
    assert len(scope["tables"]) == len(TABLES)
    assert scope["tables"]["openings.parquet"].dtypes[["moves", "score_1"]].tolist() == ["string", "Int64"]
