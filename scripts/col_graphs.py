"""Graphs for the benchmarks of Col, as lists of edges."""

import random
from collections.abc import Callable

Edges = list[tuple[int, int]]


def order(edges: Edges) -> int:
    return 1 + max(map(max, edges))


def shuffled_dimacs(edges: Edges, seed: int, n: int = 0) -> list[str]:
    """With isolated vertices, where `n` is more than the edges need."""
    n = max(n, order(edges))
    name = random.Random(seed).sample(range(1, n + 1), n)
    return [f"p edge {n} {len(edges)}", *(f"e {name[u]} {name[v]}" for u, v in edges)]


def of_graph6(text: str) -> Edges:
    """Of a graph on at most 62 vertices."""
    pairs = [(u, v) for v in range(ord(text[0]) - 63) for u in range(v)]
    return [pair for bit, pair in enumerate(pairs) if (ord(text[1 + bit // 6]) - 63) >> (5 - bit % 6) & 1]


def path(n: int) -> Edges:
    return [(v, v + 1) for v in range(n - 1)]


def grid(rows: int, cols: int) -> Edges:
    cells = range(rows * cols)
    return [(v, v + 1) for v in cells if (v + 1) % cols] + [(v, v + cols) for v in cells[:-cols]]


def caterpillar(spine: int, step: int) -> Edges:
    """A path with a leaf on every vertex whose number `step` divides."""
    return path(spine) + [(v, spine + v // step) for v in range(0, spine, step)]


def spider(legs: int) -> Edges:
    """Paths of 1, 2, 3 and more vertices that hang on one centre."""
    firsts = {1 + leg * (leg + 1) // 2 for leg in range(legs)}
    return [(0 if v in firsts else v - 1, v) for v in range(1, 1 + legs * (legs + 1) // 2)]


def staircase(k: int) -> Edges:
    """One of its moves is worth -2^-(2k - 1)."""
    clique = [(u, v) for v in range(k) for u in range(v)]
    return clique + [(v, k + i) for i in range(k) for v in range(i, k)] + [(v, 2 * k + v) for v in range(k)]


# Each has about n vertices, and no pairing.
THIN: dict[str, Callable[[int], Edges]] = {
    "comb": lambda n: caterpillar(n // 2 | 1, 1),
    "path with a leaf on every third vertex": lambda n: caterpillar(3 * n // 4, 3),
    "spider": lambda n: spider(int((2 * n) ** 0.5) - 1),
    "ladder with one leaf": lambda n: [*grid(n // 2, 2), (0, n // 2 * 2)],
    "square of a path": lambda n: path(n | 1) + [(v, v + 2) for v in range((n | 1) - 2)],
    "grid of 3 rows": lambda n: grid(n // 3 | 1, 3),
}
