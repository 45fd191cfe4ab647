"""The questions of the Connect 4 exercise. Their answers come from the rules and the built-in players."""

from __future__ import annotations

import inspect
import math
import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from typing import Any

from wintable import _native
from wintable._native import Board
from wintable.exercises._cases import Case, Described, Function, Question, exactly, in_any_order, plain

Matrix = list[list[int]]
# The exercise's `dicoS`: from the numbers of P1's and P2's tokens in a segment to its score.
Weights = dict[tuple[int, int], float]

_WORKED_EXAMPLE = "212343644557"
_DRAWN_GAME = "444444333335555531111177777752222666612266"
_RANDOM_GAMES = 10
_LONG_GAMES = 200
_SEGMENTS = [
    (i, j, di, dj)
    for i, j, (di, dj) in product(range(6), range(7), [(0, 1), (1, 0), (1, 1), (-1, 1)])
    if 0 <= i + 3 * di < 6 and j + 3 * dj < 7
]
# A student's plain search takes about a second at depth 3, so the deeper, the fewer boards.
_BOARDS_AT_DEPTH = (150, 60, 16, 2)
# With so few open columns, a search is quick at any of these depths.
_NARROW_COLUMNS = 3
_NARROW_BOARDS = 150


def _weights(p1: tuple[int, int, int], p2: tuple[int, int, int]) -> Weights:
    """It has every key, so that a student may look any up."""
    gains, losses = (0, *p1, math.inf), (0, *p2, math.inf)
    return {(a, b): 0 if a and b else gains[a] - losses[b] for a in range(5) for b in range(5 - a)}


_USUAL_WEIGHTS = _weights((1, 2, 3), (1, 2, 3))
_OTHER_WEIGHTS = _weights((2, 10, 50), (3, 20, 70))


@dataclass(frozen=True)
class _Heuristic:
    """The `score_plateau` that a student's strategy is given."""

    name: str

    def __call__(self, plateau: Matrix, dicoS: object = None) -> float:
        """A strategy may pass on its own weights. The answers are for this heuristic's."""
        score = _native.grid_score(plateau, self.name)
        return int(score) if math.isfinite(score) else score

    def __repr__(self) -> str:
        return "score_plateau" if self.name == "segments" else f"<the heuristic {self.name}>"


@cache
def _boards() -> list[Board]:
    """By ply: every board of up to two tokens, and those of some games."""
    chance, games = random.Random(0), [_WORKED_EXAMPLE, _DRAWN_GAME, "1212121", "12121232"]
    for _ in range(_RANDOM_GAMES):
        board = Board()
        while not board.is_over():
            board = board.play(chance.choice(board.valid_moves()))
        games.append(board.moves)
    games += map("".join, product("1234567", repeat=2))
    boards = dict.fromkeys(Board(game[:ply]) for game in games for ply in range(len(game) + 1))
    return sorted(boards, key=lambda board: (board.ply, board.moves))


@cache
def _crowded_boards() -> list[Board]:
    """By ply, from games in which both players pass up their wins. Here columns fill, and moves tie."""
    chance, boards = random.Random(0), []
    for _ in range(_LONG_GAMES):
        board = Board()
        while nexts := [after for after in map(board.play, board.valid_moves()) if not after.is_over()]:
            boards.append(board := chance.choice(nexts))
    return sorted(dict.fromkeys(boards), key=lambda board: (board.ply, board.moves))


def _drops() -> Iterator[Case]:
    for board in _boards():
        for column, player in product(board.valid_moves(), (1, 2)):
            after = board.to_matrix()
            next(row for row in reversed(after) if row[column] == 0)[column] = player
            yield exactly((board.to_matrix(), player, column), after, board)


def _open_columns() -> Iterator[Case]:
    # After four in a line, a right answer may list the open columns or none.
    for board in _boards():
        if not board.is_over() or board.winner() == "draw":
            yield in_any_order((board.to_matrix(),), board.valid_moves(), board)
    yield in_any_order(([[1, 1, 0, 1, 0, 1, 1]] + [[1] * 7 for _ in range(5)],), [2, 4], None)


def _segment_score(matrix: Matrix, segment: tuple[int, int, int, int], weights: Weights) -> float:
    i, j, di, dj = segment
    cells = [matrix[i + k * di][j + k * dj] for k in range(4)]
    return weights[cells.count(1), cells.count(2)]


def _segment_scores(weights: Weights, *given: Weights) -> Iterator[Case]:
    for board in _boards():
        if board.ply <= 1 or board.ply % 6 == 0 or board.is_over():
            matrix = board.to_matrix()
            for segment in _SEGMENTS:
                yield exactly((matrix, *segment, *given), _segment_score(matrix, segment, weights), board)


def _board_scores(weights: Weights, *given: Weights) -> Iterator[Case]:
    for board in _boards():
        matrix = board.to_matrix()
        score = sum(_segment_score(matrix, segment, weights) for segment in _SEGMENTS)
        yield exactly((matrix, *given), score, board)


class _Scoring(Question):
    """A function that may take `dicoS` after its other parameters, and must then obey it."""

    def __init__(self, parameters: tuple[str, ...], scores: Callable[..., Iterator[Case]]) -> None:
        super().__init__(parameters, partial(scores, _USUAL_WEIGHTS))
        self._scores = scores

    def fitted(self, function: Function) -> tuple[Question, Function]:
        parameter = _weights_parameter(function, len(self.parameters))
        if parameter is None:
            return self, function

        def cases() -> Iterator[Case]:
            is_required = parameter.default is parameter.empty
            yield from self._scores(_USUAL_WEIGHTS, _USUAL_WEIGHTS) if is_required else self.cases()
            yield from self._scores(_OTHER_WEIGHTS, _OTHER_WEIGHTS)

        def by_keyword(*arguments: Any) -> Any:
            others, weights = arguments[: len(self.parameters)], arguments[len(self.parameters) :]
            return function(*others, **dict(zip([parameter.name], weights, strict=False)))

        called = by_keyword if parameter.kind is parameter.KEYWORD_ONLY else function
        return Question((*self.parameters, "dicoS"), cases), called


def _weights_parameter(function: Function, index: int) -> inspect.Parameter | None:
    """A student may give it another name, or have another option in its place, such as `longueur=4`."""
    try:
        parameter = list(inspect.signature(function).parameters.values())[index]
    except (ValueError, IndexError):
        return None
    name, default = parameter.name.lower(), parameter.default
    if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
        return None
    if isinstance(default, Mapping) and (1, 0) in default:
        return parameter
    is_weights = name == "dicos" or default is parameter.empty or (default is None and name.startswith("dic"))
    return parameter if is_weights else None


def _scores(board: Board, depth: int, heuristic: str) -> dict[int, float]:
    """For the player to move."""
    sign = 1 if board.to_move == "P1" else -1
    return {
        column: sign * score for column, score in _native.player_scores(board, f"minimax:{depth}:{heuristic}")
    }


def _best_columns(board: Board, depth: int, heuristic: str) -> list[int]:
    scores = _scores(board, depth, heuristic)
    return [column for column in scores if scores[column] == max(scores.values())]


def _is_telling(board: Board, depth: int) -> bool:
    """Whether a search that is one move too short or too long picks none of the best moves."""
    best = set(_best_columns(board, depth, "segments"))
    return all(best.isdisjoint(_best_columns(board, d, "segments")) for d in (depth - 1, depth + 1) if d >= 0)


def _to_move(player: str, boards: list[Board]) -> list[Board]:
    return [board for board in boards if board.to_move == player and not board.is_over()]


@cache
def _chosen_boards(player: str, depth: int) -> list[Board]:
    """Early boards, those where the depth matters or a game ends within the search, and nearly full ones."""
    boards = _to_move(player, _boards())
    count = _BOARDS_AT_DEPTH[depth]
    best = {board: max(_scores(board, depth, "segments").values()) for board in boards}
    kinds = [
        boards,
        [board for board in boards if _is_telling(board, depth)],
        [board for board in boards if best[board] == math.inf],
        [board for board in boards if best[board] == -math.inf],
    ]
    chosen = {board for kind in kinds for board in kind[: (count + 1) // 2]}
    narrow = [b for b in _to_move(player, _crowded_boards()) if len(b.valid_moves()) <= _NARROW_COLUMNS]
    return [board for board in boards if board in chosen] + narrow[-_NARROW_BOARDS:]


def _played(board: Board, columns: list[int], arguments: tuple[Any, ...], remark: str = "") -> Case:
    answers = [board.play(column).to_matrix() for column in columns]
    expected = f"a copy with column {' or '.join(map(str, columns))} played by {board.to_move}{remark}"
    return Case(arguments, Described(expected), lambda got: plain(got) in answers, board)


@cache
def _greedy_moves(player: str) -> list[Case]:
    cases = []
    # The heuristic is an argument, so another one must work too.
    for heuristic in ("segments", "cells"):
        ties = [b for b in _to_move(player, _crowded_boards()) if len(_best_columns(b, 0, heuristic)) > 1]
        for board in _to_move(player, _boards()) + ties:
            best = _best_columns(board, 0, heuristic)
            remark = f", the lowest of the equal columns {best}" if len(best) > 1 else ""
            cases.append(_played(board, best[:1], (board.to_matrix(), _Heuristic(heuristic)), remark))
    return cases


def _search(*players: str) -> Question:
    names = ("plateau", "p", "score_plateau", "signe")[: 2 + len(players)]

    def cases(heuristic: str, depth: int) -> Iterator[Case]:
        boards = [board for player in players for board in _chosen_boards(player, depth)]
        for board in sorted(boards, key=lambda board: board.ply):
            # By the exercise's own heuristic a full board scores 0, so a student may well write that.
            if heuristic == "segments" or board.ply + depth < 41:
                given = board.to_matrix(), depth, _Heuristic(heuristic), 1 if board.to_move == "P1" else -1
                yield _played(board, _best_columns(board, depth, heuristic), given[: len(names)])

    searches = [*(("segments", depth) for depth in range(len(_BOARDS_AT_DEPTH))), ("cells", 0), ("cells", 1)]
    return Question(names, cache(lambda: [case for search in searches for case in cases(*search)]))


QUESTIONS = {
    "jouer": Question(("plateau", "joueur", "colonne"), _drops),
    "coups_possibles": Question(("plateau",), _open_columns),
    "score_segment": _Scoring(("plateau", "i", "j", "di", "dj"), _segment_scores),
    "score_plateau": _Scoring(("plateau",), _board_scores),
    "strategie_j1_glouton": Question(("plateau", "score_plateau"), partial(_greedy_moves, "P1")),
    "strategie_j2_glouton": Question(("plateau", "score_plateau"), partial(_greedy_moves, "P2")),
    "maximin": _search("P1"),
    "minimax": _search("P2"),
    "negamax": _search("P1", "P2"),
}
