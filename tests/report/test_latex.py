"""The LaTeX tables and the TikZ pictures, as pdfLaTeX sets them."""

import re
import shutil
import subprocess
import unicodedata
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import ROOT, artefact, manual, text_of, type_sizes, wintable

EXAMPLE = "\\input{results/tables/families.tex}"


def compiled(folder: Path, document: str, passes: int = 1) -> Path:
    (folder / "all.tex").write_text(document)
    for _ in range(passes):
        words = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
        done = subprocess.run(words, cwd=folder, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout
    log = (folder / "all.log").read_text(errors="replace")
    assert not re.findall(".*(?:Overfull|Float too large|Missing character).*", log)
    return folder / "all.pdf"


def characters(text: str) -> Counter[str]:
    """Without those that the default fonts draw as a rule or a bitmap, or put together from two."""
    text = re.sub(r"\[U\+(\w+)\]", lambda code: chr(int(code[1], 16)), text)
    text = unicodedata.normalize("NFD", text.translate(str.maketrans("’˜ˆŁ", "'~^L")))
    return Counter(c for c in text if not c.isspace() and not unicodedata.combining(c) and c not in "_«»")


def shown_by(markdown: Path) -> str:
    _mark, caption, _, header, _rule, *rows = markdown.read_text().splitlines()
    return re.sub(r"\\(.)|\|", lambda found: found[1] or " ", "\n".join([caption, header, *rows]))


@pytest.mark.parametrize("name", ["own", "committed", "awkward"])
def test_every_table_is_set_whole_and_legible(
    name: str, request: pytest.FixtureRequest, tmp_path: Path
) -> None:
    folder = request.getfixturevalue(name)
    tables = sorted(Path(shutil.copytree(folder / "tables", tmp_path / "tables")).glob("*.tex"))
    body = "".join(f"\\input{{tables/{table.name}}}\\clearpage NEXTTABLE\\clearpage\n" for table in tables)
    # The second pass knows the widths of long tables.
    pdf = compiled(tmp_path, manual("latex").replace(EXAMPLE, "\\pagestyle{empty}" + body), passes=2)
    shutil.copy(pdf, artefact(folder, "tables.pdf"))
    assert len(tables) > 5 and min(type_sizes(pdf)) >= 7
    for table, text in zip(tables, text_of(pdf).split("NEXTTABLE")[:-1], strict=True):
        wanted, found = characters(shown_by(table.with_suffix(".md"))), characters(text)
        assert not wanted - found, table.name
        assert found["?"] == wanted["?"], table.name


def test_a_converted_figure_can_be_included(own: Path, tmp_path: Path) -> None:
    figure = own / "figures/family-star.svg"
    subprocess.run(["rsvg-convert", "-f", "pdf", "-o", tmp_path / "star.pdf", figure], check=True)
    document = manual("latex").replace(EXAMPLE, "\\noindent\\includegraphics[width=\\linewidth]{star}")
    assert "Who wins Col on each star" in text_of(compiled(tmp_path, document))


POSITIONS = [
    "cycle --n 12 --play 0,3 --only-p1 6 --only-p2 7",
    "grid --rows 3 --cols 5 --lattice hexagonal --play 7",
    "grid --rows 3 --cols 4 --lattice triangular --state {0:1,5:2}",
    "strip --width 3 --inside 0-1,1-2,0-2 --next 0-0,2-2 --length 6 --play 4,5",
    "--edges Zoë-Łódź,Łódź-Kęty,Kęty-a_b&c,a_b&c-図 --play Zoë,Kęty",
]


@pytest.mark.parametrize("position", POSITIONS)
def test_tikz_has_the_places_and_the_tokens_of_the_svg(position: str, tmp_path: Path) -> None:
    wintable(tmp_path, "col", "analyse", *position.split(), "--blank", "--svg", "a.svg")
    picture = wintable(tmp_path, "col", "graphs", *position.split(), "--to", "tikz")
    nodes = re.findall(r"\\node\[vertex(?:, (P\d))?\] \(v\d+\) at \((.*?),(.*?)\)", picture)
    shapes = ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}rect[@rx]")
    vertices = list(shapes)[: len(nodes)]
    owners = {"#fff": "", "#14467a": "P1", "#f5b638": "P2"}
    assert [owner for owner, _, _ in nodes] == [owners[shape.attrib["fill"]] for shape in vertices]
    assert picture.count("\\node[only") == position.count("--only")

    def normalised(points: list[complex]) -> list[complex]:
        return [(point - points[0]) / max(abs(other - points[0]) for other in points) for point in points]

    drawn = normalised([complex(float(shape.attrib["x"]), -float(shape.attrib["y"])) for shape in vertices])
    assert normalised([complex(float(x), float(y)) for _, x, y in nodes]) == pytest.approx(drawn, abs=0.01)


def test_tikz_pictures_are_set_whole_and_legible(tmp_path: Path) -> None:
    pictures = [wintable(tmp_path, "col", "graphs", *words.split(), "--to", "tikz") for words in POSITIONS]
    document = (
        manual("latex")
        .replace("booktabs", "tikz,booktabs")
        .replace(EXAMPLE, "\\centering\n" + "\n".join(pictures))
    )
    pdf = compiled(tmp_path, document)
    shutil.copy(pdf, artefact(ROOT / "tikz/results", "pictures.pdf"))
    assert min(type_sizes(pdf)) >= 7
    # Without the package cm-super, the ę is a bitmap, which pdftotext cannot name.
    assert re.search(r"Zoë Lódź K[^?\s]ty a.b&c \[U\+56F3\]", unicodedata.normalize("NFC", text_of(pdf)))
