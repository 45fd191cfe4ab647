//! Sets of vertices.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of vertices below `64 * W`. As an iterator it yields them in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    /// The set whose first words are `words`.
    #[inline(always)]
    pub fn from_words(words: &[u64]) -> Self {
        Self(std::array::from_fn(|index| words.get(index).copied().unwrap_or(0)))
    }

    /// The vertices `0..n`.
    #[inline(always)]
    pub fn below(n: usize) -> Self {
        Self(std::array::from_fn(|index| !u64::MAX.unbounded_shl(n.saturating_sub(64 * index) as u32)))
    }

    #[inline(always)]
    pub fn one(v: usize) -> Self {
        let mut set = Self::EMPTY;
        set.0[v / 64 % W] = 1 << (v % 64);
        set
    }

    #[inline(always)]
    pub fn has(self, v: usize) -> bool {
        self.0[v / 64 % W] >> (v % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        { self }.next()
    }

    #[inline(always)]
    pub fn highest(self) -> Option<usize> {
        let index = self.0.iter().rposition(|&word| word != 0)?;
        Some(64 * index + self.0[index].ilog2() as usize)
    }

    /// Each vertex less `steps`, but for those that are lower than that.
    #[inline(always)]
    pub fn lowered(self, steps: usize) -> Self {
        if W == 1 {
            return Self([self.0[0].unbounded_shr(steps as u32); W]);
        }
        let (mut words, mut lowered) = ([0; W], Self::EMPTY);
        let kept = &self.0[W.min(steps / 64)..];
        words[..kept.len()].copy_from_slice(kept);
        for index in 0..W {
            let above = if index + 1 < W { words[index + 1] } else { 0 };
            lowered.0[index] = words[index] >> (steps % 64) | above << 1 << (63 - steps % 64);
        }
        lowered
    }

    /// The vertices from `8 * index` on, as a number below 256.
    #[inline(always)]
    pub fn byte(self, index: usize) -> usize {
        (self.0[index / 8 % W] >> (index % 8 * 8)) as u8 as usize
    }

    /// A loop over the vertices that looks at each word once, where `next` starts from the first each time.
    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(usize)) {
        for index in 0..W {
            let mut word = self.0[index];
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// The set of just the first vertex, if there is one.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        let mut rest = self;
        rest.next();
        self - rest
    }

    /// The part of this set within `wanted`, or all of it if that part is empty.
    #[inline(always)]
    pub fn preferring(self, wanted: Self) -> Self {
        if self.meets(wanted) { self & wanted } else { self }
    }
}

impl Bits<1> {
    /// Removes and returns the first vertex, or 64 if there is none, without a branch.
    #[inline(always)]
    pub fn next_or_end(&mut self) -> usize {
        let first = self.0[0].trailing_zeros() as usize;
        self.0[0] &= self.0[0].wrapping_sub(1);
        first
    }
}

impl<const W: usize> Iterator for Bits<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if W <= 2 { take_first(&mut self.0) } else { take_first_of_many(&mut self.0) }
    }
}

#[inline(always)]
fn take_first(words: &mut [u64]) -> Option<usize> {
    for (index, word) in words.iter_mut().enumerate() {
        if *word != 0 {
            let bit = word.trailing_zeros() as usize;
            *word &= *word - 1;
            return Some(64 * index + bit);
        }
    }
    None
}

/// Inlined, it would put a branch for each word into every loop over a wide set.
#[inline(never)]
fn take_first_of_many<const W: usize>(words: &mut [u64; W]) -> Option<usize> {
    take_first(words)
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(vertices: I) -> Self {
        let mut set = Self::EMPTY;
        for v in vertices {
            debug_assert!(v < 64 * W);
            set.0[v / 64 % W] |= 1 << (v % 64);
        }
        set
    }
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $Assign for Bits<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for index in 0..W {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    self.0[index] = $word;
                }
            }
        }

        impl<const W: usize> $Op for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $op(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
