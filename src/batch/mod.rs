//! Solves a table's items on all workers and writes the rows in order. Nothing here knows a game.
//!
//! A plain thread reads items into a bounded queue (`feeder`), rayon workers turn them into spans of
//! finished rows (`worker`), and the calling thread saves the spans (`journal`) and writes them as
//! their turn comes (`writer`).

mod budget;
mod feeder;
pub(crate) mod interrupt;
mod job;
mod journal;
mod memory_limit;
mod merge;
mod parts;
mod progress;
mod queue;
mod record;
mod shard;
mod span;
mod work_folder;
mod worker;
mod writer;

pub(crate) use budget::{Budget, Bytes};
pub(crate) use job::{Job, Settings, Totals};
pub(crate) use merge::Merge;
pub(crate) use shard::Shard;
pub(crate) use work_folder::{Identity, WorkFolder};
