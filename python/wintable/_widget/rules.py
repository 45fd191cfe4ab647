"""What the widget needs to know of each game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias

from wintable._native import Board
from wintable._players import BuiltIn, PlayerError, illegal_move, name_of
from wintable.col import _play as col
from wintable.col._position import Position
from wintable.connect4 import _play as connect4
from wintable.connect4._review import Review, review_from

_VERTEX_SIDE = 34
_COLUMN_LABEL_MIDDLE = 16

# Each entry has a class of game.css for its sample, the sample's text, and what that means.
Key: TypeAlias = list[tuple[str, str, str]]

_TOKENS: Key = [("token p1", "", "P1"), ("token p2", "", "P2"), ("token last", "", "last move")]


@dataclass(frozen=True)
class Target:
    """Where to click for a move: a box in the drawing's pixels, as tall as it if `height` is None."""

    move: Any
    label: str
    left: float
    top: float
    width: float
    height: float | None
    # The middle of the badge that shows its worth.
    badge: tuple[float, float]


@dataclass(frozen=True)
class Worth:
    text: str
    # For the player who makes the move: "wins", "draws" or "loses".
    result: str


@dataclass(frozen=True)
class ColRules:
    opponent: col.Strategy | None
    timeout: float | None
    # It moves in the place of an opponent that has run out of time.
    guess = "heuristic:0"
    worth_meaning = (
        "Each badge has the value after that move. Above 0, P1 wins, and below 0, P2. "
        "At 0 whoever moves next loses, and at * they win."
    )

    def key(self, position: Position) -> Key:
        tints = [("p1", position.only_p1), ("p2", position.only_p2)]
        return _TOKENS + [
            (f"token tint {p}", "", f"only for {p.upper()}") for p, reserved in tints if reserved
        ]

    def worth_key(self, position: Position) -> Key:
        return [(result, result, f"for {position.to_move}") for result in ("wins", "loses")]

    def drawing(self, position: Position, last: Any) -> str:
        return position._svg() if last is None else position._svg(last)

    def targets(self, position: Position) -> list[Target]:
        centres, spots, side = position._graph.centres, position._graph.free_spots, _VERTEX_SIDE
        return [
            Target(v, f"vertex {v}", centres[v][0] - side / 2, centres[v][1] - side / 2, side, side, spots[v])
            for v in position.valid_moves()
        ]

    def worths(self, position: Position) -> dict[Any, Worth]:
        values = position.move_values(timeout=self.timeout)
        # The other player moves next, and loses a position of value 0.
        wins = {v: value >= 0 if position.to_move == "P1" else value <= 0 for v, value in values.items()}
        return {v: Worth(str(value), "wins" if wins[v] else "loses") for v, value in values.items()}

    def reply(self, opponent: col.Strategy | str, position: Position, last: Any) -> Any:
        move = col.ask(col.as_strategy(opponent), position, last)
        if move is None and isinstance(opponent, BuiltIn):
            raise PlayerError(
                f"{name_of(opponent)} gives no legal move, so the strategy has failed", position
            )
        try:
            position.play(move)
        except (ValueError, TypeError) as cause:
            raise PlayerError(illegal_move(opponent, move, cause), position) from None
        return move


@dataclass(frozen=True)
class Connect4Rules:
    opponent: connect4.Agent | None
    timeout: float | None
    guess = "minimax:4:threats"
    worth_meaning = "Each badge has the score of that move: the sooner a win, the higher."

    def key(self, board: Board) -> Key:
        return _TOKENS

    def worth_key(self, board: Board) -> Key:
        return [(result, result, f"for {board.to_move}") for result in ("wins", "draws", "loses")]

    def drawing(self, board: Board, last: Any) -> str:
        # Empty labels leave room for the worths.
        return board._svg([""] * board.width, [], last=last)

    def targets(self, board: Board) -> list[Target]:
        return [
            Target(column, f"column {column}", left, 0, width, None, (left + width / 2, _COLUMN_LABEL_MIDDLE))
            for column, (left, width) in enumerate(board._column_spans())
            if column in board.valid_moves()
        ]

    def worths(self, board: Board) -> dict[Any, Worth]:
        return {
            column: Worth(str(score), "wins" if score > 0 else "loses" if score < 0 else "draws")
            for column, score in enumerate(board.move_scores(timeout=self.timeout))
            if score is not None
        }

    def reply(self, opponent: connect4.Agent | str, board: Board, last: Any) -> Any:
        return connect4.ask(connect4.as_agent(opponent), board)

    def review(self, start: Board, columns: list[int]) -> Review:
        return review_from(start, columns, True, timeout=self.timeout)
