"""The score over a game, as SVG in the colours of the boards."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wintable.connect4._review import ReviewedMove

_LEFT, _RIGHT, _TOP, _BOTTOM = 68, 20, 34, 46
_WIDTH, _HEIGHT = 560, 180
_P1, _P2, _INK, _GREY, _RED = "#14467a", "#f5b638", "#1b1b1b", "#6b6b6b", "#b3202c"
_TITLE = "The score for P1 after each move; a ring marks a mistake"
_MOST_TICKS = 21


def score_chart(moves: Sequence[ReviewedMove]) -> str:
    """It has a gap at each move that is unknown. At least one must be known."""
    # From the number of tokens to the score for P1.
    scores: dict[int, int] = {}
    for move in moves:
        if move.best_score is not None and move.move_score is not None:
            ply, sign = move.board.ply, 1 if move.board.to_move == "P1" else -1
            scores |= {ply: sign * move.best_score, ply + 1: sign * move.move_score}
    first, last = moves[0].board.ply, moves[-1].board.ply + 1
    most = max(1, *map(abs, scores.values()))

    def x(ply: int) -> float:
        return round(_LEFT + 12 + (_WIDTH - 24) * (ply - first) / (last - first), 1)

    def y(score: float) -> float:
        return round(_TOP + _HEIGHT / 2 - (_HEIGHT / 2 - 12) * score / most, 1)

    def text(x: float, y: float, words: object, anchor: str = "middle") -> str:
        return f'<text x="{x}" y="{y + 4.5}" text-anchor="{anchor}" fill="{_INK}">{words}</text>'

    def half(top: float, colour: str) -> str:
        return f'<path d="M{_LEFT} {top}h{_WIDTH}v{_HEIGHT / 2}H{_LEFT}z" fill="{colour}" opacity="0.15"/>'

    parts = [half(_TOP, _P1), half(y(0), _P2), f'<path d="M{_LEFT} {y(0)}h{_WIDTH}" stroke="{_GREY}"/>']
    parts += [text(_LEFT + _WIDTH / 2, 15, _TITLE), text(_LEFT + _WIDTH / 2, _TOP + _HEIGHT + 32, "move")]
    sides = {most: most, most / 2: "P1 wins", 0: "draw 0", -most / 2: "P2 wins", -most: -most}
    parts += [text(_LEFT - 8, y(score), words, "end") for score, words in sides.items()]
    step = next(step for step in (1, 2, 5, 10) if last - first <= step * _MOST_TICKS)
    parts += [text(x(ply), _TOP + _HEIGHT + 13, ply) for ply in range(first, last + 1) if ply % step == 0]
    course = "".join(
        f"{'L' if ply - 1 in scores else 'M'}{x(ply)} {y(score)}" for ply, score in scores.items()
    )
    parts.append(f'<path d="{course}" fill="none" stroke="{_INK}" stroke-width="1.5"/>')
    for move in (move for move in moves if move.verdict != "unknown"):
        across, up = x(move.board.ply + 1), y(scores[move.board.ply + 1])
        # A disc for P1 and a square for P2, as on the board.
        fill, corner = (_P1, 4) if move.board.to_move == "P1" else (_P2, 1)
        parts.append(
            f'<rect x="{across - 4:.1f}" y="{up - 4:.1f}" width="8" height="8" rx="{corner}" fill="{fill}" '
            f'stroke="{_INK}"><title>{escape(str(move))}</title></rect>'
        )
        if move.verdict == "mistake":
            parts.append(
                f'<circle cx="{across}" cy="{up}" r="9" fill="none" stroke="{_RED}" stroke-width="2"/>'
            )
    width, height = _LEFT + _WIDTH + _RIGHT, _TOP + _HEIGHT + _BOTTOM
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="13" '
        f'style="max-width:100%;height:auto">'
        f'<title>{_TITLE}</title><rect width="{width}" height="{height}" fill="#fff"/>{"".join(parts)}</svg>'
    )
