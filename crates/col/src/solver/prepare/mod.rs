//! What is done to a graph before a long search.

pub mod survey;
