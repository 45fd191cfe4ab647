//! 128 bits as two words. Unlike `u128` they become vector code, and shift without a test of the distance.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use crate::bits::Bits;

/// A shift must go from 1 to 63 bits.
#[derive(Clone, Copy, Debug, Default, Hash, Eq)]
#[allow(clippy::derived_hash_with_manual_eq)]
pub(super) struct WordPair {
    low: u64,
    high: u64,
}

impl PartialEq for WordPair {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (self.low ^ other.low) | (self.high ^ other.high) == 0
    }
}

macro_rules! implement_operator {
    ($name:ident::$method:ident($this:ident, $other:ident: $type:ty) = [$low:expr, $high:expr]) => {
        impl $name<$type> for WordPair {
            type Output = Self;

            #[inline(always)]
            fn $method($this, $other: $type) -> Self {
                Self { low: $low, high: $high }
            }
        }
    };
}

implement_operator!(BitAnd::bitand(self, other: Self) = [self.low & other.low, self.high & other.high]);
implement_operator!(BitOr::bitor(self, other: Self) = [self.low | other.low, self.high | other.high]);
implement_operator!(BitXor::bitxor(self, other: Self) = [self.low ^ other.low, self.high ^ other.high]);
implement_operator!(Shl::shl(self, by: u32) = [self.low << by, self.high << by | self.low >> (64 - by)]);
implement_operator!(Shr::shr(self, by: u32) = [self.low >> by | self.high << (64 - by), self.high >> by]);
implement_operator!(Add::add(self, other: Self) = [
    self.low.wrapping_add(other.low),
    self.high + other.high + u64::from(self.low.wrapping_add(other.low) < other.low)
]);
implement_operator!(Sub::sub(self, other: Self) = [
    self.low.wrapping_sub(other.low),
    self.high - other.high - u64::from(self.low < other.low)
]);

impl Not for WordPair {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { low: !self.low, high: !self.high }
    }
}

impl Bits for WordPair {
    const NONE: Self = Self { low: 0, high: 0 };
    const WORDS: usize = 2;

    #[inline(always)]
    fn truncate(bits: u128) -> Self {
        Self { low: bits as u64, high: (bits >> 64) as u64 }
    }

    fn widen(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }

    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        [self.low, self.high][index]
    }

    #[inline(always)]
    fn count(self) -> i32 {
        self.low.count() + self.high.count()
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        Self { low: self.low.lowest(), high: self.high.lowest().only_if(self.low == 0) }
    }

    #[inline(always)]
    fn is_below(self, other: Self) -> bool {
        (self.high < other.high) | (self.high == other.high) & (self.low < other.low)
    }

    #[inline(always)]
    fn replaced_if(self, condition: bool, other: Self) -> Self {
        Self {
            low: self.low.replaced_if(condition, other.low),
            high: self.high.replaced_if(condition, other.high),
        }
    }
}
