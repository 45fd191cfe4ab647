"""Users' Connect 4 agents: graded, in tournaments, and on PettingZoo's observations."""

import random
from typing import Any

import numpy as np
import pettingzoo
import pytest
import wintable
from wintable import connect4
from wintable.connect4 import Board


def leftmost(board: Board) -> int:
    return board.valid_moves()[0]


def test_the_perfect_player_makes_no_mistake() -> None:
    grades = connect4.evaluate("perfect", size="5x4", count=60)
    assert (grades.keeps_result, grades.best_move, grades.blunders) == (1, 1, [])
    assert grades.phases.index.tolist() == ["opening", "middle", "end", "all"]
    assert grades.phases["positions"].iloc[:3].sum() == grades.phases.loc["all", "positions"] == 60


def test_grades_are_those_of_the_move_scores() -> None:
    grades = connect4.evaluate(leftmost, size="5x4", count=120, seed=3)
    boards = [Board(moves, "5x4") for moves in grades.moves["moves"]]
    kept = [leftmost(board) in board.best_moves() for board in boards]
    best = [board.move_scores()[leftmost(board)] == board.score() for board in boards]
    assert 0 < grades.best_move == np.mean(best) < grades.keeps_result == np.mean(kept) < 1
    early = [keeps for board, keeps in zip(boards, kept, strict=True) if board.ply <= 6]
    assert grades.phases.loc["opening", "keeps_result"] == np.mean(early)
    assert {b.board for b in grades.blunders} == {
        b for b, keeps in zip(boards, kept, strict=True) if not keeps
    }
    worst = grades.blunders[0]
    assert worst.board.move_scores()[worst.column] == worst.score < 0 < worst.best_score
    turned = [blunder for blunder in grades.blunders if blunder.score < 0 < blunder.best_score]
    assert worst.best_score - worst.score == max(blunder.best_score - blunder.score for blunder in turned)
    assert grades._repr_html_().count("<svg") == 3 and repr(worst.board) in repr(grades)
    assert connect4.evaluate(leftmost, boards).moves.equals(grades.moves)


def test_a_board_past_the_timeout_is_left_out() -> None:
    with pytest.warns(RuntimeWarning):
        grades = connect4.evaluate(leftmost, ["", "121212"], size="10x10", timeout=0.5)
    assert grades.moves["moves"].tolist() == ["121212"] and grades.keeps_result == 1


@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        (lambda board: 0, "played 0, which is illegal: column 0: the column is full"),
        (lambda board: 7, "no column 7"),
        (lambda board: "3", "not str"),
        (lambda board: None, "returned None"),
        (lambda board: 1 // 0, "raised ZeroDivisionError"),
    ],
)
def test_an_agents_fault_comes_with_the_board(agent: Any, cause: str) -> None:
    with pytest.raises(wintable.PlayerError, match=cause) as caught:
        connect4.evaluate(agent, ["111111"])
    assert caught.value.position == Board("111111") and "Board('111111')" in str(caught.value)
    with pytest.raises(wintable.PlayerError, match="^mine "):
        connect4.tournament({"mine": agent, "other": leftmost})


def test_a_tournament_is_the_commands(command_table: Any) -> None:
    names = ["greedy", "random", "minimax:2"]
    players = {name: (lambda board, name=name: connect4.player(name, seed=5)(board)) for name in names}
    line = f"connect4 tournament --players {','.join(names)} --plies 2 --size 6x5 --play-seed 5"
    games = connect4.tournament(players, size="6x5", summary=False)
    assert games.to_csv() == command_table(line).to_csv()
    summary = connect4.tournament(names, size="6x5", seed=5)
    assert summary.to_csv() == command_table(f"{line} --summary").drop(columns="unknown").to_csv()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: connect4.evaluate(3), TypeError, "a function or a name"),
        (lambda: connect4.evaluate("best"), ValueError, "is no player"),
        (lambda: connect4.evaluate(leftmost, ["1212121"]), ValueError, "the game is over"),
        (lambda: connect4.evaluate(leftmost, [None]), TypeError, "not NoneType"),
        (lambda: connect4.evaluate(leftmost, {"44": 3}), TypeError, "not dict"),
        (lambda: connect4.evaluate(leftmost, count=True), TypeError, "not bool"),
        (lambda: connect4.evaluate(leftmost, count=0), ValueError, "no board"),
        (lambda: connect4.evaluate(leftmost, count=-1), ValueError, "count must be"),
        (lambda: connect4.evaluate(leftmost, size="2x2"), ValueError, "count is 300"),
        (lambda: connect4.evaluate(leftmost, count=10**12), ValueError, "memory"),
        (lambda: connect4.tournament([leftmost]), ValueError, "at least two"),
        (lambda: connect4.tournament([leftmost, leftmost]), ValueError, "two players are called 'leftmost'"),
        (lambda: connect4.tournament([leftmost, "greedy"], plies=20), ValueError, "too many openings"),
        (lambda: connect4.from_observation(np.zeros((2, 6, 7))), ValueError, "shape"),
        (lambda: connect4.from_observation(np.ones((6, 7, 2))), ValueError, "one plane at most"),
    ],
)
def test_bad_arguments_are_refused(call: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("seed", range(10))
def test_observations_are_pettingzoos(seed: int) -> None:
    game, board, chance = pettingzoo.make("aec", "classic/connect_four-v3"), Board(), random.Random(seed)
    game.reset()
    while True:
        observation, _, is_over, _, _ = game.last()
        assert is_over == board.is_over()
        for name, array in connect4.to_observation(board).items():
            assert np.array_equal(array, observation[name]) and array.dtype == observation[name].dtype
        assert {connect4.from_observation(game.observe(agent)) for agent in game.agents} == {board}
        assert connect4.from_observation(observation["observation"]) == board
        if is_over:
            break
        game.step(column := chance.choice(board.valid_moves()))
        board = board.play(column)


@pytest.mark.parametrize("seed", range(30))
def test_both_agents_last_observations_give_the_won_board(seed: int) -> None:
    game, board, chance = pettingzoo.make("aec", "classic/connect_four-v3"), Board(), random.Random(seed)
    game.reset()
    for _ in game.agent_iter():
        observation = game.last()[0]
        assert connect4.from_observation(observation) == board
        assert connect4.from_observation(observation["observation"]) == board
        column = chance.choice(board.valid_moves() or [None])
        game.step(column)
        board = board if column is None else board.play(column)


def test_a_draw_is_read_only_where_its_tokens_tell_whose_it_is() -> None:
    board = Board("1111", size="1x4")
    seen = connect4.to_observation(board)
    assert connect4.from_observation(seen) == board
    assert connect4.from_observation({**seen, "observation": seen["observation"][:, :, ::-1]}) == board
    with pytest.raises(ValueError, match="does not tell whose"):
        connect4.from_observation(connect4.to_observation(Board("12", size="2x1")))
