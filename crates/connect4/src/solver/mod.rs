//! The exact Connect 4 solver. docs/connect4-solver.md explains how its parts fit together.

mod book;
mod bounds;
mod children;
mod colouring;
mod division;
mod follow_up;
mod forecast;
mod freezing;
mod grid;
mod history;
mod key;
mod known_children;
mod memory;
mod node;
mod ordering;
mod position;
pub mod proof;
mod recent;
mod resuming;
mod rules;
mod search;
mod sweep;
mod table;
mod tactics;
#[cfg(test)]
mod tests;
mod trails;
mod word_pair;

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use wintable_base::busy::BusyMarks;
use wintable_base::cpu::{Cpu, Level, Portable};
use wintable_base::rule;
use wintable_base::workers::{Context, Stopped};

pub use self::book::{Book, BookBuilder};
use self::bounds::Bounds;
use self::forecast::Forecast;
#[cfg(feature = "training")]
pub use self::forecast::training::train;
use self::grid::{Grid, GridSource, Standard};
use self::history::History;
use self::memory::Memory;
use self::position::Position;
use self::recent::Recent;
pub use self::rules::RULES;
use self::rules::{BOOK, FORECAST, QUICK_WINS_FIRST, SWEEP};
use self::search::{FORECAST_FROM_SPARE_MOVES, Search, Shared};
pub use self::sweep::Sweep;
use self::trails::Trails;
use super::{Board, Outcome, Size};
use crate::bits::is_wide;

/// A position that takes fewer nodes is worth neither waking helpers nor remembering for good.
const EASY_NODES: u64 = 2000;
/// After this many nodes a search marks its nodes even with no helper, since another row may share them.
const LONG_NODES: u64 = 1 << 21;
/// Ruling out a win within this many moves costs little beside solving a position.
const QUICK_MOVES: i32 = 8;

/// Solves positions of any size. All workers share one, and with it all that they have proved.
pub struct Solver {
    memory: Memory,
    marks: OnceLock<BusyMarks>,
    trails: Trails,
    level: Level,
    book: Option<Book>,
    sweeps: Vec<Arc<Sweep>>,
}

impl Solver {
    /// A solver that never holds more than `memory_bytes`, and takes them only as it needs them.
    pub fn new(memory_bytes: usize) -> Self {
        let (memory, trails) = (Memory::new(memory_bytes), Trails::default());
        Self {
            memory,
            marks: OnceLock::new(),
            trails,
            level: Level::fastest(),
            book: None,
            sweeps: Vec::new(),
        }
    }

    /// A solver that takes the book's word for the positions in it. The book counts as memory.
    pub fn with_book(memory_bytes: usize, mut book: Book) -> Self {
        let rest = memory_bytes.saturating_sub(book.memory());
        let cache = book.use_cache(rest / 4);
        Self { book: Some(book), ..Self::new(rest - cache) }
    }

    /// The memory that its searches may use.
    pub fn search_bytes(&self) -> usize {
        self.memory.bytes
    }

    /// Gives up some of that memory, and forgets what is in it.
    pub fn set_aside(&mut self, bytes: usize) {
        self.memory = Memory::new(self.memory.bytes.saturating_sub(bytes));
    }

    /// Takes scores from the sweep once it is filled. It counts as memory.
    pub fn add_sweep(&mut self, sweep: Arc<Sweep>) {
        self.set_aside(sweep.bytes());
        self.sweeps.push(sweep);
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
        let (size, range) = (board.size(), Bounds::from(range));
        let mut bounds = Bounds::of_finished(board).unwrap_or_else(|| self.look_up(board));
        if bounds.and(range).lower < bounds.and(range).upper {
            bounds = self.dispatch(size, Solve { solver: self, board, known: bounds, range, context })?;
        }
        Ok(bounds.lower.clamp(range.lower, range.upper))
    }

    /// What the sweeps and the book say of a game that is not over.
    fn look_up(&self, board: &Board) -> Bounds {
        let in_sweep = |sweep: &Arc<Sweep>| rule!(SWEEP, sweep.get(board)).map(Bounds::exactly);
        let in_book = || {
            let book = self.book.as_ref().filter(|book| book.size() == board.size())?;
            rule!(BOOK, Some(book.get(board)).filter(|&bounds| bounds != Bounds::UNKNOWN))
        };
        self.sweeps.iter().find_map(in_sweep).or_else(in_book).unwrap_or(Bounds::UNKNOWN)
    }

    fn dispatch<T: Task>(&self, size: Size, task: T) -> T::Output {
        let (width, height) = (size.width(), size.height());
        if size == Size::default() {
            self.on_best_cpu(Standard, task)
        } else if !is_wide(size) {
            self.on_best_cpu(&Grid::<u64>::new(width, height), task)
        } else {
            let grid = Grid::<u128>::new(width, height);
            match grid.in_word_pairs() {
                Some(grid) => self.on_best_cpu(&grid, task),
                None => task.run(&grid, Portable),
            }
        }
    }

    fn on_best_cpu<T: Task>(&self, source: impl GridSource, task: T) -> T::Output {
        match self.level {
            Level::Portable => task.run(source, Portable),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(cpu) => task.run(source, cpu),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(cpu) => task.run(source, cpu),
        }
    }

    /// Narrows the score's bounds until they leave no choice within `range`.
    fn solve<S: GridSource>(
        &self,
        source: S,
        cpu: impl Cpu,
        board: &Board,
        known: Bounds,
        range: Bounds,
        context: &Context,
    ) -> Result<Bounds, Stopped> {
        let position = Position::new(source.grid(), board);
        let table = self.memory.table::<S::Bits>(board.size());
        let book = self.book.as_ref().filter(|book| book.size() == board.size());
        let most = source.grid().win_score(position.ply);
        let first_goal = || match most > FORECAST_FROM_SPARE_MOVES {
            true => rule!(FORECAST, Some(Forecast::likelier_test(self.level, source.grid(), &position)))
                .unwrap_or(1),
            false => 1,
        };
        let narrow = |bounds: &mut Bounds, node_limit: u64, marks: Option<&BusyMarks>, context: &Context| {
            let shared =
                Shared { table: &table, book, has_trusted_results: book.is_some(), marks, level: self.level };
            let note_trail = |goal, columns: &[u8], history: &mut History| {
                self.trails.note(board, goal, columns);
                self.trails.note_history(history, marks.is_some());
            };
            Recent::with(table.id, |recent| {
                if recent.is_new {
                    self.trails.start_from_saved(&mut recent.history);
                }
                let mut search = Search::new(source, cpu, shared, recent, context);
                search.node_limit = node_limit;
                search.note_trail = Some(&note_trail);
                while let Some(goal) = next_goal(bounds.and(range), most, first_goal) {
                    *bounds = bounds.and(Bounds::proved(search.test(&position, goal)?, goal));
                }
                Ok(*bounds)
            })
        };
        let mut bounds = self.memory.recall(board).and(known);
        let mut result = narrow(&mut bounds, EASY_NODES, None, context);
        if result.is_err() && context.check().is_ok() {
            // If this is stopped, so is the search below, at its first poll.
            let _ = self.resume_trails(board, bounds.and(range), context);
            let (may_divide, helped) = (context.threads() > 1, AtomicBool::new(false));
            let marks = may_divide.then(|| self.marks.get_or_init(|| BusyMarks::new(context.threads())));
            result = context.together(|seat, context| {
                let mut bounds = bounds;
                if seat > 0 {
                    helped.store(true, Relaxed);
                } else if may_divide {
                    // Marks slow a search by up to half, so it does without until they can be of use.
                    let alone = |context: &Context| narrow(&mut bounds, LONG_NODES, None, context);
                    if let Ok(bounds) = context.until(|| helped.load(Relaxed), alone) {
                        return Ok(bounds);
                    }
                    context.check()?;
                }
                narrow(&mut bounds, u64::MAX, marks, context)
            });
            result.iter().for_each(|&bounds| self.memory.remember(board, bounds));
            self.trails.end(board, result.ok());
        }
        self.memory.release(table);
        result
    }
}

/// Work that is compiled for each kind of grid and each instruction set.
trait Task {
    type Output;
    fn run<S: GridSource>(self, source: S, cpu: impl Cpu) -> Self::Output;
}

struct Solve<'a> {
    solver: &'a Solver,
    board: &'a Board,
    known: Bounds,
    range: Bounds,
    context: &'a Context<'a>,
}

impl Task for Solve<'_> {
    type Output = Result<Bounds, Stopped>;

    fn run<S: GridSource>(self, source: S, cpu: impl Cpu) -> Self::Output {
        self.solver.solve(source, cpu, self.board, self.known, self.range, self.context)
    }
}

/// The goal to test next, unless the score is known. A win at once would score `most`.
///
/// A search for any win wanders past a quick one, and a search for a quick one is shallow. So quick
/// wins of either player are ruled out first. Then comes the winner, and the score from 0 outwards.
fn next_goal(Bounds { lower, upper }: Bounds, most: i32, first_goal: impl Fn() -> i32) -> Option<i32> {
    let quick = (most - (most / 2).min(QUICK_MOVES)).max(2);
    let goal = match rule!(QUICK_WINS_FIRST, upper.max(-lower) > quick) {
        true if upper >= -lower => upper - 1,
        true => lower + 2,
        false if lower < 0 && upper > 0 => first_goal(),
        false => 1,
    };
    (lower < upper).then(|| goal.clamp(lower + 1, upper))
}
