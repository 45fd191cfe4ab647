#!/usr/bin/env python3
"""Measures a divided search against one process, and projects its time on a machine for each job.

The jobs run here, on one thread each. A round is taken to last as long as its slowest job and its join,
so the projection leaves out the scheduler and a shared file system. Needs Linux.

Example: scripts/bench_rounds.py col-5x9 --seconds 0.05
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from markdown_table import header, row

# The command that solves each in one process, and the one that divides it.
WORK = {
    **{
        f"col-{rows}x{cols}": tuple(
            f"col {verb} grid --rows {rows} --cols {cols}" for verb in ("table", "divide")
        )
        for rows, cols in [(5, 9), (7, 7), (5, 11)]
    },
    **{
        f"connect4-{size}": (f"connect4 openings --plies 0 --size {size}", f"connect4 divide --size {size}")
        for size in ["9x5", "7x7", "8x6"]
    },
}


class Run(NamedTuple):
    output: str
    wall: float
    cpu: float


def run(wintable: str, line: str) -> Run:
    started = time.perf_counter()
    with subprocess.Popen([wintable, *line.split(), "--quiet"], stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{line}: it failed")
    return Run(output, time.perf_counter() - started, usage.ru_utime + usage.ru_stime)


def winner(table: str) -> str:
    return next(csv.DictReader(table.splitlines()))["winner"]


def measure(name: str, options: argparse.Namespace, folder: Path) -> None:
    whole, divide = WORK[name]
    alone = run(options.wintable, f"{whole} --threads 1")
    plan = run(options.wintable, f"{divide} --jobs {options.jobs} --seconds {options.seconds} -o {folder}")
    steps = [[plan]]
    with ThreadPoolExecutor(options.at_once) as pool:
        while True:
            join = run(options.wintable, f"join {folder}")
            steps.append([join])
            lines = [f"work {folder} --job {job} --threads 1" for job in range(int(join.output))]
            if not lines:
                break
            steps.append(list(pool.map(lambda line: run(options.wintable, line), lines)))
    if winner((folder / "winner.csv").read_text()) != winner(alone.output):
        sys.exit(f"{name}: the winners differ")
    cpu = sum(one.cpu for step in steps for one in step)
    wall = sum(max(one.wall for one in step) for step in steps)
    ratios = f"{cpu:.0f} s: {cpu / alone.cpu:.2f}", f"{wall:.1f} s: {alone.wall / wall:.1f}"
    row(name, f"{alone.cpu:.0f} s", len(steps) // 2 - 1, *ratios)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", nargs="+", choices=WORK)
    parser.add_argument("--wintable", default="target/release/wintable", help="default: %(default)s")
    parser.add_argument("--jobs", type=int, default=64, help="in a round; default: %(default)s")
    parser.add_argument("--seconds", type=float, default=0.3, help="for a job; default: %(default)s")
    parser.add_argument(
        "--at-once", type=int, default=1, help="jobs that run side by side; default: %(default)s"
    )
    options = parser.parse_args()
    header("Work", "One process", "Rounds", "CPU time of all jobs", "Projected time, and speed-up")
    for name in options.work:
        with tempfile.TemporaryDirectory() as folder:
            measure(name, options, Path(folder))


if __name__ == "__main__":
    main()
