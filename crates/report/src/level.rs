//! The values that a parameter or a kept column takes.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt;

use wintable_base::escape::original_text;

use crate::prose::{list, span};

/// One value. Numbers sort as numbers, and before words.
#[derive(Clone, Debug)]
pub(crate) enum Level {
    Number(f64),
    Word(String),
}

/// A double holds every whole number up to here.
const EXACT: f64 = 1e15;

impl Level {
    /// `None` for a cell without a value.
    pub fn of(cell: &str) -> Option<Self> {
        let cell = cell.trim();
        if ["", "NA", "N/A", "NaN", "null"].iter().any(|blank| blank.eq_ignore_ascii_case(cell)) {
            return None;
        }
        Some(match cell.parse::<f64>() {
            // Adding 0 turns -0 into 0.
            Ok(number) if number.abs() <= EXACT => Self::Number(number + 0.0),
            _ => Self::Word(original_text(cell).unwrap_or_else(|| cell.to_owned())),
        })
    }

    pub fn whole(&self) -> Option<i64> {
        match *self {
            Self::Number(number) if number.fract() == 0.0 => Some(number as i64),
            _ => None,
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }
}

impl From<i64> for Level {
    fn from(number: i64) -> Self {
        Self::Number(number as f64)
    }
}

impl Ord for Level {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.total_cmp(b),
            (Self::Word(a), Self::Word(b)) => a.cmp(b),
            _ => other.is_number().cmp(&self.is_number()),
        }
    }
}

impl PartialOrd for Level {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Level {}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

/// A set of values, in bounded memory. It prints without claiming any that it lacks.
#[derive(Debug, Default)]
pub(crate) struct Extent {
    levels: BTreeSet<Level>,
    /// Whether some between the least and the greatest were forgotten.
    is_cut: bool,
}

impl Extent {
    const MOST: usize = 4096;

    pub fn ends(&self) -> Option<(&Level, &Level)> {
        self.levels.first().zip(self.levels.last())
    }

    /// The values in order, if all are remembered.
    pub fn levels(&self) -> Option<&BTreeSet<Level>> {
        (!self.is_cut).then_some(&self.levels)
    }
}

impl Extend<Level> for Extent {
    fn extend<I: IntoIterator<Item = Level>>(&mut self, levels: I) {
        for level in levels {
            self.levels.insert(level);
            if self.levels.len() > Self::MOST {
                let greatest = self.levels.pop_last();
                self.levels.pop_last();
                self.levels.extend(greatest);
                self.is_cut = true;
            }
        }
    }
}

impl FromIterator<Level> for Extent {
    fn from_iter<I: IntoIterator<Item = Level>>(levels: I) -> Self {
        let mut extent = Self::default();
        extent.extend(levels);
        extent
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_LISTED: usize = 8;
        let naturals = self.levels.iter().map(|level| u64::try_from(level.whole()?).ok());
        match (naturals.collect::<Option<Vec<_>>>(), self.ends()) {
            (_, Some((low, high))) if self.is_cut => write!(f, "many values from {low} to {high}"),
            (Some(naturals), _) => span(naturals).fmt(f),
            (_, Some((low, high))) if self.levels.len() > MOST_LISTED && high.is_number() => {
                write!(f, "{} values from {low} to {high}", self.levels.len())
            }
            _ => list(&self.levels).fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_sort_as_numbers_however_they_are_spelt() {
        let words = |cells: &str| cells.split(',').filter_map(Level::of).collect::<Extent>().to_string();
        assert_eq!(words("10,9.0,,NA,8,9"), "8 to 10");
        assert_eq!(words("b,0.5,-2,-0,0,inf"), "-2, 0, 0.5, b and inf");
        assert_eq!((0..9000).map(Level::from).collect::<Extent>().to_string(), "many values from 0 to 8999");
    }
}
