//! Tables: their columns, rows, summaries and files. Nothing here knows a game.

mod column;
mod condition;
mod definition;
mod layout;
mod manifest;
mod output;
mod reader;
mod request;
mod rows;
mod summary;

pub(crate) use column::{Column, Cost, Kind, find_column};
pub(crate) use condition::Conditions;
pub(crate) use definition::{Deal, Item, Items, Table, write_list};
pub(crate) use layout::Layout;
pub(crate) use manifest::{InputRecord, Manifest, Order, SummaryShape};
pub(crate) use output::{Checksum, Output, Target, place_of, with_suffix, write_file};
pub(crate) use reader::TableReader;
pub(crate) use request::Request;
pub(crate) use rows::{Fate, Plan, Row, Selection};
pub(crate) use summary::{Derived, Group, Groups, Summary, Tallies};
