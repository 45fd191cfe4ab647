//! What a column is called, what it holds, and what it costs to fill.

use std::cmp::Ordering;
use std::ops::Not;

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};
use wintable_base::escape::original_text;
use wintable_base::{Result, refuse};

/// The description of one column.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub meaning: String,
    /// Whether `--keep` copied it from the user's table. Its name then means nothing to us.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub kept: bool,
    /// In a summary: whether it describes each group's smallest row, and does not name the group.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub smallest: bool,
    /// Every text that the column can hold, where there are few.
    #[serde(skip)]
    pub choices: &'static [&'static str],
    /// Some texts that it can hold. In a condition they stay text, even where a column has that name.
    #[serde(skip)]
    pub words: Vec<String>,
    #[serde(default, skip_serializing_if = "Gap::is_unmarked")]
    pub gap: Gap,
}

/// How a column shows that its answer was not found in time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gap {
    /// It does not: the column holds no answer, or another column shows that the row is unfinished.
    #[default]
    Unmarked,
    /// The cell is empty, as it never is otherwise.
    Empty,
    /// The cell says [`UNKNOWN`]. This is for a row's main answer, without which it has no others.
    Word,
    /// An empty list would be an answer, so the cell says [`UNKNOWN`]. It is empty if the main answer says so.
    List,
    /// One empty cell would be an answer, so all the row's cells of this kind are empty.
    Group,
}

impl Gap {
    pub fn is_unmarked(&self) -> bool {
        *self == Self::Unmarked
    }
}

/// The type of a column's cells. A cell of any type may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Integer,
    /// An integer that can pass 64 bits, which other programs had best read as text.
    BigInteger,
    Number,
    /// An exact number, perhaps plus star: `-1/2`, `3/4*`, `*`. Other programs read it as text.
    Fraction,
    Boolean,
    /// Words, in any letter case; numbers within them sort as numbers.
    Text,
    /// A graph6 or move string: letter case matters, and it sorts byte by byte.
    Code,
}

/// How much work a cell takes. Conditions on cheaper columns are tested first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    /// Part of the question.
    Given,
    /// Computed in a moment.
    Cheap,
    /// A search that obeys the timeout, but does not solve the game.
    Costly,
    /// An answer of the solver.
    Solved,
}

/// What some cells say when their answer was not found in time. See [`Gap`].
pub const UNKNOWN: &str = "unknown";

impl Column {
    pub fn new(name: impl Into<String>, kind: Kind, meaning: impl Into<String>) -> Self {
        let choices: &[&str] = if kind == Kind::Boolean { &["true", "false"] } else { &[] };
        let (name, meaning) = (name.into(), meaning.into());
        Self {
            name,
            kind,
            meaning,
            kept: false,
            smallest: false,
            choices,
            words: Vec::new(),
            gap: Gap::Unmarked,
        }
    }

    pub fn one_of(name: &str, choices: &'static [&'static str], meaning: &str) -> Self {
        let gap = if choices.contains(&UNKNOWN) { Gap::Word } else { Gap::Unmarked };
        Self { choices, gap, ..Self::new(name, Kind::Text, meaning) }
    }

    /// A list that takes a search, and may be empty.
    pub fn list(name: &str, meaning: &str) -> Self {
        Self { gap: Gap::List, ..Self::new(name, Kind::Text, meaning) }
    }

    /// The name in Parquet, which needs no quotes to keep a spreadsheet from running it.
    pub fn unquoted_name(&self) -> String {
        original_text(&self.name).unwrap_or_else(|| self.name.clone())
    }

    /// Whether the cell may stand for an answer that was not found in time.
    pub fn is_gap(&self, cell: &str) -> bool {
        match self.gap {
            Gap::Unmarked => false,
            Gap::Empty | Gap::Group => cell.is_empty(),
            Gap::Word | Gap::List => cell == UNKNOWN,
        }
    }
}

impl Kind {
    /// The order of cells in sorted tables. The empty cell comes first.
    pub fn compare(self, a: &str, b: &str) -> Ordering {
        match self {
            Self::Code | Self::Boolean => a.cmp(b),
            Self::Text => compare_words(a, b),
            Self::Number => {
                let number = |cell: &str| cell.parse().unwrap_or(f64::NEG_INFINITY);
                number(a).total_cmp(&number(b))
            }
            Self::Fraction => match (Fraction::parse(a), Fraction::parse(b)) {
                (Some(a), Some(b)) => a.compare_numbers(&b).then(a.star.cmp(&b.star)),
                (a, b) => a.is_some().cmp(&b.is_some()),
            },
            Self::Integer | Self::BigInteger => match (a.strip_prefix('-'), b.strip_prefix('-')) {
                _ if a.is_empty() || b.is_empty() => a.len().cmp(&b.len()),
                (Some(a), Some(b)) => (b.len(), b).cmp(&(a.len(), a)),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (None, None) => (a.len(), a).cmp(&(b.len(), b)),
            },
        }
    }
}

/// A cell of the type [`Kind::Fraction`].
#[derive(Clone, Debug)]
pub struct Fraction {
    numerator: BigInt,
    /// Positive.
    denominator: BigInt,
    pub star: bool,
}

impl Fraction {
    /// Also takes what only a user would type: `2/6`, `+1`, `-0.25`.
    pub fn parse(text: &str) -> Option<Self> {
        let (number, star) = text.strip_suffix('*').map_or((text, false), |number| (number.trim_end(), true));
        let (numerator, denominator) = match (number.split_once('/'), number.split_once('.')) {
            _ if star && number.is_empty() => ("0".to_owned(), "1".to_owned()),
            (Some((above, below)), _) => (above.trim().to_owned(), below.trim().to_owned()),
            (_, Some((whole, places))) => {
                (format!("{whole}{places}"), format!("1{}", "0".repeat(places.len())))
            }
            _ => (number.to_owned(), "1".to_owned()),
        };
        let denominator = denominator.parse().ok().filter(|below| *below > BigInt::ZERO)?;
        Some(Self { numerator: numerator.parse().ok()?, denominator, star })
    }

    /// The order of the numbers, whatever their stars.
    pub fn compare_numbers(&self, other: &Self) -> Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }
}

/// Puts `rows=3 cols=9` before `rows=3 cols=10`, and `prob=0.25` before `prob=0.3`.
fn compare_words(a: &str, b: &str) -> Ordering {
    fn runs(text: &str) -> impl Iterator<Item = (usize, &[u8])> {
        let runs = text.as_bytes().chunk_by(|x, y| x.is_ascii_digit() == y.is_ascii_digit());
        runs.scan(false, |after_point, run| {
            let whole_number = run[0].is_ascii_digit() && !*after_point;
            *after_point = run == b".";
            Some((if whole_number { run.len() } else { 0 }, run))
        })
    }
    runs(a).cmp(runs(b))
}

/// The index of the column that the user names, or an error that lists the known ones.
pub fn find_column(columns: &[Column], name: &str) -> Result<usize> {
    let called = |wanted: &str| columns.iter().position(|column| column.name.eq_ignore_ascii_case(wanted));
    match called(name.trim()).or_else(|| called(&name.trim().replace('-', "_"))) {
        Some(index) => Ok(index),
        None => {
            let known: Vec<_> = columns.iter().map(|column| column.name.as_str()).collect();
            refuse!("there is no column '{}'; the columns are {}", name.trim(), known.join(", "))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_sort_as_a_reader_expects() {
        let sorted = |kind: Kind, cells: &[&str]| cells.is_sorted_by(|a, b| kind.compare(a, b).is_lt());
        assert!(sorted(Kind::Integer, &["", "-10", "-9", "0", "9", "10"]));
        assert!(sorted(Kind::Text, &["", "4x9", "4x10", "5x4", "10x4"]));
        assert!(sorted(Kind::Text, &["prob=0.25", "prob=0.3", "prob=1"]));
        assert!(sorted(
            Kind::Fraction,
            &["", "-10", "-3/2", "-1*", "-1/16", "0", "*", "1/2", "1/2*", "9", "10"]
        ));
        assert!(sorted(Kind::Fraction, &["1", "18446744073709551617/18446744073709551616"]));
        assert!(sorted(Kind::Code, &["112", "1a2", "21"]));
    }
}
