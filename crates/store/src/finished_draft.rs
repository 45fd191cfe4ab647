//! A whole output that has not yet taken the place of the old file, so that the two can be compared.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;
use wintable_base::{Error, Result};

use super::draft::Draft;
use crate::{Checksum, place_of};

/// Dropping it leaves the old file.
pub struct FinishedDraft {
    pub(super) draft: Draft,
    /// Where it is to go.
    pub(super) path: PathBuf,
    pub checksum: Checksum,
}

impl FinishedDraft {
    /// Where it can be read meanwhile, if its writer has named its draft.
    pub fn draft_path(&self) -> &Path {
        self.draft.path()
    }

    pub fn place(self) -> Result<()> {
        self.draft.replace(&place_of(&self.path)).map_err(|cause| Error::writing(self.path.display(), cause))
    }

    /// Whether the old file is longer, and starts with all of this one but its `last` bytes.
    pub(super) fn begins_the_old_file(&self, last: usize) -> io::Result<bool> {
        let mut old = decompressed(File::open(&self.path)?)?.bytes();
        let mut new = decompressed(self.draft.reread()?)?.bytes();
        while let Some(byte) = new.next().transpose()? {
            if old.next().transpose()? != Some(byte) {
                return Ok(new.take(last).count() < last && old.nth(last - 1).is_some());
            }
        }
        Ok(old.next().is_some())
    }
}

/// The contents of a file that an [`Output`](crate::Output) has written, compressed or not.
pub fn decompressed(file: File) -> io::Result<Box<dyn BufRead>> {
    let mut file = BufReader::new(file);
    let is_gzip = file.fill_buf()?.starts_with(&[0x1F, 0x8B]);
    Ok(if is_gzip { Box::new(BufReader::new(MultiGzDecoder::new(file))) } else { Box::new(file) })
}
