//! Splits the lines of a list into rows of cells, in whatever way the list separates them.

use std::borrow::Cow;

use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::{SPACED, Style};
use crate::graphs::builder::{number, too_many_vertices};
use crate::graphs::matrix::MatrixRow;
use crate::graphs::{directed, multiline};
use crate::text::fields::Separator;
use crate::text::{Document, is_filler};

/// A row may name every vertex, and hold as much again.
const MAX_CELLS: usize = 2 * Graph::MAX_VERTICES + 2;
/// What starts a comment.
pub(super) const SIGNS: [char; 2] = ['#', '%'];
/// What may stand between the ends of an edge. A bare hyphen may also be a part of a name.
pub(super) const LINKS: [&str; 7] = ["<->", "↔", "--", " - ", "—", "–", "-"];

/// A stretch of a list, which is split anew for each pass so that it takes no memory.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub(super) document: &'a Document,
    pub(super) text: &'a str,
    pub(super) style: Style,
    /// Empty columns on the left.
    margin: usize,
    /// The number of a header's cells, or 0. A line with as many is a row, even if it starts as a comment does.
    table_width: usize,
}

/// Untrimmed, since a tab at the start of a line is an empty cell.
pub(super) fn content(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().filter(|line| !is_filler(line.trim()))
}

impl<'a> Rows<'a> {
    /// Fails if a line cannot be split, so that no later pass can.
    pub(super) fn new(document: &'a Document, text: &'a str, style: Style) -> Result<Self> {
        let indent = |line: &str| match style {
            Style::Cells(Separator::Char(c)) => line.bytes().take_while(|&byte| byte == c as u8).count(),
            _ => 0,
        };
        let margin = content(text).map(indent).min().unwrap_or(0);
        let rows = Self { document, text, style, margin, table_width: 0 };
        rows.sources().try_for_each(|source| style.split(source).map(drop)).map(|()| rows)
    }

    /// The rows after the one that has this source.
    pub(super) fn after(self, source: &str) -> Self {
        let end = self.document.offset(source) + source.len() - self.document.offset(self.text);
        Self { text: &self.text[end..], ..self }
    }

    /// The rows before the one that has this source.
    pub(super) fn before(self, source: &str) -> Self {
        Self { text: &self.text[..self.document.offset(source) - self.document.offset(self.text)], ..self }
    }

    pub(super) fn in_table(self, table_width: usize) -> Self {
        Self { table_width, ..self }
    }

    /// The lines. In CSV, one goes on while a cell's quote is open.
    fn lines(self) -> impl Iterator<Item = &'a str> + Clone {
        let mut rest = self.text;
        std::iter::from_fn(move || {
            let first = rest.split_inclusive('\n').next()?;
            let length = match self.style {
                Style::Cells(Separator::Char(c)) if first.contains('"') => row_length(rest, c),
                _ => None,
            };
            let line;
            (line, rest) = rest.split_at(length.unwrap_or(first.len()));
            Some(line.strip_suffix('\n').unwrap_or(line))
        })
    }

    /// The lines of a table that start with `#` or `%` and have as many cells as its header, split into those.
    pub(super) fn signed(self) -> impl Iterator<Item = MatrixRow<'a>> {
        self.lines().filter_map(move |line| self.signed_row(line))
    }

    fn signed_row(self, source: &'a str) -> Option<MatrixRow<'a>> {
        let is_signed = self.table_width > 1 && source.starts_with(SIGNS) && is_filler(source);
        is_signed.then(|| self.row(source))?.filter(|row| row.cells.len() == self.table_width)
    }

    /// Whether such a line is read as a row. A space after the sign makes it a comment.
    pub(super) fn reads_signed(self, line: &str) -> bool {
        self.style != SPACED && !line.trim_start_matches(SIGNS).starts_with(' ')
    }

    /// The comments above the first row, split as rows are, without their signs.
    pub(super) fn leading_comments(self) -> impl Iterator<Item = MatrixRow<'a>> {
        let comments = self.text.lines().take_while(|line| is_filler(line.trim()));
        comments.filter_map(move |line| self.row(line.strip_prefix(SIGNS)?.trim_start_matches(' ')))
    }

    /// networkx signs the lists that it writes, which have no title.
    pub(super) fn is_from_networkx(self) -> bool {
        multiline::is_from_networkx(self.text)
    }

    /// The text of each row, pointed at in the document as it comes.
    fn sources(self) -> impl Iterator<Item = &'a str> + Clone {
        let is_row = move |line: &&'a str| {
            !is_filler(line.trim()) || self.signed_row(line).is_some() && self.reads_signed(line)
        };
        let pieces = move |line: &'a str| {
            let is_linked = self.style == Style::Linked;
            let links = is_linked.then(|| link_pieces(without_tail(line, SPACED).0));
            links.into_iter().flatten().chain((!is_linked).then_some(line))
        };
        self.lines().filter(is_row).flat_map(pieces).inspect(move |source| self.document.point(source))
    }

    /// A line as a row, with its empty cells, if it holds something.
    pub(super) fn row(self, source: &'a str) -> Option<MatrixRow<'a>> {
        let mut cells = self.style.split(source).ok()?;
        cells.drain(..cells.iter().take(self.margin).take_while(|cell| cell.is_empty()).count());
        cells.iter().any(|cell| !cell.is_empty()).then_some(MatrixRow { source, cells })
    }

    /// Each row that holds something, with its empty cells.
    pub(super) fn padded(self) -> impl Iterator<Item = MatrixRow<'a>> + Clone {
        self.sources().filter_map(move |source| self.row(source))
    }

    /// Each row without the empty cells at its end.
    pub(super) fn iter(self) -> impl Iterator<Item = MatrixRow<'a>> + Clone {
        self.padded().map(|mut row| {
            while row.cells.pop_if(|cell| cell.is_empty()).is_some() {}
            row
        })
    }

    /// Whether networkx's `{}` or `{'weight': 2}` follows a pair.
    pub(super) fn has_attributes(self) -> bool {
        content(self.text).any(|line| without_tail(line, self.style).1.starts_with('{'))
    }
}

/// The length of a row that starts `text` and has a line break in a quoted cell. A stray quote must not
/// swallow the rows below, so the cell has to end soon, and where a cell can end.
fn row_length(text: &str, separator: char) -> Option<usize> {
    const MOST_LINES: usize = 30;
    let mut lines = text.split_inclusive('\n').take(MOST_LINES);
    let is_odd = |line: &&str| line.matches('"').count() % 2 == 1;
    let first = lines.next().filter(is_odd).filter(|line| !is_filler(line))?;
    Separator::Char(separator).split(first).find(Result::is_err)?.err()?;
    let last = lines.find(is_odd)?;
    let ends_cell = last
        .replace("\"\"", "")
        .split('"')
        .nth(1)?
        .chars()
        .next()
        .is_none_or(|c| c == separator || c == '\n');
    ends_cell.then(|| last.as_ptr().addr() - text.as_ptr().addr() + last.len())
}

/// The characters outside quotes, with their offsets.
fn unquoted(line: &str) -> impl Iterator<Item = (usize, char)> {
    let mut quoted = false;
    line.char_indices().filter(move |&(_, c)| {
        quoted ^= c == '"';
        !quoted
    })
}

/// Splits a comment or attributes off the end of a line.
pub(super) fn without_tail(line: &str, style: Style) -> (&str, &str) {
    let starts_tail = |&(at, c): &(usize, char)| {
        let (before, after) = line.split_at(at);
        let apart = || before.ends_with(char::is_whitespace);
        match c {
            // In CSV, `Room #2` is a name.
            '#' => {
                apart()
                    && (style == SPACED
                        || !after[1..].starts_with(char::is_alphanumeric)
                        || ends_in_digit(before))
            }
            '/' => apart() && after.starts_with("//"),
            '{' => style != Style::Colon && (apart() || before.ends_with([',', ';', '|'])),
            _ => false,
        }
    };
    let (line, tail) = line.split_at(unquoted(line).find(starts_tail).map_or(line.len(), |(at, _)| at));
    (if style == SPACED { line.trim_end().trim_end_matches([',', ';']) } else { line }, tail)
}

/// A cell without the single quotes in which Python prints a name. In double quotes they are a part of it.
fn unprinted(cell: Cow<'_, str>) -> Cow<'_, str> {
    match cell {
        Cow::Borrowed(bare) => {
            bare.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(bare).into()
        }
        quoted => quoted,
    }
}

fn ends_in_digit(text: &str) -> bool {
    text.trim_end().ends_with(|c: char| c.is_ascii_digit())
}

pub(super) fn has_arrow(line: &str) -> bool {
    unquoted(line).any(|(at, c)| match c {
        '-' => line[..at].ends_with('<') != line[at + 1..].starts_with('>') && !line[..at].ends_with("<-"),
        _ => matches!(c, '→' | '←'),
    })
}

/// The edges on a line such as `0-1, 1-2` or `0-1 1-2`.
pub(super) fn link_pieces(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_tight = |word: &str| word.trim_matches(['-', '<', '>']).contains('-');
    let pieces = line.split([',', ';']).flat_map(move |piece| {
        let several = piece.split_whitespace().all(is_tight);
        piece.split(move |c: char| several && c.is_whitespace())
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty())
}

fn link_cells(piece: &str) -> Result<Vec<Cow<'_, str>>> {
    let link = LINKS.into_iter().find(|link| piece.contains(link));
    let ends: Vec<_> = link.map_or(vec![piece], |link| piece.split(link).take(3).map(str::trim).collect());
    if ends.contains(&"") {
        refuse!("the edge {} is cut off: it lacks an end", excerpt(piece));
    } else if ends.len() > 2 {
        refuse!("{} is not one edge: write 'a-b,b-c', or 'a -- b' if names hold hyphens", excerpt(piece));
    }
    Ok(ends.into_iter().map(|end| end.trim_matches('"').into()).collect())
}

/// The vertex before a colon, and what follows.
pub(super) fn colon_parts(line: &str) -> Option<(&str, &str)> {
    let (at, _) = unquoted(line).find(|&(_, c)| c == ':')?;
    let (key, list) = (line[..at].trim(), &line[at + 1..]);
    let spaced = list.is_empty() || list.starts_with([' ', '\t', '[', '{']);
    (!key.contains(['{', ',', ';', '\t']) && (spaced || number(key).is_some())).then_some((key, list))
}

impl Style {
    fn split(self, line: &str) -> Result<Vec<Cow<'_, str>>> {
        let (line, tail) = without_tail(line, self);
        if tail.starts_with('{') && !tail.contains('}') {
            refuse!("the line is cut off: a '{{' is never closed");
        } else if has_arrow(line) {
            return Err(directed());
        }
        let cells: Vec<_> = match (self, colon_parts(line).filter(|_| self == Self::Colon)) {
            (Self::Cells(separator), _) => {
                separator.split(line).take(MAX_CELLS + 1).collect::<Result<_>>()?
            }
            (Self::Linked, _) => link_cells(line)?,
            (Self::Colon, None) => vec![line.trim().into()],
            (Self::Colon, Some((key, list))) => {
                let list = list.trim_matches(|c: char| c.is_whitespace() || "[]{}();,".contains(c));
                let separator = [',', ';'].into_iter().find(|&c| list.contains(c));
                let neighbours = separator.map_or(Separator::Space, Separator::Char).split(list);
                let key = Ok(key.trim_matches('"').into());
                std::iter::once(key).chain(neighbours).take(MAX_CELLS + 1).collect::<Result<_>>()?
            }
        };
        if cells.len() > MAX_CELLS {
            return Err(too_many_vertices());
        }
        Ok(cells.into_iter().map(unprinted).collect())
    }
}
