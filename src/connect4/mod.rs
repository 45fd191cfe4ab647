//! The game Connect 4, on boards of any supported size.

mod board;
pub(crate) mod input;
pub(crate) mod notation;
mod outcome;
mod size;
pub(crate) mod solver;

pub use board::Board;
pub use outcome::Outcome;
pub use size::Size;
