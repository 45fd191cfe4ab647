//! The files that a command reads and writes, checked against each other before anything is written.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use wintable_base::{Result, refuse};

use crate::{Column, Contents, Layout, Manifest, TableReader, Target, resolved};

/// The files of one table, or of all tables of a study.
#[derive(Clone, Debug, Default)]
pub struct Footprint {
    /// `-` is standard input.
    pub inputs: Vec<PathBuf>,
    pub tables: Vec<Target>,
    /// Other outputs, such as certificates.
    pub side_files: Vec<PathBuf>,
}

impl Footprint {
    pub fn extend(&mut self, other: &Self) {
        self.inputs.extend_from_slice(&other.inputs);
        self.tables.extend_from_slice(&other.tables);
        self.side_files.extend_from_slice(&other.side_files);
    }

    /// Refuses an output that would replace an input, another output, or a user's file that was not named.
    pub fn check(&self) -> Result<()> {
        let inputs: BTreeSet<_> = self.inputs.iter().collect();
        let side_files = self.side_files.iter().map(|path| Target::new(Some(path)));
        let mut outputs = [self.tables.clone(), side_files.collect::<Result<_>>()?].concat();
        for output in &outputs {
            output.refuse_to_replace(inputs.iter().copied())?;
        }
        for table in self.tables.iter().filter_map(Target::file) {
            Contents::TABLE.check_name(table)?;
            let manifest = Target::File(Manifest::path_beside(table));
            if manifest.find_among(inputs.iter().copied()).is_some() {
                refuse!(
                    "{} is an input, and the manifest of {} would replace it: name another output",
                    manifest.path().display(),
                    table.display()
                );
            }
            Manifest::require_place(table)?;
            outputs.push(manifest);
        }
        let mut places = BTreeSet::new();
        match outputs.iter().filter_map(Target::file).find(|path| !places.insert(resolved(path))) {
            Some(twice) => refuse!("two outputs would be written to {}: name another file", twice.display()),
            None => Ok(()),
        }
    }
}

/// For a table whose name we chose within the user's folder: what lies there must be a table of ours.
pub fn require_own_table(path: &Path, columns: &[Column]) -> Result<()> {
    let has_our_header = || {
        let header = TableReader::open(path, Layout::Csv).and_then(|mut table| table.header());
        header.is_ok_and(|header| header.iter().eq(columns.iter().map(|column| &column.name)))
    };
    if path.is_file() && !Manifest::is_beside(path) && !has_our_header() {
        refuse!("{} was not written by wintable: move it away, or name another folder", path.display());
    }
    Ok(())
}
