//! A long position in a graph that repeats itself, with two repeats left out.
//!
//! Such a position mostly has the same value and the same proof. That is never relied on: it only
//! tells what to search first.

use super::{Halt, Search};
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::score::{Floor, Score};

/// The untouched vertices that stay around the gap.
const MARGIN_VERTICES: usize = 16;
/// The most vertices outside the untouched run, in a position that is rehearsed.
const END_VERTICES: usize = 16;

impl<const W: usize> Search<'_, W> {
    /// Whether the shortened `view` is worth at least `target`, if it is touched only at its ends.
    ///
    /// So the table fills from the shortest up, and no race is run deep inside another.
    pub fn solve_shortened(&mut self, view: View<W>, target: Score) -> Result<Option<bool>, Halt> {
        let is_plain = |_: &View<W>| view.vertices().len() <= longest_run(view.shared()).len() + END_VERTICES;
        let Some(short) = self.shortened(view).filter(is_plain) else { return Ok(None) };
        Ok(Some(match target.star {
            true => self.wins(short, Score::number(-target.number), true)?,
            false => !self.wins(short.flipped(), target, false)?,
        }))
    }

    /// The first cut whose sides are known to add up to `target`, as they are or shortened.
    pub fn predicted_cut(&self, view: View<W>, target: Score) -> Option<[View<W>; 2]> {
        self.survey.copies.period?;
        let floor = |side: View<W>| {
            let floors =
                [side].into_iter().chain(self.shortened(side)).map(|view| self.known(self.key(view)).mine);
            floors.fold(Floor::UNKNOWN, Floor::and)
        };
        let mut cuts = self.survey.necks.through(view).flat_map(|neck| neck.cuts(self.board, view));
        cuts.find(|&[first, second]| {
            let first = floor(first);
            first != Floor::UNKNOWN && floor(second).reaches(target - first.score())
        })
    }

    fn shortened(&self, view: View<W>) -> Option<View<W>> {
        let (gap, run) = (2 * self.survey.copies.period?, longest_run(view.shared()));
        let low =
            Bits::below(run.start + run.len().checked_sub(gap + MARGIN_VERTICES)? / 2 + MARGIN_VERTICES / 2);
        let shorten = |set: Bits<W>| (set & low) | (set.lowered(gap) - low);
        Some(View { mine: shorten(view.mine), theirs: shorten(view.theirs) })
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
