//! The public face of the solvers and of the batch runner. All of it is promised for ever.

pub(crate) mod col;
pub(crate) mod connect4;
mod graphs;
mod resources;
mod tables;

pub use graphs::graphs;
pub use resources::Resources;
pub use tables::{StudyOutcome, TableOutcome, run_study, write_report, write_table};
