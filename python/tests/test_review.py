"""Reviews of Connect 4: in Python, and as the command offers them to a person."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
import wintable
from wintable import connect4

GAME = "4455673"
SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize(("game", "size"), [(GAME, "7x6"), ("3324112", "5x4"), ("ab1", "11x1")])
def test_a_review_has_the_rows_of_the_command(
    command_table: Callable[..., pd.DataFrame], game: str, size: str
) -> None:
    review, board = connect4.review(game, size=size), connect4.Board(game, size)
    expected = command_table(f"connect4 review --size {size}", f"-\n{game}\n")
    assert review.to_frame(game=1).astype(str).to_dict("list") == expected.to_dict("list")
    columns = [move.column for move in review.moves]
    assert review == connect4.review(board) == connect4.review(columns, size=size)
    assert review == pickle.loads(pickle.dumps(review))
    assert connect4.review(board, skip=2).moves == review.moves[2:]
    for move in review.moves:
        assert move.move_score == move.board.move_scores()[move.column]
        assert (move.best_score, move.best_moves) == (move.board.score(), move.board.best_moves())


def test_it_draws_the_score_for_p1_and_the_board_of_each_mistake() -> None:
    review = connect4.review(GAME)
    chart, *boards = ElementTree.fromstring(review._repr_html_()).iter(f"{SVG}svg")
    assert len(boards) == len(chart.findall(f"{SVG}circle")) == len(review.mistakes) > 1
    for board, mistake in zip(boards, review.mistakes, strict=True):
        assert len(board.findall(f"{SVG}circle")) == 1 + len(mistake.best_moves)
    axis, curve = (path.attrib["d"][1:] for path in chart.findall(f"{SVG}path[@stroke]"))
    zero = float(axis.split("h")[0].split()[1])
    heights = [zero - float(point.split()[1]) for point in curve.split("L")]
    scores = [connect4.Board(GAME[:ply]).score() * (-1) ** ply for ply in range(len(GAME) + 1)]
    assert heights == pytest.approx([score * heights[-1] / scores[-1] for score in scores], abs=0.2)


def test_a_game_without_moves_or_out_of_reach_still_shows() -> None:
    empty = connect4.review("")
    assert repr(empty) == "0 mistakes in 0 moves." and "<svg" not in empty._repr_html_()
    assert empty.to_frame().dtypes.equals(connect4.review("4").to_frame().dtypes)
    with pytest.warns(RuntimeWarning, match="ran out of time"):
        review = connect4.review("1212121", size="10x10", timeout=0.05)
    assert (review.moves[0].verdict, review.moves[0].best_score) == ("unknown", None)
    assert review.to_frame().iloc[0].isna().sum() == 3
    assert "could not be solved in time" in review._repr_html_()


def test_an_unknown_verdict_is_read_alike_from_csv_and_parquet(tmp_path: Path) -> None:
    for name in ("r.csv", "r.parquet"):
        words = [*"-m wintable connect4 review --size 9x7 --timeout 1e-9 -o".split(), str(tmp_path / name)]
        assert subprocess.run([sys.executable, *words], input=b"55").returncode == 3
    table = wintable.read_table(tmp_path / "r.parquet")
    assert table.equals(wintable.read_table(tmp_path / "r.csv")) and set(table["verdict"]) == {"unknown"}


def test_bad_games_are_refused() -> None:
    for call, error, cause in [
        (lambda: connect4.review("4444444"), ValueError, "move 7"),
        (lambda: connect4.review([7]), ValueError, "no column 7"),
        (lambda: connect4.review(4453), TypeError, "not int"),
        (lambda: connect4.review("44", skip=3), ValueError, "only 2 moves"),
        (lambda: connect4.review(connect4.Board("4"), size="5x4"), ValueError, "the Board is 7x6"),
        (lambda: connect4.review("4", time=1), TypeError, "no keyword"),
    ]:
        with pytest.raises(error, match=cause):
            call()


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "is_reviewed"), [("y", True), ("", False)])
def test_a_person_at_a_terminal_is_offered_a_review(answer: str, is_reviewed: bool) -> None:
    ours, theirs = os.openpty()
    os.write(ours, "\n".join([*"1212121", answer, ""]).encode())
    words = [sys.executable, *"-m wintable connect4 play --size 4x4 --p1 human --p2 human".split()]
    shown = subprocess.run(words, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, check=True).stdout
    asked = b""
    os.write(theirs, b"<end>")
    while not asked.endswith(b"<end>"):
        asked += os.read(ours, 4096)
    os.close(ours), os.close(theirs)
    assert b"Review the game? [y/N]" in asked
    assert (b"Move 6: P2 plays 2, and a draw becomes a loss." in shown) == is_reviewed
