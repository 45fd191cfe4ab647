//! The facts that a proof has made, by their keys, within a budget.

use rustc_hash::FxHashMap;

use crate::bits::Bits;
use crate::solver::key::Key;

/// A fact's number, which is negative for a lemma, and in the low byte the logarithm of its proof's length.
#[derive(Clone, Copy)]
struct Entry(i64);

impl Entry {
    fn weight(self) -> usize {
        usize::from(self.0 as u8)
    }
}

pub(super) struct Memo<B> {
    entries: FxHashMap<Key<B>, Entry>,
    /// The map may double while it has at most this many entries.
    limit: usize,
}

impl<B: Bits> Memo<B> {
    pub fn new(bytes: usize) -> Self {
        // While a map doubles it has three times its slots, each with a control byte; an eighth are free.
        let slots = bytes / (3 * (size_of::<(Key<B>, Entry)>() + 1));
        Self { entries: FxHashMap::default(), limit: (slots / 8 * 7).max(8) }
    }

    #[inline(always)]
    pub fn get(&self, key: Key<B>) -> Option<i64> {
        self.entries.get(&key).map(|entry| entry.0 >> 8)
    }

    /// Notes a fact whose proof took `bytes`.
    pub fn put(&mut self, key: Key<B>, fact: i64, bytes: u64) {
        if self.entries.len() > self.limit && self.entries.len() == self.entries.capacity() {
            self.thin();
        }
        self.entries.insert(key, Entry(fact << 8 | i64::from(bytes.ilog2())));
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// Forgets the half that is cheapest to prove again.
    #[cold]
    fn thin(&mut self) {
        let mut quotas = [0; u64::BITS as usize];
        self.entries.values().for_each(|entry| quotas[entry.weight()] += 1);
        let mut room = self.entries.len() / 2;
        let mut kept = Vec::with_capacity(room);
        for quota in quotas.iter_mut().rev() {
            *quota = room.min(*quota);
            room -= *quota;
        }
        // Removing entries in place would leave tombstones that make the map grow.
        for (key, entry) in self.entries.drain() {
            if let Some(left) = quotas[entry.weight()].checked_sub(1) {
                quotas[entry.weight()] = left;
                kept.push((key, entry));
            }
        }
        self.entries.extend(kept);
    }
}
