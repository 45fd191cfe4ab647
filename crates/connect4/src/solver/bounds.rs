//! What is known of a score, and how tables pack it.

use std::ops::RangeInclusive;

use crate::{Board, Outcome};

/// What is proved about a score: `lower <= score <= upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub const UNKNOWN: Self = PackedBounds(0).bounds();

    pub fn exactly(score: i32) -> Self {
        Self { lower: score, upper: score }
    }

    /// The score, if the game is over.
    pub fn of_finished(board: &Board) -> Option<Self> {
        Some(Self::exactly(match board.result()? {
            Outcome::Draw => 0,
            Outcome::Win(_) => -Board::win_score(board.size(), board.ply() - 1),
        }))
    }

    /// What a search for `goal` has proved by returning `result`.
    #[inline(always)]
    pub fn proved(result: i32, goal: i32) -> Self {
        if result >= goal {
            Self { lower: result, ..Self::UNKNOWN }
        } else {
            Self { upper: result, ..Self::UNKNOWN }
        }
    }

    /// What a search for `goal` may return, if these bounds decide it.
    #[inline(always)]
    pub fn decide(self, goal: i32) -> Option<i32> {
        if self.lower >= goal { Some(self.lower) } else { (self.upper < goal).then_some(self.upper) }
    }

    /// Whether the two bounds contradict each other.
    pub fn is_empty(self) -> bool {
        self.lower > self.upper
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }
}

impl From<RangeInclusive<i32>> for Bounds {
    fn from(scores: RangeInclusive<i32>) -> Self {
        Self { lower: *scores.start(), upper: *scores.end() }
    }
}

/// Bounds as a table stores them: a byte for each, and then their *work*, which is the logarithm of the
/// nodes that proving them took. All bits zero means that nothing is known.
#[derive(Clone, Copy)]
pub(super) struct PackedBounds(pub u64);

impl PackedBounds {
    pub const BITS: usize = 21;
    pub const MASK: u64 = (1 << Self::BITS) - 1;

    #[inline(always)]
    pub fn new(bounds: Bounds, work: u64) -> Self {
        debug_assert!(i8::try_from(bounds.lower).is_ok() && i8::try_from(bounds.upper).is_ok() && work < 32);
        Self((bounds.lower + 128) as u64 | ((127 - bounds.upper) as u64) << 8 | work << 16)
    }

    /// One of the three that a bucket packs into a word.
    #[inline(always)]
    pub fn of_slot(all_packed: u64, slot: usize) -> Self {
        Self(all_packed >> (slot * Self::BITS) & Self::MASK)
    }

    #[inline(always)]
    pub const fn bounds(self) -> Bounds {
        Bounds { lower: (self.0 & 255) as i32 - 128, upper: 127 - (self.0 >> 8 & 255) as i32 }
    }

    #[inline(always)]
    pub fn work(self) -> u64 {
        self.0 >> 16
    }
}
