//! How cells are put on lines.

use wintable_base::Result;

use crate::{Column, Output};

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Csv,
    /// Cells between spaces and no header, for a program that waits for each answer.
    Lines,
}

impl Layout {
    /// Appends one row to `text`.
    pub fn append_row<'a>(self, text: &mut Vec<u8>, cells: impl Iterator<Item = &'a str> + Clone) {
        let (start, delimiter, mut count) = (text.len(), self.delimiter(), 0);
        for cell in cells.clone() {
            match cell.as_bytes() {
                // Many cells are this short, and a call to copy them would take longer.
                [] => text.push(delimiter),
                &[byte] => text.extend_from_slice(&[byte, delimiter]),
                bytes => {
                    text.extend_from_slice(bytes);
                    text.push(delimiter);
                }
            }
            count += 1;
        }
        let is_special = |byte: u8| (byte == delimiter) | (byte == b'"') | (byte == b'\r') | (byte == b'\n');
        let count_in = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(is_special(byte))).sum::<u8>();
        let specials: usize = text[start..].chunks(240).map(count_in).map(usize::from).sum();
        // Nothing needs quotes if the only special bytes are ours, and the line is not blank.
        if let [_, .., last] = &mut text[start..]
            && specials == count
        {
            *last = b'\n';
        } else {
            text.truncate(start);
            let mut csv = csv::WriterBuilder::new();
            let mut csv = csv.delimiter(delimiter).buffer_capacity(256).from_writer(text);
            csv.write_record(cells).expect("writing to memory cannot fail");
        }
    }

    /// Writes the header, if this layout has one.
    pub fn write_header(self, output: &mut Output, header: &[Column]) -> Result<()> {
        let mut text = Vec::new();
        if self == Self::Csv {
            self.append_row(&mut text, header.iter().map(|column| column.name.as_str()));
        }
        output.put(&text)
    }

    /// Writes the header and then the rows.
    pub fn write(
        self,
        output: &mut Output,
        header: &[Column],
        rows: impl IntoIterator<Item = Result<Vec<String>>>,
    ) -> Result<()> {
        self.write_header(output, header)?;
        let mut text = Vec::new();
        rows.into_iter().try_for_each(|row| {
            text.clear();
            self.append_row(&mut text, row?.iter().map(String::as_str));
            output.put(&text)
        })
    }

    /// Whether a text that starts with a row also ends with one, and not with a line break in quotes.
    pub(super) fn ends_a_row(text: &[u8]) -> bool {
        text.ends_with(b"\n") && memchr::memchr_iter(b'"', text).count().is_multiple_of(2)
    }

    /// The cells of one row that [`Layout::append_row`] has written.
    pub fn cells(self, row: &[u8]) -> csv::StringRecord {
        let mut reader =
            csv::ReaderBuilder::new().delimiter(self.delimiter()).has_headers(false).from_reader(row);
        reader.records().next().and_then(Result::ok).unwrap_or_default()
    }

    pub(super) fn delimiter(self) -> u8 {
        match self {
            Self::Csv => b',',
            Self::Lines => b' ',
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_what_the_csv_crate_writes() {
        let long = ",".repeat(600);
        let cells = ["", "x", "ab", ",", " ", "\"", "a\nb", "\r", "é", "#", &long];
        let pairs = cells.iter().flat_map(|&a| cells.map(|b| vec![a, b]));
        for row in pairs.chain(cells.map(|cell| vec![cell])).chain([vec!["x"; 600]]) {
            for layout in [Layout::Csv, Layout::Lines] {
                let mut csv =
                    csv::WriterBuilder::new().delimiter(layout.delimiter()).from_writer(vec![b'\n']);
                csv.write_record(&row).unwrap();
                let mut text = vec![b'\n'];
                layout.append_row(&mut text, row.iter().copied());
                assert_eq!(text, csv.into_inner().unwrap(), "{row:?}");
                assert!((2..=text.len()).all(|end| Layout::ends_a_row(&text[..end]) == (end == text.len())));
            }
        }
    }
}
