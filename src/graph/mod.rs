//! Undirected graphs, their families and their file formats. Nothing here knows Col.

mod matrix;

pub use matrix::Graph;
