//! The search for a theorem. Attempts with different limits take turns, since none is best for every strip.

use std::sync::Mutex;
use std::time::Duration;

use rustc_hash::FxHashMap;
use wintable_base::workers::{Context, OnDrop, Stopped, lock};
use wintable_base::{Player, Progression};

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
/// Members of up to so many vertices are proved at once, so that a search that fails has them to show.
const PROVED_FIRST: usize = 30;

/// An attempt, and what it aims at.
struct Runner<'a> {
    attempt: Attempt<'a>,
    /// A lemma about whole members for each residue of the length, with their winner.
    roots: Vec<(u32, Progression, Player)>,
    /// The number in the section of each lemma that is written there.
    numbers: FxHashMap<u32, usize>,
    loans: Vec<Loan>,
}

impl Runner<'_> {
    fn work(&self) -> u64 {
        self.attempt.lemmas.pieces.work
    }

    /// The attempt for which this is least has the next turn.
    fn due(&self) -> u64 {
        (self.work() + 2 * TURN) * self.attempt.lemmas.pieces.effort.handicap
    }
}

struct Turns<'a> {
    waiting: Vec<Runner<'a>>,
    /// How many attempts are with a thread.
    running: usize,
    work_left: u64,
}

pub struct Race<'a, 'b> {
    prover: &'a Prover,
    members: &'a Members<'a>,
    values: &'a Values<'b>,
    findings: Mutex<&'a mut Findings>,
    /// The short members and their winners, in order.
    solved: Vec<(usize, Player)>,
}

impl<'a, 'b> Race<'a, 'b> {
    pub fn run(
        prover: &'a Prover,
        members: &'a Members,
        values: &'a Values<'b>,
        findings: &'a mut Findings,
        most_work: u64,
        context: &Context,
    ) -> Result<(), Failure> {
        let mut race = Self { prover, members, values, findings: Mutex::new(findings), solved: Vec::new() };
        let strip = members.strip;
        let up_to = |vertices: usize| (vertices / strip.width()).max(4).min(values.page);
        for length in strip.shortest()..=up_to(GUESSED_FROM) {
            let Some(value) = values.of(&race.whole(length), None, context)? else { break };
            race.solved.push((length, if value.wins_first() { Player::P1 } else { Player::P2 }));
            race.prove_short(&mut lock(&race.findings), up_to(PROVED_FIRST), context)?;
        }
        let value_of = |word: &Word, least, context: &Context| values.of(word, least, context);
        let waiting =
            Vec::from(Effort::ALL.map(|effort| race.runner(Pieces::new(members, &value_of, effort))));
        let turns = Mutex::new(Turns { running: 0, waiting, work_left: most_work });
        context.together(|seat, context| match race.take_turns(&turns, seat, context) {
            Err(Failure::Stopped) => Err(Stopped),
            outcome => Ok(outcome),
        })?
    }

    /// One thread's part in the race.
    fn take_turns(&self, turns: &Mutex<Turns>, seat: usize, context: &Context) -> Result<(), Failure> {
        while lock(&self.findings).lack_any(Progression { from: 1, step: 1 }) {
            context.check()?;
            let mut shared = lock(turns);
            let next = (0..shared.waiting.len()).min_by_key(|&at| shared.waiting[at].due());
            let Some(next) = next.filter(|_| shared.work_left > 0) else {
                if shared.running == 0 {
                    break;
                } else if seat > 0 {
                    return Err(Failure::Stopped);
                }
                // A helper may yet be called away, and leave its attempt to the first seat.
                drop(shared);
                std::thread::sleep(Duration::from_millis(1));
                continue;
            };
            let mut runner = shared.waiting.remove(next);
            shared.running += 1;
            drop(shared);
            let (before, ending) = (runner.work(), OnDrop(|| lock(turns).running -= 1));
            let outcome = self.take_turn(&mut runner, context);
            let mut shared = lock(turns);
            shared.work_left = shared.work_left.saturating_sub(runner.work() - before);
            shared.waiting.extend(Some(runner).filter(|runner| !runner.roots.is_empty()));
            drop((shared, ending));
            outcome?;
        }
        Ok(())
    }

    fn whole(&self, length: usize) -> Word {
        let whole = Piece::whole(self.members.strip.vertex_count(length));
        Word::untrimmed(self.members.holding(length, whole), whole)
    }

    /// Proves the solved members up to this length that are asked for.
    fn prove_short(&self, findings: &mut Findings, longest: usize, context: &Context) -> Result<(), Failure> {
        for &(length, winner) in self.solved.iter().filter(|(length, _)| *length <= longest) {
            let (lengths, word) = (Progression { from: length, step: 0 }, self.whole(length));
            if findings.lack_any(lengths) {
                findings.section.add_short([word.clone()].into_iter(), self.values, self.prover, context)?;
                findings.all.push(Finding { lengths, winner, lemma: findings.section.short_lemma(&word) });
            }
        }
        Ok(())
    }

    /// Each residue is guessed to keep the winner of its longest solved member, from the last change on.
    fn runner<'c>(&self, pieces: Pieces<'c>) -> Runner<'c> {
        let (effort, step, mut attempt) = (pieces.effort, pieces.effort.step, Attempt::new(pieces));
        let mut roots = Vec::new();
        for first in effort.least_run + 2..effort.least_run + 2 + step {
            let alike = || self.solved.iter().filter(|(length, _)| length % step == first % step);
            let Some(&(_, winner)) = alike().next_back() else { continue };
            let from = alike()
                .filter(|solved| solved.1 != winner)
                .map(|(length, _)| length + step)
                .fold(first, usize::max);
            if from <= self.members.longest() {
                let (word, bound) = (self.whole(from), Score { number: 0, star: winner == Player::P1 });
                let root = attempt.lemmas.add(word.clone(), word.runs(effort.least_run), bound, None);
                roots.push((root, Progression { from, step }, winner));
            }
        }
        Runner { attempt, roots, numbers: FxHashMap::default(), loans: Vec::new() }
    }

    /// Works on the next root for a while. A root that is settled either way is dropped.
    fn take_turn(&self, runner: &mut Runner, context: &Context) -> Result<(), Failure> {
        runner.roots.retain(|&(_, lengths, _)| lock(&self.findings).lack_any(lengths));
        let lacking =
            runner.attempt.heap_bytes().saturating_sub(runner.loans.iter().map(|loan| loan.bytes).sum());
        match self.prover.facts_budget.lend(lacking, lacking) {
            Some(loan) => runner.loans.push(loan),
            None => {
                lock(&self.findings).lacked_memory = true;
                runner.roots.clear();
            }
        }
        let Some(&(root, lengths, winner)) = runner.roots.first() else { return Ok(()) };
        let outcome = runner.attempt.close(root, runner.work() + TURN, context)?;
        match outcome {
            Outcome::Unfinished => runner.roots.rotate_left(1),
            Outcome::Failed => drop(runner.roots.remove(0)),
            Outcome::Closed(needed) => {
                let findings = &mut **lock(&self.findings);
                if findings.lack_any(lengths) {
                    findings.section.add_closed(
                        &runner.attempt,
                        &needed,
                        &mut runner.numbers,
                        self.values,
                        self.prover,
                        context,
                    )?;
                    findings.all.push(Finding { lengths, winner, lemma: runner.numbers[&root] });
                    self.prove_short(findings, lengths.from, context)?;
                }
                runner.roots.remove(0);
            }
        }
        Ok(())
    }
}
