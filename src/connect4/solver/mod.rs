//! The exact Connect 4 solver. docs/connect4-solver.md explains how its parts fit together.

mod bits;
mod children;
mod cpu;
mod follow_up;
mod grid;
mod memory;
mod ordering;
mod pages;
mod position;
mod search;
mod table;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;

use self::cpu::{Cpu, Level, Portable};
use self::grid::{Grid, Shape, Standard};
use self::memory::Memory;
use self::position::Position;
use self::search::{Marks, Search};
use self::table::Bounds;
use super::{Board, Outcome, Size};
use crate::crew::{Context, Stopped};

/// A position that takes fewer nodes is worth neither waking helpers nor remembering for good.
const EASY_NODES: u64 = 2000;

/// Solves positions of any size. All workers share one, and with it all that they have proved.
pub(crate) struct Solver {
    memory: Memory,
    marks: Box<Marks>,
    level: Level,
}

impl Solver {
    /// A solver that never holds more than `memory_bytes`, and takes them only as it needs them.
    pub fn new(memory_bytes: usize) -> Self {
        let marks = Box::new([const { AtomicU64::new(0) }; _]);
        Self { memory: Memory::new(memory_bytes), marks, level: Level::fastest() }
    }

    /// Who wins under perfect play.
    pub fn outcome(&self, board: &Board, context: &Context) -> Result<Outcome, Stopped> {
        Ok(Outcome::of_score(self.score_within(board, -1..=1, context)?, board.to_move()))
    }

    /// The exact score for the player to move, of a finished game too.
    pub fn score(&self, board: &Board, context: &Context) -> Result<i32, Stopped> {
        let most = Board::win_score(board.size(), board.ply().saturating_sub(1));
        self.score_within(board, -most..=most, context)
    }

    /// The columns that keep the outcome, ascending.
    pub fn best_moves(&self, board: &Board, context: &Context) -> Result<Vec<usize>, Stopped> {
        let sign = self.score_within(board, -1..=1, context)?;
        let mut best = Vec::new();
        for column in board.valid_moves() {
            // No move does better than `sign`, so one test tells whether this one does as well.
            if sign < 0 || self.score_within(&board.after(column), -sign..=1 - sign, context)? == -sign {
                best.push(column);
            }
        }
        Ok(best)
    }

    /// The number in `range` that is nearest to the score. A narrow range is quicker.
    pub fn score_within(
        &self,
        board: &Board,
        range: RangeInclusive<i32>,
        context: &Context,
    ) -> Result<i32, Stopped> {
        let (size, range) = (board.size(), Bounds { lower: *range.start(), upper: *range.end() });
        let (width, height) = (size.width(), size.height());
        let bounds = match board.result() {
            Some(Outcome::Draw) => Bounds::exactly(0),
            Some(Outcome::Win(_)) => Bounds::exactly(-Board::win_score(size, board.ply() - 1)),
            None if size == Size::default() => self.dispatch(Standard, board, range, context)?,
            None if width * size.stride() <= 64 => {
                self.dispatch(&Grid::<u64>::new(width, height), board, range, context)?
            }
            None => self.dispatch(&Grid::<u128>::new(width, height), board, range, context)?,
        };
        Ok(bounds.lower.clamp(range.lower, range.upper))
    }

    fn dispatch(
        &self,
        shape: impl Shape,
        board: &Board,
        range: Bounds,
        context: &Context,
    ) -> Result<Bounds, Stopped> {
        match self.level {
            Level::Portable => self.solve(shape, Portable, board, range, context),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(cpu) => self.solve(shape, cpu, board, range, context),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(cpu) => self.solve(shape, cpu, board, range, context),
        }
    }

    /// Narrows the score's bounds until they leave no choice within `range`.
    fn solve<S: Shape>(
        &self,
        shape: S,
        cpu: impl Cpu,
        board: &Board,
        range: Bounds,
        context: &Context,
    ) -> Result<Bounds, Stopped> {
        let position = Position::new(shape.grid(), board);
        let table = self.memory.table::<S::Bits>(board.size());
        let marks = (context.threads() > 1).then_some(&*self.marks);
        let narrow = |bounds: &mut Bounds, node_limit: u64, context: &Context| {
            let mut search = Search::new(shape, cpu, &table, marks, context);
            search.node_limit = node_limit;
            while let Some(goal) = next_goal(bounds.and(range)) {
                *bounds = bounds.and(Bounds::proved(search.test(&position, goal)?, goal));
            }
            Ok(*bounds)
        };
        let mut bounds = self.memory.recall(board);
        if narrow(&mut bounds, EASY_NODES, context).is_err() {
            context.check()?;
            bounds = context.together(|_, context| narrow(&mut { bounds }, u64::MAX, context))?;
            self.memory.remember(board, bounds);
        }
        Ok(bounds)
    }
}

/// The goal to test next, unless the score is known.
fn next_goal(Bounds { lower, upper }: Bounds) -> Option<i32> {
    (lower < upper).then(|| 1.clamp(lower + 1, upper))
}
