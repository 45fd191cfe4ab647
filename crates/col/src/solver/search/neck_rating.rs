//! Which cuts of a thin position are worth a search. No rating changes an answer.
//!
//! What a cut loses is estimated in a small window around its neck: the value of the window, less the
//! values of its two halves. A cut that promises a cheap search gets a bonus against that loss.

use super::{Halt, Search};
use crate::solver::board::View;
use crate::solver::rules::necks::Neck;
use crate::solver::score::{Floor, Number, ONE, Score};

const RATED_NECKS: usize = 48;
/// The bonus for a cut in the very middle, and for one right beside their last move.
const BALANCE_WORTH: Number = 2 * ONE / 5;
const NEARNESS_WORTH: Number = 6 * ONE / 5;
/// The bonus for each side of which the table knows something.
const KNOWN_WORTH: Number = 3 * ONE / 10;
/// From this many vertices away, a cut is no longer near.
const NEAR_VERTICES: usize = 32;

impl<'a, const W: usize> Search<'a, W> {
    /// The cuts that seem to lose at most `most_loss`, the best first.
    pub fn best_cuts(
        &mut self,
        view: View<W>,
        target: Score,
        most_loss: Number,
    ) -> Result<Vec<[View<W>; 2]>, Halt> {
        if most_loss < 0 {
            return Ok(Vec::new());
        }
        let mut rated = Vec::new();
        for (merit, neck) in self.best_necks(view, target.star).into_iter().take(RATED_NECKS) {
            let whole = self.within_window(view, neck)?;
            for sides in neck.cuts(self.board, view) {
                let loss =
                    whole - self.within_window(sides[0], neck)? - self.within_window(sides[1], neck)?;
                if loss <= most_loss {
                    let known =
                        sides.iter().filter(|&&side| self.known(self.key(side)).mine != Floor::UNKNOWN);
                    rated.push((loss - merit - KNOWN_WORTH * known.count() as Number, sides));
                }
            }
        }
        rated.sort_by_key(|&(cost, _)| cost);
        rated.dedup();
        Ok(rated.into_iter().map(|(_, sides)| sides).collect())
    }

    /// The necks with their bonuses, the best first. If they have just moved (`is_answer`), their move
    /// is taken to be at the private vertex farthest from both ends. A cut there leaves two untouched sides.
    fn best_necks(&self, view: View<W>, is_answer: bool) -> Vec<(Number, &'a Neck<W>)> {
        let (vertices, private) = (view.vertices(), view.vertices() - view.shared());
        let necks: Vec<_> = self.survey.necks.through(view).collect();
        let touched = necks.iter().filter(|neck| is_answer && neck.near.meets(private));
        let innermost = touched.max_by_key(|neck| neck.smaller_side(view));
        let nearness = |neck: &Neck<W>| {
            let between = (((innermost?.side - neck.side) | (neck.side - innermost?.side)) & vertices).len();
            NEAR_VERTICES.checked_sub(between.min(vertices.len() - between))
        };
        let merit = |neck: &Neck<W>| {
            BALANCE_WORTH / vertices.len() as Number * 2 * neck.smaller_side(view) as Number
                + NEARNESS_WORTH / NEAR_VERTICES as Number * nearness(neck).unwrap_or(0) as Number
        };
        let mut rated: Vec<_> = necks.iter().map(|&neck| (merit(neck), neck)).collect();
        rated.sort_by_key(|&(merit, _)| -merit);
        rated
    }

    /// The value of the few vertices around `neck`. Necks are off meanwhile, or this would call itself.
    fn within_window(&mut self, view: View<W>, neck: &Neck<W>) -> Result<Number, Halt> {
        let from = std::mem::replace(&mut self.settings.necks_from, usize::MAX);
        let value = self.stored_value(view.only(neck.window));
        self.settings.necks_from = from;
        Ok(value?.number)
    }
}
