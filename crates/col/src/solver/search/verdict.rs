//! What the step in `step.rs` asks and what it gives, and how the search makes a plain yes or no of it.

use std::ops::Not;

use wintable_base::with_cpu;

use super::ordering::Outlook;
use super::{Halt, Search};
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::memory::table::TableKey;
use crate::solver::rules::bound::Bound;
use crate::solver::score::{Known, Number, Score};

/// Do I win `view + offset`, if I move first? `view` is one component.
#[derive(Clone, Copy)]
pub struct Question<const W: usize> {
    pub view: View<W>,
    pub offset: Number,
    /// A guess of the answer, which only steers effort.
    pub likely: bool,
}

impl<const W: usize> Question<W> {
    /// The same game with the other player to move, and the same player expected to win.
    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self { view: self.view.flipped(), offset: -self.offset, likely: !self.likely }
    }

    /// The likely winner's view, and what it must be worth at least if they are to win. A game of Col
    /// is won moving first exactly if it is at least `*`, and moving second if it is at least 0.
    #[inline(always)]
    pub fn expectation(self) -> (View<W>, Score) {
        let Self { view, offset, likely } = self;
        if likely { (view, Score::starred(-offset)) } else { (view.flipped(), Score::number(offset)) }
    }
}

/// Some work of a search that can be run more than once.
pub type Work<'w, 'a, const W: usize, T> = &'w dyn Fn(&mut Search<'a, W>) -> Result<T, Halt>;

/// The result of a step, and what becomes of the smaller questions that the step leads to.
pub trait Verdict: Not<Output = Self> + Sized {
    fn evident(holds: bool) -> Self;

    fn is_certainly(&self, holds: bool) -> bool;

    /// Here and in the next two, `other` need not run if `self` decides.
    fn or(self, other: impl FnOnce() -> Result<Self, Halt>) -> Result<Self, Halt>;

    fn not_both(self, other: impl FnOnce() -> Result<Self, Halt>) -> Result<Self, Halt>;

    #[inline(always)]
    fn and(self, other: impl FnOnce() -> Result<Self, Halt>) -> Result<Self, Halt> {
        Ok(!self.not_both(other)?)
    }

    #[inline(always)]
    fn negated_if(self, negate: bool) -> Self {
        if negate { !self } else { self }
    }

    #[inline(always)]
    fn from_table<const W: usize>(_: &Search<W>, _: TableKey<W>, wins: bool) -> Self {
        Self::evident(wins)
    }

    /// The verdict on a question that neither the table nor the likely winner's `bound` answers.
    fn undecided<const W: usize>(
        search: &mut Search<W>,
        question: Question<W>,
        key: TableKey<W>,
        bound: Bound<W>,
    ) -> Result<Self, Halt>;

    /// The verdict on a thin position, which `by_moves` can also give.
    fn of_thin<'a, const W: usize>(
        search: &mut Search<'a, W>,
        question: Question<W>,
        by_moves: Work<'_, 'a, W, Self>,
    ) -> Result<Self, Halt>;

    /// Whether one of `moves` wins `view + offset`.
    fn any_wins<const W: usize>(
        search: &mut Search<W>,
        view: View<W>,
        offset: Number,
        moves: Bits<W>,
        outlook: Outlook,
    ) -> Result<Self, Halt>;
}

/// The search proper, which settles each question at once.
impl Verdict for bool {
    #[inline(always)]
    fn evident(holds: bool) -> Self {
        holds
    }

    #[inline(always)]
    fn is_certainly(&self, holds: bool) -> bool {
        *self == holds
    }

    #[inline(always)]
    fn or(self, other: impl FnOnce() -> Result<Self, Halt>) -> Result<Self, Halt> {
        Ok(self || other()?)
    }

    #[inline(always)]
    fn not_both(self, other: impl FnOnce() -> Result<Self, Halt>) -> Result<Self, Halt> {
        Ok(!(self && other()?))
    }

    /// Searches the question, and stores the answer.
    fn undecided<const W: usize>(
        search: &mut Search<W>,
        question: Question<W>,
        key: TableKey<W>,
        bound: Bound<W>,
    ) -> Result<Self, Halt> {
        with_cpu!(search.settings.cpu.scalar(), || {
            let (start, symmetric, offset) = (search.meter.nodes, search.symmetric, question.offset);
            let is_watched =
                search.busy.is_some() && question.view.shared().len() >= search.settings.large_from;
            search.path.extend(is_watched.then_some((key, offset)));
            let outcome = search.expand(question, bound);
            search.path.truncate(search.path.len() - usize::from(is_watched));
            search.symmetric = symmetric;
            if outcome == Err(Halt::Overtaken) {
                return search.known(key).outcome(offset).ok_or(Halt::Overtaken);
            }
            search.learn(key, Known::from_outcome(offset, outcome?), start);
            outcome
        })
    }

    #[inline(always)]
    fn of_thin<'a, const W: usize>(
        search: &mut Search<'a, W>,
        question: Question<W>,
        by_moves: Work<'_, 'a, W, Self>,
    ) -> Result<Self, Halt> {
        let ((favoured, target), likely) = (question.expectation(), question.likely);
        Ok(search.race(favoured, target, &|search| Ok(by_moves(search)? == likely))? == likely)
    }

    #[inline(always)]
    fn any_wins<const W: usize>(
        search: &mut Search<W>,
        view: View<W>,
        offset: Number,
        moves: Bits<W>,
        outlook: Outlook,
    ) -> Result<Self, Halt> {
        search.search_moves(view, offset, moves, outlook)
    }
}
