//! Answers with proofs, which the crate `wintable-check` verifies. docs/proofs.md gives the rules.

mod draft;
mod drafts;
mod facts;
mod my_move;
mod page;
mod parts;
mod proof;
pub mod steps;
mod sum;
#[cfg(test)]
mod tests;
mod their_moves;
mod walk;

use std::io;
use std::sync::Arc;

use wintable_base::proof::col::start;
use wintable_base::workers::{Context, Stopped};
use wintable_base::{Error, Player, Result};
use wintable_graph::symmetry::pairing;
use wintable_pack::{Claim, Log, Section};

use self::draft::Draft;
use self::drafts::Drafts;
use self::parts::PartProver;
pub use self::proof::{Answer, Proof};
use self::steps::Steps;
use crate::solver::bits::WIDEST;
use crate::solver::board::View;
use crate::solver::engine::{Answers, Engine};
use crate::solver::memory::budget::MemoryPool;
use crate::solver::memory::shelf::PositionKey;
use crate::solver::prepare::numbering::Numbering;
use crate::solver::score::{FRACTION_BITS, Score};
use crate::solver::search::position::PositionSearch;
use crate::solver::search::solver::Solver;
use crate::{Position, Value};

/// Answers questions as the fast engine does, and writes down why. One serves all the workers of a run.
pub struct Prover {
    pub(super) solver: Solver,
    pub(super) facts_budget: MemoryPool,
    /// A check also has the memory that the search has given back. Together that is as much as the facts had, and
    /// a fact is alive in a check only for as long as the prover had remembered it.
    check_budget: MemoryPool,
    drafts: Drafts,
}

/// Why an answer has no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Stopped,
    OutOfMemory,
    /// With the system's number for the error, if it has one.
    Disk(io::ErrorKind, Option<i32>),
    TooFine,
    /// The search has given answers that cannot all be true.
    Unfounded,
}

impl From<Stopped> for Failure {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Disk(cause.kind(), cause.raw_os_error())
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Stopped => Stopped.into(),
            Failure::OutOfMemory => Error::input("the proof does not fit in memory: raise --memory"),
            Failure::Disk(kind, number) => {
                wintable_pack::disk_error(number.map_or(kind.into(), io::Error::from_raw_os_error))
            }
            Failure::TooFine => Error::input(format!("a proof holds no value finer than 2^-{FRACTION_BITS}")),
            Failure::Unfounded => Error::failure("the solver's answer could not be proved; please report it"),
        }
    }
}

impl Prover {
    /// A prover whose searches, proofs and their checks take up to `memory_bytes` together.
    pub fn new(memory_bytes: usize) -> Self {
        let [facts_budget, check_budget] = [memory_bytes / 2, memory_bytes / 6].map(MemoryPool::new);
        let mut solver = Solver::new(Engine::Fast, memory_bytes / 3);
        solver.settings = solver.settings.for_proving();
        Self { solver, facts_budget, check_budget, drafts: Drafts::default() }
    }

    /// The proof of all that `question` is told, by the ordinary rules.
    pub(super) fn prove(
        &self,
        position: &Position,
        context: &Context,
        question: &mut dyn FnMut(&mut dyn Answers),
    ) -> Result<Proof, Failure> {
        match position.graph().vertex_count() {
            ..=64 => Proving::<1>::run(self, position, context, question),
            65..=128 => Proving::<2>::run(self, position, context, question),
            _ => Proving::<WIDEST>::run(self, position, context, question),
        }
    }
}

/// The fast engine at work on one position, and the proof of its answers so far.
struct Proving<'a, const W: usize> {
    position: &'a Position<'a>,
    prover: &'a Prover,
    context: &'a Context<'a>,
    engine: PositionSearch<'a, W>,
    draft: Arc<Draft>,
    /// Whether the draft is on the prover's list, and whether an earlier process began it.
    is_listed: bool,
    is_resumed: bool,
    claims: Vec<Claim>,
    answers: Vec<Answer>,
    failure: Option<Failure>,
    is_stopped: bool,
}

impl<'a, const W: usize> Proving<'a, W> {
    fn run(
        prover: &'a Prover,
        position: &'a Position,
        context: &'a Context,
        question: &mut dyn FnMut(&mut dyn Answers),
    ) -> Result<Proof, Failure> {
        let mut proving = Self {
            position,
            prover,
            context,
            engine: PositionSearch::new(position, &prover.solver, context),
            draft: Arc::new(Draft::new(Steps::new(
                Log::new(prover.drafts.folder()),
                position.graph().vertex_count(),
            ))),
            is_listed: false,
            is_resumed: false,
            claims: Vec::new(),
            answers: Vec::new(),
            failure: None,
            is_stopped: false,
        };
        question(&mut proving);
        let mut draft = prover.drafts.guard(proving.draft.clone(), proving.is_listed);
        // The search between two claims may have been stopped too.
        if proving.failure == Some(Failure::Stopped) || proving.is_stopped {
            draft.postpone();
        }
        proving.failure.map_or(Ok(()), Err)?;
        let (graph, steps) = (position.graph(), proving.draft.steps.log());
        let start = start(graph.vertex_count(), |v| graph.neighbours(v));
        let section = Section { start, steps, claims: proving.claims };
        Ok(Proof { theorem: Vec::new(), section, answers: proving.answers, draft })
    }

    /// Proves and claims an answer that the engine has just given.
    fn claim(
        &mut self,
        after: Option<usize>,
        winner: Option<Player>,
        value: Option<Value>,
    ) -> Result<(), Stopped> {
        let position = after.map_or_else(|| self.position.clone(), |v| self.position.after(v));
        let (view, mover) = (View::of(&position), position.to_move());
        let steps = match (winner, value.as_ref().and_then(Score::of)) {
            (Some(winner), _) => self
                .show(view.seen_by(winner), Score { number: 0, star: winner == mover })
                .map(|step| vec![step]),
            (_, Some(worth)) => {
                self.show(view, worth).and_then(|own| Ok(vec![own, self.show(view.flipped(), -worth)?]))
            }
            _ => Err(Failure::TooFine),
        };
        let steps = steps.map_err(|failure| self.failure = Some(failure)).map_err(|()| Stopped)?;
        self.claims.push(steps::claim(&position, winner, steps));
        let winner = winner.or(value.as_ref().map(|value| value.winner(mover))).unwrap_or(mover);
        self.answers.push(Answer { after, winner, value });
        Ok(())
    }

    /// The number of a step which shows that `view` is worth at least `target`.
    fn show(&mut self, view: View<W>, target: Score) -> Result<u64, Failure> {
        let (prover, context, graph) = (self.prover, self.context, self.position.graph());
        if prover.solver.shelf.is_in_use() && !std::mem::replace(&mut self.is_listed, true) {
            self.is_resumed = prover.drafts.enter(PositionKey::of(graph, view), &mut self.draft);
            self.draft.wake(&prover.facts_budget)?;
        }
        if self.engine.search.has_used_pairing
            && view.shared().len() == graph.vertex_count()
            && let Some(images) = pairing(graph, context)?
        {
            return self.draft.steps.pairing(images);
        }
        let parts = PartProver { prover, draft: &self.draft, context, is_resumed: self.is_resumed };
        Ok(parts.show(&mut self.engine.search, &Numbering::default(), view, target)?.step)
    }
}

impl<const W: usize> Answers for Proving<'_, W> {
    fn winner(&mut self, after: Option<usize>) -> Result<Player, Stopped> {
        let winner = self.engine.winner(after).inspect_err(|_| self.is_stopped = true)?;
        self.claim(after, Some(winner), None).map(|()| winner)
    }

    fn value(&mut self, after: Option<usize>) -> Result<Value, Stopped> {
        let value = self.engine.value(after).inspect_err(|_| self.is_stopped = true)?;
        self.claim(after, None, Some(value.clone())).map(|()| value)
    }
}
