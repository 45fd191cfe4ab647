//! Has the prover work on the strips of one sequence, and the checker on what it wrote.

use std::time::{Duration, Instant};

use wintable_base::workers::Workers;
use wintable_base::{Error, ErrorKind, Result};
use wintable_col::Position;
use wintable_col::solver::Prover;
use wintable_graph::families::Sequence;

use crate::{Theorem, Verified};

/// What can be proved about `sequence` in time, and the checked sections of a proof file that show it.
pub fn prove(
    sequence: &Sequence,
    prover: &Prover,
    workers: &Workers,
    timeout: Option<Duration>,
) -> Result<(Theorem, Vec<u8>)> {
    let (started, mut sections, mut promised) = (Instant::now(), Vec::new(), Vec::new());
    // A hard strip must leave time for the others.
    let context = |sharers: usize| {
        workers.context(timeout.map(|timeout| timeout.saturating_sub(started.elapsed()) / sharers as u32))
    };
    for (_, graph) in &sequence.small {
        let found = prover.answer(&Position::new(graph), &context(1), |answers| answers.winner(None));
        if let Some((winner, proof)) = in_time(found, sequence)? {
            sections.extend(proof.bytes()?);
            promised.push((graph, winner));
        }
    }
    let (mut claimed, mut lacked_memory) = (Vec::new(), false);
    for (index, run) in sequence.runs.iter().enumerate() {
        let found = prover.theorem(&run.strip, run.lengths, &context(sequence.runs.len() - index));
        if let Some(found) = in_time(found, sequence)? {
            sections.extend(found.section);
            lacked_memory |= found.lacked_memory;
            claimed.extend(found.winners.into_iter().map(|claim| (&run.strip, claim)));
        }
    }
    let fault = |what| Error::failure(format!("the proof for {} {what}; please report it", sequence.name()));
    let verified =
        Verified::of_sections(&sections).map_err(|cause| fault(format!("is rejected at {cause}")))?;
    if promised.into_iter().any(|(graph, winner)| verified.of_graph(graph) != Some(winner))
        || claimed.into_iter().any(|(strip, claim)| !verified.of_strip(strip).contains(&claim))
    {
        return Err(fault("shows something other than the answer".to_owned()));
    }
    Ok((Theorem { lacked_memory, ..Theorem::new(sequence, &verified)? }, sections))
}

fn in_time<T>(found: Result<T>, sequence: &Sequence) -> Result<Option<T>> {
    match found {
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(None),
        found => found.map(Some).map_err(|error| error.at(sequence.name())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::request::tests::request;

    #[test]
    fn a_lack_of_memory_is_named_as_the_cause() {
        let sequence = &request("grid", "rows=3 cols=1..").sequences[0];
        let (theorem, _) = prove(sequence, &Prover::new(0), &Workers::new(1), None).unwrap();
        assert!(theorem.to_string().ends_with("(the search ran short of memory)"), "{theorem}");
    }
}
