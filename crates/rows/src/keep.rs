//! `--keep`: columns of the user's table that are copied to ours.

use std::path::PathBuf;
use std::sync::Arc;

use wintable_base::escape::kept_cell;
use wintable_base::parameters::Parameter;
use wintable_base::{Error, Notices, Result, excerpt, refuse};
use wintable_batch::table::{Item, Table};
use wintable_input::text::{Record, Records};
use wintable_store::{Column, Kind};

/// Stands between a row's kept cells, none of which holds a control character.
const SEPARATOR: char = '\0';
/// Goes before a kept column's name if that is one of ours.
const PREFIX: &str = "input_";

/// The columns to copy, all of which the input has.
#[derive(Clone, Debug, Default)]
pub struct Keep {
    names: Arc<[String]>,
    kinds: Vec<Kind>,
}

/// One row's cells in those columns, as they will be written.
#[derive(Clone, Debug, Default)]
pub struct KeptCells(Box<str>);

pub fn parameter(names: &mut Vec<String>) -> Parameter<'_> {
    Parameter::new(
        "keep",
        "COLUMNS",
        names,
        "Copy these columns of an input table, such as your ids and labels",
    )
}

impl Keep {
    pub fn new<T: 'static>(names: &[String], input: &Records<T>) -> Result<Self> {
        let names: Arc<[String]> = names.iter().map(|name| name.trim().to_owned()).collect();
        for (index, name) in names.iter().enumerate() {
            if input.columns.is_empty() {
                refuse!("--keep copies columns of a table with a header, and the input is none");
            } else if name.is_empty() || !input.has_column(name) {
                let known: Vec<_> = input.columns.iter().take(50).map(|column| excerpt(column)).collect();
                refuse!("--keep: the input has no column {}; it has {}", excerpt(name), known.join(", "));
            } else if names[..index].contains(name) {
                refuse!("--keep: {} is named twice", excerpt(name));
            }
        }
        Ok(Self { kinds: vec![Kind::Text; names.len()], names })
    }

    /// Gives the columns that hold only numbers a type of numbers. A Parquet file and every shard need the
    /// type before their first row, so `again` reads the `files` beforehand. A pipe cannot be, and stays text.
    pub fn typed<T: 'static>(
        self,
        files: &[PathBuf],
        again: impl FnOnce() -> Result<Records<T>>,
    ) -> Result<Self> {
        if self.names.is_empty() || !files.iter().all(|file| file.as_os_str() != "-" && file.is_file()) {
            return Ok(self);
        }
        let mut kinds = vec![None; self.names.len()];
        // A bad line is reported when the run gets there.
        let items = again()?.items.take_while(|item| item.as_ref().err().is_none_or(Error::is_skippable));
        for record in items.filter_map(|item| item.ok()?.1) {
            for (kind, name) in kinds.iter_mut().zip(self.names.iter()) {
                *kind = match (*kind, record.get(name).filter(|cell| !cell.is_empty()).map(kind_of)) {
                    (Some(Kind::Text), _) | (_, Some(Kind::Text)) => Some(Kind::Text),
                    (Some(Kind::Number), _) | (_, Some(Kind::Number)) => Some(Kind::Number),
                    (known, found) => known.or(found),
                };
            }
            if kinds.iter().all(|&kind| kind == Some(Kind::Text)) {
                break;
            }
        }
        Ok(Self { kinds: kinds.into_iter().map(|kind| kind.unwrap_or(Kind::Text)).collect(), ..self })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// A cell is empty where the row lacks the column, as in one of several files.
    pub(crate) fn cells_of(&self, record: Option<&Record>) -> KeptCells {
        let mut cells = String::new();
        for name in self.names.iter() {
            cells += &kept_cell(record.and_then(|record| record.get(name)).unwrap_or_default());
            cells.push(SEPARATOR);
        }
        KeptCells(cells.into())
    }

    /// Comes after all columns of the table's own, so that no copy takes the name of one.
    pub fn add_columns<I: Item + AsRef<KeptCells>>(&self, table: &mut Table<I>, notices: &Notices) {
        for (index, name) in self.names.iter().enumerate() {
            let mut heading = kept_cell(name);
            while table.has_column(&heading) {
                heading.insert_str(0, PREFIX);
            }
            if heading != kept_cell(name) {
                notices.tell(format_args!(
                    "--keep: this table has its own {}, so yours is {heading}",
                    excerpt(name)
                ));
            }
            let column =
                Column::new(heading, self.kinds[index], format!("The input's column {}", excerpt(name)));
            table.add_given(Column { kept: true, ..column }, move |row, cell| {
                cell.extend(row.as_ref().0.split(SEPARATOR).nth(index));
            });
        }
    }
}

/// Text, where a number would lose something: the zeros of `007`, or the last digits of a long id.
fn kind_of(cell: &str) -> Kind {
    let digits = cell.strip_prefix('-').unwrap_or(cell).as_bytes();
    let is_plain = matches!(digits, [b'1'..=b'9', ..] | [b'0'] | [b'0', b'.', ..]);
    match cell.parse::<f64>() {
        Ok(number) if !is_plain || !number.is_finite() => Kind::Text,
        // A column that also has fractions is stored in floats, which hold 15 digits.
        Ok(_) if digits.iter().all(u8::is_ascii_digit) && digits.len() > 15 => Kind::Text,
        Ok(_) if digits.iter().all(u8::is_ascii_digit) && cell != "-0" => Kind::Integer,
        // `12e3` is more often an id than a number.
        Ok(_) if cell.contains(['.', '+']) || cell[1..].contains('-') || cell == "-0" => Kind::Number,
        _ => Kind::Text,
    }
}

impl KeptCells {
    /// See [`Item::identify`]. Without `--keep` it appends nothing.
    pub(crate) fn identify(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.0.bytes());
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.0.len()
    }
}
