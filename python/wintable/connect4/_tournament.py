"""Tournaments that users' agents can enter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import permutations
from typing import TYPE_CHECKING

from wintable import _native
from wintable._native import Board
from wintable._players import name_of, natural
from wintable._tables import note_sizes
from wintable.connect4._play import Agent, as_agent, ask

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

    from wintable._limits import Limits

_Game = tuple[str, str, str, str, str]


def tournament(
    players: Iterable[Agent | str] | Mapping[str, Agent | str],
    *,
    plies: int = 2,
    size: str = "7x6",
    seed: int = 0,
    summary: bool = True,
    **limits: Unpack[Limits],
) -> pd.DataFrame:
    """Every player meets every other from every opening, once on each side, as in `connect4 tournament`.

    Args:
        players: Agents and built-in players' names; or a dictionary from names of your choice to those.
        plies: The number of moves in an opening.
        size: Columns x rows.
        seed: Of the player "random".
        summary: A row for each player and opponent, with Elo ratings. If False, a row for each game.
        **limits: `threads`, `memory` and `timeout`, for each move of a built-in player.

    Raises:
        PlayerError: An agent raised, or played an illegal move. The error has the board.
    """
    import pandas as pd

    agents = {name: as_agent(player, seed, **limits) for name, player in _named(players).items()}
    empty = Board(size=size)
    if natural("plies", plies) >= empty.width * empty.height:
        raise ValueError(f"plies={plies} leaves no move to play on a board of {empty.size}")
    games = []
    for opening in _native.opening_boards(empty, plies):
        for names in permutations(agents, 2):
            board = opening
            while not board.is_over():
                name = names[board.ply % 2]
                board = board.play(ask(agents[name], board, name))
            games.append((opening.moves or "-", names[0], names[1], board.moves, str(board.winner(**limits))))
    columns = ["opening", "p1", "p2", "moves", "winner"]
    table = _cross_table(sorted(agents), games) if summary else pd.DataFrame(games, columns=columns)
    table.insert(0, "board_size", empty.size)
    return note_sizes(table.convert_dtypes())


def _named(players: Iterable[Agent | str] | Mapping[str, Agent | str]) -> dict[str, Agent | str]:
    if isinstance(players, Mapping):
        pairs = [(str(name), player) for name, player in players.items()]
    else:
        pairs = [(name_of(p), p) for p in (players.split(",") if isinstance(players, str) else players)]
    if len(pairs) < 2:
        raise ValueError("a tournament needs at least two players")
    name, count = Counter(name for name, _ in pairs).most_common(1)[0]
    if count > 1:
        raise ValueError(f"two players are called {name!r}: pass a dictionary from names to players")
    return dict(pairs)


def _cross_table(names: list[str], games: list[_Game]) -> pd.DataFrame:
    import pandas as pd

    tally: Counter[tuple[str, str, str]] = Counter()
    for _, p1, p2, _, winner in games:
        for side, player, opponent in [("P1", p1, p2), ("P2", p2, p1)]:
            tally[
                player, opponent, "draws" if winner == "draw" else "wins" if winner == side else "losses"
            ] += 1
    rows, records = [], []
    for (first, player), (second, opponent) in permutations(enumerate(names), 2):
        wins, draws, losses = (tally[player, opponent, result] for result in ("wins", "draws", "losses"))
        rows.append((player, opponent, wins + draws + losses, wins, draws, losses))
        records.append((first, second, float(wins + draws + losses), wins + draws / 2))
    ratings = dict(zip(names, _native.ratings(records), strict=True))
    columns = ["player", "opponent", "games", "wins", "draws", "losses", "rating", "rating_error"]
    return pd.DataFrame([(*row, *ratings[row[0]]) for row in rows], columns=columns)
