//! Answers with proofs, which the crate `wintable-check` verifies. docs/proofs.md gives the rules.

mod drafts;
mod facts;
mod my_move;
mod steps;
mod sum;
#[cfg(test)]
mod tests;
mod their_moves;
mod walk;

use std::sync::Arc;

use wintable_base::busy::BusyMarks;
use wintable_base::workers::{Context, Stopped};
use wintable_base::{Error, Player, Result};
use wintable_graph::symmetry::pairing;

use self::drafts::{Draft, Drafts, Hold};
use self::facts::Facts;
use self::steps::{Claim, Steps};
use self::sum::Fact;
use self::walk::Walk;
use crate::solver::board::View;
use crate::solver::memory::budget::MemoryPool;
use crate::solver::memory::shelf::PositionKey;
use crate::solver::score::{FRACTION_BITS, Score};
use crate::solver::search::Search;
use crate::solver::search::position::PositionSearch;
use crate::solver::{Answers, Engine, Solver, WIDEST};
use crate::{Position, Value};

/// Answers questions as the fast engine does, and writes down why. One serves all the workers of a run.
pub struct Prover {
    solver: Solver,
    facts_budget: MemoryPool,
    steps_budget: MemoryPool,
    drafts: Drafts,
}

/// What is claimed about one graph, and why. It is not yet checked.
pub struct Proof {
    /// One section of a proof file.
    pub section: Vec<u8>,
    /// Each answer that was given, in the order of the section's claims.
    pub answers: Vec<Answer>,
    /// So that a stop during the check loses none of it.
    _draft: Hold,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The move that is played first, if any.
    pub after: Option<usize>,
    pub winner: Player,
    pub value: Option<Value>,
}

/// Why an answer has no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Failure {
    Stopped,
    OutOfMemory,
    TooFine,
    /// The search has given answers that cannot all be true.
    Unfounded,
}

impl From<Stopped> for Failure {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Stopped => Stopped.into(),
            Failure::OutOfMemory => Error::input("the proof does not fit in memory: raise --memory"),
            Failure::TooFine => Error::input(format!("a proof holds no value finer than 2^-{FRACTION_BITS}")),
            Failure::Unfounded => Error::failure("the solver's answer could not be proved; please report it"),
        }
    }
}

impl Prover {
    /// A prover whose searches, proofs and their checks take up to `memory_bytes` together.
    pub fn new(memory_bytes: usize) -> Self {
        let third = memory_bytes / 3;
        let [facts_budget, steps_budget] = [third; 2].map(MemoryPool::new);
        Self {
            solver: Solver::new(Engine::Fast, third),
            facts_budget,
            steps_budget,
            drafts: Drafts::default(),
        }
    }

    /// [`Solver::answer`], with a proof of all that `question` was told.
    pub fn answer<T>(
        &self,
        position: &Position,
        context: &Context,
        question: impl FnOnce(&mut dyn Answers) -> Result<T, Stopped>,
    ) -> Result<(T, Proof)> {
        let (mut question, mut answer) = (Some(question), Err(Stopped));
        let mut ask =
            |answers: &mut dyn Answers| answer = question.take().map_or(Err(Stopped), |ask| ask(answers));
        let proof = self.prove(position, context, &mut ask)?;
        Ok((answer?, proof))
    }

    /// It is not generic, or each caller's crate would compile the prover and the search again.
    fn prove(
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
    draft: Arc<Draft<W>>,
    /// Whether the draft is on the prover's list, and whether an earlier process began it.
    is_listed: bool,
    is_resumed: bool,
    claims: Vec<Claim>,
    answers: Vec<Answer>,
    failure: Option<Failure>,
}

impl<'a, const W: usize> Proving<'a, W> {
    /// A smaller proof is written before a helper has woken up.
    const HELP_FROM_NODES: u64 = 20_000 / (W * W) as u64;

    fn run(
        prover: &'a Prover,
        position: &'a Position,
        context: &'a Context,
        question: &mut dyn FnMut(&mut dyn Answers),
    ) -> Result<Proof, Failure> {
        let threads = if position.graph().vertex_count() > 24 { context.threads() } else { 1 };
        let mut proving = Self {
            position,
            prover,
            context,
            engine: PositionSearch::as_numbered(position, &prover.solver, context),
            draft: Arc::new(Draft {
                steps: Steps::new(position.graph(), &prover.steps_budget),
                facts: Facts::new(&prover.facts_budget, threads),
            }),
            is_listed: false,
            is_resumed: false,
            claims: Vec::new(),
            answers: Vec::new(),
            failure: None,
        };
        question(&mut proving);
        let _draft = prover.drafts.hold(proving.draft.clone(), proving.is_listed);
        match proving.failure {
            None => Ok(Proof {
                section: proving.draft.steps.section(&proving.claims),
                answers: proving.answers,
                _draft,
            }),
            Some(failure) => Err(failure),
        }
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
        let facts = match (winner, value.as_ref().and_then(Score::of)) {
            (Some(winner), _) => self
                .show(view.seen_by(winner), Score { number: 0, star: winner == mover })
                .map(|fact| vec![fact]),
            (_, Some(worth)) => {
                self.show(view, worth).and_then(|own| Ok(vec![own, self.show(view.flipped(), -worth)?]))
            }
            _ => Err(Failure::TooFine),
        };
        let facts = facts.map_err(|failure| self.failure = Some(failure)).map_err(|()| Stopped)?;
        self.claims.push(self.draft.steps.claim(&position, winner, &facts));
        let winner = winner.or(value.as_ref().map(|value| value.winner(mover))).unwrap_or(mover);
        self.answers.push(Answer { after, winner, value });
        Ok(())
    }

    fn show(&mut self, view: View<W>, target: Score) -> Result<Fact<W>, Failure> {
        let Self { position, prover: Prover { solver, drafts, .. }, context, .. } = *self;
        let graph = position.graph();
        if solver.shelf.is_in_use() && !std::mem::replace(&mut self.is_listed, true) {
            self.is_resumed =
                drafts.enter(PositionKey::of(&self.engine.fast.workspace().board, view), &mut self.draft);
        }
        if self.engine.fast.is_paired
            && view.shared().len() == graph.vertex_count()
            && let Some(images) = pairing(graph, context)?
        {
            return self.draft.steps.pairing(images);
        }
        // Once a search is no longer quick, it tries only one move of each orbit.
        let symmetric = self.is_resumed || context.nodes() >= solver.settings.quick_nodes / (W * W) as u64;
        let is_hard = self.is_resumed || context.nodes() >= Self::HELP_FROM_NODES;
        let busy = (is_hard && context.threads() > 1).then(|| BusyMarks::new(context.threads()));
        let (workspace, Draft { steps, facts }) = (self.engine.fast.workspace(), &*self.draft);
        let walk = |_, context: &Context| {
            let mut search = Search::new(workspace, context);
            search.symmetric = symmetric;
            let fine = PositionSearch::as_numbered(position, solver, context).fast;
            match (Walk { search, fine, steps, facts, busy: busy.as_ref() }).show(view, target) {
                Err(Failure::Stopped) => Err(Stopped),
                outcome => Ok(outcome),
            }
        };
        if is_hard { context.together(walk) } else { walk(0, context) }?
    }
}

impl<const W: usize> Answers for Proving<'_, W> {
    fn winner(&mut self, after: Option<usize>) -> Result<Player, Stopped> {
        let winner = self.engine.winner(after)?;
        self.claim(after, Some(winner), None).map(|()| winner)
    }

    fn value(&mut self, after: Option<usize>) -> Result<Value, Stopped> {
        let value = self.engine.value(after)?;
        self.claim(after, None, Some(value.clone())).map(|()| value)
    }
}
