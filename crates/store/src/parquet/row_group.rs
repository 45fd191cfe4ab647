//! The rows of one row group. The parquet crate's own zstd needs a C compiler for each target, so pages
//! with that compression are unpacked here.

use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::bloom_filter::Sbbf;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::reader::{RowGroupReader, SerializedPageReader};
use parquet::record::reader::{ReaderIter, RowIter, TreeBuilder};
use parquet::schema::types::Type;
use ruzstd::decoding::StreamingDecoder;

use super::thrift::damaged;

pub fn rows(file: Arc<File>, metadata: RowGroupMetaData) -> Result<ReaderIter> {
    TreeBuilder::new().as_iter(metadata.schema_descr_ptr(), &RowGroup { file, metadata })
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
