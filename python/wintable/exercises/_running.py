"""Runs students' code so that it prints nothing, waits for no input, and can be given up on."""

import builtins
import ctypes
import io
import os
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, Generic, NoReturn, TypeVar

_T = TypeVar("_T")
_POLL_SECONDS = 0.02
# A bare `except` in a student's loop swallows the exception that should end it, so that is sent again.
_STOP_TRIES = 500


class Overdue(Exception):
    """One call took longer than its limit."""


class Unwritten(Exception):
    """A function with a syntax error was called."""


class _Stop(BaseException):
    pass


class Watch(Generic[_T]):
    """Runs a task on a thread, while this one times each of its calls of a student's code."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._call_began: float | None = None
        self._is_stopping = False

    def call(self, function: Callable[[], Any]) -> tuple[Any, BaseException | None]:
        """For the task: what `function` returns, or else what it raises."""
        self._call_began = time.monotonic()
        try:
            outcome: tuple[Any, BaseException | None] = function(), None
        except BaseException as error:
            outcome = None, error
        self._call_began = None
        if self._is_stopping:
            raise _Stop
        return outcome

    def run(self, task: Callable[[], _T]) -> _T:
        """What `task` returns. Raises Overdue if one of its calls takes too long."""
        result: Future[_T] = Future()

        def work() -> None:
            try:
                result.set_result(task())
            except BaseException as error:
                result.set_exception(error)

        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        try:
            while thread.is_alive():
                thread.join(_POLL_SECONDS)
                if (began := self._call_began) is not None and time.monotonic() - began > self._seconds:
                    raise Overdue(f"did not return within {self._seconds:g} s")
        finally:
            self._stop(thread)
        return result.result()

    def _stop(self, thread: threading.Thread) -> None:
        """A thread that sleeps or is inside C code is left behind, and ends when it is back in Python."""
        self._is_stopping = True
        for _ in range(_STOP_TRIES):
            if not thread.is_alive():
                return
            if self._call_began is not None:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread.ident or 0), ctypes.py_object(_Stop)
                )
            thread.join(0.001)


def _no_input(_prompt: object = "") -> NoReturn:
    raise EOFError("it calls input(), and nobody is there to answer")


@contextmanager
def unattended() -> Iterator[None]:
    """Mutes the output and the input, and seeds `random` so that a check comes out the same each time."""
    saved = sys.stdin, builtins.input, random.getstate(), sys.getrecursionlimit()
    with open(os.devnull, "w", encoding="utf-8", errors="replace") as sink:
        with redirect_stdout(sink), redirect_stderr(sink):
            sys.stdin, builtins.input = io.StringIO(), _no_input
            random.seed(0)
            try:
                yield
            finally:
                sys.stdin, builtins.input = saved[:2]
                random.setstate(saved[2])
                sys.setrecursionlimit(saved[3])


def describe(error: BaseException, file: str | None) -> str:
    """The exception, and the last line of `file` that it passed."""
    if isinstance(error, Unwritten):
        return f"cannot run: {error}"
    lines = [
        line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file
    ]
    place = f" at line {lines[-1]}" if lines else ""
    if isinstance(error, SystemExit):
        return f"called exit(){place}"
    return f"raised {type(error).__name__}{place}" + (f": {str(error)[:300]}" if str(error) else "")
