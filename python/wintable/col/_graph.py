"""Users' graphs in all their forms, and the numbers that stand for their vertices' names."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property, lru_cache
from numbers import Number, Real
from typing import TYPE_CHECKING, Any, TypeAlias

from wintable import _native
from wintable._family import Family
from wintable._players import is_bool

if TYPE_CHECKING:
    import networkx as nx

Vertex: TypeAlias = Any
GraphLike: TypeAlias = (
    "nx.Graph[Any] | Family | Mapping[Any, Iterable[Any]] | Iterable[Iterable[Any]] | str | bytes"
)
_Edges: TypeAlias = list[tuple[Vertex, Vertex]]
# Vertices, each with some of its neighbours.
_Lists: TypeAlias = Iterable[tuple[Vertex, Iterable[Vertex]]]
# The `family` and the `params` of a table's row, which say how its graph is drawn.
_Origin: TypeAlias = tuple[str, str]

_NO_ORIGIN = ("", "")
_FORMS = "a graph is a networkx graph, a dictionary of neighbours, a list of edges, or graph6"


class NamedGraph:
    """An immutable graph. The extension knows each vertex by its place in `names`."""

    def __init__(self, names: tuple[Vertex, ...], native: _native.Graph, origin: _Origin) -> None:
        self.names, self.native, self.origin = names, native, origin
        self.answers: dict[tuple[_native.Position, str], Any] = {}

    @cached_property
    def edges(self) -> tuple[tuple[int, int], ...]:
        """Each by its ends' numbers, the smaller first, ascending."""
        return tuple(self.native.edges())

    @cached_property
    def _numbers(self) -> dict[Vertex, int]:
        return {name: number for number, name in enumerate(self.names)}

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, (self.names, self.edges, repr(self.names), self.origin)

    def number(self, vertex: Vertex) -> int:
        try:
            number = self._numbers[vertex]
        except KeyError:
            raise ValueError(f"the graph has no vertex {vertex!r}") from None
        except TypeError:
            raise TypeError(f"a vertex is hashable, and {vertex!r} is not") from None
        name = self.names[number]
        if vertex is not name and is_bool(vertex) != is_bool(name):
            raise ValueError(f"the graph has no vertex {vertex!r}")
        return number

    def numbers(self, keyword: str, vertices: Any) -> list[int]:
        """Those of a list of vertices. A mask would pass for the vertices 0 and 1, or for all of them."""
        is_table = hasattr(vertices, "columns")
        if isinstance(vertices, str | bytes) or is_table or not isinstance(vertices, Iterable):
            raise TypeError(f"{keyword} is a list of vertices, not {type(vertices).__name__}")
        listed = list(vertices)
        if isinstance(vertices, Mapping):
            is_mask = any(_says_no(value) for value in vertices.values())
        elif any(map(is_bool, listed)):
            is_mask = not any(map(is_bool, self.names))
        else:
            is_binary = all(isinstance(v, Real) and float(v) in (0, 1) for v in listed)
            is_mask = is_binary and len(set(listed)) < len(listed) == len(self.names)
        if is_mask:
            raise TypeError(f"{keyword} is a list of vertices, not a mask: list the vertices that it marks")
        return [self.number(vertex) for vertex in listed]

    @cached_property
    def neighbours(self) -> dict[Vertex, list[Vertex]]:
        lists: dict[Vertex, list[Vertex]] = {name: [] for name in self.names}
        for u, v in self.edges:
            lists[self.names[u]].append(self.names[v])
            lists[self.names[v]].append(self.names[u])
        return lists

    @cached_property
    def in_code_order(self) -> NamedGraph:
        """The graph in the order that codes count in: integers ascend, and other names keep their order."""
        return self if tuple(_in_order(list(self.names))) == self.names else read_graph(self.neighbours)

    @cached_property
    def centres(self) -> dict[Vertex, tuple[float, float]]:
        """Where each vertex is drawn."""
        return dict(zip(self.names, self.native.centres(), strict=True))

    @cached_property
    def free_spots(self) -> dict[Vertex, tuple[float, float]]:
        """Where a remark on each vertex covers no name."""
        return dict(zip(self.names, self.native.free_spots(), strict=True))

    @cached_property
    def shape(self) -> Hashable:
        """The same for the same vertices and edges, in any order."""
        edges = frozenset(frozenset((self.names[u], self.names[v])) for u, v in self.edges)
        return frozenset(self.names), edges


def _says_no(value: Any) -> bool:
    return (is_bool(value) or isinstance(value, Number)) and not value


def _shared(
    names: tuple[Vertex, ...],
    edges: tuple[tuple[int, int], ...],
    spelling: str,
    origin: _Origin = _NO_ORIGIN,
) -> NamedGraph:
    """What a pickle calls. The edges are by their ends' numbers."""
    code, _ = _native.Graph.encode(range(len(names)), _as_lists(edges))
    return _named(names, code, spelling, origin)


@lru_cache(maxsize=32)
def _named(names: tuple[Vertex, ...], code: str, spelling: str, origin: _Origin) -> NamedGraph:
    """A graph that comes again keeps its answers. The spelling tells the vertex 1 from 1.0 and True."""
    is_numbered = spelling == _spelling_of_numbers(len(names))
    labels = None if is_numbered else [str(name).encode(errors="replace").decode() for name in names]
    return NamedGraph(names, _native.Graph(code, labels, origin), origin)


@lru_cache(maxsize=32)
def _spelling_of_numbers(count: int) -> str:
    return repr(tuple(range(count)))


@lru_cache(maxsize=32)
def _of_graph6(text: str, origin: _Origin) -> NamedGraph:
    native = _native.Graph(text, None, origin)
    return NamedGraph(tuple(range(len(native))), native, origin)


def read_graph(graph: GraphLike, origin: _Origin | None = None) -> NamedGraph:
    if isinstance(graph, (str, bytes)):
        return _of_graph6((graph if isinstance(graph, str) else graph.decode()).strip(), origin or _NO_ORIGIN)
    if isinstance(graph, Family):
        if len(graph) > 1:
            raise ValueError(f"the family has {len(graph)} graphs: choose one, as in family[0]")
        graph = graph[0]
    if not _is_networkx(graph):
        vertices, edges = _vertices_and_edges(graph)
        return _of_lists(tuple(vertices), _as_lists(edges), origin or _NO_ORIGIN)
    return _of_networkx(graph, origin)


def _of_networkx(graph: Any, origin: _Origin | None) -> NamedGraph:
    if graph.is_directed():
        raise ValueError("the graph is directed: pass graph.to_undirected()")
    names = tuple(graph)
    # A family's shape places vertices by their numbers, so it needs all of them.
    if origin is None and graph.graph and names == tuple(range(len(names))):
        origin = str(graph.graph.get("family", "")), str(graph.graph.get("params", ""))
    return _of_lists(names, graph.adjacency(), origin or _NO_ORIGIN)


def _of_lists(names: tuple[Vertex, ...], lists: _Lists, origin: _Origin) -> NamedGraph:
    code, loop = encode(names, lists)
    if loop is not None:
        raise ValueError(f"the graph has a loop at the vertex {names[loop]!r}, and Col has no loops")
    return _named(names, code, repr(names), origin)


def encode(names: Iterable[Vertex], lists: _Lists) -> tuple[str, int | None]:
    """The graph as in a table's `graph` cell, and the number of the first vertex with a loop."""
    return _native.Graph.encode({name: number for number, name in enumerate(names)}, lists)


def _as_lists(edges: Iterable[tuple[Vertex, Vertex]]) -> _Lists:
    return [(u, (v,)) for u, v in edges]


def _is_networkx(graph: Any) -> bool:
    # Whoever has a networkx graph has imported networkx, which is too slow to import for the others.
    networkx = sys.modules.get("networkx")
    return networkx is not None and isinstance(graph, networkx.Graph)


def _vertices_and_edges(graph: Any) -> tuple[list[Vertex], _Edges]:
    if not isinstance(graph, Iterable):
        raise TypeError(f"{_FORMS}, not {type(graph).__name__}")
    if isinstance(graph, Mapping):
        names, edges = list(graph), _edges_of_lists(graph)
    else:
        edges = [_edge(item) for item in (graph.tolist() if hasattr(graph, "tolist") else graph)]
        names = list(dict.fromkeys(end for edge in edges for end in edge))
    return _in_order(names), edges


def _in_order(names: list[Vertex]) -> list[Vertex]:
    are_integers = all(type(name) is int or (isinstance(name, Real) and name % 1 == 0) for name in names)
    return sorted(names) if are_integers else names


def _edge(item: Any) -> tuple[Vertex, Vertex]:
    if type(item) is tuple and len(item) == 2 and type(item[0]) is type(item[1]) is int:
        return item
    if _is_networkx(item):
        raise TypeError("a position has one graph, not a list of them")
    is_listed = isinstance(item, Iterable) and not isinstance(item, str | bytes | Mapping)
    ends = tuple(item) if is_listed else ()
    if len(ends) != 2:
        raise (ValueError if is_listed else TypeError)(f"{item!r} is no pair of vertices; {_FORMS}")
    if any(map(is_missing, ends)):
        raise ValueError(f"the edge {item!r} lacks an end; a dictionary of neighbours can hold a lone vertex")
    return ends[0], ends[1]


def is_missing(end: Any) -> bool:
    return end is None or type(end).__name__ == "NAType" or (isinstance(end, Real) and end != end)


def _edges_of_lists(graph: Mapping[Any, Any]) -> _Edges:
    for vertex, neighbours in graph.items():
        if type(neighbours) is list:
            continue
        if not isinstance(neighbours, Iterable):
            raise TypeError(f"the neighbours of {vertex!r} are a list, not {type(neighbours).__name__}")
        if isinstance(neighbours, Mapping) and any(map(_says_no, neighbours.values())):
            raise ValueError(f"a neighbour of {vertex!r} has 0 or False beside it: list only true neighbours")
    edges = [(u, v) for u, neighbours in graph.items() for v in neighbours]
    known = set(edges)
    for u, v in edges:
        if (v, u) not in known:
            raise ValueError(f"{u!r} lists the neighbour {v!r}, but {v!r} does not list {u!r}")
    return edges
