"""What the players of both games share, and what goes wrong with a user's."""

import operator
import reprlib
from typing import Any, SupportsIndex

from wintable._limits import Limits


class PlayerError(ValueError):
    """A user's function raised, or gave no legal move. `position` is the Position or Board that it got."""

    __module__ = "wintable"

    def __init__(self, message: str, position: Any) -> None:
        super().__init__(message, position)
        self.position = position

    def __str__(self) -> str:
        return f"{self.args[0]}\nin {self.position!r}\n{self.position}"


class BuiltIn:
    """One of our own players. Each game makes it callable."""

    def __init__(self, name: str, seed: int, limits: Limits) -> None:
        self.__name__, self.seed, self.limits = name, natural("seed", seed), limits

    def __repr__(self) -> str:
        return f"player({self.__name__!r})"


def name_of(player: object) -> str:
    return player if isinstance(player, str) else getattr(player, "__name__", type(player).__name__)


def raised(player: object, error: Exception, position: object) -> PlayerError:
    return PlayerError(f"{name_of(player)} raised {type(error).__name__}: {error}", position)


def illegal_move(player: object, move: object, cause: Exception) -> str:
    if move is None:
        return f"{name_of(player)} returned None, and no move"
    return f"{name_of(player)} played {reprlib.repr(move)}, which is illegal: {cause}"


def is_bool(value: object) -> bool:
    """Python's or numpy's. Each is equal to 0 or 1, but whoever passes one means no number."""
    return type(value).__name__ in ("bool", "bool_")


def natural(name: str, number: SupportsIndex) -> int:
    """A count or a seed, as the extension takes it."""
    try:
        value = None if is_bool(number) else operator.index(number)
    except TypeError:
        value = None
    if value is None:
        raise TypeError(f"{name} is an integer, not {type(number).__name__}")
    if not 0 <= value < 2**64:
        raise ValueError(f"{name} must be from 0 to 2**64 - 1, not {value}")
    return value


def side(name: str, player: object) -> str:
    """P1 or P2, which the exercises call 1 and 2."""
    text = str(player).upper()
    if text not in ("P1", "P2", "1", "2"):
        raise ValueError(f"{name} is 'P1' or 'P2', not {player!r}")
    return f"P{text[-1]}"
