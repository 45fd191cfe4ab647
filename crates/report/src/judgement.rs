//! What the rows of a table say about a study's claim.

use std::fmt;
use std::path::Path;

use csv::StringRecord;
use wintable_base::Result;
use wintable_graph::families::parameter;
use wintable_store::{Claim, Column, Kind, Manifest, TableReader};

use crate::facts::UNIT_WIDTH;
use crate::level::{Extent, Level};

/// The columns that measure a row in any family.
const SIZE_COLUMNS: [&str; 2] = ["n", "ply"];

/// The verdict on a claim. It prints as one line.
#[derive(Debug, Default)]
pub struct Judgement {
    claim: String,
    /// The solved rows that a rule applies to, and those of them that break one.
    pub(crate) checked: u64,
    pub(crate) failures: u64,
    pub(crate) unknown: u64,
    /// How far the checked rows go in each parameter, and last in `n` or `ply`.
    pub(crate) extents: Vec<(String, Extent)>,
    pub(crate) counterexample: Option<Breach>,
    /// Why no row was looked at.
    obstacle: Option<&'static str>,
}

/// A row that breaks a rule.
#[derive(Debug)]
pub(crate) struct Breach {
    pub rule: String,
    cells: Vec<(Column, String)>,
}

impl Judgement {
    /// Judges a claim by a table or some of its shards, each of which its manifest must describe.
    pub fn of(claim: &Claim, parts: &[(&Path, &Manifest)]) -> Result<Self> {
        let mut judgement = Self { claim: claim.text.trim_end_matches('.').to_owned(), ..Self::default() };
        let has_provisional_rows = |manifest: &Manifest| {
            manifest.shard.is_some_and(|shard| shard.count > 1)
                && (manifest.summary.is_some() || manifest.request.has("first"))
        };
        if parts.iter().any(|(_, manifest)| has_provisional_rows(manifest)) {
            judgement.obstacle = Some("Its table's rows are not final until the shards are merged");
            return Ok(judgement);
        }
        parts.iter().try_for_each(|(table, manifest)| judgement.read(claim, table, manifest))?;
        Ok(judgement)
    }

    pub(crate) fn hindered_by(obstacle: &'static str) -> Self {
        Self { obstacle: Some(obstacle), ..Self::default() }
    }

    pub fn is_contradicted(&self) -> bool {
        self.counterexample.is_some()
    }

    /// Why no row was checked, if none was.
    pub(crate) fn cause(&self) -> &'static str {
        self.obstacle.unwrap_or("No solved row bears on it")
    }

    fn read(&mut self, claim: &Claim, table: &Path, manifest: &Manifest) -> Result<()> {
        let header = &manifest.columns;
        let rules = claim.rules(header).map_err(|error| error.at(Manifest::path_beside(table).display()))?;
        let columns = claim.columns(header);
        let (unknown, hidden) = (own_position(header, "unknown"), &columns[header.len()..]);
        let params = own_position(header, "params");
        let measured: Vec<_> = measures(claim, &columns).collect();
        if self.extents.is_empty() {
            self.extents =
                measured.iter().map(|&index| (columns[index].name.clone(), Extent::default())).collect();
        }
        let (mut reader, mut row) = (TableReader::described_by(table, manifest)?, StringRecord::new());
        while reader.read(&mut row)? {
            // A row that ran out of time neither supports a claim nor contradicts it.
            let is_unfinished = match unknown {
                Some(index) => &row[index] != "0",
                None => header.iter().zip(&row).any(|(column, cell)| column.is_gap(cell)),
            };
            if manifest.unknown > 0 && is_unfinished {
                self.unknown += 1;
                continue;
            }
            let params = params.map_or("", |index| &row[index]).to_owned();
            row.extend(hidden.iter().map(|column| parameter(&params, &column.name).unwrap_or_default()));
            let mut rules = rules.iter().filter(|rule| rule.given.hold(&row)).peekable();
            if rules.peek().is_none() {
                continue;
            }
            self.checked += 1;
            for (&index, (_, extent)) in measured.iter().zip(&mut self.extents) {
                extent.extend(Level::of(&row[index]));
            }
            if let Some(rule) = rules.find(|rule| !rule.then.hold(&row)) {
                self.failures += 1;
                // Ids give the order of the whole table, whichever shard is read first.
                let id = own_position(header, "id").and_then(|index| row[index].parse::<u64>().ok());
                if self.counterexample.as_ref().is_none_or(|first| id < first.own("id").parse().ok()) {
                    let cells = header.iter().cloned().zip(row.iter().map(str::to_owned)).collect();
                    self.counterexample = Some(Breach { rule: rule.text.clone(), cells });
                }
            }
        }
        Ok(())
    }
}

/// A column of the user's, or of a group's smallest row, does not mean what its name does here.
fn own_position(columns: &[Column], name: &str) -> Option<usize> {
    columns.iter().position(|column| column.name == name && !column.kept && !column.smallest)
}

/// The columns whose values say how far a claim was checked.
fn measures(claim: &Claim, columns: &[Column]) -> impl Iterator<Item = usize> {
    let names = claim.parameters.iter().map(|column| column.name.as_str()).chain(["board_size"]);
    let names = names.filter(|&name| name != UNIT_WIDTH);
    let is_kept_number = |&index: &usize| {
        let Column { kept, kind, ref name, .. } = columns[index];
        kept && matches!(kind, Kind::Integer | Kind::Number) && !SIZE_COLUMNS.contains(&name.as_str())
    };
    (names.filter_map(|name| own_position(columns, name)))
        .chain((0..columns.len()).filter(is_kept_number))
        .chain(SIZE_COLUMNS.into_iter().find_map(|name| own_position(columns, name)))
}

impl Breach {
    /// The cell of one of wintable's own columns; empty if there is none.
    pub fn own(&self, name: &str) -> &str {
        self.cells.iter().find(|(column, _)| column.name == name && !column.kept).map_or("", |cell| &cell.1)
    }

    /// The names and contents of the cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = (&str, &str)> {
        self.cells.iter().filter(|cell| !cell.1.is_empty()).map(|(column, cell)| (&*column.name, &**cell))
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { claim, checked, unknown, .. } = self;
        if let Some(breach) = &self.counterexample {
            let cells: Vec<_> = breach.filled().map(|(name, cell)| format!("{name}={cell}")).collect();
            let (rule, cells) = (&breach.rule, cells.join(", "));
            return write!(f, "CONTRADICTED: {claim}. Counterexample: expected {rule}, but found {cells}.");
        }
        match checked {
            0 => write!(f, "Not checked: {claim}. {}", self.cause())?,
            _ => write!(f, "Holds: {claim}. Rows checked: {checked}")?,
        }
        if let Some((name, extent)) = self.extents.last().filter(|last| SIZE_COLUMNS.contains(&&*last.0))
            && let Some((low, high)) = extent.ends()
        {
            write!(f, ", {name} = {low}..{high}")?;
        }
        if *unknown > 0 {
            write!(f, "; left out as unknown: {unknown}")?;
        }
        write!(f, ".")
    }
}
