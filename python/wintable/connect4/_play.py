"""Connect 4's players, built in or the user's own, and play with the mouse."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, SupportsIndex, TypeAlias

from wintable import _native
from wintable._native import Board
from wintable._players import BuiltIn, PlayerError, illegal_move, raised

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from wintable._limits import Limits
    from wintable._widget import Game

Agent: TypeAlias = Callable[[Board], SupportsIndex]


class _BuiltIn(BuiltIn):
    def __call__(self, board: Board) -> int:
        column = _native.player_move(board, self.__name__, self.seed, **self.limits)
        if column is None:
            raise ValueError(f"the game is over in {board!r}")
        return column


def player(name: str, *, seed: int = 0, **limits: Unpack[Limits]) -> Callable[[Board], int]:
    """A built-in player as a function from a Board to a column.

    Args:
        name: "perfect", "random", "greedy", "minimax:D" or "negamax:D", as in "minimax:3:threats".
        seed: For "random", whose move depends on this and the board alone.
    """
    agent = _BuiltIn(name, seed, limits)
    # A wrong name is refused here, and not at the first move.
    _native.player_move(Board("1", size="1x1"), name, agent.seed, **limits)
    return agent


def as_agent(agent: Agent | str, seed: int = 0, **limits: Unpack[Limits]) -> Agent:
    if isinstance(agent, str):
        return player(agent, seed=seed, **limits)
    if not callable(agent):
        raise TypeError(f"an agent is a function or a name, not {type(agent).__name__}")
    return agent


def ask(agent: Agent, board: Board, name: str | None = None) -> int:
    """The agent's column, which is legal."""
    try:
        column = agent(board)
    except Exception as error:
        if isinstance(agent, _BuiltIn):
            raise
        raise raised(name or agent, error, board) from error
    try:
        board.play(column)
    except (ValueError, TypeError) as cause:
        raise PlayerError(illegal_move(name or agent, column, cause), board) from None
    return operator.index(column)


def play(
    board: Board | str = "",
    against: Agent | str | None = "perfect",
    *,
    size: str = "7x6",
    you: str = "P1",
    timeout: float | None = 10,
) -> Game:
    """A game for the mouse, in a notebook. It needs `pip install 'wintable[notebook]'`.

    Args:
        board: The Board or the move string to start from.
        against: An agent or a player's name. With None, you move for both players.
        size: Of the move string.
        you: "P1" or "P2".
        timeout: Seconds for the worth of the moves, and before a built-in player only guesses.
    """
    from wintable._widget import Connect4Rules, Game

    opponent = None if against is None else as_agent(against, timeout=timeout)
    return Game(
        Connect4Rules(opponent, timeout), board if isinstance(board, Board) else Board(board, size), you
    )
