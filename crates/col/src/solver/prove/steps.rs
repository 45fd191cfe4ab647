//! The bytes of a proof about one graph, as docs/proofs.md gives them. Several threads may add steps.

use std::io;
use std::sync::Mutex;

use wintable_base::Player;
use wintable_base::checkpoint::{WordReader, WordWriter};
use wintable_base::proof::{write_number, write_signed};
use wintable_base::workers::lock;
use wintable_graph::Graph;

use super::Failure;
use super::sum::{Fact, Sum};
use crate::Position;
use crate::solver::bits::{Bits, words_for};
use crate::solver::board::View;
use crate::solver::memory::budget::{Loan, MemoryPool};
use crate::solver::prepare::numbering::Numbering;
use crate::solver::score::{FRACTION_BITS, Score};

const GAME: u8 = 1;
const END: u8 = 0;
const SUM: u8 = 1;
const ALL: u8 = 2;
const MAP: u8 = 3;
const FORK: u8 = 4;
const PAIRING: u8 = 5;
const CLAIM: u8 = 6;
/// The kind of a claim that gives a value. The other kinds are the two winners.
const VALUE: usize = 2;

pub struct Steps {
    written: Mutex<Written>,
    vertex_count: usize,
    budget: MemoryPool,
}

/// A claim but for its references, and the steps that they are to. Claims come last in a section.
pub struct Claim(Vec<u8>, Vec<u32>);

#[derive(Default)]
struct Written {
    bytes: Vec<u8>,
    steps: u32,
    allowed: usize,
    loans: Vec<Loan>,
}

/// A set of vertices below `below`, with a bit for each.
pub fn write_set(bytes: &mut Vec<u8>, vertices: impl Iterator<Item = usize>, below: usize) {
    let start = bytes.len();
    bytes.resize(start + below.div_ceil(8), 0);
    vertices.for_each(|v| bytes[start + v / 8] |= 1 << (v % 8));
}

/// The number in `score`: its numerator, and the exponent of its denominator.
pub fn write_fraction(bytes: &mut Vec<u8>, score: Score) {
    let twos = score.step().number.trailing_zeros();
    write_signed(bytes, score.number >> twos);
    write_number(bytes, (u32::from(FRACTION_BITS) - twos).into());
}

impl Written {
    fn number(&mut self, number: usize) {
        write_number(&mut self.bytes, number as u64);
    }

    fn vertices(&mut self, vertices: impl Iterator<Item = usize>) {
        vertices.for_each(|v| self.number(v));
    }

    fn set(&mut self, vertices: impl Iterator<Item = usize>, below: usize) {
        write_set(&mut self.bytes, vertices, below);
    }

    fn reference(&mut self, step: u32) {
        self.number((self.steps - 1 - step) as usize);
    }

    fn references(&mut self, steps: &[u32]) {
        self.number(steps.len());
        steps.iter().for_each(|&step| self.reference(step));
    }
}

impl Steps {
    /// A proof this small needs no loan.
    const FREE_BYTES: usize = 64 << 10;

    pub fn new<const W: usize>(graph: &Graph, budget: &MemoryPool) -> Self {
        let mut written = Written { bytes: vec![GAME], ..Written::default() };
        written.number(graph.vertex_count());
        for v in 0..graph.vertex_count() {
            written.set(Bits::<W>::from_words(graph.row(v)) & Bits::below(v), v);
        }
        Self::after(written.bytes, graph, budget)
    }

    /// Steps that follow `bytes`, which tell the checker the graph.
    pub fn after(bytes: Vec<u8>, graph: &Graph, budget: &MemoryPool) -> Self {
        let written = Written { bytes, allowed: Self::FREE_BYTES, ..Written::default() };
        Self { written: Mutex::new(written), vertex_count: graph.vertex_count(), budget: budget.clone() }
    }

    /// Appends a step, and returns its number.
    fn add(&self, rule: u8, write: impl FnOnce(&mut Written)) -> Result<u32, Failure> {
        let written = &mut *lock(&self.written);
        written.bytes.push(rule);
        write(written);
        written.steps = written.steps.checked_add(1).ok_or(Failure::OutOfMemory)?;
        self.reserve(written, written.bytes.len()).map(|()| written.steps - 1)
    }

    /// Borrows the memory for this many bytes, and for the steps so far.
    #[inline]
    fn reserve(&self, written: &mut Written, bytes: usize) -> Result<(), Failure> {
        // The bytes are copied in the end. The checker keeps two sets and a value for each step, in a
        // vector that doubles.
        let needed = 2 * (bytes + written.steps as usize * (16 * words_for(self.vertex_count) + 16));
        if needed > written.allowed {
            let lacking = needed - written.allowed;
            let loan = self.budget.lend(lacking, lacking + needed / 8).ok_or(Failure::OutOfMemory)?;
            written.allowed += loan.bytes;
            written.loans.push(loan);
        }
        Ok(())
    }

    /// The step that shows the whole graph to be worth at least 0.
    pub fn pairing(&self, images: Vec<usize>) -> Result<u32, Failure> {
        self.add(PAIRING, |written| written.vertices(images.into_iter()))
    }

    /// Claims the `winner` by one step. Without a winner, it claims a value, by a step for each player.
    pub fn claim(&self, position: &Position, winner: Option<Player>, steps: Vec<u32>) -> Claim {
        let mut written = Written { bytes: vec![CLAIM], ..Written::default() };
        for marks in [Vec::from_iter(position.tokens()), Vec::from_iter(position.tints())] {
            for player in [Player::P1, Player::P2] {
                let own = marks.iter().filter(|&&(_, owner)| owner == player);
                written.set(own.map(|&(v, _)| v), self.vertex_count);
            }
        }
        written.number(position.to_move() as usize);
        written.number(winner.map_or(VALUE, |winner| winner as usize));
        Claim(written.bytes, steps)
    }

    /// In a theorem, the same step makes a lemma of a fact about `view`.
    pub fn lemma<const W: usize>(&self, view: View<W>, step: u32) -> Claim {
        let mut written = Written { bytes: vec![CLAIM], ..Written::default() };
        [view.mine, view.theirs].into_iter().for_each(|set| written.set(set, self.vertex_count));
        Claim(written.bytes, vec![step])
    }

    /// The whole section. The steps stay, since they may be saved while it is checked.
    pub fn section(&self, claims: &[Claim]) -> Vec<u8> {
        let written = lock(&self.written);
        let mut ending = Written { steps: written.steps, ..Written::default() };
        for Claim(bytes, steps) in claims {
            ending.bytes.extend(bytes);
            steps.iter().for_each(|&step| ending.reference(step));
        }
        [&written.bytes[..], &ending.bytes, &[END]].concat()
    }

    pub fn count(&self) -> u32 {
        lock(&self.written).steps
    }

    pub fn save(&self, words: &mut WordWriter) -> io::Result<()> {
        let written = lock(&self.written);
        words.put([self.vertex_count as u64, written.steps.into(), written.bytes.len() as u64])?;
        words.put_bytes(&written.bytes)
    }

    /// Gives nothing for steps that no longer fit in memory.
    pub fn load(words: &mut WordReader, budget: &MemoryPool) -> io::Result<Option<Self>> {
        let (vertex_count, steps, length) = (words.word()? as usize, words.word()? as u32, words.word()?);
        let (empty, length) = (Mutex::default(), length.min(usize::MAX as u64 / 8) as usize);
        let loaded = Self { written: empty, vertex_count, budget: budget.clone() };
        let mut written = Written { steps, allowed: Self::FREE_BYTES, ..Written::default() };
        let is_kept = length > 0 && loaded.reserve(&mut written, length).is_ok();
        for _ in 0..length.div_ceil(8) {
            let bytes = words.word()?.to_le_bytes();
            written.bytes.extend_from_slice(if is_kept { &bytes } else { &[] });
        }
        written.bytes.truncate(length);
        Ok(is_kept.then(|| Self { written: Mutex::new(written), ..loaded }))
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
        premises: &[u32],
    ) -> Result<Fact<W>, Failure> {
        debug_assert!(!worth.star);
        let step = self.steps.add(ALL, |written| {
            written.set(self.originals(view.mine), self.steps.vertex_count);
            written.set(self.originals(view.theirs), self.steps.vertex_count);
            write_fraction(&mut written.bytes, worth);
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
