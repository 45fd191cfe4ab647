//! Undirected graphs: their families, features and symmetry, and graph6. Nothing here knows a game.

pub mod families;
pub mod features;
pub mod graph6;
mod matrix;
pub mod repetition;
pub mod symmetry;
mod traversal;
mod twins;
pub mod vertex_set;
mod width;

pub use families::{Family, Lattice, Strip};
pub use matrix::Graph;
pub use traversal::breadth_first;
pub use twins::Twins;
