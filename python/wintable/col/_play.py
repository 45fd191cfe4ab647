"""Col's players, built in or the user's own, and play with the mouse."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from wintable._players import BuiltIn, raised
from wintable.col._graph import GraphLike, Vertex
from wintable.col._position import Position, as_position

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from wintable._limits import Limits
    from wintable._widget import Game

Strategy: TypeAlias = Callable[[Position, Vertex], Vertex]


class _BuiltIn(BuiltIn):
    def __call__(self, position: Position, last: Vertex = None) -> Vertex:
        graph = position._graph
        number = None if last is None else graph.number(last)
        move = position._numbered.choose(self.__name__, number, self.seed, **self.limits)
        return None if move is None else graph.names[move]


def player(name: str, *, seed: int = 0, **limits: Unpack[Limits]) -> Strategy:
    """A built-in strategy as a function of a position and the last move. It gives None where it has no move.

    Args:
        name: "successor", "leaves", "nearest", "pairing", "heuristic:D", "perfect" or "random".
        seed: For "random", whose move depends on this and the position alone.
    """
    strategy = _BuiltIn(name, seed, limits)
    # A wrong name is refused here, and not at the first move.
    strategy(Position({}))
    return strategy


def as_strategy(strategy: Strategy | str, **limits: Unpack[Limits]) -> Strategy:
    if isinstance(strategy, str):
        return player(strategy, **limits)
    if not callable(strategy):
        raise TypeError(f"a strategy is a function or a name, not {type(strategy).__name__}")
    return strategy


def ask(strategy: Strategy, position: Position, last: Vertex) -> Vertex:
    try:
        return strategy(position, last)
    except Exception as error:
        if isinstance(strategy, _BuiltIn):
            raise
        raise raised(strategy, error, position) from error


def play(
    graph: Position | GraphLike,
    against: Strategy | str | None = "perfect",
    *,
    you: str = "P1",
    timeout: float | None = 10,
) -> Game:
    """A game for the mouse, in a notebook. It needs `pip install 'wintable[notebook]'`.

    Args:
        graph: A graph, or the Position to start from.
        against: A strategy or its name. With None, you move for both players.
        you: "P1" or "P2".
        timeout: Seconds for the worth of the moves, and before a built-in strategy only guesses.
    """
    from wintable._widget import ColRules, Game

    opponent = None if against is None else as_strategy(against, timeout=timeout)
    return Game(ColRules(opponent, timeout), as_position(graph), you)
