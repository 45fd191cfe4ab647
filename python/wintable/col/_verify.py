"""Plays a strategy against every line of the other player."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, TypeAlias

from wintable import _html, _native
from wintable._players import illegal_move, side
from wintable.col._graph import GraphLike, Vertex
from wintable.col._play import Strategy, as_strategy, ask
from wintable.col._position import Position, as_position

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from wintable._limits import Limits

# Positions with as many tokens, each with the smallest moves that reach it, in the order of those.
_Level: TypeAlias = list[tuple[Position, tuple[Vertex, ...]]]

# What an entry of a level takes at most, and what each token, tint and move adds.
_ENTRY_BYTES, _VERTEX_BYTES = 400, 32


class Counterexample(list[Vertex]):
    """The moves of a lost game, from `start`. It ends in `position`, for the `reason` given."""

    def __init__(self, start: Position, moves: Iterable[Vertex], reason: str) -> None:
        super().__init__(moves)
        self.start, self.reason = start, reason

    @property
    def position(self) -> Position:
        """Where the strategy has no legal move to give."""
        return self._positions()[-1]

    def _positions(self) -> list[Position]:
        return list(accumulate(self, Position.play, initial=self.start))

    def _repr_html_(self) -> str:
        positions = self._positions()
        figures = [
            (after._svg(move), f"{before.to_move} plays {move}")
            for before, move, after in zip(positions, self, positions[1:], strict=False)
        ]
        return _html.page(_html.gallery(figures or [(self.start._svg(), "")]), _html.paragraph(self.reason))


@dataclass(frozen=True)
class Verdict:
    """Whether a strategy `holds` for `player`. If not, `counterexample` is its smallest lost game."""

    holds: bool
    player: str
    counterexample: Counterexample | None

    def __bool__(self) -> bool:
        return self.holds

    def _headline(self) -> str:
        if self.counterexample is None:
            return f"The strategy holds for {self.player}."
        return f"The strategy fails for {self.player} after the moves {self.counterexample}."

    def __str__(self) -> str:
        lost = self.counterexample
        return self._headline() + ("" if lost is None else f"\n{lost.position}\n{lost.reason}")

    def _repr_html_(self) -> str:
        lost = self.counterexample
        return _html.page(_html.paragraph(self._headline()), "" if lost is None else lost._repr_html_())


def verify(
    graph: Position | GraphLike, strategy: Strategy | str, player: str = "P2", **limits: Unpack[Limits]
) -> Verdict:
    """Plays `strategy` for `player` against every line of the other player.

    The counterexample is a shortest lost game, and the first of those in the graph's order of vertices.
    A strategy that gives an illegal move, or None, has lost there.

    Args:
        graph: A graph, or the Position to start from.
        strategy: A built-in one's name, or a function of a Position and the other player's last move,
            which is None at the start. It may look at all of both, and is called once for each such pair.
        player: "P1", "P2", or "winner" for whoever wins under perfect play.
        **limits: `threads`, `memory` and `timeout`.

    Raises:
        PlayerError: The function raised. The error has the position.
        TimeoutError: The lines take longer than `timeout`.
        MemoryError: They take more than `memory`.
    """
    start = as_position(graph)
    if player == "winner" and isinstance(strategy, str) and strategy.strip().lower() == "pairing":
        # Where it holds it shows who wins, and a search may be hopeless.
        for each in ("P2", "P1"):
            if verdict := verify(start, strategy, each, **limits):
                return verdict
    player = start.winner(**limits) if player == "winner" else side("player", player)
    if isinstance(strategy, str):
        numbers = start._numbered.lost_game(strategy, player, **limits)
        reason = f"{strategy} has no move for {player}"
        lost = None if numbers is None else Counterexample(start, start._names(numbers), reason)
    else:
        lost = _Search(start, as_strategy(strategy), player, limits).first_lost_game()
    return Verdict(lost is None, player, lost)


class _Search:
    """Breadth first, so that the first lost game is the smallest.

    Two lines are merged only where the other player is to move and every token is the same. What
    the strategy is shown from there on cannot depend on which of them was played.
    """

    def __init__(self, start: Position, strategy: Strategy, player: str, limits: Limits) -> None:
        self.start, self.strategy, self.player = start, strategy, player
        self.bytes, self.timeout = _native.effective_limits(**limits)
        self.deadline = time.monotonic() + (self.timeout or math.inf)

    def first_lost_game(self) -> Counterexample | None:
        level: _Level = [(self.start, ())]
        while level:
            position, moves = level[0]
            vertices = len(position.state) + len(position.only_p1) + len(position.only_p2) + len(moves)
            # This level and the next are held together.
            room = self.bytes // (2 * (_ENTRY_BYTES + _VERTEX_BYTES * (vertices + 4)))
            following: dict[_native.Position, tuple[Position, tuple[Vertex, ...]]] = {}
            for position, moves in self._turns(level):
                self._check_limits(len(following), room)
                reply = self._reply(position, moves)
                if isinstance(reply, Counterexample):
                    return reply
                following.setdefault(reply[0]._numbered, reply)
            level = list(following.values())
        return None

    def _turns(self, level: _Level) -> Iterable[tuple[Position, tuple[Vertex, ...]]]:
        """The strategy's next turns: the start itself, or each move of the other player."""
        for position, moves in level:
            if position.to_move == self.player:
                yield position, moves
            else:
                yield from ((position.play(move), (*moves, move)) for move in position.valid_moves())

    def _reply(
        self, position: Position, moves: tuple[Vertex, ...]
    ) -> tuple[Position, tuple[Vertex, ...]] | Counterexample:
        if position.is_over():
            return Counterexample(self.start, moves, f"{self.player} has no valid move")
        move = ask(self.strategy, position, moves[-1] if moves else None)
        try:
            graph = position._graph
            return position.play(move), (*moves, graph.names[graph.number(move)])
        except (ValueError, TypeError) as cause:
            return Counterexample(self.start, moves, illegal_move(self.strategy, move, cause))

    def _check_limits(self, entries: int, room: int) -> None:
        if time.monotonic() > self.deadline:
            raise TimeoutError(f"the search ran past its timeout of {self.timeout:g} s")
        if entries > room:
            raise MemoryError(f"the lines take more than the memory of {self.bytes >> 20}M: allow more")
