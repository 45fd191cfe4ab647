//! How the search uses cuts. `rules/cut.rs` says why the two sides of a cut are a lower bound.
//!
//! In most positions it tries at most one cut. A *thin* position, which the necks of its graph can cut
//! near the middle, is different. There a move of theirs mostly costs them more than a cut beside it costs
//! me. Such a cut leaves two sides that are untouched but for their ends, and there are few of those. So
//! the table soon knows them, and a look at it refutes most moves.

use wintable_base::{rule, stage, with_cpu};

use super::{Halt, Search};
use crate::solver::board::View;
use crate::solver::rules::bound::Bound;
use crate::solver::rules::cut::cut;
use crate::solver::rules::necks::Neck;
use crate::solver::rules::{CUTS, NECKS};
use crate::solver::score::{Floor, Number, Score};

/// The two sides of a cut, and what the first is worth at least.
pub type Cut<const W: usize> = ([View<W>; 2], Score);

impl<const W: usize> Search<'_, W> {
    /// A cut that is worth a try at showing `view` to be at least `target`. The smaller side comes first.
    #[inline(always)]
    pub fn cut_to_try(
        &mut self,
        view: View<W>,
        target: Score,
        bound: Bound<W>,
    ) -> Result<Option<Cut<W>>, Halt> {
        let sides = if CUTS.is_on() { stage!(CUTS, self.promising_cut(view, target, bound)) } else { None };
        let Some(sides) = sides else { return Ok(None) };
        Ok(Some((sides, self.value(sides[0])?)))
    }

    /// A cut pays only where `bound` falls far short, so that a search of the moves would be long, and
    /// where the network expects the two sides to reach `target`.
    fn promising_cut(&mut self, view: View<W>, target: Score, bound: Bound<W>) -> Option<[View<W>; 2]> {
        with_cpu!(self.settings.cpu.scalar(), || {
            let spare = (target - bound.value).number - self.settings.cut_shortfall;
            if spare < 0 || view.shared().len() < self.settings.cuts_from {
                return None;
            }
            let [smaller, larger] = cut(self.board, view, bound.used)?;
            if spare < (view.mine - smaller.mine - larger.mine).len() as Number * self.settings.cut_price {
                return None;
            }
            let guess = self.network.guess(self.board, smaller) + self.network.guess(self.board, larger);
            (guess - target.number >= self.settings.cut_margin).then_some([smaller, larger])
        })
    }

    #[inline(always)]
    fn may_be_thin(&self, view: View<W>) -> bool {
        !self.survey.necks.is_empty() && view.shared().len() >= self.settings.necks_from
    }

    #[inline(always)]
    pub fn is_thin(&self, view: View<W>) -> bool {
        self.may_be_thin(view) && self.survey.necks.halve(view)
    }

    /// A cut near the last move `v` whose sides are known to add up to `target`.
    #[inline]
    pub fn known_cut_near(&mut self, view: View<W>, target: Score, v: usize) -> Result<Option<Cut<W>>, Halt> {
        if !self.may_be_thin(view) {
            return Ok(None);
        }
        self.tick()?;
        Ok(rule!(NECKS, self.known_cut_among(view, target, &mut self.survey.necks.near(v))))
    }

    /// A cut whose sides are known to add up to `target`.
    pub fn known_cut(&self, view: View<W>, target: Score) -> Option<Cut<W>> {
        self.known_cut_among(view, target, &mut self.survey.necks.through(view))
    }

    fn known_cut_among(
        &self,
        view: View<W>,
        target: Score,
        necks: &mut dyn Iterator<Item = &Neck<W>>,
    ) -> Option<Cut<W>> {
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
}
