//! What the user says about an input.

use wintable_base::{Result, refuse};

use super::Format;

/// Whatever is left open is worked out from the content.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub format: Option<Format>,
    /// The number of vertices, those that the input does not name included.
    pub vertices: Option<usize>,
    /// How many lines of titles and headers stand above a list or a matrix.
    pub header_lines: Option<usize>,
    /// In a list, names that differ in letter case are different vertices.
    pub case_sensitive: bool,
    /// The two columns that hold an edge's ends, by heading or by number from 1.
    pub ends: Vec<String>,
    /// The condition that a row meets if it is an edge.
    pub edge_if: Option<String>,
    /// A loop names its vertex, and no edge.
    pub drop_loops: bool,
    /// The most text that the memory ceiling allows at once.
    pub most_bytes: Option<usize>,
    /// The only columns that the caller reads. A table that has none of them may give graphs without their rows.
    pub rows_only_with: Option<&'static [&'static str]>,
}

impl ReadOptions {
    /// Whether the input must be a table with an edge a row.
    pub fn names_columns(&self) -> bool {
        !self.ends.is_empty() || self.edge_if.is_some()
    }

    /// For an input that is no such table.
    pub(super) fn require_no_columns(&self) -> Result<()> {
        if self.names_columns() {
            refuse!("--ends and --edge-if name the columns of an edge list, and this is none");
        }
        Ok(())
    }

    pub(super) fn end_names(&self) -> Result<Option<[&str; 2]>> {
        match &self.ends[..] {
            [] => Ok(None),
            [first, second] => Ok(Some([first, second])),
            _ => refuse!("--ends takes two columns, as in --ends source,target or --ends 2,3"),
        }
    }

    /// Those of the ends that are named by their headings.
    pub(super) fn end_headings(&self) -> Vec<&str> {
        self.ends.iter().map(|name| name.trim()).filter(|name| name.parse::<usize>().is_err()).collect()
    }
}
