//! Learning about a long position from a shorter one like it.
//!
//! In a graph that repeats itself, such as a ladder, a position with a long untouched stretch mostly has
//! the same value as that position with two repeats taken out of the stretch, and is won by the same cut.
//! That is never relied on. It only tells the race which cut to try first.

use super::{Halt, Search};
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::score::{Floor, Score};

/// How many untouched vertices must stay around the repeats that are taken out.
const MARGIN_VERTICES: usize = 16;
/// A shortened position is solved only if it has at most this many vertices outside its untouched stretch.
const END_VERTICES: usize = 16;

impl<const W: usize> Search<'_, W> {
    /// Whether `view`, shortened, is worth at least `target`. It gives nothing unless `view` is one
    /// untouched stretch with short ends.
    ///
    /// That search does the same first, so the positions are solved from the shortest up. Each then
    /// finds what it needs in the table, and starts no long chain of races inside its own.
    pub fn solve_shortened(&mut self, view: View<W>, target: Score) -> Result<Option<bool>, Halt> {
        let has_short_ends =
            |_: &View<W>| view.vertices().len() <= longest_run(view.shared()).len() + END_VERTICES;
        let Some(short) = self.shortened(view).filter(has_short_ends) else { return Ok(None) };
        Ok(Some(match target.star {
            true => self.wins(short, Score::number(-target.number), true)?,
            false => !self.wins(short.flipped(), target, false)?,
        }))
    }

    /// A cut that probably reaches `target`: the table says so of its sides, or of their shortened forms.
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

    /// `view` without two repeats from the middle of its longest untouched stretch, if that is long enough.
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
