"""The checker on right solutions, on the usual mistakes, and on files as students save them."""

import csv
import json
import os
import random
import subprocess
import sys
import threading
import types
from pathlib import Path
from typing import Any

import pytest
from wintable import exercises

SOLUTIONS = Path(__file__).with_name("solutions")
RIGHT = (SOLUTIONS / "with_loops.py").read_text()
ENCODE = "def encode(etat):\n    return sum(j * 3**s for s, j in etat.items())\n"
WRONG = "returned a wrong answer"


def with_mistake(right: str, wrong: str) -> dict[str, Any]:
    assert RIGHT.count(right) == 1
    exec(RIGHT.replace(right, wrong), names := {})
    return names


@pytest.mark.parametrize(
    ("name", "count"), [("with_loops.py", 20), ("with_libraries.py", 20), ("as_set.py", 15)]
)
def test_right_solutions_pass(name: str, count: int) -> None:
    report = exercises.check(SOLUTIONS / name, timeout=60)
    assert report.passed and report.failure is None, report
    assert (len(report.results), len(report.missing), report.notes) == (count, 20 - count, [])


@pytest.mark.parametrize(
    ("function", "right", "wrong", "problem"),
    [
        ("creerGraphe", "{i: [] for i in range(n)}", "dict.fromkeys(range(n), [])", WRONG),
        ("ajouterArete", "    G[j].append(i)\n", "", "made a wrong G"),
        ("ajouterArete", "    G[i].append(j)\n", "    G = copy.deepcopy(G)\n", "did not change G"),
        ("plateau", "i != j and j not in G[i]", "i != j", WRONG),
        ("plateau", "i != j and j not in G[i]", "j not in G[i]", WRONG),
        ("plateau", "    while p > 0:", "    random.seed(1)\n    while p > 0:", WRONG),
        ("joueur", "1 + len(etat) % 2", "len(etat) % 2", WRONG),
        ("test", "etat.get(v) == j", "etat[v] == j", "raised KeyError at line 32"),
        ("test", "etat.get(v) == j", "v in etat", WRONG),
        ("test", "    return True", "        return True", "returned None"),
        ("possibles", "s not in etat and ", "", WRONG),
        ("possibles", "for s in G if s not", "for s in [*G, *G] if s not", WRONG),
        ("suivant", "file.pop(0)", "file.pop()", WRONG),
        ("suivant", "if v not in vus:", "if v not in vus and v not in etat:", "returned None"),
        ("gagnantJ2", "suite = dict(etat)", "suite = etat", "changed its argument etat"),
        ("gagnantJ2", "    return j == 1", "    return False", WRONG),
        ("jouerJ2", "if gagnantJ2(G, {**etat, s: 2})", "if True", WRONG),
        ("encode", "3**s", "3.0**s", WRONG),
        ("decode", "k // 3, s", "int(k / 3), s", WRONG),
        ("decode", "if k % 3:", "if True:", WRONG),
        ("jouer", "copy.deepcopy(plateau)", "plateau[:]", "changed its argument plateau"),
        ("jouer", "range(5, -1, -1)", "range(5, 0, -1)", "returned None"),
        ("coups_possibles", "plateau[0][c]", "plateau[5][c]", WRONG),
        ("score_segment", '3, float("inf")]', "3, 4]", WRONG),
        ("score_segment", "if 1 in cases and 2 in cases", "if False", WRONG),
        ("score_plateau", ", (-1, 1)]", "]", WRONG),
        ("score_plateau", "0 <= i + 3 * di", "i + 3 * di", WRONG),
        ("strategie_j1_glouton", "return max((", "return min((", WRONG),
        ("strategie_j2_glouton", "min((jouer(plateau, 2", "min((jouer(plateau, 1", WRONG),
        ("maximin", "meilleur is None or ", "", "returned None"),
        ("maximin", "record = jouer(plateau, 1, c), v", "record = c, v", WRONG),
        ("maximin", "c), p, score", "c), max(p - 1, 0), score", WRONG),
        ("maximin", " or not coups_possibles(plateau)", "", "raised ValueError"),
        ("minimax", "valeur(suite, p,", "valeur(suite, p + 1,", WRONG),
        ("minimax", "max(valeurs) if j == 1 else min(valeurs)", "max(valeurs)", WRONG),
        ("negamax", ' or abs(score(plateau)) == float("inf")', "", WRONG),
        ("negamax", "maximin if signe == 1 else minimax", "maximin", WRONG),
    ],
)
def test_the_usual_mistakes_are_found(function: str, right: str, wrong: str, problem: str) -> None:
    report = exercises.check(with_mistake(right, wrong)[function], timeout=60)
    assert not report.passed and report.failure.function == function
    assert report.failure.problem.startswith(problem), report


def test_the_smallest_case_is_shown_with_expected_and_got() -> None:
    report = exercises.check(possibles=lambda G, etat: [s for s in G if s not in etat])
    graph, state = report.failure.arguments.values()
    assert (graph, state) == ({0: [1], 1: [0], 2: []}, {0: 1, 2: 2})
    assert (report.failure.expected, report.failure.got) == ([], [1])
    assert "expected  []" in str(report) and "<svg" in report._repr_html_()


@pytest.mark.parametrize("loop", ["pass", "print(k)", "try: k = sum(range(9))\n        except: pass"])
def test_a_function_that_never_returns_is_stopped(loop: str) -> None:
    exec(f"def decode(k):\n    while k == 1 or k > 30:\n        {loop}\n    return {{}}", names := {})
    threads, state = threading.active_count(), random.getstate()
    failure = exercises.check(names, timeout=0.5).failure
    assert (failure.problem, failure.arguments) == ("did not return within 0.5 s", {"k": 1})
    assert (threading.active_count(), random.getstate()) == (threads, state)


def test_a_helper_with_a_name_from_the_other_exercise_is_left_alone() -> None:
    module = types.ModuleType("col")
    exec(
        "def creerGraphe(n): return {i: [] for i in range(n)}\ndef minimax(G, etat, p): return 0",
        vars(module),
    )
    report = exercises.check(module)
    assert report.passed and list(report.results) == ["creerGraphe"] and len(report.missing) == 10
    assert not exercises.check(module, exercise="connect4").passed


def test_bad_calls_are_refused(tmp_path: Path) -> None:
    for call, error, cause in [
        (lambda: exercises.check(possible=len), TypeError, "did you mean possibles"),
        (lambda: exercises.check(possibles=[]), TypeError, "must be a function"),
        (lambda: exercises.check(), TypeError, "nothing to check"),
        (lambda: exercises.check(encode=len, timeout=0), ValueError, "above 0"),
        (lambda: exercises.check(tmp_path / "a.py"), FileNotFoundError, "a.py"),
        (lambda: exercises.check(tmp_path), ValueError, "check_folder"),
        (lambda: exercises.check_folder(tmp_path), ValueError, "holds no .py"),
        (lambda: exercises.check_folder(SOLUTIONS, tmp_path / "a.py"), ValueError, "must end in .csv"),
        (lambda: exercises.check_folder(SOLUTIONS, tmp_path / "no/a.csv"), ValueError, "cannot write"),
    ]:
        with pytest.raises(error, match=cause):
            call()


@pytest.mark.parametrize(
    ("saved", "note"),
    [
        (f"# é\n{ENCODE}".replace("\n", "\r\n").encode("utf-8-sig"), None),
        (f"# coding: cp1252\n# é\n{ENCODE}".encode("cp1252"), None),
        (f"# é\nx = 'é'\n{ENCODE}".replace("\n", "\r").encode("cp1252"), None),
        (f"print('é' * 9999)\n{ENCODE}if __name__ == '__main__':\n    input()".encode(), None),
        (f"from __future__ import annotations\nx: Unknown = 1\n{ENCODE}".encode(), None),
        (f"n = int(input('n ? '))\n{ENCODE}".encode(), "line 1 raised EOFError: it calls input()"),
        (f"import sys\nsys.exit(3)\n{ENCODE}".encode(), "line 2 called exit()"),
        (f"{ENCODE}assert encode({{}}) == 1".encode(), "line 3 raised AssertionError"),
        (f"while True: pass\n{ENCODE}".encode(), "line 1 did not return"),
        (f"{ENCODE}encode = encode({{}})".encode(), "line 3 replaces the function encode"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_a_files_top_level_costs_a_note_at_most(
    tmp_path: Path, capfd: Any, saved: bytes, note: str | None
) -> None:
    (tmp_path / "a.py").write_bytes(saved)
    report = exercises.check(tmp_path / "a.py", timeout=1)
    assert report.passed and capfd.readouterr() == ("", "")
    assert [found[: len(note or "")] for found in report.notes] == ([note] if note else [])


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"x = 1\ndef encode(etat)\n    pass", "SyntaxError at line 2"),
        (ENCODE.replace("etat", "état").encode("cp1252"), "save the file as UTF-8"),
        (ENCODE.encode("utf-16"), "save the file as UTF-8"),
        (b"", "no function has a name from the exercise"),
    ],
)
def test_a_file_that_cannot_be_checked_says_why(tmp_path: Path, saved: bytes, cause: str) -> None:
    (tmp_path / "a.py").write_bytes(saved)
    report = exercises.check(tmp_path / "a.py")
    assert not report.passed and cause in str(report)


def test_messages_stay_text_in_a_notebook() -> None:
    page = exercises.check(encode=lambda etat: "<img src=x>")._repr_html_()
    assert "&lt;img" in page and "<img" not in page


def test_a_huge_answer_is_cut_short() -> None:
    for answer in (3**99999, list(range(99999)), "x" * 99999):
        assert len(str(exercises.check(encode=lambda etat, answer=answer: answer))) < 400


def test_a_folder_gives_a_row_for_each_submission(tmp_path: Path) -> None:
    cells = [{"cell_type": "code", "source": source} for source in (["%pip list\n", ENCODE], "oops(")]
    submissions = {
        "=1+1.py": f"{ENCODE}open('litter.txt', 'w')",
        "b/é.ipynb": json.dumps({"cells": cells}),
        "crash.py": f"import os\ndef joueur(etat): return 1\ndef test(*_): os._exit(7)\n{ENCODE}",
        "random.py": 'def encode(etat): raise ValueError("a,\\n\\"b\\udc80")',
        "syntax.py": "def",
        ".ipynb_checkpoints/a.py": "",
    }
    folder = tmp_path / "class"
    for name, text in submissions.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    words = [sys.executable, "-m", "wintable.exercises", "class"]
    subprocess.run([*words, "-o", "grades.csv"], cwd=tmp_path, check=True)
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["file"], row["passed"], row["encode"]) for row in rows] == [
        ("'=1+1.py", "1", "passed"),
        ("b/é.ipynb", "1", "passed"),
        ("crash.py", "0", "unchecked"),
        ("random.py", "0", "failed"),
        ("syntax.py", "0", "missing"),
    ]
    causes = [
        "",
        "SyntaxError at cell 2, line 1",
        "test ended Python with code 7",
        'a,\n"b',
        "SyntaxError at line 1",
    ]
    assert all(cause in row["details"] for cause, row in zip(causes, rows, strict=True))
    assert rows[2]["joueur"] == rows[2]["test"] == "failed" and not list(tmp_path.rglob("litter.txt"))
    one = subprocess.run([*words[:-1], folder / "syntax.py"], capture_output=True, text=True)
    assert one.returncode == 1 and "SyntaxError" in one.stdout


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_the_time_limit_ends_a_submission_and_what_it_started(tmp_path: Path) -> None:
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    (tmp_path / "slow.py").write_text(f"import os\nos.system('(echo up; sleep 600) > {pipe}')")
    (details,) = exercises.check_folder(tmp_path, timeout=600, time_limit=5)["details"]
    assert details == "the file's top level ran past the time limit of 5 s"
    os.set_blocking(reader, True)
    with open(reader) as lines:
        # The pipe ends only once its writer is gone.
        assert lines.read() == "up\n"
