//! The journal, a file in the work folder to which a run appends its finished rows, so that it can be resumed.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use wintable_base::{Error, Result, refuse};
use wintable_store::record::{self, Decoded, FORMAT_VERSION, MAGIC, Record, SpanHead};
use wintable_store::{Identity, Normaliser, Rope, WorkFolder, sync};

use super::span::{Span, Spans};
use crate::table::Tallies;

pub(super) const RESTART_HINT: &str = "run the earlier command again, or add --restart to discard that work";
const MAX_UNSAVED_BYTES: usize = 1 << 20;
const MAX_SAVE_INTERVAL: Duration = Duration::from_secs(3);
/// A summary's journal is rewritten when it has grown by its own size and this much more.
const COMPACTION_SLACK: u64 = 1 << 15;

pub(super) struct Journal {
    path: PathBuf,
    file: File,
    identity: Identity,
    unsaved: Spans,
    /// For a summary: all finished spans. They add up to a few counts, so the file can be rewritten from them.
    all: Option<Spans>,
    has_work: bool,
    /// The file's length when it was opened. It is cut back to this if the input turns out to have changed.
    inherited: u64,
    compacted: u64,
    length: u64,
    /// After a failed write the file may end in a torn record, which must stay the last.
    broken: bool,
    opened: Instant,
    saved: Instant,
    synced: Instant,
}

/// What an earlier run left.
#[derive(Default)]
struct Contents {
    spans: Spans,
    identity: Option<Identity>,
    inputs_may_change: bool,
    /// Up to the end of the last whole record.
    length: u64,
}

impl Journal {
    /// Opens or starts the journal, and returns its spans.
    pub fn open(
        folder: &WorkFolder,
        (identity, normalise): (Identity, Normaliser),
        is_summary: bool,
        restart: bool,
    ) -> Result<(Self, Vec<Span>)> {
        let path = folder.file(WorkFolder::JOURNAL);
        let failed = |cause| Error::writing(path.display(), cause);
        let file = open(&path).map_err(failed)?;
        let mut contents = if restart { Contents::default() } else { Contents::read(&file, &path)? };
        let has_work = contents.spans.iter().next().is_some();
        match &contents.identity {
            Some(saved) if has_work => {
                if let Some(difference) = saved.difference(&identity, normalise, contents.inputs_may_change) {
                    refuse!("{} holds saved work for {difference}; {RESTART_HINT}", folder.path().display());
                }
            }
            _ => contents.length = 0,
        }
        file.set_len(contents.length).map_err(failed)?;
        let spans: Vec<_> = contents.spans.into_spans().collect();
        let mut all = is_summary.then(Spans::default);
        all.iter_mut().for_each(|all| spans.iter().for_each(|span| all.insert(span.clone())));
        let (now, length) = (Instant::now(), contents.length);
        let mut journal = Self {
            path,
            file,
            identity,
            unsaved: Spans::default(),
            all,
            has_work,
            inherited: length,
            compacted: 0,
            length,
            broken: false,
            opened: now,
            saved: now,
            synced: now,
        };
        if length == 0 {
            journal.append(&journal.header())?;
        } else if contents.inputs_may_change {
            journal.append(&journal.inputs_record())?;
        }
        Ok((journal, spans))
    }

    pub fn has_work(&self) -> bool {
        self.has_work
    }

    pub fn note(&mut self, span: &Span) {
        self.unsaved.insert(span.clone());
    }

    /// Appends a new version of a span that an earlier run saved. The last version counts.
    pub fn save_again(&mut self, span: &Span) -> Result<()> {
        let text = span.stored_at.map(|offset| self.text_at(offset)).transpose()?.unwrap_or_default();
        self.all.iter_mut().for_each(|all| all.insert(span.clone()));
        self.append(&encode_span(&Span { text, ..span.clone() }))
    }

    /// Saves often while a run is young, and every few seconds later.
    pub fn save_if_due(&mut self, input_is_verified: bool) -> Result<()> {
        let interval = (self.opened.elapsed() / 20).min(MAX_SAVE_INTERVAL);
        if self.saved.elapsed() < interval && self.unsaved.bytes() < MAX_UNSAVED_BYTES {
            return Ok(());
        }
        let before = self.length;
        self.save()?;
        if input_is_verified && self.all.is_some() && self.length > 2 * self.compacted + COMPACTION_SLACK {
            self.compact().map_err(|cause| Error::writing(self.path.display(), cause))?;
        } else if self.length > before && self.synced.elapsed() > MAX_SAVE_INTERVAL / 2 {
            sync(&self.file).map_err(|cause| Error::writing(self.path.display(), cause))?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    pub fn save(&mut self) -> Result<()> {
        for span in std::mem::take(&mut self.unsaved).into_spans() {
            self.append(&encode_span(&span))?;
            self.has_work = true;
            self.all.iter_mut().for_each(|all| all.insert(span.clone()));
        }
        self.saved = Instant::now();
        Ok(())
    }

    /// Lets the user mend the input. The items of saved spans must still stay as they are.
    pub fn release_inputs(&mut self) -> Result<()> {
        self.append(&record::encode(&Record::Inputs(None), Rope::default()))
    }

    /// Forgets what this run added.
    pub fn roll_back(&mut self) -> Result<()> {
        self.unsaved = Spans::default();
        self.length = self.inherited;
        self.file.set_len(self.inherited).map_err(|cause| Error::writing(self.path.display(), cause))
    }

    /// The text of a span that an earlier run saved.
    pub fn text_at(&mut self, offset: u64) -> Result<Rope> {
        let mut read = || {
            self.file.seek(SeekFrom::Start(offset))?;
            let decoded = record::decode(&mut BufReader::new(&self.file), self.length - offset)?;
            decoded.map(|decoded| decoded.text.into()).ok_or(io::Error::other("it changed during the run"))
        };
        read().map_err(|cause| Error::failure(format!("cannot read {}: {cause}", self.path.display())))
    }

    fn header(&self) -> Rope {
        let Identity { request, shard, .. } = self.identity.clone();
        let mut header = Rope::from(format!("{MAGIC}{FORMAT_VERSION}\n").into_bytes());
        header.append(record::encode(&Record::Request { request, shard }, Rope::default()));
        header.append(self.inputs_record());
        header
    }

    fn inputs_record(&self) -> Rope {
        record::encode(&Record::Inputs(Some(self.identity.inputs.clone())), Rope::default())
    }

    fn append(&mut self, bytes: &Rope) -> Result<()> {
        let written = if self.broken {
            Err(io::Error::other("an earlier write failed"))
        } else {
            self.file.seek(SeekFrom::Start(self.length)).and_then(|_| bytes.write_to(&mut self.file))
        };
        self.broken = written.is_err();
        written.map_err(|cause| Error::writing(self.path.display(), cause))?;
        self.length += bytes.len() as u64;
        Ok(())
    }

    fn compact(&mut self) -> io::Result<()> {
        let draft = self.path.with_file_name(WorkFolder::NEW_JOURNAL);
        let mut writer = BufWriter::new(File::create(&draft)?);
        self.header().write_to(&mut writer)?;
        for span in self.all.iter().flat_map(Spans::iter) {
            encode_span(span).write_to(&mut writer)?;
        }
        sync(&writer.into_inner()?)?;
        // The old file is closed first, as Windows may not replace one that is open.
        let file = open(&draft)?;
        self.length = file.metadata()?.len();
        self.compacted = self.length;
        self.file = file;
        fs::rename(&draft, &self.path)
    }
}

fn span_of(head: SpanHead) -> Span {
    let SpanHead { start, end, digest, rows, skipped, timed_out, may_be_last, blocks, tallies: groups } =
        head;
    let mut tallies = Tallies::default();
    for (key, counts) in groups {
        tallies.add(&key.iter().map(String::as_str).collect::<Vec<_>>(), &counts);
    }
    Span { start, end, digest, rows, skipped, timed_out, may_be_last, blocks, tallies, ..Span::default() }
}

fn encode_span(span: &Span) -> Rope {
    let &Span { start, end, digest, rows, skipped, timed_out, may_be_last, .. } = span;
    let groups = span.tallies.iter();
    let tallies =
        groups.map(|group| (group.key.into_iter().map(String::from).collect(), group.counts.to_vec()));
    let (blocks, tallies) = (span.blocks.clone(), tallies.collect());
    let head = SpanHead { start, end, digest, rows, skipped, timed_out, may_be_last, blocks, tallies };
    record::encode(&Record::Span(head), span.text.clone())
}

/// Not for appending: on Windows, such a file cannot be cut short.
fn open(path: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)
}

impl Contents {
    fn read(file: &File, path: &Path) -> Result<Self> {
        let unreadable = |cause| Error::reading(path.display(), cause);
        let size = file.metadata().map_err(unreadable)?.len();
        let mut file = BufReader::new(file);
        let mut first_line = Vec::new();
        (&mut file).take(64).read_until(b'\n', &mut first_line).map_err(unreadable)?;
        let expected = format!("{MAGIC}{FORMAT_VERSION}\n");
        if !expected.as_bytes().starts_with(&first_line) {
            let what =
                if first_line.starts_with(MAGIC.as_bytes()) { "from a newer wintable" } else { "damaged" };
            refuse!("the saved work in {} is {what}; --restart discards it", path.display());
        }
        let mut contents = Self { length: first_line.len() as u64, ..Self::default() };
        while let Some(decoded) = record::decode(&mut file, size - contents.length).map_err(unreadable)? {
            contents.add(decoded);
        }
        Ok(contents)
    }

    fn add(&mut self, Decoded { record, text, length }: Decoded) {
        match record {
            Record::Request { request, shard } => {
                self.identity = Some(Identity { request, shard, inputs: Vec::new() })
            }
            Record::Inputs(inputs) => {
                self.inputs_may_change = inputs.is_none();
                if let (Some(identity), Some(inputs)) = (&mut self.identity, inputs) {
                    identity.inputs = inputs;
                }
            }
            Record::Span(head) => {
                self.spans
                    .insert(Span { stored_at: (!text.is_empty()).then_some(self.length), ..span_of(head) });
            }
        }
        self.length += length;
    }
}
