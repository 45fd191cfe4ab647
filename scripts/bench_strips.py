#!/usr/bin/env python3
"""Times the theorem of each strip in a CSV file, and compares its winners with those that the file lists.

The columns are those of tests/data/col/strips.csv. `winners` has a digit for each length from `from` on.
It prints a Markdown table. Each time is the wall time of a whole process, so run it on a quiet machine.

Example: scripts/bench_strips.py --timeout 120
"""

import argparse
import csv
import sys
from pathlib import Path

from markdown_table import header, row
from strips import Attempt, Row, add_options, flags, prove


def compare(strip: Row, attempt: Attempt) -> None:
    for length, digit in enumerate(strip["winners"], int(strip["from"])):
        winner = attempt.winner(length)
        if winner != f"P{digit}" and (winner or attempt.is_closed):
            sys.exit(f"{' '.join(flags(strip))}: P{digit} wins length {length}, but the proof says {winner}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    default = Path(__file__).resolve().parents[1] / "tests/data/col/strips.csv"
    parser.add_argument("file", nargs="?", type=Path, default=default)
    parser.add_argument(
        "--within-reach", action="store_true", help="only the strips so marked; all must close"
    )
    add_options(parser, timeout=120)
    options = parser.parse_args()
    with options.file.open(newline="") as file:
        strips = [
            it for it in csv.DictReader(file) if not options.within_reach or it["within_reach"] == "true"
        ]
    header("Row", "Strip", "Closed", "Proving", "Bytes", "Checking")
    closed = 0
    for number, strip in enumerate(strips, 1):
        attempt = prove(strip, options)
        compare(strip, attempt)
        closed += attempt.is_closed
        proving, checking = (f"{seconds:.3g} s" for seconds in (attempt.seconds, attempt.checking_seconds))
        row(
            number,
            strip["name"],
            "yes" if attempt.is_closed else "no",
            proving,
            f"{attempt.proof_bytes:,}",
            checking,
        )
    print(f"\n{closed} of {len(strips)} strips are closed, and no proved winner differs from the file's.")
    if not strips or (options.within_reach and closed < len(strips)):
        sys.exit(1)


if __name__ == "__main__":
    main()
