//! The footer of a Parquet file, which describes each row group and so grows with the table.
//!
//! The parquet crate holds a whole footer in memory. To avoid that, this code cuts the list of row groups out
//! of the footer's bytes, and has the crate parse or write footers with one group each.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom, Write};

use parquet::errors::{ParquetError, Result};
use parquet::file::FOOTER_SIZE;
use parquet::file::metadata::{
    FileMetaData, FooterTail, ParquetMetaData, ParquetMetaDataReader, ParquetMetaDataWriter, RowGroupMetaData,
};
use tempfile::SpooledTempFile;

use super::PARQUET_MAGIC;
use super::thrift::{Copier, STOP, damaged, list_header};

/// The number of the list of row groups among the fields of a footer.
const ROW_GROUPS: u64 = 4;
/// Past this, the descriptions of the groups wait in a temporary file.
const HELD_BYTES: usize = 1 << 18;

/// A footer without its list of row groups.
struct Outline {
    before: Vec<u8>,
    after: Vec<u8>,
    groups: u64,
    /// Where in the footer the first group starts.
    first_group: usize,
}

impl Outline {
    fn read(mut footer: impl BufRead) -> io::Result<Self> {
        let mut thrift = Copier::new(&mut footer);
        thrift.pass_to_field(ROW_GROUPS)?;
        let before = thrift.take();
        let (groups, _) = thrift.pass_list_header()?;
        let first_group = before.len() + thrift.take().len();
        for _ in 0..groups {
            thrift.pass_struct()?;
            thrift.take();
        }
        let mut after = Vec::new();
        footer.read_to_end(&mut after)?;
        Ok(Self { before, after, groups, first_group })
    }

    /// Parses the footer with `rest` as its list of groups and all that follows.
    fn parse(&self, groups: u64, rest: &[u8]) -> Result<ParquetMetaData> {
        ParquetMetaDataReader::decode_metadata(&[&self.before, &list_header(groups), rest].concat())
    }
}

pub struct FooterReader {
    outline: Outline,
    /// Where in the file the next group is described.
    place: u64,
    groups_left: u64,
}

impl FooterReader {
    pub fn new(mut file: &File) -> Result<(Self, FileMetaData)> {
        let mut tail = [0; FOOTER_SIZE];
        let end = file.seek(SeekFrom::End(-(FOOTER_SIZE as i64))).map_err(|_| damaged())?;
        file.read_exact(&mut tail)?;
        let length = FooterTail::try_new(&tail).map_err(|_| damaged())?.metadata_length() as u64;
        let start = file.seek(SeekFrom::Start(end.checked_sub(length).ok_or_else(damaged)?))?;
        let outline = Outline::read(BufReader::new(file.take(length)))?;
        let metadata = outline.parse(0, &outline.after)?.file_metadata().clone();
        Ok((
            Self { place: start + outline.first_group as u64, groups_left: outline.groups, outline },
            metadata,
        ))
    }

    pub fn next_group(&mut self, mut file: &File) -> Result<Option<RowGroupMetaData>> {
        if self.groups_left == 0 {
            return Ok(None);
        }
        file.seek(SeekFrom::Start(self.place))?;
        let mut thrift = Copier::new(BufReader::new(file));
        thrift.pass_struct()?;
        let mut group = thrift.take();
        (self.place, self.groups_left) = (self.place + group.len() as u64, self.groups_left - 1);
        group.push(STOP);
        Ok(Some(self.outline.parse(1, &group)?.row_group(0).clone()))
    }
}

pub struct FooterWriter {
    metadata: FileMetaData,
    descriptions: SpooledTempFile,
    groups: u64,
    rows: i64,
    /// The last group's description, with the row count of the whole file. The parquet crate takes the footer's
    /// total from it.
    whole: Option<RowGroupMetaData>,
}

impl FooterWriter {
    pub fn new(metadata: FileMetaData) -> Self {
        Self { metadata, descriptions: SpooledTempFile::new(HELD_BYTES), groups: 0, rows: 0, whole: None }
    }

    pub fn add(&mut self, group: &RowGroupMetaData) -> Result<()> {
        // Without its ordinal, which is optional and has only 16 bits.
        let with_rows = |rows| {
            RowGroupMetaData::builder(group.schema_descr_ptr())
                .set_column_metadata(group.columns().to_vec())
                .set_total_byte_size(group.total_byte_size())
                .set_num_rows(rows)
                .build()
        };
        let (footer, outline) = self.footer_of(Some(with_rows(group.num_rows())?))?;
        self.descriptions.write_all(&footer[outline.first_group..footer.len() - outline.after.len()])?;
        (self.groups, self.rows) = (self.groups + 1, self.rows + group.num_rows());
        self.whole = Some(with_rows(self.rows)?);
        Ok(())
    }

    /// The last bytes of the file.
    pub fn finish(mut self) -> Result<impl Read> {
        let (_, Outline { mut before, mut after, .. }) = self.footer_of(self.whole.clone())?;
        before.extend(list_header(self.groups));
        let length = (before.len() + after.len()) as u64 + self.descriptions.stream_position()?;
        let too_long =
            |_| ParquetError::General("the table is too long for one file: use --shard".to_owned());
        after.extend(i32::try_from(length).map_err(too_long)?.to_le_bytes());
        after.extend(PARQUET_MAGIC);
        self.descriptions.rewind()?;
        Ok(Cursor::new(before).chain(self.descriptions).chain(Cursor::new(after)))
    }

    fn footer_of(&self, group: Option<RowGroupMetaData>) -> Result<(Vec<u8>, Outline)> {
        let mut footer = Vec::new();
        let metadata = ParquetMetaData::new(self.metadata.clone(), group.into_iter().collect());
        ParquetMetaDataWriter::new(&mut footer, &metadata).finish()?;
        footer.truncate(footer.len() - FOOTER_SIZE);
        let outline = Outline::read(&footer[..])?;
        Ok((footer, outline))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use parquet::file::metadata::ColumnChunkMetaData;
    use parquet::schema::parser::parse_message_type;
    use parquet::schema::types::SchemaDescriptor;

    use super::*;

    #[test]
    fn many_groups_leave_the_memory_and_come_back_in_order() {
        let schema = parse_message_type("message schema { optional int64 n; }").unwrap();
        let schema = Arc::new(SchemaDescriptor::new(Arc::new(schema)));
        let column = ColumnChunkMetaData::builder(schema.column(0)).build().unwrap();
        for count in [0, 14, 15, 128, 33_000] {
            let mut writer = FooterWriter::new(FileMetaData::new(1, 0, None, None, schema.clone(), None));
            for rows in 1..=count {
                let group = RowGroupMetaData::builder(schema.clone()).add_column_metadata(column.clone());
                writer.add(&group.set_num_rows(rows).build().unwrap()).unwrap();
            }
            assert_eq!(writer.descriptions.is_rolled(), count > 128);
            let mut file = tempfile::tempfile().unwrap();
            io::copy(&mut writer.finish().unwrap(), &mut file).unwrap();

            let whole = ParquetMetaDataReader::new().parse_and_finish(&file).unwrap();
            assert!(whole.row_groups().iter().map(RowGroupMetaData::num_rows).eq(1..=count));
            assert_eq!(whole.file_metadata().num_rows(), count * (count + 1) / 2);
            let (mut reader, _) = FooterReader::new(&file).unwrap();
            let groups = std::iter::from_fn(|| reader.next_group(&file).unwrap());
            assert!(groups.map(|group| group.num_rows()).eq(1..=count));
        }
    }
}
