//! Answering for one long graph by a theorem about the strip that it is found to be a member of.

use wintable_base::workers::{Context, Stopped};
use wintable_base::{Player, Progression, Result};
use wintable_check::{Claim, END, HEADER};
use wintable_graph::repetition::Repetition;
use wintable_graph::symmetry::has_pairing;

use super::findings::Finding;
use super::write::Section;
use crate::solver::engine::{Answers, PositionSolver};
use crate::solver::memory::budget::MemoryPool;
use crate::solver::prove::{Answer, Proof, Prover};
use crate::{Position, Value};

/// On a smaller graph, the ordinary search is the faster.
const FEWEST_VERTICES: usize = 192;

/// A theorem that gives the winner of a graph.
struct Settled {
    section: Section,
    repetition: Repetition,
    finding: Finding,
}

impl Settled {
    fn find(position: &Position, budget: &MemoryPool, context: &Context) -> Result<Option<Self>, Stopped> {
        let (graph, n) = (position.graph(), position.graph().vertex_count());
        let is_untouched =
            position.tokens().chain(position.tints()).next().is_none() && position.to_move() == Player::P1;
        // The search knows the value of every path and ring.
        if !is_untouched || (0..n).all(|v| graph.degree(v) <= 2) {
            return Ok(None);
        }
        let Some(repetition) = Repetition::of(graph) else { return Ok(None) };
        let Some(loan) = budget.lend(1 << 20, 3 << 30) else { return Ok(None) };
        if has_pairing(graph, context)? {
            return Ok(None);
        }
        // The search may succeed where no theorem does, but its cost grows steeply with the length. So the
        // limit is under a second for 200 vertices, and about a minute from 700 on.
        let (prover, most_work) = (Prover::new(loan.bytes), ((n as u64).pow(4) / 1024).min(200_000_000));
        let asked = Progression { from: repetition.length, step: 0 };
        let (findings, _) = prover.findings(&repetition.strip, asked, most_work, context);
        context.check()?;
        Ok(findings.about(asked.from).map(|finding| Self { section: findings.section, repetition, finding }))
    }

    fn claim(&mut self, with_value: bool) {
        let (Repetition { length, vertices, .. }, Finding { winner, lemma, .. }) =
            (&self.repetition, self.finding);
        self.section.claim_on_graph(*length, winner, with_value, lemma, vertices);
    }

    /// Whether the checker agrees. The search for theorems is not trusted, even where no proof is asked for.
    fn is_verified(&self, position: &Position) -> bool {
        let (file, mut claims) = ([&HEADER[..], &self.section.bytes(), &[END]].concat(), Vec::new());
        let says_so = |claim: &Claim| {
            matches!(claim, Claim::Col(claim) if claim.winner == self.finding.winner as usize
                && wintable_graph::Graph::from_graph6(&claim.graph).is_ok_and(|graph| graph == *position.graph()))
        };
        wintable_check::check(&mut &file[..], &mut |claim| claims.push(claim)).is_ok()
            && claims.iter().any(says_so)
    }
}

/// Answers for the position itself by a theorem if there is one, and leaves all else to `engine`.
pub struct ByTheorem<'a, E: ?Sized> {
    engine: &'a mut E,
    position: &'a Position<'a>,
    budget: &'a MemoryPool,
    context: &'a Context<'a>,
    /// Whether the caller will check the proof, so that it need not be checked here.
    is_proving: bool,
    /// Nothing until a theorem has been looked for.
    settled: Option<Option<Box<Settled>>>,
    answers: Vec<Answer>,
}

impl<'a, E: ?Sized> ByTheorem<'a, E> {
    pub fn new(
        engine: &'a mut E,
        position: &'a Position,
        budget: &'a MemoryPool,
        context: &'a Context,
    ) -> Self {
        let settled = (position.graph().vertex_count() < FEWEST_VERTICES).then_some(None);
        Self { engine, position, budget, context, is_proving: false, settled, answers: Vec::new() }
    }

    fn answer(&mut self, after: Option<usize>, with_value: bool) -> Result<Option<Answer>, Stopped> {
        if self.settled.is_none() && after.is_none() {
            let mut found = Settled::find(self.position, self.budget, self.context)?;
            if let Some(settled) = found.as_mut().filter(|_| !self.is_proving) {
                settled.claim(false);
                let is_verified = settled.is_verified(self.position);
                debug_assert!(is_verified, "a theorem is rejected");
                found = found.filter(|_| is_verified);
            }
            self.settled = Some(found.map(Box::new));
        }
        let (Some(Some(settled)), None) = (&mut self.settled, after) else { return Ok(None) };
        // An empty graph is its own negative, so its value is 0 or star.
        let winner = settled.finding.winner;
        let value = with_value.then(|| if winner == Player::P1 { Value::star() } else { Value::default() });
        settled.claim(with_value);
        self.answers.push(Answer { after, winner, value });
        Ok(self.answers.last().cloned())
    }
}

impl<E: Answers + ?Sized> Answers for ByTheorem<'_, E> {
    fn winner(&mut self, after: Option<usize>) -> Result<Player, Stopped> {
        self.answer(after, false)?.map_or_else(|| self.engine.winner(after), |answer| Ok(answer.winner))
    }

    fn value(&mut self, after: Option<usize>) -> Result<Value, Stopped> {
        self.answer(after, true)?.and_then(|answer| answer.value).map_or_else(|| self.engine.value(after), Ok)
    }
}

impl<E: PositionSolver> PositionSolver for ByTheorem<'_, E> {
    fn value_of(&mut self, component: &[usize]) -> Result<Value, Stopped> {
        match component.len() == self.position.graph().vertex_count() {
            true => self.value(None),
            false => self.engine.value_of(component),
        }
    }
}

impl Prover {
    /// [`Solver::answer`](crate::solver::Solver::answer), with a proof of all that `question` was told.
    pub fn answer<T>(
        &self,
        position: &Position,
        context: &Context,
        question: impl FnOnce(&mut dyn Answers) -> Result<T, Stopped>,
    ) -> Result<(T, Proof)> {
        let (mut question, mut answer) = (Some(question), Err(Stopped));
        let mut ask =
            |answers: &mut dyn Answers| answer = question.take().map_or(Err(Stopped), |ask| ask(answers));
        let proof = self.prove_with_theorem(position, context, &mut ask)?;
        Ok((answer?, proof))
    }

    /// It is not generic, or each caller's crate would compile the prover and the search again.
    fn prove_with_theorem(
        &self,
        position: &Position,
        context: &Context,
        question: &mut dyn FnMut(&mut dyn Answers),
    ) -> Result<Proof> {
        let mut theorem = None;
        let mut proof = self.prove(position, context, &mut |engine| {
            let mut both = ByTheorem {
                is_proving: true,
                ..ByTheorem::new(engine, position, &self.facts_budget, context)
            };
            question(&mut both);
            theorem = both.settled.flatten().map(|settled| (settled.section.bytes(), both.answers));
        })?;
        if let Some((section, answers)) = theorem {
            proof.section.splice(..if proof.answers.is_empty() { proof.section.len() } else { 0 }, section);
            proof.answers.splice(..0, answers);
        }
        Ok(proof)
    }
}
