"""Move strings are played on the board of the table that they come from, or their size is asked for."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pytest
import wintable
from wintable import connect4


def sample(folder: Path, size: str, name: str = "t.csv") -> pd.DataFrame:
    line = f"connect4 sample --size {size} --plies 20..26 --count 60 --exact -o {name}"
    subprocess.run([sys.executable, "-m", "wintable", *line.split()], cwd=folder, check=True)
    return wintable.read_table(folder / name)


def graded(boards: Any, **options: Any) -> pd.DataFrame:
    return connect4.evaluate("greedy", boards, **options).moves.assign(
        score=lambda moves: moves["best_score"]
    )


@pytest.fixture(params=[connect4.solve, graded])
def scores(request: pytest.FixtureRequest) -> Callable[..., list[int]]:
    return lambda boards, **options: request.param(boards, **options)["score"].tolist()


@pytest.mark.parametrize("name", ["t.csv", "t.parquet"])
def test_a_table_and_its_column_keep_their_size(scores: Any, tmp_path: Path, name: str) -> None:
    table = sample(tmp_path, "6x5", name).query("ply > 21")
    plain = pd.DataFrame(table.to_dict("list"))
    for boards in (table, table["moves"], plain, connect4.solve(plain)["moves"]):
        assert scores(boards) == scores(boards, size="6x5") == table["score"].tolist()
        with pytest.raises(ValueError, match="size is 7x6, but .* 6x5"):
            scores(boards, size="7x6")


@pytest.mark.parametrize("size", ["6x5", "7x5", "6x6", "7x6"])
def test_bare_strings_of_a_smaller_board_need_their_size(scores: Any, tmp_path: Path, size: str) -> None:
    table = sample(tmp_path, size)
    column = pd.read_csv(tmp_path / "t.csv", dtype=str)["moves"]
    for boards in (column, column.tolist(), column.to_numpy()):
        assert scores(boards, size=size) == table["score"].tolist()
        if size == "7x6":
            assert scores(boards) == table["score"].tolist()
        else:
            with pytest.raises(ValueError, match="may be those of a smaller board"):
                scores(boards)


def test_short_games_are_7x6_in_a_list_and_in_doubt_in_a_foreign_column() -> None:
    solve = partial(connect4.solve, exact=False)
    openings = wintable.openings(range(5), book=True)
    for boards in (openings["moves"], openings["moves"].tolist(), ["4453"] * 200):
        assert set(solve(boards)["board_size"]) == {"7x6"}
    with pytest.raises(ValueError, match="may be those of a smaller board"):
        solve(pd.Series(["44"], name="moves"))


def test_a_table_of_several_sizes_gives_each_row_its_own(scores: Any) -> None:
    table = wintable.openings(1, size="4x4,5x4", exact=True).iloc[::-1]
    assert scores(table) == table["score"].tolist()
    assert connect4.solve(table).index.equals(table.index)
    with pytest.raises(ValueError, match="a table of 4x4 and 5x4"):
        scores(table["moves"])


def test_a_tournaments_games_keep_their_size() -> None:
    games = connect4.tournament(["greedy", "random"], size="4x4", plies=1, summary=False)
    assert connect4.solve(games["moves"])[["board_size", "winner"]].equals(games[["board_size", "winner"]])
