"""`Position.explain`, and the picture of a theorem."""

from xml.etree import ElementTree

import pytest
import wintable
from wintable import col


def test_a_reason_has_the_graphs_own_vertices() -> None:
    ring = [((0, 0), "b"), ("b", 7), (7, frozenset()), (frozenset(), (0, 0))]
    explanation = col.Position(ring).explain()
    assert (explanation.winner, explanation.to_move) == ("P2", "P1")
    assert explanation.reason == {"kind": "pairing", "image": dict(ring)}


def test_replies_and_pieces_have_vertices_and_values() -> None:
    star = col.Position({"hub": ["a", "b", "c", "d"], **{leaf: ["hub"] for leaf in "abcd"}})
    leaf, centre = star.explain(depth=1).reason["replies"]
    assert (leaf["moves"], leaf["reply"], centre["moves"]) == (["a", "b", "c", "d"], "b", ["hub"])
    assert leaf["then"]["pieces"] == [{"vertices": [v], "value": col.Value("*")} for v in "cd"]
    assert star.play("hub").explain().reason["move"] == "a"
    assert "If P1 takes the centre hub" in str(star.explain())


def test_it_draws_itself_and_names_stay_text() -> None:
    explanation = col.Position([("<img>", "50%")]).explain()
    page = explanation._repr_html_()
    assert "<img>" not in page and "&lt;img&gt; with 50%" in page
    assert "<img>" in ElementTree.fromstring(explanation.svg()).itertext() and explanation.svg() in page
    assert r"50\%" in explanation.tikz()


def test_bad_arguments_and_a_timeout_raise() -> None:
    grid = col.Position(wintable.Family("grid", rows=9, cols=9))
    for depth in (0, -1):
        with pytest.raises(ValueError, match="at least 1"):
            grid.explain(depth)
    with pytest.raises(TypeError, match="depth is an integer"):
        grid.explain("2")  # type: ignore[arg-type]
    with pytest.raises(TimeoutError):
        grid.explain(timeout=0.05)


def test_a_proof_draws_its_classes() -> None:
    proof = col.prove("path", n="2..")
    assert "At least 1/2" in proof._repr_html_() and "At least 1/2" in proof.tikz()
