"""What a student's function is tried on, and the ways in which an answer is compared."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

Function: TypeAlias = Callable[..., Any]


class Described(str):
    """An expected answer in words, where several are right."""

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Case:
    arguments: tuple[Any, ...]
    expected: object
    accepts: Callable[[Any], bool]
    # A Position or a Board that shows the arguments.
    picture: Any = None
    # Whether the memo stays as the case before, on the same graph, has left it.
    keeps_memo: bool = False


@dataclass(frozen=True)
class Question:
    parameters: tuple[str, ...]
    # The smallest come first.
    cases: Callable[[], Iterable[Case]]
    # Whether the answer is its first argument, changed, and not what it returns.
    answers_in_place: bool = False
    # Whether it may keep a memo that serves one graph.
    has_memo: bool = False
    # The function that it may assume to have been called with the same arguments.
    filled_by: str | None = None

    def fitted(self, function: Function) -> tuple[Question, Function]:
        """The question as it is put to `function`, and what to call with a case's arguments."""
        return self, function


def plain(value: Any) -> Any:
    """Tuples and numpy's arrays as lists, and its numbers as Python's."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def exactly(arguments: tuple[Any, ...], answer: object, picture: Any = None) -> Case:
    return Case(arguments, answer, lambda got: bool(plain(got) == answer), picture)


def any_of(arguments: tuple[Any, ...], answers: Sequence[int], picture: Any) -> Case:
    expected = answers[0] if len(answers) == 1 else Described(f"any of {answers}")
    return Case(arguments, expected, lambda got: not isinstance(got, bool) and plain(got) in answers, picture)


def in_any_order(arguments: tuple[Any, ...], answers: list[int], picture: Any) -> Case:
    def accepts(got: Any) -> bool:
        # A dictionary holds the moves as keys. It may also list the others, each with False.
        if isinstance(got, Mapping) and not is_listing(got, answers):
            got = [key for key, value in got.items() if value is not False]
        return is_listing(got, answers)

    return Case(arguments, answers, accepts, picture)


def is_listing(got: Any, items: Collection[int]) -> bool:
    """Whether it has just these items, once each."""
    return isinstance(got, Collection) and not isinstance(got, str) and sorted(got) == sorted(items)
