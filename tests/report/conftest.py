"""Folders with reports, made by the binary that WINTABLE names."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[2]
ARTEFACTS = ROOT / "target/report"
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
    """The report on the default study's tables alone."""
    folder = tmp_path_factory.mktemp("default") / "results"
    folder.mkdir()
    for table in (ROOT / "results").glob("*.csv*"):
        shutil.copy(table, folder)
    wintable(folder, "report", ".")
    return folder


@pytest.fixture(scope="session", params=["own", "committed"])
def folder(request: pytest.FixtureRequest) -> Path:
    path: Path = request.getfixturevalue(request.param)
    return path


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
