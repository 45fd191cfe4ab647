"""Folders with reports, made by the binary that WINTABLE names."""

import csv
import json
import math
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, sync_playwright
from pypdf import PdfReader

ROOT = Path(__file__).parents[2]
ARTEFACTS = ROOT / "target/report"
FEATURES = "n,p,min_degree,max_degree,triangles,diameter,components,girth,bipartite"
PLAYERS = ",".join(f"minimax:{depth}:{kind}" for depth in range(1, 7) for kind in ["cells", "threats"])
NO_BACKGROUND_TRAFFIC = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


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


@pytest.fixture(scope="session")
def default(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The report on the default study's tables and theorems alone."""
    folder = tmp_path_factory.mktemp("default") / "results"
    folder.mkdir()
    for pattern in ["*.csv*", "*.proof*"]:
        for file in (ROOT / "results").glob(pattern):
            shutil.copy(file, folder)
    wintable(folder, "report", ".")
    return folder


@pytest.fixture(scope="session")
def awkward(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Tables that are hard to set: many columns, endless commands, foreign names and long games."""
    folder = tmp_path_factory.mktemp("awkward") / "results"
    folder.mkdir()
    path = ",".join(f"{v}-{v + 1}" for v in range(700))
    for name, *words in [
        ["wide", *"col table connected --n 4 --features all --summary --smallest --by".split(), FEATURES],
        ["“Łódź” «ę» α≥2 図 a--b", "col", "table", "--edges", path, "--where", "n>2"],
        ["a-table-with-a-long-name-that-has-many-hyphens", "col", "table", "--edges", '"A<B"-~C^,~C^-{D|`}'],
        ["games", *"connect4 tournament --size 4x4 --plies 0 --players".split(), PLAYERS],
    ]:
        wintable(folder, *words, "-o", f"{name}.csv")
    for words in ["path --n 30", "grid --rows 2 --cols 14", "cycle --n 22"]:
        write_long_game(folder, words.split())
    wintable(folder, "report", ".")
    return folder


def write_long_game(folder: Path, family: list[str]) -> None:
    """A made-up row of `col verify`, since finding so long a counterexample would take minutes."""
    graph = json.loads(wintable(folder, "col", "graphs", *family, "--to", "json"))
    n, edges = len(graph["nodes"]), [{edge["source"], edge["target"]} for edge in graph["edges"]]
    moves: list[int] = []

    def is_legal(vertex: int) -> bool:
        return vertex not in moves and all({vertex, own} not in edges for own in moves[len(moves) % 2 :: 2])

    while legal := list(filter(is_legal, range(n))):
        moves.append(legal[len(legal) // 3])
    small = wintable(folder, *"col verify path --n 3 --strategy nearest".split())
    (row,) = csv.DictReader(small.splitlines())
    loser, code = f"P{len(moves) % 2 + 1}", wintable(folder, "col", "graphs", *family).strip()
    row |= {"family": family[0], "n": n, "p": len(edges), "graph": code, "strategy": "leaves"}
    row |= {"player": loser, "winner": loser, "counterexample": " ".join(map(str, moves))}
    with (folder / f"{family[0]}.csv").open("w", newline="") as file:
        csv.writer(file).writerows([row.keys(), row.values()])


@pytest.fixture(scope="session", params=["own", "committed"])
def folder(request: pytest.FixtureRequest) -> Path:
    path: Path = request.getfixturevalue(request.param)
    return path


def manual(language: str) -> str:
    (block,) = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/report.md").read_text(), re.DOTALL)
    return str(block)


def type_sizes(pdf: Path) -> set[float]:
    """Of all the text in a PDF, in points."""
    sizes = set()

    def note(text: str, outer: list[float], inner: list[float], _font: object, size: float) -> None:
        if text.strip():
            area = math.prod(abs(a * d - b * c) for a, b, c, d, *_ in (outer, inner))
            sizes.add(round(size * math.sqrt(area), 1))

    for page in PdfReader(pdf).pages:
        page.extract_text(visitor_text=note)
    return sizes


def text_of(pdf: Path) -> str:
    return subprocess.run(["pdftotext", "-raw", pdf, "-"], capture_output=True, text=True, check=True).stdout


def artefact(folder: Path, name: str) -> Path:
    ARTEFACTS.mkdir(parents=True, exist_ok=True)
    return ARTEFACTS / f"{folder.parent.name.rstrip('0123456789')}-{name}"


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request: pytest.FixtureRequest) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        if request.param == "chromium":
            yield playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=NO_BACKGROUND_TRAFFIC
            )
        else:
            path = shutil.which("firefox-esr") or shutil.which("firefox")
            # Playwright loses track of a page that comes back from this cache.
            prefs = {"browser.sessionhistory.max_total_viewers": 0}
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=path, firefox_user_prefs=prefs
            )


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """A page that must raise no error, and load nothing but itself."""
    page = browser.new_page(viewport={"width": 1200, "height": 900})
    faults: list[object] = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on(
        "request",
        lambda request: (
            None
            if request.is_navigation_request() or request.url.startswith("data:")
            else faults.append(request.url)
        ),
    )
    yield page
    page.close()
    assert not faults


def show(page: Page, folder: Path) -> None:
    page.goto((folder / "report.html").as_uri())


def shot(page: Page, folder: Path, name: str) -> Path:
    return artefact(folder, f"{page.context.browser.browser_type.name}-{name}")
