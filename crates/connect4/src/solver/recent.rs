//! One worker's latest results, in a table small enough to stay in its cache.
//!
//! A look-up in the shared table waits for memory longer than a node takes to compute. Most
//! transpositions are close together, so this table finds them without that wait.

use std::any::Any;
use std::cell::Cell;
use std::ops::Range;

use super::bounds::{Bounds, PackedBounds};
use super::children::SpareChildren;
use super::history::History;
use super::key::Key;
use super::table::key_word;
use crate::bits::Bits;

const SLOTS: usize = 1 << 13;
/// Packed bounds and a whole key of the widest kind.
const MOST_SLOT_WORDS: usize = 5;

thread_local! {
    /// Kept between searches, since neighbouring rows share results and most take microseconds.
    static OF_THIS_THREAD: Cell<Option<Recent>> = const { Cell::new(None) };
}

pub(super) struct Recent {
    /// The shared table whose keys these are.
    table_id: u64,
    words: Box<[u64; SLOTS * MOST_SLOT_WORDS]>,
    /// Kept here because it lasts as long as the results do.
    pub history: History,
    /// Kept here because most searches take less time than allocating these would.
    spare_children: Option<Box<dyn Any>>,
    /// Whether no search has used it yet.
    pub is_new: bool,
}

impl Recent {
    /// Runs `task` with this thread's results, which start afresh unless its last search used the same table.
    pub fn with<T>(table_id: u64, task: impl FnOnce(&mut Self) -> T) -> T {
        let mut recent =
            OF_THIS_THREAD.take().filter(|recent| recent.table_id == table_id).unwrap_or_else(|| {
                let words = vec![0; SLOTS * MOST_SLOT_WORDS].try_into().expect("the length is the array's");
                Self { table_id, words, history: History::new(), spare_children: None, is_new: true }
            });
        let result = task(&mut recent);
        recent.is_new = false;
        OF_THIS_THREAD.set(Some(recent));
        result
    }

    pub fn spare_children<B: Bits>(&mut self) -> &mut SpareChildren<B> {
        let spare = self.spare_children.get_or_insert_with(|| Box::new(SpareChildren::<B>::new()));
        spare.downcast_mut().expect("a table is searched with one kind of bits")
    }

    /// The shared table uses the low bits of the hash.
    #[inline(always)]
    fn slot<B: Bits>(hash: u64) -> Range<usize> {
        let length = 1 + 2 * B::WORDS;
        let start = (hash >> (64 - SLOTS.ilog2())) as usize * length;
        start..start + length
    }

    #[inline(always)]
    pub fn get<B: Bits>(&self, key: Key<B>, hash: u64) -> Bounds {
        let slot = &self.words[Self::slot::<B>(hash)];
        let mut difference = 0;
        for (index, word) in slot[1..].iter().enumerate() {
            difference |= word ^ key_word(key, index);
        }
        PackedBounds(std::hint::select_unpredictable(difference == 0, slot[0], 0)).bounds()
    }

    #[inline(always)]
    pub fn put<B: Bits>(&mut self, key: Key<B>, hash: u64, bounds: Bounds) {
        let packed = PackedBounds::new(bounds.and(self.get(key, hash)), 0);
        let slot = &mut self.words[Self::slot::<B>(hash)];
        slot[0] = packed.0;
        for (index, word) in slot[1..].iter_mut().enumerate() {
            *word = key_word(key, index);
        }
    }
}
