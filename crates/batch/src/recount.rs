//! A summary from the finished rows of the same request, so that nothing is solved twice.

use std::path::Path;

use csv::StringRecord;
use wintable_base::Result;
use wintable_store::{Manifest, TableReader, WorkFolder};

use crate::destination::finish_draft;
use crate::table::{RowCounter, Tallies};
use crate::{Job, Totals};

impl Job {
    /// Writes this summary by counting the table at `rows`, which is the same request without
    /// `summary`, `by` and `smallest`. Does nothing, and returns `None`, unless that gives just what solving would.
    pub fn count_rows(&self, rows: &Path) -> Result<Option<Totals>> {
        let (Some(counter), Some(destination)) = (&self.row_counter, self.settings.destination()) else {
            return Ok(None);
        };
        let of_rows = Manifest::read(rows)?;
        // Another timeout could solve other rows, and no rows, saved work or a side file need a real run.
        if of_rows.unknown + of_rows.skipped > 0
            || of_rows.rows == 0
            || !self.files.side_files.is_empty()
            || WorkFolder::beside(destination.path).exists()
        {
            return Ok(None);
        }
        let Some(tallies) = tally(counter, rows, &of_rows, self.settings.budget.summary())? else {
            return Ok(None);
        };
        WorkFolder::while_locked(destination.path, |folder| {
            let (mut output, mut rows) = (destination.draft(folder, of_rows.layout, &self.header)?, 0);
            let summary = tallies.rows(&self.header[..counter.layout.keys], counter.derived);
            of_rows.layout.write(&mut output, &self.header, summary.inspect(|_| rows += 1).map(Ok))?;
            let manifest = Manifest {
                command: self.settings.request.command_line(),
                request: self.settings.request.clone(),
                rows,
                columns: self.header.clone(),
                summary: Some(counter.layout.clone()),
                order: None,
                notes: None,
                claims: Vec::new(),
                ..of_rows
            };
            let (new, manifest) = finish_draft(output, manifest)?;
            destination.fill(folder, new, manifest).map(Some)
        })
    }
}

/// `None` if the rows lack a column that is counted, or their groups take more than `most_bytes`.
fn tally(
    counter: &RowCounter,
    rows: &Path,
    manifest: &Manifest,
    most_bytes: usize,
) -> Result<Option<Tallies>> {
    let index_of = |name: &String| manifest.columns.iter().position(|column| column.name == *name);
    let key = |key: &Result<String, &'static str>| match key {
        Ok(name) => index_of(name).map(Ok),
        Err(fixed) => Some(Err(*fixed)),
    };
    let keys: Option<Vec<_>> = counter.keys.iter().map(key).collect();
    let reads: Option<Vec<_>> = counter.reads.iter().map(index_of).collect();
    let (Some(keys), Some(reads)) = (keys, reads) else { return Ok(None) };
    let (mut reader, mut row) = (TableReader::described_by(rows, manifest)?, StringRecord::new());
    let mut tallies = Tallies::default();
    while reader.read(&mut row)? {
        let key: Vec<_> =
            keys.iter().map(|index| index.map_or_else(|fixed| fixed, |index| &row[index])).collect();
        let cells: Vec<_> = reads.iter().map(|&index| &row[index]).collect();
        (counter.count)(&key, &cells, &mut tallies);
        if tallies.bytes() > most_bytes {
            return Ok(None);
        }
    }
    Ok(Some(tallies))
}
