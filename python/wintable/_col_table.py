"""Tables of Col: on a family, on networkx graphs, or on positions."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from wintable import _native
from wintable._family import Family
from wintable._tables import solve
from wintable.col._graph import encode
from wintable.col._position import Position

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

_MOST_VERTICES = 1024
_MOVE_LISTS = ("winning_moves", "valid_moves", "immediate_wins")
_NUMBERS = range(_MOST_VERTICES)


def col_table(
    graphs: Family | nx.Graph[Any] | Position | Iterable[nx.Graph[Any] | Position],
    *,
    value: bool = False,
    winning_moves: bool = False,
    move_values: bool = False,
    features: bool | str | Iterable[str] = False,
    timeout: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
) -> pd.DataFrame:
    """Who wins each graph or position: a row for each, in order, with the columns of `wintable col table`.

    Args:
        graphs: A Family, whose parameters become columns of numbers. Or one undirected networkx graph or
            Position, or any number of them. Nodes may have any names.
        value: Add the value, such as "-1/2*", and its parts `value_number` and `value_star`.
        winning_moves: Add the list of nodes that win for the player to move.
        move_values: Add a dict from each valid move to the value after it. A table of positions also gets
            the lists `valid_moves` and `immediate_wins`.
        features: Add these columns that describe the graph, such as "girth"; True adds them all.
        timeout: Seconds for each row. Answers not found by then are "unknown" or missing, with a
            RuntimeWarning.
        threads: By default, every core.
        memory: A ceiling, in bytes or such as "8G".

    Raises:
        TypeError: An item is no networkx graph and no Position.
        ValueError: A graph is directed, has a loop or is too large; or an option is wrong.
    """
    import networkx as nx

    flags: dict[str, object] = {
        "value": bool(value),
        "winning-moves": bool(winning_moves),
        "move-values": bool(move_values),
        "features": _feature_names(features),
        "timeout": timeout,
        "threads": threads,
        "memory": memory,
    }
    names: list[Sequence[Hashable]]
    if isinstance(graphs, Family):
        write = partial(_native.write_col_table, family=graphs._name)
        table = solve(write, flags | graphs._options | {"parameters": True})
        names = [_NUMBERS] * len(table)
    else:
        items = [graphs] if isinstance(graphs, nx.Graph | Position) else graphs
        rows, names = [], []
        for index, item in enumerate(items):
            nodes, cells = _position_row(item) if isinstance(item, Position) else _graph_row(item, index)
            rows.append(cells)
            names.append(nodes if winning_moves or move_values else ())
        table = solve(_native.write_col_table, flags, graphs=rows)
    if winning_moves or move_values:
        _name_moves(table, names)
    return table


def _name_moves(table: pd.DataFrame, names: list[Sequence[Hashable]]) -> None:
    """Turns the cells that list moves into lists and dicts of the user's nodes, or None if unknown."""
    import pandas as pd

    def words(column: str) -> list[list[str] | None]:
        cells = zip(table[column].fillna(""), table["winner"], strict=True)
        return [None if "unknown" in (winner, cell) else cell.split() for cell, winner in cells]

    for column in filter(table.__contains__, _MOVE_LISTS):
        moves = [
            None if cell is None else [nodes[int(v)] for v in cell]
            for nodes, cell in zip(names, words(column), strict=True)
        ]
        table[column] = pd.Series(moves, dtype=object)
    if "move_values" in table:
        # On an empty graph, every node is a valid move.
        valid = table["valid_moves"] if "valid_moves" in table else names
        values = [
            None if cell is None else dict(zip(nodes, cell, strict=False))
            for nodes, cell in zip(valid, words("move_values"), strict=True)
        ]
        table["move_values"] = pd.Series(values, dtype=object)


def _feature_names(features: bool | str | Iterable[str]) -> list[str] | None:
    if isinstance(features, bool):
        return ["all"] if features else None
    names = features if isinstance(features, str) else ",".join(features) or None
    return None if names is None else names.split(",")


def _position_row(position: Position) -> tuple[Sequence[Hashable], dict[str, str]]:
    position = position._in_code_order()
    graph, numbered = position._graph, position._numbered
    cells = {
        "graph": graph.native.code(),
        "code": numbered.code(),
        "to_move": position.to_move,
    }
    if tints := numbered.tints():
        for player in ("P1", "P2"):
            cells[f"only_{player.lower()}"] = " ".join(str(v) for v, owner in tints if owner == player)
    return graph.names, cells


def _graph_row(graph: object, index: int) -> tuple[Sequence[Hashable], dict[str, str]]:
    import networkx as nx

    if not isinstance(graph, nx.Graph):
        advice = ": make a table of each, and join them with pd.concat" if isinstance(graph, Family) else ""
        raise TypeError(
            f"item {index} is a {type(graph).__name__}, not a networkx graph or a Position{advice}"
        )
    if graph.is_directed():
        raise ValueError(f"graph {index} is directed: pass graph.to_undirected()")
    if len(graph) > _MOST_VERTICES:
        raise ValueError(f"graph {index} has {len(graph)} nodes; the most is {_MOST_VERTICES}")
    nodes = list(graph)
    code, loop = encode(nodes, graph.adjacency())
    if loop is not None:
        raise ValueError(f"graph {index} has a loop at the node {nodes[loop]!r}, and Col has no loops")
    return nodes, {"graph": code}
