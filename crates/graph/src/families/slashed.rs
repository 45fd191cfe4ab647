//! A parameter with several parts, such as `1/3..20/3..20`, and the combinations that it stands for.

use std::fmt;
use std::str::FromStr;

use wintable_base::parameters::TextValue;
use wintable_base::{Error, Range, Result, refuse};

use super::members::{LIMIT, sizes};

#[derive(Clone, Debug, Default)]
pub(super) struct Slashed(pub Vec<Range>);

impl Slashed {
    /// The numbers of each part, which are from 1 to the limit of vertices. `flag` is for the message.
    pub fn parts(&self, flag: &str) -> Result<Vec<Vec<usize>>> {
        self.0.iter().map(|range| Ok(sizes(flag, range, 1)?.collect())).collect()
    }
}

pub(super) fn count(parts: &[Vec<usize>]) -> u128 {
    parts.iter().fold(1, |count, part| count.saturating_mul(part.len() as u128))
}

/// Each choice of one number from every part. The last part changes fastest.
pub(super) fn combinations(parts: Vec<Vec<usize>>) -> impl Iterator<Item = Vec<usize>> + Send {
    (0..count(&parts)).map(move |mut index| {
        let mut chosen = vec![0; parts.len()];
        for (number, part) in chosen.iter_mut().zip(&parts).rev() {
            *number = part[(index % part.len() as u128) as usize];
            index /= part.len() as u128;
        }
        chosen
    })
}

/// `leg1=1 leg2=5`
pub(super) fn params(name: &str, numbers: &[usize]) -> String {
    (1..).zip(numbers).map(|(index, number)| format!("{name}{index}={number}")).collect::<Vec<_>>().join(" ")
}

impl TextValue for Slashed {
    fn check(&self) -> Result<()> {
        if !(1..LIMIT).contains(&self.0.len()) {
            refuse!("give from 1 to {} ranges, with / between them", LIMIT - 1);
        }
        self.0.iter().try_for_each(Range::check)
    }
}

impl FromStr for Slashed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split('/').map(str::parse).collect::<Result<_>>().map(Self)
    }
}

impl fmt::Display for Slashed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|range| range.normalised().to_string()).collect::<Vec<_>>().join("/"))
    }
}
