//! The rows of one row group. The parquet crate's own zstd needs a C compiler for each target, so pages
//! with that compression are unpacked here.

use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use parquet::basic::{Compression, ConvertedType};
use parquet::bloom_filter::Sbbf;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{ByteArray, DataType};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::reader::{RowGroupReader, SerializedPageReader};
use parquet::record::Field;
use parquet::record::reader::{ReaderIter, RowIter, TreeBuilder};
use parquet::schema::types::{ColumnDescPtr, Type};
use ruzstd::decoding::StreamingDecoder;

use super::spelling::spell;
use super::thrift::damaged;

/// How many values of a column are decoded at once. Those of a wide table should stay in the cache.
const BATCH: usize = 64;

pub struct Rows {
    source: Source,
    cell: String,
}

enum Source {
    /// Each column by itself, and the number of rows that are left.
    Flat(Vec<Box<dyn Cells>>, i64),
    /// For lists and rare types. It is several times slower.
    Any(ReaderIter),
}

impl Rows {
    pub fn new(file: Arc<File>, metadata: RowGroupMetaData) -> Result<Self> {
        let (schema, rows) = (metadata.schema_descr_ptr(), metadata.num_rows());
        let group = RowGroup { file, metadata };
        let flat = |(index, column): (usize, &ColumnDescPtr)| {
            if column.path().parts().len() > 1 || column.max_rep_level() > 0 {
                return Ok(None);
            }
            group.get_column_reader(index).map(|reader| cells_of(reader, column))
        };
        let columns: Option<Vec<_>> = schema.columns().iter().enumerate().map(flat).collect::<Result<_>>()?;
        let source = match columns
            .filter(|all| !all.is_empty() && all.len() == schema.root_schema().get_fields().len())
        {
            Some(columns) => Source::Flat(columns, rows),
            None => Source::Any(TreeBuilder::new().as_iter(schema, &group)?),
        };
        Ok(Self { source, cell: String::new() })
    }

    /// Gives `take` each cell of the next row, with its column. False at the end.
    pub fn read(&mut self, mut take: impl FnMut(usize, &str)) -> Result<bool> {
        match &mut self.source {
            Source::Flat(_, ..=0) => return Ok(false),
            Source::Flat(columns, rows_left) => {
                *rows_left -= 1;
                for (index, column) in columns.iter_mut().enumerate() {
                    take(index, column.next(&mut self.cell)?);
                }
            }
            Source::Any(rows) => {
                let Some(row) = rows.next().transpose()? else { return Ok(false) };
                for (index, (_, field)) in row.get_column_iter().enumerate() {
                    take(index, spelt(field, &mut self.cell));
                }
            }
        }
        Ok(true)
    }
}

fn spelt<'a>(field: &Field, cell: &'a mut String) -> &'a str {
    cell.clear();
    spell(field, cell);
    cell
}

trait Cells: Send {
    /// The next cell, which may be written into `room`.
    fn next<'a>(&'a mut self, room: &'a mut String) -> Result<&'a str>;
}

fn cells_of(reader: ColumnReader, column: &ColumnDescPtr) -> Option<Box<dyn Cells>> {
    fn by<T: DataType>(
        reader: ColumnReaderImpl<T>,
        column: &ColumnDescPtr,
        convert: impl Fn(&ColumnDescPtr, T::T) -> Field + Send + 'static,
    ) -> Box<dyn Cells> {
        let column = Arc::clone(column);
        Values::boxed(reader, move |value, room| Ok(spelt(&convert(&column, value.clone()), room)))
    }
    Some(match reader {
        ColumnReader::BoolColumnReader(reader) => by(reader, column, Field::convert_bool),
        ColumnReader::Int32ColumnReader(reader) => by(reader, column, Field::convert_int32),
        ColumnReader::Int64ColumnReader(reader) => by(reader, column, Field::convert_int64),
        ColumnReader::FloatColumnReader(reader) => by(reader, column, Field::convert_float),
        ColumnReader::DoubleColumnReader(reader) => by(reader, column, Field::convert_double),
        ColumnReader::ByteArrayColumnReader(reader) if column.converted_type() == ConvertedType::UTF8 => {
            Values::boxed(reader, |text: &ByteArray, _| {
                Ok(str::from_utf8(text.data()).map_err(|_| damaged())?)
            })
        }
        _ => return None,
    })
}

/// A batch of a column's values.
struct Values<T: DataType, F> {
    reader: ColumnReaderImpl<T>,
    text_of: F,
    /// For each row, 0 if it is null. A column that allows no nulls has no levels.
    levels: Vec<i16>,
    values: Vec<T::T>,
    rows: std::ops::Range<usize>,
    next_value: usize,
}

impl<T: DataType, F> Values<T, F>
where
    F: for<'a> Fn(&'a T::T, &'a mut String) -> Result<&'a str> + Send + 'static,
{
    fn boxed(reader: ColumnReaderImpl<T>, text_of: F) -> Box<dyn Cells> {
        Box::new(Self { reader, text_of, levels: Vec::new(), values: Vec::new(), rows: 0..0, next_value: 0 })
    }
}

impl<T: DataType, F> Cells for Values<T, F>
where
    F: for<'a> Fn(&'a T::T, &'a mut String) -> Result<&'a str> + Send,
{
    fn next<'a>(&'a mut self, room: &'a mut String) -> Result<&'a str> {
        if self.rows.is_empty() {
            self.levels.clear();
            self.values.clear();
            let (rows, ..) =
                self.reader.read_records(BATCH, Some(&mut self.levels), None, &mut self.values)?;
            (self.rows, self.next_value) = (0..rows, 0);
        }
        if self.levels.get(self.rows.next().ok_or_else(damaged)?) == Some(&0) {
            return Ok("");
        }
        self.next_value += 1;
        (self.text_of)(self.values.get(self.next_value - 1).ok_or_else(damaged)?, room)
    }
}

struct RowGroup {
    file: Arc<File>,
    metadata: RowGroupMetaData,
}

impl RowGroupReader for RowGroup {
    fn metadata(&self) -> &RowGroupMetaData {
        &self.metadata
    }

    fn num_columns(&self) -> usize {
        self.metadata.num_columns()
    }

    fn get_column_page_reader(&self, index: usize) -> Result<Box<dyn PageReader>> {
        let (column, rows) = (self.metadata.column(index), self.metadata.num_rows().try_into()?);
        let pages = |column| SerializedPageReader::new(Arc::clone(&self.file), column, rows, None);
        if !matches!(column.compression(), Compression::ZSTD(_)) {
            return Ok(Box::new(pages(column)?));
        }
        let as_stored = column.clone().into_builder().set_compression(Compression::UNCOMPRESSED).build()?;
        Ok(Box::new(ZstdPages { packed: pages(&as_stored)? }))
    }

    fn get_column_bloom_filter(&self, _: usize) -> Option<&Sbbf> {
        None
    }

    fn get_row_iter(&self, projection: Option<Type>) -> Result<RowIter<'_>> {
        RowIter::from_row_group(projection, self)
    }
}

struct ZstdPages {
    packed: SerializedPageReader<File>,
}

impl PageReader for ZstdPages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let Some(mut page) = self.packed.get_next_page()? else { return Ok(None) };
        match &mut page {
            Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => *buf = unpack(buf, 0)?.into(),
            Page::DataPageV2 { is_compressed: false, .. } => {}
            // Its levels are never compressed.
            Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, .. } => {
                *buf = unpack(buf, *def_levels_byte_len as usize + *rep_levels_byte_len as usize)?.into();
            }
        }
        Ok(Some(page))
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.packed.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.packed.skip_next_page()
    }
}

impl Iterator for ZstdPages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Result<Page>> {
        self.get_next_page().transpose()
    }
}

/// The first `plain_bytes` as they are, and then the contents of each frame.
fn unpack(page: &[u8], plain_bytes: usize) -> Result<Vec<u8>> {
    /// A page states its size in 31 bits.
    const MOST_BYTES: usize = 1 << 31;
    let (plain, mut frames) = page.split_at_checked(plain_bytes).ok_or_else(damaged)?;
    let mut unpacked = plain.to_vec();
    while !frames.is_empty() {
        let frame =
            StreamingDecoder::new(&mut frames).map_err(|cause| ParquetError::General(cause.to_string()))?;
        frame.take((MOST_BYTES - unpacked.len()) as u64).read_to_end(&mut unpacked)?;
        if unpacked.len() == MOST_BYTES {
            return Err(damaged().into());
        }
    }
    Ok(unpacked)
}
