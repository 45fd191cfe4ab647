"""Tries one function on its cases, up to the first on which it fails."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from wintable.exercises._cases import Case, Described, Function, Question
from wintable.exercises._memos import Memos, Store
from wintable.exercises._report import Failure
from wintable.exercises._running import Overdue, Unwritten, Watch, describe

# So many cases show whether a function writes to a store.
_CASES_THAT_FILL_A_MEMO = 10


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
                if failure and emptied is None and not trial.is_overdue:
                    failure = trial.with_memo_named(failure, Memos([function, filler]))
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
        self.timeout = timeout
        self.passed, self.is_overdue = 0, False

    def run(self) -> Failure | None:
        self.cases = list(self.question.cases())
        self.case = self.cases[0]
        try:
            return self._first_failure(self.cases)
        except Overdue as overdue:
            self.is_overdue = True
            return self._failure(str(overdue), Described("no answer"))

    def with_memo_named(self, failure: Failure, memos: Memos) -> Failure:
        """A case that fails only after other calls would pass when the student tries it alone."""
        case, passed, names = self.case, self.passed, []
        with suppress(Overdue):
            names = memos.to_blame(
                lambda: self._first_failure([case]) is None,
                lambda: self._first_failure(self.cases[:_CASES_THAT_FILL_A_MEMO]),
            )
        self.passed = passed
        if not names:
            return failure
        hint = f"{' and '.join(names)} keep{'s' * (len(names) == 1)} answers between calls"
        return replace(failure, problem=f"{failure.problem}; {hint}, perhaps from other arguments")

    def _first_failure(self, cases: list[Case]) -> Failure | None:
        self.watch = Watch[Failure | None](self.timeout)
        return self.watch.run(lambda: next(filter(None, map(self._try, cases)), None))

    def _failure(self, problem: str, got: object) -> Failure:
        # Cases share their graphs, and whoever gets the failure may change them.
        arguments = dict(zip(self.question.parameters, copy.deepcopy(self.case.arguments), strict=False))
        return Failure(
            self.name, problem, arguments, self.case.expected, _snapshot(got), {}, self.case.picture
        )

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
        name = self.question.parameters[0]
        return replace(
            self._failure(f"{what} {name}", changed), _headings=(f"expected {name}", f"{name} after")
        )

    def _judge(self, got: Any, arguments: list[Any]) -> Failure | None:
        changed = {
            name: _snapshot(after)
            for name, before, after in zip(
                self.question.parameters, self.case.arguments, arguments, strict=False
            )
            if not _holds(lambda pair: pair[0] == pair[1], (before, after))
        }
        is_right = got is not None and _holds(self.case.accepts, got)
        if changed:
            problem = f"changed its argument{'s' * (len(changed) > 1)} {' and '.join(changed)}"
            if is_right:
                failure = self._failure(f"{problem}, though its answer is right: work on a copy", got)
                return replace(failure, changed=changed, _headings=())
            answer = "None" if got is None else "a wrong answer"
            return replace(self._failure(f"{problem}, and returned {answer}", got), changed=changed)
        if is_right:
            return None
        if got is None:
            return self._failure("returned None: is a return missing?", None)
        # With a memo, the case may pass when tried alone.
        is_in_a_row = self.emptied is not None and self.case.keeps_memo
        remark = ", after calls for other states of this graph" if is_in_a_row else ""
        return self._failure(f"returned a wrong answer{remark}", got)


def _snapshot(value: Any) -> Any:
    """The answer may be a store of the function's, which later calls change."""
    with suppress(Exception):
        return copy.deepcopy(value) if isinstance(value, list | dict | set | tuple) else value
    return value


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
