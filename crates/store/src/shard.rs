//! Which items belong to which part of a table. Stored parts depend on these rules.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use wintable_base::{Error, Result, refuse};

/// Part `index` of `count`, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    const MAX_COUNT: u64 = 1_000_000;

    /// Whether the item or block with this number is in this shard. The numbers go to shards 0, 1, 2, 2, 1, 0,
    /// 0, 1, ..., so that a steady rise in cost evens out.
    #[inline]
    pub fn owns(self, turn: u64) -> bool {
        turn % self.count == self.seat(turn / self.count)
    }

    /// How many of the numbers below `end` it owns.
    pub fn owned_below(self, end: u64) -> u64 {
        let rounds = end / self.count;
        rounds + u64::from(self.seat(rounds) < end % self.count)
    }

    #[inline]
    fn seat(self, round: u64) -> u64 {
        if round.is_multiple_of(2) { self.index } else { self.count - 1 - self.index }
    }
}

impl wintable_base::parameters::TextValue for Shard {}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |part: &str| part.trim().parse().ok();
        match text.split_once('/').map(|(index, count)| (number(index), number(count))) {
            Some((Some(index), Some(count))) if index < count && count <= Self::MAX_COUNT => {
                Ok(Self { index, count })
            }
            _ => refuse!("a shard is I/N, with I from 0 to N-1 and N at most {}", Self::MAX_COUNT),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// For items 0, 1, 2, ..., the block of neighbours that each falls in. Shards take whole blocks.
///
/// Blocks come in rounds of one for each shard, and grow to 1/64 of a shard's items so far. So shards stay
/// within 2% of each other wherever the input ends, and a billion rows make about a thousand rounds.
pub fn blocks(shards: u64) -> impl Iterator<Item = u64> {
    let sizes = std::iter::successors(Some((0, 1)), |&(dealt, size): &(usize, usize)| {
        Some((dealt + size, 1 + (dealt + size) / 64))
    });
    (0..).zip(sizes).flat_map(move |(round, (_, size))| {
        (round * shards..(round + 1) * shards).flat_map(move |block| std::iter::repeat_n(block, size))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shard_knows_how_many_numbers_it_owns() {
        for shard in (1..5).flat_map(|count| (0..count).map(move |index| Shard { index, count })) {
            for end in 0..20 {
                assert_eq!(shard.owned_below(end), (0..end).filter(|&turn| shard.owns(turn)).count() as u64);
            }
        }
    }

    #[test]
    fn blocks_are_few_and_balanced_wherever_the_input_ends() {
        let mut sizes = [0u64; 3];
        let mut last = 0;
        for block in blocks(3).take(100_000) {
            let owners: Vec<_> = (0..3).filter(|&index| Shard { index, count: 3 }.owns(block)).collect();
            assert_eq!(owners.len(), 1);
            sizes[owners[0] as usize] += 1;
            let (least, most) = (sizes.iter().min().unwrap(), sizes.iter().max().unwrap());
            assert!(most - least <= 1 + least / 50);
            last = block;
        }
        assert!(last < 1500);
    }
}
