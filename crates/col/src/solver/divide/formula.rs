//! The search's step with formulas for verdicts: it leaves each smaller question open.

use wintable_base::division::Formula;

use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::memory::table::{LOST_BITS, TableKey, is_coarse};
use crate::solver::rules::bound::Bound;
use crate::solver::score::{BEYOND, Number, ONE, Score};
use crate::solver::search::ordering::Outlook;
use crate::solver::search::verdict::{Question, Verdict, Work};
use crate::solver::search::{Halt, Search};

/// The chance of a win is guessed in log-odds. A lead of this much adds 1 to them.
const LEAD_PER_LOGIT: f64 = 0.15;
/// What the search's own expectation adds to them or takes away.
const LIKELY_LOGIT: f64 = 2.0;

/// The offset of a question, whose words are that offset and then the two sets.
pub fn offset_of(question: &[u64]) -> Number {
    Number::from(question[0] as i32) << LOST_BITS
}

/// What the answer to an open question depends on, one step further on.
pub fn unfold<const W: usize>(search: &mut Search<W>, question: Question<W>) -> Result<Formula, Halt> {
    let bound = search.lower_bound(question.expectation().0);
    search.symmetric = true;
    search.expand(question, bound)
}

impl Verdict for Formula {
    fn evident(holds: bool) -> Self {
        Self::evident(holds)
    }

    fn is_certainly(&self, answer: bool) -> bool {
        matches!(self, Self::Settled { holds, .. } if *holds == answer)
    }

    /// Two lists of moves make one list, since the planner weighs a move by its place in its list.
    fn or(self, other: impl FnOnce() -> Result<Self, Halt>) -> Result<Self, Halt> {
        let lists = [self, other()?].map(|formula| match formula {
            Self::NotAll(parts) => parts,
            single => vec![!single],
        });
        Ok(Self::NotAll(lists.into_iter().flatten().collect()))
    }

    fn not_both(self, other: impl FnOnce() -> Result<Self, Halt>) -> Result<Self, Halt> {
        Ok(Self::NotAll(vec![self, other()?]))
    }

    fn from_table<const W: usize>(search: &Search<W>, key: TableKey<W>, holds: bool) -> Self {
        Self::Settled { holds, work: search.table.work(key).unwrap_or(0) }
    }

    fn undecided<const W: usize>(
        search: &mut Search<W>,
        Question { view, offset, likely }: Question<W>,
        _: TableKey<W>,
        _: Bound<W>,
    ) -> Result<Self, Halt> {
        if !is_coarse(offset) {
            return Err(Halt::TooFine);
        }
        let question = [(offset >> LOST_BITS) as u64].into_iter().chain(view.words()).collect();
        let lead = (search.network.guess(search.board, view) + offset) as f64 / ONE as f64;
        let odds = (lead / LEAD_PER_LOGIT + if likely { LIKELY_LOGIT } else { -LIKELY_LOGIT }).exp();
        Ok(Self::Open { question, likely, percent: (100.0 - 100.0 / (1.0 + odds)).round() as u8 })
    }

    /// Which cut works shows only by searching. The jobs do that for the positions after the moves.
    fn of_thin<'a, const W: usize>(
        search: &mut Search<'a, W>,
        _: Question<W>,
        by_moves: Work<'_, 'a, W, Self>,
    ) -> Result<Self, Halt> {
        by_moves(search)
    }

    /// There are few formulas and each costs a job much, so they get the best order and every symmetry.
    fn any_wins<const W: usize>(
        search: &mut Search<W>,
        view: View<W>,
        offset: Number,
        moves: Bits<W>,
        Outlook { likely, .. }: Outlook,
    ) -> Result<Self, Halt> {
        let mut they_win = Vec::new();
        for v in search.ordered(view, moves, Outlook { likely, shortfall: BEYOND }) {
            let (after, is_best) = (search.board.play(view, v.into()).flipped(), they_win.is_empty());
            they_win.push(search.step(after, Score::number(-offset), !(likely && is_best))?);
        }
        search.symmetric = true;
        Ok(Self::NotAll(they_win))
    }
}
