//! How a game describes a table: a stream of items, and how to fill each column for an item.

use std::any::Any;
use std::fmt::{Display, Write};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::sync::Arc;

use wintable_base::Result;
use wintable_base::checkpoint::Resumable;
use wintable_base::feed::{Feed, Piece};
use wintable_base::workers::Context;
use wintable_store::{Column, Cost, Gap, Kind, Layout};

use super::Summary;

/// The graph, position or game behind one row. It may also cache what several of its cells need.
pub trait Item: Any + Send {
    /// Appends bytes that tell this item from any other that the user's input could hold in its
    /// place. Saved work stores their digest, so they must never change. An item that follows from
    /// the request alone appends nothing.
    fn identify(&self, _bytes: &mut Vec<u8>) {}

    /// The memory that the item holds outside itself while it waits for a worker.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// Whether its search may need far more stack and scratch space than a worker usually has.
    fn is_large(&mut self) -> bool {
        false
    }
}

pub(crate) type AnyItem = Box<dyn Item>;

/// Appends a cell's text. The error that `Stopped` becomes leaves a [`Gap`]; any other ends the run.
type Fill = Box<dyn Fn(&mut dyn Item, &Context, &mut String) -> Result<()> + Send + Sync>;
type ShardKey = Box<dyn Fn(&dyn Item) -> u64 + Send + Sync>;

pub(super) enum CellSource {
    Id,
    Nodes,
    Seconds,
    Item(Fill),
}

pub(super) struct Field {
    pub source: CellSource,
    pub cost: Cost,
    pub shown: bool,
}

/// How items are divided among shards, and so how `merge` puts the rows back in order.
pub(crate) enum Sharding {
    /// In runs of neighbours.
    Blocks,
    /// One each in turn. The table must show the `id` column.
    Singly,
    /// See [`Table::shard_by_key`].
    ByKey { shard_key: ShardKey, sorted_by: &'static [&'static str] },
}

/// A table that is yet to be solved, whose items are of the type `I`.
///
/// A cell is computed only if it is shown, or a condition or a summary reads it, and at most once.
pub struct Table<I>(AnyTable, PhantomData<I>);

/// A [`Table`] whatever its items, so that the runner is compiled once for all games.
pub struct AnyTable {
    pub(super) columns: Vec<Column>,
    pub(super) fields: Vec<Field>,
    pub(super) items: Feed<AnyItem>,
    /// The number of items, if it is known in advance.
    pub count: Option<u64>,
    /// The files that the items are read from; `-` is standard input.
    pub files: Vec<PathBuf>,
    /// The files that are written as the items are read.
    pub side_files: Vec<PathBuf>,
    /// Puts the side files in place, once every item has been read and the input has proved to be whole.
    pub finish_side_files: Option<Box<dyn FnOnce() -> Result<()>>>,
    /// The manifest's `notes`, asked for once every item has been read.
    pub notes: Option<Box<dyn FnOnce() -> serde_json::Value>>,
    /// The solvers whose searches are saved with the work, so that a hard row can be resumed.
    pub solvers: Vec<Arc<dyn Resumable>>,
    /// What `--summary` gives.
    pub summary: Option<Summary>,
    pub(super) sharding: Sharding,
    pub layout: Layout,
}

const OWN_ITEMS: &str = "a table's functions are given only its own items";

impl<I: Item> Table<I> {
    /// `items` come in the order of their rows. A skippable error stands for one bad item.
    pub fn new(items: impl Iterator<Item = Result<I>> + Send + 'static) -> Self {
        Self::of_feed(Feed::singly(items), |_, item| item)
    }

    /// The item that `make` gives for each of `feed`, and for its id. The workers open the feed's lots.
    pub fn of_feed<T: 'static>(feed: Feed<T>, make: impl Fn(u64, T) -> I + Send + Sync + 'static) -> Self {
        let pieces = feed.map_items(move |id, seed| Ok(Box::new(make(id, seed)) as AnyItem)).into_pieces();
        // A lot counts as its items would, so that the rows that come of a full queue are bounded too.
        let pieces = pieces.map(|mut piece| {
            if let Piece::Lot(lot) = &mut piece {
                lot.bytes += lot.count * size_of::<I>();
            }
            piece
        });
        let table = AnyTable {
            columns: Vec::new(),
            fields: Vec::new(),
            items: Feed::new(pieces),
            count: None,
            files: Vec::new(),
            side_files: Vec::new(),
            finish_side_files: None,
            notes: None,
            solvers: Vec::new(),
            summary: None,
            sharding: Sharding::Blocks,
            layout: Layout::Csv,
        };
        Self(table, PhantomData)
    }

    /// Items with the same `shard_key` go to the same shard. The rows must be sorted by these shown columns.
    pub fn shard_by_key(&mut self, shard_key: fn(&I) -> u64, sorted_by: &'static [&'static str]) {
        let shard_key = move |item: &dyn Item| shard_key((item as &dyn Any).downcast_ref().expect(OWN_ITEMS));
        self.sharding = Sharding::ByKey { shard_key: Box::new(shard_key), sorted_by };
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
        mut column: Column,
        cost: Cost,
        fill: impl Fn(&mut I, &Context, &mut String) -> Result<()> + Send + Sync + 'static,
    ) {
        if cost >= Cost::Costly && column.gap.is_unmarked() && column.kind != Kind::Text {
            column.gap = Gap::Empty;
        }
        let fill = move |item: &mut dyn Item, context: &Context, cell: &mut String| {
            fill((item as &mut dyn Any).downcast_mut().expect(OWN_ITEMS), context, cell)
        };
        self.add_field(column, Field { source: CellSource::Item(Box::new(fill)), cost, shown });
    }

    /// Adds a shown column that is part of the question.
    pub fn add_given(&mut self, column: Column, fill: impl Fn(&mut I, &mut String) + Send + Sync + 'static) {
        self.add(column, Cost::Given, move |item, _, cell| {
            fill(item, cell);
            Ok(())
        });
    }
}

impl<I> Deref for Table<I> {
    type Target = AnyTable;

    fn deref(&self) -> &AnyTable {
        &self.0
    }
}

impl<I> DerefMut for Table<I> {
    fn deref_mut(&mut self) -> &mut AnyTable {
        &mut self.0
    }
}

impl<I> From<Table<I>> for AnyTable {
    fn from(table: Table<I>) -> Self {
        table.0
    }
}

impl AnyTable {
    /// Adds the column `id`, and deals the items singly, which balances shards best.
    pub fn add_id(&mut self) {
        let column = Column::new("id", Kind::Integer, "The row's number in the whole request, from 0");
        self.add_field(column, Field { source: CellSource::Id, cost: Cost::Given, shown: true });
        self.sharding = Sharding::Singly;
    }

    /// Whether there is a column of this name in any letter case, shown or not, or one that `--stats` adds.
    pub fn has_column(&self, name: &str) -> bool {
        let mut names = self.columns.iter().map(|column| column.name.as_str()).chain(["nodes", "seconds"]);
        names.any(|own| own.eq_ignore_ascii_case(name))
    }

    pub(super) fn add_field(&mut self, column: Column, field: Field) {
        self.columns.push(column);
        self.fields.push(field);
    }
}

/// Appends values to a cell with spaces between them. An `Option` is a list of at most one.
pub fn write_list<T: Display>(cell: &mut String, values: impl IntoIterator<Item = T>) {
    for (index, value) in values.into_iter().enumerate() {
        let space = if index == 0 { "" } else { " " };
        // Writing to a string cannot fail.
        let _ = write!(cell, "{space}{value}");
    }
}
