//! The moves that led to the present position, and hints about which move to try next.
//!
//! The same moves in another order lead to the same position, which the table may have as a win. So when a
//! move of the likely winner (an *answer*) wins, each of the last few answers is noted under a hash of all
//! the other moves. A search that has made just those others looks that answer up first. A hint is only a
//! move to try: the table's exact key decides.

use std::sync::atomic::Ordering::Relaxed;

use wintable_graph::Graph;

use super::table::TranspositionTable;

const NOTED_ANSWERS: usize = 4;
/// A hint has a vertex in these bits, and some bits of the hash in the others.
const VERTEX_MASK: u16 = Graph::MAX_VERTICES as u16 - 1;

#[derive(Default)]
pub struct Trail {
    hash: u64,
    /// The moves of the likely winner.
    answers: Vec<u16>,
}

impl Trail {
    #[inline(always)]
    pub fn push(&mut self, v: u16, is_answer: bool) {
        self.hash ^= code(v, is_answer);
        if is_answer {
            self.answers.push(v);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self, v: u16, is_answer: bool) {
        self.hash ^= code(v, is_answer);
        self.answers.truncate(self.answers.len() - usize::from(is_answer));
    }

    /// Notes that the last answer has won.
    #[inline(always)]
    pub fn note<const W: usize>(&self, table: &TranspositionTable<W>) {
        for &v in self.answers.iter().rev().take(NOTED_ANSWERS) {
            let hash = self.hash ^ code(v, true);
            table.hint(hash).store(tag(hash) | v, Relaxed);
        }
    }

    #[inline(always)]
    pub fn prefetch<const W: usize>(&self, table: &TranspositionTable<W>) {
        wintable_base::cpu::prefetch(table.hint(self.hash));
    }

    #[inline(always)]
    pub fn hint<const W: usize>(&self, table: &TranspositionTable<W>) -> Option<usize> {
        let hint = table.hint(self.hash).load(Relaxed);
        (hint & !VERTEX_MASK == tag(self.hash)).then_some(usize::from(hint & VERTEX_MASK))
    }
}

/// Never 0, which is no hint.
#[inline(always)]
fn tag(hash: u64) -> u16 {
    hash as u16 & !VERTEX_MASK | 1 << 15
}

#[inline(always)]
fn code(v: u16, is_answer: bool) -> u64 {
    let word = (2 * u64::from(v) + u64::from(is_answer) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (word ^ word >> 29).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
