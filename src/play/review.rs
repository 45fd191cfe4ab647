//! The review at the end of a game of Connect 4.

use std::time::Duration;

use serde_json::{Value as Json, json};
use wintable_connect4::review::{ReviewedMove, Verdict, turns};
use wintable_drawing::connect4 as drawing;

use super::connect4::Match;

/// How long one move may take, unless the game has a timeout of its own.
const PATIENCE: Duration = Duration::from_secs(10);

pub(crate) struct Review {
    /// The last moves of the game, in order.
    judged: Vec<ReviewedMove>,
    /// How many moves before those were not judged in time.
    left_out: usize,
    first_ply: usize,
    zero_based: bool,
}

impl Review {
    /// Goes back from the end up to a move that takes too long, since those before it are harder still.
    pub fn of(game: &Match, timeout: Option<Duration>) -> Self {
        let judge = |(board, column)| {
            ReviewedMove::of(board, column, game.solver, &game.workers.context(timeout.or(Some(PATIENCE))))
                .ok()
        };
        let mut judged: Vec<_> = turns(game.start, &game.moves).into_iter().rev().map_while(judge).collect();
        judged.reverse();
        let left_out = game.moves.len() - judged.len();
        Self { judged, left_out, first_ply: game.start.ply(), zero_based: game.zero_based }
    }

    pub fn is_complete(&self) -> bool {
        self.left_out == 0
    }

    /// Each mistake under the board on which it was made.
    pub fn text(&self, colour: bool) -> String {
        let mistakes: Vec<_> = self.judged.iter().filter(|it| it.verdict() == Verdict::Mistake).collect();
        let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let mut text = format!(
            "\nReview: {} in {}.\n",
            count(mistakes.len(), "mistake"),
            count(self.judged.len(), "move")
        );
        if !self.is_complete() {
            let last = self.first_ply + self.left_out;
            text += &format!(
                "Up to move {last}, the game was too hard to solve in time; --timeout allows more.\n"
            );
        }
        for mistake in mistakes {
            let board = drawing::text(&mistake.board, self.zero_based, colour);
            text += &format!("\n{board}{}\n", mistake.in_words(self.zero_based));
        }
        text
    }

    /// The rows of `connect4 review`, with columns counted as in the game.
    pub fn json(&self) -> Json {
        let number = |column: &usize| column + usize::from(!self.zero_based);
        let row = |judged: &ReviewedMove| {
            json!({
                "ply": judged.board.ply(),
                "player": judged.player(),
                "move": number(&judged.column),
                "best_score": judged.best_score,
                "move_score": judged.move_score,
                "best_moves": judged.best_moves.iter().map(number).collect::<Json>(),
                "verdict": judged.verdict().name(),
            })
        };
        self.judged.iter().map(row).collect()
    }
}
