//! Reads back a table that wintable wrote, a row at a time.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use csv::StringRecord;
use flate2::bufread::MultiGzDecoder;
use wintable_base::{Error, Result};

use crate::{Gap, Layout, Manifest, parquet};

pub struct TableReader {
    path: PathBuf,
    source: Source,
}

enum Source {
    Text(csv::Reader<Box<dyn Read>>),
    Parquet(Box<parquet::Decoder>),
}

impl TableReader {
    /// Opens a table, plain, compressed or Parquet, and moves past its header.
    pub fn open(path: &Path, layout: Layout) -> Result<Self> {
        let unreadable = |cause| Error::reading(path.display(), cause);
        let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
        let start = file.fill_buf().map_err(unreadable)?;
        let bytes: Box<dyn Read> = if start.starts_with(parquet::PARQUET_MAGIC) {
            let decoder = parquet::Decoder::new(file.into_inner());
            let decoder = decoder.map_err(|cause| Error::reading(path.display(), cause))?;
            return Ok(Self { path: path.into(), source: Source::Parquet(Box::new(decoder)) });
        } else if start.starts_with(&[0x1F, 0x8B]) {
            Box::new(MultiGzDecoder::new(file))
        } else {
            Box::new(file)
        };
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(layout.delimiter()).has_headers(layout == Layout::Csv);
        Ok(Self { path: path.into(), source: Source::Text(builder.from_reader(bytes)) })
    }

    /// Opens the table that `manifest` describes.
    pub fn described_by(path: &Path, manifest: &Manifest) -> Result<Self> {
        let main_answers = manifest.columns.iter().filter(|column| column.gap == Gap::Word);
        Ok(main_answers
            .fold(Self::open(path, manifest.layout)?, |reader, main| reader.with_main_answer(&main.name)))
    }

    /// Names the column whose `unknown` Parquet stores as null, for a table that may have no manifest.
    pub fn with_main_answer(mut self, column: &str) -> Self {
        if let Source::Parquet(decoder) = &mut self.source {
            decoder.read_null_as_unknown(column);
        }
        self
    }

    pub fn header(&mut self) -> Result<StringRecord> {
        match &mut self.source {
            Source::Text(csv) => {
                csv.headers().cloned().map_err(|cause| Error::reading(self.path.display(), cause))
            }
            Source::Parquet(decoder) => Ok(decoder.header.clone()),
        }
    }

    /// Reads the next row into `row`; false at the end. Every row is as long as the header.
    pub fn read(&mut self, row: &mut StringRecord) -> Result<bool> {
        let name = self.path.display();
        match &mut self.source {
            Source::Text(csv) => csv.read_record(row).map_err(|cause| Error::reading(name, cause)),
            Source::Parquet(decoder) => decoder.read(row).map_err(|cause| Error::reading(name, cause)),
        }
    }
}
