//! From the text of a table to the bytes of a Parquet file, a row group at a time.

use std::io::{self, Read, Write};
use std::str::FromStr;
use std::sync::Arc;

use csv_core::ReadFieldResult;
use parquet::basic::{Compression, GzipLevel, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{FileMetaData, KeyValue};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedColumnWriter, SerializedRowGroupWriter, TrackedWrite};
use parquet::schema::types::{SchemaDescriptor, Type};
use wintable_base::escape::original_text;

use super::footer::FooterWriter;
use super::{KEPT, PARQUET_MAGIC};
use crate::column::UNKNOWN;
use crate::{Column, Gap, Kind, Layout};

/// A row group ends with the row that takes its cells past this. It is the same under every memory
/// ceiling, so that the file is.
const GROUP_BYTES: usize = 2 << 20;
/// How many cells are converted at once.
const BATCH_CELLS: usize = 1024;

/// Whether its integers need all 64 bits. A user's column of the same name may have negative ones.
fn is_unsigned(column: &Column) -> bool {
    !column.kept && ["seed", "sample"].contains(&&*column.name)
}

pub struct Encoder {
    file: TrackedWrite<Vec<u8>>,
    properties: Arc<WriterProperties>,
    footer: FooterWriter,
    csv: csv_core::Reader,
    columns: Vec<Cells>,
    /// The column whose `unknown` is stored as null.
    main_answer: Option<usize>,
    /// The column of the cell that is being read.
    next: usize,
    is_in_header: bool,
    held_bytes: usize,
}

/// One column of the unfinished row group.
struct Cells {
    kind: Kind,
    is_unsigned: bool,
    is_kept: bool,
    text: Vec<u8>,
    ends: Vec<u32>,
}

impl Encoder {
    pub fn new(layout: Layout, columns: &[Column]) -> io::Result<Self> {
        let fields = columns.iter().map(field).collect::<Result<_>>()?;
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        // Indexes of pages would be held until the end, and gzip finds what a dictionary would.
        let properties = WriterProperties::builder()
            .set_compression(Compression::GZIP(GzipLevel::try_new(3)?))
            .set_dictionary_enabled(false)
            .set_statistics_enabled(EnabledStatistics::None)
            .set_offset_index_disabled(true)
            .build();
        let cells = |column: &Column| Cells {
            kind: column.kind,
            is_unsigned: is_unsigned(column),
            is_kept: column.kept,
            text: Vec::new(),
            ends: Vec::new(),
        };
        let kept: Vec<_> = columns.iter().filter(|column| column.kept).map(Column::unquoted_name).collect();
        let notes = vec![KeyValue::new(KEPT.to_owned(), serde_json::to_string(&kept)?)];
        let (schema, notes) =
            (Arc::new(SchemaDescriptor::new(Arc::new(schema))), (!kept.is_empty()).then_some(notes));
        let metadata = FileMetaData::new(1, 0, Some("wintable".to_owned()), notes, schema, None);
        let mut file = TrackedWrite::new(Vec::new());
        file.write_all(PARQUET_MAGIC)?;
        Ok(Self {
            file,
            properties: Arc::new(properties),
            footer: FooterWriter::new(metadata),
            csv: csv_core::ReaderBuilder::new().delimiter(layout.delimiter()).build(),
            columns: columns.iter().map(cells).collect(),
            main_answer: columns.iter().position(|column| column.gap == Gap::Word),
            next: 0,
            is_in_header: layout == Layout::Csv,
            held_bytes: 0,
        })
    }

    /// Takes the next piece of the table's text, and returns the bytes of the file that are ready.
    pub fn encode(&mut self, mut text: &[u8]) -> io::Result<Vec<u8>> {
        let mut piece = [0; 1024];
        while !text.is_empty() {
            let (found, read, written) = self.csv.read_field(text, &mut piece);
            text = &text[read..];
            if !self.is_in_header {
                self.columns[self.next].text.extend_from_slice(&piece[..written]);
                self.held_bytes += written;
            }
            if let ReadFieldResult::Field { record_end } = found {
                self.end_cell(record_end)?;
            }
        }
        Ok(std::mem::take(self.file.inner_mut()))
    }

    /// The rest of the file.
    pub fn finish(mut self) -> io::Result<impl Read> {
        if self.held_bytes > 0 {
            self.write_group()?;
        }
        Ok(io::Cursor::new(self.file.into_inner()?).chain(self.footer.finish()?))
    }

    fn end_cell(&mut self, ends_the_row: bool) -> io::Result<()> {
        if self.is_in_header {
            self.is_in_header = !ends_the_row;
            return Ok(());
        }
        let cells = &mut self.columns[self.next];
        cells.ends.push(cells.text.len().try_into().map_err(io::Error::other)?);
        self.held_bytes += size_of::<u32>();
        self.next = (self.next + 1) % self.columns.len();
        if ends_the_row != (self.next == 0) {
            return Err(io::Error::other("the rows differ in length"));
        } else if ends_the_row && self.held_bytes > GROUP_BYTES {
            self.write_group()?;
        }
        Ok(())
    }

    fn write_group(&mut self) -> Result<()> {
        let main_cells = self.main_answer.iter().flat_map(|&index| self.columns[index].iter());
        let is_unknown: Vec<_> = main_cells.map(|cell| cell == UNKNOWN.as_bytes()).collect();
        let (schema, properties) = (self.footer.schema(), Arc::clone(&self.properties));
        let mut group = SerializedRowGroupWriter::new(schema, properties, &mut self.file, 0, None);
        for (index, cells) in self.columns.iter_mut().enumerate() {
            let Some(mut writer) = group.next_column()? else { break };
            let is_answer = cells.kind != Kind::Code
                && !cells.is_kept
                && self.main_answer.is_some_and(|main| index >= main);
            let is_null = |row: usize, cell: &[u8]| match cells.kind {
                Kind::Text | Kind::Code => {
                    is_answer && is_unknown[row] && (cell.is_empty() || Some(index) == self.main_answer)
                }
                _ => cell.is_empty(),
            };
            let mut values = (0..).zip(cells.iter()).map(|(row, cell)| (!is_null(row, cell)).then_some(cell));
            match physical_type(cells.kind) {
                Physical::INT64 if cells.is_unsigned => {
                    write::<Int64Type>(&mut writer, &mut values, |cell| parse(cell).map(u64::cast_signed))
                }
                Physical::INT64 => write::<Int64Type>(&mut writer, &mut values, parse),
                Physical::DOUBLE => write::<DoubleType>(&mut writer, &mut values, parse),
                Physical::BOOLEAN => write::<BoolType>(&mut writer, &mut values, parse),
                _ if cells.is_kept => write::<ByteArrayType>(&mut writer, &mut values, without_quotes),
                _ => write::<ByteArrayType>(&mut writer, &mut values, |cell| Some(ByteArray::from(cell))),
            }?;
            writer.close()?;
            drop(values);
            (cells.text, cells.ends) = Default::default();
        }
        self.held_bytes = 0;
        self.footer.add(&*group.close()?)
    }
}

impl Cells {
    fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| &self.text[std::mem::replace(&mut start, end as usize)..end as usize])
    }
}

fn physical_type(kind: Kind) -> Physical {
    match kind {
        Kind::Integer => Physical::INT64,
        Kind::Number => Physical::DOUBLE,
        Kind::Boolean => Physical::BOOLEAN,
        _ => Physical::BYTE_ARRAY,
    }
}

fn field(column: &Column) -> Result<Arc<Type>> {
    let physical = physical_type(column.kind);
    let logical = match physical {
        Physical::BYTE_ARRAY => Some(LogicalType::String),
        Physical::INT64 if is_unsigned(column) => Some(LogicalType::integer(64, false)),
        _ => None,
    };
    let name = column.unquoted_name();
    let field = Type::primitive_type_builder(&name, physical)
        .with_logical_type(logical)
        .with_repetition(Repetition::OPTIONAL);
    field.build().map(Arc::new)
}

fn without_quotes(cell: &[u8]) -> Option<ByteArray> {
    Some(original_text(str::from_utf8(cell).ok()?).map_or_else(|| cell.to_vec(), String::into_bytes).into())
}

fn parse<T: FromStr>(cell: &[u8]) -> Option<T> {
    str::from_utf8(cell).ok()?.parse().ok()
}

fn write<T: DataType>(
    writer: &mut SerializedColumnWriter,
    cells: &mut dyn Iterator<Item = Option<&[u8]>>,
    convert: fn(&[u8]) -> Option<T::T>,
) -> Result<()> {
    loop {
        // A level of 0 says that the value is null.
        let (mut values, mut levels) = (Vec::new(), Vec::new());
        for cell in cells.take(BATCH_CELLS) {
            levels.push(cell.is_some().into());
            let Some(cell) = cell else { continue };
            let unfit = || ParquetError::General(format!("{} does not fit its column", cell.escape_ascii()));
            values.push(convert(cell).ok_or_else(unfit)?);
        }
        if levels.is_empty() {
            return Ok(());
        }
        writer.typed::<T>().write_batch(&values, Some(&levels), None)?;
    }
}
