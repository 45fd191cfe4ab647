//! The folder that holds a run's saved work, and what that work belongs to.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use wintable_base::{Error, Result, refuse};
use xxhash_rust::xxh3::Xxh3;

use crate::record::{self, MAGIC, Record};
use crate::{Normaliser, RequestRecord, Shard, place_of, with_suffix};

const LOCK_NAME: &str = "lock";

/// `FILE.work`, locked against other processes for as long as this lives.
pub struct WorkFolder {
    path: PathBuf,
    _lock: File,
}

impl WorkFolder {
    pub const JOURNAL: &str = "journal";
    /// The journal while it is being rewritten.
    pub const NEW_JOURNAL: &str = "journal.new";
    /// The unfinished table.
    pub const DRAFT: &str = "table";
    /// The table with the answers of the old one, in place of those that ran out of time.
    pub const MENDED_DRAFT: &str = "table.mended";
    /// The manifest of a run that has been through all its items, written before its table is replaced.
    pub const MANIFEST: &str = "manifest";
    /// What the solvers have proved inside unfinished rows, and its draft.
    pub const SEARCH: &str = "search";
    pub const NEW_SEARCH: &str = "search.new";
    /// The bytes of an unfinished proof. The checkpoint has their length and their digest.
    pub const SPOOL: &str = "spool";
    /// A folder with the steps of unfinished proofs about Col, to which the checkpoint refers.
    pub const STEPS: &str = "steps";
    /// What the run of a table keeps here.
    pub const FILES: [&str; 8] = [
        Self::JOURNAL,
        Self::NEW_JOURNAL,
        Self::DRAFT,
        Self::MENDED_DRAFT,
        Self::MANIFEST,
        Self::SEARCH,
        Self::NEW_SEARCH,
        Self::STEPS,
    ];

    pub fn beside(output: &Path) -> PathBuf {
        with_suffix(&place_of(output), ".work")
    }

    /// The request that the work beside `output` was saved for, if there is any.
    pub(crate) fn saved_request(output: &Path) -> Option<RequestRecord> {
        let file = File::open(Self::beside(output).join(Self::JOURNAL)).ok()?;
        let (size, mut file) = (file.metadata().ok()?.len(), BufReader::new(file));
        let first_line = file.skip_until(b'\n').ok()?;
        match record::decode(&mut file, size.saturating_sub(first_line as u64)).ok()??.record {
            Record::Request { request, .. } => Some(request),
            _ => None,
        }
    }

    pub fn open(output: &Path) -> Result<Self> {
        let path = Self::beside(output);
        let lock_path = path.join(LOCK_NAME);
        refuse_if_foreign(&path, output)?;
        let create_lock = || match fs::create_dir(&path) {
            Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => Err(cause),
            _ => File::create(&lock_path),
        };
        let lock = create_lock().map_err(|cause| Error::writing(output.display(), cause))?;
        // Some cluster file systems have no locks; that other error is no reason to refuse the run.
        // A lock that is gone was removed by a process that has only just finished.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) || !lock_path.exists() {
            refuse!("another wintable process is writing {}", output.display());
        }
        Ok(Self { path, _lock: lock })
    }

    /// Runs `write`, which saves no work, while no other process may write `output`.
    pub fn while_locked<T>(output: &Path, write: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let folder = Self::open(output)?;
        let result = write(&folder);
        folder.remove(if result.is_ok() { &[Self::MANIFEST] } else { &[] });
        result
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Removes the files of these names, and then the folder unless the user keeps others in it.
    /// What cannot be removed does no harm.
    pub fn remove(self, names: &[&str]) {
        self.clear(names);
        // On some systems a file stays while it is open.
        let Self { path, _lock } = self;
        drop(_lock);
        let _ = fs::remove_dir(path);
    }

    /// [`WorkFolder::remove`], for a process that is about to end.
    pub fn clear(&self, names: &[&str]) {
        names.iter().chain(&[LOCK_NAME]).for_each(|name| self.discard(name));
        let _ = fs::remove_dir(&self.path);
    }

    /// Removes what has this name, if it can.
    pub fn discard(&self, name: &str) {
        let _ = if name == Self::STEPS {
            fs::remove_dir_all(self.file(name))
        } else {
            fs::remove_file(self.file(name))
        };
    }
}

/// A user's folder may have the same name. Ours shows itself by its empty lock, or by its journal.
fn refuse_if_foreign(folder: &Path, output: &Path) -> Result<()> {
    let find = |name| folder.join(name).symlink_metadata().ok();
    let is_ours = match find(LOCK_NAME) {
        Some(lock) => lock.is_file() && lock.len() == 0,
        None => {
            let mut names = WorkFolder::FILES.into_iter().chain([WorkFolder::SPOOL]);
            has_a_journal(folder) || names.all(|name| find(name).is_none())
        }
    };
    if !is_ours || folder.is_file() {
        refuse!(
            "{} was not written by wintable, and the work on {} is saved there: name another output, or move it away",
            folder.display(),
            output.display()
        );
    }
    Ok(())
}

/// Whether the folder holds a journal of any release, however little of it was written.
fn has_a_journal(folder: &Path) -> bool {
    let (path, mut start) = (folder.join(WorkFolder::JOURNAL), Vec::new());
    path.is_file()
        && File::open(path).and_then(|file| file.take(MAGIC.len() as u64).read_to_end(&mut start)).is_ok()
        && MAGIC.as_bytes().starts_with(&start)
}

/// What saved work belongs to: one request, one shard and one input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub request: RequestRecord,
    pub shard: Option<Shard>,
    /// A digest of each input file. A pipe has none: it is checked item by item as it is read again.
    pub inputs: Vec<String>,
}

impl Identity {
    pub fn new(request: &RequestRecord, shard: Option<Shard>, files: &[PathBuf]) -> Result<Self> {
        let regular = files.iter().filter(|path| is_stored(path));
        let inputs = regular.map(|path| digest(path).map_err(|cause| Error::reading(path.display(), cause)));
        Ok(Self { request: request.clone(), shard, inputs: inputs.collect::<Result<_>>()? })
    }

    /// How this differs from `other`, in words, if it does.
    pub fn difference(&self, other: &Self, normalise: Normaliser, inputs_may_change: bool) -> Option<String> {
        let part = |shard: Option<Shard>| {
            shard.map_or("the whole table".to_owned(), |shard| format!("shard {shard}"))
        };
        if let Some(difference) = self.request.difference(&other.request, normalise) {
            Some(format!("other options ({difference})"))
        } else if self.shard != other.shard {
            Some(format!("{}, not {}", part(self.shard), part(other.shard)))
        } else {
            let changed = !inputs_may_change && self.inputs != other.inputs;
            changed.then(|| "another input (the input file has changed since)".to_owned())
        }
    }
}

/// Whether the path is a file that can be read twice.
fn is_stored(path: &Path) -> bool {
    path.as_os_str() != "-"
        && path != Path::new("/dev/stdin")
        && !path.starts_with("/dev/fd")
        && path.is_file()
}

pub fn has_a_pipe(files: &[PathBuf]) -> bool {
    !files.iter().all(|path| is_stored(path))
}

fn digest(path: &Path) -> io::Result<String> {
    let mut hasher = Xxh3::new();
    io::copy(&mut BufReader::with_capacity(1 << 16, File::open(path)?), &mut hasher)?;
    Ok(format!("{:032x}", hasher.digest128()))
}
