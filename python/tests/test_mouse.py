"""Play with the mouse, in a real JupyterLab on loopback and Debian's Chromium."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import Locator, Page, expect, sync_playwright

NAME = "<img src=x>"
CELLS = [
    "import networkx as nx\nfrom wintable import col, connect4",
    f"col.play(nx.star_graph(['hub', {NAME!r}, 'b', 'c']))",
    "connect4.play('212343644557')",
    "connect4.play(size='4x4', against=lambda board: 0, you='P2')",
    "col.play(col.Position(nx.path_graph(3), only_p2=[0]), against=None)",
    "connect4.play(size='10x10', timeout=0.05)",
    "connect4.play(size='4x4', against=None)",
    "import pathlib, time\n"
    "def patient(board):\n"
    "    while not pathlib.Path('go').exists():\n"
    "        time.sleep(0.02)\n"
    "    return 0\n"
    "connect4.play(against=patient)",
    "col.play(col.Position(nx.grid_2d_graph(3, 3), only_p1=[(1, 1)]), against=None)",
    "col.play(col.Position(nx.petersen_graph(), only_p1=[1], only_p2=[2]), against=None)",
    "col.play(nx.path_graph(3), against='pairing')",
    "connect4.review('4455673')",
]

expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def home(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("jupyter")


@pytest.fixture(scope="module")
def address(home: Path) -> Iterator[str]:
    token = secrets.token_hex()
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in CELLS])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, home / "games.ipynb")
    options = [
        *"--no-browser --allow-root --ip=127.0.0.1 --port=0 --expose-app-in-browser".split(),
        # Each of these would look something up on the internet.
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    folders = dict.fromkeys(["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR"], str(home))
    environment = {**os.environ, **folders, "JUPYTER_TOKEN": token}
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options], cwd=home, env=environment
    ) as server:
        try:
            # The server writes this page once its description is complete.
            while not list(home.glob("jpserver-*.html")):
                assert server.poll() is None
                time.sleep(0.1)
            port = json.loads(next(home.glob("jpserver-*.json")).read_text())["port"]
            yield f"http://127.0.0.1:{port}/lab/tree/games.ipynb?token={token}"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def page(address: str) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 8000})
        page.set_default_timeout(120_000)
        page.goto(address)
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        )
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        expect(page.locator(".wintable")).to_have_count(len(CELLS) - 2)
        yield page
        browser.close()


def game(page: Page, number: int) -> Locator:
    return page.locator(".wintable").nth(number)


def play(game: Locator, target: str, status: str) -> None:
    game.get_by_label(target, exact=True).click()
    expect(game.get_by_role("status")).to_have_text(status)


def test_col_is_played_under_the_users_names(page: Page) -> None:
    star = game(page, 0)
    star.get_by_role("checkbox").check()
    expect(star.locator(".worth")).to_have_text(["-3", "0", "0", "0"])
    expect(star.locator(".worth.wins")).to_have_count(3)
    play(star, "vertex hub", "P2 wins.")
    star.get_by_text("Take back").click()
    play(star, "vertex b", "P2 played hub. P1 to move.")
    expect(star.locator("svg text", has_text=NAME)).to_have_count(1)
    expect(star.locator("img")).to_have_count(0)
    play(star, f"vertex {NAME}", "P1 wins.")


def test_connect4_shows_scores_and_takes_moves_back(page: Page) -> None:
    board = game(page, 1)
    board.get_by_role("checkbox").check()
    expect(board.locator(".worth")).to_have_text("3 13 13 6 11 4 3".split())
    play(board, "column 1", "P2 played 1. P1 to move.")
    play(board, "column 2", "P2 played 0. P1 to move.")
    board.get_by_text("Take back").click()
    expect(board.get_by_role("status")).to_have_text("P2 played 1. P1 to move.")
    board.get_by_text("Restart").click()
    expect(board.locator(".worth")).to_have_text("3 13 13 6 11 4 3".split())
    expect(board.get_by_text("Take back")).to_be_disabled()
    board.get_by_role("checkbox").uncheck()
    expect(board.locator(".worth")).to_have_count(0)


def test_a_users_agent_starts_and_its_illegal_move_is_shown(page: Page) -> None:
    board = game(page, 2)
    play(board, "column 0", "P1 played 0. P2 to move.")
    expect(board.locator("rect[fill='#14467a']")).to_have_count(2)
    play(
        board,
        "column 0",
        "P1 made no move: <lambda> played 0, which is illegal: column 0: the column is full",
    )
    expect(board.get_by_text("Ask again")).to_be_visible()
    play(board, "column 2", "P1 played 2. P2 to move.")
    expect(board.get_by_text("Ask again")).to_be_hidden()


def test_a_click_on_the_drawn_vertex_plays_it(page: Page) -> None:
    path = game(page, 3)
    expect(path.locator(".target")).to_have_count(2)
    for vertex, status in [("2", "P1 played 2. P2 to move."), ("0", "P2 wins.")]:
        path.locator("svg text", has_text=vertex).click(force=True)
        expect(path.get_by_role("status")).to_have_text(status)


def test_a_board_out_of_reach_says_so_and_the_game_goes_on(page: Page) -> None:
    board = game(page, 4)
    board.get_by_role("checkbox").check()
    expect(board.locator(".note")).to_contain_text("not found in time")
    for tokens in (1, 2):
        board.get_by_label("column 9").click()
        expect(board.locator("rect[fill='#f5b638']")).to_have_count(tokens)
        expect(board.get_by_role("status")).to_contain_text("perfect ran out of time, so this is a guess")


def slow_double_click(page: Page, button: Locator, status: Locator, between: str) -> None:
    """The second click comes only when the first has been answered."""
    button.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(status).to_have_text(between)


def test_a_double_click_acts_once_and_the_end_is_marked_and_reviewed(page: Page) -> None:
    board = game(page, 5)
    status, last = board.get_by_role("status"), board.locator(".sheet circle")
    slow_double_click(page, board.get_by_label("column 0"), status, "P1 played 0. P2 to move.")
    play(board, "column 1", "P2 played 1. P1 to move.")
    play(board, "column 2", "P1 played 2. P2 to move.")
    slow_double_click(page, board.get_by_text("Take back"), status, "P2 played 1. P1 to move.")
    for column, player, other in [(0, 1, 2), (1, 2, 1)] * 2:
        play(board, f"column {column}", f"P{player} played {column}. P{other} to move.")
    assert (last.get_attribute("cx"), last.get_attribute("cy")) == ("79.0", "99.0")
    expect(board.locator(".sheet path")).to_have_count(0)
    expect(board.get_by_text("Review the game")).to_be_hidden()
    play(board, "column 0", "P1 wins.")
    expect(board.locator(".sheet path").first).to_have_attribute("d", "M33 53L33 191")
    board.get_by_text("Review the game").click()
    expect(board.locator(".review")).to_contain_text("P2 plays 1, and a draw becomes a loss. Column 0 keeps")


def test_thinking_shows_for_as_long_as_it_lasts(page: Page, home: Path) -> None:
    board = game(page, 6)
    expect(board.locator(".spinner")).to_be_hidden()
    try:
        play(board, "column 3", "patient is thinking.")
        expect(board.locator(".spinner")).to_be_visible()
    finally:
        (home / "go").touch()
    expect(board.get_by_role("status")).to_have_text("P2 played 0. P1 to move.")
    expect(board.locator(".spinner")).to_be_hidden()


@pytest.mark.parametrize("number", [7, 8])
def test_badges_cover_no_name_and_have_a_key(page: Page, number: int) -> None:
    board = game(page, number)
    board.get_by_role("checkbox").check()
    expect(board.locator(".worth")).to_have_count(9)
    boxes = "all => all.map(one => one.getBoundingClientRect().toJSON())"
    badges, names = (board.locator(kind).evaluate_all(boxes) for kind in (".worth", "svg text"))
    sides = [("left", "right"), ("top", "bottom")]
    assert len(names) >= 9
    assert not [(a, b) for a in badges for b in names if all(a[s] < b[e] and b[s] < a[e] for s, e in sides)]
    for meaning in ["winsfor P1", "losesfor P1", "only for P1", "last move"]:
        expect(board.locator(".key")).to_contain_text(meaning)
    expect(board.locator(".note")).to_contain_text("the value after that move")


def test_a_strategy_that_fails_leaves_its_move_to_you(page: Page) -> None:
    path = game(page, 9)
    play(path, "vertex 0", "P2 made no move: pairing gives no legal move, so the strategy has failed")
    play(path, "vertex 2", "P2 wins.")
    path.get_by_text("Restart").click()
    expect(path.get_by_role("status")).to_have_text("P1 to move.")


def test_a_review_keeps_its_drawings_at_full_size_and_side_by_side(page: Page) -> None:
    drawings = page.locator(".jp-RenderedHTML svg")
    expect(drawings).to_have_count(3)
    _, first, second = (drawing.bounding_box() for drawing in drawings.all())
    assert first["width"] == second["width"] == 342 and first["y"] == second["y"]
