//! The Connect 4 solver as users meet it.

use std::fmt;

use wintable_base::{Cancellation, Result, refuse};
use wintable_connect4::notation::{parse_moves, play_moves};
use wintable_connect4::review::{ReviewedMove, turns};
use wintable_connect4::{Board, Outcome, Size, solver};

use super::book::Book;
use super::limits::{Depth, Limits};
use crate::Resources;

/// Solves boards of any size exactly, by search alone unless it is given a [`Book`].
///
/// Keep one for all questions: it remembers what it has proved, and threads may share it. A question
/// fails only if it runs past the timeout of its [`Resources`], is cancelled, or no thread can be started.
///
/// ```
/// use wintable::connect4::{Board, Outcome, Size, Solver};
/// use wintable::{Player, Resources};
///
/// let solver = Solver::new(Resources::default())?;
/// let board = Board::from_moves(Size::default(), "445566")?;
/// assert_eq!(solver.outcome(&board)?, Outcome::Win(Player::P1));
/// assert_eq!(solver.score(&board)?, 18);
/// # Ok::<(), wintable::Error>(())
/// ```
pub struct Solver {
    inner: solver::Solver,
    limits: Limits,
}

impl Solver {
    /// A solver that takes memory as it needs it. Fails if `resources` are too small to work with.
    pub fn new(resources: Resources) -> Result<Self> {
        let (limits, bytes) = Limits::share_out(resources)?;
        Ok(Self { inner: solver::Solver::new(bytes), limits })
    }

    /// A solver that takes the book's word for the positions in it. The book may take half of its memory.
    pub fn with_book(resources: Resources, book: Book) -> Result<Self> {
        let (limits, bytes) = Limits::share_out(resources)?;
        if book.0.memory() > bytes / 2 {
            refuse!("the book is too large: it may take half of the solver's memory");
        }
        Ok(Self { inner: solver::Solver::with_book(bytes, book.0), limits })
    }

    /// Lets another thread stop this solver's questions, which then fail until the switch is reset.
    #[must_use]
    pub fn cancelled_by(mut self, cancellation: &Cancellation) -> Self {
        self.limits.cancellation = cancellation.clone();
        self
    }

    /// How the game ends under perfect play.
    pub fn outcome(&self, board: &Board) -> Result<Outcome> {
        self.limits.answer(Depth::Shallow, |context| self.inner.outcome(board, context))
    }

    /// The score for the player to move: 0 for a draw, and the sooner a win, the higher.
    ///
    /// A win whose last token is played on a board that holds `m` tokens scores
    /// `(width * height + 1 - m) / 2`, and a loss the negative of the winner's score.
    pub fn score(&self, board: &Board) -> Result<i32> {
        self.limits.answer(Depth::Shallow, |context| self.inner.score(board, context))
    }

    /// The columns, from 0, that keep the outcome, ascending.
    pub fn best_moves(&self, board: &Board) -> Result<Vec<usize>> {
        self.limits.answer(Depth::Shallow, |context| self.inner.best_moves(board, context))
    }

    /// Judges each move of a game, given as a move string whose columns count from 1. Fails if a move is illegal.
    ///
    /// The timeout is for each move. On 7x6, use a solver with the built-in [`Book`].
    pub fn review(&self, size: Size, moves: &str) -> Result<Vec<ReviewedMove>> {
        let (start, columns) = (Board::new(size), parse_moves(moves, false)?);
        play_moves(start, &columns, false)?;
        let judge = |(board, column)| {
            self.limits
                .answer(Depth::Shallow, |context| ReviewedMove::of(board, column, &self.inner, context))
        };
        let mut review = turns(start, &columns).into_iter().rev().map(judge).collect::<Result<Vec<_>>>()?;
        review.reverse();
        Ok(review)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("connect4::Solver").finish_non_exhaustive()
    }
}
