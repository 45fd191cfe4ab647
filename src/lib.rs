//! Exact, parallel solvers and win tables for two games: [`col`], on any [`Graph`], and [`connect4`].
//!
//! ```
//! use wintable::{Graph, Player, Resources, col, connect4};
//!
//! let cycle = Graph::cycle(12)?;
//! let winner = col::Solver::new(Resources::default())?.winner(&col::Position::new(&cycle))?;
//! assert_eq!(winner, Player::P2);
//!
//! let board = connect4::Board::new("5x4".parse()?);
//! let outcome = connect4::Solver::new(Resources::default())?.outcome(&board)?;
//! assert_eq!(outcome, connect4::Outcome::Draw);
//! # Ok::<(), wintable::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | make a graph | [`Graph`], or a [`Family`] of them |
//! | play and solve Col | [`col::Position`], [`col::State`], [`col::Solver`], [`col::Value`] |
//! | say why a player wins Col | [`col::Solver::explain`], [`col::Explanation`] |
//! | prove who wins every member of a family | [`col::prove`] |
//! | play and solve Connect 4 | [`connect4::Board`], [`connect4::Solver`], [`connect4::Book`], [`connect4::Heuristic`] |
//! | solve many at once | [`tables::TableRequest`], [`run_study`] |
//! | limit or stop the work | [`Resources`], [`Cancellation`] |
//! | get figures and findings | [`write_report`] |
#![warn(missing_docs)]

mod analysis;
mod cli;
mod library;
mod play;
mod proofs;
mod request;
mod study;
pub mod tables;

#[doc(hidden)]
pub use cli::{main, run as run_command};
pub use library::{StudyOutcome, TableOutcome, graphs, run_study, write_report, write_table};
pub use request::Resources;
pub use wintable_base::{Cancellation, Error, ErrorKind, Player, Progression, Range, Result};
pub use wintable_graph::{Family, Graph, Lattice, Strip};

/// The game Col: players colour vertices in turn, never two neighbours alike.
pub mod col {
    pub use wintable_col::solver::Engine;
    pub use wintable_col::strategy::Strategy;
    pub use wintable_col::{Position, State, Value};
    pub use wintable_explain::{Explanation, Piece, Reason, Reply};
    pub use wintable_theorem::Theorem;

    pub use crate::library::col::Solver;
    pub use crate::library::theorems::{Proof, prove, prove_until};
}

/// The game Connect 4, on boards of any supported size.
pub mod connect4 {
    pub use wintable_connect4::agent::Strategy;
    pub use wintable_connect4::review::{ReviewedMove, Verdict};
    pub use wintable_connect4::{Board, Heuristic, Outcome, Segment, Size};

    pub use crate::library::book::Book;
    pub use crate::library::connect4::Solver;
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
