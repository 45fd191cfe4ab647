//! Divides a search among processes. The question whether a position reaches a goal becomes a formula
//! over the same question about its children, each of which another process can settle.

use std::io;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use wintable_base::Result;
use wintable_base::checkpoint::Resumable;
use wintable_base::cpu::Portable;
use wintable_base::division::{Divisible, Formula, Profile};
use wintable_base::workers::Context;

use super::Solver;
use super::bounds::PackedBounds;
use super::children::Children;
use super::grid::Grid;
use super::history::{History, MeritSlots};
use super::key::{Keyed, drops_idle_columns};
use super::ordering::{MoveOrder, rate_by_lines};
use super::position::Position;
use super::table::{TranspositionTable, hash, key_words};
use super::trails::{board_of_words, token_words};
use crate::bits::{Bits, is_wide};
use crate::{Bitboard, Board, Outcome};

/// The chances given to a part that is expected to hold, and to one that is not. They are so far apart that
/// a second candidate for a winning move waits until the first has all but failed, since it is seldom
/// needed and often far harder to prove.
const LIKELY_PERCENT: u8 = 99;
const UNLIKELY_PERCENT: u8 = 10;

impl Solver {
    /// The solver on the size of `board`. Its searches end when `context` does.
    pub fn divided<'a>(&'a self, board: Board, context: &'a Context) -> Box<dyn Divisible + 'a> {
        let (width, height) = (board.size().width(), board.size().height());
        match is_wide(board.size()) {
            true => Box::new(Divided::new(self, Grid::<u128>::new(width, height), board, context)),
            false => Box::new(Divided::new(self, Grid::<u64>::new(width, height), board, context)),
        }
    }
}

struct Divided<'a, B> {
    solver: &'a Solver,
    start: Board,
    context: &'a Context<'a>,
    grid: Grid<B>,
    table: Arc<TranspositionTable>,
    /// The move that the stopped search was trying in each position of its line.
    line: FxHashMap<Board, usize>,
}

impl<'a, B: Bits> Divided<'a, B> {
    fn new(solver: &'a Solver, grid: Grid<B>, start: Board, context: &'a Context) -> Self {
        let table = solver.memory.table::<B>(start.size());
        Self { solver, start, context, grid, table, line: FxHashMap::default() }
    }

    /// Whether the player to move scores at least `goal`.
    fn question(&self, board: &Board, goal: i32, likely: bool) -> Result<Formula> {
        if board.result().is_some() || board.winning_column().is_some() {
            return Ok(Formula::evident(self.solver.score(board, &Context::alone())? >= goal));
        }
        let key = Keyed::new(&self.grid, &Position::new(&self.grid, board), drops_idle_columns(goal)).key;
        let fact = self.table.view().bucket::<B>(hash(key)).packed(key);
        if let Some(result) = fact.bounds().decide(goal) {
            return Ok(Formula::Settled { holds: result >= goal, work: fact.work() as u8 });
        }
        Ok(Formula::Open {
            question: token_words(board).chain([goal as u64]).collect(),
            likely,
            percent: if likely { LIKELY_PERCENT } else { UNLIKELY_PERCENT },
        })
    }

    fn read(&self, question: &[u64]) -> (Board, i32) {
        (board_of_words(self.start.size(), question), question[4] as i32)
    }

    /// The safe moves, in about the order of the search.
    fn ordered(&self, board: &Board) -> Vec<usize> {
        let (grid, position) = (&self.grid, Position::new(&self.grid, board));
        let (mut children, mut ratings) = (Children::new(), [0; _]);
        children.expand::<Portable>(grid, &position, position.safe_moves(grid));
        rate_by_lines::<B, Portable>(grid, &position, &children, &mut ratings);
        if let Some(history) = self.solver.trails.latest_history() {
            let slots = MeritSlots::new::<B, Portable>(grid, &position, B::NONE, &children);
            history.add_to_ratings::<Portable>(&slots, children.count, &mut ratings);
        }
        let mut order = MoveOrder::new(children.all());
        std::iter::from_fn(|| order.next::<Portable>(&ratings))
            .map(|lane| grid.column_of(children.cells[lane]))
            .collect()
    }
}

impl<B: Bits> Divisible for Divided<'_, B> {
    fn version(&self) -> &'static str {
        self.solver.version()
    }

    fn profile(&self) -> Profile {
        Profile {
            first_percent: 99,
            nodes_per_second: 3_000_000 / B::WORDS as u32,
            question_words: 5,
            fact_words: 1 + 2 * B::WORDS,
        }
    }

    fn winners(&mut self) -> Result<(Vec<(&'static str, Formula)>, &'static str)> {
        let name = |score| Outcome::of_score(score, self.start.to_move()).name();
        let reaches = |goal| self.question(&self.start, goal, true).map(|formula| (name(goal), formula));
        Ok((vec![reaches(1)?, reaches(0)?], name(-1)))
    }

    fn settle(&mut self, question: &[u64], _: bool) -> Result<Option<bool>> {
        let (mut board, goal) = self.read(question);
        let result = self.solver.score_within(&board, goal - 1..=goal, self.context).ok();
        for column in self.solver.trails.take_line(&board).into_iter().map(usize::from) {
            self.line.insert(board, column);
            board = board.after(column);
        }
        Ok(result.map(|result| result >= goal))
    }

    /// The score reaches the goal exactly if some move leaves the opponent short of `1 - goal`.
    fn unfold(&mut self, question: &[u64], likely: bool) -> Result<Formula> {
        let ((board, goal), mut seen) = (self.read(question), FxHashSet::default());
        let columns = self.line.get(&board).copied().into_iter().chain(self.ordered(&board));
        let children = columns.chain(board.valid_moves()).map(|column| board.after(column));
        let different = children.filter(|child| seen.insert(child.key_up_to_mirrors())).enumerate();
        let parts = different.map(|(index, child)| self.question(&child, 1 - goal, !(likely && index == 0)));
        let mut parts = parts.collect::<Result<Vec<_>>>()?;
        // Those that are settled were tried first.
        parts.sort_by_key(|part| matches!(part, Formula::Open { .. }));
        Ok(Formula::NotAll(parts))
    }

    fn learn(&mut self, facts: &[u64]) {
        let facts = facts.chunks_exact(self.profile().fact_words);
        self.table.make_room::<B>(facts.len() as u64);
        for words in facts {
            self.table.insert::<B>(
                PackedBounds::new(PackedBounds(words[0] >> 8).bounds(), words[0] & 31),
                &words[1..],
            );
        }
    }

    fn give_facts(
        &mut self,
        least_work: u8,
        take: &mut dyn FnMut(&[u64]) -> io::Result<()>,
    ) -> io::Result<()> {
        self.table.entries::<B>(least_work.into()).try_for_each(|(fact, key)| {
            let first = PackedBounds::new(fact.bounds(), 0).0 << 8 | fact.work();
            take(&[first].into_iter().chain(key_words(key)).collect::<Vec<_>>())
        })
    }

    fn move_history(&self) -> Vec<i16> {
        self.solver.trails.latest_history().map(|history| history.merits().to_vec()).unwrap_or_default()
    }

    fn set_move_history(&mut self, merits: &[i16]) {
        self.solver.trails.set_saved_history(History::of_merits(merits));
    }
}
