//! From a Parquet file back to cells, also once another program has changed its types.

use std::fs::File;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use csv::StringRecord;
use parquet::errors::{ParquetError, Result};
use wintable_base::escape::kept_cell;

use super::KEPT;
use super::footer::FooterReader;
use super::row_group::Rows;
use super::thrift::damaged;
use crate::column::UNKNOWN;

/// How pandas starts the name of a column in which it stores the numbers of the rows.
const PANDAS_INDEX: &str = "__index_level_";

pub struct Decoder {
    pub header: StringRecord,
    roles: Vec<Role>,
    file: Arc<File>,
    footer: FooterReader,
    group: Option<Rows>,
    position: csv::Position,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Plain,
    NullIsUnknown,
    /// Copied by `--keep`. Its cells get back the quotes that they have in CSV, if `quoted`.
    Kept {
        quoted: bool,
    },
    LeftOut,
}

impl Decoder {
    /// Gives the cells of the same table in CSV.
    pub fn new(file: File) -> io::Result<Self> {
        with_plain_errors(|| Self::open(file, true))
    }

    /// Gives kept cells as the user wrote them.
    pub fn as_stored(file: File) -> io::Result<Self> {
        with_plain_errors(|| Self::open(file, false))
    }

    fn open(file: File, quoted: bool) -> Result<Self> {
        let (footer, metadata) = FooterReader::new(&file)?;
        let note = metadata.key_value_metadata().into_iter().flatten().find(|note| note.key == KEPT);
        let kept = note.and_then(|note| note.value.as_deref()).unwrap_or("[]");
        let kept: Vec<String> = serde_json::from_str(kept).map_err(|_| damaged())?;
        let (mut header, mut roles) = (StringRecord::new(), Vec::new());
        for name in metadata.schema().get_fields().iter().map(|field| field.name()) {
            let role = match name {
                _ if kept.iter().any(|kept| kept == name) => Role::Kept { quoted },
                _ if name.starts_with(PANDAS_INDEX) => Role::LeftOut,
                _ => Role::Plain,
            };
            role.push(name, &mut header);
            roles.push(role);
        }
        let (file, position) = (Arc::new(file), csv::Position::new());
        Ok(Self { header, roles, file, footer, group: None, position })
    }

    /// Has nulls in this column read as `unknown`, and not as empty cells. A kept column is left alone.
    pub fn read_null_as_unknown(&mut self, column: &str) {
        let roles = self.roles.iter_mut().filter(|role| **role != Role::LeftOut);
        for (role, _) in
            roles.zip(&self.header).filter(|(role, name)| **role == Role::Plain && *name == column)
        {
            *role = Role::NullIsUnknown;
        }
    }

    /// Reads the next row into `row`; false at the end. Its position is the line that it would have in CSV.
    pub fn read(&mut self, row: &mut StringRecord) -> io::Result<bool> {
        with_plain_errors(|| {
            row.clear();
            loop {
                if let Some(group) = &mut self.group
                    && group.read(|column, cell| self.roles[column].push(cell, row))?
                {
                    row.set_position(Some(self.position.set_line(self.position.line() + 1).clone()));
                    return Ok(true);
                }
                self.group = None;
                let Some(group) = self.footer.next_group(&self.file)? else { return Ok(false) };
                if group.num_rows() != 0 {
                    self.group = Some(Rows::new(Arc::clone(&self.file), group)?);
                }
            }
        })
    }
}

impl Role {
    #[inline]
    fn push(self, cell: &str, row: &mut StringRecord) {
        match self {
            Self::NullIsUnknown if cell.is_empty() => row.push_field(UNKNOWN),
            Self::Kept { quoted: true } => row.push_field(&kept_cell(cell)),
            Self::LeftOut => {}
            _ => row.push_field(cell),
        }
    }
}

/// Words a failure for the user. The parquet crate panics on a few damaged files.
fn with_plain_errors<T>(read: impl FnOnce() -> Result<T>) -> io::Result<T> {
    match catch_unwind(AssertUnwindSafe(read)) {
        Ok(Err(ParquetError::External(cause))) => Err(io::Error::other(cause)),
        Ok(result) => result.map_err(io::Error::other),
        Err(_) => Err(damaged()),
    }
}
