"""Why a player wins a position of Col."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, Literal

from wintable import _html, _native
from wintable.col._graph import Vertex
from wintable.col._value import Value

_VERTEX_KEYS = ("move", "reply")
_VERTEX_LIST_KEYS = ("alike", "given_up", "moves", "no_better", "vertices")


class Explanation:
    """What `Position.explain` returns. It prints as sentences, and draws itself in a notebook.

    Attributes:
        winner: Who wins under perfect play.
        to_move: Whose turn it is.
        reason: As in the JSON of `wintable col explain`, but with the graph's own vertices, and Values.
    """

    __module__ = "wintable.col"

    def __init__(
        self, checked: _native.Explanation, to_move: Literal["P1", "P2"], names: Sequence[Vertex]
    ) -> None:
        self._checked = checked
        self.winner: Literal["P1", "P2"] = checked.winner()
        self.to_move: Literal["P1", "P2"] = to_move
        self.reason: dict[str, Any] = _named(json.loads(checked.reason()), names)

    def svg(self) -> str:
        """A standalone picture of the reason."""
        return self._checked.svg()

    def tikz(self) -> str:
        """The same for LaTeX, which needs only the package tikz."""
        return self._checked.tikz()

    def __repr__(self) -> str:
        return self._checked.text().rstrip("\n")

    def _repr_html_(self) -> str:
        return _html.page(_html.preformatted(repr(self)), self.svg())


def _named(part: dict[str, Any], names: Sequence[Vertex]) -> dict[str, Any]:
    """A reason, a piece or a reply, with vertices in place of their numbers."""

    def convert(key: str, value: Any) -> Any:
        if key in _VERTEX_KEYS:
            return names[value]
        if key in _VERTEX_LIST_KEYS:
            return [names[v] for v in value]
        if key in ("pieces", "replies"):
            return [_named(item, names) for item in value]
        if key in ("value", "total"):
            return Value(value)
        if key == "image":
            return {names[int(v)]: names[reply] for v, reply in value.items()}
        return _named(value, names) if key == "then" else value

    return {key: convert(key, value) for key, value in part.items()}
