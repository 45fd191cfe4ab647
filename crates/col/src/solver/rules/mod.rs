//! The rules of the search, each as a function of a position, with its reason beside it.

pub mod bound;
pub mod chains;
pub mod cut;
pub mod layout;
pub mod mending;
pub mod necks;
pub mod reduce;
pub mod symmetry;
