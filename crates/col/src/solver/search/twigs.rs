//! Breaking off a tree that hangs on one vertex, its stem.
//!
//! If I give up the stem, and the other player's edges from it to the rest are dropped, I am no
//! better off, and the position is a sum: the twig with a stem of theirs, and the rest. With the
//! players swapped, that gives an upper bound. Where the twig is worth the same both ways, the bounds
//! meet. (*Winning Ways* calls such a stem explosive.)

use super::{Halt, Search};
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::rules::reduce::reduced;
use crate::solver::score::Score;

/// The reductions have dealt with smaller twigs.
const LEAST_VERTICES: usize = 3;
/// A larger twig is too costly to work out on the off chance.
const MOST_VERTICES: usize = 20;

impl<const W: usize> Search<'_, W> {
    /// [`Search::break_off_twig`], where it is worth the look. Once a thin position is touched, cuts do better.
    #[inline(always)]
    pub fn twig_to_break(&mut self, view: View<W>) -> Result<Option<(View<W>, Score)>, Halt> {
        let is_large = view.shared().len() >= self.settings.twigs_from;
        if is_large && (view.mine == view.theirs || !self.is_thin(view)) {
            self.break_off_twig(view)
        } else {
            Ok(None)
        }
    }

    /// The components that the reductions and the twigs leave of `view`, and the value of all the rest.
    pub fn peeled(&mut self, view: View<W>) -> Result<(Vec<View<W>>, Score), Halt> {
        let (mut pending, mut cores, mut value) = (vec![view], Vec::new(), Score::ZERO);
        while let Some(view) = pending.pop() {
            self.tick()?;
            let (view, _) = reduced(self.board, view, self.settings.reductions);
            for part in self.board.components(view).map(|part| view.only(part)) {
                if part.shared().len() < self.settings.twigs_from {
                    value += self.value(part)?;
                } else if let Some((rest, twig)) = self.break_off_twig(part)? {
                    pending.push(rest);
                    value += twig;
                } else {
                    cores.push(part);
                }
            }
        }
        Ok((cores, value))
    }

    /// A smaller position and a score that add up to `view`, if some twig can be broken off.
    pub fn break_off_twig(&mut self, view: View<W>) -> Result<Option<(View<W>, Score)>, Halt> {
        // What hangs on each vertex, found by plucking leaves.
        let mut twigs = vec![Bits::<W>::EMPTY; 64 * W];
        let (mut trunk, mut unseen) = (view.vertices(), view.vertices());
        let most = MOST_VERTICES.min(trunk.len() / 2);
        while let Some(v) = unseen.next() {
            let links = self.board.links(view, v) & trunk;
            if let (1, Some(stem)) = (links.len(), links.first())
                && twigs[v].len() < most
            {
                trunk -= Bits::one(v);
                twigs[stem] = twigs[stem] | twigs[v] | Bits::one(v);
                unseen |= links;
            }
        }
        for v in view.vertices().filter(|&v| (LEAST_VERTICES..=most).contains(&twigs[v].len())) {
            let (twig, stem) = (view.only(twigs[v] | Bits::one(v)), Bits::one(v));
            let least = self.stored_value(View { mine: twig.mine - stem, ..twig })?;
            if least == self.stored_value(View { theirs: twig.theirs - stem, ..twig })? {
                return Ok(Some((view.without(twig.vertices()), least)));
            }
        }
        Ok(None)
    }
}
