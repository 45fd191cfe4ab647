//! What each move of a game was worth, beside the best one.

use std::fmt;

use wintable_base::workers::{Context, Stopped};
use wintable_base::{Player, prose};

use crate::Board;
use crate::notation::column_digit;
use crate::solver::Solver;

/// How a move compares with the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// No move scores more.
    Best,
    /// It keeps the outcome, but wins later or loses sooner than another.
    SameOutcome,
    /// It throws away a win or a draw.
    Mistake,
}

impl Verdict {
    #[doc(hidden)]
    pub fn of(best_score: i32, move_score: i32) -> Self {
        if move_score == best_score {
            Self::Best
        } else if move_score.signum() == best_score.signum() {
            Self::SameOutcome
        } else {
            Self::Mistake
        }
    }

    /// `best`, `same_outcome` or `mistake`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::SameOutcome => "same_outcome",
            Self::Mistake => "mistake",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One move of a game, as the solver judges it. It prints as a sentence or two, with columns from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The board before the move.
    pub board: Board,
    /// The column that was played, from 0.
    pub column: usize,
    /// The exact score of the best move, for the player who moved.
    pub best_score: i32,
    /// That of this move.
    pub move_score: i32,
    /// The columns, from 0, that keep the outcome, ascending.
    pub best_moves: Vec<usize>,
}

impl ReviewedMove {
    /// Judges a valid move.
    #[doc(hidden)]
    pub fn of(board: Board, column: usize, solver: &Solver, context: &Context) -> Result<Self, Stopped> {
        let move_score = -solver.score(&board.after(column), context)?;
        let best_score = solver.score(&board, context)?;
        Ok(Self { board, column, best_score, move_score, best_moves: solver.best_moves(&board, context)? })
    }

    /// Who moved.
    pub fn player(&self) -> Player {
        self.board.to_move()
    }

    /// How the move compares with the best one.
    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.best_score, self.move_score)
    }

    /// What the move did, and after a mistake what was better.
    #[doc(hidden)]
    pub fn in_words(&self, zero_based: bool) -> String {
        let result = |score: i32| ["loss", "draw", "win"][(score.signum() + 1) as usize];
        let (before, after) = (result(self.best_score), result(self.move_score));
        let remark = match self.verdict() {
            Verdict::Best => ", a best move".to_owned(),
            Verdict::SameOutcome if self.move_score > 0 => ", and still wins, but later".to_owned(),
            Verdict::SameOutcome => ", and loses sooner".to_owned(),
            Verdict::Mistake => {
                let better =
                    prose::list(self.best_moves.iter().map(|&column| column_digit(column, zero_based)));
                let (noun, verb) =
                    if self.best_moves.len() == 1 { ("Column", "keeps") } else { ("Columns", "keep") };
                format!(", and a {before} becomes a {after}. {noun} {better} {verb} the {before}")
            }
        };
        let (number, column) = (self.board.ply() + 1, column_digit(self.column, zero_based));
        format!("Move {number}: {} plays {column}{remark}.", self.player())
    }
}

impl fmt::Display for ReviewedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(false))
    }
}

/// Each move of a legal game from `start`, with the board before it.
///
/// Judge the last one first: what the solver learns about late positions helps with early ones.
pub fn turns(start: Board, columns: &[usize]) -> Vec<(Board, usize)> {
    let turn =
        |board: &mut Board, &column: &usize| Some((std::mem::replace(board, board.after(column)), column));
    columns.iter().scan(start, turn).collect()
}
