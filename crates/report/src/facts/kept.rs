//! The winners of the user's own graphs, by the columns that `--keep` has copied.

use std::collections::{BTreeMap, BTreeSet};

use wintable_base::Result;

use super::series::{MOST_AXES, Series};
use super::{Tally, Verdict};
use crate::level::{Extent, Level};
use crate::source::Dataset;

/// Only so many columns are tried as axes, and so many combinations of their values.
const MOST_COLUMNS: usize = 8;
const MOST_COMBINATIONS: usize = 20_000;
/// A column of words names kinds of graph if it has no more than these.
const MOST_KINDS: usize = 12;
/// Columns that do not tell the rows apart are measurements, unless they make no more cells than these.
const MOST_POOLS: usize = 360;

struct Candidate {
    name: String,
    cell: usize,
    levels: Vec<Level>,
    is_numeric: bool,
}

/// For each candidate, the number of a row's value.
type Combination = Vec<Option<usize>>;

/// `None` unless a kept column of numbers varies.
pub(super) fn read(dataset: &Dataset) -> Result<Option<Series>> {
    let candidates = candidates(dataset)?;
    if !candidates.iter().any(|candidate| candidate.is_numeric) {
        return Ok(None);
    }
    let mut tallies = BTreeMap::<Combination, Tally>::new();
    dataset.each_row(|row| {
        if tallies.len() <= MOST_COMBINATIONS {
            let number = |it: &Candidate| it.levels.binary_search(&Level::of(row.cells.get(it.cell)?)?).ok();
            *tallies.entry(candidates.iter().map(number).collect()).or_default() +=
                Verdict::of_graph(row)?.into();
        }
        Ok(())
    })?;
    let axes = (tallies.len() <= MOST_COMBINATIONS).then(|| choose(&candidates, &tallies)).flatten();
    let Some(axes) = axes else { return Ok(None) };
    let source = dataset.first();
    let mut series = Series {
        noun: if source.is_of_col_positions() { "position" } else { "graph" }.to_owned(),
        table: Some((source.stem().to_owned(), dataset.label())),
        axes: axes.iter().map(|&axis| candidates[axis].name.clone()).collect(),
        is_picked: dataset.is_picked_by_more_than(&|name| {
            candidates.iter().any(|it| it.is_numeric && it.name.eq_ignore_ascii_case(name))
        }),
        lacks_proofs: !dataset.parts().iter().all(|part| part.is_proved()),
        origin: dataset.origin(),
        ..Series::default()
    };
    for (combination, tally) in tallies {
        let level = |&axis: &usize| Some(candidates[axis].levels[combination[axis]?].clone());
        match axes.iter().map(level).collect() {
            Some(place) => series.points.entry(place).or_default().tally += tally,
            None => series.unplaced += tally.total(),
        }
    }
    Ok((!series.points.is_empty()).then_some(series))
}

/// The kept columns that could be an axis, those of words first. The cells decide, since a column that
/// came through a pipe has the type of text.
fn candidates(dataset: &Dataset) -> Result<Vec<Candidate>> {
    let columns = dataset.first().manifest.iter().flat_map(|manifest| &manifest.columns).enumerate();
    let mut kept: Vec<_> = (columns.filter(|(_, column)| column.kept))
        .map(|(cell, column)| (column.unquoted_name(), cell, Extent::default()))
        .collect();
    if kept.is_empty() {
        return Ok(Vec::new());
    }
    dataset.each_row(|row| {
        for (_, cell, extent) in kept.iter_mut().filter(|column| column.2.levels().is_some()) {
            extent.extend(row.cells.get(*cell).and_then(Level::of));
        }
        Ok(())
    })?;
    let usable = kept.into_iter().filter_map(|(name, cell, extent)| {
        let levels: Vec<_> = extent.levels()?.iter().cloned().collect();
        let is_numeric = levels.iter().all(Level::is_number);
        let is_usable = levels.len() > 1 && (is_numeric || levels.len() <= MOST_KINDS);
        is_usable.then_some(Candidate { name, cell, levels, is_numeric })
    });
    let mut candidates: Vec<_> = usable.take(MOST_COLUMNS).collect();
    candidates.sort_by_key(|candidate| candidate.is_numeric);
    Ok(candidates)
}

/// The columns that behave like parameters: none follows from the others, and their values fill a good
/// part of a grid. So `a, b` is chosen from `id, a, b, a + b`.
fn choose(candidates: &[Candidate], tallies: &BTreeMap<Combination, Tally>) -> Option<Vec<usize>> {
    let members = |set: usize| (0..candidates.len()).filter(move |axis| set >> axis & 1 == 1);
    let sets = (0..1usize << candidates.len()).filter(|set| set.count_ones() as usize <= MOST_AXES);
    let count_cells = |set| {
        let place = |combination: &Combination| members(set).map(|axis| combination[axis]).collect();
        tallies.keys().filter_map::<Vec<_>, _>(place).collect::<BTreeSet<_>>().len()
    };
    let cells: BTreeMap<_, _> = sets.map(|set| (set, count_cells(set))).collect();
    let placed = |set| {
        let has_values = |combination: &&Combination| members(set).all(|axis| combination[axis].is_some());
        tallies.keys().filter(has_values).map(|combination| tallies[combination].total()).sum::<u64>()
    };
    let rows = placed(0);
    let merit = |(&set, &count): (&usize, &usize)| {
        let sizes = members(set).map(|axis| candidates[axis].levels.len());
        let (percent_filled, placed) = (100 * count / sizes.product::<usize>(), placed(set));
        let tells_rows_apart = count as u64 == placed;
        let is_fit = members(set).any(|axis| candidates[axis].is_numeric)
            && members(set).all(|axis| cells[&(set ^ 1 << axis)] < count)
            && 2 * placed > rows
            && (tells_rows_apart || count <= MOST_POOLS);
        // Among equals, the user's first columns win.
        let merit = (percent_filled >= 12, tells_rows_apart, set.count_ones(), percent_filled, !set);
        is_fit.then_some((merit, set))
    };
    cells.iter().filter_map(merit).max().map(|(_, set)| members(set).collect())
}
