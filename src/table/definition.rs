//! How a game describes a table: a stream of items, and how to fill each column for an item.

use std::fmt::{Display, Write};
use std::path::PathBuf;

use super::{Column, Cost, Kind, Layout, Summary};
use crate::crew::Context;
use crate::error::Result;

/// The question behind one row. It may also cache what several of its cells need.
pub(crate) trait Item: Send + 'static {
    /// Appends bytes that tell this item from any other that the user's input could hold in its
    /// place. Saved work stores their digest, so they must never change. An item that follows from
    /// the request alone appends nothing.
    fn identify(&self, _bytes: &mut Vec<u8>) {}

    /// The memory that the item holds outside itself while it waits for a worker.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// Items in the order of their rows. A skippable error stands for one bad item.
pub(crate) type Items<I> = Box<dyn Iterator<Item = Result<I>> + Send>;

/// Appends a cell's text. The error that [`crate::crew::Stopped`] becomes makes the row unknown;
/// any other ends the run.
type Fill<I> = Box<dyn Fn(&mut I, &Context, &mut String) -> Result<()> + Send + Sync>;

pub(super) enum Source<I> {
    Id,
    Nodes,
    Seconds,
    Item(Fill<I>),
}

pub(super) struct Field<I> {
    pub source: Source<I>,
    pub cost: Cost,
    pub shown: bool,
}

/// How items are dealt to shards, and so how the shards' rows are put back in order.
pub(crate) enum Deal<I> {
    /// In runs of neighbours.
    Blocks,
    /// One each in turn. The table must show the `id` column.
    Singly,
    /// Items with the same `turn` go together. The rows must be sorted by these shown columns.
    ByTurn { turn: fn(&I) -> u64, sorted_by: &'static [&'static str] },
}

/// A table that is yet to be solved.
///
/// A cell is computed only if it is shown, or a condition or a summary reads it, and at most once.
pub(crate) struct Table<I> {
    pub(super) columns: Vec<Column>,
    pub(super) fields: Vec<Field<I>>,
    pub(super) items: Items<I>,
    /// The number of items, if it is known in advance.
    pub count: Option<u64>,
    /// The files that the items are read from; `-` is standard input.
    pub files: Vec<PathBuf>,
    /// What `--summary` gives.
    pub summary: Option<Summary>,
    pub deal: Deal<I>,
    pub layout: Layout,
}

impl<I: Item> Table<I> {
    pub fn new(items: Items<I>) -> Self {
        Self {
            columns: Vec::new(),
            fields: Vec::new(),
            items,
            count: None,
            files: Vec::new(),
            summary: None,
            deal: Deal::Blocks,
            layout: Layout::Csv,
        }
    }

    /// Adds the column `id`, and deals the items singly, which balances shards best.
    pub fn add_id(&mut self) {
        let column = Column::new("id", Kind::Integer, "The row's number in the whole request, from 0");
        self.add_field(column, Field { source: Source::Id, cost: Cost::Given, shown: true });
        self.deal = Deal::Singly;
    }

    /// Adds a column that is shown.
    pub fn add(
        &mut self,
        column: Column,
        cost: Cost,
        fill: impl Fn(&mut I, &Context, &mut String) -> Result<()> + Send + Sync + 'static,
    ) {
        self.add_optional(true, column, cost, fill);
    }

    /// Adds a column that conditions and summaries can read even when it is not `shown`.
    pub fn add_optional(
        &mut self,
        shown: bool,
        column: Column,
        cost: Cost,
        fill: impl Fn(&mut I, &Context, &mut String) -> Result<()> + Send + Sync + 'static,
    ) {
        self.add_field(column, Field { source: Source::Item(Box::new(fill)), cost, shown });
    }

    /// Adds a shown column that is part of the question.
    pub fn add_given(&mut self, column: Column, fill: impl Fn(&mut I, &mut String) + Send + Sync + 'static) {
        self.add(column, Cost::Given, move |item, _, cell| {
            fill(item, cell);
            Ok(())
        });
    }

    pub(super) fn add_field(&mut self, column: Column, field: Field<I>) {
        self.columns.push(column);
        self.fields.push(field);
    }
}

/// Appends values to a cell with spaces between them. An `Option` is a list of at most one.
pub(crate) fn write_list<T: Display>(cell: &mut String, values: impl IntoIterator<Item = T>) {
    for (index, value) in values.into_iter().enumerate() {
        let space = if index == 0 { "" } else { " " };
        // Writing to a string cannot fail.
        let _ = write!(cell, "{space}{value}");
    }
}
