//! Solves a table's items on all workers and writes the rows in order. Nothing here knows a game.
//!
//! [`table`] describes a table, and needs nothing of the runner. There, a plain thread
//! reads items into a bounded queue (`feeder`), rayon workers turn them into spans of
//! finished rows (`worker`), and the calling thread saves the spans (`journal`) and writes them as
//! their turn comes (`writer`). The finished table then takes its `place`.

mod budget;
mod checkpoint;
mod console;
mod feeder;
mod interrupt;
mod job;
mod journal;
mod known_answers;
mod long_search;
mod memory_limit;
mod merge;
mod place;
mod progress;
mod queue;
mod recount;
mod retries;
pub mod rounds;
mod saved_work;
mod span;
mod spool;
pub mod table;
mod worker;
mod writer;

pub use budget::{Budget, Bytes};
pub use console::Console;
pub use interrupt::{Grace, Interrupt};
pub use job::{Job, Settings, Totals};
pub use long_search::{Coverage, LongSearch};
pub use memory_limit::fit_address_space;
pub use merge::Merge;
pub use place::Replacing;
pub use spool::Spool;
