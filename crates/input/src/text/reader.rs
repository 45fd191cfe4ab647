//! A stream of text that knows its line number, looks ahead, and holds a bounded amount.

use std::fmt::Display;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use wintable_base::feed::{Feed, Piece, lot_size};
use wintable_base::{Error, Notices, Result, refuse};

use super::encoding::{self, Stream};
use super::plain_lines::PlainLines;

const CHUNK: usize = 64 << 10;
/// How far a preview sees: past the longest line of sparse6.
const PREVIEW: usize = 1 << 20;

/// An open file or pipe. Every line ending reads as `\n`.
pub struct Text {
    name: Arc<str>,
    notices: Notices,
    /// `None` once the stream has ended or failed.
    stream: Option<Stream>,
    chunk: Box<[u8]>,
    buffer: Vec<u8>,
    /// The first byte of `buffer` that is still unread.
    cursor: usize,
    /// The number of the line that was read last.
    line: usize,
    /// What the user knows a line as.
    unit: &'static str,
    line_was_ended: bool,
    after_carriage_return: bool,
    /// The rest of a line that was too long is still to be passed over.
    overlong: bool,
    /// The most text that the memory ceiling allows at once.
    most_bytes: usize,
}

impl Text {
    /// The longest line, in bytes. The complete graph on the most vertices fits, even as JSON.
    pub const MAX_LINE: usize = 16 << 20;
    /// The most text that is held at once: one graph, one board or one study.
    pub const MAX_DOCUMENT: usize = 16 << 20;

    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, notices: &Notices) -> Result<Self> {
        if path == Path::new("-") {
            return Self::new("standard input", io::stdin(), notices);
        }
        let file = encoding::open(path).map_err(|cause| Error::reading(path.display(), cause))?;
        Self::new(path.display(), file, notices)
    }

    pub fn new(name: impl Display, stream: impl Read + Send + 'static, notices: &Notices) -> Result<Self> {
        let stream = encoding::unwrap(Box::new(stream)).map_err(|cause| unreadable(&name, cause))?;
        Ok(Self {
            name: name.to_string().into(),
            notices: notices.clone(),
            stream: Some(stream),
            chunk: vec![0; CHUNK].into(),
            buffer: Vec::new(),
            cursor: 0,
            line: 0,
            unit: "line",
            line_was_ended: true,
            after_carriage_return: false,
            overlong: false,
            most_bytes: usize::MAX,
        })
    }

    /// The items of this file, each on a line. Messages count them as `unit`s.
    pub(crate) fn of_items(&self, lines: String, unit: &'static str) -> Result<Self> {
        Ok(Self {
            unit,
            most_bytes: self.most_bytes,
            ..Self::new(&self.name, io::Cursor::new(lines), &self.notices)?
        })
    }

    /// Refuses a line or a document of more than `most_bytes` bytes, if that is given.
    pub fn within(self, most_bytes: Option<usize>) -> Self {
        Self { most_bytes: most_bytes.unwrap_or(usize::MAX), ..self }
    }

    /// Fails if `bytes` are more than the memory ceiling allows. That is no fault of the input, so it cannot be skipped.
    pub(crate) fn require_memory(&self, bytes: usize) -> Result<()> {
        if bytes > self.most_bytes && self.most_bytes < Self::MAX_DOCUMENT {
            let (name, line, kib) = (&self.name, self.line, self.most_bytes >> 10);
            refuse!(
                "{name}, line {line}: reading this takes more than the {kib}K that --memory allows: raise it"
            );
        }
        Ok(())
    }

    pub fn name(&self) -> &Arc<str> {
        &self.name
    }

    /// Where remarks about this text go.
    pub fn notices(&self) -> &Notices {
        &self.notices
    }

    /// The number of the line that was read last.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Marks an error as the fault of the last line alone, and names that line.
    pub fn at_this_line(&self, error: Error) -> Error {
        error.at(self.place()).skippable()
    }

    /// Gives a notice about the last line.
    pub(crate) fn tell(&self, remark: impl Display) {
        self.notices.tell(format_args!("{}: {remark}", self.place()));
    }

    fn place(&self) -> String {
        format!("{}, {} {}", self.name, self.unit, self.line)
    }

    /// Replaces `line` with the next line, without its ending. False at the end of the text.
    fn read_line(&mut self, line: &mut String) -> Result<bool> {
        self.pass_overlong_line()?;
        let Some(length) = self.line_length(0, Self::MAX_LINE.min(self.most_bytes) + 1)? else {
            return Ok(false);
        };
        self.line += 1;
        self.overlong = length > self.most_bytes;
        self.require_memory(length)?;
        if length > Self::MAX_LINE {
            self.overlong = true;
            let cause = format!("the line is longer than the limit of {} MiB", Self::MAX_LINE >> 20);
            return Err(self.at_this_line(Error::input(cause)));
        }
        line.clear();
        // Files that were joined with `cat` keep their byte-order marks.
        line.push_str(encoding::decode(&self.unread()[..length]).trim_start_matches('\u{feff}'));
        self.line_was_ended = length < self.unread().len();
        self.cursor += length + usize::from(self.line_was_ended);
        if length > PREVIEW {
            self.buffer = self.buffer.split_off(self.cursor);
            self.cursor = 0;
        }
        Ok(true)
    }

    /// What `read` makes of each line, as the lines arrive.
    pub fn filter_map_lines<T>(
        mut self,
        mut read: impl FnMut(&mut Self, &mut String) -> Option<Result<T>>,
    ) -> impl Iterator<Item = Result<T>> {
        let mut line = String::new();
        std::iter::from_fn(move || {
            loop {
                if let Some(item) = self.map_line(&mut line, &mut read)? {
                    return Some(item);
                }
            }
        })
    }

    /// Like [`Text::filter_map_lines`], but many [`PlainLines`] in a row become a lot. `read_plain` must make of
    /// such a line, its file and its number just what `read` would.
    pub(crate) fn feed_lines<T: 'static>(
        mut self,
        may_follow: impl Fn(u8, u8) -> bool + Copy + Send + 'static,
        read_plain: impl Fn(&str, &Arc<str>, usize) -> Result<T> + Send + Sync + 'static,
        mut read: impl FnMut(&mut Self, &mut String) -> Option<Result<T>> + Send + 'static,
    ) -> Feed<T> {
        let (read_plain, mut line) = (Arc::new(read_plain), String::new());
        Feed::new(std::iter::from_fn(move || {
            loop {
                if let Some((plain, first)) = self.take_plain_lines(may_follow) {
                    return Some(Piece::Lot(plain.into_lot(
                        self.name.clone(),
                        first,
                        Arc::clone(&read_plain),
                    )));
                } else if let Some(item) = self.map_line(&mut line, &mut read)? {
                    return Some(Piece::One(item));
                }
            }
        }))
    }

    /// What `read` makes of the next line, if there is one.
    fn map_line<T>(
        &mut self,
        line: &mut String,
        read: &mut impl FnMut(&mut Self, &mut String) -> Option<Result<T>>,
    ) -> Option<Option<Result<T>>> {
        match self.read_line(line) {
            Ok(is_read) => is_read.then(|| read(self, line)),
            Err(error) => Some(Some(Err(error))),
        }
    }

    /// Some of the plain lines that have arrived, and the number of the first.
    fn take_plain_lines(&mut self, may_follow: impl Fn(u8, u8) -> bool) -> Option<(PlainLines, usize)> {
        let wanted = lot_size(self.line).filter(|_| !self.overlong)?;
        let ahead = &self.unread()[..self.unread().len().min(self.most_bytes).min(CHUNK)];
        let (plain, first) = (PlainLines::at_start_of(ahead, wanted, may_follow)?, self.line + 1);
        self.cursor += plain.text.len();
        self.line += plain.count;
        Some((plain, first))
    }

    pub fn skip_lines(&mut self, count: usize) -> Result<()> {
        let (last, mut line) = (self.line.saturating_add(count), String::new());
        while self.line < last && self.read_line(&mut line)? {}
        Ok(())
    }

    /// The lines ahead, trimmed, which stay unread. Each is waited for only when it is asked for.
    pub fn preview(&mut self) -> impl Iterator<Item = Result<String>> {
        self.preview_cells().map(|line| Ok(line?.trim().to_owned()))
    }

    /// Like [`Text::preview`], but with the tabs at a line's ends, which stand for empty cells.
    pub fn preview_cells(&mut self) -> impl Iterator<Item = Result<String>> {
        let mut offset = 0;
        std::iter::from_fn(move || {
            let most_bytes = PREVIEW.checked_sub(offset)?;
            let length = match self.line_length(offset, most_bytes).transpose()? {
                Ok(length) => length,
                Err(error) => return Some(Err(error)),
            };
            let line = encoding::decode(&self.unread()[offset..offset + length]);
            offset += length + 1;
            let is_margin = |c: char| c.is_whitespace() && c != '\t';
            Some(Ok(line.trim_start_matches('\u{feff}').trim_matches(is_margin).to_owned()))
        })
    }

    /// Everything that is left.
    pub fn read_rest(&mut self) -> Result<String> {
        let (mut all, mut line) = (String::new(), String::new());
        while self.read_line(&mut line)? {
            self.require_memory(all.len() + line.len())?;
            if all.len() + line.len() >= Self::MAX_DOCUMENT {
                let cause = format!("the text is longer than the limit of {} MiB", Self::MAX_DOCUMENT >> 20);
                return Err(self.at_this_line(Error::input(cause)));
            }
            if all.is_empty() {
                std::mem::swap(&mut all, &mut line);
            } else {
                all.push_str(&line);
            }
            if self.line_was_ended {
                all.push('\n');
            }
        }
        Ok(all)
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.cursor..]
    }

    /// The length of the line that starts `offset` bytes ahead, or `limit` if it is no shorter.
    fn line_length(&mut self, offset: usize, limit: usize) -> Result<Option<usize>> {
        let mut searched = 0;
        loop {
            let ahead = self.unread().get(offset..).unwrap_or_default();
            if let Some(end) = memchr::memchr(b'\n', &ahead[searched..]) {
                return Ok(Some(limit.min(searched + end)));
            }
            searched = ahead.len();
            if searched >= limit || !self.fill()? {
                return Ok((searched > 0).then_some(limit.min(searched)));
            }
        }
    }

    fn pass_overlong_line(&mut self) -> Result<()> {
        while self.overlong {
            let end = memchr::memchr(b'\n', self.unread());
            self.cursor = end.map_or(self.buffer.len(), |end| self.cursor + end + 1);
            self.overlong = end.is_none() && self.fill()?;
        }
        Ok(())
    }

    /// Reads what has arrived. False at the end of the stream.
    fn fill(&mut self) -> Result<bool> {
        let Some(mut stream) = self.stream.take() else { return Ok(false) };
        self.buffer.drain(..self.cursor);
        self.cursor = 0;
        let count = encoding::read_some(&mut stream, &mut self.chunk).map_err(|cause| {
            // Half a line must not pass for a whole one.
            self.buffer.clear();
            unreadable(&self.name, cause)
        })?;
        let chunk = &self.chunk[..count];
        if self.after_carriage_return || memchr::memchr(b'\r', chunk).is_some() {
            for &byte in chunk {
                if !(byte == b'\n' && self.after_carriage_return) {
                    self.buffer.push(if byte == b'\r' { b'\n' } else { byte });
                }
                self.after_carriage_return = byte == b'\r';
            }
        } else {
            self.buffer.extend_from_slice(chunk);
        }
        self.stream = (count > 0).then_some(stream);
        Ok(count > 0)
    }
}

fn unreadable(name: impl Display, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::reading(name, "the compressed data is cut short"),
        _ => Error::reading(name, cause),
    }
}
