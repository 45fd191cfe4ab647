"""Theorems: who wins every member of a family."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from os import PathLike
from typing import Any, Literal

from wintable import _html, _native
from wintable._family import options_of


@dataclass(frozen=True)
class Progression:
    """The numbers `start`, `start + step`, and so on without end. With a step of 0, it is `start` alone."""

    __module__ = "wintable.col"

    start: int
    step: int

    def __contains__(self, number: int) -> bool:
        distance = operator.index(number) - self.start
        return distance == 0 or (distance > 0 and self.step > 0 and distance % self.step == 0)


@dataclass(frozen=True)
class Theorem:
    """Who wins the members of a family as one parameter grows, as far as the checker has verified it.

    Attributes:
        sentence: All of it in words. `str` gives it too.
        family: Such as "grid".
        params: The parameters that stand still, as a table spells them: "rows=3".
        parameter: The one that grows, such as "cols".
        p1_wins, p2_wins: The values of that parameter for which this player wins.
        left: The values that were asked for and are not proved.
    """

    __module__ = "wintable.col"

    sentence: str
    family: str
    params: str
    parameter: str
    p1_wins: tuple[Progression, ...]
    p2_wins: tuple[Progression, ...]
    left: tuple[Progression, ...]

    def winner(self, value: int) -> Literal["P1", "P2"] | None:
        """The winner of the member with this value of the parameter. None if that is not proved."""
        if any(value in part for part in self.p1_wins):
            return "P1"
        return "P2" if any(value in part for part in self.p2_wins) else None

    def __str__(self) -> str:
        return self.sentence


class Proof:
    """What `prove` returns. `bytes(proof)` is a file for `wintable check`.

    Attributes:
        theorems: One for each combination of the closed ranges.
    """

    __module__ = "wintable.col"

    def __init__(self, family: str, checked: _native.Proof) -> None:
        self._checked, self.theorems = checked, list[Theorem]()
        for sentence, params, parameter, values in checked.theorems():
            p1_wins, p2_wins, left = (tuple(Progression(*part) for part in parts) for parts in values)
            self.theorems.append(Theorem(sentence, family, params, parameter, p1_wins, p2_wins, left))

    @property
    def is_complete(self) -> bool:
        """Whether every member that was asked for is proved."""
        return not any(theorem.left for theorem in self.theorems)

    def write(self, file: str | PathLike[str]) -> None:
        """Writes the proof, and beside it the JSON file by which a report knows it.

        Raises:
            ValueError: Nothing is proved, or the name is that of another format.
        """
        self._checked.write(file)

    def svg(self) -> str:
        """A picture of each theorem's classes of pieces, with their values. A notebook shows it."""
        return self._checked.svg()

    def tikz(self) -> str:
        """The same for LaTeX, which needs only the package tikz."""
        return self._checked.tikz()

    def _repr_html_(self) -> str:
        return _html.page(self.svg())

    def __bytes__(self) -> bytes:
        return self._checked.contents()

    def __repr__(self) -> str:
        return "\n".join(f"{theorem}." for theorem in self.theorems)


def prove(
    family: str,
    /,
    *,
    threads: int | None = None,
    memory: int | str | None = None,
    timeout: float | None = None,
    **keywords: Any,
) -> Proof:
    """Proves who wins every member of a family, and checks the proof.

    >>> prove("cycle", n="3..")
    P2 wins cycle for every n from 3.

    Args:
        family: The name of a family that repeats one unit, such as "cycle", "grid" or "strip".
        timeout: Seconds for each theorem. What is not proved by then is in its `left`.
        keywords: As for `wintable.Family`. Just one range is open, and is text such as "3.." or "3..:2".

    Raises:
        TypeError: The family has no such keyword, or a value has the wrong type.
        ValueError: Not just one range is open, or the family is no strip in that parameter.
    """
    options = options_of(family, keywords)
    return Proof(family, _native.Proof(family, options, threads=threads, memory=memory, timeout=timeout))
