//! Undirected graphs, their families and their file formats. Nothing here knows Col.

pub(crate) mod families;
pub(crate) mod formats;
mod matrix;
pub(crate) mod source;

pub use matrix::Graph;
