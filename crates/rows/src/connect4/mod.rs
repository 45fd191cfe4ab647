//! The rows of the tables of Connect 4.

pub mod answers;
mod auditor;
pub mod board_rows;
pub mod games;
pub mod move_scores;
pub mod opening_rows;
pub mod reviews;
