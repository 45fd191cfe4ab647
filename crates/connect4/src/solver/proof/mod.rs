//! Proofs of the solver's answers, in the format of docs/connect4-proofs.md.
//!
//! The prover walks the game after the solver has solved it, and asks the solver only which move to
//! play. So a rule of the search needs no counterpart in the checker: where it has none, the walk plays on.

mod chooser;
mod memo;
#[cfg(test)]
mod tests;
mod walk;

use std::ops::RangeInclusive;

use wintable_base::cpu::Cpu;
use wintable_base::proof::{write_number, write_signed};
use wintable_base::workers::Context;
use wintable_base::{Error, Result};

use self::chooser::SearchChooser;
use self::walk::Walk;
use super::grid::GridSource;
use super::position::Position;
use super::recent::Recent;
use super::search::{Search, Shared};
use super::{Solver, Task};
use crate::notation::play_moves;
use crate::{Board, Outcome, Size};

/// The byte that begins a section for Connect 4.
const GAME: u8 = 2;
/// No score on any board is further from 0, so this stands for "no bound".
pub const MOST: i32 = 64;

/// After `moves`, which count from 0, the player to move has a score among `scores`.
#[derive(Clone, Debug)]
pub struct Claim {
    pub size: Size,
    pub moves: Vec<usize>,
    pub scores: RangeInclusive<i32>,
}

/// The scores that mean `outcome` on this board.
pub fn scores_of(outcome: Outcome, board: &Board) -> RangeInclusive<i32> {
    match outcome {
        Outcome::Win(winner) if winner == board.to_move() => 1..=MOST,
        Outcome::Win(_) => -MOST..=-1,
        Outcome::Draw => 0..=0,
    }
}

/// A board size and a key of `key.rs`. Positions with the same future have the same score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Future(Size, [u128; 2]);

/// Where a section goes. If it is checked at once, it may also use *lemmas*: facts of earlier sections.
pub trait Sink {
    /// Takes the next bytes.
    fn write(&mut self, bytes: &[u8]) -> Result<()>;

    /// Is told that a step refers to this one of the section's own facts, which are numbered from 0.
    fn cite(&mut self, _fact: u64) {}

    /// Is told that the next fact is made.
    fn add_fact(&mut self) {}

    /// When a stopped proof is resumed: the byte that it had, so many places after those written so far.
    /// The walk repeats those choices without a search, and goes on where they end.
    fn replayed(&mut self, _ahead: usize) -> Option<u8> {
        None
    }

    /// Finds a lemma by which the waiter scores `goal`. Lemmas count back from before the section's facts.
    fn find_lemma(&mut self, _: Future, _goal: i32) -> Option<u64> {
        None
    }

    /// Is told of a fact whose proof is long enough to make it worth keeping as a lemma.
    fn note(&mut self, _: Future, _goal: i32, _fact: u64) {}
}

impl Sink for Vec<u8> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.extend(bytes);
        Ok(())
    }
}

impl Solver {
    /// Writes the section that proves `claim`. It is quickest right after this solver has found the answer.
    ///
    /// The prover takes at most `memory` bytes beside the solver's; with less, the proof is longer.
    /// A false claim fails, or else gives a section that the checker rejects.
    pub fn prove(&self, claim: &Claim, memory: usize, sink: &mut dyn Sink, context: &Context) -> Result<()> {
        let board = play_moves(Board::new(claim.size), &claim.moves, false)?;
        let mut bytes = vec![GAME];
        for &number in [claim.size.width(), claim.size.height(), claim.moves.len()].iter().chain(&claim.moves)
        {
            write_number(&mut bytes, number as u64);
        }
        write_signed(&mut bytes, (*claim.scores.start()).into());
        write_signed(&mut bytes, (*claim.scores.end()).into());
        sink.write(&bytes)?;
        if board.result().is_some() {
            return Ok(());
        }
        let scores = claim.scores.clone();
        self.dispatch(claim.size, Prove { solver: self, board, scores, memory, sink, context })
    }
}

struct Prove<'a> {
    solver: &'a Solver,
    board: Board,
    scores: RangeInclusive<i32>,
    memory: usize,
    sink: &'a mut dyn Sink,
    context: &'a Context<'a>,
}

impl Task for Prove<'_> {
    type Output = Result<()>;

    fn run<S: GridSource>(self, source: S, cpu: impl Cpu) -> Result<()> {
        let Self { solver, board, scores, memory, sink, context } = self;
        let table = solver.memory.table::<S::Bits>(board.size());
        let result = Recent::with(table.id, |recent| {
            // A book knows that a move wins, but not whether its proof is short.
            let shared = Shared {
                table: &table,
                book: None,
                has_trusted_results: solver.book.is_some(),
                marks: None,
                level: solver.level,
            };
            let search = Search::new(source, cpu, shared, recent, context);
            let chooser = &mut SearchChooser { source, cpu, search };
            let position = Position::new(source.grid(), &board);
            Walk::new(source.grid(), board.size(), chooser, memory, sink, context).prove(&position, scores)
        });
        solver.memory.release(table);
        result
    }
}

fn false_claim() -> Error {
    Error::failure("the answer has no proof, so it is wrong")
}
