//! Who wins every member of a family, told in the family's own parameter.
//!
//! A [`Request`] turns a family into strips, and [`prove`] has the prover work on them. A [`Theorem`] is
//! made only from claims that the checker has [`Verified`], never from what the prover says it has shown.

mod file;
mod periodic;
mod request;
mod search;
mod statement;
mod verdict;
mod verified;

pub use file::{Record, TheoremFile, copy_theorems};
pub use request::Request;
pub use search::prove;
pub use statement::Theorem;
pub use verdict::{Outcome, Verdict, claim};
pub use verified::Verified;
