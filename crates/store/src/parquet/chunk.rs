//! The pages of one column of a row group, as Parquet's `Encodings.md` defines them.
//!
//! The parquet crate's column writer wants an allocation for each string, which takes ten times as long.

use std::io;
use std::str::FromStr;
use std::sync::Arc;

use parquet::basic::{Compression, Encoding, GzipLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;
use rustc_hash::FxHashMap;
use wintable_base::escape::original_text;

use super::thrift::push_number;
use crate::{Column, Kind, gzip};

/// How a column's cells become values.
#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Signed,
    Unsigned,
    Double,
    Boolean,
    Text,
    /// Without the quotes that make it safe in a spreadsheet.
    KeptText,
}

impl Storage {
    pub fn of(column: &Column) -> Self {
        match column.kind {
            // These need all 64 bits. A user's column of the same name may have negative numbers.
            Kind::Integer if !column.kept && ["seed", "sample"].contains(&&*column.name) => Self::Unsigned,
            Kind::Integer => Self::Signed,
            Kind::Number => Self::Double,
            Kind::Boolean => Self::Boolean,
            _ if column.kept => Self::KeptText,
            _ => Self::Text,
        }
    }

    /// Appends the value in the encoding `PLAIN`, but a whole byte for a boolean.
    fn append(self, cell: &[u8], values: &mut Vec<u8>) -> Option<()> {
        fn parse<T: FromStr>(cell: &[u8]) -> Option<T> {
            str::from_utf8(cell).ok()?.parse().ok()
        }
        match self {
            Self::Signed => values.extend(parse::<i64>(cell)?.to_le_bytes()),
            Self::Unsigned => values.extend(parse::<u64>(cell)?.to_le_bytes()),
            Self::Double => values.extend(parse::<f64>(cell)?.to_le_bytes()),
            Self::Boolean => values.push(parse::<bool>(cell)?.into()),
            Self::Text => {
                values.extend(u32::try_from(cell.len()).ok()?.to_le_bytes());
                values.extend_from_slice(cell);
            }
            Self::KeptText => {
                let original = original_text(str::from_utf8(cell).ok()?);
                Self::Text.append(original.as_ref().map_or(cell, String::as_bytes), values)?;
            }
        }
        Some(())
    }
}

pub struct Chunk {
    storage: Storage,
    /// For each row, 0 if it is null, and otherwise 1.
    levels: Vec<u8>,
    /// The values one after another. While there is a dictionary, each is here only once.
    values: Vec<u8>,
    dictionary: Option<Dictionary>,
}

/// For a column of at most 256 different cells, each of at most 7 bytes.
struct Dictionary {
    /// By the bytes of a cell, after a leading 1.
    numbers: FxHashMap<u64, u8>,
    /// Where each value starts, and where the last one ends.
    bounds: Vec<usize>,
    /// For each row that is not null, the number of its value.
    rows: Vec<u8>,
}

impl Chunk {
    pub fn new(storage: Storage) -> Self {
        let dictionary = Dictionary { numbers: FxHashMap::default(), bounds: vec![0], rows: Vec::new() };
        // Not every reader takes a dictionary of booleans.
        let dictionary = (storage != Storage::Boolean).then_some(dictionary);
        Self { storage, levels: Vec::new(), values: Vec::new(), dictionary }
    }

    #[inline]
    pub fn push(&mut self, cell: Option<&[u8]>) -> io::Result<()> {
        self.levels.push(cell.is_some().into());
        let Some(cell) = cell else { return Ok(()) };
        if let Some(dictionary) = &mut self.dictionary
            && let Some(&number) = key_of(cell).and_then(|key| dictionary.numbers.get(&key))
        {
            dictionary.rows.push(number);
            return Ok(());
        }
        self.push_value(cell)
    }

    fn push_value(&mut self, cell: &[u8]) -> io::Result<()> {
        let unfit = || io::Error::other(format!("{} does not fit its column", cell.escape_ascii()));
        self.storage.append(cell, &mut self.values).ok_or_else(unfit)?;
        let Some(Dictionary { numbers, bounds, rows }) = &mut self.dictionary else { return Ok(()) };
        if let (Some(key), Ok(number)) = (key_of(cell), u8::try_from(numbers.len())) {
            numbers.insert(key, number);
            bounds.push(self.values.len());
            rows.push(number);
        } else {
            let earlier =
                rows.iter().map(|&number| &self.values[bounds[number as usize]..bounds[number as usize + 1]]);
            self.values = earlier.chain([&self.values[bounds[numbers.len()]..]]).flatten().copied().collect();
            self.dictionary = None;
        }
        Ok(())
    }

    /// Writes the dictionary's page, if there is one, and one page of data.
    pub fn write(
        self,
        column: &ColumnDescPtr,
        gzip: &mut gzip::Members,
        file: &mut TrackedWrite<Vec<u8>>,
    ) -> Result<ColumnChunkMetaData> {
        let (mut pages, mut written) = (SerializedPageWriter::new(file), Vec::new());
        let levels = packed_run(&self.levels, 1);
        let mut data = [&u32::try_from(levels.len())?.to_le_bytes()[..], &levels].concat();
        let mut encodings = vec![Encoding::RLE, Encoding::PLAIN];
        match self.dictionary.filter(|dictionary| !dictionary.rows.is_empty()) {
            Some(Dictionary { numbers, rows, .. }) => {
                let (buf, num_values) = (gzip.of(&self.values)?.into(), numbers.len() as u32);
                let page =
                    Page::DictionaryPage { buf, num_values, encoding: Encoding::PLAIN, is_sorted: false };
                written.push(pages.write_page(CompressedPage::new(page, self.values.len()))?);
                // A power of two, so that equal runs of rows give equal bytes more often, which gzip finds.
                let width = (num_values.next_power_of_two().ilog2() as usize).next_power_of_two();
                data.push(width as u8);
                data.extend(packed_run(&rows, width));
                encodings.push(Encoding::RLE_DICTIONARY);
            }
            None if self.storage == Storage::Boolean => data.extend(packed(&self.values, 1)),
            None => data.extend(self.values),
        }
        let page = Page::DataPage {
            buf: gzip.of(&data)?.into(),
            num_values: self.levels.len().try_into()?,
            encoding: encodings[encodings.len() - 1],
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        written.push(pages.write_page(CompressedPage::new(page, data.len()))?);
        let mut offsets = written.iter().rev().map(|page| page.offset as i64);
        ColumnChunkMetaData::builder(Arc::clone(column))
            .set_compression(Compression::GZIP(GzipLevel::default()))
            .set_encodings(encodings)
            .set_num_values(self.levels.len() as i64)
            .set_total_compressed_size(written.iter().map(|page| page.compressed_size as i64).sum())
            .set_total_uncompressed_size(written.iter().map(|page| page.uncompressed_size as i64).sum())
            .set_data_page_offset(offsets.next().unwrap_or_default())
            .set_dictionary_page_offset(offsets.next())
            .build()
    }
}

#[inline]
fn key_of(cell: &[u8]) -> Option<u64> {
    (cell.len() < 8).then(|| cell.iter().fold(1, |key, &byte| key << 8 | u64::from(byte)))
}

/// The encoding `RLE`, as one run of packed bits. It has whole groups of eight numbers.
fn packed_run(numbers: &[u8], width: usize) -> Vec<u8> {
    let (mut run, groups) = (Vec::new(), numbers.len().div_ceil(8));
    push_number(&mut run, (groups as u64) << 1 | 1);
    let end = run.len() + groups * width;
    run.extend(packed(numbers, width));
    run.resize(end, 0);
    run
}

/// Each number in `width` bits, which divides 8, from the lowest bit of a byte.
fn packed(numbers: &[u8], width: usize) -> impl Iterator<Item = u8> {
    let byte = move |numbers: &[u8]| {
        numbers.iter().rfold(0, |byte, &number| byte << width | u16::from(number)) as u8
    };
    numbers.chunks(8 / width).map(byte)
}
