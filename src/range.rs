//! Sets of whole numbers as users type them: `7`, `4..64`, `4..64:2`, `3,5,9..12`.

use std::str::FromStr;

use crate::error::{Error, Result, refuse};

/// A non-empty list of numbers in the order typed. It is never expanded in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Range(Vec<Stride>);

/// `first`, `first + step`, ... up to `last`, which is itself a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stride {
    first: u64,
    last: u64,
    step: u64,
}

impl Range {
    /// The members that are at most `limit`, in the order typed.
    pub fn up_to(&self, limit: u64) -> impl Iterator<Item = u64> + Clone + Send + use<> {
        let strides = self.0.clone().into_iter();
        strides.flat_map(move |s| (s.first..=s.last.min(limit)).step_by(s.step as usize))
    }

    /// How many members are at most `limit`.
    pub fn count_up_to(&self, limit: u64) -> u64 {
        (self.0.iter().filter(|s| s.first <= limit))
            .map(|s| ((s.last.min(limit) - s.first) / s.step).saturating_add(1))
            .fold(0, u64::saturating_add)
    }

    pub fn min(&self) -> u64 {
        self.0.iter().map(|s| s.first).min().unwrap_or(0)
    }

    pub fn max(&self) -> u64 {
        self.0.iter().map(|s| s.last).max().unwrap_or(0)
    }
}

impl FromStr for Range {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let strides = text.split(',').map(|part| part.trim().parse());
        strides.collect::<Result<_>>().map(Self)
    }
}

impl FromStr for Stride {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const EXAMPLES: &str = "a range looks like 7, 4..64, 4..64:2 or 3,5,9..12";
        let number = |part: &str| match part.trim() {
            "" => refuse!("a number is missing: {EXAMPLES}"),
            part => (part.parse::<u64>())
                .map_err(|_| Error::input(format!("'{part}' is not a whole number: {EXAMPLES}"))),
        };
        let (first, rest) = text.split_once("..").unwrap_or((text, text));
        let (end, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let (first, end, step) = (number(first)?, number(end)?, number(step)?);
        if end < first {
            refuse!("the range {text} is reversed: write {end}..{first}");
        }
        if step == 0 {
            refuse!("the step of {text} must be at least 1");
        }
        let last = end - (end - first) % step;
        Ok(Self { first, last, step })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_include_both_ends_and_keep_their_order() {
        let range: Range = "9, 3..8:2,1..2".parse().unwrap();
        assert_eq!(range.up_to(u64::MAX).collect::<Vec<_>>(), [9, 3, 5, 7, 1, 2]);
        assert_eq!(range.up_to(5).collect::<Vec<_>>(), [3, 5, 1, 2]);
        assert_eq!((range.min(), range.max(), range.count_up_to(5)), (1, 9, 4));
    }

    #[test]
    fn malformed_ranges_are_refused() {
        for text in ["", "3..", "5..3", "1..4:0", "1,,2", "-1", "0.5", "4:2"] {
            assert!(text.parse::<Range>().is_err(), "{text}");
        }
    }
}
