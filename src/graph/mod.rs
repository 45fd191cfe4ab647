//! Undirected graphs, their families and their file formats. Nothing here knows Col.

pub(crate) mod families;
mod matrix;

pub use matrix::Graph;
