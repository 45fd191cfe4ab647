//! Sets of whole numbers as users type them: `7`, `4..64`, `4..64:2`, `3,5,9..12`, or without an end: `3..`.

use std::fmt;
use std::ops::{RangeFrom, RangeInclusive};
use std::str::FromStr;

use crate::parameters::TextValue;
use crate::{Error, Progression, Result, refuse};

/// Whole numbers in a given order: one, an inclusive range, an array, or text such as `4..64:2,101`.
///
/// It is never expanded in memory. One that is empty or reversed is refused where it is used. So is an
/// open one, such as `3..` or `3..:2`, unless a theorem is asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Range(Vec<Stride>);

/// `first`, `first + step`, ... up to `last`, which is itself a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stride {
    first: u64,
    last: u64,
    step: u64,
    /// Whether it was given no end. `last` is then as high as it can be.
    is_open: bool,
}

impl Range {
    /// Its members, if it has no end.
    pub fn open(&self) -> Option<Progression> {
        let size = |number| usize::try_from(number).unwrap_or(usize::MAX);
        let stride = self.0.first().filter(|stride| stride.is_open)?;
        Some(Progression { from: size(stride.first), step: size(stride.step) })
    }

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

    /// The smallest member; 0 if there is none.
    pub fn min(&self) -> u64 {
        self.0.iter().map(|s| s.first).min().unwrap_or(0)
    }

    /// The largest member; 0 if there is none.
    pub fn max(&self) -> u64 {
        self.0.iter().map(|s| s.last).max().unwrap_or(0)
    }

    /// The one spelling that all ranges share which have these members in this order.
    pub fn normalised(&self) -> Self {
        if self.open().is_some() {
            return self.clone();
        }
        let mut strides: Vec<Stride> = Vec::new();
        for &Stride { first, last, step, .. } in &self.0 {
            // Its first two members may go to the stride before. From the third on, it stays whole.
            for (index, number) in (first..=last).step_by(step as usize).take(3).enumerate() {
                match strides.last_mut() {
                    Some(open) if open.first == open.last && open.last < number => {
                        (open.step, open.last) = (number - open.last, number)
                    }
                    Some(open) if open.last.checked_add(open.step) == Some(number) => open.last = number,
                    _ => strides.push(Stride { first: number, last: number, step: 1, is_open: false }),
                }
                strides.last_mut().filter(|_| index == 2).into_iter().for_each(|open| open.last = last);
            }
        }
        Self(strides)
    }
}

impl From<usize> for Range {
    fn from(number: usize) -> Self {
        (number..=number).into()
    }
}

impl From<RangeInclusive<usize>> for Range {
    fn from(numbers: RangeInclusive<usize>) -> Self {
        let (first, last) = (*numbers.start() as u64, *numbers.end() as u64);
        Self(vec![Stride { first, last, step: 1, is_open: false }])
    }
}

impl From<RangeFrom<usize>> for Range {
    fn from(numbers: RangeFrom<usize>) -> Self {
        Self(vec![Stride { first: numbers.start as u64, last: u64::MAX, step: 1, is_open: true }])
    }
}

impl<const N: usize> From<[usize; N]> for Range {
    fn from(numbers: [usize; N]) -> Self {
        Self(numbers.into_iter().flat_map(|number| Self::from(number).0).collect())
    }
}

impl TextValue for Range {
    fn check(&self) -> Result<()> {
        match self.0.iter().find(|stride| stride.last < stride.first) {
            Some(Stride { first, last, .. }) => {
                refuse!("the range {first}..{last} is reversed: write {last}..{first}")
            }
            None if self.0.is_empty() => refuse!("the range is empty"),
            None if self.open().is_some() => {
                refuse!(
                    "the range {self} has no end, which is only for a theorem on a family: see `col prove`"
                )
            }
            None => Ok(()),
        }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |&Stride { first, last, step, is_open }: &Stride| match step {
            1 if is_open => format!("{first}.."),
            _ if is_open => format!("{first}..:{step}"),
            _ if first == last => first.to_string(),
            1 => format!("{first}..{last}"),
            _ => format!("{first}..{last}:{step}"),
        };
        f.write_str(&self.0.iter().map(spell).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Range {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let strides = text.split(',').map(|part| part.trim().parse());
        let strides: Vec<Stride> = strides.collect::<Result<_>>()?;
        if strides.len() > 1 && strides.iter().any(|stride| stride.is_open) {
            refuse!("a range without an end stands alone, as in 3.. or 3..:2");
        }
        Ok(Self(strides))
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
        let (first, is_open) = (number(first)?, end.trim().is_empty());
        let (end, step) = (if is_open { u64::MAX } else { number(end)? }, number(step)?);
        if end < first {
            refuse!("the range {text} is reversed: write {end}..{first}");
        }
        if step == 0 {
            refuse!("the step of {text} must be at least 1");
        }
        let last = end - (end - first) % step;
        Ok(Self { first, last, step, is_open })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_refused;

    #[test]
    fn ranges_include_both_ends_and_keep_their_order() {
        let range: Range = "9, 3..8:2,1..2".parse().unwrap();
        assert_eq!(range.up_to(u64::MAX).collect::<Vec<_>>(), [9, 3, 5, 7, 1, 2]);
        assert_eq!(range.up_to(5).collect::<Vec<_>>(), [3, 5, 1, 2]);
        assert_eq!((range.min(), range.max(), range.count_up_to(5)), (1, 9, 4));
        assert_eq!(range.to_string(), "9,3..7:2,1..2");
    }

    #[test]
    fn ranges_are_normalised_alike_exactly_if_they_list_the_same() {
        let mut random = crate::Random::new("ranges");
        let members = |range: &Range| range.up_to(u64::MAX).collect::<Vec<_>>();
        for _ in 0..2000 {
            let stride = |_| {
                let first = random.below(9);
                format!("{first}..{}:{}", first + random.below(9), 1 + random.below(3))
            };
            let range: Range = (0..4).map(stride).collect::<Vec<_>>().join(",").parse().unwrap();
            let listed = members(&range).iter().map(u64::to_string).collect::<Vec<_>>().join(",");
            assert_eq!(listed.parse::<Range>().unwrap().normalised(), range.normalised(), "{range}");
            assert_eq!(members(&range.normalised()), members(&range));
        }
        let all: Range = format!("0,1..{}", u64::MAX).parse().unwrap();
        assert_eq!(all.normalised().to_string(), format!("0..{}", u64::MAX));
    }

    #[test]
    fn an_open_range_keeps_its_spelling_and_fails_the_usual_check() {
        for (text, from, step) in [("3..", 3, 1), ("0..:2", 0, 2)] {
            let range: Range = text.parse().unwrap();
            assert_eq!(range.open(), Some(Progression { from, step }));
            assert_eq!(range.normalised().to_string(), text);
            assert_refused(range.check(), "has no end");
        }
        assert_eq!(Range::from(3..), "3..".parse().unwrap());
        assert_eq!(format!("3..{}", u64::MAX).parse::<Range>().unwrap().open(), None);
    }

    #[test]
    fn malformed_ranges_are_refused() {
        for (text, cause) in [
            ("", "a number is missing"),
            ("..3", "a number is missing"),
            ("3..:", "a number is missing"),
            ("3..:0", "must be at least 1"),
            ("1,3..", "stands alone"),
            ("1,,2", "a number is missing"),
            ("5..3", "reversed: write 3..5"),
            ("1..4:0", "must be at least 1"),
            ("-1", "'-1' is not a whole number"),
            ("0.5", "'0.5' is not a whole number"),
            ("4:2", "'4:2' is not a whole number"),
        ] {
            assert_refused(text.parse::<Range>(), cause);
        }
        assert_refused(Range::from(RangeInclusive::new(5, 3)).check(), "reversed: write 3..5");
        assert_refused(Range::from([]).check(), "empty");
    }
}
