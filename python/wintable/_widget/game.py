"""A game in progress. Python keeps it, and the browser only draws `view` and reports clicks."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from wintable._players import PlayerError, name_of, side
from wintable._widget.rules import ColRules, Connect4Rules, Worth
from wintable.connect4._review import Review

_HERE = Path(__file__).parent


class Game(anywidget.AnyWidget):
    """Shows itself in a notebook. `position` and `moves` follow the game; `show_worth` is the switch."""

    _esm = (_HERE / "game.js").read_text(encoding="utf-8")
    _css = (_HERE / "game.css").read_text(encoding="utf-8")

    view: traitlets.Dict[str, Any] = traitlets.Dict().tag(sync=True)
    show_worth = traitlets.Bool(False).tag(sync=True)

    def __init__(self, rules: ColRules | Connect4Rules, start: Any, you: str) -> None:
        self._rules, self._you = rules, side("you", you)
        self._positions: list[Any] = [start]
        self._moves: list[Any] = []
        # The places in `_moves` of those that were made with the mouse.
        self._clicked: list[int] = []
        # Why the opponent has made no move, or only a guess.
        self._fault = self._excuse = ""
        self._version = 0
        # A large graph is slow to lay out, and a position is shown again with its worths.
        self._drawing = lru_cache(maxsize=8)(rules.drawing)
        super().__init__()
        self.on_msg(self._receive)
        self.observe(lambda _: self._draw(), "show_worth")
        self._go_on()

    @property
    def position(self) -> Any:
        """The Position or Board on display."""
        return self._positions[-1]

    @property
    def moves(self) -> list[Any]:
        """The vertices or columns that have been played."""
        return list(self._moves)

    def review(self) -> Review:
        """Of the moves that have been played here, in a game of Connect 4."""
        if not isinstance(self._rules, Connect4Rules):
            raise TypeError("only a game of Connect 4 can be reviewed")
        return self._rules.review(self._positions[0], self._moves)

    def __repr__(self) -> str:
        return f"{self.position}\n{self._status()}"

    def _is_yours(self) -> bool:
        """Where the opponent has made no move, you may make one for it."""
        return self._rules.opponent is None or self.position.to_move == self._you or bool(self._fault)

    def _is_open(self) -> bool:
        return self._is_yours() and not self.position.is_over()

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        # A click that came while the kernel was busy was meant for another position.
        if message["version"] != self._version:
            return
        action = message["action"]
        if action == "review":
            return self._show_review()
        if action == "play":
            self._clicked.append(len(self._moves))
            self._push(self.position.valid_moves()[message["index"]])
        elif action in ("back", "restart") and self._clicked:
            kept = self._clicked[-1] if action == "back" else self._clicked[0]
            del self._positions[kept + 1 :], self._moves[kept:], self._clicked[self._clicked.index(kept) :]
        self._go_on()

    def _push(self, move: Any) -> None:
        self._positions.append(self.position.play(move))
        self._moves.append(move)

    def _last(self) -> Any:
        return self._moves[-1] if self._moves else None

    def _go_on(self) -> None:
        self._fault = self._excuse = ""
        self._version += 1
        if not self._is_yours() and not self.position.is_over():
            try:
                self._show(is_busy=True)
                self._push(self._reply())
            except (Exception, KeyboardInterrupt) as error:
                self._fault = f"{self.position.to_move} made no move: {_cause(error)}"
            self._version += 1
        self._draw()

    def _reply(self) -> Any:
        rules: Any = self._rules
        try:
            return rules.reply(rules.opponent, self.position, self._last())
        except TimeoutError:
            move = rules.reply(rules.guess, self.position, self._last())
            self._excuse = (
                f" ({name_of(rules.opponent)} ran out of time, so this is a guess by {rules.guess})"
            )
            return move

    def _status(self) -> str:
        if self.position.is_over():
            winner = self.position.winner()
            return "The game is a draw." if winner == "draw" else f"{winner} wins."
        if not self._is_yours():
            return f"{name_of(self._rules.opponent)} is thinking."
        played = f"{self._positions[-2].to_move} played {self._last()}{self._excuse}. " if self._moves else ""
        return self._fault or f"{played}{self.position.to_move} to move."

    def _draw(self) -> None:
        """Shows the position at once, and then the worths, which may take long."""
        if not (self._is_open() and self.show_worth):
            return self._show()
        try:
            self._show("Finding what each move is worth.", is_busy=True)
            self._show(self._rules.worth_meaning, worths=self._rules.worths(self.position))
        except TimeoutError:
            self._show("The worth of these moves was not found in time.")
        except (Exception, KeyboardInterrupt) as error:
            self._show(f"The worth of these moves was not found: {_cause(error)}")

    def _show_review(self) -> None:
        self._version += 1
        try:
            self._show("Reviewing the game.", is_busy=True)
            self._show(review=self.review()._repr_html_())
        except (Exception, KeyboardInterrupt) as error:
            self._show(f"The game was not reviewed: {_cause(error)}")

    def _show(
        self,
        note: str = "",
        *,
        is_busy: bool = False,
        worths: dict[Any, Worth] | None = None,
        review: str = "",
    ) -> None:
        rules, position = self._rules, self.position
        targets = [
            {
                "label": target.label,
                "box": [target.left, target.top, target.width, target.height],
                "badge": list(target.badge),
                "worth": vars(worths[target.move]) if worths else None,
            }
            for target in (rules.targets(position) if self._is_open() else [])
        ]
        advice = f"Click a move to make it for {position.to_move}. " if self._fault else ""
        self.view = {
            "version": self._version,
            "svg": self._drawing(position, self._last()),
            "targets": targets,
            "key": rules.key(position) + (rules.worth_key(position) if worths else []),
            "status": self._status(),
            "note": advice + note,
            "is_busy": is_busy,
            "review": review,
            "can_take_back": bool(self._clicked),
            "can_ask_again": bool(self._fault),
            "can_review": isinstance(rules, Connect4Rules) and position.is_over() and bool(self._moves),
        }


def _cause(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "it was interrupted"
    return str(error.args[0] if isinstance(error, PlayerError) else error) or type(error).__name__
