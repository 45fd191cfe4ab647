//! Finds the tables and theorems in a folder, and reads their rows.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use csv::StringRecord;
use rustc_hash::FxHashMap;
use wintable_base::{Error, Notices, Result, refuse};
use wintable_explain::Idea;
use wintable_store::{Checksum, Claim, Layout, Manifest, TableReader};
use wintable_theorem::TheoremFile;

use super::origin::Origin;
use super::prose::count;
use super::table_kind::{TableKind, is_of_col_positions};

/// One table file.
pub(super) struct TableFile {
    /// Its path from the report's folder, with slashes.
    pub name: String,
    path: PathBuf,
    pub header: Vec<String>,
    /// The header with blanks for the user's own columns, whose names mean nothing to us.
    own_header: Vec<String>,
    pub kind: TableKind,
    /// Present only if it was written for these very bytes.
    pub manifest: Option<Manifest>,
    /// The claims in its manifest, each with its game, even if the table has changed since.
    pub claims: Vec<(String, Claim)>,
    pub checksum: Checksum,
    pub rows: u64,
}

/// How many levels of subfolders are searched. With no limit, `report .` could crawl a whole disk.
const DEPTH: usize = 2;

/// The tables of `dir` by name, and then those of its subfolders. Other files are left alone.
/// The same for the proofs of theorems, each of which is checked here.
pub(super) fn find(dir: &Path, notices: &Notices) -> Result<(Vec<TableFile>, Vec<ProofFile>)> {
    let names = list(dir, "", notices)
        .map_err(|cause| Error::reading(format!("the folder {}", dir.display()), cause))?;
    let (mut tables, mut proofs) = (Vec::new(), Vec::new());
    for name in names {
        match name.strip_suffix(".json") {
            Some(proof) => proofs.extend(ProofFile::open(dir, proof, notices)),
            None => tables.extend(TableFile::open(dir, name, notices)?),
        }
    }
    Ok((tables, proofs))
}

/// A proof that has the record of a theorem beside it.
pub(super) struct ProofFile {
    /// Its path from the report's folder, with slashes.
    pub name: String,
    pub contents: TheoremFile,
    pub ideas: Vec<Idea>,
}

impl ProofFile {
    const RECORD_ENDING: &str = ".proof.json";
    /// A larger proof gets no pictures, since it is read whole for them.
    const MOST_DRAWN_BYTES: u64 = 64 << 20;

    fn open(dir: &Path, name: &str, notices: &Notices) -> Option<Self> {
        let path = dir.join(name);
        let leave_out =
            |cause| notices.tell(format_args!("{} is left out of the report: {cause}", path.display()));
        let contents = TheoremFile::open(&path).map_err(leave_out).ok()?;
        if let Some(fault) = &contents.fault {
            notices.tell(format_args!("{} proves nothing: {fault}", path.display()));
        }
        let is_drawn = contents.fault.is_none() && path.metadata().ok()?.len() <= Self::MOST_DRAWN_BYTES;
        let ideas = is_drawn.then(|| fs::read(&path).ok()).flatten().map(|proof| Idea::all_in(&proof));
        let ideas = ideas.unwrap_or(Ok(Vec::new())).unwrap_or_else(|cause| {
            notices.tell(format_args!("{} gets no picture: {cause}", path.display()));
            Vec::new()
        });
        Some(Self { name: name.to_owned(), contents, ideas })
    }

    pub fn stem(&self) -> &str {
        self.name.trim_end_matches(".proof")
    }

    pub fn command_line(&self) -> String {
        self.contents.request.record.command_line()
    }
}

/// The paths from `dir` of what may be tables or the records of theorems, within `folder`, which is empty or ends in a slash.
fn list(dir: &Path, folder: &str, notices: &Notices) -> io::Result<Vec<String>> {
    let (mut tables, mut subfolders) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(dir.join(folder))? {
        let entry = entry?;
        let Some(name) = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.')) else {
            continue;
        };
        // A link to a folder is not followed: it could lead to the same tables again.
        if entry.file_type()?.is_dir() {
            if folder.matches('/').count() < DEPTH && !name.ends_with(".work") {
                subfolders.push(format!("{folder}{name}/"));
            }
        } else if (stem(&name) != name || name.ends_with(ProofFile::RECORD_ENDING)) && entry.path().is_file()
        {
            tables.push(format!("{folder}{name}"));
        }
    }
    tables.sort_by(|a, b| (stem(a), a).cmp(&(stem(b), b)));
    subfolders.sort();
    for subfolder in subfolders {
        match list(dir, &subfolder, notices) {
            Ok(found) => tables.extend(found),
            Err(cause) => notices
                .tell(format_args!("{} is left out of the report: {cause}", dir.join(subfolder).display())),
        }
    }
    Ok(tables)
}

/// The name without `.csv`, `.csv.gz`, `.parquet` or `.pq`.
fn stem(name: &str) -> &str {
    let lower = name.to_ascii_lowercase();
    let ending = [".csv", ".csv.gz", ".parquet", ".pq"].into_iter().find(|ending| lower.ends_with(ending));
    &name[..name.len() - ending.map_or(0, str::len)]
}

impl TableFile {
    fn open(dir: &Path, name: String, notices: &Notices) -> Result<Option<Self>> {
        let path = dir.join(&name);
        let has_manifest = Manifest::path_beside(&path).exists();
        let header: Vec<_> = match TableReader::open(&path, Layout::Csv).and_then(|mut table| table.header())
        {
            Ok(header) => header.iter().map(str::to_owned).collect(),
            Err(error) if has_manifest || fs::File::open(&path).is_err() => return Err(error),
            Err(_) => Vec::new(),
        };
        // The checksum reads the whole file, so a user's large table is told by its header first.
        if !has_manifest && TableKind::guessed_from(&header).is_none() {
            return Ok(Self::leave_out(&path, notices));
        }
        let checksum = Checksum::of_file(&path)?;
        let manifest = has_manifest.then(|| Manifest::read(&path).ok()).flatten();
        let claims = manifest
            .iter()
            .flat_map(|found| found.claims.iter().map(|claim| (found.subject.game.clone(), claim.clone())))
            .collect();
        let manifest = manifest.filter(|found| found.checksum == checksum && found.layout == Layout::Csv);
        let mut own_header = header.clone();
        let columns = own_header.iter_mut().zip(manifest.iter().flat_map(|found| &found.columns));
        columns.filter(|(_, column)| column.kept).for_each(|(name, _)| name.clear());
        let stated = manifest.as_ref().map(|manifest| TableKind::stated_in(manifest, &own_header));
        let Some(kind) = stated.or_else(|| TableKind::guessed_from(&header)) else {
            return Ok(Self::leave_out(&path, notices));
        };
        if has_manifest && manifest.is_none() {
            notices.tell(format_args!(
                "{name}.json does not describe {name} as it is now, so the report goes by the table alone"
            ));
        }
        let mut source = Self { name, path, header, own_header, kind, manifest, claims, checksum, rows: 0 };
        source.rows = match &source.manifest {
            Some(manifest) => manifest.rows,
            None => source.each_row(|_| Ok(()))?,
        };
        Ok(Some(source))
    }

    fn leave_out(path: &Path, notices: &Notices) -> Option<Self> {
        notices.tell(format_args!(
            "{} is left out of the report: it lacks the header of a wintable table",
            path.display()
        ));
        None
    }

    pub fn is_of_col_positions(&self) -> bool {
        is_of_col_positions(self.manifest.as_ref(), &self.header)
    }

    /// The subfolder that holds the table, or nothing, and the name within it.
    pub fn place(&self) -> (&str, &str) {
        self.name.rsplit_once('/').unwrap_or(("", &self.name))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn stem(&self) -> &str {
        stem(&self.name)
    }

    /// The values of an option of the command that made the table.
    pub fn option(&self, name: &str) -> Option<&[String]> {
        self.manifest.as_ref()?.request.options.get(name).map(Vec::as_slice)
    }

    /// Whether each of its answers was proved and checked.
    pub fn is_proved(&self) -> bool {
        self.option("prove").is_some()
    }

    /// The seed of the table's random graphs, if it is known and there is just one.
    pub fn seed(&self) -> Option<u64> {
        self.manifest.as_ref()?.subject.seed
    }

    /// The shell command that writes the table.
    pub fn command_line(&self) -> Option<String> {
        self.manifest.as_ref().map(super::recipe::command_line)
    }

    /// Streams the rows, and returns their number. An error of `visit` gets the row's place.
    pub fn each_row(&self, mut visit: impl FnMut(&StoredRow) -> Result<()>) -> Result<u64> {
        let columns = self.own_header.iter().map(String::as_str).zip(0..).collect();
        let mut reader = TableReader::open(&self.path, Layout::Csv)?.with_main_answer("winner");
        let (mut row, mut rows) = (StoredRow { table: self, columns, cells: StringRecord::new() }, 0);
        while reader.read(&mut row.cells)? {
            rows += 1;
            visit(&row).map_err(|error| error.at(format!("{}, line {}", self.path.display(), rows + 1)))?;
        }
        Ok(rows)
    }
}

/// One row, whose cells are found by the name of their column.
pub(super) struct StoredRow<'a> {
    pub table: &'a TableFile,
    columns: FxHashMap<&'a str, usize>,
    pub cells: StringRecord,
}

impl StoredRow<'_> {
    pub fn has(&self, column: &str) -> bool {
        self.columns.contains_key(column)
    }

    /// Empty if the table lacks the column.
    pub fn text(&self, column: &str) -> &str {
        self.columns.get(column).and_then(|&index| self.cells.get(index)).unwrap_or("")
    }

    pub fn optional<T: std::str::FromStr>(&self, column: &str) -> Result<Option<T>> {
        match self.text(column) {
            "" => Ok(None),
            cell => match cell.parse() {
                Ok(value) => Ok(Some(value)),
                Err(_) => refuse!("'{}' cannot stand in the column {column}", cell.escape_debug()),
            },
        }
    }

    pub fn required<T: std::str::FromStr>(&self, column: &str) -> Result<T> {
        self.optional(column)?.ok_or_else(|| Error::input(format!("the column {column} is empty")))
    }
}

/// The answer to one request: a table, or those of its shards that are here.
pub(super) struct Dataset<'a> {
    parts: Vec<&'a TableFile>,
}

impl<'a> Dataset<'a> {
    /// Joins shards, and leaves out those whose merged table is here too. Rows come before summaries.
    pub fn gather(sources: &'a [TableFile]) -> Vec<Self> {
        let mut datasets = Vec::new();
        let mut sharded = BTreeMap::<_, BTreeMap<_, _>>::new();
        let identity = |manifest: &Manifest| {
            let digest = manifest.input.as_ref().map(|input| input.digest.clone());
            (manifest.request.without_input_places().command_line(), digest)
        };
        for source in sources {
            match source.manifest.as_ref().and_then(|manifest| Some((identity(manifest), manifest.shard?))) {
                Some((identity, shard)) => {
                    sharded.entry((identity, shard.count)).or_default().entry(shard.index).or_insert(source);
                }
                None => datasets.push(Self { parts: vec![source] }),
            }
        }
        let whole: Vec<_> =
            datasets.iter().filter_map(|set| set.first().manifest.as_ref()).map(identity).collect();
        sharded.retain(|(identity, _), _| !whole.contains(identity));
        datasets.extend(sharded.into_values().map(|parts| Self { parts: parts.into_values().collect() }));
        datasets.sort_by_key(|set| (set.first().kind, set.first().place().0, set.first().stem()));
        datasets
    }

    pub fn first(&self) -> &'a TableFile {
        self.parts[0]
    }

    pub fn parts(&self) -> &[&'a TableFile] {
        &self.parts
    }

    pub fn origin(&self) -> Origin {
        let mut origin = Origin::default();
        self.parts.iter().for_each(|part| origin.add(part));
        origin
    }

    pub fn each_row(&self, mut visit: impl FnMut(&StoredRow) -> Result<()>) -> Result<()> {
        self.parts.iter().try_for_each(|part| part.each_row(&mut visit).map(drop))
    }

    /// The options that chose some rows over others, or moved the start of the game, as typed.
    pub fn restriction(&self) -> Option<String> {
        const CHOICES: [&str; 8] =
            ["where", "first", "unique", "unforced", "fold-mirrors", "count", "policy", "noise"];
        const STARTS: [&str; 8] =
            ["from", "tokens", "state", "code", "play", "only-p1", "only-p2", "to-move"];
        let spell =
            |name| Some(format!("--{name} {}", self.first().option(name)?.join(" ")).trim().to_owned());
        let mut spelt: Vec<_> = CHOICES.into_iter().chain(STARTS).filter_map(spell).collect();
        if self.first().is_of_col_positions() && STARTS.into_iter().all(|name| spell(name).is_none()) {
            spelt.insert(0, "given positions".to_owned());
        }
        (!spelt.is_empty()).then(|| spelt.join(" "))
    }

    /// Whether `--where` has picked the rows by anything but their size and such columns as `is_given` accepts.
    /// Rows that were picked by their winner show a pattern that is not there.
    pub fn is_picked_by_more_than(&self, is_given: &dyn Fn(&str) -> bool) -> bool {
        let conditions = self.first().option("where").unwrap_or_default().join(",").to_ascii_lowercase();
        let mut words = conditions.split(|c| ",=!<>%| ".contains(c)).filter(|word| !word.is_empty());
        !words.all(|word| word.parse::<f64>().is_ok() || ["n", "p"].contains(&word) || is_given(word))
    }

    /// How a sentence names the data: the file, and whatever makes it less than the whole.
    pub fn label(&self) -> String {
        let shard = self.first().manifest.as_ref().and_then(|manifest| manifest.shard);
        let shards = shard.map(|shard| format!("{} of {}", self.parts.len(), count(shard.count, "shard")));
        let remarks: Vec<_> = shards.into_iter().chain(self.restriction()).collect();
        let name = &self.first().name;
        if remarks.is_empty() { name.clone() } else { format!("{name} ({})", remarks.join("; ")) }
    }
}
