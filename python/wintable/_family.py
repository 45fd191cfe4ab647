"""The command's families of graphs. The extension defines them, and says which keywords each takes."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from wintable import _native
from wintable._spelling import spell

if TYPE_CHECKING:
    import networkx as nx

# The command has other uses for `first` and `last`, so a strip's have longer names there.
_UNIT = "-unit"


class Family:
    """Graphs of a built-in kind, as the command has them: the same graphs in the same order.

    Iterate over it for networkx graphs, or give it to `col_table`. `Family.keywords()` lists the families.

    >>> [len(grid) for grid in Family("grid", rows=3, cols=range(2, 5))]
    [6, 9, 12]

    Args:
        name: Such as "cycle", "grid", "spider", "strip" or "random".
        keywords: The family's flags, of which None is left out. A RANGE is a number, a range or a list.
            `legs` and `jumps` are lists of RANGEs, and edges are lists of pairs. Text is read as the
            command reads it.

    Raises:
        TypeError: The family has no such keyword, or a value has the wrong type.
        ValueError: There is no such family, or no such graph.
    """

    __module__ = "wintable"

    def __init__(self, name: str, /, **keywords: Any) -> None:
        self._name, self._options = name, options_of(name, keywords)
        members = self._members()
        self._count = members.count
        for notice in members.notices:
            warnings.warn(notice, stacklevel=2)

    @staticmethod
    def keywords() -> dict[str, list[str]]:
        """From the name of each family to its keywords."""
        return {name: [flag.removesuffix(_UNIT) for flag, _ in flags] for name, flags in _native.families()}

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[nx.Graph[int]]:
        return self._graphs(start=0)

    def __getitem__(self, index: int) -> nx.Graph[int]:
        """The graph whose row has this `id`."""
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"the family has {len(self)} graphs, and none at {index}")
        return next(self._graphs(start=operator.index(index) % len(self)))

    def __repr__(self) -> str:
        values = {flag: ",".join(texts) if texts else True for flag, texts in self._options.items()}
        keywords = "".join(f", {flag.removesuffix(_UNIT)}={value!r}" for flag, value in values.items())
        return f"Family({self._name!r}{keywords})"

    def _members(self) -> _native.Members:
        return _native.Members(self._name, self._options)

    def _graphs(self, start: int) -> Iterator[nx.Graph[int]]:
        import networkx as nx

        members = self._members()
        members.skip(start)
        for params, draw, n, edges in members:
            cells = dict(word.split("=") for word in params.split())
            graph: nx.Graph[int] = nx.Graph(family=self._name, params=params)
            for name, is_whole in members.numbers:
                graph.graph[name] = int(cells[name]) if is_whole else float(cells[name])
            if draw:
                graph.graph["seed"], graph.graph["sample"] = draw
            graph.add_nodes_from(range(n))
            graph.add_edges_from(edges)
            yield graph


def options_of(family: str, keywords: dict[str, Any]) -> dict[str, list[str]]:
    """The keywords as the family's flags, each with the texts of its values."""
    if not isinstance(family, str):
        raise TypeError(f"a family's name is a string such as 'cycle', not {type(family).__name__}")
    families = dict(_native.families())
    if family not in families:
        raise ValueError(f"there is no family {family!r}; the families are {', '.join(families)}")
    placeholders, options = dict(families[family]), {}
    for keyword, value in keywords.items():
        flag = keyword + _UNIT if keyword + _UNIT in placeholders else keyword.replace("_", "-")
        if flag not in placeholders:
            known = ", ".join(Family.keywords()[family])
            raise TypeError(f"the family {family} has no keyword {keyword!r}; it takes {known}")
        if (texts := spell(keyword, placeholders[flag], value)) is not None:
            if flag in options:
                raise TypeError(f"{flag.removesuffix(_UNIT)} is given twice, under both its names")
            options[flag] = texts
    return options
