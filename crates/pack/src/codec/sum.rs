//! Packs a sum and a fork, by sharing out their vertices among the pieces and the cited facts.

use std::io::Result;

use wintable_base::bits::Bits;

use super::coder::Coder;
use super::model::{self, case, flag};
use super::pieces::Habits;
use super::step::{Pieces, Rule, Sides};
use super::waiting::Step;
use super::{Citations, Codec, Setting, size};
use crate::invalid;

impl<const W: usize, C: Coder> Codec<W, C> {
    #[inline(always)]
    pub(super) fn sum(
        &mut self,
        setting: Setting<W>,
        wanted: &Step<W>,
        habits: &mut Habits<W>,
        cited: &mut Citations,
    ) -> Result<Rule<W>> {
        let none = Pieces::default();
        let pieces = if let Rule::Sum(pieces) = &wanted.rule { pieces } else { &none };
        let Sides { mut mine, mut theirs } = setting.sides;
        let lead = (mine.len() + 5).saturating_sub(theirs.len()) / 2;
        let case = case([size(theirs), (lead, 6), (habits.parts, 3)]);
        let parts = self.model.number(model::PARTS, case, wanted.cited.len() as u64);
        habits.parts = parts as usize;

        let kept = self.kept(setting.sides, parts > 0, habits, pieces.private | pieces.shared);
        let (private, shared) = (kept - theirs, kept & theirs);
        theirs -= kept;
        let links = self.graph.beside(kept);
        mine -= kept | links.one;
        let covered = match parts {
            0 => theirs,
            _ => {
                let wanted =
                    pieces.cliques.iter().fold(Bits::EMPTY, |covered, &[clique, _]| covered | clique);
                theirs - self.part(Sides { mine, theirs }, false, theirs - wanted)
            }
        };
        let cliques = self.cliques(covered, links, shared, pieces);
        theirs -= covered;
        mine -= covered;

        for index in 0..parts {
            let wanted = wanted.cited.get(index as usize).copied();
            let own = match index + 1 == parts {
                true => theirs,
                false => self.part(Sides { mine, theirs }, true, self.waiting.sides(wanted).theirs),
            };
            theirs -= own;
            let sides = Sides { mine: mine - theirs, theirs: own };
            let part = self.cite(Setting { sides, ..setting }, wanted, &mut { *habits }, cited)?;
            if index + 1 < parts {
                mine -= part.mine | own | self.graph.beside(part.mine).one;
            }
        }
        Ok(Rule::Sum(Pieces { private, shared, cliques }))
    }

    /// Some of their vertices in `sides`. They mostly hang together, so each is asked after its neighbours.
    #[inline(always)]
    fn part(&mut self, sides: Sides<W>, is_one_of_several: bool, wanted: Bits<W>) -> Bits<W> {
        let (mut open, mut chosen) = (sides.theirs, Bits::EMPTY);
        // The neighbours of the vertices that are chosen, and of those that are not.
        let mut near = [Bits::EMPTY; 2];
        while let Some(v) = open.preferring(near[0] | near[1]).first() {
            open -= Bits::one(v);
            let neighbours = self.graph.neighbours(v);
            let features = [
                flag(is_one_of_several),
                flag(near[0].has(v)),
                flag(near[1].has(v)),
                flag(chosen.is_empty()),
                ((neighbours & sides.theirs).len(), 4),
                (usize::from(sides.mine.has(v)) * (1 + (neighbours & sides.mine).len()), 4),
            ];
            let is_chosen = self.model.decide(model::SUBSET, case(features), wanted.has(v));
            chosen |= if is_chosen { Bits::one(v) } else { Bits::EMPTY };
            near[usize::from(!is_chosen)] |= neighbours;
        }
        chosen
    }

    pub(super) fn fork(
        &mut self,
        setting: Setting<W>,
        wanted: &Step<W>,
        habits: &mut Habits<W>,
        cited: &mut Citations,
    ) -> Result<Rule<W>> {
        let (stem, leaves) =
            if let Rule::Fork { stem, leaves } = wanted.rule { (stem, leaves) } else { (0, [0; 2]) };
        let Sides { mine, theirs } = setting.sides;
        let degrees = self.graph.beside(theirs);
        let likely = self.graph.beside(theirs - degrees.two - mine);
        let (model, leaves) = (&mut self.model, Bits::<W>::from_iter(leaves));
        let mut pick = |mut among: Bits<W>, wanted: Bits<W>, features: &dyn Fn(usize) -> usize| {
            let found = among.find(|&v| model.decide(model::FORK, features(v), wanted.has(v)));
            found.ok_or_else(|| invalid("a packed fork lacks a vertex"))
        };
        let stem = pick(theirs & degrees.two, Bits::one(stem), &|v| {
            case([flag(mine.has(v)), (likely.count(v), 4)])
        })?;
        let as_leaf = |v| 8 + case([flag(mine.has(v)), (degrees.count(v), 4)]);
        let among = self.graph.neighbours(stem) & theirs;
        let first = pick(among, leaves, &as_leaf)?;
        let leaves = [first, pick(among - Bits::below(first + 1), leaves, &as_leaf)?];
        let taken = Bits::from_iter(leaves);
        let sides = Sides { mine: mine - taken, theirs: theirs - taken - Bits::one(stem) };
        self.cite(Setting { sides, ..setting }, wanted.cited.first().copied(), habits, cited)?;
        Ok(Rule::Fork { stem, leaves })
    }
}
