//! The game Connect 4 on boards of any supported size: its rules, players, solver and books.

pub mod agent;
mod bitboard;
mod bits;
mod board;
pub mod crew;
pub mod heuristic;
pub mod notation;
pub mod openings;
mod outcome;
pub mod ratings;
pub mod review;
pub mod route;
pub mod sample;
mod size;
pub mod solver;

pub use bitboard::{BitLayout, Bitboard};
pub use board::{Board, has_four};
pub use heuristic::Heuristic;
pub use heuristic::segment::Segment;
pub use outcome::Outcome;
pub use size::Size;
