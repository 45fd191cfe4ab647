"""Tries one function on its cases, up to the first on which it fails."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any

from wintable.exercises._cases import Case, Described, Function, Question
from wintable.exercises._memos import Memos, Store
from wintable.exercises._report import Failure
from wintable.exercises._running import Overdue, Unwritten, Watch, describe


def first_failure(
    name: str, question: Question, spellings: Sequence[Function], filler: Function | None, timeout: float
) -> Failure | None:
    """None if the function is right in any fair reading. Else the failure of the one that got furthest.

    Args:
        spellings: The function, or two if the student has used both spellings of its name.
        filler: The function that it may assume to have filled the memo.
    """
    failed: list[tuple[tuple[int, bool], Failure]] = []
    fillers = [None] if filler is None else [filler, None]
    for function in spellings:
        memos = Memos([function, filler])
        # First as it is, since a function may see for itself when the graph changes.
        for emptied, first in product([None, *(memos.suspects() if question.has_memo else [])], fillers):
            trial = _Trial(name, *question.fitted(function), memos, emptied, first, timeout)
            failure = None
            try:
                failure = trial.run()
            finally:
                if question.has_memo and (failure or emptied is not None):
                    memos.restore()
            if failure is None:
                return None
            failed.append(((trial.passed, emptied is not None), failure))
            if trial.is_overdue and first is None:
                break
    return max(failed, key=lambda attempt: attempt[0])[1]


class _Trial:
    """One reading of a function. Its memos are left alone if `emptied` is None."""

    def __init__(
        self,
        name: str,
        question: Question,
        function: Function,
        memos: Memos,
        emptied: list[Store] | None,
        filler: Function | None,
        timeout: float,
    ) -> None:
        self.name, self.question, self.function = name, question, function
        self.memos, self.emptied, self.filler = memos, emptied, filler
        self.watch = Watch[Failure | None](timeout)
        self.passed, self.is_overdue = 0, False

    def run(self) -> Failure | None:
        cases = list(self.question.cases())
        self.case = cases[0]
        try:
            return self.watch.run(lambda: next(filter(None, map(self._try, cases)), None))
        except Overdue as overdue:
            self.is_overdue = True
            return self._failure(str(overdue), Described("no answer"))

    def _failure(self, problem: str, got: object, expected: object = None) -> Failure:
        # Cases share their graphs, and whoever gets the failure may change them.
        arguments = dict(zip(self.question.parameters, copy.deepcopy(self.case.arguments), strict=False))
        expected = self.case.expected if expected is None else expected
        return Failure(self.name, problem, arguments, expected, got, self.case.picture)

    def _call(self, arguments: list[Any]) -> Any:
        if self.filler is not None:
            # Its faults count against its own question.
            with suppress(Exception):
                self.filler(*map(_copied, arguments))
        got = self.function(*arguments)
        return list(got) if isinstance(got, Iterator) else got

    def _try(self, case: Case) -> Failure | None:
        self.case, arguments = case, [_copied(argument) for argument in case.arguments]
        if self.emptied is not None and not case.keeps_memo:
            self.memos.forget(self.emptied)
        got, error = self.watch.call(partial(self._call, arguments))
        if error is not None:
            code = getattr(self.function, "__code__", None)
            got = Described("no answer") if isinstance(error, Unwritten) else error
            return self._failure(describe(error, code and code.co_filename), got)
        failure = (
            self._judge_change(arguments[0])
            if self.question.answers_in_place
            else self._judge(got, arguments)
        )
        self.passed += failure is None
        return failure

    def _judge_change(self, changed: Any) -> Failure | None:
        if _holds(self.case.accepts, changed):
            return None
        is_same = _holds(lambda after: after == self.case.arguments[0], changed)
        what = "did not change" if is_same else "made a wrong"
        return self._failure(f"{what} {self.question.parameters[0]}", changed)

    def _judge(self, got: Any, arguments: list[Any]) -> Failure | None:
        for name, before, after in zip(
            self.question.parameters, self.case.arguments, arguments, strict=False
        ):
            if not _holds(lambda pair: pair[0] == pair[1], (before, after)):
                return self._failure(f"changed its argument {name}", after, copy.deepcopy(before))
        if got is None:
            return self._failure("returned None: is a return missing?", None)
        if _holds(self.case.accepts, got):
            return None
        return self._failure(f"returned a wrong answer{self._hint()}", got)

    def _hint(self) -> str:
        """With a memo, the case may pass when tried alone."""
        if self.emptied is not None:
            return ", after calls for other states of this graph" if self.case.keeps_memo else ""
        store = self.memos.grown()
        return f"; {store} keeps answers between calls, perhaps from other arguments" if store else ""


def _copied(value: Any) -> Any:
    """Several times quicker than `copy.deepcopy`, for the few types of an argument."""
    if type(value) is dict:
        return {key: _copied(item) for key, item in value.items()}
    if type(value) is list:
        return [_copied(item) for item in value] if value and type(value[0]) is list else value[:]
    return value


def _holds(test: Callable[[Any], object], value: object) -> bool:
    """An answer of the wrong shape makes a comparison raise, and is simply wrong."""
    try:
        return bool(test(value))
    except Exception:
        return False
