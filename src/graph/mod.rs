//! Undirected graphs, their families and their file formats. Nothing here knows Col.

pub(crate) mod families;
pub(crate) mod features;
pub(crate) mod formats;
mod matrix;
pub(crate) mod source;
pub(crate) mod symmetry;
pub(crate) mod vertex_set;

pub use matrix::Graph;
