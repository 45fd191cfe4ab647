//! The exact Connect 4 solver.

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

use super::board::has_four;
use super::{Board, Outcome};
use crate::crew::{Context, Stopped};

/// Solves positions of any size. All workers share one, and with it all that they have proved.
pub(crate) struct Solver {
    bounds: DashMap<Board, (i8, i8), FxBuildHasher>,
    capacity: usize,
}

impl Solver {
    /// A solver that never holds more than `memory_bytes`.
    pub fn new(memory_bytes: usize) -> Self {
        Self { bounds: DashMap::default(), capacity: memory_bytes / 256 }
    }

    /// Who wins under perfect play.
    pub fn outcome(&self, board: &Board, context: &Context) -> Result<Outcome, Stopped> {
        Ok(Outcome::of_score(self.clamped(board, -1, 1, context)?, board.to_move()))
    }

    /// The exact score for the player to move, of a finished game too.
    pub fn score(&self, board: &Board, context: &Context) -> Result<i32, Stopped> {
        let most = Board::win_score(board.size(), 0);
        self.clamped(board, -most, most, context)
    }

    /// The columns that keep the outcome, ascending.
    pub fn best_moves(&self, board: &Board, context: &Context) -> Result<Vec<usize>, Stopped> {
        let outcome = self.outcome(board, context)?;
        let mut best = Vec::new();
        for column in board.valid_moves() {
            if self.outcome(&board.after(column), context)? == outcome {
                best.push(column);
            }
        }
        Ok(best)
    }

    fn clamped(&self, board: &Board, mut low: i32, mut high: i32, context: &Context) -> Result<i32, Stopped> {
        while low < high {
            let middle = (low + high + 1).div_euclid(2);
            if self.reaches(board, middle, context)? {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        Ok(low)
    }

    fn reaches(&self, board: &Board, goal: i32, context: &Context) -> Result<bool, Stopped> {
        let (size, ply) = (board.size(), board.ply());
        match board.result() {
            Some(Outcome::Draw) => return Ok(goal <= 0),
            Some(_) => return Ok(goal <= -Board::win_score(size, ply - 1)),
            None => {}
        }
        let wins = |player, column| {
            has_four(size, board.bits(player) | size.bit(column, board.column_height(column)))
        };
        if board.valid_moves().any(|column| wins(board.to_move(), column)) {
            return Ok(goal <= Board::win_score(size, ply));
        }
        let most = Board::win_score(size, ply) as i8 - 1;
        let (low, high) = self.bounds.get(board).map_or((-most - 1, most), |known| *known);
        if goal <= low.into() || goal > high.into() {
            return Ok(goal <= low.into());
        }
        context.check()?;
        context.count_nodes(1);
        let mut columns: Vec<_> = board.valid_moves().collect();
        columns.sort_by_key(|&c| (!wins(board.to_move().other(), c), (2 * c + 1).abs_diff(size.width())));
        let mut reached = false;
        for column in columns {
            reached = reached || !self.reaches(&board.after(column), 1 - goal, context)?;
        }
        if ply % 8 == 0 && self.bounds.len() >= self.capacity {
            self.bounds.clear();
        }
        self.bounds.insert(*board, if reached { (goal as i8, high) } else { (low, goal as i8 - 1) });
        Ok(reached)
    }
}
