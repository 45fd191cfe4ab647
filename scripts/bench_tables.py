#!/usr/bin/env python3
"""Runs whole tables with two builds side by side, checks that they agree, and prints a Markdown table.

A row with a target runs on one thread, and compares CPU times. A row named `cores-...` runs on many
threads, and gives the busiest thread's share of the CPU time, which needs no machine with that many cores.
A row named `peer-...` has another program in place of the old build: nauty's labelg, or this Python's DuckDB.
The two sides take turns, and the best run of each counts. Needs Linux and nauty.

Example: scripts/bench_tables.py OLDER/wintable target/release/wintable --rows 'col-*' 'cores-*'
"""

import argparse
import contextlib
import fnmatch
import gzip
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from bench_col import geng
from markdown_table import header, row

MOST_SHARE = 0.06
POLL_SECONDS = 0.005


@dataclass(frozen=True)
class Work:
    """A command's words. One that starts with `@` is a file of INPUTS."""

    words: str
    # How many times less CPU time the new build should take.
    times_faster: float | None = None
    threads: int = 1
    output: str = "table.csv"
    # `labelg`, or what follows DuckDB's COPY, with `{}` for the input and for the output.
    peer: str | None = None


NINE, TEN = "--input @9.g6", "--input @10.g6"
PLY_10 = "connect4 openings --plies 10 --book"
WORK = {
    "col-winner": Work(f"col table {NINE}"),
    "col-value": Work(f"col table {NINE} --value", 4),
    "col-move-values": Work(f"col table {NINE} --move-values", 3),
    "col-canonical": Work(f"col table {NINE} --canonical", 2.5),
    "col-features": Work(f"col table {NINE} --features", 2),
    "col-verify-nearest": Work(f"col verify {NINE} --strategy nearest", 3),
    "col-verify-perfect": Work(f"col verify {NINE} --strategy perfect", 5),
    "col-random": Work("col table random --n 17..24 --p all --samples 20", 2.5),
    "col-sparse": Work("col table random --n 28 --p 28..42:7 --samples 150"),
    "col-dense": Work("col table random --n 28 --p 84..140:28 --samples 150"),
    "col-grid": Work("col table grid --rows 3 --cols 15"),
    "col-stars": Work("col table star --n 1..1000 --winning-moves", 10),
    "col-own-csv": Work("col table --input @own.csv", 4),
    "connect4-4x5": Work("connect4 openings --size 4x5 --plies 0..20 --exact", 10),
    "connect4-5x4": Work("connect4 openings --size 5x4 --plies 0..20 --exact", 10),
    "connect4-parquet": Work(f"{PLY_10} --cells", 4, output="table.parquet"),
    "connect4-exact": Work("connect4 solve @middle.csv --exact", 2),
    "connect4-empty": Work("connect4 openings --size 9x4 --plies 0"),
    "col-unique": Work(f"col table {NINE} --unique"),
    "col-json-lines": Work("col table --input @8.jsonl"),
    "col-long-features": Work("col table cycle --n 990..1000 --features"),
    "parquet-to-csv": Work("merge @cells.parquet"),
    "cores-summary": Work(f"col table {TEN} --summary", threads=32),
    "cores-csv": Work(f"col table {TEN}", threads=32),
    "cores-gzip": Work(f"col table {TEN}", threads=32, output="table.csv.gz"),
    "cores-parquet": Work(f"col table {TEN}", threads=32, output="table.parquet"),
    "cores-openings": Work(PLY_10, threads=32),
    "cores-unique": Work(f"col table {NINE} --unique", threads=32),
    "peer-canonical": Work(f"col table {NINE} --canonical", peer="labelg"),
    "peer-own-csv": Work(
        "col graphs --input @own.csv",
        output="graphs.g6",
        peer="(SELECT graph FROM '{}') TO '{}' (HEADER false)",
    ),
    "peer-to-csv": Work("merge @own.parquet", peer="(FROM '{}') TO '{}'"),
    "peer-to-parquet": Work(
        "merge @own.csv", output="table.parquet", peer="(FROM '{}') TO '{}' (COMPRESSION gzip)"
    ),
    "trivial": Work("col table cycle --n 3..9", threads=1024),
}
# What makes each input: geng with these arguments, or the old build.
INPUTS = {
    "8.g6": "8",
    "8.jsonl": "col graphs --input @8.g6 --to json",
    "9.g6": "9",
    "10.g6": "10",
    "part.g6": "10 0/9",
    "own.csv": "col table --input @part.g6",
    "own.parquet": "merge @own.csv",
    "middle.csv": "connect4 sample --plies 6..14 --count 180 --unforced --book",
    "cells.parquet": f"{PLY_10} --cells",
}
# Prints the CPU time of one statement, without the start of Python.
DUCKDB = """
import duckdb, sys, time
database = duckdb.connect(config={"threads": 1})
database.execute("SET enable_progress_bar = false")
started = time.process_time()
database.execute(sys.argv[1])
print(time.process_time() - started)
"""


@dataclass(frozen=True)
class Run:
    wall: float
    cpu: float
    # The CPU time of the thread that had most.
    busiest: float


def note_threads(pid: int, seconds: dict[str, float]) -> None:
    for thread in Path(f"/proc/{pid}/task").iterdir():
        # A thread may end at any moment, and then its last reading counts.
        with contextlib.suppress(OSError, IndexError):
            seconds[thread.name] = int((thread / "schedstat").read_text().split()[0]) / 1e9


def measure(command: list[str], watches_threads: bool) -> Run:
    started, process = time.perf_counter(), subprocess.Popen(command)
    seconds: dict[str, float] = {}
    # The process is left unreaped, so that its main thread can be read once more.
    while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT | os.WNOHANG * watches_threads):
        note_threads(process.pid, seconds)
        time.sleep(POLL_SECONDS)
    wall = time.perf_counter() - started
    note_threads(process.pid, seconds)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"error: {shlex.join(command)} exited with {process.returncode}")
    return Run(wall, usage.ru_utime + usage.ru_stime, max(seconds.values(), default=0))


class Bench:
    def __init__(self, options: argparse.Namespace, inputs: Path, outputs: Path) -> None:
        self.options, self.inputs, self.outputs = options, inputs, outputs

    def words(self, line: str) -> list[str]:
        return [str(self.input(word[1:])) if word.startswith("@") else word for word in line.split()]

    def input(self, name: str) -> Path:
        path = self.inputs / name
        if not path.exists():
            if path.suffix == ".g6":
                path.write_bytes(subprocess.check_output(geng(INPUTS[name])))
            else:
                subprocess.run(
                    [self.options.old, *self.words(INPUTS[name]), "--quiet", "-o", path], check=True
                )
        return path

    def digest(self, table: Path) -> bytes:
        """Of the rows, since two builds may compress them differently. The old build reads Parquet."""
        if table.suffix == ".parquet":
            plain = table.with_suffix(".csv")
            subprocess.run([self.options.old, "merge", table, "-o", plain, "--quiet"], check=True)
            return self.digest(plain)
        digest = hashlib.sha256()
        with gzip.open(table) if table.suffix == ".gz" else table.open("rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
        return digest.digest()

    def run(self, binary: str, work: Work, digests: set[bytes] | None) -> Run:
        words = self.words(work.words)
        words += [] if "merge" in words or "graphs" in words else ["--threads", str(work.threads)]
        with tempfile.TemporaryDirectory(dir=self.outputs) as folder:
            table = Path(folder) / work.output
            run = measure([binary, *words, "--quiet", "-o", str(table)], watches_threads=work.threads == 32)
            if digests is not None:
                digests.add(self.digest(table))
        return run

    def run_peer(self, peer: str, work: Work) -> Run:
        """Its file is not compared, since labelg chooses other canonical forms, and DuckDB other quotes."""
        source = next(self.input(word[1:]) for word in work.words.split() if word.startswith("@"))
        with tempfile.TemporaryDirectory(dir=self.outputs) as folder:
            table = Path(folder) / work.output
            if peer == "labelg":
                labelg = shutil.which("labelg") or "nauty-labelg"
                return measure([labelg, "-q", str(source), str(table)], watches_threads=False)
            statement = f"COPY {peer.format(source, table)}"
            seconds = float(subprocess.check_output([sys.executable, "-c", DUCKDB, statement]))
        return Run(seconds, seconds, seconds)

    def compare(self, name: str) -> None:
        work, turns = WORK[name], []
        digests: set[bytes] = set()
        for turn in range(self.options.repeat):
            compared = None if turn or work.peer else digests
            other = (
                self.run_peer(work.peer, work) if work.peer else self.run(self.options.old, work, compared)
            )
            turns.append((other, self.run(self.options.new, work, compared)))
        if len(digests) > 1:
            sys.exit(f"error: the tables of {name} differ")
        sides = list(zip(*turns, strict=True))
        if name.startswith("cores-"):
            old, new = (min(run.busiest / run.cpu for run in runs) for runs in sides)
            cells = [
                f"{old:.1%}",
                f"{new:.1%}",
                f"{old / new:.1f}",
                target(f"{MOST_SHARE:.0%}", new <= MOST_SHARE),
            ]
        elif work.threads > 1:
            old, new = (min(run.wall for run in runs) for runs in sides)
            cells = [f"{old:.3g} s wall", f"{new:.3g} s wall", f"{old / new:.1f}", target("1 s", new < 1)]
        else:
            old, new = (min(run.cpu for run in runs) for runs in sides)
            wanted = (
                target(f"{work.times_faster:g}", old / new >= work.times_faster) if work.times_faster else ""
            )
            cells = [f"{old:.3g} s", f"{new:.3g} s", f"{old / new:.1f}", wanted]
        row(name, f"`{work.words.replace('@', '')} -o {work.output}`", work.threads, *cells)


def target(wanted: str, is_met: bool) -> str:
    return f"{wanted}: {'met' if is_met else 'missed'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("old", help="the build to compare with")
    parser.add_argument("new", nargs="?", default="target/release/wintable", help="default: %(default)s")
    parser.add_argument("--rows", nargs="+", default=["*"], help="patterns of:\n" + "\n".join(WORK))
    parser.add_argument("--repeat", type=int, default=3, help="runs of each build; default: %(default)s")
    parser.add_argument("--inputs", type=Path, help="a folder that keeps the inputs for the next time")
    options = parser.parse_args()
    if options.repeat < 1:
        parser.error("--repeat must be at least 1")
    for pattern in options.rows:
        if not fnmatch.filter(WORK, pattern):
            parser.error(f"no row matches '{pattern}'")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, options.inputs or Path(folder), Path(folder))
        bench.inputs.mkdir(parents=True, exist_ok=True)
        header("Row", "Command", "Threads", "Old", "New", "Ratio", "Target")
        for name in WORK:
            if any(fnmatch.fnmatch(name, pattern) for pattern in options.rows):
                bench.compare(name)


if __name__ == "__main__":
    main()
