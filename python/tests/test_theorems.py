"""`col.prove` against the tables and the command."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import wintable
from wintable import col


@pytest.mark.parametrize(
    ("family", "fixed", "parameter", "start"),
    [
        ("star", {}, "n", 1),
        ("grid", {"rows": 2}, "cols", 1),
        ("strip", {"width": 2, "inside": [(0, 1)], "next": [(1, 0), (0, 0)]}, "length", 1),
    ],
)
def test_a_theorem_agrees_with_the_table(
    family: str, fixed: dict[str, object], parameter: str, start: int
) -> None:
    proof = col.prove(family, **fixed, **{parameter: f"{start}.."})  # type: ignore[arg-type]
    (theorem,) = proof.theorems
    assert proof.is_complete and (theorem.family, theorem.parameter, theorem.left) == (family, parameter, ())
    table = wintable.col_table(wintable.Family(family, **fixed, **{parameter: range(start, 15)}))
    assert [theorem.winner(value) for value in range(start, 15)] == table["winner"].tolist()


def test_only_the_values_that_were_asked_for_have_a_winner() -> None:
    (stars,) = col.prove("star", n="4..:2").theorems
    assert (stars.p1_wins, stars.p2_wins) == ((col.Progression(4, 2),), ())
    assert [stars.winner(n) for n in (2, 4, 5, 10**30)] == [None, "P1", None, "P1"]


def test_the_command_verifies_the_file(tmp_path: Path) -> None:
    proof, file = col.prove("cycle", n="3.."), tmp_path / "cycles.proof"
    proof.write(file)
    assert file.read_bytes() == bytes(proof)
    command = [sys.executable, "-m", "wintable", "check", "--json", file]
    claims = [json.loads(line) for line in subprocess.check_output(command, text=True).splitlines()]
    assert claims and all(claim["strip"]["ring"] and claim["winner"] == "P2" for claim in claims)


def test_a_timeout_leaves_values_and_raises_nothing(tmp_path: Path) -> None:
    proof = col.prove("grid", rows=9, cols="9..:2", timeout=1e-9)
    assert not proof.is_complete and proof.theorems[0].left == (col.Progression(9, 2),)
    with pytest.raises(ValueError, match="nothing is proved"):
        proof.write(tmp_path / "grids.proof")


def test_what_has_no_theorem_is_refused() -> None:
    with pytest.raises(ValueError, match="needs a range without an end"):
        col.prove("cycle", n=range(3, 9))
    with pytest.raises(ValueError, match="give rows or cols an end"):
        col.prove("grid", rows="1..", cols="1..")
    with pytest.raises(ValueError, match="has no end"):
        wintable.Family("cycle", n="3..")
    with pytest.raises(TypeError, match="no keyword 'm'"):
        col.prove("cycle", m="3..")
