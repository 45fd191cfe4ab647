"""The page in headless Chromium."""

import csv
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from conftest import artefact, wintable
from playwright.sync_api import Browser, Page, expect, sync_playwright

NO_BACKGROUND_TRAFFIC = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=NO_BACKGROUND_TRAFFIC)


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """A page that must raise no error, and load nothing but itself."""
    page = browser.new_page(offline=True, viewport={"width": 1200, "height": 900})
    faults: list[object] = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on(
        "request", lambda request: None if request.is_navigation_request() else faults.append(request.url)
    )
    yield page
    page.close()
    assert not faults


def show(page: Page, folder: Path) -> None:
    page.goto((folder / "report.html").as_uri())


def winners(table: Path) -> dict[str, str]:
    with table.open() as file:
        return {row["moves"]: row["winner"] for row in csv.DictReader(file)}


def replies(page: Page) -> list[str]:
    """The winner above each column, without the plies left."""
    return list(page.locator(".reply").evaluate_all("all => all.map(e => e.firstChild?.textContent ?? '')"))


def test_the_page_leads_with_findings_and_links_to_its_files(page: Page, folder: Path) -> None:
    show(page, folder)
    sections = page.locator("main > section").evaluate_all("all => all.map(e => e.id)")
    assert sections[0] == "findings"
    assert {"families", "claims", "random", "openings", "sizes", "tournament"} <= set(sections)
    for link in page.locator("a").evaluate_all("all => all.map(e => e.getAttribute('href'))"):
        assert link[1:] in sections if link.startswith("#") else (folder / link).is_file()
    assert page.locator("figure[id]").count() == len(list((folder / "figures").iterdir()))
    page.screenshot(path=artefact(folder, "desktop.png"), full_page=True)


def test_no_label_is_cut_off_or_lies_on_another(page: Page, folder: Path) -> None:
    show(page, folder)
    faults = page.locator("figure[id] svg").evaluate_all("""all => all.flatMap(svg => {
        const frame = svg.getBoundingClientRect();
        const texts = [...svg.querySelectorAll("text")].map(text => [text, text.getBoundingClientRect()]);
        const shared = (a, b) => Math.min(
            Math.min(a.right, b.right) - Math.max(a.left, b.left),
            Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
        const outside = box => shared(box, frame) < Math.min(box.width, box.height) - 1;
        const covers = (box, i) => texts.slice(0, i).some(([, other]) => shared(box, other) > 2);
        return texts
            .filter(([, box], i) => outside(box) || covers(box, i))
            .map(([text]) => `${svg.closest("figure").id}: ${text.textContent.trim()}`);
    })""")
    assert faults == []


def test_a_click_in_the_explorer_plays_and_shows_the_tables_winners(page: Page, folder: Path) -> None:
    show(page, folder)
    is_own = (folder / "openings.csv").exists()
    table, width = (
        winners(folder / ("openings.csv" if is_own else "connect4-openings.csv")),
        6 if is_own else 7,
    )
    assert replies(page) == [table[str(column)] for column in range(1, width + 1)]
    for first in range(1, width + 1):
        page.get_by_role("button", name="Start again").click()
        page.get_by_role("button", name=f"Column {first}:").click()
        assert replies(page) == [table[f"{first}{column}"] for column in range(1, width + 1)]
        expect(page.locator(".column").nth(first - 1).locator(".token.P1")).to_have_count(1)
    page.locator(".explorer").screenshot(path=artefact(folder, "explorer.png"))


def test_the_explorer_knows_transpositions_and_ends_with_the_table(page: Page, own: Path) -> None:
    show(page, own)
    table, moves = winners(own / "openings.csv"), page.get_by_label("Moves", exact=True)
    moves.fill("621")
    assert replies(page)[2] == table["1263"]
    page.get_by_role("button", name="Column 3:").click()
    expect(page.locator(".status")).to_contain_text("The table ends here")
    moves.fill("11111")
    expect(page.locator(".status")).to_contain_text("no legal game")
    page.locator(".explorer select").select_option("12x9")
    assert replies(page) == ["?"] * 12


def test_the_explorer_works_by_keyboard(page: Page, own: Path) -> None:
    show(page, own)
    page.locator(".explorer select").focus()
    for key in ["Shift+Tab", "ArrowLeft", "Enter", "ArrowLeft", "Space", "Enter", "Backspace"]:
        page.keyboard.press(key)
    expect(page.get_by_label("Moves", exact=True)).to_have_value("54")


def test_every_counterexample_can_be_replayed(page: Page, own: Path) -> None:
    show(page, own)
    with (own / "iii1.csv").open() as file:
        lost = [row for row in csv.DictReader(file) if row["winner"] == "P2" and row["holds"] == "false"]
    select = page.get_by_label("Replay any counterexample")
    options = select.locator("option").all_inner_texts()
    assert len(options) == len(lost) + 1
    for graph, moves in [("Bg", "<b> Bo Zoë"), (lost[-1]["graph"], lost[-1]["counterexample"])]:
        select.select_option(label=next(option for option in options if f": {graph} " in option))
        captions = page.locator(".frames figcaption").all_inner_texts()
        assert [caption.split()[-1] for caption in captions] == moves.split()


def test_a_figure_is_saved_as_png(page: Page, own: Path) -> None:
    show(page, own)
    with page.expect_download() as download:
        page.locator("#figure-family-star .png").click()
    download.value.save_as(artefact(own, "family-star.png"))
    picture = artefact(own, "family-star.png").read_bytes()
    assert picture.startswith(b"\x89PNG") and int.from_bytes(picture[16:20], "big") == 4 * 480


@pytest.mark.parametrize("width", [320, 390, 800, 1100])
def test_the_page_fits_the_screen(page: Page, folder: Path, width: int) -> None:
    page.set_viewport_size({"width": width, "height": 800})
    show(page, folder)
    if width == 390:
        page.screenshot(path=artefact(folder, "phone.png"), full_page=True)
    page.locator("details").evaluate_all("all => all.forEach(e => e.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_page_fits_the_paper(page: Page, folder: Path) -> None:
    text_width_of_a4 = 672
    page.set_viewport_size({"width": text_width_of_a4, "height": 1000})
    page.emulate_media(media="print")
    show(page, folder)
    page.pdf(path=artefact(folder, "print.pdf"), format="A4")
    assert page.evaluate("document.documentElement.scrollWidth") <= text_width_of_a4
    expect(page.locator("nav")).to_be_hidden()


def test_millions_of_rows_make_a_page_of_a_few_megabytes(page: Page, tmp_path: Path) -> None:
    wintable(tmp_path, *"connect4 openings --size 4x5 --plies 0..20 --exact -o positions.csv".split())
    wintable(tmp_path, *"col table random --n 5 --p all --samples 200000 -o graphs.csv".split())
    assert "of 2,200,000 random graphs" in wintable(tmp_path, "report", ".")
    assert (tmp_path / "report.html").stat().st_size < 4_000_000
    show(page, tmp_path)
    expect(page.locator(".depth")).to_contain_text("only the shallowest")
    page.get_by_role("button", name="Column 2:").click()
    expect(page.locator(".status")).to_have_text("P2 to move. A draw, in 19 plies.")
    for table in tmp_path.glob("*.csv"):
        table.unlink()
