#!/usr/bin/env python3
"""Times wintable's Connect 4 solver beside other solvers, and checks every answer.

A peer is a command that reads a move string a line, where an empty line is the empty board, and
writes `moves score` for each, as Pascal Pons's solver does. With `-w` added, only the score's sign
counts. In --c4, {size} and {threads} stand for the row's, since that solver is compiled for them.
Run --pons and --c4 without a book, and --bitbully with its book of ply 12, where wintable gets its own.
--earlier is another build of wintable. Every time is the wall time of a fresh process.

Example:
  scripts/bench_connect4.py --sets pons-sets --c4 'peers/c4-{size}-{threads}' --rows 'c4-empty-*'
"""

import argparse
import csv
import fnmatch
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import markdown_table

LATE_POSITION = "212343644557"
# Each peer's table is fixed when it is compiled; wintable's whole process gets about as much.
MEMORY = {"bitbully": "1G", "c4": "1G", "pons": "96M"}
# Boards of one word and of two that are much alike, and plies whose positions take milliseconds.
WORD_PAIRS = [("12x4", "13x4", 14), ("9x6", "9x7", 22), ("6x9", "6x10", 20)]


@dataclass(frozen=True)
class Work:
    """A list of positions: `empty`, `ply-4`, or the name of a set."""

    source: str
    exact: bool = True
    first: int | None = None
    size: str = "7x6"


@dataclass(frozen=True)
class Times:
    ours: float
    other: float
    # What the other takes to start and solve nothing, which is mostly the clearing of its table.
    other_idle: float = 0.0


@dataclass(frozen=True)
class Row:
    name: str
    target: float | None
    measure: Callable[[], Times]
    needs: tuple[str, ...] = ()


def sign(score: int) -> int:
    return (score > 0) - (score < 0)


def check(who: str, positions: list[str], found: list[int], expected: list[int]) -> None:
    if len(found) != len(positions):
        sys.exit(f"error: {who} gave {len(found)} answers for {len(positions)} positions")
    for moves, score, right in zip(positions, found, expected, strict=True):
        if score != right:
            sys.exit(f"error: {who} scores '{moves}' {score}, against {right}")


def table_scores(table: str) -> list[int]:
    """The scores of one of wintable's tables, or their signs if it has only winners."""
    scores = []
    for row in csv.DictReader(table.splitlines()):
        signs = {"P1": -1, "P2": -1, "draw": 0, row["to_move"]: 1}
        scores.append(int(row["score"]) if "score" in row else signs[row["winner"]])
    return scores


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options

    def timed(self, command: list[str], text: str = "", repeat: int | None = None) -> tuple[float, str]:
        """The median time, and the output, which must be the same each time."""
        seconds, outputs = [], set()
        for _ in range(repeat or self.options.repeat):
            start = time.perf_counter()
            try:
                done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
            except OSError as cause:
                sys.exit(f"error: cannot run {command[0]}: {cause.strerror}")
            seconds.append(time.perf_counter() - start)
            if done.returncode != 0:
                sys.exit(f"error: {shlex.join(command)} exited with {done.returncode}\n{done.stderr}")
            outputs.add(done.stdout)
        if len(outputs) > 1:
            sys.exit(f"error: {shlex.join(command)} gave different answers in two runs")
        return statistics.median(seconds), outputs.pop()

    def wintable(self, words: str) -> list[str]:
        return [self.options.wintable, "connect4", *words.split(), "--quiet"]

    def positions(self, work: Work) -> tuple[list[str], list[int] | None]:
        """The move strings, and their scores where those are published."""
        if work.source == "empty":
            return [""], None
        if work.source == "ply-4":
            # Only the names are wanted, so no row gets time to be solved.
            command = self.wintable("openings --plies 4 --fold-mirrors --timeout 0.000001")
            table = subprocess.run(command, capture_output=True, text=True, check=False).stdout
            names = [row["moves"] for row in csv.DictReader(table.splitlines())]
            return names or sys.exit(f"error: {shlex.join(command)} listed no position"), None
        path = self.options.sets / f"{work.source}.txt"
        if not path.is_file():
            sys.exit(f"error: --sets has no file {path.name}")
        lines = [line.split() for line in path.read_text().splitlines()][: work.first]
        return [moves for moves, _ in lines], [int(score) for _, score in lines]

    def against_peer(self, peer: str, work: Work, threads: int) -> Times:
        positions, published = self.positions(work)
        words = f"solve --size {work.size} --threads {threads} --memory {MEMORY[peer]}"
        command = self.wintable(words + " --exact" * work.exact + " --book" * (peer == "bitbully"))
        ours, table = self.timed(command, "".join(f"{moves or '-'}\n" for moves in positions))

        command = shlex.split(getattr(self.options, peer).format(size=work.size, threads=threads))
        command += [] if work.exact else ["-w"]
        idle, _ = self.timed(command, repeat=3)
        other, lines = self.timed(command, "".join(f"{moves}\n" for moves in positions))
        scores = [int(line.split()[-1]) for line in lines.splitlines()]
        scores = scores if work.exact else [sign(score) for score in scores]
        check(peer, positions, scores, published or scores)
        check("wintable", positions, table_scores(table), scores)
        return Times(ours, other, idle)

    def sample(self, words: str) -> str:
        """The moves of seeded random positions, a line each. Only the names are wanted."""
        command = self.wintable(f"sample {words} --timeout 0.000001")
        table = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        moves = "".join(f"{row['moves']}\n" for row in csv.DictReader(table.splitlines()))
        return moves or sys.exit(f"error: {shlex.join(command)} listed no position")

    def against_earlier(self, words: str, sample: str | None) -> Times:
        moves = self.sample(sample) if sample else ""
        command = self.wintable(f"{words} --memory 8G --threads 1")
        ours, found = self.timed(command, moves)
        other, expected = self.timed([self.options.earlier, *command[1:]], moves)
        if found != expected:
            sys.exit(f"error: the two builds write different tables for '{words}'")
        return Times(ours, other)

    def million_nodes(self, size: str, ply: int) -> float:
        moves = self.sample(f"--size {size} --plies {ply} --count 100 --unforced")
        command = self.wintable(f"solve --size {size} --stats --threads 1 --memory 1G --timeout 0.2")
        table = subprocess.run(command, input=moves, capture_output=True, text=True, check=False).stdout
        rows = list(csv.DictReader(table.splitlines()))
        return 1e6 * sum(float(row["seconds"]) for row in rows) / sum(int(row["nodes"]) for row in rows)

    def one_word_against_two(self, narrow: str, wide: str, ply: int) -> Times:
        return Times(self.million_nodes(narrow, ply), self.million_nodes(wide, ply))

    def analyses(self, threads: int) -> list[float]:
        """The times of `analyse` on 1,000 random positions."""
        positions = self.sample("--plies 0..20 --count 1000").split()
        words = ["connect4", "analyse", "--json", "--threads", str(threads)]
        return [self.timed([self.options.wintable, *words, moves])[0] for moves in positions]

    def two_threads_against_one(self, words: str) -> Times:
        one, expected = self.timed(self.wintable(f"{words} --memory 1G --threads 1"))
        two, found = self.timed(self.wintable(f"{words} --memory 1G --threads 2"))
        if found != expected:
            sys.exit(f"error: '{words}' writes another table on two threads than on one")
        return Times(two, one)

    def late_position_against_help(self) -> Times:
        ours, table = self.timed(self.wintable("solve --exact"), LATE_POSITION, repeat=200)
        check("wintable", [LATE_POSITION], table_scores(table), [13])
        return Times(ours, self.timed([self.options.wintable, "--help"], repeat=200)[0])

    def rows(self) -> Iterator[Row]:
        def beside(peer: str, name: str, target: float, work: Work, threads: int) -> Row:
            needs = (peer,) if work.source in ("empty", "ply-4") else (peer, "sets")
            measure = partial(self.against_peer, peer, work, threads)
            return Row(f"{peer}-{name}-t{threads}", target, measure, needs)

        for name, first in [("middle-medium", None), ("begin-easy", None), ("begin-medium", 100)]:
            yield beside("pons", name, 2, Work(name, first=first), 1)
        for name in ("begin-medium", "begin-hard"):
            yield beside("bitbully", name, 5, Work(name), 1)
        for threads in (1, 2):
            yield beside("c4", "empty-winner", 3, Work("empty", exact=False), threads)
            yield beside("c4", "empty-score", 3, Work("empty"), threads)
            yield beside("c4", "ply-4", 5, Work("ply-4", exact=False), threads)
            for name in ("middle-medium", "begin-easy", "begin-medium"):
                yield beside("c4", name, 3, Work(name), threads)
            yield beside("c4", "begin-hard", 3, Work("begin-hard", first=100), threads)
            for size in ("6x7", "8x5"):
                yield beside("c4", size, 2, Work("empty", exact=False, size=size), threads)
        for name, target, words in [
            ("ply-0-2", 1.5, "openings --plies 0..2"),
            ("ply-4", 1.8, "openings --plies 4"),
            ("empty-score", 1.6, "openings --plies 0 --exact"),
        ]:
            yield Row(f"threads-{name}", target, partial(self.two_threads_against_one, words))
        for name, goal, words, sample in [
            ("ply-8", 2, "solve", "--plies 8 --count 1000"),
            ("scores", 2, "solve --exact", "--plies 6..14 --count 450"),
            *(
                (size, 10, f"openings --plies 0 --size {size}", None)
                for size in ("9x4", "10x4", "9x5", "7x7")
            ),
        ]:
            yield Row(f"earlier-{name}", goal, partial(self.against_earlier, words, sample), ("earlier",))
        for narrow, wide, ply in WORD_PAIRS:
            yield Row(
                f"nodes-{narrow}-against-{wide}", None, partial(self.one_word_against_two, narrow, wide, ply)
            )
        yield Row("start-against-help", None, self.late_position_against_help)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--wintable", default="target/release/wintable", help="default: %(default)s")
    parser.add_argument("--sets", type=Path, help="the folder of Pons's sets, named as begin-easy.txt")
    parser.add_argument("--pons", help="the command of Pascal Pons's solver")
    parser.add_argument("--c4", help="the command of ChristopheSteininger/c4, with a table of 1 GB")
    parser.add_argument("--bitbully", help="a command that asks Markus Thill's BitBully")
    parser.add_argument("--earlier", help="the path of another build of wintable")
    parser.add_argument("--analyses", action="store_true", help="only time `analyse` on random positions")
    parser.add_argument("--rows", nargs="+", help="names or patterns; default: all that the flags allow")
    parser.add_argument("--repeat", type=int, default=1, help="runs of each side, of which the median counts")
    parser.add_argument("--list", action="store_true", help="only name the rows")
    options = parser.parse_args()
    if options.repeat < 1:
        parser.error("--repeat must be at least 1")
    return options


def choose(rows: list[Row], options: argparse.Namespace) -> list[Row]:
    def missing(row: Row) -> list[str]:
        return [flag for flag in row.needs if not options.list and getattr(options, flag) is None]

    if options.rows is None:
        return [row for row in rows if not missing(row)]
    for pattern in options.rows:
        if not fnmatch.filter([row.name for row in rows], pattern):
            sys.exit(f"error: no row matches '{pattern}'; --list names them")
    chosen = [row for row in rows if any(fnmatch.fnmatch(row.name, pattern) for pattern in options.rows)]
    for row in filter(missing, chosen):
        sys.exit(f"error: {row.name} needs --{missing(row)[0]}")
    return chosen


def main() -> None:
    options = parse_options()
    if options.analyses:
        markdown_table.header("Threads", "Median (s)", "99th percentile (s)", "Worst (s)", "Over 0.1 s")
        for threads in (1, 2):
            waits = sorted(Bench(options).analyses(threads))
            figures = (f"{waits[len(waits) * share // 100 - 1]:.3f}" for share in (50, 99, 100))
            markdown_table.row(threads, *figures, sum(wait > 0.1 for wait in waits))
        return
    rows = choose(list(Bench(options).rows()), options)
    if options.list:
        print(*(row.name for row in rows), sep="\n")
        return
    markdown_table.header("Row", "wintable (s)", "Other (s)", "Ratio", "Less the other's start", "Target")
    for row in rows:
        times = row.measure()
        ratio, net = times.other / times.ours, (times.other - times.other_idle) / times.ours
        target = "" if row.target is None else f"{row.target:g}" + " (missed)" * (ratio < row.target)
        cells = [row.name, f"{times.ours:.4g}", f"{times.other:.4g}", f"{ratio:.2f}"]
        markdown_table.row(*cells, f"{net:.2f}" if times.other_idle else "", target)


if __name__ == "__main__":
    main()
