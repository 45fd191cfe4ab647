//! Collects the bytes of a proof in the work folder, so that a stopped run's bytes are there for the next run.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use wintable_base::checkpoint::{Resumable, WordReader, WordWriter};
use wintable_base::workers::lock;
use wintable_base::{Error, Result};
use wintable_store::Output;
use xxhash_rust::xxh3::Xxh3;

/// A point in the output from which a later run can go on.
#[derive(Clone, Default)]
struct Mark {
    length: u64,
    hasher: Xxh3,
    counts: [u64; 2],
}

/// The file that holds the bytes so far. A checkpoint has only their length and their digest.
pub(super) struct SpoolFile {
    path: PathBuf,
    file: File,
    mark: Mutex<Mark>,
}

impl SpoolFile {
    pub fn open(path: PathBuf) -> Result<Arc<Self>> {
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(|cause| Error::writing(path.display(), cause))?;
        Ok(Arc::new(Self { path, file, mark: Mutex::default() }))
    }

    fn read(&self, length: u64) -> io::Result<impl Read + use<>> {
        File::open(&self.path).map(|file| file.take(length))
    }
}

fn digest(hasher: &Xxh3) -> [u64; 2] {
    let digest = hasher.digest128();
    [digest as u64, (digest >> 64) as u64]
}

impl Resumable for SpoolFile {
    fn version(&self) -> &'static str {
        "spool 1"
    }

    fn save(&self, words: &mut WordWriter, _: usize) -> io::Result<()> {
        let Mark { length, hasher, counts } = lock(&self.mark).clone();
        wintable_store::sync(&self.file)?;
        words.put([length].into_iter().chain(digest(&hasher)).chain(counts))
    }

    fn load(&self, words: &mut WordReader) -> io::Result<()> {
        let mut saved = [0; 5];
        words.fill(&mut saved)?;
        let [length, low, high, counts @ ..] = saved;
        let mut hasher = Xxh3::new();
        if io::copy(&mut self.read(length)?, &mut hasher)? != length || digest(&hasher) != [low, high] {
            return Err(io::Error::other(format!("{} is damaged", self.path.display())));
        }
        *lock(&self.mark) = Mark { length, hasher, counts };
        Ok(())
    }

    fn progress(&self) -> Option<String> {
        None
    }
}

/// Takes the bytes of an output. It may begin with those that a stopped run had marked.
pub struct Spool {
    output: Output,
    /// Absent for a stream, which gets the bytes as they come.
    saved: Option<Arc<SpoolFile>>,
    now: Mark,
}

impl Spool {
    pub(super) fn new(output: Output, saved: Option<Arc<SpoolFile>>) -> Result<Self> {
        let now = saved.as_ref().map(|saved| lock(&saved.mark).clone()).unwrap_or_default();
        if let Some(mut file) = saved.as_ref().map(|saved| &saved.file) {
            let cut = file.set_len(now.length).and_then(|()| file.seek(SeekFrom::End(0)));
            cut.map_err(|cause| output.error(cause))?;
        }
        Ok(Self { output, saved, now })
    }

    pub fn length(&self) -> u64 {
        self.now.length
    }

    /// The counts that were given to the last [`Spool::mark`], in this run or in the stopped one.
    pub fn counts(&self) -> [u64; 2] {
        self.now.counts
    }

    /// The bytes so far, unless they went to a stream.
    pub fn read(&self) -> Result<Box<dyn Read>> {
        let Some(saved) = &self.saved else { return Ok(Box::new(io::empty())) };
        Ok(Box::new(
            saved.read(self.now.length).map_err(|cause| Error::reading(saved.path.display(), cause))?,
        ))
    }

    pub fn put(&mut self, bytes: &[u8]) -> Result<()> {
        self.now.length += bytes.len() as u64;
        let Some(saved) = &self.saved else { return self.output.put(bytes) };
        self.now.hasher.update(bytes);
        (&saved.file).write_all(bytes).map_err(|cause| self.output.error(cause))
    }

    /// Marks the present end as a point from which a later run can go on. That run gets `counts` back, such as
    /// the number of graphs that are done.
    pub fn mark(&mut self, counts: [u64; 2]) {
        self.now.counts = counts;
        self.saved.iter().for_each(|saved| lock(&saved.mark).clone_from(&self.now));
    }

    /// The whole output, which is yet to be put in place.
    pub(super) fn into_output(mut self) -> Result<Output> {
        io::copy(&mut self.read()?, &mut self.output).map_err(|cause| self.output.error(cause))?;
        Ok(self.output)
    }
}

/// Each of its errors holds an [`Error`].
impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.put(bytes).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
