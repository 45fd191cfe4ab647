//! The rows and columns of each game's tables: what a worker does with one graph, position or game.

pub mod col;
pub mod connect4;
pub mod keep;
pub mod split;
mod stoppable_reader;

use wintable_batch::table::Derived;

/// Every kind of derived column that a summary can have.
pub static DERIVED: &[&Derived] =
    &[&col::summary::SHARE, &col::summary::SAMPLED_SHARE, &connect4::games::RATINGS];
