//! Where the answers about a Connect 4 position come from: the solver, and on request its auditor.

use std::ops::RangeInclusive;
use std::sync::Arc;

use wintable_base::Result;
use wintable_base::workers::Context;
use wintable_connect4::notation::format_moves;
use wintable_connect4::solver::Solver;
use wintable_connect4::solver::proof::{MOST, scores_of};
use wintable_connect4::{Board, Outcome};

use super::auditor::Auditor;

/// A board, and the moves that a table shows for it.
#[derive(Clone, Copy)]
pub(super) struct NamedBoard<'a>(pub &'a Board, pub &'a str);

pub struct Answerer {
    pub solver: Arc<Solver>,
    auditor: Option<Auditor>,
}

impl Answerer {
    /// Shares `memory` between the solver and, if answers are to be proved, the proofs of `threads` workers.
    pub fn new(
        prove: bool,
        memory: usize,
        threads: usize,
        solver: impl FnOnce(usize) -> Result<Solver>,
    ) -> Result<Self> {
        let for_proofs = if prove { memory / 2 } else { 0 };
        let auditor = prove.then(|| Auditor::new(for_proofs, threads));
        Ok(Self { solver: solver(memory - for_proofs)?.into(), auditor })
    }

    /// Confirms the scores of the position, or of the one after `column`.
    fn confirm(
        &self,
        NamedBoard(board, moves): NamedBoard,
        column: Option<usize>,
        scores: RangeInclusive<i32>,
        context: &Context,
    ) -> Result<()> {
        let Some(auditor) = &self.auditor else { return Ok(()) };
        let longer =
            column.map(|column| moves.trim_matches('-').to_owned() + &format_moves(&[column], false));
        auditor.confirm(&self.solver, (board.size(), longer.as_deref().unwrap_or(moves)), scores, context)
    }

    pub(super) fn outcome(&self, position: NamedBoard, context: &Context) -> Result<Outcome> {
        let outcome = self.solver.outcome(position.0, context)?;
        self.confirm(position, None, scores_of(outcome, position.0), context).map(|()| outcome)
    }

    pub(super) fn score(&self, position: NamedBoard, context: &Context) -> Result<i32> {
        let score = self.solver.score(position.0, context)?;
        self.confirm(position, None, score..=score, context).map(|()| score)
    }

    pub(super) fn move_score(&self, position: NamedBoard, column: usize, context: &Context) -> Result<i32> {
        let reply = self.solver.score(&position.0.after(column), context)?;
        self.confirm(position, Some(column), reply..=reply, context).map(|()| -reply)
    }

    /// The columns that keep `outcome`, which is the position's.
    pub(super) fn best_moves(
        &self,
        position: NamedBoard,
        outcome: Outcome,
        context: &Context,
    ) -> Result<Vec<usize>> {
        let best = self.solver.best_moves(position.0, context)?;
        // No move does better than the outcome, so one bound tells whether a move does as well.
        let enough = *scores_of(outcome, position.0).start();
        for column in position.0.valid_moves() {
            let replies = if best.contains(&column) { -MOST..=-enough } else { 1 - enough..=MOST };
            self.confirm(position, Some(column), replies, context)?;
        }
        Ok(best)
    }
}
