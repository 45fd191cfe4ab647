"""Compares wintable with a folder of reference answers. --all adds the slow ones."""

import argparse
import csv
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

Row = dict[str, str]
# What was checked, the answers found, and the answers expected.
Check = tuple[str, list[Row], list[Row]]

GENERATORS = {"all": "nauty-geng -q", "connected": "nauty-geng -cq", "trees": "nauty-gentreeg -q"}
QUICK_SETS = {"begin-medium": 100, "begin-hard": 5}


class Checker:
    def __init__(self, binary: str, folder: Path, everything: bool) -> None:
        self.binary, self.folder, self.everything = binary, folder, everything

    def reference(self, name: str, is_quick: Callable[[Row], bool] = lambda _: True) -> list[Row]:
        with (self.folder / name).open() as file:
            return [row for row in csv.DictReader(file) if self.everything or is_quick(row)]

    def table(self, line: str, text: str = "") -> list[Row]:
        command = [self.binary, *line.split(), "--quiet"]
        done = subprocess.run(command, input=text, check=True, stdout=subprocess.PIPE, text=True)
        return list(csv.DictReader(done.stdout.splitlines()))

    def col_graphs(self) -> Iterator[Check]:
        def solved(name: str, rows: list[Row], options: str = "") -> Check:
            graphs = "".join(row["graph"] + "\n" for row in rows)
            return name, self.table(f"col table --input - {options}", graphs), rows

        rows = self.reference("col/graphs.csv")
        valued = [row for row in rows if row["move_values"]]
        yield solved("graphs, values", valued, "--winning-moves --move-values")
        yield solved("graphs", [without(row, "move_values") for row in rows], "--winning-moves")
        yield solved("traps", self.reference("col/traps.csv"))
        yield solved("medium", self.reference("col/medium.csv"))
        hard = self.reference("col/hard.csv", lambda row: int(row["n"]) <= 40)
        yield solved("hard", [row for row in hard if row["winner"]])

    def col_positions(self) -> Iterator[Check]:
        text = (self.folder / "col/tinted.csv").read_text()
        yield (
            "tinted positions",
            self.table("col table --input - --value --check", text),
            self.reference("col/tinted.csv"),
        )

    def col_censuses(self) -> Iterator[Check]:
        expected = self.reference("col/census.csv", lambda row: int(row["graphs"]) < 10**6)
        found = []
        for row in expected:
            command = [*GENERATORS[row["class"]].split(), row["n"]]
            graphs = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
            found += self.table("col table --input - --summary --by n", graphs)
        yield "censuses", found, [without(row, "class") for row in expected]

    def connect4_tables(self) -> Iterator[Check]:
        counts = self.reference("connect4/ply-counts.csv")[: 5 if self.everything else 3]
        yield "counts by ply", self.table(f"connect4 openings --plies 0..{len(counts) - 1} --summary"), counts
        rows = self.reference("connect4/board-sizes.csv")
        rows = [row for row in rows if cells(row["board_size"]) <= (42 if self.everything else 32)]
        sizes = ",".join(row["board_size"] for row in rows)
        found = {
            row["board_size"]: row for row in self.table(f"c4 openings --size {sizes} --plies 0 --exact")
        }
        yield "board sizes", [found[row["board_size"]] for row in rows], rows

    def committed_sizes(self) -> Iterator[Check]:
        """The boards that take too long to solve again here."""
        tables = (Path(__file__).parents[1] / "results/connect4").glob("size*.csv")
        rows = [row for table in tables for row in csv.DictReader(table.read_text().splitlines())]
        found = {row["board_size"]: row for row in rows if row["ply"] == "0"}
        published = [row for row in self.reference("connect4/board-sizes.csv") if row["board_size"] in found]
        expected = [without(row, "plies_to_end") for row in published]
        yield "committed board sizes", [found[row["board_size"]] for row in expected], expected

    def committed_counts(self) -> Iterator[Check]:
        """The built-in book's counts to its last ply, which take minutes to work out."""
        table = Path(__file__).parents[1] / "results/connect4/counts-to-ply-12.csv"
        rows = list(csv.DictReader(table.read_text().splitlines()))
        yield "committed counts by ply", rows, self.reference("connect4/ply-counts.csv")

    def connect4_positions(self) -> Iterator[Check]:
        def scored(name: str, rows: list[Row], size: str = "7x6") -> Check:
            moves = "".join(row["moves"] + "\n" for row in rows)
            return name, self.table(f"connect4 solve --exact --size {size}", moves), rows

        others = self.reference("connect4/other-sizes.csv")
        for size in sorted({row["board_size"] for row in others}):
            yield scored(f"positions on {size}", [row for row in others if row["board_size"] == size], size)
        for path in sorted((self.folder / "public").glob("*.txt")):
            lines = path.read_text().splitlines()[: None if self.everything else QUICK_SETS.get(path.stem)]
            yield scored(
                path.stem, [dict(zip(["moves", "score"], line.split(), strict=True)) for line in lines]
            )

    def connect4_move_scores(self) -> Iterator[Check]:
        rows = self.reference("connect4/move-scores.csv", lambda row: len(row["moves"]) >= 10)
        moves = "".join(row["moves"] + "\n" for row in rows)
        yield "move scores", self.table("connect4 solve --move-scores", moves), rows


def without(row: Row, column: str) -> Row:
    return {name: cell for name, cell in row.items() if name != column}


def cells(size: str) -> int:
    width, height = size.split("x")
    return int(width) * int(height)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--all", action="store_true")
    args = parser.parse_args()
    checker = Checker(args.binary, args.folder, args.all)
    groups = [
        checker.col_graphs,
        checker.col_positions,
        checker.col_censuses,
        checker.connect4_tables,
        checker.committed_sizes,
        checker.committed_counts,
        checker.connect4_positions,
        checker.connect4_move_scores,
    ]
    started = time.monotonic()
    for name, found, expected in (check for group in groups for check in group()):
        if not expected or len(found) != len(expected):
            sys.exit(f"{name}: {len(found)} rows for {len(expected)} expected")
        for ours, theirs in zip(found, expected, strict=True):
            if any(ours[column] != cell for column, cell in theirs.items()):
                sys.exit(f"{name}: expected {theirs}, but found {ours}")
        print(f"{name}: {len(found)} rows agree ({time.monotonic() - started:.1f} s)", flush=True)
        started = time.monotonic()


if __name__ == "__main__":
    main()
