//! The questions that a packed proof answers, and the odds of each answer.
//!
//! Each function takes what the writer wants to say, and returns what was said. A reader passes anything.

use wintable_base::bits::Bits;

use super::coder::{Coder, Odds};

/// A kind of decision: the index of its first odds. It has odds of its own for each *case*.
#[derive(Clone, Copy)]
pub struct Question(usize);

macro_rules! questions {
    ($first:expr;) => {
        const ODDS: usize = $first;
    };
    ($first:expr; $name:ident: $cases:expr, $($rest:tt)*) => {
        pub const $name: Question = Question($first);
        questions!($first + $cases; $($rest)*);
    };
}

/// The cases that a number takes up.
const NUMBER: usize = 32;

questions! { 0;
    VERTEX_COUNT: NUMBER,
    EDGE: 2,
    ITEM: NUMBER,
    MARK: NUMBER,
    CLAIM: NUMBER,
    ANY_SET: 2,
    RULE: 3 * 8 * NUMBER,
    CANDIDATE: 4 * 4 * 4,
    FAR: 1,
    INDEX: NUMBER,
    KEEP: 5 * 5 * 8,
    LAST: 4 * 8,
    MINE: 64,
    NUMERATOR: 8 * NUMBER,
    EXPONENT: NUMBER,
    OTHER_PREMISE: 4,
    MOVE: 64,
    PARTS: 8 * 6 * 3 * NUMBER,
    LONE: 2,
    FREE: 256,
    JOINED: 256,
    SUBSET: 2 * 128,
    MEMBER: 64,
    HOOK: 256,
    FORK: 3 * 16,
    IMAGE: 2 * NUMBER,
}

/// One case for several features, each given with the number of its values. A larger value counts as the last.
#[inline(always)]
pub fn case<const N: usize>(features: [(usize, usize); N]) -> usize {
    features.into_iter().fold(0, |case, (value, count)| case * count + value.min(count - 1))
}

#[inline(always)]
pub fn flag(is_set: bool) -> (usize, usize) {
    (is_set.into(), 2)
}

pub struct Model<C> {
    pub coder: C,
    odds: Box<[Odds; ODDS.next_power_of_two()]>,
}

impl<C: Coder> Model<C> {
    pub fn new(coder: C) -> Self {
        Self { coder, odds: Box::new([Odds::EVEN; _]) }
    }

    #[inline(always)]
    pub fn decide(&mut self, question: Question, case: usize, wanted: bool) -> bool {
        let odds = &mut self.odds[(question.0 + case) % ODDS.next_power_of_two()];
        let is_yes = self.coder.decide(odds.chance(), wanted);
        odds.learn(is_yes);
        is_yes
    }

    /// A number of so many `bits`, at even odds.
    pub fn bits(&mut self, bits: usize, wanted: u64) -> u64 {
        let bit = |number, place| {
            2 * number + u64::from(self.coder.decide(1 << 15, wanted >> (place % 64) & 1 == 1))
        };
        (0..bits).rev().fold(0, bit)
    }

    /// A number below 2^63. Small ones are counted out, and others give their length and then their bits.
    pub fn number(&mut self, question: Question, case: usize, wanted: u64) -> u64 {
        const SMALL: u64 = 8;
        let mut is_past = |step: u64, wanted| {
            self.decide(question, case * NUMBER + (NUMBER - 1).min(step as usize), wanted)
        };
        if let Some(small) = (0..SMALL).find(|&small| !is_past(small, wanted > small)) {
            return small;
        }
        let rest = wanted.saturating_sub(SMALL) + 1;
        let length =
            (0..61).find(|&length| !is_past(SMALL + length, u64::from(rest.ilog2()) > length)).unwrap_or(61);
        (1 << length | self.bits(length as usize, rest)) + SMALL - 1
    }

    /// A set of vertices below `n`, of which nothing is known.
    pub fn set<const W: usize>(&mut self, question: Question, n: usize, wanted: Bits<W>) -> Bits<W> {
        let mut has_last = false;
        Bits::from_iter((0..n).filter(|&v| {
            has_last = self.decide(question, has_last.into(), wanted.has(v));
            has_last
        }))
    }
}
