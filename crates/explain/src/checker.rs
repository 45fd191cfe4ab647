//! The only ways from this crate to the prover and to the checker.

use wintable_base::workers::{Context, Stopped};
use wintable_base::{Error, Result};
use wintable_col::Position;
use wintable_col::solver::{Answers, Prover};
use wintable_rows::col::audit::proved;

use crate::skim;

/// What `question` finds out, once the checker has verified each answer, and the steps of that proof.
pub fn prove<T>(
    prover: &Prover,
    position: &Position,
    context: &Context,
    question: impl FnOnce(&mut dyn Answers) -> Result<T, Stopped>,
) -> Result<(T, u64)> {
    let (answer, proof) = proved(prover, position, context, question)?;
    let steps = skim::step_count(&proof.theorem).map(|steps| steps + proof.section.steps.facts());
    Ok((answer, steps.ok_or_else(|| Error::failure("a proof cannot be read; please report it"))?))
}

/// Whether the checker accepts a whole file. An error gives the byte and the cause.
pub fn check(mut file: &[u8]) -> Result<(), String> {
    wintable_check::check(&mut file, &mut |_| {})
}

/// The same for sections without a file's frame.
pub fn check_sections(sections: &[u8]) -> Result<(), String> {
    wintable_pack::check_sections(sections, &mut |_| {})
}
