"""The data package, in the programs that it is for."""

import importlib.metadata
import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import jsonschema
import pandas as pd
import pytest
from conftest import ROOT, manual


def validate(folder: Path) -> subprocess.CompletedProcess[str]:
    words = [sys.executable, "-m", "frictionless", "validate", "--json", folder / "datapackage.json"]
    return subprocess.run(list(map(str, words)), capture_output=True, text=True)


def test_frictionless_validates_the_package(folder: Path) -> None:
    done = validate(folder)
    assert done.returncode == 0, done.stdout + done.stderr
    tables = [
        path
        for path in folder.rglob("*.csv*")
        if path.suffix in (".csv", ".gz") and path.name != "grades.csv"
    ]
    assert json.loads(done.stdout)["stats"]["tasks"] == len(tables)


def test_the_package_fits_the_published_schema(folder: Path) -> None:
    package = json.loads((folder / "datapackage.json").read_text())
    path = importlib.metadata.distribution("datapackage").locate_file(
        f"datapackage/profiles/{package['profile']}.json"
    )
    validator = jsonschema.Draft4Validator(json.loads(path.read_text("utf-8")))
    validator.validate(package)
    del package["resources"][0]["dialect"]["doubleQuote"]
    assert not validator.is_valid(package)


def test_frictionless_notices_a_changed_winner(own: Path, tmp_path: Path) -> None:
    copy = Path(shutil.copytree(own, tmp_path / "copy"))
    (copy / "cycles.csv").write_text((own / "cycles.csv").read_text().replace("P2", "P1", 1))
    done = validate(copy)
    assert done.returncode == 1 and "hash-count" in done.stdout


def test_pandas_reads_every_table_by_the_manuals_recipe(
    folder: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(folder.parent)
    scope: dict[str, Any] = {}
    exec(manual("python"), scope)
    expected = {
        "n": "Int64",
        "score": "Int64",
        "p1_share": "Float64",
        "terminal": "boolean",
        "moves": "string",
    }
    for resource in json.loads((folder / "datapackage.json").read_text())["resources"]:
        table = scope["tables"][resource["path"]]
        assert len(table) == resource["rows"]
        assert all(table[name].dtype == dtype for name, dtype in expected.items() if name in table)
        # No cell may change on its way: not a move string, a long code, or a seed.
        text = pd.read_csv(folder / resource["path"], dtype=str, keep_default_na=False)
        for name in table.select_dtypes(exclude=["Float64", "boolean"]):
            assert table[name].astype("string").fillna("").tolist() == text[name].tolist(), name


def test_the_committed_report_is_up_to_date(committed: Path) -> None:
    def written(folder: Path) -> dict[str, bytes]:
        patterns = ["README.md", "datapackage.json", "report.html", "figures/*", "tables/*"]
        paths = (path for pattern in patterns for path in folder.glob(pattern))
        return {str(path.relative_to(folder)): path.read_bytes() for path in paths}

    old, new = written(ROOT / "results"), written(committed)
    stale = sorted(name for name in old | new if old.get(name) != new.get(name))
    assert not stale, "run `wintable report results`, and commit what it writes"
