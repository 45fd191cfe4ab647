//! From an item to its row: which cells are computed, in what order, and whether the row is kept.

use std::sync::Arc;
use std::time::Instant;

use smallvec::SmallVec;
use wintable_base::checkpoint::Resumable;
use wintable_base::feed::Feed;
use wintable_base::workers::Context;
use wintable_base::{ErrorKind, Result, refuse};
use wintable_store::{Column, Conditions, Cost, Gap, Kind, Layout, SummaryLayout, UNKNOWN, find_column};

use super::definition::{CellSource, Field};
use super::summary::THEN_SMALLEST;
use super::{AnyItem, AnyTable, Derived, Item, Sharding, Summary, Tallies, write_list};

/// What the user wants of a table, whatever its game.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub conditions: Option<String>,
    pub summary: bool,
    pub by: Vec<String>,
    pub smallest: bool,
    pub canonical: bool,
    pub unique: bool,
    pub stats: bool,
}

/// A table with a [`Selection`] applied, ready for the workers.
pub(crate) struct Plan {
    columns: Vec<Column>,
    fields: Vec<Field>,
    /// Cheapest first.
    conditions: Conditions,
    /// The columns that a kept row needs, cheapest first.
    needed: Vec<usize>,
    shown: Vec<usize>,
    counting: Option<Counting>,
    /// The column that `--unique` compares.
    class: Option<usize>,
    is_timed: bool,
    pub solvers: Vec<Arc<dyn Resumable>>,
    pub sharding: Sharding,
    pub layout: Layout,
}

struct Counting {
    summary: Summary,
    keys: Vec<Key>,
    reads: Vec<usize>,
}

/// A column of the rows that a summary groups by, or shows for each group's smallest row.
#[derive(Clone, Copy)]
struct Key {
    column: usize,
    /// Whether its cells are left empty.
    is_blank: bool,
    /// Whether it describes the group's smallest row.
    is_smallest: bool,
}

/// How to count a summary from finished rows, by the names of their columns.
pub(crate) struct RowCounter {
    /// A column's name, or else the cell that every row has here.
    pub keys: Vec<Result<String, &'static str>>,
    pub reads: Vec<String>,
    pub count: fn(&[&str], &[&str], &mut Tallies),
    pub derived: Option<&'static Derived>,
    pub layout: SummaryLayout,
}

/// A worker's cells, reused from row to row.
#[derive(Default)]
pub(crate) struct RowCells {
    cells: Vec<String>,
    states: Vec<State>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unasked,
    Found,
    /// Its search was stopped.
    Missing,
}

/// What became of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowOutcome {
    Kept,
    /// A condition does not hold.
    Dropped,
    /// Its search was stopped. The row is kept, since it may be one that the conditions ask for.
    Unknown,
}

impl Plan {
    pub fn new(mut table: AnyTable, selection: &Selection) -> Result<(Self, Feed<AnyItem>)> {
        if selection.stats {
            let field = |source| Field { source, cost: Cost::Solved, shown: true };
            table.add_field(
                Column::new("nodes", Kind::Integer, "Positions searched"),
                field(CellSource::Nodes),
            );
            table.add_field(Column::new("seconds", Kind::Number, "Time taken"), field(CellSource::Seconds));
        }
        let AnyTable { columns, mut fields, items, solvers, summary, sharding, layout, .. } = table;
        let class = columns.iter().position(|column| column.name == "canonical");
        match class {
            Some(class) => fields[class].shown |= selection.canonical,
            None if selection.canonical || selection.unique => {
                refuse!("this table has no canonical key, so it takes neither --canonical nor --unique")
            }
            None => {}
        }
        let parse = |text| Conditions::parse(text, &columns).map_err(|error| error.at("--where"));
        let mut conditions = selection.conditions.as_deref().map(parse).transpose()?.unwrap_or_default();
        conditions
            .0
            .sort_by_key(|condition| condition.columns().map(|index| (fields[index].cost, index)).max());
        let counting = match summary {
            _ if !selection.summary => None,
            Some(summary) => Some(Counting::new(summary, selection, &columns)?),
            None => refuse!("this table has no summary"),
        };
        let shown: Vec<_> = (0..fields.len()).filter(|&index| fields[index].shown).collect();
        let mut needed = counting.as_ref().map_or(shown.clone(), Counting::needed);
        needed.sort_by_key(|&index| (fields[index].cost, index));
        let class = class.filter(|_| selection.unique);
        let plan = Self {
            columns,
            fields,
            conditions,
            needed,
            shown,
            counting,
            class,
            is_timed: selection.stats,
            solvers,
            sharding,
            layout,
        };
        let header = plan.header();
        if let Some(twice) = header.iter().find(|a| header.iter().filter(|b| a.name == b.name).count() > 1) {
            refuse!("--by: the summary would have two columns named {}", twice.name);
        }
        Ok((plan, items))
    }

    /// The columns of the file: the summary's, if one was asked for.
    pub fn header(&self) -> Vec<Column> {
        let Some(Counting { summary, keys, .. }) = &self.counting else {
            return self.shown.iter().map(|&index| self.columns[index].clone()).collect();
        };
        let keys = keys.iter().map(|key| {
            let column = self.columns[key.column].clone();
            match key.is_smallest {
                true => Column {
                    smallest: true,
                    meaning: format!("{}, of the group's smallest row", column.meaning),
                    ..column
                },
                false => column,
            }
        });
        let derived = summary.derived.map_or(Vec::new(), |derived| (derived.columns)());
        keys.chain(summary.own_keys.iter().chain(&summary.counters).cloned()).chain(derived).collect()
    }

    pub fn summary_layout(&self) -> Option<SummaryLayout> {
        self.counting.as_ref().map(|Counting { summary, keys, .. }| SummaryLayout {
            keys: keys.len() + summary.own_keys.len(),
            counters: summary.counters.len(),
            derived: summary.derived.map(|derived| derived.name.to_owned()),
        })
    }

    pub fn derived(&self) -> Option<&'static Derived> {
        self.counting.as_ref()?.summary.derived
    }

    pub fn row_counter(&self) -> Option<RowCounter> {
        let counting @ Counting { summary, reads, .. } = self.counting.as_ref()?;
        let name = |index: usize| self.columns[index].name.clone();
        Some(RowCounter {
            keys: counting.key_cells().map(|cell| cell.map(name)).collect(),
            reads: reads.iter().copied().map(name).collect(),
            count: summary.count,
            derived: summary.derived,
            layout: self.summary_layout()?,
        })
    }

    pub fn is_unique(&self) -> bool {
        self.class.is_some()
    }

    /// The key of the item's class, if only the first of each class is wanted.
    pub fn class_of<'w>(
        &self,
        item: &mut dyn Item,
        context: impl FnOnce() -> Context<'w>,
    ) -> Result<Option<String>> {
        let Some(CellSource::Item(fill)) = self.class.map(|index| &self.fields[index].source) else {
            return Ok(None);
        };
        let mut key = String::new();
        fill(item, &context(), &mut key)?;
        Ok(Some(key))
    }

    /// Computes the item's cells into `row`.
    pub fn fill(
        &self,
        id: u64,
        item: &mut dyn Item,
        context: &Context,
        row: &mut RowCells,
    ) -> Result<RowOutcome> {
        let started = self.is_timed.then(Instant::now);
        row.cells.resize_with(self.fields.len(), String::new);
        row.states.clear();
        row.states.resize(self.fields.len(), State::Unasked);
        let mut stopped = false;
        // Returns false for an answer that can no longer be had.
        let mut fill_cell = |row: &mut RowCells, index: usize| -> Result<bool> {
            let (cell, state) = (&mut row.cells[index], &mut row.states[index]);
            if *state != State::Unasked {
                return Ok(*state == State::Found);
            }
            cell.clear();
            *state = State::Found;
            match &self.fields[index].source {
                CellSource::Id => cell.push_str(itoa::Buffer::new().format(id)),
                CellSource::Nodes => write_list(cell, [context.nodes()]),
                CellSource::Seconds => {
                    write_list(cell, started.map(|at| format!("{:.6}", at.elapsed().as_secs_f64())))
                }
                CellSource::Item(_) if stopped && self.is_summary() && self.is_answer(index) => {
                    *state = State::Missing
                }
                // After the timeout this searches no more, but may still give an answer that was found for
                // another cell.
                CellSource::Item(fill) => match fill(item, context, cell) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => {
                        (stopped, *state) = (true, State::Missing)
                    }
                    result => result?,
                },
            }
            Ok(*state == State::Found)
        };
        for condition in &self.conditions.0 {
            let mut is_known = true;
            for index in condition.columns() {
                is_known &= fill_cell(row, index)?;
            }
            if is_known && !condition.holds(|index| &row.cells[index]) {
                return Ok(RowOutcome::Dropped);
            }
        }
        for &index in &self.needed {
            fill_cell(row, index)?;
        }
        if !stopped {
            return Ok(RowOutcome::Kept);
        }
        self.mark_gaps(row);
        Ok(RowOutcome::Unknown)
    }

    /// Fills the cells of a stopped row that have no answer, as their [`Gap`] says. The other answers stay, if
    /// some shown cell makes clear that the row is unfinished. In a summary, or if only a hidden cell is
    /// missing, none does, and all answers are blanked.
    fn mark_gaps(&self, RowCells { cells, states }: &mut RowCells) {
        let gap = |index: usize| self.columns[index].gap;
        let mut missing = self.needed.clone();
        missing.retain(|&index| states[index] == State::Missing);
        if self.is_summary() || missing.iter().all(|&index| gap(index).is_unmarked()) {
            missing = self.needed.iter().copied().filter(|&index| self.is_answer(index)).collect();
        }
        let lacks = |wanted| missing.iter().any(|&index| gap(index) == wanted);
        for &index in &self.needed {
            let text = match (gap(index), missing.contains(&index)) {
                (Gap::Word, true) => UNKNOWN,
                (Gap::List, true) if !lacks(Gap::Word) => UNKNOWN,
                (Gap::Group, _) if lacks(Gap::Group) => "",
                (_, true) => "",
                (_, false) => continue,
            };
            cells[index].replace_range(.., text);
        }
    }

    fn is_answer(&self, index: usize) -> bool {
        let field = &self.fields[index];
        field.cost >= Cost::Costly && matches!(field.source, CellSource::Item(_))
    }

    pub fn is_summary(&self) -> bool {
        self.counting.is_some()
    }

    /// The cells of a filled row that the table shows.
    pub fn shown_cells<'a>(&'a self, row: &'a RowCells) -> impl Iterator<Item = &'a str> + Clone {
        self.shown.iter().map(|&index| row.cells[index].as_str())
    }

    /// Counts a filled row for the summary.
    pub fn count(&self, row: &RowCells, tallies: &mut Tallies) {
        let Some(counting @ Counting { summary, reads, .. }) = &self.counting else { return };
        let cell = |index: usize| row.cells[index].as_str();
        let key: SmallVec<[_; 8]> =
            counting.key_cells().map(|key| key.map_or_else(|fixed| fixed, cell)).collect();
        let cells: SmallVec<[_; 8]> = reads.iter().map(|&index| cell(index)).collect();
        (summary.count)(&key, &cells, tallies);
    }
}

impl Counting {
    fn new(summary: Summary, selection: &Selection, columns: &[Column]) -> Result<Self> {
        let key = |name: &str, is_blank| {
            let column = find_column(columns, name).map_err(|error| error.at("--by"))?;
            Ok(Key { column, is_blank, is_smallest: false })
        };
        let mut keys: Vec<_> = match &selection.by[..] {
            [] => {
                summary.by.iter().map(|name| key(name, summary.blank.contains(name))).collect::<Result<_>>()
            }
            by => by.iter().map(|name| key(name, false)).collect(),
        }?;
        if selection.smallest && summary.smallest.is_empty() {
            refuse!("the rows of this table have no size, so it takes no --smallest");
        }
        for name in summary.smallest.iter().filter(|_| selection.smallest) {
            let column = find_column(columns, name)?;
            keys.retain(|key| !(key.is_blank && key.column == column));
            if keys.iter().all(|key| key.column != column) {
                keys.push(Key { column, is_blank: false, is_smallest: true });
            }
        }
        let reads = summary.reads.iter().map(|name| find_column(columns, name)).collect::<Result<_>>()?;
        Ok(Self { keys, reads, summary })
    }

    /// For each cell of the key that a row is counted under: its column, or else the cell itself.
    fn key_cells(&self) -> impl Iterator<Item = Result<usize, &'static str>> {
        let (named, smallest) = self.keys.split_at(self.keys.partition_point(|key| !key.is_smallest));
        let cell = |key: &Key| if key.is_blank { Err("") } else { Ok(key.column) };
        let mark = (!smallest.is_empty()).then_some(Err(THEN_SMALLEST));
        named.iter().map(cell).chain(mark).chain(smallest.iter().map(cell))
    }

    fn needed(&self) -> Vec<usize> {
        self.key_cells().flatten().chain(self.reads.iter().copied()).collect()
    }
}
