//! Tables: their columns, rows and summaries. Nothing here knows a game.

mod definition;
mod interval;
mod rows;
mod summary;

pub(crate) use definition::{AnyItem, Sharding};
pub use definition::{AnyTable, Item, Table, write_list};
pub use interval::wilson_interval;
pub use rows::Selection;
pub(crate) use rows::{Plan, RowCells, RowCounter, RowOutcome};
pub use summary::{Derived, Group, Groups, Summary, Tallies};
pub use wintable_base::feed::Items;
