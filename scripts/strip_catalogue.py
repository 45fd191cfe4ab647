#!/usr/bin/env python3
"""Writes a tab-separated file of every connected strip up to a width, each with its theorem or as open.

The strips are rows of units without extra vertices. One is connected if its members of 7 and 8 units are.
Two count as the same if their members are isomorphic at each length up to 8.

The same command goes on where it was stopped. With --retry, it also tries the open strips again.

Example: scripts/strip_catalogue.py results/strips/catalogue.tsv --timeout 10
"""

import argparse
import csv
import itertools
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from strips import Row, add_options, flags, prove

Edges = tuple[tuple[int, int], ...]
KEY = ["width", "inside", "next"]
COLUMNS = [*KEY, "status", "theorem"]
LONGEST = 8


def subsets(edges: list[tuple[int, int]]) -> Iterator[Edges]:
    for size in range(len(edges) + 1):
        yield from itertools.combinations(edges, size)


def spellings(width: int, inside: Edges, onward: Edges) -> Iterator[tuple[Edges, Edges]]:
    """The same strip with its unit renumbered, and read from either end."""
    for to in itertools.permutations(range(width)):
        within = tuple(sorted((min(to[u], to[v]), max(to[u], to[v])) for u, v in inside))
        yield within, tuple(sorted((to[u], to[v]) for u, v in onward))
        yield within, tuple(sorted((to[v], to[u]) for u, v in onward))


def catalogue(widest: int, wintable: str) -> Iterator[Row]:
    seen = set()
    for width in range(1, widest + 1):
        insides = subsets(list(itertools.combinations(range(width), 2)))
        onwards = subsets([(u, v) for u in range(width) for v in range(width)])
        for edges in itertools.product(insides, onwards):
            if edges != min(spellings(width, *edges)):
                continue
            cells = [",".join(f"{u}-{v}" for u, v in kind) for kind in edges]
            strip = dict(zip(KEY, [str(width), *cells], strict=True))
            command = [wintable, "col", "table", *flags(strip), "--length", f"1..{LONGEST}", "--quiet"]
            table = subprocess.check_output([*command, "--canonical", "--features", "components"], text=True)
            members = list(csv.DictReader(table.splitlines()))
            forms = tuple(member["canonical"] for member in members)
            if all(member["components"] == "1" for member in members[-2:]) and forms not in seen:
                seen.add(forms)
                yield strip


def key(strip: Row) -> tuple[str, ...]:
    return tuple(strip[name] for name in KEY)


def read(path: Path) -> dict[tuple[str, ...], Row]:
    if not path.exists():
        return {}
    with path.open(newline="") as file:
        reader = csv.DictReader(file, delimiter="\t")
        if reader.fieldnames != COLUMNS:
            sys.exit(f"{path} is no catalogue of strips: name another file")
        return {key(strip): strip for strip in reader}


def write(path: Path, rows: list[Row]) -> None:
    """A stop at any moment leaves the old file or the new one."""
    draft = path.with_name(f".{path.name}.new")
    with draft.open("w", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    draft.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path, help="without it, the strips are only counted")
    parser.add_argument("--width", type=int, default=3, choices=[1, 2, 3], help="default: %(default)s")
    parser.add_argument("--retry", action="store_true", help="try the open strips again")
    add_options(parser, timeout=10)
    options = parser.parse_args()
    strips = list(catalogue(options.width, options.wintable))
    print(f"{len(strips)} strips", file=sys.stderr)
    if options.file is None:
        return
    options.file.parent.mkdir(parents=True, exist_ok=True)
    rows = read(options.file)
    for number, strip in enumerate(strips, 1):
        if key(strip) in rows and not (options.retry and rows[key(strip)]["status"] == "open"):
            continue
        attempt = prove(strip, options)
        status = "proved" if attempt.is_closed else "open"
        rows[key(strip)] = {**strip, "status": status, "theorem": attempt.sentence}
        write(options.file, list(rows.values()))
        print(f"{number}/{len(strips)}, {attempt.seconds:.1f} s: {attempt.sentence}", file=sys.stderr)
    proved = sum(rows[key(strip)]["status"] == "proved" for strip in strips)
    print(f"{options.file}: {proved} of {len(strips)} strips have a theorem", file=sys.stderr)


if __name__ == "__main__":
    main()
