"""Exact answers for the games Col and Connect 4: win tables, positions, and your own players.

`col` and `connect4` have positions and boards, and `exercises` checks the students' functions.

>>> import networkx as nx, wintable
>>> wintable.col_table(nx.star_graph(leaves) for leaves in (3, 4))["winner"].tolist()
['P1', 'P2']
>>> wintable.col_table(wintable.Family("grid", rows=3, cols=range(1, 4)))["cols"].tolist()
[1, 2, 3]
>>> wintable.openings(range(2), size="4x4")["moves"].tolist()
['-', '1', '2', '3', '4']
"""

import os as _os
from importlib import import_module as _import_module

from wintable import _native

__all__ = [
    "Family",
    "PlayerError",
    "col",
    "col_table",
    "configure",
    "connect4",
    "exercises",
    "openings",
    "read_table",
]
__version__ = _native.VERSION

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(after_in_child=_native.forget_busy_solvers)

# The command starts here too, so each name is loaded on first use. Even `typing` would slow it.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from wintable import col, connect4, exercises
    from wintable._col_table import col_table
    from wintable._family import Family
    from wintable._limits import configure
    from wintable._openings import openings
    from wintable._players import PlayerError
    from wintable._tables import read_table
else:
    _HOMES = {
        "Family": "_family",
        "PlayerError": "_players",
        "col_table": "_col_table",
        "configure": "_limits",
        "openings": "_openings",
        "read_table": "_tables",
    }

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'wintable' has no attribute '{name}'")
        module = _import_module(f"wintable.{_HOMES.get(name, name)}")
        return globals().setdefault(name, getattr(module, name) if name in _HOMES else module)

    def __dir__():
        return [*__all__, "__version__"]
