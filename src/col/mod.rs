//! The game Col: players colour vertices in turn, never two neighbours alike.

mod memo;
mod minimax;
mod position;
pub(crate) mod solver;
mod value;

pub use position::Position;
pub use value::Value;
