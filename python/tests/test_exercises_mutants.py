"""The checker fails a slightly changed solution just when a second, independent marker finds it wrong.

A seeded sample of the changes is tried. With ALL_MUTANTS=1, all are; `pytest -s` prints the counts.
"""

import ast
import functools
import os
import random
from collections import Counter
from pathlib import Path

import pytest
from mutation import mutants
from second_marker import MARKERS, is_right
from wintable import exercises

SAMPLE = None if os.environ.get("ALL_MUTANTS") else 6
SOLUTIONS = {
    path.stem: {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)} | {"": tree}
    for path in sorted(Path(__file__).with_name("solutions").glob("*.py"))
    for tree in [ast.parse(path.read_text())]
}


class Steps:
    """Ends an endless mutant by a count of its calls and loops, so that no verdict hangs on a clock."""

    def __init__(self, limit):
        self.limit = self.left = limit

    def take(self):
        self.left -= 1
        if self.left < 0:
            raise RuntimeError("it does not end")

    def renewed_for(self, function):
        @functools.wraps(function)
        def renewed(*arguments):
            self.left = self.limit
            return function(*arguments)

        return renewed


def loader(solution, name, mutant):
    """The mutant is defined after the solution, and so takes the place of its original."""
    changed = ast.parse(mutant)
    for node in ast.walk(changed):
        if isinstance(node, ast.FunctionDef | ast.While):
            node.body.insert(0, ast.parse("steps.take()").body[0])
    code = compile(ast.Module(solution[""].body + changed.body, []), "mutant", "exec")

    def load():
        names = {"steps": Steps(200_000 if name in ("gagnantJ2", "suivant", "suisvant") else 10_000)}
        exec(code, names)
        return names | {name: names["steps"].renewed_for(names[name])}

    return load


def own_definitions(solution, name):
    """The function, and the helpers that it calls and that are no question themselves."""
    called = {node.id for node in ast.walk(solution[name]) if isinstance(node, ast.Name)}
    return [
        solution[name],
        *(solution[helper] for helper in sorted(called & solution.keys() - MARKERS.keys())),
    ]


def checker_passes(name, load):
    try:
        function = load()[name]
    except NameError:
        # A default argument has become a name that does not exist yet.
        return False
    return exercises.check(**{name: function}, timeout=600).passed


@pytest.fixture(scope="module")
def counts():
    yield (counted := Counter())
    print(f"\n{dict(counted)}")


@pytest.mark.parametrize(
    ("style", "name"), [(style, name) for style in SOLUTIONS for name in SOLUTIONS[style] if name in MARKERS]
)
def test_a_small_change_is_caught_unless_it_changes_nothing(counts, style, name):
    solution, chance = SOLUTIONS[style], random.Random(f"{style} {name}")
    assert is_right(name, loader(solution, name, ""))
    changes = [text for definition in own_definitions(solution, name) for text in mutants(definition, chance)]
    chance.shuffle(changes)
    loads = {text: loader(solution, name, text) for text in changes[:SAMPLE]}
    wrong = {text for text in loads if not is_right(name, loads[text])}
    caught = {text for text in loads if not checker_passes(name, loads[text])}
    counts.update({"mutants": len(loads), "wrong": len(wrong), "caught": len(wrong & caught)})
    counts.update({"right but failed": len(caught - wrong)})
    assert not wrong - caught, "\n\n".join(["These are wrong, and pass:", *wrong - caught])
    assert not caught - wrong, "\n\n".join(["These are right, and fail:", *caught - wrong])
    assert wrong
