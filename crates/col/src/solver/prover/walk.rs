//! Writing down why a position is worth at least a target, once the search has found that it is.
//!
//! The walk asks the search only which way to go, and its table has most of the answers. So the
//! search may use any rule: where the checker does not know one, the walk goes the long way.

use wintable_base::busy::BusyMarks;
use wintable_base::with_cpu;

use super::super::bits::Bits;
use super::super::board::Room;
use super::super::bound::Bound;
use super::super::fast::Fast;
use super::super::score::Score;
use super::super::search::{Halt, Search};
use super::Failure;
use super::facts::Facts;
use super::parts::{Fact, Parts};
use super::steps::Steps;

/// One thread's part in a proof.
pub(super) struct Walk<'a, const W: usize> {
    pub search: Search<'a, W>,
    /// For the values that are too fine for the search.
    pub fine: Fast<'a, W>,
    pub steps: &'a Steps<W>,
    pub facts: &'a Facts<W>,
    pub busy: Option<&'a BusyMarks>,
}

/// The search's answer, unless it met a value that is too fine for it.
pub(super) fn unless_too_fine<T>(answer: Result<T, Halt>) -> Result<Option<T>, Failure> {
    match answer {
        Ok(answer) => Ok(Some(answer)),
        Err(Halt::TooFine) => Ok(None),
        Err(_) => Err(Failure::Stopped),
    }
}

impl<const W: usize> Walk<'_, W> {
    /// Whether `room` is worth at least `target`.
    pub fn holds(&mut self, room: Room<W>, target: Score) -> Result<bool, Failure> {
        if let Some(they_win) = unless_too_fine(self.search.wins(room.flipped(), target, false))? {
            return Ok(!they_win);
        }
        Ok(self.fine.evaluate(room)? >= target.into())
    }

    fn value(&mut self, room: Room<W>) -> Result<Score, Failure> {
        match unless_too_fine(self.search.value(room))? {
            Some(score) => Ok(score),
            None => Score::of(&self.fine.evaluate(room)?).ok_or(Failure::TooFine),
        }
    }

    /// The fact that `room` is worth at least `target`.
    pub fn show(&mut self, room: Room<W>, target: Score) -> Result<Fact<W>, Failure> {
        let mut parts = Parts::new();
        self.gather(room, target, &mut parts)?;
        self.conclude(&parts, target)
    }

    pub fn conclude(&self, parts: &Parts<W>, target: Score) -> Result<Fact<W>, Failure> {
        if parts.worth.reaches(target) { self.steps.sum(parts) } else { Err(Failure::Unfounded) }
    }

    /// Adds to `parts` what makes `room` worth at least `target`. As in the search, each component but
    /// the largest counts at its exact value.
    pub fn gather(&mut self, room: Room<W>, target: Score, parts: &mut Parts<W>) -> Result<(), Failure> {
        unless_too_fine(self.search.tick())?;
        let (board, goal) = (self.search.board, parts.worth + target);
        let (room, components) = with_cpu!(self.search.settings.cpu.scalar(), || {
            let room = parts.add_settled(board, room);
            (room, board.components(room).collect::<smallvec::SmallVec<[_; 4]>>())
        });
        let size = |part: &&Bits<W>| (part.len() > 2 && part.meets(room.shared()), part.len());
        let Some(&core) = components.iter().rev().max_by_key(size) else { return Ok(()) };
        for &part in components.iter().filter(|&&part| part != core) {
            let value = self.value(room.only(part))?;
            self.gather_component(room.only(part), value, parts)?;
        }
        self.gather_component(room.only(core), goal - parts.worth, parts)
    }

    /// The lower bound of `room`, whose pieces are added to `parts` if it reaches `target`.
    #[inline(never)]
    pub fn try_bound(&self, room: Room<W>, target: Score, parts: &mut Parts<W>) -> Bound<W> {
        with_cpu!(self.search.settings.cpu.scalar(), || parts.try_bound(self.search.board, room, target))
    }

    pub fn gather_component(
        &mut self,
        room: Room<W>,
        target: Score,
        parts: &mut Parts<W>,
    ) -> Result<(), Failure> {
        let (board, bound) = (self.search.board, self.try_bound(room, target, parts));
        if bound.value.reaches(target) {
            return Ok(());
        }
        if let Some(fact) = self.facts.reaching(room, target) {
            parts.cite(fact);
        } else if room.vertices().len() > 2
            && let Some(value) = self.search.job.shapes.chains.value(board, room, self.search.meter.context)
        {
            parts.add_chain(board, room, value);
        } else {
            let symmetric = self.search.symmetric;
            let fact = self.prove(room, target, bound)?;
            self.search.symmetric = symmetric;
            self.facts.learn(room, fact);
            parts.cite(fact);
        }
        Ok(())
    }

    /// A new fact about a component whose `bound` falls short.
    fn prove(&mut self, room: Room<W>, target: Score, bound: Bound<W>) -> Result<Fact<W>, Failure> {
        let mut parts = Parts::new();
        if self.gather_twig(room, target, &mut parts)? {
            return self.conclude(&parts, target);
        }
        if target.star {
            self.gather_win(room, target, bound, &mut parts)?;
        } else if !self.gather_cut(room, target, bound, &mut parts)? {
            return self.refute_all(room, target, bound);
        }
        self.conclude(&parts, target)
    }

    /// A twig breaks off by the rule of sums, once I give up its stem.
    fn gather_twig(&mut self, room: Room<W>, target: Score, parts: &mut Parts<W>) -> Result<bool, Failure> {
        let Some((rest, value)) = unless_too_fine(self.search.likely_twig(room))?.flatten() else {
            return Ok(false);
        };
        let twig = room.without(rest.vertices());
        let mine = twig.mine.filter(|&v| !self.search.board.neighbours(v).meets(rest.mine)).collect();
        self.gather(Room { mine, ..twig }, value, parts)?;
        self.gather(rest, target - value, parts).map(|()| true)
    }

    /// Whether a cut that the search would try is enough.
    pub fn gather_cut(
        &mut self,
        room: Room<W>,
        target: Score,
        bound: Bound<W>,
        parts: &mut Parts<W>,
    ) -> Result<bool, Failure> {
        let cut = match self.search.is_thin(room) {
            // The question puts the sides of the winning cut in the table, if there is one.
            true => self.holds(room, target)?.then(|| self.search.known_cut(room, target)),
            false => unless_too_fine(self.search.winning_cut(room, target, bound))?,
        };
        let Some(([first, second], value)) = cut.flatten() else { return Ok(false) };
        self.gather(first, value, parts)?;
        self.gather(second, target - value, parts).map(|()| true)
    }
}
