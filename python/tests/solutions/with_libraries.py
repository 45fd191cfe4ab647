"""Both exercises again, with other types, other orders, and the last of equal moves where any will do."""

import math
import random
from itertools import combinations

import networkx as nx
import numpy as np


def creerGraphe(n):
    return {i: set() for i in reversed(range(n))}


def ajouterArete(G, i, j):
    G[i], G[j] = [j, *G[i]], [i, *G[j]]
    return G


def plateau(n, p):
    graphe = nx.empty_graph(n)
    graphe.add_edges_from(random.sample(list(combinations(range(n), 2)), p))
    return nx.to_dict_of_lists(graphe)


def joueur(state):
    return 2 if list(state.values()).count(1) > list(state.values()).count(2) else 1


def test(graph, vertex, state, player):
    return np.all([vertex not in state] + [state.get(v) != player for v in graph[vertex]])


def possibles(G, etat):
    return {s: True for s in reversed(G) if s not in etat and all(etat.get(v) != joueur(etat) for v in G[s])}


def suivant(G, etat, s):
    distances = nx.shortest_path_length(nx.Graph(G), s)
    return min(possibles(G, etat), key=lambda v: distances.get(v, math.inf))


def gagnantJ2(G, etat, memo=None):
    memo, code, j = {} if memo is None else memo, encode(etat), joueur(etat)
    if code not in memo:
        suites = []
        for s in possibles(G, etat):
            etat[s] = j
            suites.append(gagnantJ2(G, etat, memo))
            del etat[s]
        memo[code] = any(suites) if j == 2 else all(suites)
    return memo[code]


def jouerJ2(G, etat):
    return np.int64(max(s for s in possibles(G, etat) if gagnantJ2(G, etat | {s: 2})))


def encode(etat):
    return int("".join(str(etat.get(s, 0)) for s in range(max(etat, default=0), -1, -1)), 3)


def decode(k):
    return {s: int(chiffre) for s, chiffre in enumerate(np.base_repr(k, 3)[::-1]) if chiffre != "0"}


def jouer(plateau, joueur, colonne):
    copie = np.array(plateau)
    copie[np.flatnonzero(copie[:, colonne] == 0)[-1], colonne] = joueur
    return copie


def coups_possibles(plateau):
    return (c for c in reversed(range(7)) if not plateau[0][c])


def score_segment(plateau, i, j, di, dj):
    jetons = [jeton for k in range(4) if (jeton := plateau[i + k * di][j + k * dj])]
    poids = math.inf if len(jetons) == 4 else float(len(jetons))
    return {(1,): poids, (2,): -poids}.get(tuple(set(jetons)), 0.0)


def score_plateau(plateau):
    departs = [(i, j, 0, 1) for i in range(6) for j in range(4)] + [
        (i, j, 1, 0) for i in range(3) for j in range(7)
    ]
    departs += [(i, j + 3 * (dj < 0), 1, dj) for i in range(3) for j in range(4) for dj in (1, -1)]
    return np.sum([score_segment(plateau, *depart) for depart in departs])


def alpha_beta(plateau, p, score, signe, alpha=-math.inf, beta=math.inf):
    valeur = signe * score(plateau)
    if p == 0 or math.isinf(valeur) or plateau[0].all():
        return valeur
    for c in coups_possibles(plateau):
        alpha = max(alpha, -alpha_beta(jouer(plateau, signe % 3, c), p - 1, score, -signe, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def negamax(plateau, p, score, signe):
    suites = [jouer(plateau, signe % 3, c) for c in coups_possibles(plateau)]
    return min(suites, key=lambda suite: alpha_beta(suite, p, score, -signe))


def maximin(plateau, p, score):
    return tuple(map(tuple, negamax(plateau, p, score, 1)))


def minimax(plateau, p, score):
    return negamax(plateau, p, score, -1)


def glouton(plateau, score, signe):
    suites = [jouer(plateau, signe % 3, c) for c in sorted(coups_possibles(plateau))]
    return suites[np.argmax([signe * score(suite) for suite in suites])]


def strategie_j1_glouton(plateau, score):
    return glouton(plateau, score, 1)


def strategie_j2_glouton(plateau, score):
    return glouton(plateau, score, -1)
