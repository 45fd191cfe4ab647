//! Keeps the threads that search one position off each other's moves.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crossbeam_utils::CachePadded;

/// A thread marks a position or two at each depth near the root.
const MARKS_PER_THREAD: usize = 64;

/// The hashes of the positions that some thread is searching. Other threads try those moves last, and
/// by then usually find the answer in the table. A collision only changes the order of moves.
pub struct BusyMarks(Box<[CachePadded<AtomicU64>]>);

impl BusyMarks {
    pub fn new(threads: usize) -> Self {
        let count = (threads * MARKS_PER_THREAD).next_power_of_two().clamp(256, 2048);
        Self((0..count).map(|_| CachePadded::default()).collect())
    }

    #[inline]
    fn mark(&self, hash: u64) -> &AtomicU64 {
        &self.0[(hash >> 32) as usize & (self.0.len() - 1)]
    }

    #[inline]
    pub fn is_marked(&self, hash: u64) -> bool {
        self.mark(hash).load(Relaxed) == hash
    }

    /// Marks a position as being searched until the claim is dropped, unless it is marked already.
    #[inline]
    pub fn claim(&self, hash: u64) -> Option<Mark<'_>> {
        let mark = self.mark(hash);
        (mark.load(Relaxed) != hash).then(|| {
            mark.store(hash, Relaxed);
            Mark { mark, hash }
        })
    }
}

pub struct Mark<'a> {
    mark: &'a AtomicU64,
    hash: u64,
}

impl Drop for Mark<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.mark.load(Relaxed) == self.hash {
            self.mark.store(0, Relaxed);
        }
    }
}
