#!/usr/bin/env python3
"""Times proving against solving, and checks every proof. Prints a Markdown table.

Each time is the wall time of a whole process. Run it on a quiet machine.

Example: scripts/bench_proofs.py col-5x9 connect4-7x6 --earlier OLDER/wintable
"""

import argparse
import hashlib
import json
import sys
import tempfile
from pathlib import Path

from bench_col import agree, reference, timed
from markdown_table import header, row

# The command that solves each, the one that proves it, and the words that both take.
COL, CONNECT4 = ("col table", "col prove"), ("connect4 openings --plies 0", "connect4 prove")
WORK = {
    "col-5x7": (*COL, "grid --rows 5 --cols 7"),
    "col-5x9": (*COL, "grid --rows 5 --cols 9"),
    "col-5x11": (*COL, "grid --rows 5 --cols 11"),
    "col-7x7": (*COL, "grid --rows 7 --cols 7"),
    "col-hard-48": (*COL, "--input {hard}"),
    "col-sparse-40": (*COL, "random --n 40 --p 70 --samples 3"),
    "col-sparse-30": (*COL, "random --n 30 --p 45 --samples 100"),
    "col-small": (*COL, "random --n 14 --p 25 --samples 5000"),
    "col-cycles": (*COL, "cycle --n 999,1000"),
    "col-stars": (*COL, "star --n 999,1000"),
    "col-even-grids": (*COL, "grid --rows 30,32 --cols 31"),
    "connect4-7x6": (*CONNECT4, "--size 7x6"),
    "connect4-7x6-score": (*CONNECT4, "--size 7x6 --exact"),
    "connect4-9x5": (*CONNECT4, "--size 9x5"),
}


def measure(name: str, options: argparse.Namespace, folder: Path) -> None:
    solve, prove, words = WORK[name]
    hard, proof = folder / "hard.g6", folder / "bench.proof"
    hard.write_text("".join(f"{graph['graph']}\n" for graph in reference("hard.csv") if graph["n"] == "48"))
    flags = [
        *words.format(hard=hard).split(),
        "--threads",
        str(options.threads),
        "--memory",
        options.memory,
        "--quiet",
    ]
    solved = timed([options.wintable, *solve.split(), *flags])
    for build in [options.wintable, *([options.earlier] if options.earlier else [])]:
        proof.unlink(missing_ok=True)
        proved = timed([build, *prove.split(), *flags, "-o", str(proof)])
        checked = timed([build, "check", "--json", str(proof)])
        agree(name, solved.winners(), [json.loads(claim)["winner"] for claim in checked.output.splitlines()])
        row(name, build, f"{solved.seconds:.3g} s", str(proved), f"{proof.stat().st_size:,}", str(checked))
        if options.threads == 1:
            # In pieces, since a child's peak memory is never below that of this process.
            digest = hashlib.sha256()
            with proof.open("rb") as file:
                while piece := file.read(1 << 16):
                    digest.update(piece)
            print(name, "sha256", digest.hexdigest(), file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", nargs="+", choices=WORK, metavar="WORK", help=", ".join(WORK))
    parser.add_argument("--wintable", default="target/release/wintable", help="default: %(default)s")
    parser.add_argument("--earlier", help="another build, which proves and checks the same")
    parser.add_argument("--threads", type=int, default=2, help="with 1, each proof's checksum is printed too")
    parser.add_argument("--memory", default="12G", help="default: %(default)s")
    options = parser.parse_args()
    header("Work", "Build", "Solving", "Proving", "Bytes", "Checking")
    with tempfile.TemporaryDirectory() as folder:
        for name in options.work:
            measure(name, options, Path(folder))


if __name__ == "__main__":
    main()
