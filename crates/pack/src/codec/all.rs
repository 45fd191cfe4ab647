//! Packs a step by the rule of all moves. Each premise is named by the move that it refutes.

use std::io::Result;

use smallvec::SmallVec;
use wintable_base::bits::Bits;

use super::coder::Coder;
use super::model::{self, case, flag};
use super::pieces::Habits;
use super::step::{Rule, Sides};
use super::waiting::Step;
use super::{Citations, Codec, Setting};

/// Which vertices they have in a premise.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Premise {
    Whole,
    /// Those that are left after their move on this vertex.
    After(usize),
    Other,
}

impl<const W: usize, C: Coder> Codec<W, C> {
    #[inline(always)]
    pub(super) fn all(
        &mut self,
        setting: Setting<W>,
        wanted: &Step<W>,
        habits: &Habits<W>,
        cited: &mut Citations,
    ) -> Result<Rule<W>> {
        let (wanted_sides, [numerator, exponent]) =
            if let Rule::All { sides, bound } = wanted.rule { (sides, bound) } else { Default::default() };
        let (mine, theirs) = (self.mine(setting.sides, wanted_sides.mine), setting.sides.theirs);
        let exponent = self.model.number(model::EXPONENT, 0, exponent);
        let lead = (mine.len() + 4).saturating_sub(theirs.len()) / 2;
        let numerator =
            self.model.number(model::NUMERATOR, case([(lead, 4), (exponent as usize, 2)]), numerator);

        let (sides, habits) = (Sides { mine, theirs }, &mut { *habits });
        let mut premises = SmallVec::<[_; 16]>::from_iter(
            wanted
                .cited
                .iter()
                .map(|&number| (self.premise(sides, self.waiting.sides(Some(number))), number)),
        );
        premises.sort_unstable();
        let mut premises = premises.into_iter().peekable();
        let mut next = |premise| premises.next_if(|&(next, _)| next == premise).map(|(_, number)| number);

        // Their moves that a whole premise, or a premise for a better move, has probably refuted.
        let (mut passed, mut dominated) = (Bits::EMPTY, Bits::EMPTY);
        while let wanted = next(Premise::Whole)
            && self.model.decide(model::OTHER_PREMISE, cited.len().min(2), wanted.is_some())
        {
            passed |= theirs - self.cite(Setting { sides, ..setting }, wanted, habits, cited)?.mine;
        }
        let worse = |codec: &Self, u: usize| {
            let (alike, matter) =
                if mine.has(u) { (theirs & mine, mine | theirs) } else { (theirs - mine, theirs) };
            (codec.graph.neighbours(u) & matter)
                .fold(alike - Bits::one(u), |worse, v| worse & codec.graph.around(v))
        };
        let needless = theirs.fold(Bits::EMPTY, |needless, u| needless | (worse(self, u) & Bits::below(u)));
        for w in theirs {
            let after = Sides { mine: mine - Bits::one(w), theirs: theirs - self.graph.around(w) };
            let features = [mine, passed, dominated, needless].map(|set| flag(set.has(w)));
            let mut case = case(features);
            while let wanted = next(Premise::After(w))
                && self.model.decide(model::MOVE, case, wanted.is_some())
            {
                self.cite(Setting { sides: after, ..setting }, wanted, habits, cited)?;
                dominated |= worse(self, w);
                case = 16;
            }
        }
        while let wanted = next(Premise::Other)
            && self.model.decide(model::OTHER_PREMISE, 3, wanted.is_some())
        {
            let setting = self.any_setting(wanted, setting.depth);
            self.cite(setting, wanted, habits, cited)?;
        }
        Ok(Rule::All { sides, bound: [numerator, exponent] })
    }

    /// My vertices, which are among those of `setting`.
    #[inline(always)]
    fn mine(&mut self, setting: Sides<W>, wanted: Bits<W>) -> Bits<W> {
        let (degrees, theirs) = (self.graph.beside(setting.mine), self.graph.beside(setting.theirs));
        let mut left_out = 0;
        Bits::from_iter(setting.mine.filter(|&v| {
            let features =
                [flag(setting.theirs.has(v)), (degrees.count(v), 4), flag(theirs.one.has(v)), (left_out, 4)];
            let is_mine = self.model.decide(model::MINE, case(features), wanted.has(v));
            left_out += usize::from(!is_mine);
            is_mine
        }))
    }

    #[inline(always)]
    fn premise(&self, goal: Sides<W>, premise: Sides<W>) -> Premise {
        let mut moves = goal.theirs - premise.theirs - premise.mine;
        match moves.find(|&w| goal.theirs - self.graph.around(w) == premise.theirs) {
            _ if premise.theirs == goal.theirs => Premise::Whole,
            Some(w) => Premise::After(w),
            None => Premise::Other,
        }
    }
}
