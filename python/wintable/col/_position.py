"""A position of Col, under the user's names for the vertices."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from wintable import _native
from wintable._players import is_bool, side
from wintable.col._explanation import Explanation
from wintable.col._graph import GraphLike, NamedGraph, Vertex, read_graph
from wintable.col._rows import cells_of
from wintable.col._value import Value

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from wintable._limits import Limits

_T = TypeVar("_T")
_MOST_ANSWERS = 1024


class Position:
    """A graph with tokens on it: immutable, hashable and picklable.

    The methods that search take `threads`, `memory` and `timeout`.

    Args:
        graph: A networkx graph, a dictionary of neighbours, a list of edges, graph6, or a Family of one.
        state: From each occupied vertex to 1 or 2.
        only_p1: Vertices that only P1 may take.
        only_p2: Vertices that only P2 may take.
        to_move: "P1" or "P2". With it, the tokens need not balance.

    Raises:
        TypeError: The graph or the state has none of these forms, or a list of vertices is a mask.
        ValueError: The graph is directed or has a loop, or the state breaks the rules.
    """

    __slots__ = ("_graph", "_numbered")
    _graph: NamedGraph
    _numbered: _native.Position

    def __init__(
        self,
        graph: GraphLike,
        state: Mapping[Any, int | str] | None = None,
        only_p1: Iterable[Vertex] = (),
        only_p2: Iterable[Vertex] = (),
        to_move: str | None = None,
    ) -> None:
        self._graph = read_graph(graph)
        self._numbered = _numbered(self._graph, state, only_p1, only_p2, to_move)

    @staticmethod
    def from_code(
        graph: GraphLike,
        code: int | str,
        only_p1: Iterable[Vertex] = (),
        only_p2: Iterable[Vertex] = (),
        to_move: str | None = None,
    ) -> Position:
        """The position whose state has this `code`. The other arguments are those of `Position`."""
        if is_bool(code) or not (isinstance(code, str) or hasattr(code, "__index__")):
            raise TypeError(f"code is an integer or its digits, not {type(code).__name__}")
        named = read_graph(graph)
        names = named.in_code_order.names
        tokens = _native.Position.decode(code if isinstance(code, str) else str(operator.index(code)))
        if tokens and tokens[-1][0] >= len(names):
            raise ValueError(f"the code needs {tokens[-1][0] + 1} vertices, but the graph has {len(names)}")
        state = {names[v]: owner for v, owner in tokens}
        return _wrap(named, _numbered(named, state, only_p1, only_p2, to_move))

    @staticmethod
    def from_row(row: Any) -> Position:
        """The position of a row of a Col table: a pandas Series, a named tuple or a dictionary.

        It reads `graph`, and `code`, `only_p1`, `only_p2` and `to_move` where the row has them. The
        vertices are numbered from 0, as in those cells.
        """
        cells = cells_of(row)
        named = read_graph(cells.pop("graph"), (cells.pop("family"), cells.pop("params")))
        return _wrap(named, _native.Position.from_cells(named.native, **cells))

    @property
    def code(self) -> int:
        """The state as the sum of token x 3^k, where k is the vertex's place from 0.

        Integer vertices are placed in ascending order, and others in the graph's order.
        """
        return int(self._in_code_order()._numbered.code())

    @property
    def graph(self) -> dict[Vertex, list[Vertex]]:
        """A new dictionary of neighbours, as the exercise's `G`."""
        return {vertex: list(neighbours) for vertex, neighbours in self._graph.neighbours.items()}

    @property
    def state(self) -> dict[Vertex, int]:
        """A new dictionary from each occupied vertex to 1 or 2, as the exercise's `etat`."""
        return {self._graph.names[v]: int(owner[1]) for v, owner in self._numbered.tokens()}

    @property
    def only_p1(self) -> list[Vertex]:
        """The vertices that are reserved for P1."""
        return self._names(v for v, owner in self._numbered.tints() if owner == "P1")

    @property
    def only_p2(self) -> list[Vertex]:
        """The vertices that are reserved for P2."""
        return self._names(v for v, owner in self._numbered.tints() if owner == "P2")

    @property
    def to_move(self) -> Literal["P1", "P2"]:
        """Whose turn it is."""
        return self._numbered.to_move()

    def neighbours(self, vertex: Vertex) -> list[Vertex]:
        """The vertices that are adjacent to this one, in the graph's order."""
        self._graph.number(vertex)
        return list(self._graph.neighbours[vertex])

    def valid_moves(self) -> list[Vertex]:
        """The vertices that the player to move may take, in the graph's order."""
        return self._names(self._numbered.valid_moves())

    def is_over(self) -> bool:
        """Whether the player to move has no move, and so has lost."""
        return not self._numbered.valid_moves()

    def play(self, vertex: Vertex) -> Position:
        """The position after the player to move takes this vertex. Raises ValueError if that is illegal."""
        return _wrap(self._graph, self._numbered.play(self._graph.number(vertex)))

    def winner(self, **limits: Unpack[Limits]) -> Literal["P1", "P2"]:
        """Who wins under perfect play."""
        return self._ask(self._numbered.winner, limits)

    def winning_moves(self, **limits: Unpack[Limits]) -> list[Vertex]:
        """The moves after which the player to move still wins."""
        return self._names(self._ask(self._numbered.winning_moves, limits))

    def value(self, **limits: Unpack[Limits]) -> Value:
        """The exact value, which takes longer than the winner."""
        return Value(self._ask(self._numbered.value, limits))

    def move_values(self, **limits: Unpack[Limits]) -> dict[Vertex, Value]:
        """From each valid move to the value after it."""
        values = self._ask(self._numbered.move_values, limits)
        return {self._graph.names[v]: Value(value) for v, value in values}

    def explain(self, depth: int | None = None, **limits: Unpack[Limits]) -> Explanation:
        """Who wins and why, by the shortest reason that is found. The checker has verified it.

        Args:
            depth: How many moves of the loser in a row are listed before the rest is left to search.
        """
        checked = _native.Explanation(self._numbered, depth, **limits)
        return Explanation(checked, self.to_move, self._graph.names)

    def _ask(self, question: Callable[..., _T], limits: Limits) -> _T:
        answers, key = self._graph.answers, (self._numbered, question.__name__)
        answer: _T | None = answers.get(key)
        if answer is None:
            answer = question(**limits)
            if len(answers) >= _MOST_ANSWERS:
                answers.clear()
            answers[key] = answer
        elif limits:
            # A wrong limit is refused whether or not the answer is known.
            _native.effective_limits(**limits)
        return answer

    def _in_code_order(self) -> Position:
        graph = self._graph.in_code_order
        if graph is self._graph:
            return self
        return _wrap(graph, _numbered(graph, self.state, self.only_p1, self.only_p2, self.to_move))

    def _names(self, numbers: Iterable[int]) -> list[Vertex]:
        names = self._graph.names
        return [names[number] for number in numbers]

    def _key(self) -> Hashable:
        parts = self.state.items(), self.only_p1, self.only_p2
        return self._graph.shape, self.to_move, *map(frozenset, parts)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return (
            self._numbered == other._numbered if self._graph is other._graph else self._key() == other._key()
        )

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._graph, self._numbered.tokens(), self._numbered.tints(), self.to_move)

    def __repr__(self) -> str:
        parts = {"state": self.state, "only_p1": self.only_p1, "only_p2": self.only_p2}
        keywords = "".join(f", {name}={part!r}" for name, part in parts.items() if part)
        return f"Position({self._graph.neighbours!r}{keywords}, to_move={self.to_move!r})"

    def __str__(self) -> str:
        return f"{self._numbered.text()}{self.to_move} to move"

    def _repr_svg_(self) -> str:
        return self._svg()

    def _svg(self, *marked: Vertex) -> str:
        return self._numbered.svg([self._graph.number(v) for v in marked], f"{self.to_move} to move")


def _numbered(
    graph: NamedGraph,
    state: Mapping[Any, int | str] | None,
    only_p1: Iterable[Vertex],
    only_p2: Iterable[Vertex],
    to_move: str | None,
) -> _native.Position:
    if state is None and to_move is None and only_p1 is only_p2 and type(only_p1) is tuple and not only_p1:
        return _native.Position(graph.native, [], [], None)
    if not isinstance(state, Mapping | None):
        advice = "; Position.from_code takes a code" if isinstance(state, int | str) else ""
        raise TypeError(f"state is a dictionary from vertices to 1 or 2, not {type(state).__name__}{advice}")
    tokens = [(graph.number(v), _owner(v, token)) for v, token in (state or {}).items()]
    tints = [(v, "P1") for v in graph.numbers("only_p1", only_p1)]
    tints += [(v, "P2") for v in graph.numbers("only_p2", only_p2)]
    mover = None if to_move is None else side("to_move", to_move)
    return _native.Position(graph.native, tokens, tints, mover)


def _owner(vertex: Vertex, token: object) -> str:
    if is_bool(token) or token not in (1, 2, "P1", "P2"):
        raise ValueError(f"the token on {vertex!r} is {token!r}, but a token is 1 or 2")
    return "P1" if token in (1, "P1") else "P2"


def _wrap(graph: NamedGraph, numbered: _native.Position) -> Position:
    position = object.__new__(Position)
    position._graph, position._numbered = graph, numbered
    return position


def _restore(
    graph: NamedGraph, tokens: list[tuple[int, str]], tints: list[tuple[int, str]], to_move: str
) -> Position:
    return _wrap(graph, _native.Position(graph.native, tokens, tints, to_move))


def as_position(start: Position | GraphLike) -> Position:
    return start if isinstance(start, Position) else Position(start)
