//! One budget of bytes for everything that a solver remembers, and a map that keeps to it.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

/// The bytes that are not lent out. Clones draw on the same bytes.
#[derive(Clone)]
pub struct MemoryPool(Arc<AtomicUsize>);

impl MemoryPool {
    pub fn new(bytes: usize) -> Self {
        Self(Arc::new(AtomicUsize::new(bytes)))
    }

    #[cfg(test)]
    pub fn free(&self) -> usize {
        self.0.load(Relaxed)
    }

    /// Lends between `least` and `most` bytes, or nothing. A quarter of what is free stays free, so
    /// that a search that starts later finds some.
    pub fn lend(&self, least: usize, most: usize) -> Option<Loan> {
        let share = |free: usize| Some(most.min(free - free / 4)).filter(|&bytes| bytes >= least);
        let free = self.0.fetch_update(Relaxed, Relaxed, |free| Some(free - share(free)?)).ok()?;
        Some(Loan { budget: self.clone(), bytes: share(free)? })
    }
}

/// Bytes that go back to their budget on drop.
pub struct Loan {
    budget: MemoryPool,
    pub bytes: usize,
}

impl Loan {
    /// Repays all but `bytes`.
    pub fn cut_to(&mut self, bytes: usize) {
        self.budget.0.fetch_add(self.bytes.saturating_sub(bytes), Relaxed);
        self.bytes = self.bytes.min(bytes);
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.budget.0.fetch_add(self.bytes, Relaxed);
    }
}

/// A dashmap that borrows memory as it grows, and forgets its older half when there is no more.
pub struct BoundedMap<K, V> {
    generations: [DashMap<K, V, FxBuildHasher>; 2],
    /// Which generation takes new entries.
    young: AtomicUsize,
    has_aged: AtomicBool,
    /// The cost of the young generation, and the most that either may cost.
    used: AtomicUsize,
    allowed: AtomicUsize,
    budget: MemoryPool,
    loans: Mutex<Vec<Loan>>,
}

impl<K: Hash + Eq, V: Clone> BoundedMap<K, V> {
    /// A map may use this much without a loan, so that it always works on a small graph.
    const FREE_BYTES: usize = 16 << 10;
    /// A hash table doubles at 7/8 full, and the allocator may keep the tables that it outgrew.
    const SLOT_BYTES: usize = 4 * (size_of::<(K, V)>() + 1);

    /// A map for `threads` users at a time.
    pub fn new(budget: &MemoryPool, threads: usize) -> Self {
        let shards = if threads == 1 { 2 } else { 64 };
        Self {
            generations: [(); 2].map(|()| DashMap::with_hasher_and_shard_amount(FxBuildHasher, shards)),
            young: AtomicUsize::new(0),
            has_aged: AtomicBool::new(false),
            used: AtomicUsize::new(0),
            allowed: AtomicUsize::new(Self::FREE_BYTES),
            budget: budget.clone(),
            loans: Mutex::default(),
        }
    }

    #[inline]
    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let young = self.young.load(Relaxed);
        let find = |generation: usize| self.generations[generation].get(key).map(|value| value.clone());
        find(young).or_else(|| self.has_aged.load(Relaxed).then(|| find(1 - young))?)
    }

    /// Hands `take` each entry, the older generation first. Writers wait meanwhile.
    pub fn try_for_each<E>(&self, mut take: impl FnMut(&K, &V) -> Result<(), E>) -> Result<(), E> {
        let young = self.young.load(Relaxed);
        let mut entries = self.generations[1 - young].iter().chain(&self.generations[young]);
        entries.try_for_each(|entry| take(entry.key(), entry.value()))
    }

    /// Stores an entry whose key and value own `heap_bytes` outside themselves.
    #[inline]
    pub fn insert(&self, key: K, value: V, heap_bytes: usize) {
        let cost = Self::SLOT_BYTES + heap_bytes;
        if self.used.fetch_add(cost, Relaxed) + cost <= self.allowed.load(Relaxed) || self.make_room(cost) {
            self.generations[self.young.load(Relaxed)].insert(key, value);
        }
    }

    /// Whether there is room now for an entry whose `cost` has been counted already.
    #[cold]
    fn make_room(&self, cost: usize) -> bool {
        let mut loans = wintable_base::workers::lock(&self.loans);
        let allowed = self.allowed.load(Relaxed);
        if self.used.load(Relaxed) <= allowed {
            return true;
        }
        if let Some(loan) = self.budget.lend(2 * cost.max(allowed / 8), 2 * cost.max(allowed)) {
            self.allowed.fetch_add(loan.bytes / 2, Relaxed);
            loans.push(loan);
        } else if cost > allowed {
            self.used.fetch_sub(cost, Relaxed);
            return false;
        } else {
            let old = 1 - self.young.load(Relaxed);
            self.generations[old].clear();
            self.young.store(old, Relaxed);
            self.has_aged.store(true, Relaxed);
            self.used.store(cost, Relaxed);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_map_keeps_its_newest_entries_and_repays_its_loans() {
        let budget = MemoryPool::new(1 << 20);
        let map = BoundedMap::new(&budget, 1);
        (0..100_000_u64).for_each(|key| map.insert(key, key + 1, 0));
        let slots: usize = map.generations.iter().map(DashMap::capacity).sum();
        assert!(slots * 17 * 8 / 7 < 1 << 20);
        assert_eq!((map.get(&0), map.get(&97_000)), (None, Some(97_001)));
        drop(map);
        assert_eq!(budget.free(), 1 << 20);
    }
}
