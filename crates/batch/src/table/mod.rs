//! Tables: their columns, rows and summaries, with the files of `wintable_store`. Nothing here knows a game.

mod definition;
mod interval;
mod rows;
mod summary;

pub(crate) use definition::{AnyItem, Dealing};
pub use definition::{AnyTable, Item, Items, Table, write_list};
pub use interval::wilson_interval;
pub use rows::Selection;
pub(crate) use rows::{Fate, Plan, RowCells, RowCounter};
pub use summary::{Derived, Group, Groups, Summary, Tallies};
pub(crate) use wintable_store::blocks;
pub use wintable_store::{
    Checksum, Column, Conditions, Contents, Cost, Gap, InputRecord, Kind, Layout, Manifest, Meaning, Order,
    Output, RequestRecord, Shard, Subject, SummaryLayout, TableReader, Target, decompressed, find_column,
    is_parquet, place_of, resolved, with_suffix, write_file,
};
