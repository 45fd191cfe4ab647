//! Which rows are edges: those that meet `--edge-if`, or all of them if no column suggests otherwise.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;
use wintable_store::{Column, Conditions, Kind};

use super::{EdgeTable, cell, headings};
use crate::graphs::builder::{is_missing, key};
use crate::graphs::matrix::{MatrixRow, entry, weight};

pub(super) struct Filter {
    conditions: Conditions,
    columns: Vec<Column>,
}

/// A cell as a condition sees it: `NA` is empty, and `1,50` is 1.5.
fn value(cell: &str, kind: Kind) -> Cow<'_, str> {
    match weight(cell) {
        _ if is_missing(cell) => "".into(),
        // Adding 0 turns -0 into 0.
        Some(number) if kind != Kind::Text => (number + 0.0).to_string().into(),
        _ => cell.into(),
    }
}

impl Filter {
    pub(super) fn is_met(&self, row: &MatrixRow) -> bool {
        self.conditions.0.iter().all(|condition| {
            let read = |column: usize| (column, value(cell(row, column), self.columns[column].kind));
            let values: Vec<_> = condition.columns().map(read).collect();
            condition
                .holds(|wanted| values.iter().find(|(column, _)| *column == wanted).map_or("", |it| &it.1))
        })
    }

    /// The columns that were tested. A word that no row has is a slip, as in `contig=1` among `yes` and `no`.
    pub(super) fn conclude(&self, edges: usize, pairs: usize) -> Result<Vec<usize>> {
        let tested: Vec<_> = self.conditions.0.iter().flat_map(|condition| condition.columns()).collect();
        let worded = tested.iter().map(|&column| &self.columns[column]).find(|it| it.kind == Kind::Text);
        if let Some(Column { name, words, .. }) = worded.filter(|_| edges == 0 && pairs > 0) {
            let words: Vec<_> = words.iter().take(3).map(|word| excerpt(word)).collect();
            refuse!("no row meets --edge-if: the column {name} holds words such as {}", words.join(", "));
        }
        Ok(tested)
    }
}

/// What the cells of one column suggest.
#[derive(Clone, Default)]
struct Evidence {
    /// Each way in which it says "nothing", as a condition would spell it.
    nothings: Vec<String>,
    first_nothing: Option<usize>,
    has_more_than_flags: bool,
    /// Whether it ever differs from the row's number, from 0.
    leaves_the_count: bool,
}

fn nothing(cell: &str) -> Option<String> {
    match cell.to_lowercase() {
        _ if cell.is_empty() || is_missing(cell) => Some(String::new()),
        _ if weight(cell) == Some(0.0) => Some("0".to_owned()),
        word if matches!(&*word, "no" | "n" | "non" | "nein") || entry(cell) == Some(0.0) => Some(word),
        _ => None,
    }
}

impl<'a, I: Iterator<Item = MatrixRow<'a>> + Clone> EdgeTable<'a, I> {
    /// A column is of numbers if all its cells are, and else of words.
    pub(super) fn filter(&self, text: &str, width: usize) -> Result<Filter> {
        const MOST_WORDS: usize = 64;
        let blank = |column| Column::new(self.header.flag_name(column), Kind::Integer, "");
        let mut columns: Vec<_> = (0..width).map(blank).collect();
        for row in self.rows.clone() {
            for (column, cell) in columns.iter_mut().zip(&row.cells).filter(|(_, cell)| !cell.is_empty()) {
                match weight(cell).or_else(|| cell.parse().ok()) {
                    _ if is_missing(cell) => {}
                    None if column.words.len() < MOST_WORDS
                        && !column.words.iter().any(|word| word == cell) =>
                    {
                        column.kind = Kind::Text;
                        column.words.push(cell.to_string());
                    }
                    // `%` alone needs whole numbers, and `weight>0.5` suits them too.
                    Some(number)
                        if column.kind == Kind::Integer && (number.fract() != 0.0 || !text.contains('%')) =>
                    {
                        column.kind = Kind::Number
                    }
                    _ => {}
                }
            }
        }
        self.document.focus(self.header.place);
        let conditions = Conditions::parse_with(text, &columns, &|name| self.column(name, width));
        Ok(Filter { conditions: conditions.map_err(|error| error.at("--edge-if"))?, columns })
    }

    /// Asks for `--edge-if` where a weight is 0, or where every pair has a row and a column says no to some.
    pub(in crate::graphs) fn require_only_edges(&self, ends: [usize; 2]) -> Result<()> {
        let mut columns = vec![Evidence::default(); self.width()];
        if columns.len() <= 2 {
            return Ok(());
        }
        for (number, row) in self.rows.clone().enumerate() {
            let [u, v] = ends.map(|column| cell(&row, column));
            for (column, evidence) in columns.iter_mut().enumerate().take(row.cells.len().max(64)) {
                let cell = cell(&row, column);
                evidence.leaves_the_count = evidence.leaves_the_count || cell.parse() != Ok(number);
                match nothing(cell) {
                    _ if ends.contains(&column) || v.is_empty() || u == v => {}
                    Some(word) if !evidence.nothings.contains(&word) => {
                        evidence.first_nothing = evidence.first_nothing.or(self.document.focused());
                        evidence.nothings.push(word);
                    }
                    Some(_) => {}
                    None => evidence.has_more_than_flags |= weight(cell).is_some_and(|number| number != 1.0),
                }
            }
        }
        let says_zero = |evidence: &Evidence| evidence.nothings.iter().any(|word| !word.is_empty());
        let is_weight = |column: usize, evidence: &Evidence| match self.header.cells.get(column) {
            Some(heading) if !headings::are_made_up(&self.header.cells) => {
                headings::is_weight(heading) || headings::is_flag(heading) && !evidence.has_more_than_flags
            }
            _ => column == ends[0].max(ends[1]) + 1,
        };
        let mut suspects: Vec<_> = columns.iter().enumerate().collect();
        suspects.retain(|&(column, evidence)| {
            let is_key = match self.header.cells.get(column) {
                Some(heading) if headings::is_weight(heading) => false,
                Some(heading) if headings::is_key(heading) => true,
                _ => !evidence.leaves_the_count && evidence.has_more_than_flags,
            };
            !evidence.nothings.is_empty() && !is_key
        });
        let is_zero_weight =
            |&(column, evidence): &(usize, &Evidence)| is_weight(column, evidence) && says_zero(evidence);
        let cause = if suspects.iter().any(is_zero_weight) {
            suspects.retain(is_zero_weight);
            "this row may stand for no edge"
        } else {
            // An empty cell is only a missing note, unless the column is one of numbers or marks.
            suspects.retain(|&(column, evidence)| {
                says_zero(evidence) || self.header.is_given() && self.holds_entries(column)
            });
            if suspects.is_empty() || !self.lists_every_pair(ends) {
                return Ok(());
            }
            "every pair has a row, so this one may stand for no edge"
        };
        let advice = suspects.iter().take(4).map(|(column, evidence)| {
            let name = self.header.flag_name(*column);
            let parts: Vec<_> = evidence.nothings.iter().map(|word| format!("{name}!={word}")).collect();
            format!("pass --edge-if {}", parts.join(","))
        });
        self.document.focus(suspects[0].1.first_nothing);
        refuse!(
            "{cause}: {} to leave out such rows, or pass --edge-if {}!= if every row is an edge",
            Vec::from_iter(advice).join(" or "),
            self.header.flag_name(ends[0])
        )
    }

    /// Whether a column holds what a matrix would, and not only empty cells.
    fn holds_entries(&self, column: usize) -> bool {
        let mut filled = self.rows.clone().filter(|row| nothing(cell(row, column)).is_none()).peekable();
        filled.peek().is_some() && filled.all(|row| entry(cell(&row, column)).is_some())
    }

    /// Whether nearly all pairs of vertices have a row; in a list with two sides, all pairs across.
    fn lists_every_pair(&self, ends: [usize; 2]) -> bool {
        let (mut numbers, mut pairs) = (FxHashMap::default(), FxHashSet::default());
        let mut sides: [FxHashSet<usize>; 2] = Default::default();
        for row in self.rows.clone().filter(|row| !cell(row, ends[1]).is_empty()) {
            let [u, v] = ends.map(|column| {
                let next = numbers.len();
                *numbers.entry(key(cell(&row, column))).or_insert(next)
            });
            if numbers.len() > Graph::MAX_VERTICES {
                return false;
            }
            pairs.extend((u != v).then_some((u.min(v) as u16, u.max(v) as u16)));
            sides[0].insert(u);
            sides[1].insert(v);
        }
        let (n, [left, right]) = (numbers.len(), sides.map(|side| side.len()));
        let has_two_sides = left + right == n && left.min(right) > 1;
        n > 2 && 10 * pairs.len() >= 9 * if has_two_sides { left * right } else { n * (n - 1) / 2 }
    }
}
