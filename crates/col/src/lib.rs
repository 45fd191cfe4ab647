//! The game Col, in which players colour vertices in turn, never two neighbours alike: its rules,
//! values, strategies and solver.

pub mod certificate;
pub mod game;
mod heuristic;
mod memo;
mod minimax;
pub mod notation;
mod pairing;
mod position;
#[cfg(test)]
mod samples;
pub mod solver;
pub mod start;
mod state;
pub mod states;
pub mod strategy;
mod value;
pub mod verify;

pub use position::Position;
pub use state::{State, digit};
pub use value::Value;
