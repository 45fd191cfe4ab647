//! Text as people save it: compressed or not, in any common encoding, with any line ending.

mod document;
mod encoding;
pub(crate) mod escape;
pub(crate) mod fields;
pub(crate) mod literal;
mod reader;
pub(crate) mod table;

use std::path::Path;

pub(crate) use document::Document;
pub(crate) use reader::Text;

use crate::error::Result;

/// Reads a whole small file, such as a study, with `\n` for every line ending.
pub(crate) fn read_to_string(path: impl AsRef<Path>) -> Result<String> {
    Text::open(path.as_ref())?.read_rest()
}

/// The end of a file's name in lower case, without `.gz`: `g6` for `ALL.G6.gz`.
pub(crate) fn extension(name: &str) -> String {
    let name = name.to_lowercase();
    let extension = Path::new(name.strip_suffix(".gz").unwrap_or(&name)).extension();
    extension.unwrap_or_default().to_string_lossy().into_owned()
}

/// A piece of input, quoted for a message: short, and harmless to a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let shown: String = text.chars().take(LENGTH).map(escape::printable).collect();
    let more = if text.chars().nth(LENGTH).is_some() { "..." } else { "" };
    format!("'{shown}{more}'")
}

/// Whether a trimmed line holds nothing: it is blank, a comment, or a spreadsheet's empty row.
pub(crate) fn is_filler(line: &str) -> bool {
    line.starts_with(['#', '%'])
        || line.starts_with("//")
        || line.starts_with("\"# ")
        || (line.chars().all(|c| matches!(c, ',' | ';' | '"') || c.is_whitespace())
            && line.split([',', ';', '\t']).all(|cell| matches!(cell.trim(), "" | "\"\"")))
}
