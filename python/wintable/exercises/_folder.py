"""A folder of submissions to a table of grades, with a process for each."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from wintable._players import natural
from wintable.exercises._check import require_options, require_seconds
from wintable.exercises._choice import EXERCISES, QUESTIONS

if TYPE_CHECKING:
    import pandas as pd

_POLL_SECONDS = 0.05
# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass
class _Saved:
    """What a worker has saved. A result is the text of a failure, or None."""

    results: dict[str, str | None] = field(default_factory=dict)
    waiting: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def status(self, name: str) -> str:
        if name in self.results:
            return "passed" if self.results[name] is None else "failed"
        return "unchecked" if name in self.waiting else "missing"


def check_folder(
    folder: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    exercise: str | None = None,
    timeout: float = 5,
    time_limit: float = 120,
    processes: int | None = None,
) -> pd.DataFrame:
    """Checks every `.py` and `.ipynb` file in and below `folder`, each in a process of its own.

    This runs the students' code with all your rights. It is no sandbox.

    Args:
        folder: The submissions.
        output: A CSV file to write the table to.
        exercise: "col" or "connect4". By default, the functions in each file tell.
        timeout: Seconds for each call of a function.
        time_limit: Seconds for each submission.
        processes: How many are checked at once. By default, one for each core.

    Returns:
        A row for each file: the number of functions that `passed`, a column for each function, and `details`.
    """
    import pandas as pd

    require_options(exercise, timeout)
    require_seconds("time_limit", time_limit)
    workers = _cores() if processes is None else natural("processes", processes)
    if workers < 1:
        raise ValueError("processes must be at least 1")
    files = _submissions(Path(folder))
    if output is not None:
        _require_writable(Path(output))
    stopping = threading.Event()
    with ThreadPoolExecutor(workers) as pool:
        try:
            found = list(
                pool.map(lambda file: _check_apart(file, exercise, timeout, time_limit, stopping), files)
            )
        finally:
            stopping.set()
    met = {name for saved in found for name in (*saved.results, *saved.waiting, *saved.missing)}
    names = list(EXERCISES[exercise]) if exercise else [name for name in QUESTIONS if name in met]
    rows = [
        _row(file.relative_to(folder).as_posix(), saved, names)
        for file, saved in zip(files, found, strict=True)
    ]
    table = pd.DataFrame(rows, columns=["file", "passed", *names, "details"])
    if output is not None:
        as_text = {name: table[name].map(_no_formula) for name in ("file", "details")}
        # Without the mark at its start, Excel misreads accents.
        table.assign(**as_text).to_csv(output, index=False, encoding="utf-8-sig")
    return table


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _submissions(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise ValueError(f"{folder} is no folder")

    def is_submission(file: Path) -> bool:
        is_litter = any(part.startswith(".") or part == "__MACOSX" for part in file.relative_to(folder).parts)
        return file.suffix.lower() in (".py", ".ipynb") and not file.is_dir() and not is_litter

    files = sorted(filter(is_submission, folder.rglob("*")))
    if not files:
        raise ValueError(f"{folder} holds no .py or .ipynb file")
    return files


def _require_writable(output: Path) -> None:
    """Asked before the checks, which take minutes."""
    if output.suffix.lower() != ".csv":
        raise ValueError(f"the table is CSV, so {output} must end in .csv")
    if output.is_dir() or not os.access(output if output.exists() else output.parent, os.W_OK):
        raise ValueError(f"cannot write {output}")


def _check_apart(
    file: Path, exercise: str | None, timeout: float, time_limit: float, stopping: threading.Event
) -> _Saved:
    if stopping.is_set():
        return _Saved()
    # The files that a submission writes land in this folder, and go with it.
    with tempfile.TemporaryDirectory(prefix="wintable-", ignore_cleanup_errors=True) as scratch:
        result, home = Path(scratch, "result.json"), Path(scratch, "home")
        home.mkdir()
        words = [str(file.absolute()), str(result), exercise or "", str(float(timeout))]
        process = subprocess.Popen(
            [sys.executable, "-B", "-m", "wintable.exercises._worker", *words],
            cwd=home,
            # No window of matplotlib's waits to be closed.
            env={**os.environ, "MPLBACKEND": "Agg", "PYTHONHASHSEED": "0"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        code = _await(process, time_limit, stopping)
        saved = _Saved(**json.loads(result.read_bytes())) if result.exists() else None
    ending = (
        f"ran past the time limit of {time_limit:g} s" if code is None else f"ended Python with code {code}"
    )
    if saved is None:
        return _Saved(notes=[f"the file's top level {ending}"])
    if saved.waiting:
        saved.results[saved.waiting[0]] = f"{saved.waiting[0]} {ending}"
    return saved


def _await(process: subprocess.Popen[bytes], seconds: float, stopping: threading.Event) -> int | None:
    """Its exit code, or None if it had to be ended. Whatever it has started is ended too."""
    deadline = time.monotonic() + seconds
    while (code := process.poll()) is None and time.monotonic() < deadline and not stopping.is_set():
        stopping.wait(_POLL_SECONDS)
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    return code


def _row(file: str, saved: _Saved, names: list[str]) -> list[object]:
    statuses = [saved.status(name) for name in names]
    details = "\n".join([*saved.notes, *filter(None, saved.results.values())])
    return [_encodable(file), statuses.count("passed"), *statuses, _encodable(details)]


def _encodable(text: str) -> str:
    """A file's name may hold bytes that are no UTF-8, and a message a NUL."""
    return text.encode(errors="backslashreplace").decode().replace("\0", "\\0")


def _no_formula(text: str) -> str:
    return (
        f"'{text}" if text.startswith(_FORMULA_STARTS) or text.lstrip().startswith(_FORMULA_STARTS) else text
    )
