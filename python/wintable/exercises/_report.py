"""What a check found, as text and in a notebook."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from wintable import _html
from wintable.exercises._display import shown

_INDENT = "  "


@dataclass(frozen=True)
class Failure:
    """The smallest case on which `function` fails.

    Attributes:
        problem: What went wrong, such as "returned a wrong answer" or "changed its argument etat".
        arguments: By the exercise's names for them, as they were before the call.
        expected: The right answer, or its description where several are right.
        got: What it returned or raised. The answer of `ajouterArete` is its G after the call.
        changed: The arguments that it should have left alone, as they were after the call.
    """

    function: str
    problem: str
    arguments: dict[str, Any]
    expected: Any
    got: Any
    changed: dict[str, Any] = field(default_factory=dict)
    _picture: Any = field(default=None, repr=False, compare=False)
    # How `expected` and `got` are headed. They are left out if the answer itself was right.
    _headings: tuple[str, ...] = field(default=("expected", "got"), repr=False, compare=False)

    def __str__(self) -> str:
        parts = []
        for name, value in self.arguments.items():
            is_changed = name in self.changed
            parts += (
                [(f"{name} before", value), (f"{name} after", self.changed[name])]
                if is_changed
                else [(name, value)]
            )
        parts += zip(self._headings, (self.expected, self.got), strict=False)
        width = max(len(name) for name, _ in parts) + 2
        lines = [f"{_INDENT}{name:{width}}{shown(value, len(_INDENT) + width)}" for name, value in parts]
        return "\n".join([f"{self.function}({', '.join(self.arguments)}) {self.problem}", *lines])

    def _repr_html_(self) -> str:
        figures = [] if self._picture is None else [(self._picture._repr_svg_(), "")]
        return _html.page(_html.preformatted(str(self)), _html.gallery(figures))


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found. It is true if it has `passed`.

    Attributes:
        results: From each function that was tried to its Failure, or to None.
        missing: The other functions of the exercise, if a module or a file was checked.
        notes: What went wrong at a file's top level, or why it cannot be read.
    """

    results: dict[str, Failure | None]
    missing: list[str]
    notes: list[str]

    @property
    def passed(self) -> bool:
        """Whether some function was tried, and none failed."""
        return bool(self.results) and self.failure is None

    @property
    def failure(self) -> Failure | None:
        """That of the first function that fails, in the exercise's order."""
        return next(iter(self._failures()), None)

    def _failures(self) -> list[Failure]:
        return [failure for failure in self.results.values() if failure is not None]

    def _summary(self) -> list[str]:
        lists = {
            "Passed": [name for name, failure in self.results.items() if failure is None],
            "Failed": [failure.function for failure in self._failures()],
            "Missing": self.missing,
        }
        lines = [f"{title}: {', '.join(names)}" for title, names in lists.items() if names]
        return lines + [f"Note: {note}" for note in self.notes]

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return "\n".join([*self._summary(), *map(str, self._failures())])

    def _repr_html_(self) -> str:
        return _html.page(
            *map(_html.paragraph, self._summary()), *(f._repr_html_() for f in self._failures())
        )
