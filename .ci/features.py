"""Compares the binary in $WINTABLE with networkx and nauty, and tries the certificate checker."""

import copy
import csv
import io
import itertools
import json
import math
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import networkx as nx  # type: ignore[import-untyped, unused-ignore]

CHECKER = Path(__file__).parent.parent / "scripts" / "check_certificate.py"


def output(*command: str, given: str = "") -> str:
    return subprocess.run(command, input=given, text=True, stdout=subprocess.PIPE, check=True).stdout


def wintable(request: str, given: str = "") -> str:
    return output(os.environ["WINTABLE"], *request.split(), "--quiet", given=given)


def table(request: str, given: str = "") -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(wintable(f"col table {request}", given))))


def decode(text: str) -> Any:
    return nx.from_graph6_bytes(text.encode())


def sample_graphs() -> str:
    """Every graph up to 7 vertices, regular graphs and trees, and random graphs of every density."""
    commands = [f"nauty-geng -q {n}" for n in range(1, 8)]
    commands += ["nauty-geng -q -d3 -D3 12", "nauty-geng -q -d4 -D4 10", "nauty-geng -qb 8"]
    commands += [f"nauty-genrang -qg -S{n} -e{p} {n} 8" for n in range(9, 18) for p in range(n - 2, 4 * n, 2)]
    trees = output("nauty-copyg", "-qg", given=output("nauty-gentreeg", "-q", "11"))
    return "".join(output(*command.split()) for command in commands) + trees


def has_pairing(graph: Any) -> bool:
    """Tries every automorphism that moves all vertices, vertex by vertex."""

    def extend(image: list[int]) -> bool:
        v = len(image)
        if v == len(graph):
            return all(image[w] == u or graph.has_edge(u, w) for u, w in enumerate(image))
        fitting = (w for w in graph if w != v and w not in image and graph.degree(w) == graph.degree(v))
        return any(
            all(graph.has_edge(u, v) == graph.has_edge(image[u], w) for u in range(v)) and extend([*image, w])
            for w in fitting
        )

    return extend([])


def expected_features(graph: Any) -> dict[str, object]:
    degrees = [degree for _, degree in graph.degree]
    girth = nx.girth(graph)
    return {
        "components": nx.number_connected_components(graph),
        "isolated": nx.number_of_isolates(graph),
        "leaves": degrees.count(1),
        "min_degree": min(degrees),
        "max_degree": max(degrees),
        "triangles": sum(nx.triangles(graph).values()) // 3,
        "girth": "" if girth == math.inf else girth,
        "diameter": nx.diameter(graph) if nx.is_connected(graph) else "",
        "bipartite": nx.is_bipartite(graph),
        "independence": nx.max_weight_clique(nx.complement(graph), weight=None)[1],
        "matching": len(nx.max_weight_matching(graph)),
        "pairing": has_pairing(graph),
    }


def check_features(graphs: str) -> None:
    rows = table("--input - --features", graphs)
    groups = re.findall(r"groupsize=(\S+)", output("nauty-countg", "-q", "-V", "--a", given=graphs))
    assert len(rows) == len(groups) == len(graphs.split()) > 3000
    for row, group in zip(rows, groups, strict=True):
        for name, value in expected_features(decode(row["graph"])).items():
            assert row[name] == str(value).lower(), (name, value, row)
        assert math.isclose(int(row["automorphisms"]), float(group), rel_tol=1e-9), (group, row)
        assert row["pairing"] == "false" or row["winner"] == "P2", row
    print(f"features agree on {len(rows)} graphs")


def check_keys(graphs: str) -> None:
    graphs += output("nauty-geng", "-q", "8") + output("nauty-geng", "-q", "-d3", "-D3", "14")
    graphs = output("nauty-ranlabg", "-q", "-S1", "-m3", given=graphs)
    keys = [row["canonical"] for row in table("--input - --canonical", graphs)]
    labels = output("nauty-labelg", "-q", given=graphs).split()
    assert len(set(keys)) == len(set(labels)) == len(set(zip(keys, labels, strict=True)))
    assert output("nauty-labelg", "-q", given="\n".join(keys) + "\n").split() == labels
    assert len(table("--input - --unique", graphs)) == len(set(labels))
    print(f"{len(keys)} keys fall into labelg's {len(set(labels))} classes")


def check_families() -> None:
    for request, expected in {
        "cycle --n 9": nx.cycle_graph(9),
        "star --n 9": nx.star_graph(8),
        "path --n 9": nx.path_graph(9),
        "complete --n 9": nx.complete_graph(9),
        "wheel --n 9": nx.wheel_graph(9),
        "bipartite --left 3 --right 5": nx.complete_bipartite_graph(3, 5),
        "grid --rows 3 --cols 5": nx.grid_2d_graph(3, 5),
        "cylinder --rows 3 --cols 5": nx.grid_2d_graph(3, 5, periodic=(False, True)),
        "torus --rows 3 --cols 5": nx.grid_2d_graph(3, 5, periodic=True),
        "hypercube --dim 4": nx.hypercube_graph(4),
        "petersen --n 10 --k 2": nx.petersen_graph(),
    }.items():
        numbered = nx.convert_node_labels_to_integers(expected, ordering="sorted")
        assert nx.utils.edges_equal(decode(table(request)[0]["graph"]).edges, numbered.edges), request
    assert all(nx.is_tree(decode(row["graph"])) for row in table("tree --n 1..14 --samples 20"))
    print("the families are networkx's")


def accepts(certificates: str) -> bool:
    with tempfile.NamedTemporaryFile("w") as file:
        print(certificates, end="", file=file, flush=True)
        result = subprocess.run(
            [sys.executable, CHECKER, file.name], capture_output=True, text=True, check=False
        )
    assert result.returncode == 0 or "is rejected" in result.stderr, result.stderr
    return result.returncode == 0


def losing_replies(certificate: dict[str, Any]) -> Iterator[tuple[int, int]]:
    """The branches at the start, where P1 moves, each with P2's legal replies that lose by plain search."""
    graph = nx.Graph(certificate["edges"])

    @cache
    def mover_wins(own: frozenset[int], other: frozenset[int]) -> bool:
        valid = (v for v in graph if v not in own | other and own.isdisjoint(graph[v]))
        return any(not mover_wins(other, own | {v}) for v in valid)

    for move, reply in itertools.permutations(graph, 2):
        if mover_wins(frozenset([move]), frozenset([reply])):
            yield move, reply


def check_certificates() -> None:
    def certify(request: str) -> str:
        return wintable(f"col verify {request} --strategy perfect -o {os.devnull} --certificate -")

    for request in ["connected --n 1..7", "random --n 12 --p all", "grid --rows 3 --cols 5 --play 0,7,2"]:
        assert accepts(certify(request)), request
    good = json.loads(certify("path --n 7"))
    assert good["winner"] == "P2" and accepts(json.dumps(good))
    forgeries = [{**good, "winner": "P1", "first_move": 0}, {**good, "n": 8}, {**good, "version": 2}]
    for move, reply in losing_replies(good):
        forgeries.append(copy.deepcopy(good))
        forgeries[-1]["positions"][0][move][1] = reply
    assert len(forgeries) > 10
    for index, branches in enumerate(good["positions"]):
        if branches:
            forgeries.append(copy.deepcopy(good))
            forgeries[-1]["positions"][index].pop(index % len(branches))
    assert not any(accepts(json.dumps(forgery)) for forgery in forgeries) and not accepts("")
    print(f"the checker accepts our certificates, and rejects {len(forgeries)} forgeries")


if __name__ == "__main__":
    check_families()
    check_features(sample_graphs())
    check_keys(sample_graphs())
    check_certificates()
