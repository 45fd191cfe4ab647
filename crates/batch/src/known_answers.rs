//! Compares a new table with an older one of the same request. The new run may have run out of time on a row
//! that the old one solved, and that answer must not be lost.

use std::path::Path;

use csv::StringRecord;
use rustc_hash::FxHashMap;
use wintable_base::Result;
use wintable_store::{Column, Gap, Manifest, Order, Output, TableReader, UNKNOWN};

use crate::span::append_blocks;

/// Tells the cells that say what a row is about from its answers, and a missing answer from a found one.
pub(crate) struct RowShape {
    columns: Vec<Column>,
    /// The cells before the first answer say which graph or position a row is about.
    question_cells: usize,
}

impl RowShape {
    pub fn of(columns: &[Column]) -> Self {
        let first_answer = columns.iter().position(|column| !column.gap.is_unmarked());
        Self { columns: columns.into(), question_cells: first_answer.unwrap_or(columns.len()) }
    }

    pub fn may_be_unfinished(&self, row: &StringRecord) -> bool {
        let cells = || self.columns.iter().zip(row);
        let mut group = cells().filter(|(column, _)| column.gap == Gap::Group).peekable();
        (group.peek().is_some() && group.all(|(_, cell)| cell.is_empty()))
            || cells().any(|(column, cell)| column.gap != Gap::Group && column.is_gap(cell))
    }

    /// Whether `other` has an answer that `row`, which asks the same, lacks.
    pub fn knows_less(&self, row: &StringRecord, other: &StringRecord) -> bool {
        self.knowledge(row).zip(self.knowledge(other)).any(|(own, others)| own < others)
    }

    /// A rank for each cell, the higher the more it says. An empty cell may be an answer, such as a list of
    /// no moves, but only in a row that has its main answer.
    fn knowledge(&self, row: &StringRecord) -> impl Iterator<Item = u8> {
        let mut cells = self.columns.iter().zip(row);
        let lacks_main_answer = cells.any(|(column, cell)| column.gap == Gap::Word && cell == UNKNOWN);
        row.iter().map(move |cell| match cell {
            "" if lacks_main_answer => 0,
            UNKNOWN => 1,
            "" => 2,
            _ => 3,
        })
    }

    fn question(&self, row: &StringRecord) -> String {
        row.iter().take(self.question_cells).collect::<Vec<_>>().join(",")
    }
}

/// A table's file with its manifest.
#[derive(Clone, Copy)]
pub(crate) struct StoredTable<'a> {
    pub path: &'a Path,
    pub manifest: &'a Manifest,
}

impl StoredTable<'_> {
    fn rows(self) -> Result<impl Iterator<Item = Result<StringRecord>>> {
        let mut reader = TableReader::described_by(self.path, self.manifest)?;
        Ok(std::iter::from_fn(move || {
            let mut row = StringRecord::new();
            reader.read(&mut row).map(|is_read| is_read.then_some(row)).transpose()
        }))
    }

    /// For a summary, each group's count in this column.
    fn counts(self, column: usize) -> Result<FxHashMap<Vec<String>, u64>> {
        let keys = self.manifest.summary.as_ref().map_or(0, |summary| summary.keys);
        let named = self.manifest.columns[..keys].iter().take_while(|key| !key.smallest).count();
        let count = |row: StringRecord| {
            let count = row.get(column).and_then(|cell| cell.parse().ok());
            (row.iter().take(named).map(String::from).collect(), count.unwrap_or(0))
        };
        self.rows()?.map(|row| row.map(count)).collect()
    }

    /// Whether some group of this summary counts more in this column than in the `other`.
    fn counts_more(self, other: Self, column: usize) -> Result<bool> {
        let others = other.counts(column)?;
        Ok(self.counts(column)?.iter().any(|(group, count)| count > others.get(group).unwrap_or(&0)))
    }

    /// Whether this table could be what the first items of the `other` give.
    pub fn is_start_of(self, other: Self) -> Result<bool> {
        if let Some(summary) = &self.manifest.summary {
            return self.counts_more(other, summary.keys).map(|has_more| !has_more);
        }
        let (shape, mut others) = (RowShape::of(&self.manifest.columns), other.rows()?);
        for row in self.rows()? {
            if Some(shape.question(&row?)) != others.next().transpose()?.map(|row| shape.question(&row)) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// What an old table knows about the rows that a new one of the same request has left unfinished.
pub(crate) struct KnownAnswers<'a> {
    new: StoredTable<'a>,
    old: StoredTable<'a>,
    shape: RowShape,
    /// For each unfinished row of the new table, by its question: the old table's row. `None` where the old run
    /// found that `--where` drops it.
    old_rows: FxHashMap<String, Option<StringRecord>>,
}

impl<'a> KnownAnswers<'a> {
    pub fn gather(new: StoredTable<'a>, old: StoredTable<'a>) -> Result<Self> {
        let (shape, mut old_rows) = (RowShape::of(&new.manifest.columns), FxHashMap::default());
        if new.manifest.summary.is_none() && old.manifest.unknown > 0 {
            for row in new.rows()? {
                let row = row?;
                old_rows.extend(shape.may_be_unfinished(&row).then(|| (shape.question(&row), None)));
            }
            for row in old.rows()? {
                let row = row?;
                if let Some(best) = old_rows.get_mut(&shape.question(&row))
                    && best.as_ref().is_none_or(|best| shape.knows_less(best, &row))
                {
                    *best = Some(row);
                }
            }
        }
        Ok(Self { new, old, shape, old_rows })
    }

    /// Whether the new table lacks something that the old one knows.
    pub fn would_be_lost(&self) -> Result<bool> {
        let Self { new, old, .. } = *self;
        if new.manifest.unknown > old.manifest.unknown {
            return Ok(true);
        } else if new.manifest.summary.is_some() {
            let unknown = new.manifest.columns.iter().rposition(|column| column.name == UNKNOWN);
            return unknown.map_or(Ok(false), |column| new.counts_more(old, column));
        }
        for row in new.rows()? {
            let row = row?;
            if self.best(&row) != Some(&row) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the old answers can be copied into the new table. A summary's counts cannot be split into rows,
    /// and with `--first` the two tables may list different items. If the old table is finished, it simply
    /// stays.
    pub fn can_be_copied(&self) -> bool {
        let new = self.new.manifest;
        new.summary.is_none() && !new.request.has("first") && self.old.manifest.unknown > 0
    }

    /// Of `row` and the old table's, the one with more answers. `None` if the old run found that `--where`
    /// drops it.
    fn best<'r>(&'r self, row: &'r StringRecord) -> Option<&'r StringRecord> {
        let request = &self.new.manifest.request;
        match self.old_rows.get(&self.shape.question(row)).filter(|_| self.shape.may_be_unfinished(row)) {
            Some(Some(old)) if self.shape.knows_less(row, old) => Some(old),
            Some(None) if request.has("where") && !request.has("first") => None,
            _ => Some(row),
        }
    }

    /// Writes the new table with the old one's better rows. Returns its manifest, but for the checksum.
    pub fn copy_into(&self, output: &mut Output) -> Result<Manifest> {
        let new = self.new.manifest;
        let (mut rows, mut unknown, mut blocks) = (0, 0, Vec::new());
        let listed = if let Some(Order::Blocks(listed)) = &new.order { &listed[..] } else { &[] };
        let mut block_of_row = listed.iter().flat_map(|&(block, rows)| (0..rows).map(move |_| (block, 1)));
        let mut keep = |row: StringRecord| {
            let (block, best) = (block_of_row.next(), self.best(&row)?);
            rows += 1;
            unknown += u64::from(self.shape.may_be_unfinished(best));
            append_blocks(&mut blocks, block.as_slice());
            Some(best.iter().map(String::from).collect::<Vec<_>>())
        };
        new.layout.write(
            output,
            &new.columns,
            self.new.rows()?.filter_map(|row| row.map(&mut keep).transpose()),
        )?;
        let order = if listed.is_empty() { new.order.clone() } else { Some(Order::Blocks(blocks)) };
        Ok(Manifest {
            rows,
            unknown: unknown.min(new.unknown).min(self.old.manifest.unknown),
            order,
            ..new.clone()
        })
    }
}
