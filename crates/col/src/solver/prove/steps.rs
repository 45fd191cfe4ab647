//! The bytes of a proof about one graph, as docs/proofs.md gives them. Several threads may add steps.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Mutex;

use wintable_base::Player;
use wintable_base::proof::col::{ALL, CLAIM, END, FORK, MAP, PAIRING, SUM};
use wintable_base::proof::{write_number, write_set, write_signed};
use wintable_base::workers::lock;
use wintable_pack::{Claim, Log};

use super::Failure;
use super::sum::{Fact, Sum};
use crate::Position;
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::memory::budget::MemoryPool;
use crate::solver::prepare::numbering::Numbering;
use crate::solver::score::{FRACTION_BITS, Score};

/// The kind of a claim that gives a value. The other kinds are the two winners.
const VALUE: u8 = 2;

pub struct Steps {
    log: Mutex<Log>,
    pub vertex_count: usize,
}

/// Claims the `winner` by one fact. Without a winner, it claims a value, by a fact for each player.
pub fn claim(position: &Position, winner: Option<Player>, facts: Vec<u64>) -> Claim {
    let mut marks = Vec::new();
    for owned in [Vec::from_iter(position.tokens()), Vec::from_iter(position.tints())] {
        for player in [Player::P1, Player::P2] {
            let own = owned.iter().filter(|&&(_, owner)| owner == player);
            write_set(&mut marks, own.map(|&(v, _)| v), position.graph().vertex_count());
        }
    }
    Claim { marks, mover: position.to_move() as u8, kind: winner.map_or(VALUE, |winner| winner as u8), facts }
}

/// The number in `score`: its numerator, and the exponent of its denominator.
pub fn write_fraction(bytes: &mut Vec<u8>, score: Score) {
    let twos = score.step().number.trailing_zeros();
    write_signed(bytes, score.number >> twos);
    write_number(bytes, (u32::from(FRACTION_BITS) - twos).into());
}

/// The end of the log, while a step is written there.
struct Written<'a>(&'a mut Log);

impl Written<'_> {
    fn number(&mut self, number: usize) {
        write_number(self.0.bytes(), number as u64);
    }

    fn vertices(&mut self, vertices: impl Iterator<Item = usize>) {
        vertices.for_each(|v| self.number(v));
    }

    fn set(&mut self, vertices: impl Iterator<Item = usize>, below: usize) {
        write_set(self.0.bytes(), vertices, below);
    }

    fn reference(&mut self, step: u64) {
        let back = self.0.facts() - 1 - step;
        write_number(self.0.bytes(), back);
        self.0.cite(step);
    }

    fn references(&mut self, steps: &[u64]) {
        self.number(steps.len());
        steps.iter().for_each(|&step| self.reference(step));
    }
}

impl Steps {
    pub fn new(log: Log, vertex_count: usize) -> Self {
        Self { log: Mutex::new(log), vertex_count }
    }

    /// Appends a step, and returns its number.
    fn add(&self, rule: u8, write: impl FnOnce(&mut Written)) -> Result<u64, Failure> {
        let log = &mut *lock(&self.log);
        log.bytes().push(rule);
        write(&mut Written(log));
        let step = log.add_fact();
        log.end_step()?;
        Ok(step)
    }

    /// The step that shows the whole graph to be worth at least 0.
    pub fn pairing(&self, images: Vec<usize>) -> Result<u64, Failure> {
        self.add(PAIRING, |written| written.vertices(images.into_iter()))
    }

    /// The steps so far.
    pub fn log(&self) -> Log {
        lock(&self.log).clone()
    }

    pub fn path(&self) -> Option<PathBuf> {
        lock(&self.log).path()
    }

    pub fn count(&self) -> u64 {
        lock(&self.log).facts()
    }

    /// A page of a theorem, which makes a lemma of each position by its step. It is held in memory.
    pub fn page(&self, lemmas: &[(View<1>, u64)], budget: &MemoryPool) -> Result<Vec<u8>, Failure> {
        let (log, mut bytes) = (self.log(), Vec::new());
        // The bytes are copied, and the checker keeps 32 for each step in a vector that doubles.
        let needed = 2 * (log.length() + 32 * log.facts()) as usize;
        if !log.is_short() && budget.lend(needed, needed).is_none() {
            return Err(Failure::OutOfMemory);
        }
        log.read().read_to_end(&mut bytes)?;
        for &(view, step) in lemmas {
            bytes.push(CLAIM);
            [view.mine, view.theirs]
                .into_iter()
                .for_each(|set| write_set(&mut bytes, set, self.vertex_count));
            write_number(&mut bytes, log.facts() - 1 - step);
        }
        bytes.push(END);
        Ok(bytes)
    }
}

/// Takes steps in the vertex numbers of one part, and writes them in the user's numbers.
pub struct StepWriter<'a> {
    pub steps: &'a Steps,
    pub numbering: &'a Numbering,
}

impl StepWriter<'_> {
    fn originals(&self, vertices: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
        vertices.map(|v| self.numbering.original(v))
    }

    /// The fact that `sum` shows, which must be worth at least `target`.
    pub fn sum<const W: usize>(&self, sum: &Sum<W>, target: Score) -> Result<Fact<W>, Failure> {
        if !sum.worth.reaches(target) {
            return Err(Failure::Unfounded);
        }
        let has_pieces = !(sum.private | sum.shared).is_empty() || !sum.cliques.is_empty();
        let mut step = match sum.steps[..] {
            [only] if !has_pieces => only,
            _ => self.steps.add(SUM, |written| {
                for set in [sum.private, sum.shared] {
                    written.number(set.len());
                    written.vertices(self.originals(set));
                }
                written.number(sum.cliques.len());
                for &(clique, hooks) in &sum.cliques {
                    written.number(3 * clique.len() + hooks.len());
                    written.vertices(self.originals(clique.chain(hooks)));
                }
                written.references(&sum.steps);
            })?,
        };
        for &(stem, leaves) in &sum.forks {
            step = self.steps.add(FORK, |written| {
                written.reference(step);
                written.vertices(self.originals([stem].into_iter().chain(leaves)));
            })?;
        }
        Ok(Fact { step, used: sum.used, worth: sum.worth })
    }

    /// The fact that `view` is worth at least a number, since `premises` refute all their moves.
    pub fn all<const W: usize>(
        &self,
        view: View<W>,
        worth: Score,
        premises: &[u64],
    ) -> Result<Fact<W>, Failure> {
        debug_assert!(!worth.star);
        let step = self.steps.add(ALL, |written| {
            written.set(self.originals(view.mine), self.steps.vertex_count);
            written.set(self.originals(view.theirs), self.steps.vertex_count);
            write_fraction(written.0.bytes(), worth);
            written.references(premises);
        })?;
        Ok(Fact { step, used: view.mine, worth })
    }

    /// The image of a fact in which they have `theirs`. `symmetry` pairs each vertex with its image.
    pub fn map<const W: usize>(
        &self,
        fact: Fact<W>,
        theirs: Bits<W>,
        symmetry: &[(usize, usize)],
    ) -> Result<Fact<W>, Failure> {
        let pairs = |set: Bits<W>| symmetry.iter().copied().filter(move |&(v, _)| set.has(v));
        // The checker reads the images in the order of the user's numbers.
        let mut listed: Vec<_> = pairs(fact.used | theirs).collect();
        listed.sort_unstable_by_key(|&(v, _)| self.numbering.original(v));
        let step = self.steps.add(MAP, |written| {
            written.reference(fact.step);
            written.vertices(self.originals(listed.into_iter().map(|(_, image)| image)));
        })?;
        Ok(Fact { step, used: pairs(fact.used).map(|(_, image)| image).collect(), ..fact })
    }
}
