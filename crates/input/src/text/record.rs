//! The cells of a table's row, by the names of their columns.

use std::sync::Arc;

use wintable_base::feed::Feed;
use wintable_base::{Error, Result};

use super::fields::essence;
use super::literal::Literal;

/// What an input holds, in order. After a skippable error more may follow.
pub struct Records<T> {
    /// The columns, as they are spelt, of a header or a first JSON object. Empty if this is no table.
    pub columns: Vec<String>,
    /// Each item, with its row if it stands in a table.
    pub items: Feed<(T, Option<Record>)>,
}

impl<T: 'static> Records<T> {
    pub(crate) fn new(
        columns: Vec<String>,
        items: impl Iterator<Item = Result<(T, Option<Record>)>> + Send + 'static,
    ) -> Self {
        Self { columns, items: Feed::singly(items) }
    }

    /// Items that stand in no table.
    pub(crate) fn bare(items: impl Iterator<Item = Result<T>> + Send + 'static) -> Self {
        Self::new(Vec::new(), items.map(|item| Ok((item?, None))))
    }

    /// Whether there is such a column, whatever its letter case and punctuation.
    pub fn has_column(&self, name: &str) -> bool {
        position(&self.columns, name).is_some()
    }

    pub fn without_rows(self) -> Feed<T> {
        self.items.map_items(|_, (item, _)| Ok(item))
    }
}

/// A row of CSV, or a JSON object.
#[derive(Clone, Debug)]
pub struct Record {
    columns: Arc<[String]>,
    /// All the cells in one string, since a large table pays for each allocation.
    cells: String,
    ends: Vec<usize>,
    file: Arc<str>,
    line: usize,
}

impl Record {
    pub(crate) fn new<C: AsRef<str>>(
        columns: Arc<[String]>,
        cells: &[C],
        file: &Arc<str>,
        line: usize,
    ) -> Self {
        let mut joined = String::with_capacity(cells.iter().map(|cell| cell.as_ref().len()).sum());
        let append = |cell: &C| {
            joined.push_str(cell.as_ref());
            joined.len()
        };
        let ends = cells.iter().map(append).collect();
        Self { columns, cells: joined, ends, file: file.clone(), line }
    }

    /// A null is an empty cell, and a list stays as it is written.
    pub(crate) fn of_object(object: Literal, file: &str, line: usize) -> Self {
        let cells: Vec<_> = object.items().take(MAX_COLUMNS).map(cell_of).collect();
        Self::new(keys(object).into(), &cells, &file.into(), line)
    }

    /// The row with these values as further columns.
    pub(crate) fn with(&self, values: &[(String, Literal)]) -> Self {
        let columns = self.columns.iter().chain(values.iter().map(|(name, _)| name)).cloned().collect();
        let own = self.cells().map(String::from);
        let cells: Vec<_> = own.chain(values.iter().map(|(_, value)| cell_of(*value))).collect();
        Self::new(columns, &cells, &self.file, self.line)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.columns.len()).map(|column| self.cell(column))
    }

    pub(crate) fn columns(&self) -> &[String] {
        &self.columns
    }

    pub(crate) fn cell(&self, column: usize) -> &str {
        let start = || column.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.ends.get(column).map_or("", |&end| &self.cells[start()..end])
    }

    /// The cell in this column, whatever its letter case and punctuation. `None` if there is no such column.
    pub fn get(&self, name: &str) -> Option<&str> {
        position(&self.columns, name).map(|column| self.cell(column))
    }

    /// The members of a cell that is written as a list, such as `[0, "Le Havre"]`.
    pub fn list(&self, name: &str) -> Option<Vec<String>> {
        let list = Literal::whole(self.get(name)?).filter(|list| list.source().starts_with('['))?;
        list.items().map(|item| item.scalar().map(String::from)).collect()
    }

    /// Marks an error as the fault of this row alone, and names its file and line.
    pub fn at_this_line(&self, error: Error) -> Error {
        at_line(error, &self.file, self.line)
    }
}

/// Marks an error as the fault of this line alone.
pub(crate) fn at_line(error: Error, file: &str, line: usize) -> Error {
    error.at(format_args!("{file}, line {line}")).skippable()
}

pub(crate) const MAX_COLUMNS: usize = 4096;

fn cell_of(value: Literal) -> String {
    match value.source() {
        "null" | "None" | "NaN" | "nan" => String::new(),
        source => value.scalar().map_or_else(|| source.to_owned(), String::from),
    }
}

/// The keys of a JSON object, which are its columns.
pub(crate) fn keys(object: Literal) -> Vec<String> {
    let key = |key: Option<Literal>| key.and_then(Literal::scalar).unwrap_or_default().into_owned();
    object.entries().take(MAX_COLUMNS).map(|(name, _)| key(name)).collect()
}

/// An exact match comes first, since `n` and `N` may both be there.
pub(crate) fn position(columns: &[String], name: &str) -> Option<usize> {
    // Most columns differ in their first letter, which is quick to see.
    let initial = |text: &str| text.bytes().next().filter(u8::is_ascii_alphabetic).map(|byte| byte | 32);
    let may_match = |column: &str| initial(column).zip(initial(name)).is_none_or(|(a, b)| a == b);
    let is_alike = |column: &String| may_match(column) && essence(column).eq(essence(name));
    columns.iter().position(|column| column == name).or_else(|| columns.iter().position(is_alike))
}
