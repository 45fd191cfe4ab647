//! A Parquet file as the text of a CSV table, for the readers of users' input.

use std::fs::File;
use std::io::{self, BufRead, Cursor, Read};

use csv::StringRecord;

use super::Decoder;

/// The header and the rows, converted as they are read. Kept cells have no spreadsheet's quotes here.
/// A null in the column `main_answer` becomes `unknown`.
pub fn parquet_as_csv(file: File, main_answer: &str) -> io::Result<impl Read + Send + use<>> {
    let mut decoder = Decoder::as_stored(file)?;
    decoder.read_null_as_unknown(main_answer);
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(&decoder.header)?;
    Ok(AsCsv { decoder, unread: text_of(csv)? })
}

struct AsCsv {
    decoder: Decoder,
    unread: Cursor<Vec<u8>>,
}

impl Read for AsCsv {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.fill_buf()?.is_empty() {
            let (mut csv, mut row) = (csv::Writer::from_writer(Vec::new()), StringRecord::new());
            // Until the writer's own buffer has filled once.
            while csv.get_ref().is_empty() && self.decoder.read(&mut row)? {
                csv.write_record(&row)?;
            }
            self.unread = text_of(csv)?;
        }
        self.unread.read(buffer)
    }
}

fn text_of(csv: csv::Writer<Vec<u8>>) -> io::Result<Cursor<Vec<u8>>> {
    csv.into_inner().map(Cursor::new).map_err(csv::IntoInnerError::into_error)
}
