"""Exact win tables for the games Col and Connect 4, as pandas DataFrames.

>>> import networkx as nx, wintable
>>> wintable.col_table(nx.star_graph(leaves) for leaves in (3, 4))["winner"].tolist()
['P1', 'P2']
>>> wintable.openings(range(2), size="4x4")["moves"].tolist()
['-', '1', '2', '3', '4']
"""

from importlib.metadata import version as _version

from wintable._col import col_table
from wintable._connect4 import openings
from wintable._tables import read_table

__all__ = ["col_table", "openings", "read_table"]
__version__ = _version("wintable")
