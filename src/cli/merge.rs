//! `wintable merge`

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use wintable_base::{Error, Result, refuse};
use wintable_batch::{Merge, Replacing, Status};
use wintable_rows::DERIVED;
use wintable_rows::col::certifier::copy_certificates;
use wintable_store::{Manifest, Target, require_own_table};
use wintable_theorem::copy_theorems;

use super::{Action, Ending};
use crate::request::{Caller, normalise};

/// Join the shards of a table, or of a study, into what an unsharded run writes
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  wintable col table cycle --n 3..20 --shard 0/2 -o part-0.csv
  wintable col table cycle --n 3..20 --shard 1/2 -o part-1.csv
  wintable merge part-0.csv part-1.csv -o cycles.csv")]
pub(super) struct Args {
    /// The parts, in any order: tables, or the folders of a study's shards
    #[arg(required = true)]
    parts: Vec<PathBuf>,
    /// Where the table, or the study's folder, goes [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Add up summaries of different inputs
    #[arg(long)]
    add: bool,
    /// Replace the old table even if it is edited or has more
    #[arg(long)]
    restart: bool,
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let is_study =
            |part: &PathBuf| part.is_dir() && part.extension().is_none_or(|ending| ending != "work");
        let replacing =
            Replacing { normalise, restart: self.restart, is_named: !self.parts.iter().any(is_study) };
        let write = |merge: Merge, path: Option<&Path>| {
            let totals = merge.write(Target::new(path)?, DERIVED, replacing, &caller.console)?;
            Ok(Ending::of_table(totals, caller))
        };
        let check = |parts: &[PathBuf]| {
            let _status = Status::of(&caller.console, "checking the parts");
            Merge::check(parts, self.add, normalise)
        };
        if replacing.is_named {
            return write(check(&self.parts)?, self.output.as_deref());
        }
        let Some(folder) = &self.output else {
            refuse!("the parts are folders, so -o must name a folder too")
        };
        let mut names = BTreeSet::new();
        for part in &self.parts {
            names.extend(tables_in(part)?);
        }
        let check = |name| check(&self.parts.iter().map(|part| part.join(name)).collect::<Vec<_>>());
        let merges = names.iter().map(check).collect::<Result<Vec<_>>>()?;
        for (name, merge) in names.iter().zip(&merges) {
            merge.check_target(&Target::new(Some(&folder.join(name)))?, replacing)?;
            require_own_table(&folder.join(name), merge.header())?;
        }
        std::fs::create_dir_all(folder).map_err(|cause| Error::writing(folder.display(), cause))?;
        copy_certificates(&self.parts, folder, !self.restart && merges.iter().any(Merge::has_unknown_rows))?;
        copy_theorems(&self.parts, folder)?;
        names.iter().zip(merges).try_fold(Ending::Done, |ending, (name, merge)| {
            write(merge, Some(&folder.join(name))).map(|own| ending.max(own))
        })
    }
}

/// The names of the tables that a study has written or begun.
fn tables_in(folder: &Path) -> Result<Vec<OsString>> {
    let mut names = Vec::new();
    for entry in folder.read_dir().map_err(|cause| Error::reading(folder.display(), cause))? {
        let path = entry.map_err(|cause| Error::reading(folder.display(), cause))?.path();
        if path.extension().is_some_and(|ending| ending == "work") {
            names
                .extend(path.file_stem().filter(|&stem| stem != crate::study::WORK_NAME).map(OsString::from));
        } else if Manifest::path_beside(&path).exists() {
            names.extend(path.file_name().map(OsString::from));
        }
    }
    let is_proof = |name: &OsString| Path::new(name).extension().is_some_and(|ending| ending == "proof");
    if names.is_empty() {
        refuse!("{} holds no table", folder.display());
    }
    names.retain(|name| !is_proof(name));
    Ok(names)
}
