"""Decides whether a solution is right, with no code, case or answer of wintable's.

It works from the rules alone, by plain search, on its own random graphs and games.
"""

import copy
import math
import random
from functools import cache
from itertools import combinations

import numpy as np

LINES = [
    [(i + k * di, j + k * dj) for k in range(4)]
    for i in range(6)
    for j in range(7)
    for di, dj in [(0, 1), (1, 0), (1, 1), (-1, 1)]
    if 0 <= i + 3 * di < 6 and j + 3 * dj < 7
]


def is_right(name, load):
    """`load` gives the solution's names, freshly run."""
    try:
        return all(MARKERS[name](load))
    except Exception:
        return False


def call(function, *arguments):
    given = copy.deepcopy(arguments)
    got = function(*given)
    assert given == arguments and got is not None
    return got


def graph_of(n, edges):
    return {v: [a + b - v for a, b in edges if v in (a, b)] for v in range(n)}


def is_same_graph(got, graph):
    return {v: sorted(others) for v, others in got.items()} == {v: sorted(graph[v]) for v in graph}


def mover(state):
    return 1 + len(state) % 2


def legal(graph, state):
    return [v for v in graph if v not in state and mover(state) not in [state.get(w) for w in graph[v]]]


@cache
def col_games(count, most_vertices):
    chance, games = random.Random(1), []
    for _ in range(count):
        n = chance.randint(1, most_vertices)
        pairs = list(combinations(range(n), 2))
        graph = graph_of(n, chance.sample(pairs, min(len(pairs), chance.randint(n // 2, 2 * n))))
        states = [{}]
        while moves := legal(graph, states[-1]):
            states.append({**states[-1], chance.choice(moves): mover(states[-1])})
        games.append((graph, states))
    return games


def col_positions(count, most_vertices):
    return [(graph, state) for graph, states in col_games(count, most_vertices) for state in states]


def p2_wins(graph, state):
    outcomes = (p2_wins(graph, {**state, v: mover(state)}) for v in legal(graph, state))
    return any(outcomes) if mover(state) == 2 else all(outcomes)


def empty_graph(load):
    for n in range(1, 30):
        got = load()["creerGraphe"](n)
        yield is_same_graph(got, graph_of(n, [])) and len({id(others) for others in got.values()}) == n


def added_edge(load):
    add = load()["ajouterArete"]
    for graph, _ in col_games(60, 8):
        for i, j in ((i, j) for i in graph for j in graph if i != j and j not in graph[i]):
            add(changed := copy.deepcopy(graph), i, j)
            yield is_same_graph(changed, {**graph, i: [*graph[i], j], j: [*graph[j], i]})


def random_graph(load):
    draw = load()["plateau"]
    random.seed(1)
    sizes = [(n, p) for n in range(1, 10) for p in range(n * (n - 1) // 2 + 1)]
    for n, p in sizes * 4:
        got = draw(n, p)
        edges = [(u, v) for u, v in combinations(range(n), 2) if v in got[u]]
        yield len(edges) == p and is_same_graph(got, graph_of(n, edges))
    yield len({str(draw(12, 30)) for _ in range(4)}) > 1


def turn(load):
    function = load()["joueur"]
    return (call(function, state) == mover(state) for _, state in col_positions(200, 20))


def neighbours(load):
    function = load()["test"]
    for graph, state in col_positions(60, 14):
        for v, player in ((v, player) for v in graph if v not in state for player in (1, 2)):
            yield call(function, graph, v, state, player) == (player not in [state.get(w) for w in graph[v]])


def valid_moves(load):
    function = load()["possibles"]
    for graph, state in col_positions(200, 20):
        yield sorted(call(function, graph, state)) == legal(graph, state)


@cache
def nearest_questions():
    questions = []
    for graph, states in col_games(2500, 20):
        for state in states[1::2][-2:]:
            last, moves = list(state)[-1], legal(graph, state)
            distances = {last: 0}
            for steps in range(len(graph)):
                distances = {w: steps + 1 for v in distances for w in graph[v]} | distances
            if reached := [distances[v] for v in moves if v in distances]:
                questions.append((graph, state, last, [v for v in moves if distances.get(v) == min(reached)]))
    return questions


def nearest(load):
    names = load()
    function = names.get("suivant") or names["suisvant"]
    return (call(function, *arguments) in right for *arguments, right in nearest_questions())


def winner(load):
    for graph, states in col_games(250, 8):
        # Both ways through the game, with the memo that each leaves.
        for order in (states, states[::-1]):
            function = load()["gagnantJ2"]
            yield from (call(function, graph, state) == p2_wins(graph, state) for state in order)


def winning_move(load):
    for graph, state in col_positions(400, 8):
        if mover(state) == 2 and p2_wins(graph, state):
            names = load()
            names["gagnantJ2"](graph, dict(state))
            move = call(names["jouerJ2"], graph, state)
            yield move in legal(graph, state) and p2_wins(graph, {**state, move: 2})


def coded_states():
    states = [state for _, state in col_positions(100, 12) + col_positions(5, 80)]
    return [(state, sum(token * 3**v for v, token in state.items())) for state in states]


def code(load):
    function = load()["encode"]
    return (call(function, state) == number for state, number in coded_states())


def state_of_code(load):
    function = load()["decode"]
    return (call(function, number) == state for state, number in coded_states())


def columns(board):
    return [j for j in range(7) if board[0][j] == 0]


def dropped(board, player, j):
    row = max(i for i in range(6) if board[i][j] == 0)
    return tuple(line[:j] + (player,) + line[j + 1 :] if i == row else line for i, line in enumerate(board))


def usual(ones, twos):
    return 0 if ones and twos else math.copysign(math.inf, ones - twos) if 4 in (ones, twos) else ones - twos


def unusual(ones, twos):
    return 0 if ones and twos else [0, 4, 9, 31, math.inf][ones] - [0, 5, 11, 37, math.inf][twos]


def line_score(board, line, weigh):
    tokens = [board[i][j] for i, j in line]
    return weigh(tokens.count(1), tokens.count(2))


@cache
def board_score(board, weigh):
    return sum(line_score(board, line, weigh) for line in LINES)


def is_over(board):
    return math.isinf(board_score(board, usual)) or not columns(board)


@cache
def boards():
    """With the player to move. In every other game both avoid a win, so the board fills up."""
    chance, met = random.Random(1), []
    for game in range(40):
        board, player = ((0,) * 7,) * 6, 1
        met.append((board, player))
        while not is_over(board):
            nexts = [dropped(board, player, j) for j in columns(board)]
            board = chance.choice([after for after in nexts if game % 2 and not is_over(after)] or nexts)
            met.append((board, player := 3 - player))
    return met


def lists(board):
    return [list(line) for line in board]


def tuples(board):
    return tuple(map(tuple, board.tolist() if isinstance(board, np.ndarray) else board))


def drop(load):
    function = load()["jouer"]
    for board, player in boards():
        for j in columns(board):
            yield tuples(call(function, lists(board), player, j)) == dropped(board, player, j)


def open_columns(load):
    function = load()["coups_possibles"]
    for board, _ in boards():
        if not math.isinf(board_score(board, usual)):
            yield sorted(call(function, lists(board))) == columns(board)


def weighings(function):
    yield usual, ()
    if "dicoS" in getattr(function, "__wrapped__", function).__code__.co_varnames:
        yield unusual, ({(a, b): unusual(a, b) for a in range(5) for b in range(5 - a)},)


def segment(load):
    function = load()["score_segment"]
    for weigh, given in weighings(function):
        for board, line in ((board, line) for board, _ in boards() if is_over(board) for line in LINES):
            (i, j), (next_i, next_j) = line[:2]
            got = call(function, lists(board), i, j, next_i - i, next_j - j, *given)
            yield got == line_score(board, line, weigh)


def whole_board(load):
    function = load()["score_plateau"]
    for weigh, given in weighings(function):
        yield from (
            call(function, lists(board), *given) == board_score(board, weigh) for board, _ in boards()
        )


@cache
def value(board, player, depth, weigh):
    if depth == 0 or is_over(board):
        return board_score(board, weigh)
    values = [value(dropped(board, player, j), 3 - player, depth - 1, weigh) for j in columns(board)]
    return max(values) if player == 1 else min(values)


def best_boards(board, player, depth, weigh):
    nexts = [dropped(board, player, j) for j in columns(board)]
    best = value(board, player, depth + 1, weigh)
    return [after for after in nexts if value(after, 3 - player, depth, weigh) == best]


def heuristic(weigh):
    return lambda board, _weights=None: board_score(tuples(board), weigh)


def open_boards(player):
    return [board for board, to_move in boards() if to_move == player and not is_over(board)]


def greedy(name, player):
    def marker(load):
        function = load()[name]
        for board, weigh in ((board, weigh) for weigh in (usual, unusual) for board in open_boards(player)):
            got = call(function, lists(board), heuristic(weigh))
            yield tuples(got) == best_boards(board, player, 0, weigh)[0]

    return marker


def search(name, *players):
    def marker(load):
        function = load()[name]
        # The deeper, the fewer boards, but all those that have few moves left.
        for depth, weigh, step in [(0, unusual, 2), (1, usual, 3), (2, unusual, 20), (3, usual, 120)]:
            for player in players:
                sign = [1 if player == 1 else -1] if len(players) > 1 else []
                for index, board in enumerate(open_boards(player), 1):
                    if index % step == 0 or len(columns(board)) <= 3:
                        got = call(function, lists(board), depth, heuristic(weigh), *sign)
                        yield tuples(got) in best_boards(board, player, depth, weigh)

    return marker


MARKERS = {
    "creerGraphe": empty_graph,
    "ajouterArete": added_edge,
    "plateau": random_graph,
    "joueur": turn,
    "test": neighbours,
    "possibles": valid_moves,
    "suivant": nearest,
    "suisvant": nearest,
    "gagnantJ2": winner,
    "jouerJ2": winning_move,
    "encode": code,
    "decode": state_of_code,
    "jouer": drop,
    "coups_possibles": open_columns,
    "score_segment": segment,
    "score_plateau": whole_board,
    "strategie_j1_glouton": greedy("strategie_j1_glouton", 1),
    "strategie_j2_glouton": greedy("strategie_j2_glouton", 2),
    "maximin": search("maximin", 1),
    "minimax": search("minimax", 2),
    "negamax": search("negamax", 1, 2),
}
