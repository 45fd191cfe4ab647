//! `--keep`: columns of the user's table that are copied to ours.

use std::sync::Arc;

use wintable_base::escape::kept_cell;
use wintable_base::parameters::Parameter;
use wintable_base::{Notices, Result, excerpt, refuse};
use wintable_batch::table::{Item, Table};
use wintable_input::text::{Record, Records};
use wintable_store::{Column, Kind};

/// Stands between a row's kept cells, none of which holds a control character.
const SEPARATOR: char = '\0';
/// Goes before a kept column's name if that is one of ours.
const PREFIX: &str = "input_";

/// The names of the columns to copy, all of which the input has.
#[derive(Clone, Debug, Default)]
pub struct Keep(Arc<[String]>);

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
        Ok(Self(names))
    }

    /// A cell is empty where the row lacks the column, as in one of several files.
    pub(crate) fn cells_of(&self, record: Option<&Record>) -> KeptCells {
        let mut cells = String::new();
        for name in self.0.iter() {
            cells += &kept_cell(record.and_then(|record| record.get(name)).unwrap_or_default());
            cells.push(SEPARATOR);
        }
        KeptCells(cells.into())
    }

    /// Comes after all columns of the table's own, so that no copy takes the name of one.
    pub fn add_columns<I: Item + AsRef<KeptCells>>(&self, table: &mut Table<I>, notices: &Notices) {
        for (index, name) in self.0.iter().enumerate() {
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
            let column = Column::new(heading, Kind::Text, format!("The input's column {}", excerpt(name)));
            table.add_given(Column { kept: true, ..column }, move |row, cell| {
                cell.extend(row.as_ref().0.split(SEPARATOR).nth(index));
            });
        }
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
