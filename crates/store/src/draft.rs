//! The unfinished file that is to take an output's place.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use tempfile::TempPath;
use xxhash_rust::xxh3::xxh3_64;

use super::disk;
use super::target::folder_of;

/// Removed when dropped.
pub(super) struct Draft {
    pub file: File,
    path: TempPath,
}

impl Draft {
    /// For a caller who holds a lock on the path's folder.
    pub fn at(path: PathBuf) -> io::Result<Self> {
        let file = File::options().read(true).write(true).create(true).truncate(true).open(&path)?;
        Ok(Self { file, path: TempPath::try_from_path(path)? })
    }

    /// A hidden file beside `place`. It is locked while it is written, so that the next writer of
    /// `place` can tell what a killed process has left, and remove it.
    pub fn beside(place: &Path) -> io::Result<Self> {
        let (folder, name) = (folder_of(place), place.file_name().unwrap_or_default());
        // A digest, as the name itself may already be as long as names can be.
        let prefix = format!(".wintable-{:016x}-", xxh3_64(name.as_encoded_bytes()));
        remove_abandoned(folder, &prefix);
        loop {
            // Unlike tempfile's own, this file gets the permissions that any new file would.
            let create = |path: &Path| File::create_new(path);
            let (file, path) = tempfile::Builder::new().prefix(&prefix).make_in(folder, create)?.into_parts();
            // Where locks fail, as on some clusters, nobody can take this file for abandoned either.
            let _ = file.lock();
            // Another writer may have removed it before it was locked.
            if path.exists() {
                return Ok(Self { file, path });
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// For reading it once it is written. Its lock may bar another handle.
    pub fn reread(&self) -> io::Result<File> {
        let mut file = self.file.try_clone()?;
        file.rewind().map(|()| file)
    }

    /// Takes the place, and the permissions, of the old file.
    pub fn replace(self, place: &Path) -> io::Result<()> {
        if let Ok(old) = fs::metadata(place) {
            disk::set_permissions(&self.file, old.permissions())?;
        }
        disk::sync(&self.file)?;
        Ok(self.path.persist(place)?)
    }
}

fn remove_abandoned(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes())
            && let Ok(file) = File::options().write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            // What cannot be removed does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_abandoned_draft_is_removed() {
        let folder = tempfile::tempdir().unwrap();
        let place = folder.path().join("graphs.g6");
        let live = Draft::beside(&place).unwrap();
        let Draft { file, path } = Draft::beside(&place).unwrap();
        let abandoned = path.keep().unwrap();
        drop(file);
        let _next = Draft::beside(&place).unwrap();
        assert!(live.path.exists() && !abandoned.exists());
    }
}
