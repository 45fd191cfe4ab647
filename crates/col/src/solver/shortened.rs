//! A long position in a graph that repeats itself, with two repeats left out.
//!
//! Such a position mostly has the same value and the same proof. That is never relied on: it only
//! tells what to search first.

use super::bits::Bits;
use super::board::Room;
use super::score::{Floor, Score};
use super::search::{Halt, Search};

/// The untouched vertices that stay around the gap.
const MARGIN_VERTICES: usize = 16;
/// The most vertices outside the untouched run, in a position that is rehearsed.
const END_VERTICES: usize = 16;

impl<const W: usize> Search<'_, W> {
    /// Whether the shortened `room` is worth at least `target`, if it is touched only at its ends.
    ///
    /// So the table fills from the shortest up, and no race is run deep inside another.
    pub fn rehearse(&mut self, room: Room<W>, target: Score) -> Result<Option<bool>, Halt> {
        let is_plain = |_: &Room<W>| room.vertices().len() <= longest_run(room.shared()).len() + END_VERTICES;
        let Some(short) = self.shortened(room).filter(is_plain) else { return Ok(None) };
        Ok(Some(match target.star {
            true => self.wins(short, Score::number(-target.number), true)?,
            false => !self.wins(short.flipped(), target, false)?,
        }))
    }

    /// The first cut whose sides are known to add up to `target`, as they are or shortened.
    pub fn foretold_cut(&self, room: Room<W>, target: Score) -> Option<[Room<W>; 2]> {
        self.survey.copies.period?;
        let floor = |side: Room<W>| {
            let floors =
                [side].into_iter().chain(self.shortened(side)).map(|room| self.known(self.place(room)).mine);
            floors.fold(Floor::UNKNOWN, Floor::and)
        };
        let mut cuts = self.survey.necks.through(room).flat_map(|neck| neck.cuts(self.board, room));
        cuts.find(|&[first, second]| {
            let first = floor(first);
            first != Floor::UNKNOWN && floor(second).reaches(target - first.score())
        })
    }

    fn shortened(&self, room: Room<W>) -> Option<Room<W>> {
        let (gap, run) = (2 * self.survey.copies.period?, longest_run(room.shared()));
        let low =
            Bits::below(run.start + run.len().checked_sub(gap + MARGIN_VERTICES)? / 2 + MARGIN_VERTICES / 2);
        let shorten = |set: Bits<W>| (set & low) | (set.lowered(gap) - low);
        Some(Room { mine: shorten(room.mine), theirs: shorten(room.theirs) })
    }
}

/// The longest run of consecutive vertices in `set`.
fn longest_run<const W: usize>(set: Bits<W>) -> std::ops::Range<usize> {
    let (lasts, mut rest, mut longest) = (set - set.lowered(1), set, 0..0);
    for last in lasts {
        let run = rest.first().unwrap_or(last)..last + 1;
        rest -= Bits::below(run.end);
        if run.len() > longest.len() {
            longest = run;
        }
    }
    longest
}
