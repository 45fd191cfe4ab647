"""Col: positions on your own graphs, their values, theorems, and your own strategies against every line."""

from wintable.col._explanation import Explanation
from wintable.col._play import play, player
from wintable.col._position import Position
from wintable.col._theorem import Progression, Proof, Theorem, prove
from wintable.col._value import Value
from wintable.col._verify import Counterexample, Verdict, verify

__all__ = [
    "Counterexample",
    "Explanation",
    "Position",
    "Progression",
    "Proof",
    "Theorem",
    "Value",
    "Verdict",
    "play",
    "player",
    "prove",
    "verify",
]
