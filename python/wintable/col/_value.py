"""The values of Col positions."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

# Every float is dyadic. One that needs more bits than this is taken to be a rounded 0.1 or 1/3.
_EXACT_BITS = 40


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Value:
    """A dyadic number, or such a number plus star, as in `Value("3/4*")`. Positive is good for P1.

    Values add, subtract and compare, with integers and Fractions too. They are ordered as games are:
    `x*` is neither below, equal to nor above `x`.
    """

    number: Fraction
    star: bool

    def __init__(self, number: str | int | Fraction = 0, star: bool = False) -> None:
        given = number
        if isinstance(number, str) and number.strip().endswith("*"):
            number, star = number.strip()[:-1] or 0, not star
        try:
            fraction = Fraction(number)
        except (ValueError, ArithmeticError):
            raise ValueError(f"{given!r} is no value: write 0, *, -1/2 or 3/4*") from None
        is_rounded = isinstance(number, float) and fraction.numerator.bit_length() > _EXACT_BITS
        if fraction.denominator.bit_count() != 1 or is_rounded:
            raise ValueError(f"{given!r} is no value: its denominator is no power of 2")
        object.__setattr__(self, "number", fraction)
        object.__setattr__(self, "star", bool(star))

    def __str__(self) -> str:
        return f"{self.number or ''}*" if self.star else str(self.number)

    def __repr__(self) -> str:
        return f"Value('{self}')"

    def __hash__(self) -> int:
        return hash((self.number, "*") if self.star else self.number)

    def __bool__(self) -> bool:
        return self != 0

    def __neg__(self) -> Value:
        return Value(-self.number, self.star)

    def __add__(self, other: Value | int | Fraction) -> Value:
        if (parts := _parts(other)) is None:
            return NotImplemented
        return Value(self.number + parts[0], self.star != parts[1])

    __radd__ = __add__

    def __sub__(self, other: Value | int | Fraction) -> Value:
        return NotImplemented if _parts(other) is None else self + -other

    def __rsub__(self, other: int | Fraction) -> Value:
        return NotImplemented if _parts(other) is None else -self + other

    def __eq__(self, other: object) -> bool:
        if isinstance(other, float):
            return not self.star and self.number == other
        return NotImplemented if (parts := _parts(other)) is None else (self.number, self.star) == parts

    def __lt__(self, other: Value | int | Fraction) -> bool:
        return NotImplemented if (parts := _parts(other)) is None else self.number < parts[0]

    def __gt__(self, other: Value | int | Fraction) -> bool:
        return NotImplemented if (parts := _parts(other)) is None else self.number > parts[0]

    def __le__(self, other: Value | int | Fraction) -> bool:
        return NotImplemented if _parts(other) is None else self < other or self == other

    def __ge__(self, other: Value | int | Fraction) -> bool:
        return NotImplemented if _parts(other) is None else self > other or self == other


def _parts(value: object) -> tuple[Fraction, bool] | None:
    if isinstance(value, Value):
        return value.number, value.star
    return (Fraction(value), False) if isinstance(value, int | Fraction) else None
