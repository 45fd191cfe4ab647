//! Why a player wins a position of Col, or every member of a strip: for people to read.
//!
//! `search.rs` looks for a short [`Reason`], and is not trusted. `audit.rs` then has the checker verify
//! what that reason states. `text.rs`, `json.rs` and `picture.rs` tell it. An [`Idea`] is read from a
//! checked theorem. docs/explanations.md is the user's view.

mod audit;
mod board;
mod checker;
mod idea;
mod json;
mod kinds;
mod moves;
mod pairing;
mod patience;
mod picture;
mod pieces;
mod reason;
mod search;
mod skim;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::time::Duration;

use wintable_base::workers::Workers;
use wintable_base::{Player, Result, refuse};
use wintable_col::Position;
use wintable_col::solver::{Engine, Prover, Solver};
use wintable_graph::Graph;

use self::board::Board;
pub use self::idea::Idea;
pub use self::reason::{Piece, Reason, Reply};
use self::search::Engines;
pub use self::words::paragraph;

/// About how many microseconds go into the short reasons of one list of replies.
const EFFORT: u64 = 200_000;

/// Who wins a position, and why. The checker has verified it.
///
/// It prints as sentences, in the graph's own names for the vertices.
#[derive(Clone, Debug)]
pub struct Explanation {
    graph: Graph,
    tokens: Vec<(usize, Player)>,
    tints: Vec<(usize, Player)>,
    to_move: Player,
    winner: Player,
    reason: Reason,
}

/// Finds a short reason, and has it checked.
///
/// `depth` is how many moves of the loser in a row are listed before the rest is left to search. Without it,
/// the search chooses.
pub fn explain(
    position: &Position,
    depth: Option<usize>,
    memory_bytes: usize,
    workers: &Workers,
    timeout: Option<Duration>,
) -> Result<Explanation> {
    explain_with_effort(position, depth, EFFORT, memory_bytes, workers, timeout)
}

fn explain_with_effort(
    position: &Position,
    depth: Option<usize>,
    effort: u64,
    memory_bytes: usize,
    workers: &Workers,
    timeout: Option<Duration>,
) -> Result<Explanation> {
    if depth == Some(0) {
        refuse!("the depth must be at least 1");
    }
    // The two never work at once, and the solver keeps an eighth of its memory between questions.
    let (solver, prover) = (Solver::new(Engine::Fast, memory_bytes), Prover::new(memory_bytes / 8 * 7));
    let context = workers.context(timeout);
    let engines = Engines { solver: &solver, prover: &prover, context: &context, effort };
    let (winner, reason) = search::reason_for(position, depth, engines, workers, timeout)?;
    audit::audit(&Board::of(position, winner), position.to_move(), &reason, &prover, &context)?;
    let (tokens, tints) = (position.tokens().collect(), position.tints().collect());
    Ok(Explanation {
        graph: position.graph().clone(),
        tokens,
        tints,
        to_move: position.to_move(),
        winner,
        reason,
    })
}

impl Explanation {
    /// Who wins under perfect play.
    pub fn winner(&self) -> Player {
        self.winner
    }

    /// Whose turn it is in the position that is explained.
    pub fn to_move(&self) -> Player {
        self.to_move
    }

    /// Why the winner wins.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    fn position(&self) -> Position<'_> {
        let (tokens, tints) = (self.tokens.iter().copied(), self.tints.iter().copied());
        Position::set_up(&self.graph, tokens, tints, Some(self.to_move)).expect("it was a position before")
    }

    fn board(&self) -> Board<'_> {
        Board::of(&self.position(), self.winner)
    }
}
