"""The questions as the exercises set them: their spelling, the global memo, and the weights in `dicoS`."""

from collections import deque
from math import inf


def joueur(etat):
    compte = {1: 0, 2: 0}
    for s in etat:
        compte[etat[s]] += 1
    if compte[1] == compte[2]:
        return 1
    return 2


def test(G, s, etat, j):
    return not any(v in etat and etat[v] == j for v in G[s])


def possibles(G, etat):
    j, coups = joueur(etat), {}
    for s in range(len(G)):
        if s not in etat and test(G, s, etat, j):
            coups[s] = True
    return coups


def suisvant(G, etat, s):
    libres, file, vus = possibles(G, etat), deque([s]), [False] * len(G)
    while len(file) > 0:
        u = file.popleft()
        vus[u] = True
        for v in G[u]:
            if v in libres:
                return v
            if not vus[v]:
                file.append(v)


def encode(etat):
    code = 0
    for s in etat:
        code += etat[s] * 3**s
    return code


def decode(k, s=0):
    if k == 0:
        return {}
    etat = decode(k // 3, s + 1)
    if k % 3 != 0:
        etat[s] = k % 3
    return etat


PG2 = {}


def gagnantJ2(G, etat):
    k = encode(etat)
    if k in PG2:
        return PG2[k]
    j = joueur(etat)
    gagne = j == 1
    for s in possibles(G, etat):
        suite = etat.copy()
        suite[s] = j
        if gagnantJ2(G, suite) != gagne:
            gagne = not gagne
            break
    PG2[k] = gagne
    return gagne


def jouerJ2(G, etat):
    for s in possibles(G, etat):
        if PG2[encode(etat) + 2 * 3**s]:
            return s


SCORES = {(0, 1): -1, (0, 2): -2, (0, 3): -3, (0, 4): -inf, (1, 0): 1, (2, 0): 2, (3, 0): 3, (4, 0): inf}


def jouer(plateau, joueur, colonne):
    copie, i = [ligne[:] for ligne in plateau], len(plateau) - 1
    while copie[i][colonne] != 0:
        i -= 1
    copie[i][colonne] = joueur
    return copie


def coups_possibles(plateau):
    return [c for c, case in enumerate(plateau[0]) if case == 0]


def score_segment(plateau, i, j, di, dj, dicoS=SCORES):
    jetons = [0, 0, 0]
    for k in range(4):
        jetons[plateau[i + k * di][j + k * dj]] += 1
    return dicoS.get((jetons[1], jetons[2]), 0)


def score_plateau(plateau, dicoS=SCORES):
    total = sum(score_segment(plateau, i, j, 0, 1, dicoS) for i in range(6) for j in range(4))
    total += sum(score_segment(plateau, i, j, 1, 0, dicoS) for i in range(3) for j in range(7))
    for i in range(3):
        for j in range(4):
            total += score_segment(plateau, i, j, 1, 1, dicoS)
            total += score_segment(plateau, i + 3, j, -1, 1, dicoS)
    return total


def strategie_j1_glouton(plateau, score_plateau):
    meilleur = None
    for c in coups_possibles(plateau):
        suite = jouer(plateau, 1, c)
        if meilleur is None or score_plateau(suite) > score_plateau(meilleur):
            meilleur = suite
    return meilleur


def strategie_j2_glouton(plateau, score_plateau):
    scores = [(score_plateau(jouer(plateau, 2, c), SCORES), c) for c in coups_possibles(plateau)]
    return jouer(plateau, 2, min(scores)[1])


def cherche(plateau, p, score, signe):
    """The best score for the player of this sign, and the board that leads to it."""
    record, meilleur = -inf, None
    for c in coups_possibles(plateau):
        suite = jouer(plateau, 1 if signe == 1 else 2, c)
        valeur = signe * score(suite)
        if p > 0 and valeur < inf and 0 in suite[0]:
            valeur = -cherche(suite, p - 1, score, -signe)[0]
        if valeur >= record:
            record, meilleur = valeur, suite
    return record, meilleur


def negamax(plateau, p, score_plateau, signe):
    return cherche(plateau, p, score_plateau, signe)[1]
