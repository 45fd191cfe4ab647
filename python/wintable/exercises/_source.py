"""Reads a student's file or notebook, whose top level may hold any test code."""

import __future__

import ast
import io
import json
import sys
import textwrap
import tokenize
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from wintable.exercises._libraries import is_own_function
from wintable.exercises._running import Overdue, Unwritten, Watch, describe
from wintable.exercises._statements import Broken, statements

_MODULE_NAME = "submission"


class Unreadable(Exception):
    """Nothing of the file can be run."""


@contextmanager
def loaded(path: Path, wanted: Collection[str], seconds: float, notes: list[str]) -> Iterator[dict[str, Any]]:
    """The file's names. Each statement at its top runs alone, so one that fails costs only a note."""
    module = ModuleType(_MODULE_NAME)
    module.__file__ = str(path)
    pieces = _cells(path) if path.suffix.lower() == ".ipynb" else [("", _text(path.read_bytes()))]
    # Dataclasses look their module up by name. Its neighbours come last, so that none hides a library.
    sys.modules[_MODULE_NAME], saved_path = module, sys.path
    sys.path, known_modules = [*sys.path, str(path.resolve().parent)], set(sys.modules)
    try:
        for place, text in pieces:
            _run(text, place, vars(module), wanted, seconds, notes)
        yield vars(module)
    finally:
        sys.path = saved_path
        sys.modules.pop(_MODULE_NAME, None)
        _forget_neighbours(path.resolve().parent, known_modules)


def _forget_neighbours(folder: Path, known: set[str]) -> None:
    """The next student may have a helper module of the same name."""
    for name in set(sys.modules) - known:
        if Path(getattr(sys.modules[name], "__file__", None) or "").parent == folder:
            del sys.modules[name]


def _text(saved: bytes) -> str:
    """An accent in another encoding does no harm in a comment or a string."""
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(saved.decode(errors="replace").encode()).readline)
        text = io.TextIOWrapper(io.BytesIO(saved), encoding, errors="replace").read()
    except (SyntaxError, LookupError, UnicodeError) as error:
        raise Unreadable(f"{error}; save the file as UTF-8") from None
    if "\0" in text:
        raise Unreadable("the file holds null bytes; save the file as UTF-8")
    return text


def _cells(path: Path) -> list[tuple[str, str]]:
    try:
        cells = json.loads(path.read_bytes())["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError) as error:
        raise Unreadable(f"this is no Jupyter notebook: {type(error).__name__}: {error}") from None
    # IPython runs a cell that is indented as a whole.
    return [(f"cell {number}, ", textwrap.dedent(source)) for number, source in enumerate(sources, 1)]


def _stand_in(problem: str) -> Callable[..., NoReturn]:
    """For a function with a syntax error, so that it and those that call it fail with the cause."""

    def unwritten(*_arguments: object, **_keywords: object) -> NoReturn:
        raise Unwritten(problem)

    return unwritten


def _run(
    text: str,
    place: str,
    names: dict[str, Any],
    wanted: Collection[str],
    seconds: float,
    notes: list[str],
) -> None:
    file = names["__file__"]

    def execute(statement: ast.stmt) -> None:
        flags = (
            __future__.annotations.compiler_flag if names.get("annotations") is __future__.annotations else 0
        )
        exec(compile(ast.Module([statement], []), file, "exec", flags, dont_inherit=True), names)

    for statement in statements(text):
        if isinstance(statement, Broken):
            problem = f"SyntaxError at {place}line {statement.line}: {statement.problem}"
            notes.append(problem)
            if statement.function and not is_own_function(names, statement.function):
                names[statement.function] = _stand_in(f"{statement.function} has a {problem}")
            continue
        before = {name: names[name] for name in wanted if name in names}
        where, watch = f"{place}line {statement.lineno}", Watch[tuple[Any, BaseException | None]](seconds)
        try:
            _, error = watch.run(partial(watch.call, partial(execute, statement)))
            notes += [] if error is None else [f"{where} {describe(error, None)}"]
        except Overdue as overdue:
            notes.append(f"{where} {overdue}")
        # Test code such as `plateau = plateau(5, 4)` would hide a function, and so would a late import.
        for name in (name for name in before if names.get(name) is not before[name]):
            if is_own_function(before, name) and not is_own_function(names, name):
                names[name] = before[name]
                notes.append(f"{where} replaces the function {name}, which was put back")
