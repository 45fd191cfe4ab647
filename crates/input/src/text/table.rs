//! Picks cells out of a table by their heading.

use std::borrow::Cow;
use std::sync::Arc;

use wintable_base::{Result, excerpt, refuse};

use super::fields::{Separator, essence, heading};
use super::record::MAX_COLUMNS;
use super::{Record, Text, is_filler};

/// How far down a header is looked for.
pub const MAX_TITLE_LINES: usize = 30;

/// The most lines and bytes of a row whose cells hold line breaks.
const MAX_ROW_LINES: usize = 30;
const MAX_BROKEN_ROW: usize = 1 << 14;

/// The first cell of a row that sums up the others, as a heading.
const TOTALS: [&str; 7] = ["total", "totals", "grandtotal", "sum", "summe", "gesamt", "totale"];

/// The header line of a table.
#[derive(Clone)]
pub struct Header {
    separator: Separator,
    names: Arc<[String]>,
    headings: Vec<String>,
}

impl Header {
    /// The line, taken for a header.
    pub fn of(line: &str) -> Option<Self> {
        Self::readings(line).next()
    }

    /// The line as a header with each separator that it holds, the likeliest first.
    pub fn readings(line: &str) -> impl Iterator<Item = Self> {
        let splits = |separator: &Separator| separator.split(line).nth(1).is_some();
        let all = [Separator::Char('│')].into_iter().chain(Separator::ALL);
        let mut separators: Vec<_> = all.filter(splits).collect();
        match separators[..] {
            [] => separators.push(Separator::Char(',')),
            [_] => {}
            _ => separators.retain(|&separator| separator != Separator::Space),
        }
        separators.into_iter().filter_map(move |separator| {
            let names: Arc<[String]> = cells(separator, line).ok()?.into_iter().map(String::from).collect();
            Some(Self { separator, headings: names.iter().map(|name| heading(name)).collect(), names })
        })
    }

    /// The header that this line is, if one of its cells is among `keys`.
    pub fn find(line: &str, keys: &[&str]) -> Option<Self> {
        Self::readings(line).find(|header| header.column(keys).is_some() && header.is_no_comment(line))
    }

    /// Whether the line that this was made of can be a header. `#,graph` and NumPy's `# id,moves` can, since
    /// prose has a space after its commas.
    pub fn is_no_comment(&self, line: &str) -> bool {
        !is_filler(line.trim())
            || !self.is_spaced(line) && self.names.iter().filter(|name| !name.is_empty()).count() > 1
    }

    fn is_spaced(&self, line: &str) -> bool {
        match self.separator {
            Separator::Char(separator) => line.split(separator).skip(1).any(|cell| cell.starts_with(' ')),
            Separator::Space => true,
        }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether only spaces part the names, as they do the words of a title.
    pub fn is_words(&self) -> bool {
        self.separator == Separator::Space
    }

    /// Whether the line is surely a header, and no title that merely holds one of the keys.
    pub fn is_certain(&self) -> bool {
        !self.is_words() && self.headings.iter().filter(|h| !h.is_empty()).count() > 1
    }

    /// The column of the first of `keys` that the table has.
    pub fn column(&self, keys: &[&str]) -> Option<usize> {
        column(&self.headings, keys)
    }

    /// The cells of a row; `None` if it is the header again, as in tables joined with `cat`.
    pub fn row<'a>(&self, line: &'a str) -> Result<Option<Vec<Cow<'a, str>>>> {
        let cells = cells(self.separator, line)?;
        let wanted = self.headings.iter().rposition(|heading| !heading.is_empty()).map_or(0, |last| last + 1);
        if cells.len() < wanted {
            refuse!("the row is cut off: it has {} of the header's {wanted} cells", cells.len());
        }
        if cells.iter().skip(self.headings.len()).any(|cell| !cell.is_empty()) {
            refuse!("the row has more cells than the header: put a cell that holds a separator in quotes");
        }
        let repeated = cells.iter().zip(&self.headings).all(|(cell, known)| essence(cell).eq(known.chars()));
        Ok((!repeated).then_some(cells))
    }

    /// Like [`Header::row`], for the line of `file` with this `number`.
    pub fn record(&self, line: &str, file: &Arc<str>, number: usize) -> Result<Option<Record>> {
        Ok(self.row(line)?.map(|cells| Record::new(self.names.clone(), &cells, file, number)))
    }

    /// Whether a line without quotes that starts with a digit is surely one row, good or bad. It is no rule,
    /// comment or total, so it could only be the header again.
    pub fn has_numbered_rows(&self) -> bool {
        self.headings.first().is_some_and(|first| !first.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// One cell of a line without quotes, if that has just as many as the header. It is quicker than a whole row.
    pub fn bare_cell<'a>(&self, line: &'a str, column: usize) -> Option<&'a str> {
        let mut cells = self.separator.split_bare(line)?;
        let cell = cells.nth(column)?;
        (column + 1 + cells.count() == self.headings.len()).then(|| line[cell].trim())
    }

    /// What `read` makes of the row on a line; `None` if the line holds no row.
    ///
    /// A line that `read` accepts is always a row, whatever it starts with. Of the others, only blank ones,
    /// rules, comments and totals are passed over.
    pub fn read<T>(
        &self,
        line: &str,
        text: &Text,
        read: impl FnOnce(&Record) -> Result<T>,
    ) -> Option<Result<(T, Option<Record>)>> {
        let trimmed = line.trim();
        match self
            .record(line, text.name(), text.line())
            .transpose()?
            .and_then(|row| Ok((read(&row)?, Some(row))))
        {
            Err(_) if self.is_aside(trimmed) => None,
            Err(_) if self.is_total(trimmed) => {
                text.tell(format_args!("passed over {} as a total", excerpt(trimmed)));
                None
            }
            item => Some(item),
        }
    }

    /// The row on a line ahead, if it surely is one.
    pub fn peek(&self, line: &str, file: &Arc<str>) -> Option<Record> {
        let trimmed = line.trim();
        let is_row = !self.is_aside(trimmed) && !self.is_total(trimmed);
        Some(Record::new(self.names.clone(), &self.row(line).ok().filter(|_| is_row)??, file, 0))
    }

    /// Whether a line is blank, a rule or a comment, and not a faulty row whose first cell starts with `#`.
    fn is_aside(&self, line: &str) -> bool {
        if !is_filler(line) {
            return is_rule(line);
        } else if !line.trim_start_matches('"').starts_with(['#', '%', '/']) {
            return true;
        }
        let Ok(cells) = cells(self.separator, line) else { return true };
        let is_prose = line.trim_start_matches(['"', '#', '%', '/']).starts_with(' ');
        let is_padded = cells.iter().skip(1).all(|cell| cell.is_empty());
        cells.len() == 1
            || self.is_words() && cells.len() != self.names.len()
            || is_prose && (cells.len() != self.names.len() || is_padded || self.is_spaced(line))
    }

    fn is_total(&self, line: &str) -> bool {
        let first = self.separator.split(line).flatten().find(|cell| !cell.is_empty());
        first.is_some_and(|cell| TOTALS.contains(&&*heading(&cell)))
    }

    /// Adds to a line the rest of its row, if a quoted cell holds line breaks.
    pub fn complete(&self, line: &mut String, text: &mut Text) -> Result<()> {
        if !line.contains('"') || self.is_aside(line.trim()) || cells(self.separator, line).is_ok() {
            return Ok(());
        }
        let (mut row, mut ahead) = (line.clone(), 0);
        for next in text.preview_cells().take(MAX_ROW_LINES) {
            (row, ahead) = (row + "\n" + &next?, ahead + 1);
            if row.len() > MAX_BROKEN_ROW || cells(self.separator, &row).is_ok() {
                break;
            }
        }
        // A stray quote must not swallow the rows below it.
        let is_row = |line: &str| self.row(line).is_ok();
        if is_row(&row)
            && !row.lines().skip(1).any(|line| self.names.len() == 1 || is_row(line) && !line.contains('"'))
        {
            *line = row;
            text.skip_lines(ahead)?;
        }
        Ok(())
    }
}

/// Whether a line is drawn between the rows of a table, as Markdown and database shells do.
fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "-=+|: ".contains(c) || ('─'..='╿').contains(&c);
    line.chars().all(is_stroke)
        && (!line.is_ascii() || ["---", "===", ":-", "-|-"].iter().any(|rule| line.contains(rule)))
}

/// Where the first of `keys` stands among the headings.
pub fn column(headings: &[String], keys: &[&str]) -> Option<usize> {
    keys.iter().find_map(|key| headings.iter().position(|heading| heading == key))
}

fn cells(separator: Separator, line: &str) -> Result<Vec<Cow<'_, str>>> {
    match separator.split_bare(line).filter(|_| !line.contains('"')) {
        Some(bare) => {
            let mut cells = Vec::with_capacity(16);
            cells.extend(bare.take(MAX_COLUMNS).map(|cell| line[cell].trim().into()));
            Ok(cells)
        }
        None => separator.split(line).take(MAX_COLUMNS).collect(),
    }
}
