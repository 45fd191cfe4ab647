//! Writing down why a position is worth at least a target, once the search has found that it is.
//!
//! The walk goes through the game a second time, and uses only the checker's rules. It asks the search
//! which way to go, and the table has most of those answers. So the search may use any rule: where the
//! checker does not know one, the walk proves the same thing move by move.

use wintable_base::busy::BusyMarks;
use wintable_base::with_cpu;

use super::Failure;
use super::facts::Facts;
use super::steps::StepWriter;
use super::sum::{Fact, Sum};
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::rules::COPIES;
use crate::solver::rules::bound::Bound;
use crate::solver::rules::twig::Twig;
use crate::solver::score::Score;
use crate::solver::search::cuts::Cut;
use crate::solver::search::graph::GraphSearch;
use crate::solver::search::{Halt, Search};

/// One thread's part in a proof.
pub struct Walk<'a, const W: usize> {
    pub search: Search<'a, W>,
    /// For the values that are too fine a fraction for `search`.
    pub fallback: GraphSearch<'a, W>,
    pub steps: StepWriter<'a>,
    pub facts: &'a Facts<W>,
    pub busy: Option<&'a BusyMarks>,
}

/// The search's answer, unless it met a value that is too fine for it.
pub fn unless_too_fine<T>(answer: Result<T, Halt>) -> Result<Option<T>, Failure> {
    match answer {
        Ok(answer) => Ok(Some(answer)),
        Err(Halt::TooFine) => Ok(None),
        Err(_) => Err(Failure::Stopped),
    }
}

impl<const W: usize> Walk<'_, W> {
    /// Whether `view` is worth at least `target`.
    pub fn holds(&mut self, view: View<W>, target: Score) -> Result<bool, Failure> {
        if let Some(they_win) = unless_too_fine(self.search.wins(view.flipped(), target, false))? {
            return Ok(!they_win);
        }
        Ok(self.fallback.value(view)? >= target.into())
    }

    fn value(&mut self, view: View<W>) -> Result<Score, Failure> {
        match unless_too_fine(self.search.value(view))? {
            Some(score) => Ok(score),
            None => Score::of(&self.fallback.value(view)?).ok_or(Failure::TooFine),
        }
    }

    /// The fact that `view` is worth at least `target`.
    pub fn show(&mut self, view: View<W>, target: Score) -> Result<Fact<W>, Failure> {
        let mut sum = Sum::new();
        self.gather(view, target, &mut sum)?;
        self.steps.sum(&sum, target)
    }

    /// Adds to `sum` what makes `view` worth at least `target`. As in the search, each component but
    /// the largest counts at its exact value.
    pub fn gather(&mut self, view: View<W>, target: Score, sum: &mut Sum<W>) -> Result<(), Failure> {
        unless_too_fine(self.search.tick())?;
        let (board, goal) = (self.search.board, sum.worth + target);
        let (view, components) = with_cpu!(self.search.settings.cpu.scalar(), || {
            let view = sum.add_settled(board, view);
            (view, board.components(view).collect::<smallvec::SmallVec<[_; 4]>>())
        });
        let size = |part: &&Bits<W>| (part.len() > 2 && part.meets(view.shared()), part.len());
        let Some(&core) = components.iter().rev().max_by_key(size) else { return Ok(()) };
        for &part in components.iter().filter(|&&part| part != core) {
            let value = self.value(view.only(part))?;
            self.gather_component(view.only(part), value, sum)?;
        }
        self.gather_component(view.only(core), goal - sum.worth, sum)
    }

    /// The lower bound of `view`, whose pieces are added to `sum` if it reaches `target`.
    #[inline(never)]
    pub fn try_bound(&self, view: View<W>, target: Score, sum: &mut Sum<W>) -> Bound<W> {
        with_cpu!(self.search.settings.cpu.scalar(), || sum.try_bound(self.search.board, view, target))
    }

    pub fn gather_component(
        &mut self,
        view: View<W>,
        target: Score,
        sum: &mut Sum<W>,
    ) -> Result<(), Failure> {
        let (board, bound) = (self.search.board, self.try_bound(view, target, sum));
        if bound.value.reaches(target) {
            return Ok(());
        }
        if let Some(fact) = self.facts.reaching(view, target) {
            sum.cite(fact);
        } else if view.vertices().len() > 2
            && let Some(value) =
                self.search.workspace.solver.chains.value(board, view, self.search.meter.context)
        {
            sum.add_chain(board, view, value);
        } else {
            let symmetric = self.search.symmetric;
            let fact = self.prove(view, target, bound)?;
            self.search.symmetric = symmetric;
            self.facts.learn(view, fact);
            sum.cite(fact);
        }
        Ok(())
    }

    /// A new fact about a component whose `bound` falls short.
    fn prove(&mut self, view: View<W>, target: Score, bound: Bound<W>) -> Result<Fact<W>, Failure> {
        // Along a graph that repeats itself, one proof serves every shift of a position.
        let copy = self.search.survey.copies.lowest(view);
        if copy != view && COPIES.is_on() {
            let (fact, shift) =
                (self.show(copy, target)?, Vec::from_iter(copy.vertices().zip(view.vertices())));
            return self.steps.map(fact, copy.theirs, &shift);
        }
        let mut sum = Sum::new();
        if self.gather_twig(view, target, &mut sum)? {
            return self.steps.sum(&sum, target);
        }
        if target.star {
            self.gather_win(view, target, bound, &mut sum)?;
        } else if !self.gather_cut(view, target, bound, &mut sum)? {
            return self.refute_all(view, target, bound);
        }
        self.steps.sum(&sum, target)
    }

    /// Adds a twig and the rest, if there is a twig. Once I give up its stem, the two are a sum.
    fn gather_twig(&mut self, view: View<W>, target: Score, sum: &mut Sum<W>) -> Result<bool, Failure> {
        let Some(Twig { twig, value, rest }) = unless_too_fine(self.search.twig_to_break(view))?.flatten()
        else {
            return Ok(false);
        };
        self.gather(twig, value, sum)?;
        self.gather(rest, target - value, sum).map(|()| true)
    }

    /// Adds the two sides of a cut, if one that the search would try reaches `target`.
    pub fn gather_cut(
        &mut self,
        view: View<W>,
        target: Score,
        bound: Bound<W>,
        sum: &mut Sum<W>,
    ) -> Result<bool, Failure> {
        let is_thin = self.search.is_thin(view);
        let cut = match is_thin {
            // The question puts the sides of the winning cut in the table, if there is one.
            true => self.holds(view, target)?.then(|| self.search.known_cut(view, target)),
            false => unless_too_fine(self.search.cut_to_try(view, target, bound))?,
        };
        let Some(([first, second], value)) = cut.flatten() else { return Ok(false) };
        if !is_thin && !self.holds(second, target - value)? {
            return Ok(false);
        }
        self.gather_sides(([first, second], value), target, sum).map(|()| true)
    }

    pub fn gather_sides(
        &mut self,
        ([first, second], value): Cut<W>,
        target: Score,
        sum: &mut Sum<W>,
    ) -> Result<(), Failure> {
        self.gather(first, value, sum)?;
        self.gather(second, target - value, sum)
    }
}
