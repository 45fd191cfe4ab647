//! Finds lines that can be put aside unread, because their look promises that each gives just one item.

use std::sync::Arc;

use wintable_base::Result;
use wintable_base::feed::Lot;

use super::record::at_line;

/// So many bytes are tested together, without a branch.
const STRIDE: usize = 64;

/// Whole lines of ASCII, none of them blank. Each format says which byte may follow which in them; the first
/// byte of a line follows `\n`.
pub(super) struct PlainLines {
    pub text: String,
    pub count: usize,
}

impl PlainLines {
    /// About `wanted` lines, or as many as there are. The last plain line is always left, since the line after it
    /// may depend on it.
    pub fn at_start_of(bytes: &[u8], wanted: usize, may_follow: impl Fn(u8, u8) -> bool) -> Option<Self> {
        let is_plain = |before: u8, byte: u8| {
            byte.is_ascii() & ((before != b'\n') | (byte != b'\n')) & may_follow(before, byte)
        };
        let (_, rest) = bytes.split_first().filter(|(first, _)| is_plain(b'\n', **first))?;
        let (mut length, mut lines) = (1, 0);
        for (befores, stride) in bytes.chunks(STRIDE).zip(rest.chunks(STRIDE)) {
            let (mut faults, mut ends) = (0, 0);
            for (&before, &byte) in befores.iter().zip(stride) {
                faults |= u8::from(!is_plain(before, byte));
                ends += u8::from(byte == b'\n');
            }
            if faults > 0 || lines > wanted {
                break;
            }
            (length, lines) = (length + stride.len(), lines + usize::from(ends));
        }
        let end = memchr::memrchr_iter(b'\n', &bytes[..length]).nth(1)?;
        Some(Self { text: str::from_utf8(&bytes[..=end]).ok()?.to_owned(), count: lines - 1 })
    }

    /// `read` gets each line, the `file`, and the line's number.
    pub fn into_lot<T>(
        self,
        file: Arc<str>,
        first: usize,
        read: Arc<impl Fn(&str, &Arc<str>, usize) -> Result<T> + Send + Sync + 'static>,
    ) -> Lot<T> {
        let (Self { text, count }, mut start) = (self, 0);
        let bytes = text.len();
        let items = (first..first + count).map(move |number| {
            let length = memchr::memchr(b'\n', &text.as_bytes()[start..]).expect("the lines were counted");
            let line = &text[start..start + length];
            start += length + 1;
            read(line, &file, number).map_err(|error| at_line(error, &file, number))
        });
        Lot { count, bytes, items: Box::new(items) }
    }
}
