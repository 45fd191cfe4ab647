//! The column `split`, which deals a data set's rows to its parts.

use std::fmt;
use std::str::FromStr;

use wintable_base::parameters::{Parameter, TextValue};
use wintable_base::{Error, Random, Result, refuse};
use wintable_store::Column;

const PARTS: [&str; 3] = ["train", "validation", "test"];
const MILLION: usize = 1_000_000;
const PER_CENT: f64 = (MILLION / 100) as f64;

/// The shares of a data set's parts. It is read from percentages: `80/10/10` for train, validation and
/// test, or `80/20` for train and test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    millionths: [usize; 3],
}

impl Split {
    /// The part of the class with this canonical key. Users compare data sets across releases, so
    /// nothing here may ever change.
    pub(crate) fn part_of(self, key: &str) -> &'static str {
        let [train, validation, _] = self.millionths;
        let place = Random::new(format!("split key={key}")).below(MILLION);
        PARTS[usize::from(place >= train) + usize::from(place >= train + validation)]
    }

    pub(crate) fn column() -> Column {
        Column::one_of(
            "split",
            &PARTS,
            "The part of the data set; it is the same for a whole class of copies",
        )
    }
}

pub fn parameter(split: &mut Option<Split>) -> Parameter<'_> {
    let help = "Add `split`: train, validation or test, in percentages such as 80/10/10, \
                and the same for isomorphic graphs or mirror images";
    Parameter::new("split", "A/B/C", split, help)
}

impl FromStr for Split {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let share = |part: &str| {
            let percent = part.trim().parse().ok().filter(|percent| (0.0..=100.0).contains(percent));
            percent.map(|percent: f64| (percent * PER_CENT).round() as usize)
        };
        let millionths = match text.split('/').map(share).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[train, validation, test]) => [train, validation, test],
            Some(&[train, test]) => [train, 0, test],
            _ => refuse!("give the percentages of train, validation and test, as in 80/10/10"),
        };
        match millionths.iter().sum() {
            MILLION => Ok(Self { millionths }),
            sum => refuse!("the percentages add up to {}, not to 100", sum as f64 / PER_CENT),
        }
    }
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [train, validation, test] = self.millionths.map(|share| share as f64 / PER_CENT);
        write!(f, "{train}/{validation}/{test}")
    }
}

impl TextValue for Split {}

#[cfg(test)]
mod tests {
    use wintable_base::testing::assert_refused;

    use super::*;

    #[test]
    fn the_parts_get_their_shares() {
        for (text, expected) in
            [("70/20/10", [7000, 2000, 1000]), ("99.5/0.5", [9950, 0, 50]), ("0/0/100", [0, 0, 10_000])]
        {
            let split: Split = text.parse().unwrap();
            assert_eq!(split.to_string().parse::<Split>().unwrap(), split);
            for (part, expected) in PARTS.into_iter().zip(expected) {
                let count = (0..10_000).filter(|key| split.part_of(&key.to_string()) == part).count();
                assert!(count.abs_diff(expected) <= 3 * expected.isqrt(), "{text}: {count} in {part}");
            }
        }
    }

    #[test]
    fn shares_that_are_no_percentages_are_refused() {
        for text in ["", "100", "80/10/5/5", "110/-10", "80/x", "nan/100"] {
            assert_refused(text.parse::<Split>(), "as in 80/10/10");
        }
        assert_refused("80/10/5".parse::<Split>(), "add up to 95");
    }
}
