"""Finds a student's functions, and tries each on its cases."""

from __future__ import annotations

import difflib
import inspect
import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from numbers import Real
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

from wintable.exercises._cases import Function
from wintable.exercises._choice import EXERCISES, QUESTIONS, exercises_answered
from wintable.exercises._libraries import is_own_function
from wintable.exercises._report import Failure, Report
from wintable.exercises._running import unattended
from wintable.exercises._source import Unreadable, loaded
from wintable.exercises._trial import first_failure

Source: TypeAlias = "Function | ModuleType | Mapping[str, Any] | str | os.PathLike[str]"
# By question. Only a name with two spellings can have two functions.
Found: TypeAlias = dict[str, list[Function]]

# From the name of a function to its question. The exercise itself writes `suisvant`.
_SPELLINGS = {name: name for name in QUESTIONS} | {"suisvant": "suivant"}


def check(*sources: Source, exercise: str | None = None, timeout: float = 5, **functions: Function) -> Report:
    """Tries students' functions, each up to the smallest case on which it fails. This runs their code.

    Args:
        *sources: Functions with the exercises' names; or what holds them: a module, `globals()`, or the
            path of a `.py` or `.ipynb` file.
        exercise: "col" or "connect4". By default, the functions that are found tell.
        timeout: Seconds for each call.
        **functions: Functions under the exercises' names, as in `possibles=f`.

    Raises:
        TypeError: A keyword is no function of the exercises, or there is nothing to check.
        OSError: A file cannot be opened. Any fault inside it goes into the report.
    """
    return check_in_steps(sources, functions, exercise, timeout, lambda _report, _waiting: None)


def check_in_steps(
    sources: tuple[Source, ...],
    functions: Mapping[str, Function],
    exercise: str | None,
    timeout: float,
    before_each: Callable[[Report, list[str]], object],
) -> Report:
    """`before_each` hears the report so far, and the functions that are still to be tried."""
    require_options(exercise, timeout)
    if not sources and not functions:
        raise TypeError(
            "there is nothing to check: pass a function, as in check(possibles=f), a module or a file"
        )
    found: Found = {}
    notes: list[str] = []
    asked: list[str] = []
    with unattended(), ExitStack() as files:
        for source in sources:
            if callable(source):
                found |= _named({getattr(source, "__name__", ""): source})
                continue
            try:
                names = _names_in(source, files, timeout, notes)
            except Unreadable as error:
                notes.append(str(error))
                continue
            held = _by_question({name: names[name] for name in _SPELLINGS if is_own_function(names, name)})
            questions = _questions_for(held, exercise, timeout)
            asked += questions
            found |= {name: held[name] for name in questions if name in held}
        found |= _named(functions)
        if not found and not notes:
            notes.append("no function has a name from the exercise")
        report = Report({}, [name for name in QUESTIONS if name in asked and name not in found], notes)
        waiting = [name for name in QUESTIONS if name in found]
        for index, name in enumerate(waiting):
            before_each(report, waiting[index:])
            report.results[name] = _failure_of(name, found, timeout)
    return report


def require_options(exercise: str | None, timeout: float) -> None:
    if exercise not in (None, *EXERCISES):
        raise ValueError(f"exercise is 'col' or 'connect4', not {exercise!r}")
    require_seconds("timeout", timeout)


def require_seconds(name: str, seconds: float) -> None:
    if not isinstance(seconds, Real):
        raise TypeError(f"{name} is a number of seconds, not {type(seconds).__name__}")
    if not float(seconds) > 0:
        raise ValueError(f"{name} must be above 0 seconds, not {seconds}")


def _named(functions: Mapping[str, Function]) -> Found:
    for name, function in functions.items():
        if name not in _SPELLINGS:
            close = difflib.get_close_matches(name, QUESTIONS, 1)
            advice = (
                f"did you mean {close[0]}?" if close else f"use one of {', '.join(QUESTIONS)} as a keyword"
            )
            raise TypeError(f"{name!r} is no function of the exercises: {advice}")
        if not callable(function):
            raise TypeError(f"{name} must be a function, not {type(function).__name__}")
    return _by_question(functions)


def _by_question(functions: Mapping[str, Function]) -> Found:
    found: Found = {}
    for name, function in functions.items():
        found.setdefault(_SPELLINGS[name], []).append(function)
    return found


def _names_in(source: object, files: ExitStack, timeout: float, notes: list[str]) -> Mapping[str, Any]:
    if isinstance(source, str | os.PathLike):
        if Path(source).is_dir():
            raise ValueError(f"{os.fspath(source)} is a folder: pass it to check_folder")
        return files.enter_context(loaded(Path(source), _SPELLINGS, timeout, notes))
    if isinstance(source, ModuleType):
        return vars(source)
    if isinstance(source, Mapping):
        return source
    raise TypeError(f"check takes functions, a module or a file's path, not {type(source).__name__}")


def _questions_for(held: Found, exercise: str | None, timeout: float) -> list[str]:
    def passes(name: str) -> bool:
        return _failure_of(name, held, timeout) is None

    exercises = exercises_answered(held, passes) if exercise is None else [exercise]
    return [name for exercise in exercises for name in EXERCISES[exercise]]


def _failure_of(name: str, found: Found, timeout: float) -> Failure | None:
    question, filler = QUESTIONS[name], None
    if question.filled_by is not None:
        # A function that is checked alone has its partner in its module.
        beside = getattr(inspect.unwrap(found[name][0]), "__globals__", {}).get(question.filled_by)
        filler = found.get(question.filled_by, [beside])[0]
    return first_failure(name, question, found[name], filler, timeout)
