"""What a failure tells the student: of a changed argument, of a memo, and of an answer in any container."""

import re
from collections import OrderedDict, defaultdict, deque
from typing import Any

import numpy as np
import pandas as pd
import pytest
from wintable import exercises

RIGHT = """
def right(G, etat):
    j = 1 + len(etat) % 2
    return [s for s in G if s not in etat and all(etat.get(v) != j for v in G[s])]
"""
MEMOS = {
    "default argument": """
def possibles(G, etat, memo={}):
    return memo.setdefault(frozenset(etat.items()), right(G, etat))
""",
    "global": """
memo, ORDER = {}, [1, 2]
def possibles(G, etat):
    assert ORDER
    return memo.setdefault(frozenset(etat.items()), right(G, etat))
""",
    "list that only grows": """
def possibles(G, etat, memo=[]):
    memo += right(G, etat)
    return memo
""",
    "cache": """
import functools
@functools.cache
def memo(tokens):
    return right(graph, dict(tokens))
def possibles(G, etat):
    global graph
    graph = G
    return memo(frozenset(etat.items()))
""",
    "set that leads to None": """
def possibles(G, etat, memo=set()):
    if len(G) not in memo:
        memo.add(len(G))
        return right(G, etat)
""",
}


def defined(source: str) -> dict[str, Any]:
    exec(RIGHT + source, names := {})
    return names


def headings(failure: exercises.Failure) -> list[str]:
    return re.findall(r"^  (\w+(?: \w+)?)  ", str(failure), re.MULTILINE)


def test_a_changed_argument_is_shown_before_and_after_and_not_as_the_answer() -> None:
    def jouer(plateau: Any, joueur: int, colonne: int) -> Any:
        plateau[5][colonne] = joueur
        return plateau

    failure = exercises.check(jouer).failure
    assert failure.problem == "changed its argument plateau, though its answer is right: work on a copy"
    assert headings(failure) == ["plateau before", "plateau after", "joueur", "colonne"]
    assert failure.arguments["plateau"][5][0] == 0
    assert failure.expected == failure.got == failure.changed["plateau"] != failure.arguments["plateau"]


def test_every_changed_argument_is_shown_beside_a_wrong_answer() -> None:
    def possibles(G: Any, etat: Any) -> Any:
        G[0].append(0)
        etat[0] = 1
        return [7]

    failure = exercises.check(possibles).failure
    assert failure.problem == "changed its arguments G and etat, and returned a wrong answer"
    assert headings(failure) == ["G before", "G after", "etat before", "etat after", "expected", "got"]
    assert (failure.expected, failure.got, failure.changed) == ([0], [7], {"G": {0: [0]}, "etat": {0: 1}})


def test_an_answer_in_place_is_headed_as_one() -> None:
    failure = exercises.check(ajouterArete=lambda G, i, j: G[i].append(j)).failure
    assert headings(failure) == ["G", "i", "j", "expected G", "G after"]


@pytest.mark.parametrize("kind", MEMOS)
@pytest.mark.parametrize("is_used_first", [False, True])
def test_a_memo_is_named_in_every_check_whoever_has_filled_it(kind: str, is_used_first: bool) -> None:
    names = defined(MEMOS[kind])
    if is_used_first:
        names["possibles"]({0: [], 1: []}, {})
    for source in [names["possibles"], names["possibles"], names]:
        failure = exercises.check(source).failure
        assert "; memo keeps answers between calls" in failure.problem
        assert failure.got != failure.expected
    assert names.get("ORDER", [1, 2]) == [1, 2]


@pytest.mark.parametrize(
    "source",
    [
        "calls = []\ndef possibles(G, etat):\n    calls.append(1)\n    return list(G)",
        "EXTRA = [9]\ndef possibles(G, etat):\n    return right(G, etat) + EXTRA",
    ],
)
def test_neither_a_harmless_store_nor_a_constant_is_called_a_memo(source: str) -> None:
    names = defined(source)
    assert exercises.check(names["possibles"]).failure.problem == "returned a wrong answer"
    assert names.get("EXTRA", [9]) == [9]


BOARD = [[100 + 7 * row + column for column in range(7)] for row in range(6)]
CELLS = [cell for row in BOARD for cell in row]


@pytest.mark.parametrize(
    "answer",
    [
        np.array(BOARD),
        np.array(BOARD, float),
        list(np.array(BOARD)),
        [list(row) for row in np.array(BOARD)],
        tuple(map(tuple, BOARD)),
        deque(map(deque, BOARD)),
        pd.DataFrame(BOARD),
    ],
    ids=lambda answer: type(answer).__name__,
)
def test_a_board_is_shown_whole_with_a_line_for_each_row(answer: Any) -> None:
    got = str(exercises.check(jouer=lambda *_: answer)).split("  got  ")[1]
    rows = [[int(cell) for cell in re.findall(r"\b1\d\d\b", line)] for line in got.splitlines()]
    assert [row for row in rows if row] == BOARD and "..." not in got and "np." not in got


@pytest.mark.parametrize(
    "answer",
    [
        defaultdict(list, enumerate(BOARD)),
        OrderedDict(enumerate(BOARD)),
        dict(enumerate(np.array(BOARD))),
        dict(enumerate(BOARD)).values(),
        (0, np.array(BOARD)),
        [frozenset(row) for row in BOARD],
    ],
    ids=lambda answer: type(answer).__name__,
)
def test_no_container_hides_a_part_of_a_small_answer(answer: Any) -> None:
    text = str(exercises.check(creerGraphe=lambda n: answer))
    assert all(str(cell) in text for cell in CELLS) and "..." not in text


def test_a_huge_array_is_still_cut_short() -> None:
    for answer in (np.zeros((3000, 3000)), np.arange(5000), deque(range(99999))):
        assert len(str(exercises.check(encode=lambda etat, answer=answer: answer))) < 800
