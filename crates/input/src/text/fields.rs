//! Splits a line of a table or a list into its cells.

use std::borrow::Cow;
use std::ops::Range;

use wintable_base::{Result, refuse};

/// What stands between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Char(char),
    /// Any run of white space.
    Space,
}

impl Separator {
    /// From the least likely to stand inside a cell to the most.
    pub const ALL: [Self; 5] =
        [Self::Char('\t'), Self::Char(';'), Self::Char('|'), Self::Char(','), Self::Space];

    fn matches(self, c: char) -> bool {
        match self {
            Self::Char(separator) => c == separator,
            Self::Space => c.is_whitespace(),
        }
    }

    /// Where the cells of a line without quotes are, untrimmed. `None` unless the separator is one byte.
    pub fn split_bare(self, line: &str) -> Option<impl Iterator<Item = Range<usize>>> {
        let Self::Char(separator @ '\0'..='\x7F') = self else { return None };
        let mut start = 0;
        Some(line.as_bytes().split(move |&byte| byte == separator as u8).map(move |cell| {
            let range = start..start + cell.len();
            start = range.end + 1;
            range
        }))
    }

    /// The cells of a line, trimmed and unquoted as in CSV.
    pub fn split(self, line: &str) -> impl Iterator<Item = Result<Cow<'_, str>>> {
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let padding = |c: char| c.is_whitespace() && (self == Self::Space || !self.matches(c));
            let text = rest.take()?.trim_start_matches(padding);
            if text.is_empty() && self == Self::Space {
                return None;
            }
            let (quoted, text) = match text.strip_prefix('"').map(unquote) {
                Some(Ok((cell, after))) => (Some(cell), after),
                Some(Err(error)) => return Some(Err(error)),
                None => (None, text),
            };
            let whole = if self == Self::Space { tuple_length(text).unwrap_or(0) } else { 0 };
            let (tail, after) = text[whole..].split_once(|c| self.matches(c)).unzip();
            let bare = tail.map_or(text, |tail| &text[..whole + tail.len()]).trim();
            rest = after;
            Some(Ok(match quoted {
                Some(cell) => Cow::Owned(cell.trim().to_owned() + bare),
                None => Cow::Borrowed(bare),
            }))
        })
    }
}

/// The length of a leading `(0, 1)`, which is how networkx writes a vertex of a grid.
pub fn tuple_length(text: &str) -> Option<usize> {
    const LONGEST: usize = 256;
    text.strip_prefix('(')?.bytes().take(LONGEST).position(|byte| byte == b')').map(|last| last + 2)
}

/// The content of a quoted cell whose opening quote is gone, and what follows it.
fn unquote(mut text: &str) -> Result<(String, &str)> {
    let mut cell = String::new();
    loop {
        let Some((piece, after)) = text.split_once('"') else {
            refuse!("a quote is never closed: the line is cut off, or a cell holds a line break");
        };
        cell.push_str(piece);
        match after.strip_prefix('"') {
            Some(more) => text = more,
            None => return Ok((cell, after)),
        }
        cell.push('"');
    }
}

/// A heading without its case, spaces and punctuation: `Board Size` is `boardsize`.
pub fn heading(cell: &str) -> String {
    essence(cell).collect()
}

pub fn essence(cell: &str) -> impl Iterator<Item = char> {
    cell.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}
