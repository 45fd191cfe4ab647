//! From the text of a table to the bytes of a Parquet file, a row group at a time.

use std::io::{self, Read};
use std::sync::Arc;

use csv::ByteRecord;
use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::errors::Result;
use parquet::file::metadata::{ColumnChunkMetaData, FileMetaData, KeyValue, RowGroupMetaData};
use parquet::file::writer::TrackedWrite;
use parquet::schema::types::{SchemaDescPtr, SchemaDescriptor, Type};

use super::chunk::{Chunk, Storage};
use super::footer::FooterWriter;
use super::{KEPT, PARQUET_MAGIC};
use crate::column::UNKNOWN;
use crate::{Column, Gap, Kind, Layout, gzip};

/// A row group ends with the row that takes its text to this. It is the same under every memory ceiling, so
/// that the file is.
pub const GROUP_BYTES: usize = 1 << 20;
const GZIP_LEVEL: u32 = 3;

pub struct Encoder {
    table: Arc<Table>,
    footer: FooterWriter,
    is_at_header: bool,
    /// How many bytes of the file have been given out.
    length: i64,
}

struct Table {
    layout: Layout,
    columns: Vec<Column>,
    schema: SchemaDescPtr,
}

/// A row group, which does not yet know its place in the file.
pub struct Group {
    bytes: Vec<u8>,
    rows: i64,
    /// Their offsets count from the start of `bytes`.
    chunks: Vec<ColumnChunkMetaData>,
}

impl Encoder {
    pub fn new(layout: Layout, columns: &[Column]) -> io::Result<Self> {
        let fields = columns.iter().map(field).collect::<Result<_>>()?;
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let schema = Arc::new(SchemaDescriptor::new(Arc::new(schema)));
        let kept: Vec<_> = columns.iter().filter(|column| column.kept).map(Column::unquoted_name).collect();
        let notes = vec![KeyValue::new(KEPT.to_owned(), serde_json::to_string(&kept)?)];
        let notes = (!kept.is_empty()).then_some(notes);
        let metadata = FileMetaData::new(1, 0, Some("wintable".to_owned()), notes, Arc::clone(&schema), None);
        Ok(Self {
            table: Arc::new(Table { layout, columns: columns.into(), schema }),
            footer: FooterWriter::new(metadata),
            is_at_header: layout == Layout::Csv,
            length: 0,
        })
    }

    /// The function that turns the next piece of the text, in whole rows, into a group. Any thread may call it.
    pub fn next_packer(&mut self) -> impl FnOnce(&[u8]) -> io::Result<Group> + Send + use<> {
        let (table, has_header) = (Arc::clone(&self.table), std::mem::take(&mut self.is_at_header));
        move |text| table.pack(text, has_header)
    }

    /// Takes the groups in order, and returns the next bytes of the file.
    pub fn append(&mut self, Group { mut bytes, rows, chunks }: Group) -> io::Result<Vec<u8>> {
        if rows == 0 {
            return Ok(Vec::new());
        }
        let magic = self.missing_magic();
        let start = self.length + magic.len() as i64;
        bytes.splice(..0, magic.iter().copied());
        self.length += bytes.len() as i64;
        let placed = |chunk: ColumnChunkMetaData| {
            let (data, dictionary) = (chunk.data_page_offset(), chunk.dictionary_page_offset());
            let chunk = chunk.into_builder().set_data_page_offset(start + data);
            chunk.set_dictionary_page_offset(dictionary.map(|offset| start + offset)).build()
        };
        let group = RowGroupMetaData::builder(Arc::clone(&self.table.schema))
            .set_num_rows(rows)
            .set_total_byte_size(chunks.iter().map(ColumnChunkMetaData::uncompressed_size).sum())
            .set_column_metadata(chunks.into_iter().map(placed).collect::<Result<_>>()?);
        self.footer.add(&group.build()?)?;
        Ok(bytes)
    }

    /// The rest of the file.
    pub fn finish(self) -> io::Result<impl Read> {
        Ok(self.missing_magic().chain(self.footer.finish()?))
    }

    fn missing_magic(&self) -> &'static [u8] {
        if self.length == 0 { PARQUET_MAGIC } else { &[] }
    }
}

impl Table {
    fn pack(&self, text: &[u8], has_header: bool) -> io::Result<Group> {
        let mut csv = csv::ReaderBuilder::new();
        // The blank line keeps the reader from taking the start of a cell for a byte-order mark.
        let mut csv =
            csv.delimiter(self.layout.delimiter()).has_headers(has_header).from_reader(b"\n".chain(text));
        let main_answer = self.columns.iter().position(|column| column.gap == Gap::Word);
        let mut chunks: Vec<_> = self.columns.iter().map(|column| Chunk::new(Storage::of(column))).collect();
        let (mut row, mut rows) = (ByteRecord::new(), 0);
        while csv.read_byte_record(&mut row)? {
            if row.len() != chunks.len() {
                return Err(io::Error::other("the rows differ in length"));
            }
            let unknown_from = main_answer.filter(|&main| row[main] == *UNKNOWN.as_bytes());
            for (index, (cell, (chunk, column))) in
                row.iter().zip(chunks.iter_mut().zip(&self.columns)).enumerate()
            {
                let is_null = match (column.kind, unknown_from) {
                    (Kind::Text, Some(main)) if !column.kept => {
                        index == main || (index > main || column.gap == Gap::List) && cell.is_empty()
                    }
                    (Kind::Text | Kind::Code, _) => false,
                    _ => cell.is_empty(),
                };
                chunk.push((!is_null).then_some(cell))?;
            }
            rows += 1;
        }
        let (mut file, mut gzip) = (TrackedWrite::new(Vec::new()), gzip::Members::new(GZIP_LEVEL));
        let write = |(chunk, column): (Chunk, _)| chunk.write(column, &mut gzip, &mut file);
        let chunks = chunks.into_iter().zip(self.schema.columns()).map(write).collect::<Result<_>>()?;
        Ok(Group { bytes: file.into_inner()?, rows, chunks })
    }
}

fn field(column: &Column) -> Result<Arc<Type>> {
    let (physical, logical) = match Storage::of(column) {
        Storage::Signed => (Physical::INT64, None),
        Storage::Unsigned => (Physical::INT64, Some(LogicalType::integer(64, false))),
        Storage::Double => (Physical::DOUBLE, None),
        Storage::Boolean => (Physical::BOOLEAN, None),
        Storage::Text | Storage::KeptText => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
    };
    let name = column.unquoted_name();
    let field = Type::primitive_type_builder(&name, physical)
        .with_logical_type(logical)
        .with_repetition(Repetition::OPTIONAL);
    field.build().map(Arc::new)
}
