//! The game Connect 4, on boards of any supported size.

pub(crate) mod agent;
pub(crate) mod analysis;
mod board;
pub(crate) mod book_file;
pub(crate) mod drawing;
pub(crate) mod heuristic;
pub(crate) mod input;
pub(crate) mod notation;
pub(crate) mod openings;
pub(crate) mod openings_table;
mod outcome;
pub(crate) mod play;
pub(crate) mod ratings;
pub(crate) mod route;
mod size;
pub(crate) mod solver;
pub(crate) mod table;
pub(crate) mod tournament;

pub use crate::library::connect4::Solver;
pub use board::Board;
pub use heuristic::Heuristic;
pub use heuristic::segment::Segment;
pub use outcome::Outcome;
pub use size::Size;
