"""Goes through a game, and finds the moves that threw away a win or a draw."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate
from typing import TYPE_CHECKING, Literal, SupportsIndex

from wintable import _html, _native
from wintable._native import Board
from wintable._players import natural
from wintable.connect4._score_chart import score_chart

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

    from wintable._limits import Limits

_COLUMNS = {
    "game": "Int64",
    "ply": "Int64",
    "player": "string",
    "move": "Int64",
    "best_score": "Int64",
    "move_score": "Int64",
    "best_moves": "string",
    "verdict": "string",
}
_RINGS = "A dashed ring marks the move that was played, and a whole ring each better one."


@dataclass(frozen=True)
class ReviewedMove:
    """One move, as the solver judges it. Columns count from 0, and what was not found in time is None.

    Attributes:
        board: Before the move.
        best_score: The exact score of the best move, for the player who moved.
        move_score: That of this move.
        best_moves: The columns that keep the outcome.
        verdict: "best"; "same_outcome"; "mistake", if the outcome got worse; or "unknown".
    """

    board: Board
    column: int
    best_score: int | None
    move_score: int | None
    best_moves: list[int] | None
    verdict: Literal["best", "same_outcome", "mistake", "unknown"]
    _words: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._words

    def _figure(self) -> tuple[str, str]:
        better = self.best_moves if self.verdict == "mistake" else None
        return self.board._svg([], [self.column], better or []), self._words

    def _repr_html_(self) -> str:
        return _html.page(_html.gallery([self._figure()]))


@dataclass(frozen=True, repr=False)
class Review:
    """A game's `moves`, in order. In a notebook it draws the score over the game, and each mistake."""

    moves: list[ReviewedMove]

    @property
    def mistakes(self) -> list[ReviewedMove]:
        """The moves that threw away a win or a draw."""
        return [move for move in self.moves if move.verdict == "mistake"]

    def to_frame(self, game: int = 0) -> pd.DataFrame:
        """The table of `wintable connect4 review`, in which columns count from 1. `game` is its number."""
        import pandas as pd

        def row(move: ReviewedMove) -> tuple[object, ...]:
            best = move.best_moves and " ".join(str(column + 1) for column in move.best_moves)
            played = game, move.board.ply, move.board.to_move, move.column + 1
            return *played, move.best_score, move.move_score, best, move.verdict

        return pd.DataFrame(map(row, self.moves), columns=list(_COLUMNS)).astype(_COLUMNS)

    def _headline(self) -> str:
        unknown = sum(move.verdict == "unknown" for move in self.moves)
        headline = f"{_count(len(self.mistakes), 'mistake')} in {_count(len(self.moves) - unknown, 'move')}."
        return headline + (
            f" {_count(unknown, 'other move')} could not be solved in time." if unknown else ""
        )

    def __repr__(self) -> str:
        return "\n".join([self._headline(), *map(str, self.mistakes)])

    def _repr_html_(self) -> str:
        parts = [_html.paragraph(self._headline())]
        if any(move.verdict != "unknown" for move in self.moves):
            parts.append(score_chart(self.moves))
        if self.mistakes:
            parts += [_html.paragraph(_RINGS), _html.gallery(move._figure() for move in self.mistakes)]
        return _html.page(*parts)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def review(
    game: str | Iterable[SupportsIndex] | Board,
    *,
    size: str | None = None,
    skip: int = 0,
    **limits: Unpack[Limits],
) -> Review:
    """Compares each move of a game with the best one. The game need not be finished.

    Args:
        game: A move string, which counts from 1; a list of columns, from 0; or a Board, for its `moves`.
        size: Of the move string or the list; 7x6 by default.
        skip: How many moves to leave out at the start, such as those that `Board.from_matrix` has made up.
        **limits: `threads`, `memory`, and `timeout` for each move. One that runs past it is "unknown",
            with a RuntimeWarning.

    Raises:
        ValueError: A move is illegal.
    """
    end = game if isinstance(game, Board) else Board(game, "7x6" if size is None else size)
    if size is not None and Board(size=size).size != end.size:
        raise ValueError(f"size is {size}, but the Board is {end.size}")
    if (skip := natural("skip", skip)) > end.ply:
        raise ValueError(f"skip is {skip}, but the game has only {_count(end.ply, 'move')}")
    columns = [int(digit, 36) - 1 for digit in end.moves[skip:]]
    reviewed = review_from(Board(end.moves[:skip], end.size), columns, **limits)
    if any(move.verdict == "unknown" for move in reviewed.moves):
        warnings.warn("some moves ran out of time, and are unknown", RuntimeWarning, stacklevel=2)
    return reviewed


def review_from(
    start: Board, columns: list[int], gives_up: bool = False, /, **limits: Unpack[Limits]
) -> Review:
    """If it `gives_up`, it tries no move before one that has run out of time."""
    turns = list(zip(accumulate(columns, Board.play, initial=start), columns, strict=False))
    moves: list[ReviewedMove] = []
    # From the end, since what the solver learns about late positions helps with early ones.
    for board, column in reversed(turns):
        words = f"Move {board.ply + 1}: {board.to_move} plays {column}, which was not solved in time."
        move = ReviewedMove(board, column, None, None, None, "unknown", words)
        if not (gives_up and moves and moves[-1].verdict == "unknown"):
            with suppress(TimeoutError):
                move = ReviewedMove(board, column, *_native.review_move(board, column, **limits))
        moves.append(move)
    return Review(moves[::-1])
