//! Answering for one long graph by a theorem about the strip that it is found to be a member of.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use wintable_base::workers::{Context, Stopped};
use wintable_base::{Player, Progression, Result};
use wintable_check::Claim;
use wintable_graph::repetition::Repetition;
use wintable_graph::symmetry::has_pairing;

use super::findings::Finding;
use super::write::Section;
use crate::solver::bits::WIDEST;
use crate::solver::engine::{Answers, PositionSolver};
use crate::solver::memory::budget::MemoryPool;
use crate::solver::prove::{Answer, Proof, Prover};
use crate::solver::search::position::PositionSearch;
use crate::solver::search::solver::Solver;
use crate::{Position, Value};

/// On a smaller graph, the ordinary search is the faster.
const FEWEST_VERTICES: usize = 192;

/// A brief search ends when it has asked so often whether to go on. That takes about a second, and unlike a
/// clock it is the same in every run.
const BRIEF_POLLS: u32 = 4_000;
/// The work that the easy theorems need, which takes under a second.
const LITTLE_WORK: u64 = 1_000_000;

/// A theorem that gives the winner of a graph.
struct Settled {
    section: Section,
    repetition: Repetition,
    finding: Finding,
}

/// What is known of the position itself.
enum Known {
    NotAsked,
    Nothing,
    /// The winner, with no proof to show for it.
    Winner(Player),
    Settled(Box<Settled>),
}

/// The winner, if the ordinary search finds it in about the time that the easiest theorems take.
fn search_briefly(position: &Position, solver: &Solver, context: &Context) -> Option<Player> {
    let polls = AtomicU32::new(0);
    let search = |context: &Context| PositionSearch::<WIDEST>::new(position, solver, context).winner(None);
    context.until(|| polls.fetch_add(1, Relaxed) > BRIEF_POLLS, search).ok()
}

impl Known {
    fn find(
        position: &Position,
        is_proving: bool,
        budget: &MemoryPool,
        context: &Context,
    ) -> Result<Self, Stopped> {
        let (graph, n) = (position.graph(), position.graph().vertex_count());
        let is_untouched =
            position.tokens().chain(position.tints()).next().is_none() && position.to_move() == Player::P1;
        // The search knows the value of every path and ring.
        if !is_untouched || (0..n).all(|v| graph.degree(v) <= 2) {
            return Ok(Self::Nothing);
        }
        let Some(repetition) = Repetition::of(graph) else { return Ok(Self::Nothing) };
        let Some(loan) = budget.lend(1 << 20, 3 << 30) else { return Ok(Self::Nothing) };
        let prover = Prover::new(loan.bytes);
        let most_work = match search_briefly(position, &prover.solver, context) {
            // An ordinary proof of a very long graph is slow to write, even where the search is quick.
            Some(_) if is_proving && n > 512 && !has_pairing(graph, context)? => LITTLE_WORK,
            Some(winner) => return Ok(Self::Winner(winner)),
            // The search may succeed where no theorem does, but its cost grows steeply with the length. So
            // the limit is under a second for 200 vertices, and about a minute from 700 on.
            None => ((n as u64).pow(4) / 1024).min(200_000_000),
        };
        let asked = Progression { from: repetition.length, step: 0 };
        let (findings, _) = prover.findings(&repetition.strip, asked, most_work, context);
        context.check()?;
        let Some(finding) = findings.about(asked.from) else { return Ok(Self::Nothing) };
        Ok(Self::Settled(Box::new(Settled { section: findings.section, repetition, finding })))
    }
}

impl Settled {
    fn claim(&mut self, with_value: bool) {
        let (Repetition { length, vertices, .. }, Finding { winner, lemma, .. }) =
            (&self.repetition, self.finding);
        self.section.claim_on_graph(*length, winner, with_value, lemma, vertices);
    }

    /// Whether the checker agrees. The search for theorems is not trusted, even where no proof is asked for.
    fn is_verified(&self, position: &Position) -> bool {
        let mut claims = Vec::new();
        let says_so = |claim: &Claim| {
            matches!(claim, Claim::Col(claim) if claim.winner == self.finding.winner as usize
                && wintable_graph::Graph::from_graph6(&claim.graph).is_ok_and(|graph| graph == *position.graph()))
        };
        wintable_pack::check_sections(&self.section.bytes()[..], &mut |claim| claims.push(claim)).is_ok()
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
    known: Known,
    answers: Vec<Answer>,
}

impl<'a, E: ?Sized> ByTheorem<'a, E> {
    pub fn new(
        engine: &'a mut E,
        position: &'a Position,
        budget: &'a MemoryPool,
        context: &'a Context,
    ) -> Self {
        let known =
            if position.graph().vertex_count() < FEWEST_VERTICES { Known::Nothing } else { Known::NotAsked };
        Self { engine, position, budget, context, is_proving: false, known, answers: Vec::new() }
    }

    fn answer(&mut self, after: Option<usize>, with_value: bool) -> Result<Option<Answer>, Stopped> {
        if after.is_some() {
            return Ok(None);
        } else if let Known::NotAsked = self.known {
            self.known = Known::find(self.position, self.is_proving, self.budget, self.context)?;
            if let (Known::Settled(settled), false) = (&mut self.known, self.is_proving) {
                settled.claim(false);
                let is_verified = settled.is_verified(self.position);
                debug_assert!(is_verified, "a theorem is rejected");
                self.known = if is_verified { Known::Winner(settled.finding.winner) } else { Known::Nothing };
            }
        }
        let winner = match &mut self.known {
            Known::Winner(winner) if !self.is_proving => *winner,
            Known::Settled(settled) => {
                settled.claim(with_value);
                settled.finding.winner
            }
            _ => return Ok(None),
        };
        let value = with_value.then(|| Value::of_symmetric(winner == Player::P1));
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

    fn moves_that_win(&mut self, position: &Position) -> Result<Vec<usize>, Stopped> {
        self.engine.moves_that_win(position)
    }

    fn move_values(&mut self, position: &Position) -> Result<Vec<(usize, Value)>, Stopped> {
        self.engine.move_values(position)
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
            if let Known::Settled(settled) = both.known {
                theorem = Some((settled.section.bytes(), both.answers));
            }
        })?;
        if let Some((section, answers)) = theorem {
            proof.theorem = section;
            proof.answers.splice(..0, answers);
        }
        Ok(proof)
    }
}
