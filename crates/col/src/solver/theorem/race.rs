//! The search for a theorem. Attempts with different limits take turns, since none is best for every strip.

use std::sync::Mutex;
use std::time::Duration;

use rustc_hash::FxHashMap;
use wintable_base::Player;
use wintable_base::workers::{Context, Stopped, lock};

use super::Lengths;
use super::attempt::{Attempt, Outcome};
use super::effort::Effort;
use super::findings::{Finding, Findings};
use super::members::{Members, Piece};
use super::pieces::Pieces;
use super::values::Values;
use super::word::Word;
use crate::solver::memory::budget::Loan;
use crate::solver::prove::{Failure, Prover};
use crate::solver::score::Score;

/// The work of one turn, which takes some hundredths of a second.
const TURN: u64 = 1 << 17;
/// Members of up to so many vertices are solved, to guess the winners of the rest.
const GUESSED_FROM: usize = 48;
/// Members of up to so many vertices are proved first, so that a search that fails has them to show.
const PROVED_FIRST: usize = 30;

/// An attempt, and what it aims at.
struct Runner<'a> {
    attempt: Attempt<'a>,
    /// A lemma about whole members for each residue of the length, with their winner.
    roots: Vec<(u32, Lengths, Player)>,
    /// The number in the section of each lemma that is written there.
    numbers: FxHashMap<u32, usize>,
    /// Its turn comes when its work times this is the least.
    handicap: u64,
    loans: Vec<Loan>,
}

pub struct Race<'a, 'b> {
    prover: &'a Prover,
    members: &'a Members<'a>,
    values: &'a Values<'b>,
    findings: Mutex<&'a mut Findings<'b>>,
    /// The short members and their winners, in order.
    solved: Vec<(usize, Player)>,
}

impl<'a, 'b> Race<'a, 'b> {
    pub fn run(
        prover: &'a Prover,
        members: &'a Members,
        values: &'a Values<'b>,
        findings: &'a mut Findings<'b>,
        context: &Context,
    ) -> Result<(), Failure> {
        let mut race = Self { prover, members, values, findings: Mutex::new(findings), solved: Vec::new() };
        let strip = members.strip;
        let up_to = |vertices: usize| (vertices / strip.width()).max(4).min(values.page);
        for length in if strip.is_ring() { 3 } else { 1 }..=up_to(GUESSED_FROM) {
            let Some(value) = values.of(&race.whole(length), context)? else { break };
            race.solved.push((length, if value.wins_first() { Player::P1 } else { Player::P2 }));
        }
        race.prove_short(&mut lock(&race.findings), up_to(PROVED_FIRST), context)?;
        let value_of = |word: &Word, context: &Context| values.of(word, context);
        let runners = Effort::all().into_iter().zip(1..).map(|(effort, place)| race.runner(Pieces::new(members, &value_of, effort), place));
        let waiting = Mutex::new(Vec::from_iter(runners));
        let running = std::sync::atomic::AtomicUsize::new(lock(&waiting).len());
        let outcome = context.together(|seat, context| {
            use std::sync::atomic::Ordering::SeqCst;
            while running.load(SeqCst) > 0 && lock(&race.findings).lack_any(Lengths { from: 1, step: 1 }) {
                context.check()?;
                let next = {
                    let waiting = &mut *lock(&waiting);
                    let due = |at: &usize| waiting[*at].attempt.lemmas.pieces.work + (waiting[*at].handicap.pow(2) << 20);
                    (0..waiting.len()).min_by_key(due).map(|at| waiting.remove(at))
                };
                let Some(mut runner) = next else {
                    // A helper may yet be called away, and leave its attempt to the first seat.
                    if seat > 0 {
                        return Err(Stopped);
                    }
                    std::thread::sleep(Duration::from_millis(1));
                    continue;
                };
                let turn = race.take_turn(&mut runner, context);
                if runner.roots.is_empty() {
                    running.fetch_sub(1, SeqCst);
                } else {
                    lock(&waiting).push(runner);
                }
                match turn {
                    Err(Failure::Stopped) => return Err(Stopped),
                    Err(failure) => return Ok(Err(failure)),
                    Ok(()) => {}
                }
            }
            Ok(Ok(()))
        });
        outcome?
    }

    fn whole(&self, length: usize) -> Word {
        let whole = Piece::whole(self.members.strip.vertex_count(length));
        Word::untrimmed(self.members.holding(length, whole), whole)
    }

    /// Proves the solved members up to this length that are asked for.
    fn prove_short(&self, findings: &mut Findings, longest: usize, context: &Context) -> Result<(), Failure> {
        for &(length, winner) in self.solved.iter().filter(|(length, _)| *length <= longest) {
            let (lengths, word) = (Lengths { from: length, step: 0 }, self.whole(length));
            if findings.lack_any(lengths) {
                findings.section.add_short([word.clone()].into_iter(), self.values, self.prover, context)?;
                findings.all.push(Finding { lengths, winner, lemma: findings.section.short_lemma(&word) });
            }
        }
        Ok(())
    }

    /// Each residue is guessed to keep the winner of its longest solved member, from the last change on.
    fn runner<'c>(&self, pieces: Pieces<'c>, handicap: u64) -> Runner<'c> {
        let (effort, step, mut attempt) = (pieces.effort, pieces.effort.step, Attempt::new(pieces));
        let mut roots = Vec::new();
        for first in effort.least_run + 2..effort.least_run + 2 + step {
            let alike = || self.solved.iter().filter(|(length, _)| length % step == first % step);
            let Some(&(_, winner)) = alike().next_back() else { continue };
            let from = alike().filter(|solved| solved.1 != winner).map(|(length, _)| length + step).fold(first, usize::max);
            if from <= self.members.longest() {
                let (word, bound) = (self.whole(from), Score { number: 0, star: winner == Player::P1 });
                let root = attempt.lemmas.add(word.clone(), word.runs(effort.least_run), bound, None);
                roots.push((root, Lengths { from, step }, winner));
            }
        }
        Runner { attempt, roots, numbers: FxHashMap::default(), handicap, loans: Vec::new() }
    }

    /// Works on the next root for a while. A root that is settled either way is dropped.
    fn take_turn(&self, runner: &mut Runner, context: &Context) -> Result<(), Failure> {
        runner.roots.retain(|&(_, lengths, _)| lock(&self.findings).lack_any(lengths));
        let lacking = runner.attempt.heap_bytes().saturating_sub(runner.loans.iter().map(|loan| loan.bytes).sum());
        match self.prover.facts_budget.lend(lacking, lacking) {
            Some(loan) => runner.loans.push(loan),
            None => runner.roots.clear(),
        }
        let Some(&(root, lengths, winner)) = runner.roots.first() else { return Ok(()) };
        let outcome = runner.attempt.close(root, runner.attempt.lemmas.pieces.work + TURN, context)?;
        if std::env::var("TRACE").is_ok_and(|t| t == "2" || !matches!(outcome, Outcome::Unfinished)) {
            let all = &runner.attempt.lemmas.all;
            eprintln!("  effort {} {lengths:?} {}: work {}k lemmas {} tried {} failed {} classes {}", runner.handicap,
              match &outcome { Outcome::Closed(n) => format!("closed {}", n.len()), Outcome::Failed => "failed".into(), _ => "..".into() },
              runner.attempt.lemmas.pieces.work / 1000, all.len(), all.iter().filter(|l| !l.proof.is_empty()).count(), all.iter().filter(|l| l.has_failed).count(), runner.attempt.lemmas.pieces.classes.len());
        }
        match outcome {
            Outcome::Unfinished => runner.roots.rotate_left(1),
            Outcome::Failed => drop(runner.roots.remove(0)),
            Outcome::Closed(needed) => {
                let findings = &mut **lock(&self.findings);
                if findings.lack_any(lengths) {
                    findings.section.add_closed(&runner.attempt, &needed, &mut runner.numbers, self.values, self.prover, context)?;
                    findings.all.push(Finding { lengths, winner, lemma: runner.numbers[&root] });
                    self.prove_short(findings, lengths.from, context)?;
                }
                runner.roots.remove(0);
            }
        }
        Ok(())
    }
}
