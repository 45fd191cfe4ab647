"""Connect 4: boards of any size, their exact scores, and your own agents against the solver."""

from wintable._native import Board
from wintable.connect4._evaluate import Blunder, Evaluation, evaluate
from wintable.connect4._observations import from_observation, to_observation
from wintable.connect4._play import play, player
from wintable.connect4._review import Review, ReviewedMove, review
from wintable.connect4._solve import solve
from wintable.connect4._tournament import tournament

__all__ = [
    "Blunder",
    "Board",
    "Evaluation",
    "Review",
    "ReviewedMove",
    "evaluate",
    "from_observation",
    "play",
    "player",
    "review",
    "solve",
    "to_observation",
    "tournament",
]
