"""The questions of the Col exercise. Their answers come from the rules and the solver."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from typing import Any

from wintable.col import Position
from wintable.exercises._cases import Case, Described, Question, any_of, exactly, in_any_order, is_listing

Graph = dict[int, list[int]]

# Up to here every graph and every state is tried. Larger ones are drawn at random.
_ALL_UP_TO = 4
_DRAWN_SIZES = range(5, 9)
_GRAPHS_OF_A_SIZE = 12
_GAMES_OF_A_GRAPH = 3
_DRAWS = 8
# For the questions that need no search of the game.
_LARGER_SIZES = range(6, 19)
_LARGER_GRAPHS_OF_A_SIZE = 120
_CASES_OF_A_SIZE_AND_DISTANCE = 40


def _graph(n: int, edges: Any) -> Graph:
    return {v: sorted(a + b - v for a, b in edges if v in (a, b)) for v in range(n)}


def _edges(graph: Graph) -> list[tuple[int, int]]:
    return [(u, v) for u in graph for v in graph[u] if u < v]


@cache
def _small_graphs() -> list[Graph]:
    pairs = {n: list(combinations(range(n), 2)) for n in range(1, _ALL_UP_TO + 1)}
    return [
        _graph(n, edges)
        for n in pairs
        for p in range(len(pairs[n]) + 1)
        for edges in combinations(pairs[n], p)
    ]


@cache
def _positions() -> list[Position]:
    """By vertices, then edges, then tokens."""
    positions: list[Position] = []
    for graph in _small_graphs():
        level = [Position(graph)]
        while level:
            positions += level
            level = list(dict.fromkeys(p.play(move) for p in level for move in p.valid_moves()))
    chance = random.Random(0)
    for n in _DRAWN_SIZES:
        pairs = list(combinations(range(n), 2))
        cycle = [(k, (k + 1) % n) for k in range(n)]
        drawn = [chance.sample(pairs, chance.randint(n - 2, 2 * n)) for _ in range(_GRAPHS_OF_A_SIZE)]
        for edges in sorted([cycle[:-1], cycle, *drawn], key=len):
            start = Position(_graph(n, edges))
            met = [position for _ in range(_GAMES_OF_A_GRAPH) for position in _random_game(start, chance)]
            positions += sorted(dict.fromkeys(met), key=lambda position: len(position.state))
    return positions


def _random_game(position: Position, chance: random.Random) -> Iterator[Position]:
    yield position
    while not position.is_over():
        yield (position := position.play(chance.choice(position.valid_moves())))


@cache
def _larger_games() -> list[tuple[Graph, list[Position]]]:
    """Trees with some more edges, where legal vertices lie far apart. Their lists are in no order."""
    chance, games = random.Random(0), []
    for n in _LARGER_SIZES:
        for _ in range(_LARGER_GRAPHS_OF_A_SIZE):
            order, reach = chance.sample(range(n), n), chance.choice((2, 3, n))
            edges = {frozenset((order[k], chance.choice(order[:k][-reach:]))) for k in range(1, n)}
            edges |= {frozenset(chance.sample(order, 2)) for _ in range(chance.choice((0, 1, 2, 3, n)))}
            graph = {v: chance.sample(others, len(others)) for v, others in _graph(n, edges).items()}
            games.append((graph, list(_random_game(Position(graph), chance))))
    return games


def _with_graphs(larger_step: int) -> Iterator[tuple[Graph, Position]]:
    yield from ((position.graph, position) for position in _positions())
    yield from ((graph, position) for graph, game in _larger_games()[::larger_step] for position in game)


def _is_graph(got: Any, graph: Graph) -> bool:
    if not isinstance(got, Mapping) or got.keys() != graph.keys():
        return False
    return all(is_listing(got[vertex], graph[vertex]) for vertex in graph)


def _empty_graphs() -> Iterator[Case]:
    def case(n: int) -> Case:
        graph = _graph(n, [])
        expected = graph if n == 1 else Described(f"{graph}, with a list of its own for each vertex")
        return Case(
            (n,), expected, lambda got: _is_graph(got, graph) and len(set(map(id, got.values()))) == n
        )

    return map(case, range(1, 13))


def _added_edges() -> Iterator[Case]:
    def case(graph: Graph, i: int, j: int) -> Case:
        after = _graph(len(graph), [*_edges(graph), (i, j)])
        return Case((graph, i, j), after, lambda got: _is_graph(got, after), Position(graph))

    for graph in _small_graphs():
        yield from (case(graph, i, j) for i in graph for j in graph if i != j and j not in graph[i])


def _has_edges(got: Any, n: int, p: int) -> bool:
    edges = {(u, v) for u, v in _edges(got) if 0 <= u and v < n}
    return len(edges) == p and _is_graph(got, _graph(n, edges))


def _random_graphs() -> Iterator[Case]:
    def case(n: int, p: int) -> Case:
        expected = Described(
            f"any graph on the vertices {list(range(n))} with {p} different edges, and no loop"
        )
        return Case((n, p), expected, lambda got: _has_edges(got, n, p))

    for n in range(1, 8):
        yield from (case(n, p) for p in range(n * (n - 1) // 2 + 1) for _ in range(_DRAWS))
    # There are some 10^12 of these graphs, so chance never gives the same one three times.
    n, p, seen = 10, 20, set()

    def varies(got: Any, is_last: bool) -> bool:
        seen.add(frozenset(_edges(got)))
        return _has_edges(got, n, p) and (len(seen) > 1 or not is_last)

    yield from [Case((n, p), case(n, p).expected, lambda got: varies(got, False))] * 2
    yield Case((n, p), Described("a random graph, not the same one each time"), lambda got: varies(got, True))


def _states() -> list[dict[int, int]]:
    """By their codes. The last pass 64 bits, and so the precision of a float."""
    states = {_code(position.state): position.state for position in _positions()}
    large = [{0: 1, 1: 1, 3: 2, 8: 1, 9: 2}, {1: 2, 20: 1}, {0: 1, 39: 2}, {0: 2, 33: 1, 41: 2, 70: 1}]
    return sorted([*states.values(), *large], key=_code)


def _code(state: dict[int, int]) -> int:
    return sum(token * 3**vertex for vertex, token in state.items())


def _movers() -> Iterator[Case]:
    return (exactly((state,), 1 + len(state) % 2) for state in _states())


def _codes() -> Iterator[Case]:
    return (exactly((state,), _code(state)) for state in _states())


def _decoded() -> Iterator[Case]:
    return (exactly((_code(state),), state) for state in _states())


def _neighbour_tests() -> Iterator[Case]:
    # Only free vertices are asked about, since a right answer may or may not refuse an occupied one.
    for graph, position in _with_graphs(larger_step=60):
        state = position.state
        for s, j in ((s, j) for s in graph if s not in state for j in (1, 2)):
            yield exactly((graph, s, state, j), all(state.get(v) != j for v in graph[s]), position)


def _valid_moves() -> Iterator[Case]:
    return (in_any_order((graph, p.state), p.valid_moves(), p) for graph, p in _with_graphs(larger_step=20))


def _nearest(graph: Graph, start: int, valid: set[int]) -> tuple[int, set[int]]:
    """The distance to the nearest of `valid`, and those at it. There are none if none can be reached."""
    distance, ring, ball = 0, {start}, {start}
    while ring and not ring & valid:
        distance, ring = distance + 1, {w for v in ring for w in graph[v]} - ball
        ball |= ring
    return distance, ring & valid


@cache
def _nearest_moves() -> list[Case]:
    """Only a far vertex, with a farther one beside it, shows a search that is not breadth first."""
    cases, counts = [], Counter[tuple[int, int]]()
    for graph, position in _with_graphs(larger_step=1):
        if position.to_move == "P1":
            continue
        state, valid = position.state, set(position.valid_moves())
        for last in (v for v in state if state[v] == 1):
            distance, nearest = _nearest(graph, last, valid)
            is_small, kind = len(graph) <= _ALL_UP_TO, (len(graph), distance)
            if nearest and (is_small or (nearest != valid and counts[kind] < _CASES_OF_A_SIZE_AND_DISTANCE)):
                counts[kind] += 1
                cases.append(any_of((graph, state, last), sorted(nearest), position))
    return sorted(cases, key=lambda case: len(case.arguments[0]))


def _alone_and_in_a_row(cases: list[Case]) -> list[Case]:
    """Each with an empty memo. Then again with one memo for each graph, which shows what was stored."""
    in_a_row = (replace(b, keeps_memo=a.arguments[0] == b.arguments[0]) for a, b in pairwise(cases))
    return [*cases, *in_a_row]


def _winners() -> list[Case]:
    return _alone_and_in_a_row([exactly((p.graph, p.state), p.winner() == "P2", p) for p in _positions()])


def _winning_moves() -> list[Case]:
    winnable = (p for p in _positions() if p.to_move == p.winner() == "P2")
    return _alone_and_in_a_row([any_of((p.graph, p.state), p.winning_moves(), p) for p in winnable])


QUESTIONS = {
    "creerGraphe": Question(("n",), _empty_graphs),
    "ajouterArete": Question(("G", "i", "j"), _added_edges, answers_in_place=True),
    "plateau": Question(("n", "p"), _random_graphs),
    "joueur": Question(("etat",), _movers),
    "test": Question(("G", "s", "etat", "j"), _neighbour_tests),
    "possibles": Question(("G", "etat"), _valid_moves),
    "suivant": Question(("G", "etat", "s"), _nearest_moves),
    "gagnantJ2": Question(("G", "etat"), _winners, has_memo=True),
    "jouerJ2": Question(("G", "etat"), _winning_moves, has_memo=True, filled_by="gagnantJ2"),
    "encode": Question(("etat",), _codes),
    "decode": Question(("k",), _decoded),
}
