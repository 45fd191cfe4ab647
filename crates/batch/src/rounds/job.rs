//! One job of a round: it settles its questions until its time is up, and unfolds the one that it is in.

use std::io;
use std::time::Instant;

use wintable_base::checkpoint::{WordReader, WordWriter};
use wintable_base::division::{Divisible, Formula, Question};
use wintable_base::workers::Context;
use wintable_base::{ErrorKind, Result};

use super::plan::{Round, write_habits};
use super::schedule::Task;
use super::tree::write_findings;

const FACT_WORDS_AT_ONCE: usize = 1 << 19;
/// A settled question is sizeable if it took this part of the job's nodes.
const SIZEABLE_PART: u64 = 256;
/// Habits are large, so only one job in this many reports its own.
const JOBS_PER_HABITS: usize = 4;
/// How far the line of a hard question is unfolded, at least and at most.
const LEAST_LINE: usize = 2;
const MOST_LINE: usize = 48;

/// Gives the solver the facts that follow `round` in a plan.
pub(super) fn prepare(solver: &mut dyn Divisible, round: &Round, words: &mut WordReader) -> io::Result<()> {
    if !round.habits.is_empty() {
        solver.take_on(&round.habits);
    }
    let (mut facts, mut has_more) = (Vec::new(), true);
    while has_more {
        facts.clear();
        has_more = round.read_facts(words, &mut facts, FACT_WORDS_AT_ONCE)?;
        // Just too cheap to be passed on again.
        let work = u64::from(round.least_work - 1);
        facts.iter_mut().step_by(round.profile.fact_words).for_each(|first| *first = *first & !0xff | work);
        solver.learn(&facts);
    }
    Ok(())
}

pub(super) fn search(
    solver: &mut dyn Divisible,
    tasks: &[Task],
    context: &Context,
) -> Result<Vec<(Question, Formula)>> {
    let (mut findings, mut spared, started) = (Vec::new(), Vec::new(), Instant::now());
    for Task { question, likely, group } in tasks {
        if spared.contains(group) {
            continue;
        }
        let (begun, nodes_before) = (Instant::now(), context.nodes());
        let Some(holds) = solver.settle(question, *likely)? else {
            let is_hard = findings.is_empty() || 4 * begun.elapsed() > started.elapsed();
            let sizeable = work_of(context.nodes() / SIZEABLE_PART);
            findings.extend(unfold_line(solver, (question.clone(), *likely), sizeable, is_hard)?);
            break;
        };
        findings.push((
            question.clone(),
            Formula::Settled { holds, work: work_of(context.nodes() - nodes_before) },
        ));
        spared.extend((!holds).then_some(*group));
    }
    Ok(findings)
}

fn work_of(nodes: u64) -> u8 {
    nodes.max(1).ilog2() as u8 + 1
}

/// Unfolds the line of a stopped search, down to the last question of which it has settled a `sizeable` part.
/// So little is searched again, and no part is tiny. One that `is_hard` is unfolded in any case.
fn unfold_line(
    solver: &mut dyn Divisible,
    start: (Question, bool),
    sizeable: u8,
    is_hard: bool,
) -> Result<Vec<(Question, Formula)>> {
    let (mut line, mut next, mut kept) = (Vec::new(), Some(start), if is_hard { LEAST_LINE } else { 0 });
    while let Some((question, likely)) = next.filter(|_| line.len() < MOST_LINE) {
        let formula = match solver.unfold(&question, likely) {
            // The question stays whole, and the facts that were found on the way serve the next round.
            Err(error) if error.kind() == ErrorKind::Interrupted => break,
            formula => formula?,
        };
        if most_work(&formula) >= sizeable {
            kept = kept.max(line.len() + 1);
        }
        next = first_open(&formula).err().map(|(question, likely)| (question.clone(), likely));
        line.push((question, formula));
    }
    line.truncate(kept);
    Ok(line)
}

fn most_work(formula: &Formula) -> u8 {
    match formula {
        Formula::Settled { work, .. } => *work,
        Formula::Open { .. } => 0,
        Formula::NotAll(parts) => parts.iter().map(most_work).max().unwrap_or(0),
    }
}

/// The formula's answer, or else the first question that it waits for.
fn first_open(formula: &Formula) -> Result<bool, (&Question, bool)> {
    match formula {
        Formula::Settled { holds, .. } => Ok(*holds),
        Formula::Open { question, likely, .. } => Err((question, *likely)),
        Formula::NotAll(parts) => {
            let answers: Vec<_> = parts.iter().map(first_open).collect();
            let waiting = answers.iter().copied().find(Result::is_err);
            if answers.contains(&Ok(false)) { Ok(true) } else { waiting.unwrap_or(Ok(false)) }
        }
    }
}

pub(super) fn report(
    solver: &mut dyn Divisible,
    (round, index): (&Round, usize),
    findings: &[(Question, Formula)],
    words: &mut WordWriter,
) -> io::Result<()> {
    write_findings(words, findings.iter().map(|(question, formula)| (question, formula)))?;
    write_habits(words, &if index.is_multiple_of(JOBS_PER_HABITS) { solver.habits() } else { Vec::new() })?;
    solver.give_facts(round.least_work, &mut |fact| words.put(fact.iter().copied()))?;
    words.end_list()
}
