//! The Rust API's solvers, theorems, books and studies.

pub(crate) mod book;
pub(crate) mod col;
pub(crate) mod connect4;
mod limits;
mod tables;
pub(crate) mod theorems;
mod words;

pub(crate) use limits::with_deep_stack;
pub use tables::{StudyOutcome, TableOutcome, run_study, write_report};
pub use words::{graphs, write_table};
