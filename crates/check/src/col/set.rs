//! Sets of vertices below `64 * W`.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use crate::input::{Input, Result, require};

/// As an iterator it yields its vertices in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Set<const W: usize>(pub [u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);

    pub fn one(v: usize) -> Self {
        debug_assert!(v < 64 * W);
        Self(from_fn(|word| u64::from(word == v / 64) << (v % 64)))
    }

    pub fn of(vertices: impl Iterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        vertices.for_each(|v| set.insert(v));
        set
    }

    pub fn insert(&mut self, v: usize) {
        self.0[v / 64] |= 1 << (v % 64);
    }

    /// A bit for each of the vertices below `n`: eight to a byte, the lowest first.
    pub fn read(input: &mut Input, n: usize) -> Result<Self> {
        let mut set = Self::EMPTY;
        for first in (0..n).step_by(8) {
            let byte = u64::from(input.byte()?);
            require!(byte >> (n - first).min(8) == 0, "a vertex is out of range");
            set.0[first / 64] |= byte << (first % 64);
        }
        Ok(set)
    }

    pub fn has(self, v: usize) -> bool {
        self.0[v / 64] >> (v % 64) & 1 == 1
    }

    pub fn within(self, other: Self) -> bool {
        self - other == Self::EMPTY
    }

    pub fn meets(self, other: Self) -> bool {
        self & other != Self::EMPTY
    }
}

impl<const W: usize> Iterator for Set<W> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        let bit = self.0[index].trailing_zeros() as usize;
        self.0[index] ^= 1 << bit;
        Some(64 * index + bit)
    }
}

macro_rules! operator {
    ($Trait:ident $method:ident $($symbol:tt)*) => {
        impl<const W: usize> $Trait for Set<W> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| self.0[word] $($symbol)* other.0[word]))
            }
        }
    };
}
operator!(BitAnd bitand &);
operator!(BitOr bitor |);
operator!(Sub sub &!);
