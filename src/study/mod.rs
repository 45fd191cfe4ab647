//! Studies: named tables with their options, and the claims that their rows must bear out.

mod claim;
mod file;
mod runner;

pub(crate) use claim::{Claim, Verdict};
pub(crate) use file::{Entry, Setting, Study};
pub(crate) use runner::{Outcome, Planned, WORK_NAME, run};
