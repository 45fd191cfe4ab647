//! Where bytes go. A file appears whole, in one step, or not at all.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use wintable_base::{Error, Result, refuse};

use super::finished_draft::FinishedDraft;
use super::rope::SHORT_PIECE;
use super::sink::Sink;
use super::tasks::Tasks;
use crate::{Column, Helpers, Layout, Rope, Target, gzip, is_gzip, is_parquet, parquet};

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
    /// The start of the next block.
    buffer: Vec<u8>,
    /// The buffers of blocks that have been packed, to be used again.
    spare: Vec<Vec<u8>>,
    encoding: Encoding,
    packing: Tasks<(Packed, Vec<u8>)>,
    sink: Sink,
}

/// The text is cut into blocks, at places that depend on nothing else. Each block is packed by itself. So any
/// thread can do that, and the bytes stay the same.
enum Encoding {
    Plain,
    Gzip(gzip::Stream),
    Parquet(Box<parquet::Encoder>),
}

enum Packed {
    Gzip(gzip::Block),
    Parquet(parquet::Group),
}

pub(super) const PLAIN_BLOCK_BYTES: usize = 1 << 16;

impl Output {
    pub fn create(target: Target) -> Result<Self> {
        Self::with_draft(target, None)
    }

    /// `draft` names the unfinished file, for a caller who can clean it up after a kill.
    pub fn with_draft(target: Target, draft: Option<PathBuf>) -> Result<Self> {
        let sink =
            Sink::open(&target, draft).map_err(|cause| Error::writing(target.path().display(), cause))?;
        let encoding =
            if is_gzip(target.path()) { Encoding::Gzip(gzip::Stream::default()) } else { Encoding::Plain };
        Ok(Self { target, buffer: Vec::new(), spare: Vec::new(), encoding, packing: Tasks::default(), sink })
    }

    /// Has `helpers` pack the blocks, and lets `backlog_bytes` wait for the disk, until [`Output::end_text`].
    pub fn helped_by(mut self, helpers: Helpers, backlog_bytes: usize) -> Self {
        self.packing.set_helpers(Some(helpers));
        self.sink.allow_backlog(backlog_bytes);
        self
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
        self.sink = self.sink.ignoring_closed_pipe();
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

    /// Like [`Output::put`], but it copies no long piece that is stored as it is.
    pub fn put_rope(&mut self, text: Rope) -> Result<()> {
        text.into_pieces().into_iter().try_for_each(|piece| match self.encoding {
            Encoding::Plain if piece.len() > 2 * SHORT_PIECE => {
                self.pass_on().and_then(|()| self.sink.put(piece)).map_err(|cause| self.error(cause))
            }
            _ => self.put(&piece),
        })
    }

    /// Packs the rest of the text, and lets the helpers go. Nothing more may be written.
    pub fn end_text(&mut self) -> Result<()> {
        let passed = self.pass_on().and_then(|()| self.store_packed(true));
        self.packing.set_helpers(None);
        passed.map_err(|cause| self.error(cause))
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
        self.end_text()?;
        let path = self.target.path().to_owned();
        let failed = |cause| Error::writing(path.display(), cause);
        let finished = self.put_trailer().and_then(|()| self.sink.finish()).map_err(failed)?;
        Ok(finished.map(|(draft, checksum)| FinishedDraft { draft, path, checksum }))
    }

    fn put_trailer(&mut self) -> io::Result<()> {
        match std::mem::replace(&mut self.encoding, Encoding::Plain) {
            Encoding::Plain => Ok(()),
            Encoding::Gzip(stream) => self.sink.put(stream.finish()),
            Encoding::Parquet(encoder) => {
                let (mut rest, mut block) = (encoder.finish()?, vec![0; PLAIN_BLOCK_BYTES]);
                while let length @ 1.. = rest.read(&mut block)? {
                    self.sink.put(block[..length].to_vec())?;
                }
                Ok(())
            }
        }
    }

    /// Ends the block.
    fn pass_on(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() {
            return Ok(());
        }
        let text = std::mem::take(&mut self.buffer);
        match &mut self.encoding {
            Encoding::Plain => return self.sink.put(text),
            Encoding::Gzip(_) => self.packing.add(|| Ok((Packed::Gzip(gzip::Block::of(&text)?), text))),
            Encoding::Parquet(encoder) => {
                let pack = encoder.next_packer();
                self.packing.add(|| Ok((Packed::Parquet(pack(&text)?), text)));
            }
        }
        self.store_packed(false)
    }

    /// Stores the blocks that are packed, in order, or waits for `all` of them.
    fn store_packed(&mut self, all: bool) -> io::Result<()> {
        while let Some((packed, mut text)) = self.packing.next(all)? {
            self.sink.put(match (&mut self.encoding, packed) {
                (Encoding::Gzip(stream), Packed::Gzip(block)) => stream.append(block),
                (Encoding::Parquet(encoder), Packed::Parquet(group)) => encoder.append(group)?,
                _ => unreachable!("the encoding is chosen before the first block"),
            })?;
            text.clear();
            self.spare.push(text);
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (block_bytes, needs_whole_rows) = match self.encoding {
            Encoding::Plain => (PLAIN_BLOCK_BYTES, false),
            Encoding::Gzip(_) => (gzip::BLOCK_BYTES, false),
            Encoding::Parquet(_) => (parquet::GROUP_BYTES, true),
        };
        if self.buffer.capacity() == 0 {
            self.buffer = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(block_bytes));
        }
        let taken = match block_bytes.saturating_sub(self.buffer.len()) {
            0 => memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1),
            room => bytes.len().min(room),
        };
        self.buffer.extend_from_slice(&bytes[..taken]);
        if self.buffer.len() >= block_bytes && (!needs_whole_rows || Layout::ends_a_row(&self.buffer)) {
            self.pass_on()?;
        }
        Ok(taken)
    }

    /// Only a plain stream has a reader who is waiting.
    fn flush(&mut self) -> io::Result<()> {
        let is_awaited = matches!((&self.encoding, &self.sink), (Encoding::Plain, Sink::Stream(_)));
        if is_awaited { self.pass_on() } else { Ok(()) }
    }
}

/// Replaces a small file in one step.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut output = Output::create(Target::new(Some(path))?)?;
    output.put(bytes)?;
    output.finish()
}
