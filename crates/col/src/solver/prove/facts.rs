//! The facts that a proof has so far, by the component that they are about.

use std::io;

use wintable_base::checkpoint::{WordReader, WordWriter};

use super::sum::Fact;
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::memory::budget::{BoundedMap, MemoryPool};
use crate::solver::score::Score;

/// A fact that is forgotten for lack of memory is proved again.
pub struct Facts<const W: usize> {
    best: BoundedMap<View<W>, Fact<W>>,
    /// Neither of `x` and `x*` implies the other, so where both are proved, the later one is here.
    beside: BoundedMap<View<W>, Fact<W>>,
}

impl<const W: usize> Facts<W> {
    pub fn new(budget: &MemoryPool, threads: usize) -> Self {
        Self { best: BoundedMap::new(budget, threads), beside: BoundedMap::new(budget, 1) }
    }

    pub fn reaching(&self, view: View<W>, target: Score) -> Option<Fact<W>> {
        let best = self.best.get(&view).filter(|best| best.worth.number >= target.number)?;
        let reaches = |fact: &Fact<W>| fact.worth.reaches(target);
        Some(best).filter(reaches).or_else(|| self.beside.get(&view).filter(reaches))
    }

    pub fn learn(&self, view: View<W>, fact: Fact<W>) {
        match self.best.get(&view) {
            Some(best) if best.worth.reaches(fact.worth) => {}
            Some(best) if best.worth.number == fact.worth.number => self.beside.insert(view, fact, 0),
            _ => self.best.insert(view, fact, 0),
        }
    }

    pub fn save(&self, words: &mut WordWriter) -> io::Result<()> {
        let mut put = |view: &View<W>, fact: &Fact<W>| {
            let step = (fact.step + 1) << 1 | u64::from(fact.worth.star);
            words.put([step, fact.worth.number as u64])?;
            words.put([view.mine, view.theirs, fact.used].into_iter().flat_map(|set| set.0))
        };
        self.best.try_for_each(&mut put)?;
        self.beside.try_for_each(&mut put)?;
        words.end_list()
    }

    pub fn load(words: &mut WordReader, budget: &MemoryPool) -> io::Result<Self> {
        let facts = Self::new(budget, usize::MAX);
        while let Some(step) = words.next_item()? {
            let worth = Score { number: words.word()? as i64, star: step & 1 == 1 };
            let mut sets = [Bits::EMPTY; 3];
            sets.iter_mut().try_for_each(|set| words.fill(&mut set.0))?;
            let [mine, theirs, used] = sets;
            facts.learn(View { mine, theirs }, Fact { step: (step >> 1).wrapping_sub(1), used, worth });
        }
        Ok(facts)
    }
}
