"""The page in headless Chromium and Firefox."""

import csv
import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import shot, show, text_of, type_sizes, wintable
from playwright.sync_api import Page, expect
from pypdf import PdfReader


def winners(table: Path) -> dict[str, str]:
    with table.open() as file:
        return {row["moves"]: row["winner"] for row in csv.DictReader(file)}


def replies(page: Page) -> list[str]:
    """The winner above each column, without the plies left."""
    return list(page.locator(".reply").evaluate_all("all => all.map(e => e.firstChild?.textContent ?? '')"))


def saved(page: Page, selector: str) -> bytes:
    with page.expect_download() as download:
        page.locator(selector).click()
    return Path(download.value.path()).read_bytes()


def test_the_first_screen_of_a_laptop_has_the_main_answers(page: Page, default: Path) -> None:
    page.set_viewport_size({"width": 1280, "height": 620})
    show(page, default)
    page.screenshot(path=shot(page, default, "laptop.png"))
    assert page.locator("#findings").evaluate("e => e.getBoundingClientRect().bottom") <= 620
    answers = {
        lines[0]: " ".join(lines[1:])
        for lines in map(str.splitlines, page.locator("#findings li").all_inner_texts())
    }
    for topic, words in {
        "Theorem on cycle": ["I.4: P2 wins every cycle", "Proved for every n", "every n from 3"],
        "Theorem on star": ["I.5: P1 wins even stars", "Proved for every n", "every n from 4"],
        "Theorem on grid (rows=3)": ["P2 wins every grid", "Proved for every n", "every cols from 1"],
        "Claim I.4": ["P2 wins by taking the vertex after P1's", "No proof", "n = 4 to 256"],
        "Claim I.5": ["P1 wins even stars", "by taking leaves", "n = 4 to 256"],
        "Claim III.1": ["False", "Counterexample", "527 of 674"],
        "The 7x6 board": ["P1 wins.", "wins in column 4", "Proved"],
    }.items():
        assert all(part in answers[topic] for part in words), answers[topic]


def test_each_link_leads_to_its_own_finding(page: Page, folder: Path) -> None:
    show(page, folder)
    sections = page.locator("main > section").evaluate_all("all => all.map(e => e.id)")
    assert sections[0] == "findings"
    assert {"families", "claims", "random", "openings", "sizes", "tournament"} <= set(sections)
    assert page.locator("figure[id]").count() == len(list((folder / "figures").iterdir()))
    places = page.locator(".answers a").evaluate_all("""all => all.map(link => {
        const targets = document.querySelectorAll(`[id="${link.hash.slice(1)}"]`);
        const place = targets[0].closest(".finding, .claim, figure");
        return [link.textContent, link.hash, targets.length, place.textContent];
    })""")
    assert len({anchor for _, anchor, _, _ in places}) == len(places) > 10
    assert all(count == 1 and topic.lower() in text.lower() for topic, _, count, text in places)
    page.get_by_role("link", name="Claim III.1").click()
    assert 0 <= page.locator(".claim.refuted").evaluate("e => e.getBoundingClientRect().top") < 60


def test_a_page_that_is_sent_alone_gives_every_file(page: Page, own: Path, tmp_path: Path) -> None:
    shutil.copy(own / "report.html", tmp_path)
    show(page, tmp_path)
    links = page.locator("a").evaluate_all("all => all.map(e => e.getAttribute('href'))")
    assert all(link.startswith(("#", "data:")) for link in links)
    assert page.locator("figure[id] .csv").count() == page.locator("figure[id]").count()
    for ending, name in [("md", "Markdown"), ("tex", "LaTeX")]:
        _mark, text = (own / f"tables/families.{ending}").read_bytes().split(b"\n", 1)
        assert saved(page, f"#table-families a:text('{name}')") == text
    svg = ElementTree.fromstring(saved(page, "#figure-family-star .svg"))
    assert svg.findtext("{http://www.w3.org/2000/svg}title") == "Who wins Col on each star"
    picture = saved(page, "#figure-family-star .png")
    assert picture.startswith(b"\x89PNG") and int.from_bytes(picture[16:20], "big") == 4 * 480


def test_a_figure_gives_its_table_its_command_and_its_numbers(page: Page, own: Path, tmp_path: Path) -> None:
    show(page, own)
    figure = page.locator("#figure-family-star")
    figure.get_by_text("Source").click()
    expect(figure.locator(".origin p")).to_contain_text("stars.csv, made by wintable col table star")
    table = wintable(tmp_path, *shlex.split(figure.locator(".origin code").inner_text())[1:])
    assert table == (own / "stars.csv").read_text()
    numbers = csv.DictReader(saved(page, "#figure-family-star .csv").decode().splitlines())
    assert list(numbers) == [
        {"n": row["n"], "winner": row["winner"]} for row in csv.DictReader(table.splitlines())
    ]


def test_the_command_of_a_census_makes_it_again(page: Page, committed: Path, tmp_path: Path) -> None:
    show(page, committed)
    commands = page.locator("#censuses .origin code").all_text_contents()
    assert commands and all(re.search(r"nauty-gen.* \| wintable col table", line) for line in commands)
    command = page.locator("#figure-col-trees-by-n .origin code").text_content()
    (tmp_path / "wintable").symlink_to(Path(os.environ["WINTABLE"]).resolve())
    # The smaller trees take no time.
    script = f"PATH=.:$PATH; {command.replace('seq 20', 'seq 10')}"
    table = subprocess.run(
        ["sh", "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    ).stdout
    assert table.splitlines() == (committed / "col/trees.csv").read_text().splitlines()[:11]


def test_no_title_is_a_file_name_or_graph6(page: Page, folder: Path) -> None:
    show(page, folder)
    titles = page.locator("h2, h3, .answers a, figure title, .counterexamples option").all_text_contents()
    stems = {path.name.split(".")[0] for path in folder.rglob("*.csv*")}
    assert not [title for title in titles if ".csv" in title or title in stems]
    options = page.locator(".counterexamples option").all_text_contents()
    assert options and all(
        re.fullmatch(r"\d+ of \d+: \d+ vertices and \d+ edges?", title) for title in options
    )


def test_no_label_is_cut_off_or_lies_on_another(page: Page, folder: Path) -> None:
    show(page, folder)
    faults = page.locator("figure[id] svg").evaluate_all("""all => all.flatMap(svg => {
        const frame = svg.getBoundingClientRect();
        // Firefox pads the client rectangle of a text, so its own box is moved to the screen.
        const boxOf = text => {
            const box = DOMQuad.fromRect(text.getBBox());
            const corners = [box.p1, box.p2, box.p3, box.p4].map(p => p.matrixTransform(text.getScreenCTM()));
            return new DOMQuad(...corners).getBounds();
        };
        const texts = [...svg.querySelectorAll("text")].map(text => [text, boxOf(text)]);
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
    page.locator(".explorer").screenshot(path=shot(page, folder, "explorer.png"))


def test_the_explorer_knows_transpositions_and_ends_with_the_table(page: Page, own: Path) -> None:
    show(page, own)
    table, moves = winners(own / "openings.csv"), page.get_by_label("Moves", exact=True)
    moves.fill("621")
    assert replies(page)[2] == table["1263"]
    page.get_by_role("button", name="Column 3:").click()
    expect(page.locator(".further code")).to_have_text("wintable connect4 analyse 6213 --size 6x4")
    moves.fill("11111")
    expect(page.locator(".status")).to_contain_text("no legal game")
    page.locator(".explorer select").select_option("12x9")
    assert replies(page) == ["?"] * 12


def test_the_explorer_marks_unsolved_moves_and_names_the_winner_of_any_finished_game(
    page: Page, own: Path
) -> None:
    show(page, own)
    moves, status = page.get_by_label("Moves", exact=True), page.locator(".status")
    moves.fill("121212")
    assert replies(page) == ["P1", "?", "?", "?", "?", "?"]
    page.get_by_role("button", name="Column 1:").click()
    expect(status).to_have_text("P1 wins. The game is over.")
    expect(page.locator(".further")).to_be_hidden()
    moves.fill("12121232")
    expect(status).to_have_text("P2 wins. The game is over.")
    page.locator(".explorer select").select_option("4x4")
    moves.fill("1212343421214343")
    expect(status).to_have_text("A draw. The game is over.")


def test_the_explorer_works_by_keyboard(page: Page, own: Path) -> None:
    show(page, own)
    page.locator(".explorer select").focus()
    for key in ["Shift+Tab", "ArrowLeft", "Enter", "ArrowLeft", "Space", "Enter", "Backspace"]:
        page.keyboard.press(key)
    expect(page.get_by_label("Moves", exact=True)).to_have_value("54")


def test_the_default_explorer_goes_deep_and_then_gives_a_command(page: Page, default: Path) -> None:
    show(page, default)
    for column in "4453332":
        page.get_by_role("button", name=f"Column {column}:").click()
    expect(page.locator(".further")).to_be_hidden()
    table = wintable(default, *"connect4 openings --from 4453332 --plies 8 --no-book --cells".split())
    assert sorted(replies(page)) == sorted(row["winner"] for row in csv.DictReader(table.splitlines()))
    page.get_by_role("button", name="Column 2:").click()
    words = page.locator(".further code").inner_text().split()
    assert words == "wintable connect4 analyse 44533322".split()
    answer = json.loads(wintable(default, *words[1:], "--json", "--no-book"))
    expect(page.locator(".status")).to_contain_text(
        f"{answer['winner']} wins, in {answer['plies_to_end']} plies"
    )
    page.get_by_label("Moves", exact=True).fill("121212")
    expect(page.locator(".status")).to_have_text("P1 to move. P1 wins, in 1 ply.")


def test_the_selector_and_the_board_agree_after_going_back(page: Page, own: Path, tmp_path: Path) -> None:
    (tmp_path / "other.html").write_text("<!doctype html><title>Elsewhere</title>")
    show(page, own)
    for leave in [
        lambda: page.goto((tmp_path / "other.html").as_uri()),
        page.get_by_role("link", name="Cycle", exact=True).click,
    ]:
        page.locator(".explorer select").select_option("4x5")
        leave()
        page.evaluate("history.back()")
        expect(page.locator(".explorer")).to_be_visible()
        # A browser restores the fields of a form after the scripts have run.
        page.wait_for_timeout(300)
        width = int(page.locator(".explorer select").input_value().split("x")[0])
        expect(page.locator(".column")).to_have_count(width)


def test_a_counterexample_shows_each_move_the_mistake_and_who_may_play_where(page: Page, own: Path) -> None:
    show(page, own)
    with (own / "iii1.csv").open() as file:
        lost = [row for row in csv.DictReader(file) if row["winner"] == "P2" and row["holds"] == "false"]
    select, story = page.get_by_label("Replay a counterexample"), page.locator(".story")
    games = page.locator(".counterexamples script").evaluate(
        "e => JSON.parse(e.textContent).games.map(game => game.code)"
    )
    assert select.locator("option").count() == len(lost) + 1
    for graph, moves in [("Bg", "<b> Bo Zoë"), (lost[-1]["graph"], lost[-1]["counterexample"])]:
        select.select_option(index=games.index(graph))
        for number, move in enumerate(moves.split(), 1):
            page.get_by_role("button", name="Next move").click()
            expect(story).to_contain_text(f"{number}. P{2 - number % 2} takes {move}.")
        expect(story).to_contain_text("P2 cannot move")
        expect(page.locator(".vertex.open, .vertex.only-P2")).to_have_count(0)

    page.get_by_role("button", name="Go to the losing move").click()
    number, played, better = re.fullmatch(
        r"(\d+)\. P2 takes (\d+)\. This is the losing move\. Taking (\d+) would have won\.",
        story.inner_text(),
    ).groups()
    expect(page.locator(".vertex.better text")).to_have_text(better)
    page.locator(".counterexamples").screenshot(path=shot(page, own, "counterexample.png"))
    before = moves.split()[: int(number) - 1]
    for move, winner in [(better, "P2"), (played, "P1")]:
        words = ["col", "analyse", "--graph6", graph, "--play", ",".join([*before, move]), "--json"]
        answer = json.loads(wintable(own, *words))
        assert answer["winner"] == winner
    marked = page.locator(".vertex.open text, .vertex.only-P1 text").all_text_contents()
    assert marked == [str(vertex) for vertex in answer["valid"]]


def test_a_phone_shows_whole_figures_and_a_legible_replay(page: Page, folder: Path) -> None:
    page.set_viewport_size({"width": 375, "height": 700})
    show(page, folder)
    boxes = page.locator("figure svg").evaluate_all("all => all.map(e => e.getBoundingClientRect().toJSON())")
    assert all(box["left"] >= 0 and box["right"] <= 375 for box in boxes)
    select = page.get_by_label("Replay a counterexample")
    select.select_option(index=select.locator("option").count() - 1)
    assert page.locator(".vertex > rect").first.bounding_box()["width"] >= 28
    page.locator(".counterexamples").screenshot(path=shot(page, folder, "phone-replay.png"))


@pytest.mark.parametrize("width", [320, 375, 800, 1100])
def test_the_page_fits_the_screen(page: Page, folder: Path, width: int) -> None:
    page.set_viewport_size({"width": width, "height": 800})
    show(page, folder)
    page.screenshot(path=shot(page, folder, f"width-{width}.png"))
    page.locator("details").evaluate_all("all => all.forEach(e => e.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def printed_on_a4(page: Page, folder: Path) -> Path:
    # Playwright gives Firefox the inches of the paper where it expects centimetres.
    scale = 2.54 if page.context.browser.browser_type.name == "firefox" else 1
    pdf = shot(page, folder, "print.pdf")
    page.pdf(path=pdf, width=f"{210 * scale}mm", height=f"{297 * scale}mm")
    assert float(PdfReader(pdf).pages[0].mediabox.width) == pytest.approx(595, abs=2)
    return pdf


def test_paper_gets_every_table(page: Page, folder: Path) -> None:
    show(page, folder)
    folded = page.locator(".table:not([open]):has(table)")
    last_rows = folded.evaluate_all(
        "all => all.map(e => [...e.querySelector('tbody tr:last-child').cells].map(c => c.textContent))"
    )
    assert last_rows
    printed = "".join(text_of(printed_on_a4(page, folder)).split())
    assert all("".join("".join(cells[:3]).split()) in printed for cells in last_rows)
    assert "Gotothelosingmove" not in printed
    expect(folded).to_have_count(len(last_rows))


@pytest.mark.parametrize("name", ["default", "awkward"])
def test_paper_has_whole_names_and_legible_type(
    page: Page, name: str, request: pytest.FixtureRequest
) -> None:
    folder = request.getfixturevalue(name)
    show(page, folder)
    pdf = printed_on_a4(page, folder)
    assert min(type_sizes(pdf)) >= 7
    cells = page.locator("td, th, summary:not(.origin summary)").all_text_contents()
    names = {word for cell in cells for word in cell.split() if word.isascii() and len(word) <= 48}
    assert sorted(names - set(text_of(pdf).split())) == []


def test_paper_gets_a_wide_table_in_parts_and_the_screen_keeps_it_whole(page: Page, awkward: Path) -> None:
    show(page, awkward)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    columns = "t => [...t.rows[0].cells].map((_, c) => [...t.rows].map(row => row.cells[c].textContent))"
    whole, *parts = (table.evaluate(columns) for table in page.locator("#table-wide table").all())
    assert len(parts) > 1 and all(part[0] == whole[0] for part in parts)
    assert [column for part in parts for column in part[1:]] == whole[1:]
    expect(page.locator("#table-wide table:visible")).to_have_count(1)


def test_a_long_counterexample_is_one_drawing_with_every_move(page: Page, awkward: Path) -> None:
    page.set_viewport_size({"width": 375, "height": 700})
    show(page, awkward)
    with (awkward / "path.csv").open() as file:
        moves = next(csv.DictReader(file))["counterexample"].split()
    figure = page.locator("figure[id$=path-n30]")
    figure.screenshot(path=shot(page, awkward, "long-game.png"))
    texts = figure.locator("svg text").all_text_contents()
    told = [f"{ply + 1}. P{ply % 2 + 1} takes {move}" for ply, move in enumerate(moves)]
    assert len(moves) > 10 and [text for text in texts if " takes " in text] == told
    assert sorted(int(text) for text in texts if text.isdigit()) == list(range(1, len(moves) + 1))
    assert figure.locator("svg").evaluate("e => e.clientWidth / e.viewBox.baseVal.width") > 0.65


def test_the_page_fits_the_paper(page: Page, folder: Path) -> None:
    if page.context.browser.browser_type.name == "firefox":
        pytest.skip("Firefox cannot be asked to show the styles for print")
    text_width_of_a4 = 672
    page.set_viewport_size({"width": text_width_of_a4, "height": 1000})
    page.emulate_media(media="print")
    show(page, folder)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate("document.documentElement.scrollWidth") <= text_width_of_a4
    expect(page.locator("nav")).to_be_hidden()


@pytest.fixture(scope="session")
def millions(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("millions")
    wintable(folder, *"connect4 openings --size 4x5 --plies 0..20 --exact -o positions.csv".split())
    wintable(folder, *"col table random --n 5 --p all --samples 200000 -o graphs.csv".split())
    assert "of 2,200,000 random graphs" in wintable(folder, "report", ".")
    for table in folder.glob("*.csv"):
        table.unlink()
    return folder


def test_millions_of_rows_make_a_page_of_a_few_megabytes(page: Page, millions: Path) -> None:
    assert (millions / "report.html").stat().st_size < 4_000_000
    show(page, millions)
    expect(page.locator(".depth")).to_contain_text("only the shallowest")
    page.get_by_role("button", name="Column 2:").click()
    expect(page.locator(".status")).to_have_text("P2 to move. A draw, in 19 plies.")
