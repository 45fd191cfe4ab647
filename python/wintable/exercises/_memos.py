"""What a student's functions remember between calls. The memo of III.6 serves one graph only."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import CodeType, FunctionType
from typing import Any

from wintable.exercises._libraries import is_library

# The exercise's name for the memo.
_PRESCRIBED = "PG2"


@dataclass(eq=False)
class Store:
    """A dictionary, a set or a list that outlasts a call. It may be a memo, or a table of constants."""

    name: str
    container: Any
    # The globals that hold it under its name, if any do.
    home: dict[str, Any] | None

    def __post_init__(self) -> None:
        self.found = self.container.copy()

    def reset(self, is_emptied: bool) -> None:
        if self.home is not None:
            self.home[self.name] = self.container
        self.container.clear()
        if not is_emptied:
            (self.container.extend if isinstance(self.container, list) else self.container.update)(self.found)

    def empty(self) -> None:
        self.reset(is_emptied=True)

    def is_filled(self) -> bool:
        return bool(self.container)


@dataclass(eq=False)
class Cache:
    """A function under `functools.cache` or the like."""

    name: str
    function: Any

    def empty(self) -> None:
        self.function.cache_clear()

    def is_filled(self) -> bool:
        return not hasattr(self.function, "cache_info") or bool(self.function.cache_info().currsize)


class Memos:
    """The stores and the caches that these functions, and those that they call, can reach."""

    def __init__(self, functions: Iterable[object]) -> None:
        self._stores: list[Store] = []
        self._caches: list[Cache] = []
        self._lacking: list[dict[str, Any]] = []
        self._seen: set[int] = set()
        for function in functions:
            self._visit("", function, None)

    def suspects(self) -> list[list[Store]]:
        """Choices of the stores to empty, since the student's own tests may have filled any of them."""
        filled = [store for store in self._stores if store.found and store.name != _PRESCRIBED]
        return [[], *([store] for store in filled), *([filled] if len(filled) > 1 else [])]

    def forget(self, emptied: list[Store]) -> None:
        """Empties PG2 and `emptied`. The other stores become what they were before the check."""
        for store in self._stores:
            store.reset(store in emptied or (store.name == _PRESCRIBED and isinstance(store.found, dict)))
        for cache in self._caches:
            cache.empty()
        for names in self._lacking:
            names[_PRESCRIBED] = {}

    def restore(self) -> None:
        self.forget([])
        for store in self._stores:
            store.reset(is_emptied=False)
        for names in self._lacking:
            names.pop(_PRESCRIBED, None)

    def to_blame(self, passes: Callable[[], bool], use: Callable[[], object]) -> list[str]:
        """The names of the memos without whose contents a failed call `passes`. Each store is then put back.

        It does not matter who filled them: this check, an earlier one, or the student. A memo fills up
        again when the function is put to `use`, and a table of constants does not.
        """
        memos: list[Store | Cache] = [*self._stores, *self._caches]
        filled = [memo for memo in memos if memo.is_filled()]
        for emptied in [*([memo] for memo in filled), *([filled] if len(filled) > 1 else [])]:
            try:
                for memo in emptied:
                    memo.empty()
                if passes():
                    use()
                    if names := [memo.name for memo in emptied if memo.is_filled()]:
                        return names
            finally:
                for store in self._stores:
                    store.reset(is_emptied=False)
        return []

    def _visit(self, name: str, value: Any, home: dict[str, Any] | None) -> None:
        if id(value) in self._seen:
            return
        self._seen.add(id(value))
        if isinstance(value, dict | set | list):
            self._stores.append(Store(name, value, home))
        elif isinstance(value, FunctionType) and not is_library(value.__globals__):
            self._visit_function(value)
        elif not isinstance(value, FunctionType) and _is_own_object(value):
            self._visit_each(vars(value).items())
        elif callable(value):
            if hasattr(value, "cache_clear"):
                self._caches.append(Cache(name or getattr(value, "__name__", "its cache"), value))
            self._visit(name, getattr(value, "__wrapped__", None), None)

    def _visit_each(self, named: Iterable[tuple[str, Any]]) -> None:
        for name, value in list(named):
            if not name.startswith("__") or name == "__wrapped__":
                self._visit(name, value, None)

    def _visit_function(self, function: FunctionType) -> None:
        names = function.__globals__
        for name in _names_used(function.__code__):
            if name in names and not name.startswith("__"):
                self._visit(name, names[name], names)
            elif name == _PRESCRIBED:
                # The student's tests may make it, under `if __name__ == "__main__":`.
                self._lacking.append(names)
        parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
        self._visit_each((parameter.name, parameter.default) for parameter in parameters)
        self._visit_each(vars(function).items())
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):
                self._visit(name, cell.cell_contents, None)


def _names_used(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_used(constant)


def _is_own_object(value: object) -> bool:
    """A class of the student's, or an instance of one."""
    module = (value if isinstance(value, type) else type(value)).__module__
    if module in sys.builtin_module_names or not hasattr(value, "__dict__"):
        return False
    return not is_library(getattr(sys.modules.get(module), "__dict__", {}))
