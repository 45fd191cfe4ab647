//! The game Connect 4, on boards of any supported size.

mod board;
mod outcome;
mod size;
pub(crate) mod solver;

pub use board::Board;
pub use outcome::Outcome;
pub use size::Size;
