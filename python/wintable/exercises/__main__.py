"""Checks one submission and prints the report, or a folder of them and writes a CSV.

This runs the students' code with all your rights. It is no sandbox.
"""

import argparse
import io
import sys
from pathlib import Path

from wintable.exercises import check, check_folder
from wintable.exercises._choice import EXERCISES


def main() -> int:
    parser = argparse.ArgumentParser("python -m wintable.exercises", description=__doc__)
    parser.add_argument("path", type=Path, help="a .py or .ipynb file, or a folder of them")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE.csv", help="for a folder: where the table goes"
    )
    parser.add_argument("--exercise", choices=EXERCISES, help="default: the functions tell")
    parser.add_argument(
        "--timeout", type=float, default=5, metavar="SECONDS", help="for each call; default: 5"
    )
    parser.add_argument(
        "--time-limit",
        type=float,
        default=120,
        metavar="SECONDS",
        help="for each file of a folder; default: 120",
    )
    parser.add_argument("--processes", type=int, metavar="N", help="default: one for each core")
    options = vars(parser.parse_args())
    path = options.pop("path")
    if not path.exists():
        parser.error(f"{path} does not exist")
    if path.is_dir() != (options["output"] is not None):
        parser.error("a folder needs -o FILE.csv" if path.is_dir() else "-o is for a folder of submissions")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if path.is_dir():
            print(f"{options['output']}: {len(check_folder(path, **options))} submissions")
            return 0
        print(report := check(path, exercise=options["exercise"], timeout=options["timeout"]))
        return 0 if report.passed else 1
    except (ValueError, OSError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
