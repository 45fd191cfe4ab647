//! A piece of a strip, written down unit by unit, so that it is the same wherever it stands.

use std::ops::Range;

use smallvec::SmallVec;

use super::members::{MOST_WIDTH, Member, Piece};
use super::symmetry::Placement;
use crate::solver::bits::Bits;
use crate::solver::board::View;

/// My vertices of one unit in the low half, and theirs in the high half.
type Unit = u32;

pub type Runs = SmallVec<[Range<usize>; 2]>;

/// A position on the member with this many units.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Word {
    pub units: SmallVec<[Unit; 24]>,
    /// My extras, and theirs.
    extras: [u32; 2],
}

/// The `count` bits of `set` from `first` on.
fn field<const W: usize>(set: &Bits<W>, first: usize, count: usize) -> u32 {
    let word = |index: usize| set.0.get(index).map_or(0, |&word| u128::from(word));
    ((word(first / 64) | word(first / 64 + 1) << 64) >> (first % 64)) as u32 & ((1 << count) - 1)
}

impl Word {
    /// The piece as it stands on its member.
    pub fn untrimmed(member: &Member, piece: Piece) -> Self {
        let (width, sets) = (member.width, [&piece.mine, &piece.theirs]);
        let unit = |unit: usize| {
            field(sets[0], unit * width, width) | field(sets[1], unit * width, width) << MOST_WIDTH
        };
        let extras = sets.map(|set| field(set, member.length * width, 26));
        Self { units: (0..member.length).map(unit).collect(), extras }
    }

    /// The piece on the shortest member that will do, and the unit of `member` at which that starts.
    ///
    /// It has an empty unit at each end, unless an edge that only that end of a member has matters in it.
    pub fn of(member: &Member, piece: Piece) -> (Self, usize) {
        let (Self { mut units, extras }, n) = (Self::untrimmed(member, piece), member.length);
        let ([keeps_first, keeps_last], mut start) = (member.anchors(piece), 0);
        if member.is_ring {
            let gaps = (0..n).filter(|&unit| units[unit] == 0 && units[(unit + n - 1) % n] != 0);
            let gap = gaps.max_by_key(|&gap| (gap..gap + n).position(|unit| units[unit % n] != 0));
            if keeps_first || keeps_last || !units.contains(&0) {
                return (Self { units, extras }, 0);
            }
            start = gap.unwrap_or(0);
            units.rotate_left(start);
        }
        if !keeps_last {
            units.truncate(units.iter().rposition(|&unit| unit != 0).map_or(0, |last| last + 1));
            units.push(0);
        }
        if !keeps_first {
            let empty = units.iter().position(|&unit| unit != 0).unwrap_or(0);
            units.drain(..empty);
            units.insert(0, 0);
            start += empty + n - 1;
        }
        units.resize(units.len().max(if keeps_first || keeps_last { 1 } else { 3 }), 0);
        (Self { units, extras }, start % n)
    }

    pub fn len(&self) -> usize {
        self.units.len()
    }

    /// Each longest row of equal units between the first and the last, if it has at least `least`.
    pub fn runs(&self, least: usize) -> Runs {
        let (inner, mut end) = (self.units.get(1..self.len() - 1).unwrap_or_default(), 1);
        let rows = inner.chunk_by(|a, b| a == b).map(|row| {
            end += row.len();
            end - row.len()..end
        });
        rows.filter(|row| row.len() >= least).collect()
    }

    /// Takes from each of its `runs` as many whole steps as leave it `least` units.
    pub fn shortened(mut self, runs: &Runs, least: usize, step: usize) -> Self {
        for run in runs.iter().rev() {
            self.units.drain(run.start..run.start + (run.len() - least) / step * step);
        }
        self
    }

    pub fn grown(mut self, run: &Range<usize>, units: usize) -> Self {
        self.units.insert_many(run.start, std::iter::repeat_n(self.units[run.start], units));
        self
    }

    /// One word for all that the `symmetries` make of this one, and the index of that which leads back.
    pub fn canonical(self, symmetries: &[Placement], width: usize) -> (Self, usize) {
        if self.extras != [0, 0] || self.units[0] != 0 || self.units[self.len() - 1] != 0 {
            return (self, 0);
        }
        let variant = |(index, symmetry): (usize, &Placement)| {
            let both = 1 | 1 << MOST_WIDTH;
            let moved = |&unit: &Unit| (0..width).map(|v| (unit >> symmetry.order[v] & both) << v).sum();
            let mut units: SmallVec<[Unit; 24]> = self.units.iter().map(moved).collect();
            if symmetry.is_backwards {
                units.reverse();
            }
            (units, index)
        };
        let (units, index) = symmetries.iter().enumerate().map(variant).min().expect("there is the identity");
        (Self { units, ..self }, index)
    }

    /// The same piece on the member of length `page` if it can be there, and the units put before it.
    pub fn on_page(mut self, page: usize) -> (Self, usize) {
        let more = page.saturating_sub(self.len());
        if self.units[self.len() - 1] == 0 {
            self.units.resize(self.len() + more, 0);
        } else if self.units[0] == 0 {
            self.units.insert_many(0, std::iter::repeat_n(0, more));
            return (self, more);
        }
        (self, 0)
    }

    pub fn view<const W: usize>(&self, width: usize) -> View<W> {
        let [mine, theirs] = [0, 1].map(|player| {
            let own = self.units.iter().map(|unit| unit >> (MOST_WIDTH * player) & ((1 << MOST_WIDTH) - 1));
            let rows = own.chain([self.extras[player]]).enumerate();
            rows.flat_map(|(unit, row)| Bits([row.into()]).map(move |v| unit * width + v)).collect()
        });
        View { mine, theirs }
    }
}
