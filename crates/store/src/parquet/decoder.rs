//! From a Parquet file back to cells, also once another program has changed its types.

use std::fs::File;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use csv::StringRecord;
use parquet::errors::{ParquetError, Result};
use parquet::record::reader::ReaderIter;
use parquet::record::{Field, Row};
use wintable_base::escape::kept_cell;

use super::footer::FooterReader;
use super::thrift::damaged;
use super::{KEPT, row_group};
use crate::column::UNKNOWN;

/// How pandas starts the name of a column in which it stores the numbers of the rows.
const PANDAS_INDEX: &str = "__index_level_";

pub struct Decoder {
    pub header: StringRecord,
    roles: Vec<Role>,
    file: Arc<File>,
    footer: FooterReader,
    group: Option<ReaderIter>,
    cell: String,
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
        Ok(Self { header, roles, file, footer, group: None, cell: String::new(), position })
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
            let Some(fields) = self.next_fields()? else { return Ok(false) };
            row.clear();
            for (role, (_, field)) in self.roles.iter().zip(fields.get_column_iter()) {
                self.cell.clear();
                spell(field, &mut self.cell);
                role.push(&self.cell, row);
            }
            row.set_position(Some(self.position.set_line(self.position.line() + 1).clone()));
            Ok(true)
        })
    }

    fn next_fields(&mut self) -> Result<Option<Row>> {
        loop {
            if let Some(fields) = self.group.as_mut().and_then(Iterator::next) {
                return fields.map(Some);
            }
            self.group = None;
            let Some(group) = self.footer.next_group(&self.file)? else { return Ok(None) };
            if group.num_rows() != 0 {
                self.group = Some(row_group::rows(Arc::clone(&self.file), group)?);
            }
        }
    }
}

impl Role {
    fn push(self, cell: &str, row: &mut StringRecord) {
        match self {
            Self::NullIsUnknown if cell.is_empty() => row.push_field(UNKNOWN),
            Self::Kept { quoted: true } => row.push_field(&kept_cell(cell)),
            Self::LeftOut => {}
            _ => row.push_field(cell),
        }
    }
}

/// Appends the value as a CSV table of ours would have it.
fn spell(field: &Field, cell: &mut String) {
    match field {
        Field::Null => {}
        Field::Str(text) => cell.push_str(text),
        Field::Bytes(bytes) => cell.push_str(&String::from_utf8_lossy(bytes.data())),
        Field::Long(number) => cell.push_str(itoa::Buffer::new().format(*number)),
        Field::Double(number) => spell_float(*number, f64::MANTISSA_DIGITS, cell),
        Field::Float(number) => spell_float(*number, f32::MANTISSA_DIGITS, cell),
        Field::Float16(number) => spell_float(number.to_f32(), 11, cell),
        // This always has a point.
        Field::Decimal(_) => cell.push_str(field.to_string().trim_end_matches('0').trim_end_matches('.')),
        Field::ListInternal(list) => {
            for (index, item) in list.elements().iter().enumerate() {
                cell.extend((index > 0).then_some(' '));
                spell(item, cell);
            }
        }
        _ => cell.push_str(&field.to_string()),
    }
}

/// pandas turns a column of integers with a null into floats. Those that are too large to be exact in
/// so many `bits` get an exponent, so that they pass for no integer and no move string.
fn spell_float<F>(number: F, bits: u32, cell: &mut String)
where
    F: Copy + Into<f64> + std::fmt::Display + std::fmt::LowerExp,
{
    match number.into().abs() {
        size if size.is_nan() => {}
        size if size < (1u64 << bits) as f64 => cell.push_str(&number.to_string()),
        _ => cell.push_str(&format!("{number:e}")),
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
