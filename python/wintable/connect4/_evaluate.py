"""Grades an agent against the solver."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from wintable import _html, _native
from wintable._native import Board
from wintable._players import natural
from wintable.connect4._play import Agent, as_agent, ask
from wintable.connect4._sizes import boards_and_size
from wintable.connect4._solve import solve

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

    from wintable._limits import Limits

_PHASES = ("opening", "middle", "end")
# Random play would leave a win at once on most late boards. These games are sensible, and still varied.
_POLICY, _NOISE = "minimax:2", 0.25
_SHOWN_BLUNDERS = 3


def _result(score: int) -> str:
    return "a win" if score > 0 else "a loss" if score < 0 else "a draw"


@dataclass(frozen=True)
class Blunder:
    """A move that gives away a win or a draw: `column` on `board` scores `score`, not `best_score`."""

    board: Board
    column: int
    score: int
    best_score: int

    def _caption(self) -> str:
        before, after = (
            f"{_result(self.best_score)} ({self.best_score})",
            f"{_result(self.score)} ({self.score})",
        )
        return f"{self.board.to_move} plays {self.column}, and {before} becomes {after}"

    def _figure(self) -> tuple[str, str]:
        return self.board._svg([], [self.column]), self._caption()

    def __str__(self) -> str:
        return f"{self.board!r}: {self._caption()}"

    def _repr_html_(self) -> str:
        return _html.page(_html.gallery([self._figure()]))


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """How an agent did.

    Attributes:
        keeps_result: The share of its moves after which a win is still a win, and a draw a draw.
        best_move: The share that have the best score.
        phases: Both shares, and the number of `positions`, for each third of the game and for "all".
        blunders: The moves that gave a result away, the worst first.
        moves: A row for each position.
    """

    keeps_result: float
    best_move: float
    phases: pd.DataFrame
    blunders: list[Blunder]
    moves: pd.DataFrame = field(repr=False)

    def __repr__(self) -> str:
        table = self.phases.reset_index().to_string(index=False, float_format="{:.1%}".format)
        return "\n".join([table, *map(str, self.blunders[:_SHOWN_BLUNDERS])])

    def _repr_html_(self) -> str:
        rows = [(phase, n, f"{kept:.1%}", f"{best:.1%}") for phase, n, kept, best in self.phases.itertuples()]
        return _html.page(
            _html.table(["phase", "positions", "keeps the result", "plays a best move"], rows),
            _html.paragraph("Its worst blunders:" if self.blunders else "It made no blunder."),
            _html.gallery(blunder._figure() for blunder in self.blunders[:_SHOWN_BLUNDERS]),
        )


def evaluate(
    agent: Agent | str,
    boards: Iterable[Board | str] | pd.DataFrame | None = None,
    *,
    count: int = 300,
    size: str | None = None,
    seed: int = 0,
    **limits: Unpack[Limits],
) -> Evaluation:
    """Asks `agent` for a move on many boards, and compares each with the solver's.

    Args:
        agent: A function from a Board to a column, from 0; or a built-in player's name.
        boards: Boards or move strings of unfinished games, or a table with the columns `board_size` and
            `moves`. By default, a sample of all plies.
        count: The size of that sample.
        size: Of the sample, and of move strings; by default that of their table, or 7x6.
        seed: Of the sample, and of the player "random".
        **limits: `threads`, `memory`, and `timeout` for each board. A board that runs past it is left
            out, with a RuntimeWarning.

    Raises:
        PlayerError: The agent raised, or played an illegal move. The error has the board.
    """
    seed = natural("seed", seed)
    agent = as_agent(agent, seed, **limits)
    if boards is None:
        empty = Board() if size is None else Board(size=size)
        chosen = _native.sample_boards(empty, natural("count", count), seed, _POLICY, _NOISE, **limits)
    else:
        given, size = boards_and_size(boards, size)
        chosen = [board if isinstance(board, Board) else Board(board, size) for board in given]
    if not chosen:
        raise ValueError("there is no board to try the agent on")
    if finished := [board for board in chosen if board.is_over()]:
        raise ValueError(f"the game is over in {finished[0]!r}, so there is no move to grade")
    return _summarise(chosen, _grade(chosen, [ask(agent, board) for board in chosen], limits))


def _grade(boards: Sequence[Board], columns: Sequence[int], limits: Limits) -> pd.DataFrame:
    import numpy as np

    pairs = [
        each for board, column in zip(boards, columns, strict=True) for each in (board, board.play(column))
    ]
    # Late boards come first, since what the solver learns from them helps with early ones.
    order = sorted(range(len(pairs)), key=lambda index: -pairs[index].ply)
    solved = solve([pairs[index] for index in order], **limits).set_axis(order).sort_index()
    before, after = (solved.iloc[first::2].reset_index(drop=True) for first in (0, 1))
    moves = before[["board_size", "moves", "ply"]].assign(
        phase=[_PHASES[3 * board.ply // (board.width * board.height)] for board in boards],
        column=list(columns),
        score=-after["score"],
        best_score=before["score"],
    )
    moves = moves.dropna(subset=["score", "best_score"])
    if moves.empty:
        raise TimeoutError("every board ran past the timeout")
    score, best = (moves[name].to_numpy(int) for name in ("score", "best_score"))
    return moves.assign(keeps_result=np.sign(score) == np.sign(best), best_move=score == best)


def _summarise(boards: Sequence[Board], moves: pd.DataFrame) -> Evaluation:
    import pandas as pd

    groups = {phase: moves[moves["phase"] == phase] for phase in _PHASES} | {"all": moves}
    rows: dict[str, Any] = {
        phase: (len(group), float(group["keeps_result"].mean()), float(group["best_move"].mean()))
        for phase, group in groups.items()
        if not group.empty
    }
    phases = pd.DataFrame.from_dict(rows, orient="index", columns=["positions", "keeps_result", "best_move"])
    lost = moves.loc[~moves["keeps_result"], ["column", "score", "best_score"]]
    blunders = [Blunder(boards[index], *map(int, numbers)) for index, *numbers in lost.itertuples()]
    # A win that becomes a loss is worse than any other, and then the points that are lost count.
    blunders.sort(
        key=lambda blunder: (blunder.score * blunder.best_score == 0, blunder.score - blunder.best_score)
    )
    _, keeps_result, best_move = rows["all"]
    return Evaluation(keeps_result, best_move, phases.rename_axis("phase"), blunders, moves)
