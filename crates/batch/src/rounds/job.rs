//! One job of a round. It answers its questions, such as whether some position is won, until its time is up.
//! Then it *unfolds* the question that it was working on: it replaces it by a formula over the positions after
//! each move, which the next round can give to several jobs.

use std::io;
use std::time::Instant;

use wintable_base::checkpoint::{WordReader, WordWriter};
use wintable_base::division::{Divisible, Formula, Question};
use wintable_base::workers::Context;
use wintable_base::{ErrorKind, Result};

use super::plan::{Round, write_history};
use super::schedule::Task;
use super::tree::write_findings;

const FACT_WORDS_AT_ONCE: usize = 1 << 19;
/// A question counts as large if it took this fraction of the job's nodes: 1 in so many.
const LARGE_PART: u64 = 256;
/// A solver's move history, the scores by which it orders moves, is large. Only one job in this many reports
/// it.
const JOBS_PER_HISTORY: usize = 4;
/// How many moves deep a hard question is unfolded, at least and at most.
const LEAST_LINE: usize = 2;
const MOST_LINE: usize = 48;

/// Gives the solver the facts that follow `round` in a plan.
pub(super) fn prepare(solver: &mut dyn Divisible, round: &Round, words: &mut WordReader) -> io::Result<()> {
    if !round.move_history.is_empty() {
        solver.set_move_history(&round.move_history);
    }
    let (mut facts, mut has_more) = (Vec::new(), true);
    while has_more {
        facts.clear();
        has_more = round.read_facts(words, &mut facts, FACT_WORDS_AT_ONCE)?;
        // The low byte of a fact is the work that it took. Set just below the limit, it keeps this job from
        // reporting the fact again.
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
            let large_work = work_of(context.nodes() / LARGE_PART);
            findings.extend(unfold_line(solver, (question.clone(), *likely), large_work, is_hard)?);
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

/// Unfolds the questions along the line that a stopped search was in. It ends with the last question of which a
/// large part is answered, so that little is searched twice and no new question is tiny. A question that
/// `is_hard` is unfolded in any case.
fn unfold_line(
    solver: &mut dyn Divisible,
    start: (Question, bool),
    large_work: u8,
    is_hard: bool,
) -> Result<Vec<(Question, Formula)>> {
    let (mut line, mut next, mut kept) = (Vec::new(), Some(start), if is_hard { LEAST_LINE } else { 0 });
    while let Some((question, likely)) = next.filter(|_| line.len() < MOST_LINE) {
        let formula = match solver.unfold(&question, likely) {
            // The question stays whole, and the facts that were found on the way serve the next round.
            Err(error) if error.kind() == ErrorKind::Interrupted => break,
            formula => formula?,
        };
        if most_work(&formula) >= large_work {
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
    write_history(
        words,
        &if index.is_multiple_of(JOBS_PER_HISTORY) { solver.move_history() } else { Vec::new() },
    )?;
    solver.give_facts(round.least_work, &mut |fact| words.put(fact.iter().copied()))?;
    words.end_list()
}
