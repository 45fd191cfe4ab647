//! Taking the twigs off a position. `rules/twig.rs` says why that keeps its value.

use wintable_base::rule;

use super::{Halt, Search};
use crate::solver::board::View;
use crate::solver::rules::TWIGS;
use crate::solver::rules::reduce::reduced;
use crate::solver::rules::twig::{Twig, find_twig};
use crate::solver::score::Score;

/// A position as the sum of its cores, in which no twig is left, and of small pieces.
pub struct Peeled<const W: usize> {
    pub cores: Vec<View<W>>,
    /// What everything but the cores is worth.
    pub value: Score,
    /// For the prover: the positions that were reduced on the way, and the twigs and the small
    /// components with their values.
    pub reduced: Vec<View<W>>,
    pub pieces: Vec<(View<W>, Score)>,
}

impl<const W: usize> Search<'_, W> {
    /// A twig, where looking for one pays. In a thin position that has seen a move, cuts do better.
    #[inline(always)]
    pub fn twig_to_break(&mut self, view: View<W>) -> Result<Option<Twig<W>>, Halt> {
        let is_large = view.shared().len() >= self.settings.twigs_from;
        if is_large && (view.mine == view.theirs || !self.is_thin(view)) { self.twig(view) } else { Ok(None) }
    }

    /// Applies the reductions and breaks off twigs until neither applies.
    pub fn peeled(&mut self, view: View<W>) -> Result<Peeled<W>, Halt> {
        let mut peeled = Peeled { cores: vec![], value: Score::ZERO, reduced: vec![], pieces: vec![] };
        let mut pending = vec![view];
        while let Some(view) = pending.pop() {
            self.tick()?;
            peeled.reduced.push(view);
            let (view, linked) = reduced(self.board, view, self.settings.reductions);
            for part in self.board.components(view).map(|part| view.only(part)) {
                if part.shared().len() < self.settings.twigs_from {
                    let value = self.value(part)?;
                    // The prover counts lone vertices along with the reductions.
                    peeled.pieces.extend(part.vertices().meets(linked).then_some((part, value)));
                    peeled.value += value;
                } else if let Some(Twig { twig, value, rest }) = self.twig(part)? {
                    pending.push(rest);
                    peeled.pieces.push((twig, value));
                    peeled.value += value;
                } else {
                    peeled.cores.push(part);
                }
            }
        }
        Ok(peeled)
    }

    fn twig(&mut self, view: View<W>) -> Result<Option<Twig<W>>, Halt> {
        rule!(TWIGS, find_twig(self.board, view, |twig| self.stored_value(twig)))
    }
}
