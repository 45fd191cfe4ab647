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
//! | make a graph | [`Graph`], or [`graphs`] for a family |
//! | play and solve Col | [`col::Position`], [`col::State`], [`col::Solver`], [`col::Value`] |
//! | play and solve Connect 4 | [`connect4::Board`], [`connect4::Solver`], [`connect4::Heuristic`] |
//! | solve many at once | [`write_table`], [`run_study`] |
//! | get figures and findings | [`write_report`] |

mod answer;
mod batch;
mod cli;
pub mod col;
pub mod connect4;
mod crew;
mod error;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod graph;
mod library;
mod notice;
mod picture;
mod play;
mod player;
mod random;
mod range;
mod report;
mod study;
mod table;
mod text;

#[doc(hidden)]
pub use cli::main;
pub use error::{Error, ErrorKind, Result};
pub use graph::Graph;
pub use library::{Resources, StudyOutcome, TableOutcome, graphs, run_study, write_report, write_table};
pub use player::Player;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
