//! Why a component is worth at least a number: each of their moves is refuted.

use smallvec::SmallVec;

use super::Failure;
use super::sum::{Fact, Sum};
use super::walk::{Walk, unless_too_fine};
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::memory::table::TableKey;
use crate::solver::rules::bound::Bound;
use crate::solver::rules::symmetry::LinkGraph;
use crate::solver::score::{ONE, Score};

/// One step by the checker's rule of all moves, while it is being put together.
struct Refutation<const W: usize> {
    premises: SmallVec<[u64; 16]>,
    /// The vertices of mine that the step needs.
    used: Bits<W>,
    /// Their moves that no premise refutes.
    open: Bits<W>,
}

impl<const W: usize> Refutation<W> {
    fn add(&mut self, fact: Fact<W>, refuted: Bits<W>) {
        self.premises.push(fact.step);
        self.used |= fact.used;
        self.open -= refuted;
    }

    /// A fact about the position itself, at most 1 short, refutes each move outside the vertices it uses.
    fn add_pass(&mut self, fact: Fact<W>) {
        self.add(fact, self.open - fact.used);
    }
}

impl<const W: usize> Walk<'_, W> {
    pub fn refute_all(&mut self, view: View<W>, target: Score, bound: Bound<W>) -> Result<Fact<W>, Failure> {
        let (board, other) = (self.search.board, view.flipped());
        let mut refutation = Refutation { premises: SmallVec::new(), used: Bits::EMPTY, open: view.theirs };
        let searched = self.add_passes(view, target, bound, &mut refutation)?;
        let best = self.search.undominated(other, view.shared())
            | self.search.undominated(other, refutation.open - view.mine);
        self.refute_each(view, target, best & searched, &mut refutation)?;
        // The checker sees that a move is dominated only if both vertices stay shared.
        for u in best & view.mine {
            let rest = refutation.open & view.mine;
            let worse = board.links(view, u).fold(rest, |worse, v| worse & board.around(v));
            if !worse.is_empty() {
                refutation.used |= worse | Bits::one(u);
                refutation.open -= worse;
            }
        }
        self.steps.all(View { mine: refutation.used, ..view }, target, &refutation.premises)
    }

    /// Adds the facts about the position itself that the rule needs: that it is not as low as the left
    /// option of `target`, and if possible that it is at most 1 short, which refutes many moves at once.
    /// Returns the vertices on which the search will have tried their moves.
    fn add_passes(
        &mut self,
        view: View<W>,
        target: Score,
        bound: Bound<W>,
        refutation: &mut Refutation<W>,
    ) -> Result<Bits<W>, Failure> {
        let [pass, left] = [Score::number(ONE), target.step()].map(|price| target - price + Score::STAR);
        let (mut sum, mut searched) = (Sum::new(), view.theirs);
        if bound.value.reaches(pass) {
            self.try_bound(view, pass, &mut sum);
            refutation.add_pass(self.steps.sum(&sum, pass)?);
            (sum, searched) = (Sum::new(), bound.used);
        }
        if bound.value.reaches(left) {
            return Ok(searched);
        }
        if !target.is_whole() {
            self.gather_component(view, left, &mut sum)?;
        } else if let Some(fact) = self.facts.reaching(view, pass) {
            sum.cite(fact);
        } else if let Some(v) = self.winning_move(view, pass)? {
            // Only a move on a vertex will do: one in the number would lead back to `target`.
            self.gather_move(view, v, pass, &mut sum)?;
        } else {
            return if target.number > 0 { Err(Failure::Unfounded) } else { Ok(searched) };
        }
        refutation.add_pass(self.steps.sum(&sum, left)?);
        Ok(searched)
    }

    /// The fact that `after` their move on `v` is worth at least `target`. As in the search, a known cut
    /// beside the move comes first.
    fn refute(&mut self, after: View<W>, v: usize, target: Score) -> Result<Fact<W>, Failure> {
        let Some(cut) = unless_too_fine(self.search.known_cut_near(after, target, v))?.flatten() else {
            return self.show(after, target);
        };
        let mut sum = Sum::new();
        self.gather_sides(cut, target, &mut sum)?;
        self.steps.sum(&sum, target)
    }

    /// Refutes those of `moves` that are open. Each thread takes the next that no other is on.
    fn refute_each(
        &mut self,
        view: View<W>,
        target: Score,
        moves: Bits<W>,
        refutation: &mut Refutation<W>,
    ) -> Result<(), Failure> {
        let (board, context) = (self.search.board, self.search.meter.context);
        let is_large = view.shared().len() >= self.search.settings.large_from;
        let links = (is_large && self.search.symmetric).then(|| LinkGraph::of(board, view));
        // The move that the search has tried for each orbit, and the open ones that it stands for.
        let mut orbits = SmallVec::<[(usize, Bits<W>); 16]>::new();
        if let Some(links) = &links {
            let mut members = vec![Bits::<W>::EMPTY; view.vertices().len()];
            view.vertices()
                .zip(links.orbits(context)?)
                .for_each(|(v, orbit)| members[orbit] |= Bits::one(v) & moves);
            orbits.extend(
                members.into_iter().filter_map(|orbit| Some((orbit.first()?, orbit & refutation.open))),
            );
            self.search.symmetric = orbits.len() < moves.len();
            orbits.retain(|(_, open)| !open.is_empty());
        } else {
            orbits.extend((moves & refutation.open).map(|v| (v, Bits::one(v))));
        }
        let (busy, count, mut next) = (self.busy.filter(|_| is_large), orbits.len(), 0);
        while let Some(&(first, orbit)) = orbits.get(next) {
            next += 1;
            let after = board.play(view.flipped(), first).flipped();
            let mark = busy.map(|busy| busy.claim(TableKey::of(after).hash));
            if next <= count && matches!(mark, Some(None)) {
                orbits.push((first, orbit));
                continue;
            }
            let fact = self.refute(after, first, target + Score::STAR)?;
            for v in orbit {
                let copy = match &links {
                    Some(links) if v != first => {
                        self.steps.map(fact, after.theirs, &links.symmetry([first, v], context)?)?
                    }
                    _ => fact,
                };
                refutation.add(copy, Bits::one(v));
            }
        }
        Ok(())
    }
}
