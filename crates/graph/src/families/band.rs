//! Graphs that are a row or a ring of columns, as strips. Columns that fill no unit become extra vertices.

use wintable_base::{Result, refuse};

use super::Strip;
use super::sequence::{Case, refuse_too_wide};
use crate::Graph;

/// Joins a row in one column to a row so many columns further.
pub(super) type Edge = (usize, usize, usize);

pub(super) struct Band<'a> {
    /// The vertices of a column.
    pub height: usize,
    /// The columns of a unit. The edges repeat after so many, and none leads further.
    pub period: usize,
    pub is_ring: bool,
    /// The edges that start in the column of this number.
    pub edges: &'a dyn Fn(usize) -> Vec<Edge>,
}

impl Band<'_> {
    /// The graph with so many columns. It is built by `small` if they are too few for a strip.
    pub fn case(&self, columns: usize, small: impl FnOnce() -> Graph) -> Result<Case> {
        let Self { height, period, is_ring, edges } = *self;
        refuse_too_wide(period * height)?;
        let is_closed = is_ring && columns.is_multiple_of(period);
        // No edge may join the last unit to the first, so a whole unit of extras stands between them.
        let extras = columns % period + if is_ring && !is_closed { period } else { 0 };
        let length = columns.saturating_sub(extras) / period;
        if length < if is_closed { 3 } else { 1 } {
            return Ok(Case::Small(small()));
        }
        let letters = letters(extras * height)?;
        // The extras are the first columns.
        let end = |column: usize, row: usize| match column.checked_sub(extras) {
            None => letters[column * height + row].to_string(),
            Some(column) => (column % period * height + row).to_string(),
        };
        let [mut inside, mut next, mut first, mut last] = [const { Vec::new() }; 4];
        for column in 0..extras + period {
            for (row, other_row, jump) in edges(column) {
                let edge = |other| format!("{}-{}", end(column, row), end(other, other_row));
                let (other, past_unit) = (column + jump, (column + jump).checked_sub(extras + period));
                match past_unit {
                    _ if column < extras => first.push(edge(other)),
                    None => inside.push(edge(other)),
                    Some(around) => {
                        next.push(edge(other));
                        last.extend((is_ring && !is_closed).then(|| edge(around)));
                    }
                }
            }
        }
        let [inside, next, first, last] = [inside, next, first, last].map(|edges| edges.join(","));
        let strip = Strip::new(period * height).inside(&inside)?.next(&next)?.first(&first)?.last(&last)?;
        Ok(Case::Strip(if is_closed { strip.ring() } else { strip }, length))
    }
}

/// The names of so many extra vertices.
pub(super) fn letters(count: usize) -> Result<Vec<char>> {
    let all = 'a'..='z';
    if count > all.clone().count() {
        refuse!("a theorem allows {} vertices beside those that repeat, and this has {count}", all.count());
    }
    Ok(all.take(count).collect())
}
