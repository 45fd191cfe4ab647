//! Why a component is worth at least a number: each of their moves is refuted.

use smallvec::SmallVec;

use super::super::bits::Bits;
use super::super::board::Room;
use super::super::bound::Bound;
use super::super::link_graph::LinkGraph;
use super::super::score::{ONE, Score};
use super::super::table::Place;
use super::Failure;
use super::parts::{Fact, Parts};
use super::walk::Walk;

/// The makings of one step by the rule of all moves.
struct Refutation<const W: usize> {
    premises: SmallVec<[u32; 16]>,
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
    pub fn refute_all(&mut self, room: Room<W>, target: Score, bound: Bound<W>) -> Result<Fact<W>, Failure> {
        let (board, other) = (self.search.board, room.flipped());
        let mut refutation = Refutation { premises: SmallVec::new(), used: Bits::EMPTY, open: room.theirs };
        let searched = self.add_passes(room, target, bound, &mut refutation)?;
        let best = self.search.undominated(other, room.shared())
            | self.search.undominated(other, refutation.open - room.mine);
        self.refute_each(room, target, best & searched, &mut refutation)?;
        // The checker sees that a move is dominated only if both vertices stay shared.
        for u in best & room.mine {
            let rest = refutation.open & room.mine;
            let worse = board.links(room, u).fold(rest, |worse, v| worse & board.around(v));
            if !worse.is_empty() {
                refutation.used |= worse | Bits::one(u);
                refutation.open -= worse;
            }
        }
        self.steps.all(Room { mine: refutation.used, ..room }, target, &refutation.premises)
    }

    /// Beats the left option of `target`, and refutes many moves at once if it can. Returns the vertices
    /// on which the search will have tried their moves.
    fn add_passes(
        &mut self,
        room: Room<W>,
        target: Score,
        bound: Bound<W>,
        refutation: &mut Refutation<W>,
    ) -> Result<Bits<W>, Failure> {
        let [pass, left] = [Score::number(ONE), target.step()].map(|price| target - price + Score::STAR);
        let (mut parts, mut searched) = (Parts::new(), room.theirs);
        if bound.value.reaches(pass) {
            self.try_bound(room, pass, &mut parts);
            refutation.add_pass(self.conclude(&parts, pass)?);
            (parts, searched) = (Parts::new(), bound.used);
        }
        if bound.value.reaches(left) {
            return Ok(searched);
        }
        if !target.is_whole() {
            self.gather_component(room, left, &mut parts)?;
        } else if let Some(fact) = self.facts.reaching(room, pass) {
            parts.cite(fact);
        } else if let Some(v) = self.winning_move(room, pass)? {
            // Only a move on a vertex will do: one in the number would lead back to `target`.
            self.gather_move(room, v, pass, &mut parts)?;
        } else {
            return if target.number > 0 { Err(Failure::Unfounded) } else { Ok(searched) };
        }
        refutation.add_pass(self.conclude(&parts, left)?);
        Ok(searched)
    }

    /// Refutes those of `moves` that are open. Each thread takes the next that no other is on.
    fn refute_each(
        &mut self,
        room: Room<W>,
        target: Score,
        moves: Bits<W>,
        refutation: &mut Refutation<W>,
    ) -> Result<(), Failure> {
        let (board, context) = (self.search.board, self.search.meter.context);
        let is_large = room.shared().len() >= self.search.settings.large_from;
        let links = (is_large && self.search.symmetric).then(|| LinkGraph::of(board, room));
        // The move that the search has tried for each orbit, and the open ones that it stands for.
        let mut orbits = SmallVec::<[(usize, Bits<W>); 16]>::new();
        if let Some(links) = &links {
            let mut members = vec![Bits::<W>::EMPTY; room.vertices().len()];
            room.vertices()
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
            let after = board.play(room.flipped(), first).flipped();
            let mark = busy.map(|busy| busy.claim(Place::of(after).hash));
            if next <= count && matches!(mark, Some(None)) {
                orbits.push((first, orbit));
                continue;
            }
            let fact = self.show(after, target + Score::STAR)?;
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
