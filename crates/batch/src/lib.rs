//! Solves a table's items on all workers and writes the rows in order. Nothing here knows a game.
//!
//! An *item* is the graph, position or game behind one row, and [`table`] describes how its cells are filled. A
//! run has three kinds of thread. One reads the items into a bounded queue (`feeder`), most of them still
//! undecoded (`lots`). The workers turn runs of neighbouring items into *spans* of finished rows (`worker`). The
//! calling thread saves the spans as they come (`journal`), and writes them in order (`writer`). Last, the new
//! table replaces the old file (`destination`).

mod budget;
mod checkpoint;
mod console;
mod destination;
mod feeder;
mod interrupt;
mod job;
mod journal;
mod known_answers;
mod long_search;
mod lots;
mod memory_limit;
mod merge;
mod progress;
mod queue;
mod read_ahead;
mod recount;
mod retries;
pub mod rounds;
mod saved_work;
mod span;
mod spool;
mod status;
pub mod table;
mod worker;
mod writer;

pub use budget::{Budget, Bytes};
pub use console::Console;
pub use destination::Replacing;
pub use interrupt::{Interrupt, PipeEndDelay};
pub use job::{Job, Settings, Totals};
pub use long_search::{Coverage, LongSearch};
pub use memory_limit::fit_address_space;
pub use merge::Merge;
pub use spool::Spool;
pub use status::Status;
