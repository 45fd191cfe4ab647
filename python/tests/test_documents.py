"""The manual's examples print what they show, and the notebooks run."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

ROOT = Path(__file__).parents[2]
GUIDES = sorted(path.name for path in (ROOT / "docs/guides").glob("*.md") if "```pycon" in path.read_text())


def run_examples(page: Path) -> None:
    blocks = re.findall(r"```pycon\n(.*?)```", page.read_text(), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    assert tried > 0 and failed == 0


@pytest.mark.parametrize("page", ["connect4-review.md", "python-players.md", "python-teaching.md"])
def test_a_page_shows_what_happens(page: str) -> None:
    run_examples(ROOT / "docs" / page)


@pytest.mark.parametrize("guide", GUIDES)
def test_a_guide_shows_what_happens(guide: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """The examples read what the guide's listings and commands leave. manual.rs checks what those print."""
    page = ROOT / "docs/guides" / guide
    text = page.read_text()
    monkeypatch.chdir(tmp_path)
    for name, contents in re.findall(r'```\w+ title="([^"]+)"\n(.*?)```', text, re.DOTALL):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(contents)
    commands = re.findall(r"^\$ ((?:.*[\\|]\n)*.*)", text, re.MULTILINE)
    command = f'wintable() {{ {shlex.quote(sys.executable)} -m wintable "$@"; }}'
    subprocess.run(["bash", "-ec", "\n".join([command, *commands])], check=True)
    run_examples(page)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("col", ["The strategy holds", "P1 plays 2", "Passed: joueur", "Failed: possibles"]),
        (
            "connect4",
            ["Passed: coups_possibles", "changed its argument plateau", "worst blunders", "2 mistakes"],
        ),
    ],
)
def test_a_notebook_runs_and_its_results_draw_themselves(tmp_path: Path, name: str, shown: list[str]) -> None:
    notebook = nbformat.read(ROOT / f"notebooks/{name}.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {"image/svg+xml", "application/vnd.jupyter.widget-view+json"} <= set().union(*outputs)
    pages = "".join(output.get("text/html", "") for output in outputs)
    assert all(text in pages for text in [*shown, "<svg"])
