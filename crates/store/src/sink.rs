//! Where an output's finished bytes go: to a stream, or to a draft and its checksum.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

use sha2::{Digest, Sha256};

use super::draft::Draft;
use super::output::PLAIN_BLOCK_BYTES;
use super::rope::Piece;
use crate::{Checksum, Target, place_of, sync};

/// A shorter file is not worth a thread.
const LONG_FILE_BYTES: u64 = 1 << 18;

pub(super) enum Sink {
    Stream(Box<dyn Write>),
    File(Box<Unfinished>),
}

pub(super) struct Unfinished {
    /// Before the draft, so that it stops before the draft is removed.
    stages: Option<Stages>,
    draft: Draft,
    hasher: Sha256,
    bytes: u64,
    /// How many blocks may wait for a stage. With none, the caller's thread does all.
    backlog: usize,
}

/// Neither hashing nor writing can be divided, and each is several percent of the work of a quick table. So
/// each has its own thread.
struct Stages {
    hashing: Stage<Sha256>,
    writing: Stage<File>,
}

impl Sink {
    pub fn open(target: &Target, draft: Option<PathBuf>) -> io::Result<Self> {
        let draft = match (target, draft) {
            (Target::Stdout, _) => return Ok(Self::Stream(Box::new(io::stdout()))),
            (Target::Stream(path), _) => {
                return Ok(Self::Stream(Box::new(OpenOptions::new().append(true).open(path)?)));
            }
            (Target::File(_), Some(draft)) => Draft::at(draft)?,
            (Target::File(path), None) => Draft::beside(&place_of(path))?,
        };
        Ok(Self::File(Box::new(Unfinished {
            stages: None,
            draft,
            hasher: Sha256::new(),
            bytes: 0,
            backlog: 0,
        })))
    }

    pub fn ignoring_closed_pipe(self) -> Self {
        match self {
            Self::Stream(stream) => Self::Stream(Box::new(IgnoresClosedPipe(stream))),
            file => file,
        }
    }

    pub fn allow_backlog(&mut self, bytes: usize) {
        if let Self::File(file) = self {
            file.backlog = bytes / PLAIN_BLOCK_BYTES;
        }
    }

    pub fn put(&mut self, block: impl Into<Piece>) -> io::Result<()> {
        let block = block.into();
        match self {
            Self::Stream(stream) => stream.write_all(&block).and(stream.flush()),
            Self::File(file) => file.put(block),
        }
    }

    /// A stream gives nothing.
    pub fn finish(self) -> io::Result<Option<(Draft, Checksum)>> {
        let Self::File(mut file) = self else { return Ok(None) };
        if let Some(stages) = &mut file.stages {
            stages.writing.finish()?;
            file.hasher = stages.hashing.finish()?;
        }
        let Unfinished { draft, hasher, bytes, .. } = *file;
        Ok(Some((draft, Checksum { bytes, sha256: format!("{:x}", hasher.finalize()) })))
    }
}

impl Unfinished {
    fn put(&mut self, block: Piece) -> io::Result<()> {
        if self.stages.is_none() && self.backlog > 0 && self.bytes >= LONG_FILE_BYTES {
            self.stages = Some(Stages {
                hashing: Stage::start(self.hasher.clone(), self.backlog, |_| Ok(()))?,
                writing: Stage::start(self.draft.file.try_clone()?, self.backlog, sync)?,
            });
        }
        self.bytes += block.len() as u64;
        let Some(Stages { hashing, writing }) = &mut self.stages else {
            self.hasher.update(&block[..]);
            return self.draft.file.write_all(&block);
        };
        (0..block.len()).step_by(PLAIN_BLOCK_BYTES).try_for_each(|start| {
            let part = || (Arc::clone(&block), start..block.len().min(start + PLAIN_BLOCK_BYTES));
            hashing.put(part()).and_then(|()| writing.put(part()))
        })
    }
}

/// A part of a piece. The backlog counts these, so none may be long.
type Block = (Piece, Range<usize>);

/// A thread that writes blocks to a `W`. It gets `None` after the last one, unless the output is abandoned.
struct Stage<W>(Option<Running<W>>);

type Running<W> = (SyncSender<Option<Block>>, JoinHandle<io::Result<W>>);

impl<W> Stage<W> {
    /// The thread calls `end` after the last block.
    fn start(mut target: W, backlog: usize, end: fn(&W) -> io::Result<()>) -> io::Result<Self>
    where
        W: Write + Send + 'static,
    {
        const STACK_BYTES: usize = 1 << 18;
        let (sender, blocks) = sync_channel::<Option<Block>>(backlog);
        let write = move || {
            for block in blocks {
                match block {
                    Some((piece, part)) => target.write_all(&piece[part])?,
                    None => end(&target)?,
                }
            }
            Ok(target)
        };
        Ok(Self(Some((sender, std::thread::Builder::new().stack_size(STACK_BYTES).spawn(write)?))))
    }

    fn put(&mut self, block: Block) -> io::Result<()> {
        let is_sent = self.0.as_ref().is_some_and(|(sender, _)| sender.send(Some(block)).is_ok());
        // The thread leaves early only with an error.
        if is_sent { Ok(()) } else { self.join().map(drop) }
    }

    fn finish(&mut self) -> io::Result<W> {
        self.0.iter().for_each(|(sender, _)| _ = sender.send(None));
        self.join()
    }

    fn join(&mut self) -> io::Result<W> {
        let (sender, thread) = self.0.take().ok_or_else(|| io::Error::other("an earlier write failed"))?;
        drop(sender);
        thread.join().map_err(|_| io::Error::other("an internal fault; please report it"))?
    }
}

impl<W> Drop for Stage<W> {
    fn drop(&mut self) {
        let _ = self.join();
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
