//! A section about a strip: lemmas on its members, and the claims that follow from them.
//!
//! docs/theorem-rules.md in wintable gives the format and the whole argument.

use std::array::from_fn;
use std::fmt;
use std::sync::Arc;

use super::induction::{Lemma, Theorem};
use super::rules::{Fact, Rules};
use super::set::Set;
use super::{MOST_VERTICES, Strip, graph6};
use crate::Claim;
use crate::input::{Input, Result, require};

const WIDEST: usize = MOST_VERTICES / 64;
/// A claim's first length and its step are below this, so that no sum overflows.
const MOST_UNITS: usize = 1 << 20;

/// Who wins the empty members of a strip, with P1 to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StripClaim {
    /// The claims of a section share it, since it may be far larger than they are.
    pub strip: Arc<Strip>,
    /// The lengths are `from`, `from + step`, and so on without end. So a step of 0 gives one length.
    pub from: usize,
    pub step: usize,
    /// 0 is P1.
    pub winner: usize,
}

impl StripClaim {
    pub fn json(&self) -> String {
        let Self { strip, from, step, winner } = self;
        let lengths = if *step == 0 {
            format!(r#""length":{from}"#)
        } else {
            format!(r#""from":{from},"step":{step}"#)
        };
        format!(r#"{{"game":"col","strip":{},{lengths},"winner":"P{}"}}"#, strip.json(), winner + 1)
    }
}

impl fmt::Display for StripClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { strip, from, step, winner } = self;
        write!(f, "P{} wins Col, with P1 to move, on the strip {strip} of ", winner + 1)?;
        match step {
            0 => write!(f, "length {from}"),
            1 => write!(f, "every length from {from}"),
            _ => write!(f, "every length {from}, {}, {} and so on", from + step, from + 2 * step),
        }
    }
}

pub(crate) fn check(input: &mut Input, verified: &mut dyn FnMut(Claim)) -> Result<()> {
    let strip = Strip::read(input)?;
    let longest = input.below(MOST_VERTICES + 1, "the longest length")?;
    match strip.vertex_count(longest) {
        ..=256 => Theorem::<4>::new(strip, longest).steps(input, verified),
        n if n <= MOST_VERTICES => Theorem::<WIDEST>::new(strip, longest).steps(input, verified),
        n => Err(format!("a member has {n} vertices, past the limit of {MOST_VERTICES}")),
    }
}

impl<const W: usize> Theorem<W> {
    fn steps(&mut self, input: &mut Input, verified: &mut dyn FnMut(Claim)) -> Result<()> {
        loop {
            match input.byte()? {
                0 => return Ok(()),
                1 => match self.length(input)? {
                    length if self.strip.vertex_count(length) <= 64 => self.page::<1>(length, input)?,
                    length => self.page::<W>(length, input)?,
                },
                2 => self.classes(input)?,
                3 => verified(Claim::Strip(self.claim(input)?)),
                4 => verified(Claim::Col(self.claim_on_graph(input)?)),
                other => return Err(format!("a theorem has no step {other}")),
            }
        }
    }

    /// Ordinary steps on one member. Each step 6 among them makes a lemma of a fact.
    fn page<const V: usize>(&mut self, length: usize, input: &mut Input) -> Result<()> {
        let n = self.strip.vertex_count(length);
        let narrow = |set: &Set<W>| Set(from_fn(|word| set.0[word]));
        let neighbours = self.member(length).neighbours.iter().map(narrow).collect();
        Rules::<V> { neighbours, facts: Vec::new() }.steps(input, |rules, input| {
            let (mine, theirs) = (Set::read(input, n)?, Set::read(input, n)?);
            let least = rules.least(input, mine, theirs)?;
            let fact = Fact { mine: Set::of(mine), theirs: Set::of(theirs), least };
            self.lemmas.push(Lemma { length, fact, step: 1, runs: Vec::new() });
            Ok(())
        })
    }

    /// A lemma about whole members, with at most one run, that makes `winner` win them.
    ///
    /// An empty graph looks the same to both players, so "I" may be either. I win a game that is at
    /// least 0 if I move second, and one that is at least star if I move first.
    fn winning(&self, input: &mut Input, winner: usize) -> Result<&Lemma<W>> {
        let lemma = &self.lemmas[input.below(self.lemmas.len(), "a reference to a lemma")?];
        require!(self.is_whole(lemma) && lemma.runs.len() <= 1, "a lemma is not about whole members");
        require!(lemma.fact.least.is_at_least(0, winner == 0), "a lemma does not make P{} win", winner + 1);
        Ok(lemma)
    }

    /// Past the longest length in the section, only lemmas with a run hold. Their lengths and the claim's
    /// all repeat after `period`, so one more period stands for the rest.
    fn claim(&self, input: &mut Input) -> Result<StripClaim> {
        let (from, step) = (input.below(MOST_UNITS, "a length")?, input.below(MOST_UNITS, "a step")?);
        let (winner, period) = (input.below(2, "the winner")?, step * (input.below(256, "a period")? + 1));
        let last = if step == 0 { from } else { self.longest().max(from) + period };
        let mut open = Vec::from_iter((from..=last).step_by(step.max(1)));
        for _ in 0..input.number()? {
            let lemma = self.winning(input, winner)?;
            require!(period % lemma.step == 0, "the period is no multiple of a lemma's step");
            open.retain(|&length| !lemma.has_length(length));
        }
        require!(open.is_empty(), "no lemma has the length {}", open[0]);
        Ok(StripClaim { strip: Arc::clone(&self.strip), from, step, winner })
    }

    /// The winner of one member, with its vertices in another order. If both players have at least 0, or
    /// both at least star, that is its value.
    fn claim_on_graph(&self, input: &mut Input) -> Result<super::Claim> {
        let (length, winner) = (input.below(MOST_VERTICES + 1, "a length")?, input.below(2, "the winner")?);
        let value = (input.below(2, "a switch")? == 1).then(|| ["*", "0"][winner].to_owned());
        require!(self.winning(input, winner)?.has_length(length), "the lemma has no length {length}");
        let n = self.strip.vertex_count(length);
        require!(n <= MOST_VERTICES, "a member has {n} vertices, past the limit of {MOST_VERTICES}");
        let (images, mut neighbours) = (input.permutation(n)?, vec![Set::<WIDEST>::EMPTY; n]);
        for (v, beside) in self.strip.member::<WIDEST>(length).into_iter().enumerate() {
            neighbours[images[v]] = Set::of(beside.map(|u| images[u]));
        }
        let (tokens, reserved) = Default::default();
        Ok(super::Claim { graph: graph6(&neighbours), tokens, reserved, to_move: 0, winner, value })
    }
}
