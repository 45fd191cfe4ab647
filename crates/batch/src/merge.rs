//! Joins the parts of a table into the bytes that an unsharded run writes.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use csv::StringRecord;
use wintable_base::{Error, Result, refuse};
use wintable_store::parts::{self, Part};
use wintable_store::{
    Column, Footprint, Kind, Manifest, Normaliser, Order, Output, SummaryLayout, TableReader, Target,
    WorkFolder, find_column,
};

use super::destination::{Destination, finish_draft};
use super::known_answers::RowShape;
use super::{Console, Replacing, Status, Totals};
use crate::table::{Derived, Tallies};

/// Parts that have been found to make up one table.
pub struct Merge {
    parts: Vec<Part>,
    whole: Manifest,
}

impl Merge {
    /// With `add`, the parts may be summaries of different inputs.
    pub fn check(paths: &[PathBuf], add: bool, normalise: Normaliser) -> Result<Self> {
        parts::check(paths, add, normalise).map(|(parts, whole)| Self { parts, whole })
    }

    pub fn header(&self) -> &[Column] {
        &self.whole.columns
    }

    pub fn has_unknown_rows(&self) -> bool {
        self.whole.unknown > 0
    }

    /// Refuses, without writing anything, an output that would replace what it must not.
    pub fn check_target(&self, target: &Target, replacing: Replacing) -> Result<()> {
        self.files(target.clone()).check()?;
        let check = |path| {
            Destination { path, replacing, console: &Console::default() }.check(&self.whole.request, None)
        };
        target.file().map_or(Ok(()), check)
    }

    fn files(&self, target: Target) -> Footprint {
        let inputs =
            self.parts.iter().flat_map(|part| [part.path.clone(), Manifest::path_beside(&part.path)]);
        Footprint { inputs: inputs.collect(), tables: vec![target], side_files: Vec::new() }
    }

    /// `known` lists every kind of derived column that a summary can have.
    pub fn write(
        self,
        target: Target,
        known: &[&Derived],
        replacing: Replacing,
        console: &Console,
    ) -> Result<Totals> {
        self.check_target(&target, replacing)?;
        let Self { parts, mut whole } = self;
        let Some(path) = target.file() else {
            let mut output = Output::create(target)?.for_table(whole.layout, &whole.columns)?;
            write(&parts, &mut whole, &mut output, known, &Status::default())?;
            return output.finish().map(|()| Totals::of(&whole));
        };
        let destination = Destination { path, replacing, console };
        WorkFolder::while_locked(path, |folder| {
            if whole.input.as_ref().is_some_and(|input| input.items == 0) {
                destination.refuse_empty_input(false)?;
            }
            let mut output = destination.draft(folder, whole.layout, &whole.columns)?;
            let status = Status::of(console, format!("merging rows into {}", path.display()));
            write(&parts, &mut whole, &mut output, known, &status)?;
            let (new, whole) = finish_draft(output, whole)?;
            destination.fill(folder, new, whole)
        })
    }
}

/// Writes the rows, and counts them in `whole`.
fn write(
    parts: &[Part],
    whole: &mut Manifest,
    output: &mut Output,
    known: &[&Derived],
    status: &Status,
) -> Result<()> {
    let (mut rows, mut unknown) = (0, 0);
    if let Some(shape) = &whole.summary {
        let find = |name: &String| {
            let derived = known.iter().find(|derived| derived.name == name);
            derived.copied().ok_or_else(|| Error::input("these summaries come from a newer wintable"))
        };
        let tallies = add_up(parts, shape)?;
        let summary =
            tallies.rows(&whole.columns[..shape.keys], shape.derived.as_ref().map(find).transpose()?);
        whole.layout.write(output, &whole.columns, summary.inspect(|_| rows += 1).map(Ok))?;
    } else {
        // Each shard has kept its own first rows, and the table's are among them.
        let first = whole.request.options.get("first").and_then(|values| values.first()?.parse().ok());
        let (mut merger, shape) = (Merger::open(parts)?, RowShape::of(&whole.columns));
        whole.layout.write_header(output, &whole.columns)?;
        let mut text = Vec::new();
        while first.is_none_or(|first: u64| rows < first)
            && let Some(row) = merger.row()
        {
            rows += 1;
            status.count(rows);
            unknown += u64::from(first.is_some() && shape.may_be_unfinished(row));
            text.clear();
            whole.layout.append_row(&mut text, row.iter());
            output.put(&text)?;
            merger.pass_row()?;
        }
        whole.unknown = first.map_or(whole.unknown, |_| unknown.min(whole.unknown));
    }
    whole.rows = rows;
    Ok(())
}

fn add_up(parts: &[Part], shape: &SummaryLayout) -> Result<Tallies> {
    let (mut tallies, mut row) = (Tallies::default(), StringRecord::new());
    for part in parts {
        let mut reader = TableReader::described_by(&part.path, &part.manifest)?;
        while reader.read(&mut row)? {
            let key: Vec<_> = row.iter().take(shape.keys).collect();
            let counts: Result<Vec<u64>, _> =
                row.iter().skip(shape.keys).take(shape.counters).map(str::parse).collect();
            tallies.add(&key, &counts.map_err(|cause| Error::reading(part.path.display(), cause))?);
        }
    }
    Ok(tallies)
}

/// The rows of all parts in their true order.
struct Merger<'a> {
    /// Those with rows left, sorted so that the next row is in the last.
    cursors: Vec<Cursor<'a>>,
    keys: Vec<(usize, Kind)>,
}

struct Cursor<'a> {
    path: &'a Path,
    reader: TableReader,
    row: StringRecord,
    /// The block of `row`, and `(block, rows)` for the rows after it.
    block: u64,
    blocks: Option<VecDeque<(u64, u64)>>,
}

impl<'a> Merger<'a> {
    fn open(parts: &'a [Part]) -> Result<Self> {
        let mut merger = Self { cursors: Vec::new(), keys: Vec::new() };
        for Part { path, manifest } in parts {
            let mut blocks = None;
            match &manifest.order {
                Some(Order::Blocks(list)) => blocks = Some(list.iter().copied().collect()),
                Some(Order::SortedBy(names)) => {
                    let key = |name: &String| {
                        find_column(&manifest.columns, name).map(|i| (i, manifest.columns[i].kind))
                    };
                    merger.keys = names.iter().map(key).collect::<Result<_>>()?;
                }
                None => {}
            }
            let reader = TableReader::described_by(path, manifest)?;
            merger.advance(Cursor { path, reader, row: StringRecord::new(), block: 0, blocks })?;
        }
        Ok(merger)
    }

    /// The next row of the table.
    fn row(&self) -> Option<&StringRecord> {
        self.cursors.last().map(|cursor| &cursor.row)
    }

    fn pass_row(&mut self) -> Result<()> {
        self.cursors.pop().map_or(Ok(()), |cursor| self.advance(cursor))
    }

    /// Moves a cursor to its next row, and puts it in its place if there is one.
    fn advance(&mut self, mut cursor: Cursor<'a>) -> Result<()> {
        if !cursor.reader.read(&mut cursor.row)? {
            return Ok(());
        }
        if let Some(blocks) = &mut cursor.blocks {
            let Some((block, rows @ 1..)) = blocks.pop_front() else {
                refuse!("{} has more rows than the JSON file beside it lists", cursor.path.display());
            };
            cursor.block = block;
            if rows > 1 {
                blocks.push_front((block, rows - 1));
            }
        }
        let index = self.cursors.partition_point(|other| self.compare(other, &cursor).is_gt());
        self.cursors.insert(index, cursor);
        Ok(())
    }

    fn compare(&self, a: &Cursor, b: &Cursor) -> Ordering {
        let cells = |index| (a.row.get(index).unwrap_or(""), b.row.get(index).unwrap_or(""));
        let mut orders = self.keys.iter().map(|&(index, kind)| kind.compare(cells(index).0, cells(index).1));
        orders.find(|order| order.is_ne()).unwrap_or(a.block.cmp(&b.block))
    }
}
