//! The values of Col positions, as combinatorial games.

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg};

use num_bigint::BigInt;
use wintable_base::Player;

/// The value of a Col position: a dyadic number, or such a number plus star (Conway and Guy).
///
/// Positive is good for P1. The arithmetic is exact at any size. Values are ordered as games are,
/// so `x` and `x*` are incomparable.
///
/// ```
/// # use {wintable_base::Player, wintable_col::Value};
/// let value = Value::dyadic(1, 2) + Value::dyadic(1, 1) + Value::star();
/// assert_eq!(value.to_string(), "3/4*");
/// assert_eq!((-value).winner(Player::P1), Player::P2);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Value {
    /// Odd, unless `exponent` is 0.
    numerator: BigInt,
    exponent: u32,
    star: bool,
}

impl Value {
    /// The number `numerator / 2^exponent`.
    pub fn dyadic(numerator: i64, exponent: u16) -> Self {
        let twos =
            if numerator == 0 { exponent.into() } else { numerator.trailing_zeros().min(exponent.into()) };
        Self {
            numerator: numerator.unbounded_shr(twos).into(),
            exponent: u32::from(exponent) - twos,
            star: false,
        }
    }

    /// This number, plus star or not.
    pub(crate) fn with_star(self, star: bool) -> Self {
        Self { star, ..self }
    }

    /// The value of a position in which both players may take the same vertices. Such a game is its own
    /// negative, so it is 0 or star, and its winner tells which.
    #[doc(hidden)]
    pub fn of_symmetric(mover_wins: bool) -> Self {
        Self::default().with_star(mover_wins)
    }

    /// Star, the value of a single free vertex: whoever moves wins.
    pub fn star() -> Self {
        Self { star: true, ..Self::default() }
    }

    /// Whether this is a number plus star.
    pub fn has_star(&self) -> bool {
        self.star
    }

    /// The number without the star, as an exact decimal such as `-0.375`.
    pub fn decimal(&self) -> String {
        if self.exponent == 0 {
            return self.numerator().to_string();
        }
        // a / 2^k is a x 5^k / 10^k.
        let (scaled, places) = (&self.numerator * BigInt::from(5).pow(self.exponent), self.exponent as usize);
        let digits = format!("{:0>1$}", scaled.magnitude().to_string(), places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        format!("{}{whole}.{fraction}", if scaled < BigInt::ZERO { "-" } else { "" })
    }

    fn numerator(&self) -> Integer<'_> {
        Integer(&self.numerator)
    }

    /// The number without the star, times `2^bits`, if that is an integer and fits.
    pub(crate) fn scaled(&self, bits: u32) -> Option<i64> {
        (&self.numerator << bits.checked_sub(self.exponent)?).try_into().ok()
    }

    /// Who wins a position of this value when it is `to_move`'s turn.
    pub fn winner(&self, to_move: Player) -> Player {
        match self.partial_cmp(&Self::default()) {
            Some(Ordering::Greater) => Player::P1,
            Some(Ordering::Less) => Player::P2,
            Some(Ordering::Equal) => to_move.other(),
            None => to_move,
        }
    }

    /// The value of a Col position in which P1 can move to the values `p1`, and P2 to `p2`.
    ///
    /// It is the simplest number that no option of P1 reaches and no option of P2 stays under. In
    /// Col no option of P1 exceeds one of P2, so where there is no such number the game is
    /// `{x | x} = x*`.
    pub fn of_options(p1: &[Self], p2: &[Self]) -> Self {
        let mut guess = Self::default();
        // The step is 1 until the direction first changes, and halves from then on.
        let (mut first_direction, mut exponent) = (None, 0);
        loop {
            let too_low = p1.iter().any(|option| *option >= guess);
            let too_high = p2.iter().any(|option| *option <= guess);
            if too_low == too_high {
                return Self { star: too_low, ..guess };
            }
            if exponent > 0 || *first_direction.get_or_insert(too_low) != too_low {
                exponent += 1;
            }
            guess = guess + Self::dyadic(if too_low { 1 } else { -1 }, exponent);
        }
    }

    fn reduced(numerator: BigInt, exponent: u32, star: bool) -> Self {
        let twos = numerator.trailing_zeros().map_or(exponent, |zeros| zeros.min(exponent.into()) as u32);
        Self { numerator: numerator >> twos, exponent: exponent - twos, star }
    }

    /// Both numerators over their common denominator, and its exponent.
    fn aligned(&self, other: &Self) -> (BigInt, BigInt, u32) {
        let exponent = self.exponent.max(other.exponent);
        let scaled = |value: &Self| &value.numerator << (exponent - value.exponent);
        (scaled(self), scaled(other), exponent)
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let (own, others, _) = self.aligned(other);
        Some(own.cmp(&others)).filter(|order| order.is_ne() || self.star == other.star)
    }
}

impl Add for Value {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (own, others, exponent) = self.aligned(&other);
        Self::reduced(own + others, exponent, self.star != other.star)
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }
}

impl Sum for Value {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::default(), Add::add)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let write = |out: &mut dyn fmt::Write| {
            if !self.star || self.numerator != BigInt::ZERO {
                write!(out, "{}", self.numerator())?;
            }
            if self.exponent > 0 {
                write!(out, "/{}", Integer(&(BigInt::from(1) << self.exponent)))?;
            }
            out.write_str(if self.star { "*" } else { "" })
        };
        if f.width().is_none() && f.precision().is_none() {
            return write(f);
        }
        let mut text = String::new();
        write(&mut text).and_then(|()| f.pad(&text))
    }
}

/// Writes a small integer several times as fast as `BigInt` does.
struct Integer<'a>(&'a BigInt);

impl fmt::Display for Integer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match i64::try_from(self.0) {
            Ok(small) => small.fmt(f),
            Err(_) => self.0.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(numerator: i64, exponent: u16) -> Value {
        Value::dyadic(numerator, exponent)
    }

    #[test]
    fn values_are_written_in_lowest_terms() {
        let values = [number(0, 3), Value::star(), number(-4, 3), number(3, 2) + Value::star(), number(8, 2)];
        assert_eq!(values.map(|value| value.to_string()), ["0", "*", "-1/2", "3/4*", "2"]);
        assert_eq!(number(i64::MIN, 130).to_string(), "-1/147573952589676412928");
        assert_eq!(format!("{:>6}|{:+}", number(3, 2), number(2, 0)), "   3/4|2");
        assert_eq!(
            (number(1, 0) + -number(1, 70)).to_string(),
            "1180591620717411303423/1180591620717411303424"
        );
    }

    #[test]
    fn decimals_are_exact() {
        let values =
            [Value::star(), number(-3, 3), number(-12, 0), number(21, 1) + Value::star(), number(1, 20)];
        assert_eq!(
            values.map(|value| value.decimal()),
            ["0", "-0.375", "-12", "10.5", "0.00000095367431640625"]
        );
    }

    #[test]
    fn sums_stay_exact_past_any_machine_word() {
        let sum = number(1000, 0) + number(1, 1000);
        assert!(sum > number(1000, 0));
        assert_eq!(sum + -number(1000, 0), number(1, 1000));
    }

    #[test]
    fn options_give_the_simplest_number_or_a_star() {
        let of = |p1: &[Value], p2: &[Value]| Value::of_options(p1, p2).to_string();
        assert_eq!(of(&[], &[]), "0");
        assert_eq!(of(&[number(2, 0)], &[]), "3");
        assert_eq!(of(&[number(-2, 0)], &[number(-7, 2)]), "-15/8");
        assert_eq!(of(&[number(1, 1)], &[number(1, 1)]), "1/2*");
        assert_eq!(of(&[Value::star()], &[number(1, 0)]), "0");
        assert_eq!(of(&[Value::star(), number(0, 0)], &[number(1, 0)]), "1/2");
    }
}
