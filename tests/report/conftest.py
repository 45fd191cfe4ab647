"""Folders with reports, made by the binary that WINTABLE names."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ARTEFACTS = ROOT / "target/report"


def wintable(folder: Path, *words: str | Path, code: int = 0) -> str:
    binary = Path(os.environ["WINTABLE"]).resolve()
    done = subprocess.run([binary, *words], cwd=folder, capture_output=True, text=True)
    assert done.returncode == code, done.stderr
    return done.stdout


@pytest.fixture(scope="session")
def own(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A small study, and beside it what users add: odd names, unknown rows, shards and other CSVs."""
    parent = tmp_path_factory.mktemp("own")
    wintable(parent, "run", Path(__file__).with_name("study.toml"))
    folder = parent / "results"
    (folder / "my class").mkdir()
    (folder / "grades.csv").write_text("name,grade\nAnn,1\n")
    named = ["--edges", "<b>-Bo,Bo-Zoë", "--strategy", "nearest"]
    wintable(folder, "col", "verify", *named, "-o", "my class/50% & more_#1.csv")
    unknown = (
        "connect4 openings --size 12x9 --plies 0..2 --fold-mirrors --timeout 0.001 --exact -o unknown.csv"
    )
    wintable(folder, *unknown.split(), code=3)
    wintable(folder, *"col table connected --n 7 --shard 0/2 -o part.csv".split())
    wintable(folder, *"col table cycle --n 3 --where winner=P1 -o no-rows.csv".split())
    wintable(folder, "report", ".")
    return folder


@pytest.fixture(scope="session")
def committed(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A copy of results/, with its report written again."""
    folder = tmp_path_factory.mktemp("committed") / "results"
    shutil.copytree(ROOT / "results", folder)
    wintable(folder, "report", ".")
    return folder


@pytest.fixture(scope="session", params=["own", "committed"])
def folder(request: pytest.FixtureRequest) -> Path:
    path: Path = request.getfixturevalue(request.param)
    ARTEFACTS.mkdir(parents=True, exist_ok=True)
    return path


def artefact(folder: Path, name: str) -> Path:
    return ARTEFACTS / f"{folder.parent.name.rstrip('0123456789')}-{name}"
