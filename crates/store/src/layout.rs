//! How cells are put on lines.

use std::io::{self, Write};

use wintable_base::{Error, Result};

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
    pub fn writer<W: Write>(self, target: W) -> csv::Writer<W> {
        csv::WriterBuilder::new().delimiter(self.delimiter()).from_writer(target)
    }

    /// Writes the header, if this layout has one, and then the rows.
    pub fn write<RowCells: IntoIterator<Item: AsRef<[u8]>>>(
        self,
        output: &mut Output,
        header: &[Column],
        rows: impl IntoIterator<Item = Result<RowCells>>,
    ) -> Result<()> {
        let name = output.name();
        let failed = |cause: io::Error| Error::writing(&name, cause);
        // The kind of the cause tells a closed pipe from a failure.
        let csv_failed = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(cause) => failed(cause),
            _ => failed(io::Error::other("the rows differ in length")),
        };
        let mut csv = self.writer(output);
        if self == Self::Csv {
            csv.write_record(header.iter().map(|column| &column.name)).map_err(csv_failed)?;
        }
        for row in rows {
            csv.write_record(row?).map_err(csv_failed)?;
        }
        csv.flush().map_err(failed)
    }

    /// The cells of one row that [`Layout::writer`] has written.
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
