"""Tells which exercise a file answers. A helper in one may well bear a name from the other."""

import inspect
from collections.abc import Callable, Mapping, Sequence

from wintable.exercises import _col, _connect4
from wintable.exercises._cases import Function

EXERCISES = {"col": _col.QUESTIONS, "connect4": _connect4.QUESTIONS}
QUESTIONS = _col.QUESTIONS | _connect4.QUESTIONS
# No helper is given one of these names.
_TELLING_NAMES = {
    "creerGraphe",
    "ajouterArete",
    "gagnantJ2",
    "score_segment",
    "strategie_j1_glouton",
    "strategie_j2_glouton",
}


def exercises_answered(held: Mapping[str, Sequence[Function]], passes: Callable[[str], bool]) -> list[str]:
    """Those with a function that is surely theirs; failing that, the one whose functions fit best."""
    names = {
        exercise: [name for name in questions if name in held] for exercise, questions in EXERCISES.items()
    }
    if not all(names.values()):
        return [exercise for exercise in names if names[exercise]]
    fits = {name: max(_fit(name, function) for function in held[name]) for name in held}

    def is_sure(exercise: str) -> bool:
        own = names[exercise]
        return any(_is_telling(name, fits[name]) for name in own) or any(map(passes, own))

    weights = {exercise: sum(fits[name] for name in names[exercise]) for exercise in names}
    best = [exercise for exercise in names if weights[exercise] == max(weights.values())]
    return list(filter(is_sure, names)) or best


def _is_telling(name: str, fit: int) -> bool:
    """By its name, or by the exercise's own heading with a graph or a board in it."""
    return name in _TELLING_NAMES or (fit == 2 and QUESTIONS[name].parameters[0] in ("G", "plateau"))


def _fit(name: str, function: Function) -> int:
    """0 if it cannot take the question's arguments, 2 if it also gives them the exercise's names, else 1."""
    parameters = QUESTIONS[name].parameters
    try:
        signature = inspect.signature(function)
        weights = {"dicoS": "dicoS"} if "dicoS" in signature.parameters else {}
        given = signature.bind(*parameters, **weights).arguments
    except TypeError:
        return 0
    except ValueError:
        return 1
    return 2 if all(parameter == argument for parameter, argument in given.items()) else 1
