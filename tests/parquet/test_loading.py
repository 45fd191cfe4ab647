"""Other programs read a Parquet table as the cells of the CSV table, each with its own type."""

import csv
import io
import json

import duckdb
import polars as pl
import pyarrow.parquet as pq
import pytest
from conftest import wintable

TYPES = {"integer": int, "number": float, "boolean": bool}


def with_duckdb(path):
    result = duckdb.read_parquet(str(path))
    return [dict(zip(result.columns, row, strict=True)) for row in result.fetchall()]


READERS = {
    "pyarrow": lambda path: pq.read_table(path).to_pylist(),
    "polars": lambda path: pl.read_parquet(path).to_dicts(),
    "duckdb": with_duckdb,
}


@pytest.fixture(params=READERS.values(), ids=READERS)
def load(request, tmp_path):
    def rows(line):
        wintable(line, "--restart", "-o", tmp_path / "t.parquet")
        return request.param(tmp_path / "t.parquet")

    return rows


@pytest.mark.parametrize(
    "line",
    [
        "connect4 openings --size 5x4 --plies 0..3 --exact",
        "col table random --n 6 --p 7 --samples 3 --seed 18446744073709551615 --winning-moves --features",
        "col table random --n 5 --p 4 --sample 9223372036854775808",
        "col table path --n 50 --tokens 4 --states 4",
        "col table random --n 6 --p all --samples 9 --summary",
        "col table random --n 8 --p 10 --samples 60000",
        "col table cycle --n 4 --where n=5",
    ],
)
def test_cells_and_types(load, line, tmp_path):
    rows = load(line)
    kinds = {c["name"]: c["type"] for c in json.loads((tmp_path / "t.parquet.json").read_text())["columns"]}
    assert pq.read_schema(tmp_path / "t.parquet").names == list(kinds)
    for row, cells in zip(rows, csv.DictReader(io.StringIO(wintable(line))), strict=True):
        for name, cell in cells.items():
            kind = TYPES.get(kinds[name], str)
            if cell == "" and kinds[name] not in ("text", "code"):
                assert row[name] is None
            else:
                assert type(row[name]) is kind
                assert row[name] == (cell == "true" if kind is bool else kind(cell))


def test_move_strings_and_codes_stay_text(load):
    assert load("connect4 openings --size 4x4 --plies 2")[0]["moves"] == "11"
    assert type(load("col table path --n 4 --tokens 2 --states 1")[0]["code"]) is str


def test_missing_answers_are_null_and_an_empty_list_is_not(load):
    solved, unknown = load("col table cycle --n 4,60 --engine minimax --winning-moves --timeout 0.2")
    assert (solved["winner"], solved["winning_moves"]) == ("P2", "")
    assert (unknown["n"], unknown["winner"], unknown["winning_moves"]) == (60, None, None)
    (board,) = load("connect4 openings --size 10x7 --plies 0 --exact --timeout 0.2")
    assert (board["moves"], board["winner"], board["score"]) == ("-", None, None)


def test_kept_cells_and_headings_are_the_users_text(load, tmp_path):
    cells = ["=x", "'=x'", "'x'", "-E1", "-3", "a;=b", "@it's", "unknown", "nan", ""]
    with (tmp_path / "in.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("graph", "@id", "winner"), *(("Cs", cell, cell) for cell in cells)])
    rows = load(f"col nodes --input {tmp_path / 'in.csv'} --keep @id,winner")
    assert [row["@id"] for row in rows] == [row["winner"] for row in rows] == cells
