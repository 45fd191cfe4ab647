"""Boards as PettingZoo's `connect_four_v3` shows them to an agent."""

from collections.abc import Mapping
from typing import Any

from wintable._native import Board


def to_observation(board: Board) -> dict[str, Any]:
    """What PettingZoo shows the player to move: the arrays "observation" and "action_mask".

    The first has a row, a column and two planes: that player's tokens, and the other's.
    """
    import numpy as np

    if not isinstance(board, Board):
        raise TypeError(f"board is a Board, not {type(board).__name__}")
    matrix, own = np.array(board.to_matrix()), 1 + board.ply % 2
    planes = np.stack([matrix == own, matrix == 3 - own], axis=2)
    return {"observation": planes.astype(np.int8), "action_mask": (matrix[0] == 0).astype(np.int8)}


def from_observation(observation: Any) -> Board:
    """The Board of a PettingZoo observation, of either agent.

    Bare planes are those of the player to move, where the tokens leave that open.
    """
    import numpy as np

    is_whole = isinstance(observation, Mapping)
    if is_whole and not {"observation", "action_mask"} <= observation.keys():
        advice = "; Board.from_kaggle reads Kaggle's" if "board" in observation else ""
        raise ValueError(f"an observation has the keys 'observation' and 'action_mask'{advice}")
    planes = np.asarray(observation["observation"] if is_whole else observation)
    if planes.ndim != 3 or planes.shape[2] != 2:
        raise ValueError(f"an observation has the shape (rows, columns, 2), not {planes.shape}")
    if not np.isin(planes, (0, 1)).all() or (planes.sum(axis=2) > 1).any():
        raise ValueError("an observation holds 0 and 1, and a cell has a 1 in one plane at most")
    own, other = planes[:, :, 0].astype(int), planes[:, :, 1].astype(int)
    as_p1, as_p2 = own + 2 * other, other + 2 * own
    if own.sum() != other.sum():
        is_p1 = own.sum() > other.sum()
    elif _has_four(own) or _has_four(other):
        # P2 moved last, and so is the winner. Now either agent may be shown open columns.
        is_p1 = _has_four(other)
    elif not is_whole:
        is_p1 = True
    elif planes.sum() < own.size:
        # P1 is to move, and only the player to move is shown open columns.
        is_p1 = np.any(observation["action_mask"])
    elif _is_reached(as_p1) and _is_reached(as_p2):
        raise ValueError("the observation of this draw does not tell whose it is: pass P1's planes alone")
    else:
        is_p1 = _is_reached(as_p1)
    return Board.from_matrix(as_p1 if is_p1 else as_p2)


def _has_four(plane: Any) -> bool:
    cells = set(zip(*plane.nonzero(), strict=True))
    return any(
        all((row + k * down, column + k * right) in cells for k in (1, 2, 3))
        for row, column in cells
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
    )


def _is_reached(matrix: Any) -> bool:
    try:
        Board.from_matrix(matrix)
    except ValueError:
        return False
    return True
