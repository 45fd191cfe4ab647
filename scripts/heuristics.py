#!/usr/bin/env python3
"""Measures the heuristics of both games, and prints the results as Markdown tables.

Usage: scripts/heuristics.py [WINTABLE]      (default: target/release/wintable)
"""

import csv
import json
import subprocess
import sys
import time
from typing import Any

from markdown_table import header, row

BINARY = sys.argv[1] if len(sys.argv) > 1 else "target/release/wintable"


def wintable(line: str) -> str:
    command = [BINARY, *line.split(), "--quiet"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def heading(title: str, *cells: object) -> None:
    print(f"\n{title}\n")
    header(*cells)


def col_positions(options: str) -> list[dict[str, Any]]:
    """Random graphs after no, one and two moves. The numbering is random, and so these moves are."""
    graphs = "random --n 20 --p 20..60:20 --samples 200"
    starts = ["", "--play 0", "--play 0,1"]
    outputs = [wintable(f"col analyse {graphs} {start} {options} --json") for start in starts]
    return [json.loads(line) for output in outputs for line in output.splitlines()]


def col_heuristic() -> None:
    solved = col_positions("")
    telling = [i for i, s in enumerate(solved) if 0 < len(s["winning_moves"]) < len(s["valid"])]
    heading(
        f"Col: {len(telling)} positions where some moves win and some lose",
        "Strategy",
        "Picks a winning move",
    )
    for strategy in ["random", "leaves", *(f"heuristic:{depth}" for depth in range(6))]:
        advice = col_positions(f"--no-solve --strategy {strategy}")
        hits = sum(advice[i]["strategy_move"] in solved[i]["winning_moves"] for i in telling)
        row(f"`{strategy}`", f"{hits / len(telling):.0%}")


def third_heuristic() -> None:
    rivals = ["segments", "cells"]
    heading("Connect 4: wins, draws and losses of `threats` from the 49 openings of ply 2", "Depth", *rivals)
    for depth in range(9):
        ours = f"minimax:{depth}:threats"
        results = []
        for rival in rivals:
            table = wintable(
                f"connect4 tournament --players {ours},minimax:{depth}:{rival} --plies 2 --summary"
            )
            (own,) = (line for line in csv.DictReader(table.splitlines()) if line["player"] == ours)
            results.append(f"{own['wins']}-{own['draws']}-{own['losses']}")
        row(depth, *results)


def timed(line: str) -> tuple[float, str]:
    """The best wall time of three runs, and the output."""
    seconds = []
    for _ in range(3):
        started = time.perf_counter()
        output = wintable(line)
        seconds.append(time.perf_counter() - started)
    return min(seconds), output


def pruning() -> None:
    heading(
        "Connect 4: every column's score at depth 8, from start to exit",
        "Moves",
        "Pruned",
        "Unpruned",
        "Ratio",
    )
    for moves in ["-", "44", "4453", "212343644557"]:
        line = f"connect4 analyse {moves} --no-solve --strategy minimax:8 --threads 1 --json"
        (pruned, answer), (unpruned, expected) = timed(line), timed(f"{line} --unpruned")
        if answer != expected:
            sys.exit(f"pruning changed the answer of: wintable {line}")
        row(f"`{moves}`", f"{pruned * 1000:.1f} ms", f"{unpruned * 1000:.0f} ms", f"{unpruned / pruned:.0f}")


if __name__ == "__main__":
    col_heuristic()
    third_heuristic()
    pruning()
