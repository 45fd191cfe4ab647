"""The installed wheel, as its users meet it."""

import doctest
import os
import re
import signal
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd
import pytest
import wintable

ROOT = Path(__file__).parents[2]


def command(line: str, folder: Path) -> str:
    words = [sys.executable, "-m", "wintable", *line.split()]
    return subprocess.run(words, cwd=folder, check=True, capture_output=True, text=True).stdout


def winning_moves(graph: Any) -> list[Any]:
    """By the rules alone."""

    @cache
    def wins(own: frozenset[Any], other: frozenset[Any]) -> list[Any]:
        legal = [v for v in graph if v not in own | other and own.isdisjoint(graph[v])]
        return [v for v in legal if not wins(other, own | {v})]

    return wins(frozenset(), frozenset())


def test_winning_moves_are_those_of_the_rules_under_the_users_names() -> None:
    names = ["z", (0, 1), 7, "a b", 2.5, frozenset(), 0, "NA"]
    shapes = [nx.gnp_random_graph(seed % 9, 0.4, seed=seed) for seed in range(60)]
    graphs = [nx.relabel_nodes(shape, dict(enumerate(names))) for shape in shapes]
    table = wintable.col_table(iter(graphs), winning_moves=True)
    expected = [winning_moves(graph) for graph in graphs]
    assert table["winning_moves"].tolist() == expected
    assert table["winner"].tolist() == ["P1" if moves else "P2" for moves in expected]
    assert set(table["winner"]) == {"P1", "P2"}


@pytest.mark.parametrize("n", [1, 2, 7, 62, 63, 70])
def test_the_solver_gets_the_very_graph(n: int) -> None:
    graph = nx.gnp_random_graph(n, 0.95, seed=n)
    (cell,) = wintable.col_table(graph)["graph"]
    assert nx.utils.edges_equal(nx.from_graph6_bytes(cell.encode()).edges, graph.edges)


def test_options_add_typed_columns() -> None:
    table = wintable.col_table(nx.star_graph("cxyz"), move_values=True, features=["girth", "bipartite"])
    assert table.loc[0, "move_values"] == {"c": "-3", "x": "0", "y": "0", "z": "0"}
    assert table.dtypes[["n", "girth", "bipartite", "winner"]].tolist() == [
        "Int64",
        "Int64",
        "boolean",
        "string",
    ]
    assert table["girth"].isna().all()


def test_no_graphs_give_no_rows() -> None:
    table = wintable.col_table([], winning_moves=True)
    assert table.empty and "winner" in table


def test_parallel_edges_count_once() -> None:
    assert wintable.col_table(nx.MultiGraph([(0, 1), (0, 1)]))["p"].tolist() == [1]


@pytest.mark.parametrize(
    ("graphs", "error", "cause"),
    [
        ([nx.path_graph(2), nx.DiGraph([(0, 1)])], ValueError, "graph 1 is directed"),
        (nx.Graph([("a", "a")]), ValueError, "loop at the node 'a'"),
        (nx.empty_graph(1025), ValueError, "1025 nodes"),
        ([(0, 1)], TypeError, "item 0 is a tuple"),
    ],
)
def test_bad_graphs_are_refused(graphs: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        wintable.col_table(graphs)


def test_openings_take_a_range_and_keep_moves_as_text() -> None:
    table = wintable.openings(range(3), size="6x4", exact=True, best_moves=True)
    assert table.groupby("ply").size().tolist() == [1, 6, 36]
    first = table.set_index("moves").loc["3"]
    assert (first["winner"], first["score"], first["best_moves"]) == ("P2", 1, [4])
    assert table["terminal"].dtype == "boolean"
    assert wintable.openings(2, size="4x4", start="1")["moves"].tolist() == ["11", "12", "13", "14"]
    assert wintable.openings("0..2:2", size="4x4", summary=True)["draws"].tolist() == [1, 16]


def test_openings_take_a_book(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    assert wintable.openings(6, book=True, summary=True)["positions"].tolist() == [16422]
    command("connect4 book --size 4x4 --plies 2 -o 4x4.book", tmp_path)
    monkeypatch.chdir(tmp_path)
    assert wintable.openings(2, size="4x4", book="4x4.book").equals(wintable.openings(2, size="4x4"))
    with pytest.raises(ValueError, match="a book for 4x4"):
        wintable.openings(2, size="5x4", book=Path("4x4.book"))


def test_the_commands_refusals_are_value_errors() -> None:
    with pytest.raises(ValueError, match="99x99"):
        wintable.openings(1, size="99x99")
    with pytest.raises(ValueError, match="girht"):
        wintable.col_table(nx.path_graph(2), features="girht")
    with pytest.raises(ValueError, match="empty"):
        wintable.openings(range(0))
    for arguments in ({"plies": [True, False]}, {"plies": 1, "start": 3}):
        with pytest.raises(TypeError, match="not (bool|int)"):
            wintable.openings(**arguments, size="4x4")


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_failed_write_is_a_runtime_error() -> None:
    script = (
        "import resource, wintable\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
        "wintable.openings(2, size='4x4')"
    )
    errors = subprocess.run([sys.executable, "-B", "-c", script], capture_output=True, text=True).stderr
    assert errors.splitlines()[-1].startswith("RuntimeError: cannot write")


def test_a_list_that_runs_out_of_time_is_none_beside_its_winner() -> None:
    with pytest.warns(RuntimeWarning, match="ran out of time"):
        boards = wintable.openings(6, size="12x9", start="112233", best_moves=True, timeout=0.3)
        graphs = wintable.col_table(nx.grid_2d_graph(12, 12), move_values=True, timeout=0.3)
    assert (boards.loc[0, "winner"], boards.loc[0, "best_moves"]) == ("P1", None)
    assert (graphs.loc[0, "winner"], graphs.loc[0, "move_values"]) == ("P2", None)


def test_best_moves_past_the_ninth_column_keep_their_numbers() -> None:
    assert wintable.openings(0, size="12x1", best_moves=True).loc[0, "best_moves"] == list(range(1, 13))


def test_a_timeout_warns_and_leaves_the_row_unknown() -> None:
    with pytest.warns(RuntimeWarning, match="ran out of time") as caught:
        table = wintable.openings(0, size="10x10", timeout=0.05, exact=True, best_moves=True)
    assert caught[0].filename == __file__
    assert (table.loc[0, "winner"], table.loc[0, "best_moves"]) == ("unknown", None)
    assert table["score"].isna().all()


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("whole_group", [True, False], ids=["terminal", "python alone"])
def test_ctrl_c_is_a_keyboard_interrupt_that_leaves_nothing_behind(tmp_path: Path, whole_group: bool) -> None:
    script = (
        "import signal, wintable\n"
        # A test run in the background inherits an ignored SIGINT.
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "try: wintable.openings(0, size='10x10', threads=1, memory='256M')\n"
        "except KeyboardInterrupt: print('caught', len(wintable.openings(1, size='4x4')))"
    )
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    python = subprocess.Popen(
        [sys.executable, "-c", script], env=environment, stdout=subprocess.PIPE, start_new_session=True
    )
    try:
        while not list(tmp_path.glob("*/table.csv.work")) and python.poll() is None:
            time.sleep(0.05)
        (os.killpg if whole_group else os.kill)(python.pid, signal.SIGINT)
        assert python.communicate(timeout=60)[0] == b"caught 4\n"
    except BaseException:
        os.killpg(python.pid, signal.SIGKILL)
        raise
    with pytest.raises(ProcessLookupError):
        os.killpg(python.pid, signal.SIGKILL)
    assert not list(tmp_path.iterdir())


def test_read_table_reads_what_the_command_wrote(tmp_path: Path) -> None:
    command("connect4 openings --size 4x4 --plies 2 -o t.csv.gz", tmp_path)
    pd.testing.assert_frame_equal(
        wintable.read_table(tmp_path / "t.csv.gz"), wintable.openings(2, size="4x4")
    )
    command(f"col table random --n 4 --p 2 --seed {2**64 - 1} -o seed.csv", tmp_path)
    assert wintable.read_table(tmp_path / "seed.csv")["seed"].tolist() == [2**64 - 1]
    assert command("--version", tmp_path) == f"wintable {wintable.__version__}\n"
    with pytest.raises(FileNotFoundError):
        wintable.read_table(tmp_path / "missing.csv")


def read_both(request: str, folder: Path) -> pd.DataFrame:
    for name in ("t.csv", "t.parquet"):
        words = [sys.executable, "-m", "wintable", *request.split(), "-o", name]
        assert subprocess.run(words, cwd=folder, check=False).returncode in (0, 3)
    table = wintable.read_table(folder / "t.csv")
    pd.testing.assert_frame_equal(wintable.read_table(folder / "t.parquet"), table, check_exact=True)
    return table


@pytest.mark.parametrize(
    "request_",
    [
        f"col table random --n 4..6 --p 3 --seed {2**64 - 1} --sample {2**63} --winning-moves --value",
        "col table random --n 6 --p all --samples 17 --summary",
        "col table path --n 50 --tokens 4 --states 2 --features",
        "col table cycle --n 4 --where n=5",
        "connect4 openings --size 4x4 --plies 0..5 --move-scores --best-moves --cells",
    ],
)
def test_read_table_reads_parquet_as_it_reads_csv(tmp_path: Path, request_: str) -> None:
    read_both(request_, tmp_path)


@pytest.mark.parametrize(
    "request_",
    [
        "col table cycle --n 4,60 --engine minimax --winning-moves --move-values --value",
        "col table cycle --n 4,60 --engine minimax --summary --by winner",
        "col verify random --n 20,200 --prob 0.03 --strategy perfect --player winner",
        "connect4 openings --size 2x2,10x10 --plies 0 --exact --best-moves --move-scores",
    ],
)
def test_read_table_gives_an_unknown_winner_as_the_word(tmp_path: Path, request_: str) -> None:
    assert read_both(f"{request_} --timeout 0.3", tmp_path)["winner"].tolist()[1] == "unknown"


def test_read_table_gives_kept_cells_as_the_user_wrote_them(tmp_path: Path) -> None:
    cells = ["=x", "'=x'", "'x'", "-3", "NA", "unknown", pd.NA]
    pd.DataFrame({"graph": "Cs", "@id": cells, "winner": cells}).to_csv(tmp_path / "in.csv", index=False)
    table = read_both("col nodes --input in.csv --keep @id,winner", tmp_path)
    assert table["@id"].tolist() == table["winner"].tolist() == cells


def test_read_table_gives_kept_numbers_and_parameters_as_numbers(tmp_path: Path) -> None:
    given = "moves,seed,=k,weight,label,none\n1,-3,10,-1e-7,007,\n2,,9,0.1234567890123456789,8,\n3,5,9,,9,\n"
    (tmp_path / "in.csv").write_text(given)
    table = read_both("connect4 solve in.csv --size 4x4 --keep seed,=k,weight,label,none", tmp_path)
    assert table.dtypes.iloc[-5:].tolist() == ["Int64", "Int64", "Float64", "string", "string"]
    assert table["seed"].tolist() == [-3, pd.NA, 5] and table["=k"].tolist() == [10, 9, 9]
    assert table["weight"].tolist() == [-1e-7, 0.1234567890123456789, pd.NA]
    grids = read_both("col table grid --rows 1 --cols 9,10 --parameters", tmp_path)
    assert grids["cols"].dtype == "Int64" and grids["cols"].tolist() == [9, 10]
    assert read_both("col table random --n 4 --prob 0.1,1 --parameters", tmp_path)["prob"].tolist() == [
        0.1,
        1,
    ]


def test_the_manual_and_the_docstring_show_what_happens() -> None:
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    for text in ("\n".join(blocks), wintable.__doc__):
        test = doctest.DocTestParser().get_doctest(text, {}, "manual", None, 0)
        failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
        assert tried > 0 and failed == 0
