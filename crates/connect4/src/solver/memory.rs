//! What a solver remembers, within its budget: a table for each size, and the hard positions solved.

use std::cell::RefCell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, Weak};

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
use wintable_base::rule;
use wintable_base::workers::lock;

use super::bounds::Bounds;
use super::rules::SOLVED_BEFORE;
use super::table::TranspositionTable;
use crate::bits::Bits;
use crate::{Bitboard, Board, Size};

/// An entry of `solved`, with the slots that its map leaves free and those that it needs while it doubles.
const BYTES_PER_SOLVED: usize = 4 * size_of::<(Board, Bounds)>();

/// No table has this id.
const NO_TABLE: u64 = u64::MAX;

thread_local! {
    /// The table that this thread last asked for.
    static LAST_USED: RefCell<Option<(Size, u64, Weak<TranspositionTable>)>> = const { RefCell::new(None) };
}

pub(super) struct Memory {
    pub bytes: usize,
    table_bytes: usize,
    /// The bytes that the tables may still take.
    spare: Arc<AtomicIsize>,
    tables: Mutex<Vec<(Size, Arc<TranspositionTable>)>>,
    /// The id of the table, while there is just one. Rows then take it and give it back without the lock.
    only: AtomicU64,
    /// The hard positions that were asked for. Unlike a table it drops no single entries, so a mirror
    /// image costs nothing even if it is asked for much later.
    solved: DashMap<Board, Bounds, FxBuildHasher>,
    solved_count: AtomicUsize,
    solved_limit: usize,
}

impl Memory {
    pub fn new(bytes: usize) -> Self {
        let solved_bytes = (bytes / 16).min(64 << 20);
        let table_bytes = (bytes - solved_bytes).min(isize::MAX as usize / 2);
        Self {
            bytes,
            table_bytes,
            spare: Arc::new(AtomicIsize::new(table_bytes as isize)),
            tables: Mutex::default(),
            only: AtomicU64::new(NO_TABLE),
            solved: DashMap::with_hasher_and_shard_amount(FxBuildHasher, 16),
            solved_count: AtomicUsize::new(0),
            solved_limit: solved_bytes / BYTES_PER_SOLVED,
        }
    }

    pub fn table<B: Bits>(&self, size: Size) -> Arc<TranspositionTable> {
        let again = LAST_USED.with_borrow(|last| {
            last.as_ref().filter(|last| (last.0, last.1) == (size, self.only.load(Relaxed)))?.2.upgrade()
        });
        if let Some(table) = again {
            return table;
        }
        let mut tables = lock(&self.tables);
        let table = match tables.iter().position(|(other, _)| *other == size) {
            Some(index) => tables.remove(index).1,
            None => Arc::new(TranspositionTable::new::<B>(self.table_bytes, self.spare.clone())),
        };
        tables.push((size, table.clone()));
        self.drop_idle(&mut tables);
        LAST_USED.set(Some((size, table.id, Arc::downgrade(&table))));
        table
    }

    pub fn tables(&self) -> Vec<(Size, Arc<TranspositionTable>)> {
        lock(&self.tables).clone()
    }

    /// Ends a use of a table, whose memory a search on another size may be waiting for.
    pub fn release(&self, table: Arc<TranspositionTable>) {
        drop(table);
        if self.only.load(Relaxed) == NO_TABLE {
            self.drop_idle(&mut lock(&self.tables));
        }
    }

    /// Frees the tables that no search uses, but for the latest, once they are many or take half the memory.
    fn drop_idle(&self, tables: &mut Vec<(Size, Arc<TranspositionTable>)>) {
        if self.spare.load(Relaxed) < self.table_bytes as isize / 2 || tables.len() > 3 {
            let latest = tables.last().map(|&(size, _)| size);
            tables.retain(|(size, table)| Some(*size) == latest || Arc::strong_count(table) > 1);
        }
        self.only.store(if let [(_, table)] = &tables[..] { table.id } else { NO_TABLE }, Relaxed);
    }

    pub fn recall(&self, board: &Board) -> Bounds {
        rule!(SOLVED_BEFORE, self.solved.get(&representative(board)))
            .map_or(Bounds::UNKNOWN, |bounds| *bounds)
    }

    pub fn remember(&self, board: &Board, bounds: Bounds) {
        if self.solved_count.fetch_add(1, Relaxed) >= self.solved_limit {
            self.solved_count.store(0, Relaxed);
            self.solved.clear();
        }
        self.solved.insert(representative(board), bounds);
    }
}

/// The same board for a position and its mirror image.
fn representative(board: &Board) -> Board {
    std::cmp::min_by_key(*board, board.mirrored(), |board| (board.occupied(), board.bits(board.to_move())))
}
