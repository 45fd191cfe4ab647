//! The JSON file beside a table, which says what made the table and what it holds.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use wintable_base::{Error, Result, refuse};

use crate::{Checksum, Claim, Column, Layout, RequestRecord, Shard, migrations, with_suffix, write_file};

/// The contents of `FILE.json`; docs/formats.md explains each key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u32,
    /// The release that wrote the table.
    pub version: String,
    #[serde(flatten)]
    pub subject: Subject,
    pub command: String,
    pub request: RequestRecord,
    pub shard: Option<Shard>,
    /// Absent if `--first` ended the run, or the table adds up several inputs.
    pub input: Option<InputRecord>,
    pub rows: u64,
    pub unknown: u64,
    pub skipped: u64,
    #[serde(flatten)]
    pub checksum: Checksum,
    pub layout: Layout,
    pub columns: Vec<Column>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summary: Option<SummaryLayout>,
    /// How the rows of a shard go back among the others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub order: Option<Order>,
    /// For a sum of summaries, the digest of each request and input in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<String>,
    /// What the game has to say about the rows beyond their cells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<Json>,
    /// What a study claims about the rows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub claims: Vec<Claim>,
}

/// What a table is about, so that a program need not parse its command; docs/formats.md lists the values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Subject {
    pub game: String,
    pub kind: String,
    /// The family of its graphs, unless they are the user's own.
    pub family: Option<String>,
    /// The seed of its random graphs or states, if there is just one.
    pub seed: Option<u64>,
}

/// The whole input of a request, of which a shard solves a part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputRecord {
    pub items: u64,
    pub digest: String,
}

/// A summary has this many key columns, then this many counters, then the derived columns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SummaryLayout {
    pub keys: usize,
    pub counters: usize,
    pub derived: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    SortedBy(Vec<String>),
    /// `(block, rows)`: the whole table is all shards' blocks in ascending order.
    Blocks(Vec<(u64, u64)>),
}

impl Manifest {
    pub const FORMAT_VERSION: u32 = 1;
    /// Keeps a large file of the same name from filling the memory.
    const MAX_BYTES: u64 = 16 << 20;

    pub fn path_beside(table: &Path) -> PathBuf {
        with_suffix(table, ".json")
    }

    /// Reads the manifest beside `table`. The table itself may have changed since.
    pub fn read(table: &Path) -> Result<Self> {
        Self::read_file(&Self::path_beside(table))
    }

    pub fn read_file(path: &Path) -> Result<Self> {
        let json = Self::read_json(path)?;
        if json
            .get("format_version")
            .and_then(Json::as_u64)
            .is_some_and(|version| version > Self::FORMAT_VERSION.into())
        {
            refuse!("{} was written by a newer wintable: upgrade to read it", path.display());
        }
        let manifest =
            serde_json::from_value(json.into()).map_err(|cause| Error::reading(path.display(), cause));
        manifest.map(migrations::update_manifest)
    }

    fn read_json(path: &Path) -> Result<serde_json::Map<String, Json>> {
        let file = File::open(path).map_err(|cause| Error::reading(path.display(), cause))?;
        // An editor may have saved it with a byte-order mark.
        let text = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
        serde_json::from_reader(BufReader::new(text.take(Self::MAX_BYTES)))
            .map_err(|cause| Error::reading(path.display(), cause))
    }

    /// Whether a manifest of any release lies beside `table`.
    pub fn is_beside(table: &Path) -> bool {
        const KEYS: [&str; 4] = ["format_version", "command", "request", "sha256"];
        let path = Self::path_beside(table);
        path.is_file()
            && Self::read_json(&path).is_ok_and(|json| KEYS.iter().all(|&key| json.contains_key(key)))
    }

    /// The user names only the table, so its manifest may replace nothing but another manifest.
    pub fn require_place(table: &Path) -> Result<()> {
        let path = Self::path_beside(table);
        if path.symlink_metadata().is_ok() && !Self::is_beside(table) {
            refuse!(
                "{} was not written by wintable, and the manifest of {} would replace it: name another output, or move it away",
                path.display(),
                table.display()
            );
        }
        Ok(())
    }

    pub fn has_the_columns_of(&self, other: &Self) -> bool {
        let name = |column: &Column| column.name.clone();
        self.columns.iter().map(name).eq(other.columns.iter().map(name)) && self.summary == other.summary
    }

    /// Whether `table` still has the bytes that this manifest was written for.
    pub fn describes(&self, table: &Path) -> Result<bool> {
        Ok(Checksum::of_file(table)? == self.checksum)
    }

    pub fn write(&self, table: &Path) -> Result<()> {
        // Hours may have passed since the first check.
        Self::require_place(table)?;
        self.write_file(&Self::path_beside(table))
    }

    pub fn write_file(&self, path: &Path) -> Result<()> {
        let json = serde_json::to_string_pretty(self).map_err(Error::failure)?;
        write_file(path, (json + "\n").as_bytes())
    }
}
