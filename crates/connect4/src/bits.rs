//! The integers that hold a set of cells: 64 bits where the board fits, 128 otherwise.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use crate::{BitLayout, Size};

/// Whether a board takes more than one word.
pub(crate) fn is_wide(size: Size) -> bool {
    size.width() * size.stride() > 64
}

pub(crate) trait Bits:
    Copy
    + Debug
    + Default
    + Hash
    + Eq
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const NONE: Self;
    /// How many 64-bit words this is.
    const WORDS: usize;

    /// Keeps the low bits.
    fn truncate(bits: u128) -> Self;
    fn widen(self) -> u128;
    fn word(self, index: usize) -> u64;
    fn count(self) -> i32;
    /// The lowest member alone, or nothing.
    fn lowest(self) -> Self;

    /// Compares the two as numbers.
    fn is_below(self, other: Self) -> bool;
    /// `other` if the condition holds, without a branch.
    fn replaced_if(self, condition: bool, other: Self) -> Self;

    /// The members one by one, the lowest first.
    #[inline(always)]
    fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let member = self.lowest();
                self = self ^ member;
                member.any().then_some(member)
            },
        )
    }

    /// The XOR of the words.
    #[inline(always)]
    fn folded(self) -> u64 {
        (0..Self::WORDS).fold(0, |folded, index| folded ^ self.word(index))
    }

    /// Whether the number of members is odd.
    #[inline(always)]
    fn is_odd(self) -> bool {
        self.folded().count_ones() & 1 == 1
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    fn several(self) -> bool {
        self != self.lowest()
    }

    /// The set itself if the condition holds, and else the empty set.
    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        Self::NONE.replaced_if(condition, self)
    }
}

macro_rules! implement_bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {
            const NONE: Self = 0;
            const WORDS: usize = size_of::<Self>() / 8;

            #[inline(always)]
            fn truncate(bits: u128) -> Self {
                bits as Self
            }

            fn widen(self) -> u128 {
                self.into()
            }

            #[inline(always)]
            fn word(self, index: usize) -> u64 {
                (self >> (64 * index)) as u64
            }

            #[inline(always)]
            fn count(self) -> i32 {
                self.count_ones() as i32
            }

            #[inline(always)]
            fn lowest(self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline(always)]
            fn is_below(self, other: Self) -> bool {
                self < other
            }

            #[inline(always)]
            fn replaced_if(self, condition: bool, other: Self) -> Self {
                std::hint::select_unpredictable(condition, other, self)
            }
        }
    )*};
}
implement_bits!(u64, u128);
