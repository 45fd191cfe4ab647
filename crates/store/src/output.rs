//! Where bytes go. A file appears whole, in one step, or not at all.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use wintable_base::{Error, Result, refuse};

use super::draft::Draft;
use super::finished_draft::FinishedDraft;
use crate::{Column, Layout, Target, is_parquet, parquet, place_of};

/// The size and SHA-256 of a file as it is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum {
    pub bytes: u64,
    pub sha256: String,
}

impl Checksum {
    pub fn of_file(path: &Path) -> Result<Self> {
        let mut hasher = Sha256::new();
        let bytes = File::open(path).and_then(|mut file| io::copy(&mut file, &mut hasher));
        let bytes = bytes.map_err(|cause| Error::reading(path.display(), cause))?;
        Ok(Self { bytes, sha256: format!("{:x}", hasher.finalize()) })
    }
}

/// A buffered writer to a [`Target`], compressed if its name ends in `.gz`.
///
/// A file is written under another name until [`Output::finish`]; dropping it leaves the old one.
pub struct Output {
    target: Target,
    buffer: Vec<u8>,
    encoding: Encoding,
    sink: Sink,
}

enum Encoding {
    Plain,
    Gzip(GzEncoder<Vec<u8>>),
    Parquet(Box<parquet::Encoder>),
}

enum Sink {
    Stream(Box<dyn Write>),
    Unfinished { draft: Draft, hasher: Sha256, bytes: u64 },
}

/// The compressor is fed blocks of this size, so that its bytes do not depend on how rows arrive.
const BLOCK_BYTES: usize = 1 << 16;

impl Output {
    pub fn create(target: Target) -> Result<Self> {
        Self::with_draft(target, None)
    }

    /// `draft` names the unfinished file, for a caller who can clean it up after a kill.
    pub fn with_draft(target: Target, draft: Option<PathBuf>) -> Result<Self> {
        let sink =
            Sink::open(&target, draft).map_err(|cause| Error::writing(target.path().display(), cause))?;
        let compressed = target.path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
        let gzip = || Encoding::Gzip(GzEncoder::new(Vec::new(), Compression::default()));
        Ok(Self {
            target,
            buffer: Vec::new(),
            encoding: if compressed { gzip() } else { Encoding::Plain },
            sink,
        })
    }

    /// Says that the text of this table follows. It is stored as Parquet if the name says so.
    pub fn for_table(mut self, layout: Layout, columns: &[Column]) -> Result<Self> {
        if is_parquet(self.target.path()) {
            let encoder = parquet::Encoder::new(layout, columns).map_err(|cause| self.error(cause))?;
            self.encoding = Encoding::Parquet(Box::new(encoder));
        }
        Ok(self)
    }

    /// For an output beside others: if its reader leaves, the rest of it is dropped and the work goes on.
    pub fn ignoring_closed_pipe(mut self) -> Self {
        if let Sink::Stream(stream) = self.sink {
            self.sink = Sink::Stream(Box::new(IgnoresClosedPipe(stream)));
        }
        self
    }

    pub fn name(&self) -> String {
        self.target.path().display().to_string()
    }

    /// Words a failure of [`Write`] for the user.
    pub fn error(&self, cause: io::Error) -> Error {
        Error::writing(self.name(), cause)
    }

    pub fn put(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).map_err(|cause| self.error(cause))
    }

    /// Puts the file in place.
    pub fn finish(self) -> Result<()> {
        self.finish_draft()?.map_or(Ok(()), FinishedDraft::place)
    }

    /// [`Output::finish`] for an output whose input may have broken off, like a pipe whose producer has
    /// failed. Refuses if all but its `last` bytes are just the start of the file that is there.
    pub fn finish_unless_cut_short(self, last: usize) -> Result<()> {
        let Some(new) = self.finish_draft()? else { return Ok(()) };
        if new.begins_the_old_file(last).unwrap_or(false) {
            refuse!(
                "the input is empty or ends too soon, so {} stays as it is; remove it first to replace it with less",
                new.path.display()
            );
        }
        new.place()
    }

    /// Ends the output, but leaves the old file for now. A stream gives nothing.
    pub fn finish_draft(mut self) -> Result<Option<FinishedDraft>> {
        self.pass_on_the_rest().map_err(|cause| self.error(cause))?;
        let Sink::Unfinished { draft, hasher, bytes } = self.sink else { return Ok(None) };
        let checksum = Checksum { bytes, sha256: format!("{:x}", hasher.finalize()) };
        Ok(Some(FinishedDraft { draft, path: self.target.path().into(), checksum }))
    }

    fn pass_on_the_rest(&mut self) -> io::Result<()> {
        self.pass_on()?;
        match std::mem::replace(&mut self.encoding, Encoding::Plain) {
            Encoding::Plain => Ok(()),
            Encoding::Gzip(gzip) => self.sink.put(&gzip.finish()?),
            Encoding::Parquet(encoder) => {
                let (mut rest, mut block) = (encoder.finish()?, vec![0; BLOCK_BYTES]);
                while let length @ 1.. = rest.read(&mut block)? {
                    self.sink.put(&block[..length])?;
                }
                Ok(())
            }
        }
    }

    fn pass_on(&mut self) -> io::Result<()> {
        let block = std::mem::take(&mut self.buffer);
        self.sink.put(&match &mut self.encoding {
            Encoding::Plain => block,
            Encoding::Gzip(gzip) => gzip.write_all(&block).map(|()| std::mem::take(gzip.get_mut()))?,
            Encoding::Parquet(encoder) => encoder.encode(&block)?,
        })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.len().min(BLOCK_BYTES - self.buffer.len());
        self.buffer.extend_from_slice(&bytes[..taken]);
        if self.buffer.len() == BLOCK_BYTES {
            self.pass_on()?;
        }
        Ok(taken)
    }

    /// Only a plain stream has a reader who is waiting.
    fn flush(&mut self) -> io::Result<()> {
        let awaited = matches!((&self.encoding, &self.sink), (Encoding::Plain, Sink::Stream(_)));
        if awaited && !self.buffer.is_empty() { self.pass_on() } else { Ok(()) }
    }
}

impl Sink {
    fn open(target: &Target, draft: Option<PathBuf>) -> io::Result<Self> {
        let draft = match (target, draft) {
            (Target::Stdout, _) => return Ok(Self::Stream(Box::new(io::stdout()))),
            (Target::Stream(path), _) => {
                return Ok(Self::Stream(Box::new(OpenOptions::new().append(true).open(path)?)));
            }
            (Target::File(_), Some(draft)) => Draft::at(draft)?,
            (Target::File(path), None) => Draft::beside(&place_of(path))?,
        };
        Ok(Self::Unfinished { draft, hasher: Sha256::new(), bytes: 0 })
    }

    fn put(&mut self, block: &[u8]) -> io::Result<()> {
        match self {
            Self::Stream(stream) => stream.write_all(block).and(stream.flush()),
            Self::Unfinished { draft, hasher, bytes } => {
                hasher.update(block);
                *bytes += block.len() as u64;
                draft.file.write_all(block)
            }
        }
    }
}

/// A stream that takes bytes even after its reader has left.
struct IgnoresClosedPipe(Box<dyn Write>);

impl Write for IgnoresClosedPipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.write_all(bytes).and_then(|()| self.0.flush()) {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause),
            _ => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Replaces a small file in one step.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut output = Output::create(Target::new(Some(path))?)?;
    output.put(bytes)?;
    output.finish()
}
