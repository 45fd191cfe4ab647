//! Theorems: the winner of every member of a strip. docs/theorem-search.md gives the method.
//!
//! Start reading at `attempt.rs`. Nothing here is trusted: the checker verifies all that is written.

mod attempt;
mod cuts;
mod effort;
mod findings;
mod lemmas;
pub mod member;
mod members;
mod pieces;
mod plan;
mod race;
mod recipes;
mod symmetry;
#[cfg(test)]
mod tests;
mod values;
mod word;
mod write;

use wintable_base::workers::Context;
use wintable_base::{Player, Progression, Result, refuse};
use wintable_graph::{Graph, Strip};

use self::findings::{Finding, Findings};
use self::members::Members;
use self::race::Race;
use self::values::Values;
use self::write::Section;
use crate::solver::prove::{Failure, Prover};

/// The checker takes a first length and a step below 2^20, and a claim's step may be 12 times the one asked for.
const MOST_UNITS: usize = 40_000;

/// What is claimed about a strip, and why. It is not yet checked.
#[derive(Clone, Debug)]
pub struct Theorem {
    /// One section of a proof file, or nothing if no length is proved.
    pub section: Vec<u8>,
    /// The section's claims, in order: lengths, and their winner.
    pub winners: Vec<(Progression, Player)>,
    /// The lengths that were asked for and are not proved.
    pub left: Vec<Progression>,
    /// How many classes of pieces the proof has.
    pub classes: usize,
    /// Whether some attempt was given up for lack of memory.
    pub lacked_memory: bool,
}

impl Prover {
    /// Looks for a proof of the winner of each member of `strip` that has one of these `lengths`.
    ///
    /// It returns what it has when `context` stops, or when it has no idea or no memory left.
    pub fn theorem(&self, strip: &Strip, mut lengths: Progression, context: &Context) -> Result<Theorem> {
        strip.check()?;
        if lengths.from.max(lengths.step) > MOST_UNITS {
            refuse!("a theorem's first length and its step may be at most {}", MOST_UNITS);
        }
        while lengths.from < strip.shortest() {
            if lengths.step == 0 {
                refuse!("the strip has no member of length {}", lengths.from);
            }
            lengths.from += lengths.step;
        }
        match self.findings(strip, lengths, u64::MAX, context) {
            (findings, Ok(()) | Err(Failure::Stopped)) => Ok(findings.theorem()),
            (findings, Err(Failure::OutOfMemory)) => {
                Ok(Theorem { lacked_memory: true, ..findings.theorem() })
            }
            (_, Err(failure)) => Err(failure.into()),
        }
    }

    /// Pairings come first, since they cost nothing and need no narrow strip.
    fn findings(
        &self,
        strip: &Strip,
        asked: Progression,
        most_work: u64,
        context: &Context,
    ) -> (Findings, Result<(), Failure>) {
        let mut findings =
            Findings { section: Section::new(strip.clone()), all: Vec::new(), asked, lacked_memory: false };
        for from in (strip.shortest()..=7).filter(|&length| strip.vertex_count(length) <= Graph::MAX_VERTICES)
        {
            let lengths = Progression { from, step: if from < 6 { 0 } else { 2 } };
            if findings.lack_any(lengths)
                && let Some(pairing) = symmetry::pairing(strip, from)
            {
                let lemma = findings.section.add_pairing(lengths, &pairing);
                findings.all.push(Finding { lengths, winner: Player::P2, lemma });
            }
        }
        let outcome = match Members::of(strip).filter(|_| findings.lack_any(asked)) {
            Some(members) => {
                let values = Values::new(strip, &self.solver, context.threads());
                Race::run(self, &members, &values, &mut findings, most_work, context)
            }
            None => Ok(()),
        };
        (findings, outcome)
    }
}
