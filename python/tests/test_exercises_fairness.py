"""Right work passes in whatever way it is written and saved, and wrong work that looks right fails."""

import csv
import json
import textwrap
from pathlib import Path

import pytest
from wintable import exercises

HOMEWORK = Path(__file__).with_name("homework")
MEMO = (HOMEWORK / "global-memo.py").read_text()
RULES = MEMO[: MEMO.index("PG2 = {}")]
CONNECT4 = (HOMEWORK / "lowest-column.py").read_text()
OWN_TEST = "\ngagnantJ2({0: [1], 1: [0, 2], 2: [1]}, {})\n"


def verdicts(report):
    found = {name: "failed" if failure else "passed" for name, failure in report.results.items()}
    return found | dict.fromkeys(report.missing, "missing")


@pytest.fixture
def check(tmp_path):
    def check_text(text):
        (tmp_path / "a.py").write_text(text, encoding="utf-8")
        return exercises.check(tmp_path / "a.py", timeout=60)

    return check_text


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


def test_each_sample_gets_its_verdicts():
    table = exercises.check_folder(HOMEWORK, timeout=60, time_limit=600).set_index("file")
    rows = list(csv.DictReader((HOMEWORK / "verdicts.csv").read_text().splitlines()))
    assert sorted(row["file"] for row in rows) == list(table.index)
    for row in rows:
        expected = dict(verdict.split("=") for verdict in row["verdicts"].split())
        assert table.loc[row["file"], list(expected)].to_dict() == expected, row["what"]


MEMOS = {
    "filled by a test": MEMO + OWN_TEST,
    "another name": changed(MEMO + OWN_TEST, "PG2", "memo"),
    "made only by the tests": changed(MEMO, "PG2 = {}", "if __name__ == '__main__':\n    PG2 = {}"),
    "a defaultdict": changed(MEMO, "PG2 = {}", "import collections\nPG2 = collections.defaultdict(bool)"),
    "a default argument": changed(
        changed(MEMO + OWN_TEST, "PG2", "table"), "J2(G, etat):", "J2(G, etat, table=table):"
    ),
    "an attribute": changed(changed(MEMO, "PG2 = {}", ""), "PG2", "gagnantJ2.memo") + "gagnantJ2.memo = {}",
    "beside constants and a counter": changed(
        changed(MEMO + OWN_TEST, "PG2", "memo"),
        "def gagnantJ2(G, etat):\n",
        "appels, AUTRE = [0], {1: 2, 2: 1}\ndef gagnantJ2(G, etat):\n    appels[0] += AUTRE[1]\n",
    ),
    "made anew by jouerJ2": changed(
        MEMO,
        "def jouerJ2(G, etat):\n",
        "def jouerJ2(G, etat):\n    global PG2\n    PG2 = {}\n    gagnantJ2(G, etat)\n",
    ),
    "filled once for each graph": changed(MEMO, "gagnantJ2", "remplir")
    + textwrap.dedent("""
        dernier = None
        def gagnantJ2(G, etat):
            global dernier
            if G != dernier:
                PG2.clear()
                remplir(dernier := G, {})
            return PG2[encode(etat)]
        """),
    "lru_cache": RULES
    + textwrap.dedent("""
        from functools import lru_cache
        @lru_cache(None)
        def gagne(jetons):
            j = joueur(etat := dict(jetons))
            return (any if j == 2 else all)(gagne(jetons | {(s, j)}) for s in possibles(graphe, etat))
        def gagnantJ2(G, etat):
            global graphe
            graphe = G
            return gagne(frozenset(etat.items()))
        def jouerJ2(G, etat):
            return next(s for s in possibles(G, etat) if gagnantJ2(G, etat | {s: 2}))
        """),
    "a decorator": RULES
    + textwrap.dedent("""
        class Memo:
            def __init__(self, f):
                self.f, self.vus = f, {}
            def __call__(self, G, etat):
                if encode(etat) not in self.vus:
                    self.vus[encode(etat)] = self.f(G, etat)
                return self.vus[encode(etat)]
        @Memo
        def gagnantJ2(G, etat):
            j = joueur(etat)
            return (any if j == 2 else all)(gagnantJ2(G, etat | {s: j}) for s in possibles(G, etat))
        jouerJ2 = lambda G, etat: max(s for s in possibles(G, etat) if gagnantJ2(G, etat | {s: 2}))
        """),
}


@pytest.mark.parametrize("kind", MEMOS)
def test_a_memo_starts_empty_for_each_graph(check, kind):
    report = check(MEMOS[kind])
    assert report.passed and {"gagnantJ2", "jouerJ2"} <= report.results.keys(), report


def test_a_notebooks_memo_is_left_as_it_was():
    exec(MEMO + OWN_TEST, names := {})
    memo, before = names["PG2"], dict(names["PG2"])
    assert exercises.check(names).passed and exercises.check(names["jouerJ2"]).passed
    assert names["PG2"] is memo and memo == before != {}


@pytest.mark.parametrize(
    ("old", "new"), [("k = encode(etat)", "k = len(etat)"), ("k = encode(etat)", "k = frozenset(etat)")]
)
def test_a_memo_with_a_wrong_key_fails(check, old, new):
    assert verdicts(check(changed(MEMO, old, new)))["gagnantJ2"] == "failed"


def test_a_move_found_without_the_winners_help_does_not_fail_with_it(check):
    text = changed(MEMOS["lru_cache"], "if gagnantJ2(G", "if juste(G") + "juste = gagnantJ2\n"
    found = verdicts(check(text + "def gagnantJ2(G, etat):\n    raise NotImplementedError"))
    assert (found["gagnantJ2"], found["jouerJ2"]) == ("failed", "passed")


SEARCH = """
def suivant(G, etat, s):
    libres, file, vus = possibles(G, etat), [s], {{s}}
    while file:
        u = file.{take}
        if u in libres:
            return u
        vus.add(u)
        for v in {neighbours}:
            if v in libres and {looks_ahead}:
                return v
            if v not in vus:
                file.append(v)
                vus.add(v if {marks_early} else u)
"""


@pytest.mark.parametrize("marks_early", [False, True])
@pytest.mark.parametrize("looks_ahead", [False, True])
@pytest.mark.parametrize("neighbours", ["G[u]", "G[u][::-1]", "sorted(G[u])", "sorted(G[u])[::-1]"])
@pytest.mark.parametrize("take", ["pop(0)", "pop()", "pop(file.index(min(file)))", "pop(len(file) > 3)"])
def test_only_a_queue_finds_the_nearest(take, neighbours, looks_ahead, marks_early):
    exec(RULES + SEARCH.format(**locals()), names := {})
    assert exercises.check(names["suivant"]).passed == (take == "pop(0)")


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_a_search_that_is_right_only_nearby_fails(depth):
    take = f"pop(0 if len(chemin(G, s, file[0])) <= {depth} else -1)"
    search = SEARCH.format(take=take, neighbours="G[u]", looks_ahead=True, marks_early=True)
    path = "import networkx as nx\nchemin = lambda G, s, u: nx.shortest_path(nx.Graph(G), s, u)\n"
    exec(RULES + path + search, names := {})
    assert exercises.check(names["suivant"]).failure.problem == "returned a wrong answer"


def test_either_spelling_counts(check):
    text = (HOMEWORK / "breadth-first.py").read_text()
    exec(text, names := {})
    for report in (
        exercises.check(names["suisvant"]),
        exercises.check(suisvant=names["suisvant"]),
        check(text + "def suivant(j):\n    return 3 - j"),
        check(changed(text, "suisvant", "suivant") + "def suisvant(G, etat, s):\n    pass"),
    ):
        assert verdicts(report)["suivant"] == "passed"


@pytest.mark.parametrize(("player", "best"), [(1, "max"), (2, "min")])
@pytest.mark.parametrize("swapped", [None, *range(6)])
def test_greedy_ties_go_to_the_lowest_column(player, best, swapped):
    order = list(range(7))
    if swapped is not None:
        order[swapped : swapped + 2] = swapped + 1, swapped
    moves = f"(jouer(P, {player}, c) for c in {order} if P[0][c] == 0)"
    exec(f"{CONNECT4}\nglouton = lambda P, score: {best}({moves}, key=score)", names := {})
    assert exercises.check(**{f"strategie_j{player}_glouton": names["glouton"]}).passed == (swapped is None)


@pytest.mark.parametrize(
    ("parameter", "weights", "verdict"),
    [
        (", dicoS", "dicoS", "passed"),
        (", *, dicoS=dico_score", "dicoS", "passed"),
        (", dicoS=None", "(dicoS or dico_score)", "passed"),
        (", poids=dico_score", "poids", "passed"),
        ("", "dico_score", "passed"),
        (", bavard=False", "(None if bavard else dico_score)", "passed"),
        (", dicoS", "dico_score", "failed"),
        (", dicoS=None", "dico_score", "failed"),
        (", *, dicoS=dico_score", "dico_score", "failed"),
        (", poids=dico_score", "dico_score", "failed"),
        (", dicoS={}", "dicoS", "failed"),
    ],
)
def test_weights_that_are_taken_must_be_used(check, parameter, weights, verdict):
    text = changed(changed(CONNECT4, ", dicoS=dico_score", parameter), "dicoS.get", f"{weights}.get")
    assert verdicts(check(text))["score_segment"] == verdict


@pytest.mark.parametrize("start", ["from numpy import *", "from codecs import *", "from base64 import *"])
def test_a_librarys_function_is_not_the_students(check, start):
    text = f"{start}\ndef joueur(etat):\n    return 1 + len(etat) % 2\n"
    exec(text, names := {})
    for report in (check(text), exercises.check(names)):
        assert report.results == {"joueur": None} and {"test", "encode", "decode"} <= {*report.missing}


def test_a_late_import_does_not_hide_the_students_function(check):
    report = check(RULES + "from codecs import *")
    assert verdicts(report)["encode"] == "passed" and "put back" in report.notes[0]


def test_functions_from_the_students_own_module_count(check, tmp_path):
    (tmp_path / "regles.py").write_text(MEMO)
    report = check("from regles import *")
    assert report.passed and len(report.results) == 6


GAPS = [
    "def decode(k):\n    while # à compléter\n        pass",
    "def decode(k):\n    # à compléter",
    "def decode(k)\n    return {}",
    "def decode(k, ...):\n    return {}",
    "def decode(k):\n    return dict(",
    "def decode(k):\n    return [1, 2)",
    "def decode(k):\n    return ???",
    "def decode(k):\n    return 'l'état'",
    'def decode(k):\n    """Renvoie\n    return {}',
    'def decode(k):\n    """Renvoie\nun état\n    """\n    return … ',
    "def decode(k):\n    a = 1\n  b = 2",
    "def decode(k):\n\tif k:\n        return {}",
    "def decode(k):\n    break",
    "@staticmethod\ndef decode(k):\n    k =",
]
AT_THE_MARGIN = '''
def test(G, s, etat, j):
    """Vrai si
def possibles(G, etat): aucun voisin
    """
# Un commentaire.
    return all(etat.get(v) != j for v in G[s])
try:
    UN = [
1,
]
except NameError:
    pass
else:
    DEUX = (UN[0] + 6
% 5)
import functools
@(
    lambda f: lambda etat: UN[0] + f(etat)
)
@functools.wraps(len)
def joueur(etat):
    return len(etat) % \\
DEUX
'''


@pytest.mark.parametrize("gap", GAPS)
def test_an_unfinished_function_fails_alone(check, gap):
    report = check(f"{RULES[RULES.index('def possibles') :]}{gap}\n{AT_THE_MARGIN}")
    assert report.results.pop("decode").problem.startswith("cannot run: decode has a SyntaxError at line ")
    assert report.results == dict.fromkeys(["joueur", "test", "possibles", "encode"])


def test_a_gap_is_named_with_its_line_and_spares_an_earlier_version(check):
    report = check(RULES + "Question 5 : c'est linéaire.\ndef encode(etat):\n    return +\n")
    assert report.passed and "encode" in report.results
    assert [note.split(":")[0] for note in report.notes] == [f"SyntaxError at line {n}" for n in (13, 15)]


@pytest.mark.parametrize(
    "line",
    [
        "randint?",
        "random.randint??",
        "?len",
        "np.*load*?",
        "%time 1",
        "%%time",
        "!ls",
        "x = !ls",
        "t = %time 1",
    ]
    + ["if True:\n    %time 1", "if True:\n    len?  # aide"],
)
def test_ipythons_own_lines_cost_nothing(tmp_path, line):
    sources = [f"{line}\n{RULES}{line}", textwrap.indent(MEMO[len(RULES) :], "  ")]
    cells = [{"cell_type": "code", "source": source.splitlines(keepends=True)} for source in sources]
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": cells}))
    report = exercises.check(tmp_path / "a.ipynb")
    assert report.passed and len(report.results) == 6 and report.notes == []


COL_WORK = "def joueur(e):\n    return 1 + len(e) % 2\n"
CONNECT4_WORK = "def coups_possibles(p):\n    return [c for c in range(7) if p[0][c] == 0]\n"


@pytest.mark.parametrize(
    ("work", "helpers", "expected"),
    [
        (COL_WORK, ["coups_possibles(G, etat)"], {"joueur": "passed"}),
        (
            COL_WORK,
            ["jouer(plateau, etat, s)", "minimax(G, etat, p)", "score_plateau(G, e)"],
            {"joueur": "passed"},
        ),
        (CONNECT4_WORK, ["possibles(plateau)", "suivant(j)"], {"coups_possibles": "passed"}),
        (CONNECT4_WORK, ["joueur(etat)", "plateau(n, p)", "encode(etat)"], {"coups_possibles": "passed"}),
        ("", ["possibles(G, etat)", "coups_possibles(G, etat)", "jouer(G, e, s)"], {"possibles": "failed"}),
        ("", ["jouer(p, j, c)", "possibles(p)", "test()"], {"jouer": "failed"}),
        (COL_WORK + CONNECT4_WORK, [], {"joueur": "passed", "coups_possibles": "passed"}),
        (COL_WORK, ["jouer(plateau, joueur, colonne)"], {"joueur": "passed", "jouer": "failed"}),
    ],
)
def test_helpers_do_not_choose_the_exercise(check, work, helpers, expected):
    found = verdicts(check(work + "".join(f"def {helper}:\n    return 0\n" for helper in helpers)))
    assert {name: verdict for name, verdict in found.items() if verdict != "missing"} == expected
