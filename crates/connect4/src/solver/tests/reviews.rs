//! Reviews of whole games.

use wintable_base::Random;
use wintable_base::workers::Context;

use super::{Plain, late_positions, sizes};
use crate::notation::parse_moves;
use crate::review::{ReviewedMove, Verdict, turns};
use crate::solver::Solver;
use crate::{Board, Outcome, Size};

#[test]
fn every_move_of_a_random_game_is_judged_as_by_plain_search() {
    let (solver, mut random, mut verdicts) = (Solver::new(1 << 22), Random::new("reviews"), [0; 3]);
    for size in sizes() {
        let mut plain = Plain::default();
        for start in late_positions(size, 11, 31).take(8) {
            let (mut board, mut columns) = (start, Vec::new());
            while board.result().is_none() {
                let column = board.valid_moves().nth(random.below(board.valid_moves().count())).unwrap();
                board = board.after(column);
                columns.push(column);
            }
            for (board, column) in turns(start, &columns).into_iter().rev() {
                let found = ReviewedMove::of(board, column, &solver, &Context::alone()).unwrap();
                let mut after = |column| {
                    let reply = plain.score(board.after(column));
                    (-reply, Outcome::of_score(reply, board.to_move().other()))
                };
                let best = board.valid_moves().map(&mut after).max_by_key(|(score, _)| *score).unwrap();
                let keeping: Vec<_> =
                    board.valid_moves().filter(|&column| after(column).1 == best.1).collect();
                let verdict = match after(column) {
                    played if played == best => Verdict::Best,
                    (_, outcome) if outcome == best.1 => Verdict::SameOutcome,
                    _ => Verdict::Mistake,
                };
                assert_eq!(
                    (found.best_score, found.move_score, &found.best_moves, found.verdict()),
                    (best.0, after(column).0, &keeping, verdict),
                    "{column} on {board:?}"
                );
                verdicts[verdict as usize] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
}

#[test]
fn a_mistake_is_told_with_what_was_better() {
    let game = turns(Board::new(Size::new(4, 4).unwrap()), &parse_moves("12121233", false).unwrap());
    let solver = Solver::new(1 << 20);
    let judge = |ply: usize| ReviewedMove::of(game[ply].0, game[ply].1, &solver, &Context::alone()).unwrap();
    assert_eq!(judge(0).to_string(), "Move 1: P1 plays 1, a best move.");
    assert_eq!(judge(6).to_string(), "Move 7: P1 plays 3, and a win becomes a loss. Column 1 keeps the win.");
    assert_eq!(
        judge(6).in_words(true),
        "Move 7: P1 plays 2, and a win becomes a loss. Column 0 keeps the win."
    );
}
