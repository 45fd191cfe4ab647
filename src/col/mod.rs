//! The game Col: players colour vertices in turn, never two neighbours alike.

mod position;

pub use position::Position;
