//! `--prove` for Col: an answer counts only once the checker has verified that very claim.

use std::io::Write;

use wintable_base::workers::{Context, Stopped};
use wintable_base::{Error, ErrorKind, Player, Result};
use wintable_check::{Claim, col};
use wintable_col::solver::Answers;
use wintable_col::solver::{Answer, Proof, Prover};
use wintable_col::{Position, Value};
use wintable_graph::graph6::write_graph6;

use crate::stoppable_reader::{StoppableReader, failure};

/// What `question` finds out about `position`, and a proof of it that the checker has accepted.
pub fn proved<T>(
    prover: &Prover,
    position: &Position,
    context: &Context,
    question: impl FnOnce(&mut dyn Answers) -> Result<T, Stopped>,
) -> Result<(T, Proof)> {
    proved_and_packed(prover, position, None, context, question)
}

/// The same. While the proof is checked, `packed` gets its packed form.
pub fn proved_and_packed<T>(
    prover: &Prover,
    position: &Position,
    packed: Option<&mut dyn Write>,
    context: &Context,
    question: impl FnOnce(&mut dyn Answers) -> Result<T, Stopped>,
) -> Result<(T, Proof)> {
    let (answer, mut proof) = prover.answer(position, context, question)?;
    let verdict = verify(&proof, position, packed.map(|packed| packed as _), context);
    if verdict.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {
        proof.postpone();
    }
    verdict.map(|()| (answer, proof))
}

/// Fails unless the checker accepts the very answers of `proof`.
///
/// A check cannot be resumed, so once begun it has no time limit. Otherwise a long proof might never be finished.
fn verify<'a>(
    proof: &'a Proof,
    position: &Position,
    packed: Option<&'a mut dyn Write>,
    context: &Context,
) -> Result<()> {
    context.check()?;
    let context = &context.without_time_limit();
    let mut graph = String::new();
    write_graph6(position.graph(), &mut graph);
    let mut expected = proof.answers.iter().map(|answer| Claim::Col(claim(&graph, position, answer)));
    let mut agrees = true;
    let sections = proof.read(packed, context).map_err(|cause| failure(cause, context))?;
    let mut sections = StoppableReader::new(sections, context);
    let verified = &mut |claim| agrees &= expected.next() == Some(claim);
    let verdict = match context.threads() > 1 && !proof.section.steps.is_short() {
        true => wintable_pack::check_sections_beside(&mut sections, verified),
        false => wintable_pack::check_sections(&mut sections, verified),
    };
    sections.conclude(verdict)?;
    if agrees && expected.next().is_none() {
        return Ok(());
    }
    Err(Error::failure("the proof shows something other than the answer; please report it"))
}

/// P1's vertices and P2's, from a position's tokens or its reserved vertices.
pub fn by_owner(marks: impl Iterator<Item = (usize, Player)>) -> [Vec<usize>; 2] {
    let mut owned = [Vec::new(), Vec::new()];
    marks.for_each(|(vertex, owner)| owned[owner as usize].push(vertex));
    owned
}

fn claim(graph: &str, start: &Position, answer: &Answer) -> col::Claim {
    let position = answer.after.map_or_else(|| start.clone(), |v| start.after(v));
    col::Claim {
        graph: graph.to_owned(),
        tokens: by_owner(position.tokens()),
        reserved: by_owner(position.tints()),
        to_move: position.to_move() as usize,
        winner: answer.winner as usize,
        value: answer.value.as_ref().map(Value::to_string),
    }
}

#[cfg(test)]
mod tests {
    use wintable_graph::Graph;

    use super::*;

    #[test]
    fn only_a_sound_proof_of_the_very_answer_passes() {
        let (graph, other, context) = (Graph::cycle(6).unwrap(), Graph::cycle(7).unwrap(), Context::alone());
        let (prover, position) = (Prover::new(1 << 20), Position::new(&graph));
        let refusal = |position: &Position, change: fn(&mut Proof)| {
            let (_, mut proof) =
                prover.answer(&Position::new(&graph), &context, |asked| asked.winner(None)).unwrap();
            change(&mut proof);
            let error = verify(&proof, position, None, &context).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Failure);
            error.to_string()
        };
        assert!(refusal(&Position::new(&other), |_| {}).contains("something other"));
        assert!(refusal(&position, |proof| proof.answers[0].winner = Player::P1).contains("something other"));
        assert!(refusal(&position, |proof| proof.answers.extend_from_within(..)).contains("something other"));
        assert!(refusal(&position, |proof| proof.section.start[4] = 7).contains("rejected"));
    }
}
