//! The table of one position: how it grows, and how it is saved and resumed through the shelf.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};

use wintable_base::checkpoint::Selection;
use wintable_base::workers::{Context, Stopped, lock};
use wintable_graph::Graph;

use super::budget::{BoundedMap, MemoryPool};
use super::shelf::{LiveTable, PositionKey, Shelf};
use super::table::{Entry, TableKey, TranspositionTable};
use crate::solver::board::View;
use crate::solver::score::Known;

/// The fewest nodes of a search whose entries stay on the shelf: if it was stopped, and if it was finished.
const KEPT_FROM_NODES: [u64; 2] = [1 << 12, 1 << 21];

/// The least work of an entry that is saved. It stands for three nodes, which cost far more than saving it.
const WORTH_SAVING: usize = 3;
/// What a thread copies between two checks for a stop.
const BUCKETS_PER_BLOCK: usize = 2048;

/// What the shelf may look at while the search goes on.
struct Live<const W: usize> {
    table: Mutex<Arc<TranspositionTable<W>>>,
    line: Mutex<Vec<[usize; 2]>>,
}

impl<const W: usize> LiveTable for Live<W> {
    fn costliest(&self, most: usize, take: &mut dyn FnMut(&[u64]) -> io::Result<()>) -> io::Result<()> {
        let table = lock(&self.table).clone();
        let stride = Selection::stride(table.len, most);
        let works = table.entries_of((0..table.len).step_by(stride)).map(|entry| entry.work.into());
        table.give_words(Selection::of_sample(works, stride, most, WORTH_SAVING).least_work, take)
    }

    fn line(&self) -> Vec<[usize; 2]> {
        lock(&self.line).clone()
    }
}

/// The table starts small, so that an easy graph costs little, and is replaced by a larger one while the budget allows.
pub struct GrowingTable<'a, const W: usize> {
    live: Arc<Live<W>>,
    /// The bounds that are too fine for the table, by its keys. They are not saved.
    fine: OnceLock<BoundedMap<View<W>, Known>>,
    growing: Mutex<()>,
    budget: &'a MemoryPool,
    shelf: &'a Shelf,
    is_listed: AtomicBool,
    /// Whether the last long search found its answer, and the row's nodes at its end.
    is_answered: AtomicBool,
    nodes: AtomicU64,
}

impl<'a, const W: usize> GrowingTable<'a, W> {
    pub fn new(budget: &'a MemoryPool, shelf: &'a Shelf) -> Self {
        let table = TranspositionTable::new(None).expect("the first table is on the heap");
        let live = Arc::new(Live { table: Mutex::new(Arc::new(table)), line: Mutex::default() });
        let (fine, growing, is_listed, is_answered, nodes) = Default::default();
        Self { live, fine, growing, budget, shelf, is_listed, is_answered, nodes }
    }

    pub fn current(&self) -> Arc<TranspositionTable<W>> {
        lock(&self.live.table).clone()
    }

    /// `coarse`, and what is known of the position beyond the table's binary places.
    #[inline(always)]
    pub fn refined(&self, key: TableKey<W>, coarse: Known) -> Known {
        if self.fine.get().is_none() { coarse } else { coarse.and(self.fine_bounds(key)) }
    }

    #[cold]
    fn fine_bounds(&self, key: TableKey<W>) -> Known {
        let known = self.fine.get().and_then(|fine| fine.get(&key.view));
        known.unwrap_or(Known::NOTHING).flipped_if(key.flipped)
    }

    #[cold]
    pub fn learn_finely(&self, key: TableKey<W>, known: Known) {
        let known = self.fine_bounds(key).and(known).flipped_if(key.flipped);
        self.fine.get_or_init(|| BoundedMap::new(self.budget, usize::MAX)).insert(key.view, known, 0);
    }

    /// Before a search that is worth saving: takes in what an earlier one has left of this position.
    pub fn begin_long_search(&self, graph: &Graph, start: View<W>, context: &Context) -> Result<(), Stopped> {
        if self.shelf.is_in_use() && !self.is_listed.swap(true, Relaxed) {
            let key = PositionKey::of(graph, start);
            for kept in self.shelf.kept_for(&key) {
                self.add_entries(kept.words(), context)?;
            }
            self.shelf.enter(key, self.live.clone());
        }
        Ok(())
    }

    pub fn end_long_search(&self, is_answered: bool, context: &Context) {
        self.show(&[]);
        self.is_answered.store(is_answered, Relaxed);
        self.nodes.store(context.nodes(), Relaxed);
    }

    /// Notes how far a search has come at each depth.
    pub fn show(&self, line: &[[usize; 2]]) {
        if let Ok(mut shown) = self.live.line.try_lock() {
            line.clone_into(&mut shown);
        }
    }

    /// Adds entries in the words that [`Entry::write_words`] gives.
    pub fn add_entries(&self, words: &[u64], context: &Context) -> Result<(), Stopped> {
        let (mut table, entries) = (self.current(), words.chunks_exact(2 + 2 * W));
        while table.len < table.added.load(Relaxed) + entries.len() && self.begin_growing(&table) {
            self.follow_growth(&mut table, context)?;
        }
        for block in words.chunks(BUCKETS_PER_BLOCK * (2 + 2 * W)) {
            context.check()?;
            table.add_entries(block.chunks_exact(2 + 2 * W).map(Entry::of_words));
        }
        Ok(())
    }

    /// Gives `old` a successor, if there is memory for one. Returns whether it has one now.
    #[cold]
    pub fn begin_growing(&self, old: &TranspositionTable<W>) -> bool {
        let _growing = lock(&self.growing);
        if old.successor.get().is_none() {
            let loan = self.budget.lend(2 * old.bytes(), 4 * old.bytes());
            match loan.and_then(|loan| TranspositionTable::new(Some(loan))) {
                Some(new) => drop(old.successor.set(Arc::new(new))),
                // Another graph may have repaid its memory by the time this has filled up again.
                None => old.added.store(0, Relaxed),
            }
        }
        old.successor.get().is_some()
    }

    /// Moves `table` on to the latest one. Each thread that comes by helps to copy, so none writes on in the old one.
    #[inline]
    pub fn follow_growth(
        &self,
        table: &mut Arc<TranspositionTable<W>>,
        context: &Context,
    ) -> Result<(), Stopped> {
        while let Some(new) = table.successor.get().cloned() {
            while let start = table.moved.fetch_add(BUCKETS_PER_BLOCK, Relaxed)
                && start < table.len
            {
                new.add_entries(table.entries_of(start..table.len.min(start + BUCKETS_PER_BLOCK)));
                context.check()?;
            }
            let mut current = lock(&self.live.table);
            if current.len < new.len {
                *current = new.clone();
            }
            drop(current);
            *table = new;
        }
        Ok(())
    }
}

impl<const W: usize> Drop for GrowingTable<'_, W> {
    fn drop(&mut self) {
        if *self.is_listed.get_mut() {
            let (live, is_answered) = (self.live.clone() as Arc<dyn LiveTable>, *self.is_answered.get_mut());
            let was_long = *self.nodes.get_mut() >= KEPT_FROM_NODES[usize::from(is_answered)];
            self.shelf.leave(&live, was_long, is_answered, self.budget);
        }
    }
}
