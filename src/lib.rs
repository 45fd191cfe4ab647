//! Exact win tables for the games Col and Connect 4.
#![allow(dead_code)]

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
pub use player::Player;
