#!/usr/bin/env python3
"""Times the Col solver beside its rivals, checks every answer, and prints the ratios as Markdown.

Each time is the wall time of a whole process, from a cold start. Run it on a quiet machine.
Peak memory never reads below this script's own, which a child process inherits.

Example: scripts/bench_col.py grids memo-24 --peer 'col-rs --no-tablebase --no-endgame-cache'
"""

import argparse
import csv
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from col_graphs import THIN, Edges, grid, of_graph6, order, path, shuffled_dimacs, staircase
from markdown_table import header
from markdown_table import row as report

ROOT = Path(__file__).resolve().parent.parent
SHUFFLES = 5
THIN_SIZES = [100, 200, 400, 1000]

Row = dict[str, str]


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str

    def rows(self) -> list[Row]:
        return list(csv.DictReader(self.output.splitlines()))

    def winners(self) -> list[str]:
        return [row["winner"] for row in self.rows()]

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.megabytes:.0f} MB"


def timed(command: list[str], source: list[str] | None = None) -> Run:
    """Runs `command`, fed by `source`. Exit code 3 only says that some rows timed out."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        feeder = subprocess.Popen(source, stdout=subprocess.PIPE) if source else None
        process = subprocess.Popen(command, stdin=feeder.stdout if feeder else None, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 3) or (feeder and feeder.wait() != 0):
            sys.exit(f"failed: {shlex.join(command)}")
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output.read())


def agree(work: str, first: list[str], second: list[str]) -> None:
    pairs = zip(first, second, strict=True)
    if not first or any(a != b and "unknown" not in (a, b) for a, b in pairs):
        sys.exit(f"{work}: the answers differ: {first} and {second}")


def reference(name: str) -> list[Row]:
    with (ROOT / "tests/data/col" / name).open() as file:
        return list(csv.DictReader(file))


def hard_graphs(n: int) -> list[str]:
    return [row["graph"] for row in reference("hard.csv") if row["n"] == str(n)]


def geng(words: str = "10") -> list[str]:
    return [shutil.which("nauty-geng") or "geng", "-q", *words.split()]


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder

    def table(
        self, line: str, threads: int = 1, source: list[str] | None = None, is_earlier: bool = False
    ) -> Run:
        words = [*shlex.split(line), "--threads", str(threads), "--memory", "8G", "--quiet"]
        return timed(
            [self.options.earlier if is_earlier else self.options.wintable, "col", "table", *words], source
        )

    def input(self, lines: Iterable[str], file_format: str = "graph6") -> str:
        file = self.folder / "input"
        file.write_text("".join(f"{line}\n" for line in lines))
        return f"--input {shlex.quote(str(file))} --input-format {file_format}"

    def shuffled(self, edges: Edges, seed: int, n: int = 0) -> str:
        return self.input(shuffled_dimacs(edges, seed, n), "dimacs")

    def grids(self) -> None:
        """shuffled grids against the peer, on 1 and 2 threads"""
        for rows, cols in [(3, 11), (5, 7), (3, 13)]:
            for threads in [1, 2]:
                work = f"grid {rows}x{cols}, threads: {threads}"
                size = ["--m", str(rows), "--n", str(cols), "--threads", str(threads)]
                peer = timed([*shlex.split(self.options.peer), *size])
                runs = [
                    self.table(self.shuffled(grid(rows, cols), seed), threads) for seed in range(SHUFFLES)
                ]
                for run in runs:
                    agree(work, run.winners(), re.findall(r"x \d+: (P[12]) wins", peer.output))
                mean = Run(
                    sum(run.seconds for run in runs) / SHUFFLES, max(run.megabytes for run in runs), ""
                )
                report(work, mean, f"peer: {peer}", f"{peer.seconds / mean.seconds:.1f}")

    def against_memo(self, n: int, p: int) -> None:
        work, graphs = f"G({n}, {p}), 10 samples", f"random --n {n} --p {p} --samples 10"
        fast, memo = (
            self.table(graphs),
            self.table(f"{graphs} --engine memo --timeout {self.options.timeout}"),
        )
        agree(work, fast.winners(), memo.winners())
        agree(work, fast.winners(), self.table(f"{graphs} --check").winners())
        left = memo.winners().count("unknown")
        note, over = (f", {left} unfinished", "over ") if left else ("", "")
        report(work, fast, f"memo: {memo}{note}", f"{over}{memo.seconds / fast.seconds:.0f}")

    def census(self) -> None:
        """the graphs on 10 vertices, piped from geng; memo gets one part of them"""
        line, parts = "--input - --summary --by n", self.options.census_parts
        whole = self.table(line, source=geng())
        expected = [row for row in reference("census.csv") if (row["class"], row["n"]) == ("all", "10")]
        agree("census", [row["p1_wins"] for row in whole.rows()], [row["p1_wins"] for row in expected])
        report("all graphs on 10 vertices", whole, "", "")
        fast, memo = (
            self.table(f"{line} --engine {e}", source=[*geng(), f"0/{parts}"]) for e in ["fast", "memo"]
        )
        agree("census", [fast.output], [memo.output])
        report(
            f"{fast.rows()[0]['graphs']} of them", fast, f"memo: {memo}", f"{memo.seconds / fast.seconds:.1f}"
        )

    def hard(self, n: int) -> None:
        rows = [row for row in reference("hard.csv") if row["n"] == str(n)]
        line = f"{self.input(row['graph'] for row in rows)} --timeout {self.options.timeout}"
        run = self.table(f"{line} --stats", 2)
        known = [row["winner"] or "unknown" for row in rows]
        agree(f"hard, n = {n}", run.winners(), known)
        solved = [
            (row, old) for row, old in zip(run.rows(), known, strict=True) if row["winner"] != "unknown"
        ]
        new = [row for row, old in solved if old == "unknown"]
        if new and self.options.recheck:
            second = self.table(f"{self.input(row['graph'] for row in new)} --check", 2)
            agree(f"hard, n = {n}", [row["winner"] for row in new], second.winners())
        slowest = max((float(row["seconds"]) for row, _ in solved), default=0)
        note = f", {len(new)} not checked" if new and not self.options.recheck else ""
        report(f"hard.csv, n = {n}", run, f"{len(solved)} of {len(rows)}{note}; slowest {slowest:.3g} s", "")

    def large(self) -> None:
        """shuffled cycles, paths and stars on 1,000 vertices, and random trees on 60"""
        star = [(0, v) for v in range(1, 1000)]
        # P2 mirrors P1 on the cycle and the path. P1 gets one leaf more on the star.
        for name, edges, winner in [
            ("cycle", [*path(1000), (999, 0)], "P2"),
            ("path", path(1000), "P2"),
            ("star", star, "P1"),
        ]:
            run = self.table(self.shuffled(edges, 0))
            agree(name, run.winners(), [winner])
            report(f"{name}, n = 1000", run, "", "")
        trees = "tree --n 60 --samples 20"
        run = self.table(f"{trees} --stats")
        agree("trees", run.winners(), self.table(f"{trees} --check", 2).winners())
        report(
            "20 trees, n = 60", run, f"slowest {max(float(row['seconds']) for row in run.rows()):.3g} s", ""
        )

    def against_earlier(self, work: str, lines: Iterable[str]) -> None:
        now, then, over = 0.0, 0.0, ""
        for line in lines:
            ours, theirs = self.table(line), self.table(line, is_earlier=True)
            if ",unknown\n" in ours.output:
                sys.exit(f"{work}: it ran out of time")
            if ",unknown\n" in theirs.output:
                over = "over "
            else:
                agree(work, [ours.output], [theirs.output])
            now, then = now + ours.seconds, then + theirs.seconds
        report(work, f"{now:.3g} s", f"earlier: {over}{then:.3g} s", f"{over}{then / now:.1f}")

    def earlier_grids(self) -> None:
        for rows, cols, shuffles in [(5, 7, SHUFFLES), (3, 15, SHUFFLES), (5, 9, 3)]:
            lines = (self.shuffled(grid(rows, cols), seed) for seed in range(shuffles))
            self.against_earlier(f"grid {rows}x{cols}, {shuffles} shuffles", lines)

    def earlier_hard(self) -> None:
        self.against_earlier("hard.csv, n = 48", (self.input([graph]) for graph in hard_graphs(48)))

    def earlier_census(self) -> None:
        graphs = subprocess.run(geng(), capture_output=True, text=True, check=True).stdout
        self.against_earlier("all graphs on 10 vertices", [f"{self.input([graphs])} --summary --by n"])

    def earlier_special(self) -> None:
        self.against_earlier("staircase, k = 11", [f"{self.shuffled(staircase(11), 0)} --move-values"])
        self.against_earlier("K(511, 512)", ["bipartite --left 511 --right 512 --timeout 10"])

    def padding(self) -> None:
        """160 isolated vertices are worth 0 together"""
        plain, padded = 0.0, 0.0
        for edges in map(of_graph6, hard_graphs(40)):
            small, large = (self.table(self.shuffled(edges, 0, n)) for n in [40, 200])
            agree("padding", small.winners(), large.winners())
            plain, padded = plain + small.seconds, padded + large.seconds
        report(
            "hard.csv, n = 40, padded to 200",
            f"{padded:.3g} s",
            f"plain: {plain:.3g} s",
            f"{padded / plain:.2f}",
        )

    def cliffs(self) -> None:
        for row in reference("cliffs.csv"):
            run = self.table(f"{self.input([row['graph']])} --timeout {self.options.timeout}", 2)
            report(row["name"], run, *run.winners(), "")

    def thin(self) -> None:
        """each kind grows until it runs out of time"""
        for name, make in THIN.items():
            for edges in map(make, THIN_SIZES):
                run = self.table(f"{self.shuffled(edges, 0)} --timeout {self.options.timeout}")
                report(f"{name}, n = {order(edges)}", run, *run.winners(), "")
                if run.winners() == ["unknown"]:
                    break
        for n in THIN_SIZES:
            run = self.table(f"tree --n {n} --samples 20 --timeout {self.options.timeout / 10} --stats")
            median = statistics.median(float(row["seconds"]) for row in run.rows())
            report(
                f"20 trees, n = {n}",
                run,
                f"median {median:.2g} s, {run.winners().count('unknown')} unknown",
                "",
            )

    def two_threads(self, work: str, lines: Iterable[str]) -> None:
        one, two = 0.0, 0.0
        for line in lines:
            alone, together = self.table(line, 1), self.table(line, 2)
            agree(work, [alone.output], [together.output])
            one, two = one + alone.seconds, two + together.seconds
        report(work, f"two threads: {two:.3g} s", f"one: {one:.3g} s", f"{one / two:.2f}")

    def threads_hard(self) -> None:
        """two threads against one, on one hard graph at a time"""
        rows = [row for row in reference("hard.csv") if row["n"] == "40" and row["p"] in ("80", "120")]
        self.two_threads("hard.csv, n = 40, p = 80 and 120", (self.input([row["graph"]]) for row in rows))
        self.two_threads("grid 5x9", ["grid --rows 5 --cols 9"])

    def threads_table(self) -> None:
        """two threads against one, on the default study's random table"""
        self.two_threads("the random table", ["random --n 8..20:3 --p all --samples 100"])


ROWS: dict[str, Callable[[Bench], None]] = {
    "grids": Bench.grids,
    "memo-24": partial(Bench.against_memo, n=24, p=36),
    "memo-28": partial(Bench.against_memo, n=28, p=42),
    "census": Bench.census,
    "large": Bench.large,
    "padding": Bench.padding,
    "cliffs": Bench.cliffs,
    "thin": Bench.thin,
    "earlier-grids": Bench.earlier_grids,
    "earlier-hard": Bench.earlier_hard,
    "earlier-census": Bench.earlier_census,
    "earlier-special": Bench.earlier_special,
    "threads-hard": Bench.threads_hard,
    "threads-table": Bench.threads_table,
    **{f"hard-{n}": partial(Bench.hard, n=n) for n in [32, 40, 48, 56, 64]},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rows", nargs="+", choices=ROWS, metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--wintable", default=str(ROOT / "target/release/wintable"), help="the binary")
    parser.add_argument("--peer", help="for grids: a command that takes --m, --n and --threads")
    parser.add_argument("--earlier", help="for earlier-*: another build of wintable")
    parser.add_argument(
        "--timeout", type=float, default=120, help="seconds a graph, where some are out of reach"
    )
    parser.add_argument("--census-parts", type=int, default=20, help="memo gets one part in this many")
    parser.add_argument(
        "--no-recheck", dest="recheck", action="store_false", help="skip --check where hard.csv has no winner"
    )
    options = parser.parse_args()
    if "grids" in options.rows and not options.peer:
        parser.error("the row grids needs --peer")
    if any(row.startswith("earlier") for row in options.rows) and not options.earlier:
        parser.error("the rows earlier-* need --earlier")
    header("Work", "wintable", "Beside", "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        for name in options.rows:
            try:
                ROWS[name](Bench(options, Path(folder)))
            except FileNotFoundError as error:
                sys.exit(f"{name}: {error.filename} was not found")


if __name__ == "__main__":
    main()
