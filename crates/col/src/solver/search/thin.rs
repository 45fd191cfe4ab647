//! What the table knows of the cuts of a thin position. `cut.rs` says why a cut is a lower bound.
//!
//! A move of theirs in a long position mostly costs them more than a cut near it costs me. Such a
//! cut leaves two positions that are untouched but for their ends, of which there are few. So the
//! search fills a table of those, and one look at it refutes most moves.

use wintable_base::with_cpu;

use super::{Halt, Search};
use crate::solver::board::View;
use crate::solver::rules::necks::Neck;
use crate::solver::score::{Floor, Known, Score};

/// Two sides, and what the first is worth at least.
pub type WinningCut<const W: usize> = ([View<W>; 2], Score);

impl<const W: usize> Search<'_, W> {
    #[inline(always)]
    fn may_be_thin(&self, view: View<W>) -> bool {
        !self.survey.necks.is_empty() && view.shared().len() >= self.settings.necks_from
    }

    #[inline(always)]
    pub fn is_thin(&self, view: View<W>) -> bool {
        self.may_be_thin(view) && self.survey.necks.halve(view)
    }

    /// Whether a cut near the last move `v` is known to show that `view` is worth at least `target`.
    #[inline]
    pub fn has_known_cut_near(&mut self, view: View<W>, target: Score, v: usize) -> Result<bool, Halt> {
        if !self.may_be_thin(view) {
            return Ok(false);
        }
        self.tick()?;
        Ok(self.known_cut_among(view, target, &mut self.survey.necks.near(v)).is_some())
    }

    /// A cut whose sides are known to add up to `target`.
    pub fn known_cut(&self, view: View<W>, target: Score) -> Option<WinningCut<W>> {
        self.known_cut_among(view, target, &mut self.survey.necks.through(view))
    }

    fn known_cut_among(
        &self,
        view: View<W>,
        target: Score,
        necks: &mut dyn Iterator<Item = &Neck<W>>,
    ) -> Option<WinningCut<W>> {
        with_cpu!(self.settings.cpu.scalar(), || {
            for neck in necks.filter(|neck| neck.smaller_side(view) > 0) {
                for sides in neck.cuts(self.board, view) {
                    let first = self.known(self.key(sides[0])).mine;
                    if first != Floor::UNKNOWN
                        && self.known(self.key(sides[1])).mine.reaches(target - first.score())
                    {
                        return Some((sides, first.score()));
                    }
                }
            }
            None
        })
    }

    /// [`Search::value`], which is stored under `view` as it stands, so that finding it takes no [`Search::split`].
    pub fn stored_value(&mut self, view: View<W>) -> Result<Score, Halt> {
        if view.vertices().is_empty() {
            return Ok(Score::ZERO);
        }
        let (key, start) = (self.key(view), self.meter.nodes);
        if let Some(value) = self.known(key).value() {
            return Ok(value);
        }
        let value = self.value(view)?;
        self.learn(key, Known::exactly(value), start);
        Ok(value)
    }
}
