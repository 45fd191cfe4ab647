//! Writes the report's files, and never replaces or removes one that it did not write, or that was edited.
//!
//! Each file carries a mark with its own name and digest, so a renamed or changed copy is the user's.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use wintable_base::{Error, Notices, Result, refuse};
use wintable_store::write_file;
use xxhash_rust::xxh3::xxh3_64;

pub(super) struct Folder<'a> {
    dir: &'a Path,
    notices: &'a Notices,
    written: BTreeSet<String>,
}

fn mark(name: &str) -> String {
    format!("{name}: written by wintable report, which may replace it")
}

/// The words between the mark and the digest. The digest is of the file without these words and itself.
const UNLESS_EDITED: &str = " unless it is edited; digest ";

fn seal(unsealed: &str) -> String {
    // Git may have changed the line ends.
    format!("{UNLESS_EDITED}{:016x}", xxh3_64(unsealed.replace("\r\n", "\n").as_bytes()))
}

fn sealed(name: &str, contents: &str) -> String {
    let (mark, unsealed) = (mark(name), marked(name, contents));
    unsealed.replacen(&mark, &format!("{mark}{}", seal(&unsealed)), 1)
}

/// Whether the text differs from the digest in its mark. A mark without a digest counts as unedited.
fn is_edited(text: &str) -> bool {
    let Some(start) = text.find(UNLESS_EDITED) else { return false };
    let stated = text.get(start..start + seal("").len());
    stated.is_none_or(|stated| stated != seal(&text.replacen(stated, "", 1)))
}

/// The contents with the mark near their start, in a way that their format ignores.
fn marked(name: &str, contents: &str) -> String {
    let mark = mark(name);
    match name.rsplit('.').next() {
        Some("tex") => format!("% {mark}\n{contents}"),
        Some("json") => contents.replacen('{', &format!("{{\n  \"$comment\": \"{mark}\","), 1),
        Some("html") => contents.replacen('\n', &format!("\n<!-- {mark} -->\n"), 1),
        _ => format!("<!-- {mark} -->\n{contents}"),
    }
}

impl<'a> Folder<'a> {
    pub fn new(dir: &'a Path, notices: &'a Notices) -> Self {
        Self { dir, notices, written: BTreeSet::new() }
    }

    fn is_ours(&self, name: &str) -> bool {
        let (path, mut start) = (self.dir.join(name), Vec::new());
        path.is_file()
            && File::open(&path).and_then(|file| file.take(512).read_to_end(&mut start)).is_ok()
            && String::from_utf8_lossy(&start).contains(&mark(name))
            && fs::read_to_string(&path).is_ok_and(|text| !is_edited(&text))
    }

    pub fn is_free(&self, name: &str) -> bool {
        fs::symlink_metadata(self.dir.join(name)).is_err() || self.is_ours(name)
    }

    pub fn require_free(&self, name: &str) -> Result<()> {
        if !self.is_free(name) {
            refuse!(
                "{} was not written by wintable, or was edited: move it away first",
                self.dir.join(name).display()
            );
        }
        Ok(())
    }

    pub fn put(&mut self, name: &str, contents: &str) -> Result<()> {
        let path = self.dir.join(name);
        if !self.is_free(name) {
            self.notices.tell(format_args!(
                "{} was not written by wintable, or was edited, so it stays as it is",
                path.display()
            ));
            return Ok(());
        }
        self.written.insert(name.to_owned());
        let contents = sealed(name, contents);
        if fs::read(&path).is_ok_and(|old| old == contents.as_bytes()) {
            return Ok(());
        }
        let parent = path.parent().unwrap_or(self.dir);
        fs::create_dir_all(parent).map_err(|cause| Error::writing(parent.display(), cause))?;
        write_file(&path, contents.as_bytes())
    }

    /// Removes what an earlier report wrote into these subfolders about tables that have since gone.
    pub fn remove_outdated(&self, subfolders: &[&str]) -> Result<()> {
        for subfolder in subfolders {
            for entry in fs::read_dir(self.dir.join(subfolder)).into_iter().flatten().flatten() {
                let name = format!("{subfolder}/{}", entry.file_name().to_string_lossy());
                if !self.written.contains(&name) && self.is_ours(&name) {
                    fs::remove_file(entry.path())
                        .map_err(|cause| Error::writing(entry.path().display(), cause))?;
                }
            }
        }
        Ok(())
    }
}
