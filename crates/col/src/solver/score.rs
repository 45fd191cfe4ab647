//! Values in one machine word, and what a search has learnt about one.

use std::ops::{Add, AddAssign, Neg, Sub};

use crate::Value;

/// A multiple of `1 / ONE`. No position is worth more than its 1,024 vertices, so sums fit.
pub type Number = i64;

pub const FRACTION_BITS: u16 = 48;
pub const ONE: Number = 1 << FRACTION_BITS;
pub const HALF: Number = ONE / 2;
/// More than any position is worth.
pub const BEYOND: Number = 4096 * ONE;

/// A [`Value`] whose number is a [`Number`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub number: Number,
    pub star: bool,
}

impl Score {
    pub const ZERO: Self = Self::number(0);
    pub const STAR: Self = Self::starred(0);

    #[inline(always)]
    pub const fn number(number: Number) -> Self {
        Self { number, star: false }
    }

    #[inline(always)]
    pub const fn starred(number: Number) -> Self {
        Self { number, star: true }
    }

    /// Nothing if the value is too fine.
    pub fn of(value: &Value) -> Option<Self> {
        Some(Self { number: value.scaled(FRACTION_BITS.into())?, star: value.has_star() })
    }

    /// [`Value::of_options`], given the best that each player can move to, in their own view.
    pub fn of_options(mine: Floor, theirs: Floor) -> Self {
        let compare = |guess| Some([mine.reaches(Self::number(guess)), theirs.reaches(Self::number(-guess))]);
        Self::find(compare).expect("every comparison has an answer")
    }

    /// Finds a value by trying numbers, the simplest first. `compare` tells whether I win the game less the
    /// number if I move first, and whether the other player does. It may give up.
    #[inline(always)]
    pub fn find(mut compare: impl FnMut(Number) -> Option<[bool; 2]>) -> Option<Self> {
        let (mut low, mut high, mut guess) = (-BEYOND, BEYOND, 0);
        loop {
            match compare(guess)? {
                [true, false] => low = guess,
                [false, true] => high = guess,
                [star, _] => return Some(Self { number: guess, star }),
            }
            assert!(high - low > 1, "the value is too fine for a Number");
            let step = ONE.min((high - low) / 2);
            guess += if guess == low { step } else { -step };
        }
    }

    /// Whether I win this game if I move first.
    #[inline(always)]
    pub fn wins_first(self) -> bool {
        self.number + Number::from(self.star) > 0
    }

    /// Whether I win this game if I move second: whether it is at least 0.
    #[inline(always)]
    pub fn wins_second(self) -> bool {
        !(-self).wins_first()
    }

    /// Whether this game is at least `target`.
    #[inline(always)]
    pub fn reaches(self, target: Self) -> bool {
        (self - target).wins_second()
    }

    pub fn is_whole(self) -> bool {
        self.number % ONE == 0
    }

    /// What a move in the number changes it by: its lowest bit, or 1.
    pub fn step(self) -> Self {
        Self::number(1 << (self.number | ONE).trailing_zeros())
    }

    #[inline(always)]
    pub fn plus(self, number: Number) -> Self {
        self + Self::number(number)
    }
}

impl Add for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { number: self.number + other.number, star: self.star != other.star }
    }
}

impl AddAssign for Score {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { number: -self.number, ..self }
    }
}

impl Sub for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl From<Score> for Value {
    fn from(score: Score) -> Self {
        Self::dyadic(score.number, FRACTION_BITS).with_star(score.star)
    }
}

/// The best lower bounds known on a value: that it is at least `x`, at least `x*`, or both, which
/// means above `x`. The low two bits tell which of the two facts hold, and the bits above them are `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Floor(pub i64);

impl Floor {
    pub const UNKNOWN: Self = Self::at(Score::number(-BEYOND));

    #[inline(always)]
    pub const fn at(score: Score) -> Self {
        Self(score.number << 2 | 1 << score.star as u32)
    }

    #[inline(always)]
    pub fn number(self) -> Number {
        self.0 >> 2
    }

    /// The better of the two facts, or either if both hold.
    #[inline(always)]
    pub fn score(self) -> Score {
        Score { number: self.number(), star: self.0 & 1 == 0 }
    }

    /// What two floors say together.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(if self.number() == other.number() { self.0 | other.0 } else { self.0.max(other.0) })
    }

    /// Whether the value must be at least `score`.
    #[inline(always)]
    pub fn reaches(self, score: Score) -> bool {
        self.and(Self::at(score)) == self
    }
}

/// What is known of a position's value, and of its negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known {
    pub mine: Floor,
    pub theirs: Floor,
}

impl Known {
    pub const NOTHING: Self = Self { mine: Floor::UNKNOWN, theirs: Floor::UNKNOWN };

    pub fn exactly(value: Score) -> Self {
        Self { mine: Floor::at(value), theirs: Floor::at(-value) }
    }

    /// What follows from a search of the position plus `offset`, with me to move. A loss means that the
    /// sum is at most 0. A value of Col that is not at most 0 is positive or `*`: at least `*`.
    #[inline(always)]
    pub fn from_outcome(offset: Number, wins: bool) -> Self {
        match wins {
            true => Self { mine: Floor::at(Score::starred(-offset)), ..Self::NOTHING },
            false => Self { theirs: Floor::at(Score::number(offset)), ..Self::NOTHING },
        }
    }

    /// Whether I win the position plus `offset` if I move first, where that follows.
    #[inline(always)]
    pub fn outcome(self, offset: Number) -> Option<bool> {
        let wins = self.mine.reaches(Score::starred(-offset));
        (wins || self.theirs.reaches(Score::number(offset))).then_some(wins)
    }

    /// The value, if the bounds meet.
    #[inline(always)]
    pub fn value(self) -> Option<Score> {
        let number = self.mine.number();
        let star = self.mine.reaches(Score::starred(number));
        (number == -self.theirs.number()).then_some(Score { number, star })
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { mine: self.mine.and(other.mine), theirs: self.theirs.and(other.theirs) }
    }

    #[inline(always)]
    pub fn flipped_if(self, flip: bool) -> Self {
        if flip { Self { mine: self.theirs, theirs: self.mine } } else { self }
    }
}
