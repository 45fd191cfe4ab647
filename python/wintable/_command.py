"""Runs the binary, and turns the way it ends into Python's exceptions and warnings."""

import signal
import subprocess
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import files
from pathlib import Path

import pandas as pd

from wintable._tables import read_table

Flags = Mapping[str, str | int | float | bool | None]

_BAD_INPUT = 2
_INCOMPLETE = 3
_INTERRUPTED = (130, -signal.SIGINT)


@cache
def binary() -> Path:
    """The binary of this very wheel, whatever else is on the PATH."""
    for file in files("wintable") or []:
        if file.name in ("wintable", "wintable.exe"):
            # `pip install --target` puts it beside the package, and records another place.
            for path in (Path(file.locate()), Path(__file__).parents[1] / "bin" / file.name):
                if path.is_file():
                    return path.resolve()
    raise FileNotFoundError("the wintable binary is missing: install the package again")


def solve(command: str, flags: Flags, graphs: Iterable[bytes] | None = None) -> pd.DataFrame:
    """The table that `command` writes. A flag that is None or False is left out."""
    words = [str(binary()), *command.split(), "--quiet", "--output=table.csv"]
    for name, value in flags.items():
        if value is not None and value is not False:
            words.append(f"--{name}" if value is True else f"--{name}={value}")
    with tempfile.TemporaryDirectory(prefix="wintable-") as name:
        folder = Path(name)
        if graphs is not None:
            with (folder / "graphs").open("wb") as file:
                file.writelines(graphs)
            words += ["--input=graphs", "--input-format=graph6"]
        code = _run(words, folder)
        table = read_table(folder / "table.csv")
    if code == _INCOMPLETE:
        warnings.warn("some rows ran out of time, and are unknown", RuntimeWarning, stacklevel=3)
    return table


def _run(words: list[str], folder: Path) -> int:
    with subprocess.Popen(words, cwd=folder, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        try:
            _, errors = process.communicate()
        except BaseException:
            # An interrupt may have reached Python alone, and the search must not outlive the call.
            process.kill()
            process.wait()
            raise
    code, message = process.returncode, errors.decode(errors="replace").strip().removeprefix("error: ")
    if code in (0, _INCOMPLETE):
        return code
    if code in _INTERRUPTED:
        raise KeyboardInterrupt
    if code == _BAD_INPUT:
        raise ValueError(message)
    raise RuntimeError(f"wintable was ended by signal {-code}" if code < 0 else message)
