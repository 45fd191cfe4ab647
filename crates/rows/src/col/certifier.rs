//! The certificates of `col verify`, which are written beside its table.

use std::fs::File;
use std::io::{self, BufRead, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use wintable_base::feed::Feed;
use wintable_base::workers::{Limits, lock};
use wintable_base::{Error, Notices, Result, refuse};
use wintable_col::certificate::Certificate;
use wintable_col::solver::Solver;
use wintable_input::text::Text;
use wintable_store::{Output, Target, decompressed, has_a_pipe, write_file};

use super::source::{GraphSource, SourceGraph};

/// Writes a certificate for each graph of a table, one a line.
pub struct Certifier {
    pub target: Target,
    pub solver: Solver,
    /// For the certificate that is being built.
    pub memory_bytes: usize,
    /// For each certificate.
    pub limits: Limits,
    pub notices: Notices,
    /// Whether the file may be replaced by one that has less.
    pub restart: bool,
}

/// The certificates so far.
struct Lines {
    file: BufWriter<File>,
    graphs: usize,
    /// For each graph that ran out of time: the offset at which its line belongs, and the start of that line,
    /// which names the position. An older file may still have the line.
    gaps: Vec<(u64, Vec<u8>)>,
}

/// Puts the certificates in place, once their table has read all its graphs.
pub type Finish = Box<dyn FnOnce() -> Result<()>>;

impl Certifier {
    /// Certifies the graphs as the table reads them. Every run reads all graphs, so a shard or a resumed
    /// run writes the same file.
    pub fn attach(self, source: GraphSource) -> Result<(GraphSource, Finish)> {
        let file = BufWriter::new(tempfile::tempfile().map_err(scratch_error)?);
        let lines = Arc::new(Mutex::new(Lines { file, graphs: 0, gaps: Vec::new() }));
        let (target, restart, reads_a_pipe) = (self.target.clone(), self.restart, has_a_pipe(&source.files));
        let finished = Arc::clone(&lines);
        let finish = move || lock(&finished).finish(target, restart, reads_a_pipe);
        let entries =
            source.entries.enumerate().map(move |(id, entry)| self.certify(id, entry?, &mut lock(&lines)));
        Ok((GraphSource { entries: Feed::singly(entries), ..source }, Box::new(finish)))
    }

    fn certify(&self, id: usize, mut entry: SourceGraph, lines: &mut Lines) -> Result<SourceGraph> {
        // An unusable target is reported before any work, but after a study has made its folder.
        if id == 0 && self.target.file().is_some() {
            Output::create(self.target.clone())?;
        }
        let start = entry.position();
        let certificate =
            self.limits.run(|context| Certificate::new(&start, &self.solver, self.memory_bytes, context));
        lines.graphs += 1;
        match certificate.map_err(|error| error.at(format!("the certificate of graph {id}")))? {
            Some(certificate) => certificate.write(&mut lines.file).map_err(scratch_error)?,
            None => {
                self.notices
                    .tell(format_args!("graph {id} ran out of time, so it has no certificate from this run"));
                lines.gaps.push((
                    lines.file.stream_position().map_err(scratch_error)?,
                    Certificate::subject_of(&start),
                ));
                entry.is_out_of_time = true;
            }
        }
        Ok(entry)
    }
}

impl Lines {
    fn finish(&mut self, target: Target, restart: bool, reads_a_pipe: bool) -> Result<()> {
        let end = self.file.stream_position().map_err(scratch_error)?;
        let old = target
            .file()
            .filter(|_| !restart && !self.gaps.is_empty())
            .and_then(|path| File::open(path).ok());
        let kept = old.map(|old| self.append_old_lines(old)).transpose();
        let kept = kept.map_err(|cause| Error::reading(target.path().display(), cause))?.unwrap_or_default();
        let (mut pieces, mut from) = (Vec::new(), 0);
        for (place, subject) in &self.gaps {
            pieces.push(std::mem::replace(&mut from, *place)..*place);
            pieces.extend(kept.get(subject).cloned());
        }
        pieces.push(from..end);
        let mut output = Output::create(target)?.ignoring_closed_pipe();
        for piece in pieces {
            self.file.seek(SeekFrom::Start(piece.start)).map_err(scratch_error)?;
            let mut bytes = self.file.get_ref().take(piece.end - piece.start);
            io::copy(&mut bytes, &mut output).map_err(|cause| output.error(cause))?;
        }
        let may_be_cut = !restart && (self.graphs == 0 || (reads_a_pipe && end > 0));
        if may_be_cut { output.finish_unless_cut_short(0) } else { output.finish() }
    }

    /// Appends the lines of the `old` file that fill gaps, and returns where each subject's now is.
    fn append_old_lines(&mut self, old: File) -> io::Result<FxHashMap<Vec<u8>, Range<u64>>> {
        /// More than any subject takes. A whole line may not fit in memory.
        const PIECE_BYTES: u64 = 1 << 16;
        let mut places: FxHashMap<_, _> =
            self.gaps.iter().map(|(_, subject)| (subject.clone(), 0..0)).collect();
        let (mut old, mut piece) = (decompressed(old)?, Vec::new());
        let mut read = |piece: &mut Vec<u8>| {
            piece.clear();
            old.by_ref().take(PIECE_BYTES).read_until(b'\n', piece).map(|count| count > 0)
        };
        while read(&mut piece)? {
            let place = places.get_mut(Certificate::subject_in(&piece));
            let (start, mut sink) = (self.file.stream_position()?, io::sink());
            let copy: &mut dyn Write = if place.is_some() { &mut self.file } else { &mut sink };
            copy.write_all(&piece)?;
            while !piece.ends_with(b"\n") && read(&mut piece)? {
                copy.write_all(&piece)?;
            }
            if let Some(place) = place.filter(|_| piece.ends_with(b"\n")) {
                *place = start..self.file.stream_position()?;
            }
        }
        Ok(places)
    }
}

/// Copies the certificates of a study from the shard that has most. Each writes those of the whole study,
/// but for graphs that ran out of time. If some `may_be_missing`, the old file is a candidate too.
pub fn copy_certificates(shards: &[PathBuf], folder: &Path, may_be_missing: bool) -> Result<()> {
    for entry in shards.iter().flat_map(|shard| shard.read_dir()).flatten().flatten() {
        let (name, copy) = (entry.file_name(), folder.join(entry.file_name()));
        let mut candidates =
            shards.iter().map(|shard| shard.join(&name)).filter(|path| holds_certificates(path));
        // Each name is met once for each shard.
        let Some(first) = candidates.next().filter(|first| *first == entry.path()) else { continue };
        if copy.metadata().is_ok_and(|old| old.len() > 0) && !holds_certificates(&copy) {
            refuse!("{} was not written by wintable: move it away, or name another folder", copy.display());
        }
        let candidates = candidates.chain(may_be_missing.then(|| copy.clone()));
        let best = candidates.fold(first, |best, other| if is_within(&best, &other) { other } else { best });
        let bytes = std::fs::read(&best).map_err(|cause| Error::reading(best.display(), cause))?;
        write_file(&copy, &bytes)?;
    }
    Ok(())
}

/// Whether the lines of one file are among those of the other, in their order.
fn is_within(part: &Path, whole: &Path) -> bool {
    let lines =
        |path| File::open(path).and_then(decompressed).map(|text| text.lines().map_while(io::Result::ok));
    let (Ok(mut part), Ok(mut whole)) = (lines(part), lines(whole)) else { return false };
    part.all(|line| whole.any(|other| other == line))
}

fn holds_certificates(path: &Path) -> bool {
    let start = format!(r#"{{"format":"{}""#, Certificate::FORMAT);
    let first = Text::open(path, &Default::default()).ok().and_then(|mut text| text.preview().next()?.ok());
    first.is_some_and(|line| line.starts_with(&start))
}

fn scratch_error(cause: io::Error) -> Error {
    Error::writing("the certificate's temporary file", cause)
}
