//! A Parquet file as the text of a CSV table, for the readers of users' input.

use std::fs::File;
use std::io::{self, BufRead, Cursor, Read};

use csv::StringRecord;

use super::Decoder;
use crate::Layout;

/// The header and the rows, converted as they are read. Kept cells have no spreadsheet's quotes here.
/// A null in the column `main_answer` becomes `unknown`.
pub fn parquet_as_csv(file: File, main_answer: &str) -> io::Result<impl Read + Send + use<>> {
    let mut decoder = Decoder::as_stored(file)?;
    decoder.read_null_as_unknown(main_answer);
    let mut header = Vec::new();
    Layout::Csv.append_row(&mut header, decoder.header.iter());
    Ok(AsCsv { decoder, row: StringRecord::new(), unread: Cursor::new(header) })
}

struct AsCsv {
    decoder: Decoder,
    row: StringRecord,
    unread: Cursor<Vec<u8>>,
}

impl Read for AsCsv {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.fill_buf()?.is_empty() {
            self.unread.set_position(0);
            let text = self.unread.get_mut();
            text.clear();
            while text.len() < buffer.len() && self.decoder.read(&mut self.row)? {
                Layout::Csv.append_row(text, self.row.iter());
            }
        }
        self.unread.read(buffer)
    }
}
