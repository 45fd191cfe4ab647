//! Summaries: rows counted by group. Counts add up, so parts of a summary can be joined in any order.

use std::borrow::Cow;
use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wintable_store::Column;

/// How a table's rows are counted.
pub struct Summary {
    /// The columns to group by, unless `--by` names others.
    pub by: Vec<&'static str>,
    /// Columns of `by` whose cells are left empty, so that their values fall into one group.
    pub blank: Vec<&'static str>,
    /// Further key columns, after those of `by`, whose cells `count` appends to the key.
    pub own_keys: Vec<Column>,
    /// The columns that show a group's smallest row on request: those that measure it, then those that
    /// name it. They must hold no negative numbers. Without any, rows have no size.
    pub smallest: Vec<&'static str>,
    /// The row's columns that `count` is given.
    pub reads: Vec<&'static str>,
    pub counters: Vec<Column>,
    /// Counts one row, given its cells of `by` and of `reads`.
    pub count: fn(key: &[&str], cells: &[&str], tallies: &mut Tallies),
    pub derived: Option<&'static Derived>,
}

/// Last columns that follow from the finished counts, such as a share or a rating.
pub struct Derived {
    /// Stored beside the table, so that `merge` can compute the columns again.
    pub name: &'static str,
    pub columns: fn() -> Vec<Column>,
    /// The cells for each group.
    pub fill: fn(&Groups) -> Vec<Vec<String>>,
}

/// The finished counts, sorted by key.
pub struct Groups<'a> {
    pub keys: &'a [Column],
    pub rows: Vec<Group<'a>>,
}

pub struct Group<'a> {
    pub key: Vec<&'a str>,
    pub counts: Cow<'a, [u64]>,
}

/// Ends each cell of a key. No UTF-8 text holds this byte.
const END_OF_CELL: u8 = 0xFF;

/// In a key, the cells after this one are no part of the group's name, but describe one of its rows.
/// Only the smallest such cells are remembered. No table has this cell.
pub(super) const THEN_SMALLEST: &str = "\0";

/// Counters for each group seen so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tallies {
    groups: FxHashMap<Box<[u8]>, Tally>,
    key_bytes: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Tally {
    counts: SmallVec<[u64; 4]>,
    /// The cells from [`THEN_SMALLEST`] on, if there are any.
    smallest: Box<[u8]>,
}

impl Tallies {
    pub fn add(&mut self, key: &[&str], counts: &[u64]) {
        let (mut packed, mut name_end) = (SmallVec::<[u8; 128]>::new(), None);
        for &cell in key {
            if cell == THEN_SMALLEST {
                name_end = Some(packed.len());
            }
            packed.extend_from_slice(cell.as_bytes());
            packed.push(END_OF_CELL);
        }
        let (name, row) = packed.split_at(name_end.unwrap_or(packed.len()));
        self.add_packed(name, row, counts);
    }

    fn add_packed(&mut self, name: &[u8], row: &[u8], counts: &[u64]) {
        let Some(tally) = self.groups.get_mut(name) else {
            self.key_bytes += name.len() + row.len();
            self.groups.insert(name.into(), Tally { counts: counts.into(), smallest: row.into() });
            return;
        };
        add_counts(&mut tally.counts, counts);
        if !row.is_empty() && by_size(unpacked(row), unpacked(&tally.smallest)).is_lt() {
            self.key_bytes = self.key_bytes + row.len() - tally.smallest.len();
            tally.smallest = row.into();
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        for (name, tally) in &other.groups {
            self.add_packed(name, &tally.smallest, &tally.counts);
        }
    }

    /// Roughly the memory held.
    pub fn bytes(&self) -> usize {
        self.key_bytes + self.groups.len() * 192
    }

    /// The groups as [`Tallies::add`] takes them, in no order.
    pub fn iter(&self) -> impl Iterator<Item = Group<'_>> {
        self.groups.iter().map(|(name, tally)| Group {
            key: unpacked(name).chain(unpacked(&tally.smallest)).collect(),
            counts: Cow::Borrowed(&tally.counts),
        })
    }

    /// The summary's rows, sorted by key.
    pub fn rows<'a>(
        &'a self,
        keys: &'a [Column],
        derived: Option<&Derived>,
    ) -> impl Iterator<Item = Vec<String>> + use<'a> {
        let named = keys.iter().take_while(|key| !key.smallest).count();
        let mut rows: Vec<_> = self.iter().collect();
        rows.iter_mut().for_each(|group| group.key.retain(|&cell| cell != THEN_SMALLEST));
        rows.sort_by(|a, b| {
            let ((a, a_row), (b, b_row)) = (a.key.split_at(named), b.key.split_at(named));
            let mut orders = keys.iter().zip(a.iter().zip(b)).map(|(key, (a, b))| key.kind.compare(a, b));
            (orders.find(|order| order.is_ne()).unwrap_or_else(|| a.cmp(b)))
                .then_with(|| by_size(a_row.iter().copied(), b_row.iter().copied()))
        });
        // Finished summaries that were added up have each brought a smallest row of their own.
        rows.dedup_by(|later, first| {
            let is_same = later.key[..named] == first.key[..named];
            if is_same {
                add_counts(first.counts.to_mut(), &later.counts);
            }
            is_same
        });
        let groups = Groups { keys, rows };
        let mut last_cells = derived.map_or(Vec::new(), |derived| (derived.fill)(&groups)).into_iter();
        groups.rows.into_iter().map(move |group| {
            let key = group.key.iter().map(|cell| cell.to_string());
            let counts = group.counts.iter().map(u64::to_string);
            key.chain(counts).chain(last_cells.next().unwrap_or_default()).collect()
        })
    }
}

fn add_counts(sums: &mut [u64], counts: &[u64]) {
    sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
}

fn unpacked(cells: &[u8]) -> impl Iterator<Item = &str> {
    let cells = cells.split_inclusive(|&byte| byte == END_OF_CELL);
    cells.map(|cell| str::from_utf8(&cell[..cell.len() - 1]).unwrap_or_default())
}

/// Cell by cell, the shorter first. That orders whole numbers, and settles every other tie.
fn by_size<'a>(a: impl Iterator<Item = &'a str>, b: impl Iterator<Item = &'a str>) -> Ordering {
    let measured = |cell: &'a str| (cell.len(), cell);
    a.map(measured).cmp(b.map(measured))
}

#[cfg(test)]
mod tests {
    use wintable_store::Kind;

    use super::*;

    #[test]
    fn a_group_keeps_its_smallest_row_however_its_parts_are_joined() {
        let keys = [
            Column::new("value", Kind::Fraction, ""),
            Column { smallest: true, ..Column::new("n", Kind::Integer, "") },
        ];
        let (mut marked, mut saved, mut finished) =
            (Tallies::default(), Tallies::default(), Tallies::default());
        for (value, n) in [("1/2", "10"), ("-1", "3"), ("1/2", "9"), ("1/2", "11")] {
            let mut part = Tallies::default();
            part.add(&[value, THEN_SMALLEST, n], &[1]);
            marked.absorb(&part);
            part.iter().for_each(|group| saved.add(&group.key, &group.counts));
            finished.add(&[value, n], &[1]);
        }
        assert_eq!((marked.iter().count(), &saved), (2, &marked));
        for tallies in [marked, finished] {
            assert_eq!(tallies.rows(&keys, None).collect::<Vec<_>>(), [["-1", "3", "1"], ["1/2", "9", "3"]]);
        }
    }
}
