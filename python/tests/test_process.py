"""The extension as a guest in the user's process: limits, threads, signals, forks and imports."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
import pytest
import wintable
from wintable import col, connect4
from wintable.connect4 import Board

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

PRELUDE = """
import os, signal, threading, time
import networkx as nx, pandas, wintable
from wintable import col, connect4
board, position = connect4.Board(size="10x10"), col.Position(nx.random_regular_graph(5, 200, seed=1))
def threads(): return len(os.listdir("/proc/self/task"))
idle = threads()
"""
ENDLESS = [
    "board.score()",
    "board.move_scores(threads=1)",
    "connect4.solve([board] * 1000)",
    "connect4.player('minimax:40')(board)",
    "position.winner()",
    "col.verify(position, 'perfect', 'P1')",
    "wintable.col_table(nx.Graph(position.graph))",
]


def run(script: str) -> str:
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_pandas_and_networkx_are_loaded_only_when_needed() -> None:
    script = (
        "import sys\nfrom wintable import *\n"
        "connect4.Board('4453').score(), col.Position([(0, 1)]).winner()\n"
        "print({'pandas', 'numpy', 'networkx', 'anywidget'} & set(sys.modules))"
    )
    assert run(script) == "set()"


@on_linux
def test_another_thread_runs_during_a_search_and_its_ctrl_c_ends_every_thread() -> None:
    script = f"""{PRELUDE}
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt():
    while threads() < idle + 2: time.sleep(0.01)
    time.sleep(0.2)
    os.kill(os.getpid(), signal.SIGINT)
for search in {ENDLESS}:
    threading.Thread(target=interrupt).start()
    try: eval("lambda: " + search)()
    except KeyboardInterrupt: print(connect4.Board("212343644557").score())
    while threads() > idle: time.sleep(0.01)
"""
    assert run(script).split() == ["13"] * len(ENDLESS)


@on_linux
def test_threads_and_memory_are_obeyed() -> None:
    script = f"""{PRELUDE}
def resident(): return int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20
def search(**limits):
    try: board.score(timeout=2, **limits)
    except TimeoutError: pass
before = resident()
wintable.configure(threads=3, memory="32M")
for limits in ({{}}, {{"threads": 1}}):
    searcher, most = threading.Thread(target=search, kwargs=limits), 0
    searcher.start()
    while searcher.is_alive(): most = max(most, threads() - idle - 1); time.sleep(0.01)
    while threads() > idle: time.sleep(0.01)
    print(most)
print(resident() - before < 32)
"""
    assert run(script).split() == ["3", "1", "True"]


def test_a_timeout_raises_and_a_call_overrules_the_setting() -> None:
    wintable.configure(timeout=1e-6)
    for search in (Board(size="10x10").winner, col.Position(nx.random_regular_graph(5, 200, seed=1)).value):
        with pytest.raises(TimeoutError, match="0.000001 s"):
            search()
    assert Board(size="5x4").winner(timeout=float("inf")) == "draw"
    with pytest.warns(RuntimeWarning):
        assert wintable.openings(0, size="10x10")["winner"].tolist() == ["unknown"]


def test_the_memo_lasts_until_the_memory_changes() -> None:
    # A search looks at the clock only now and then, so what it remembers comes back under any timeout.
    for search in (Board(size="6x5").score, col.Position(nx.grid_2d_graph(5, 7)).winner):
        with pytest.raises(TimeoutError):
            search(timeout=1e-9)
        assert search() == search(timeout=1e-9)
    with pytest.raises(TimeoutError):
        Board(size="6x5").score(timeout=1e-9, memory="100M")


@pytest.mark.parametrize(
    ("limits", "error", "cause"),
    [
        ({"threads": 0}, ValueError, "^threads must be from 1"),
        ({"threads": -1}, ValueError, "^threads must be from 1"),
        ({"threads": 1.5}, TypeError, "threads is an integer"),
        ({"memory": 1000}, ValueError, "^memory is too small"),
        ({"memory": "lots"}, ValueError, "no amount of memory"),
        ({"timeout": float("nan")}, ValueError, "above 0"),
        ({"timeout": "1"}, TypeError, "number of seconds"),
        ({"timeout": True}, TypeError, "number of seconds"),
        ({"timeout": False}, TypeError, "number of seconds"),
        ({"thread": 1}, TypeError, "thread"),
    ],
)
def test_bad_limits_are_refused(limits: dict[str, Any], error: type[Exception], cause: str) -> None:
    known = col.Position("Bg")
    known.winner()
    for call in (wintable.configure, Board().score, known.winner, partial(wintable.openings, 0, size="4x4")):
        with pytest.raises(error, match=cause):
            call(**limits)


def answers(board: Board, position: col.Position) -> tuple[Any, ...]:
    return board.move_scores(), int(connect4.solve([board])["score"][0]), position.value(), position


QUESTIONS = [(Board([c % 5], "5x4"), col.Position(nx.grid_2d_graph(3, 3 + c), {(0, 0): 1})) for c in range(6)]


def test_threads_with_small_stacks_share_the_solvers() -> None:
    usual = threading.stack_size(512 << 10)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(answers, *zip(*QUESTIONS, strict=True)))
    finally:
        threading.stack_size(usual)
    wintable.configure(memory="100M")
    assert found == [answers(*question) for question in QUESTIONS]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()}))
def test_child_processes_solve_even_if_the_parent_was_searching(method: str) -> None:
    expected, is_over = [answers(*question) for question in QUESTIONS], threading.Event()

    def keep_searching() -> None:
        while not is_over.is_set():
            with pytest.raises(TimeoutError):
                Board(size="10x10").score(timeout=0.1)

    searcher = threading.Thread(target=keep_searching)
    searcher.start()
    try:
        with multiprocessing.get_context(method).Pool(2) as pool:
            assert pool.starmap_async(answers, QUESTIONS, chunksize=1).get(timeout=300) == expected
    finally:
        is_over.set()
        searcher.join()


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_the_command_saves_its_work_at_a_signal(tmp_path: Path, number: int) -> None:
    words = "connect4 openings --size 10x10 --plies 0 --memory 100M -o t.csv".split()
    script = Path(sys.executable).with_name("wintable")
    with subprocess.Popen([script, *words], cwd=tmp_path, stderr=subprocess.PIPE, text=True) as command:
        while not (tmp_path / "t.csv.work/journal").exists() and command.poll() is None:
            time.sleep(0.05)
        command.send_signal(number)
        assert command.communicate(timeout=60)[1].startswith("interrupted;") and command.returncode == 130


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
@pytest.mark.parametrize(
    ("line", "code", "printed"),
    [
        ("--help", 0, "Usage: wintable "),
        ("col table cycle --n x", 2, "error: "),
        ("connect4 openings --size 10x10 --plies 0 --timeout 0.01", 3, "unknown"),
        ("connect4 openings --plies 6 --book | head -n 1", 0, "board_size"),
        ("col table --input $'\\xff.g6'", 2, "cannot read"),
    ],
)
def test_the_command_keeps_its_exit_codes(line: str, code: int, printed: str) -> None:
    script = Path(sys.executable).with_name("wintable")
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", f'"$0" {line}', script], capture_output=True, text=True
    )
    assert done.returncode == code and printed in done.stdout + done.stderr
