//! Text as people save it: compressed or not, in any common encoding, with any line ending.

mod document;
mod encoding;
pub(crate) mod fields;
pub(crate) mod literal;
mod plain_lines;
mod reader;
pub(crate) mod record;
pub(crate) mod table;

use std::path::Path;

pub(crate) use document::Attempt;
pub use document::Document;
pub use reader::Text;
pub use record::{Record, Records};
use wintable_base::{Notices, Result};

/// Reads a whole small file, such as a study, with `\n` for every line ending.
pub fn read_to_string(path: impl AsRef<Path>) -> Result<String> {
    Text::open(path.as_ref(), &Notices::default())?.read_rest()
}

/// The end of a file's name in lower case, without `.gz`: `g6` for `ALL.G6.gz`.
pub fn extension(name: &str) -> String {
    let name = name.to_lowercase();
    let extension = Path::new(name.strip_suffix(".gz").unwrap_or(&name)).extension();
    extension.unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether a trimmed line holds nothing: it is blank, a comment, a spreadsheet's empty row, or a tool's mark.
pub fn is_filler(line: &str) -> bool {
    (line.starts_with(['#', '%']) && !is_error_cell(line))
        || is_mark(line)
        || line.starts_with("//")
        || line.starts_with("\"# ")
        || (line.chars().all(|c| matches!(c, ',' | ';' | '"') || c.is_whitespace())
            && line.split([',', ';', '\t']).all(|cell| matches!(cell.trim(), "" | "\"\"")))
}

/// The lines that hold something, trimmed.
pub(crate) fn content(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !is_filler(line))
}

/// The numbers of a line that holds one to four whole numbers, and nothing else but a comment.
pub(crate) fn counts(line: &str) -> Option<Vec<usize>> {
    let words = line.split(['#', '%']).next()?.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let counts: Vec<_> = words.take(5).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    (1..=4).contains(&counts.len()).then_some(counts)
}

/// Whether a text starts with what a spreadsheet writes for a broken formula, which is no comment.
pub fn is_error_cell(text: &str) -> bool {
    ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"]
        .iter()
        .any(|error| text.starts_with(error))
}

/// What tools put around the content.
fn is_mark(line: &str) -> bool {
    match line.as_bytes() {
        // Markdown's fence (a line of graph6 that starts so is far longer), and its tables' rule.
        [b'`', b'`', b'`', language @ ..] => language.len() < 12,
        [b'|', ..] if line.contains("---") => line.bytes().all(|byte| b"|-: ".contains(&byte)),
        // nauty's progress reports, Excel's hint at the separator, and the end of a file in DOS.
        [b'>', b'A' | b'Z', b' ', ..] | [b's', b'e', b'p', b'=', _] | [0x1a] => true,
        _ => false,
    }
}

/// The whole number that NumPy, pandas or a spreadsheet has written as `3.0`, `3.` or `3E+00`.
pub fn whole_float(text: &str) -> Option<i64> {
    if let Some((whole, _)) = text.split_once('.').filter(|(_, rest)| rest.bytes().all(|digit| digit == b'0'))
    {
        return whole.parse().ok();
    }
    let (_, exponent) = text.split_once(['e', 'E'])?;
    let number: f64 = text.parse().ok().filter(|_| exponent.starts_with('+'))?;
    (number.fract() == 0.0 && number.abs() < 1e9).then_some(number as i64)
}
