//! The game Col: players colour vertices in turn, never two neighbours alike.

pub(crate) mod analysis;
pub(crate) mod certificate;
pub(crate) mod drawing;
pub(crate) mod game;
mod heuristic;
mod memo;
mod minimax;
pub(crate) mod nodes;
pub(crate) mod notation;
pub(crate) mod play;
mod position;
#[cfg(test)]
mod samples;
pub(crate) mod solver;
mod state;
pub(crate) mod states;
pub(crate) mod strategy;
pub(crate) mod summary;
pub(crate) mod table;
mod value;
pub(crate) mod verify;

pub use crate::library::col::Solver;
pub use position::Position;
pub use state::State;
pub use value::Value;
