//! The winners and values of Col positions with tokens, tints or a stated mover.

use std::collections::BTreeMap;

use wintable_base::Result;
use wintable_col::start::PositionCells;
use wintable_graph::families::Shape;

use super::{Tally, Verdict};
use crate::origin::Origin;
use crate::source::{Dataset, StoredRow};

/// Nobody reads a longer list of values.
const MOST_VALUES: usize = 500;

/// The positions of one table. They never count for their graph or its family.
pub struct States {
    pub name: String,
    pub label: String,
    pub origin: Origin,
    pub by_n: BTreeMap<u64, Tally>,
    /// For each value, how many positions have it, and the smallest. `None` if there are too many values.
    pub values: Option<BTreeMap<String, (u64, Example)>>,
}

/// Sorts the smallest first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Example {
    pub n: u16,
    pub p: u32,
    tokens: Option<u16>,
    pub graph: String,
    pub only_p1: String,
    pub only_p2: String,
    pub code: String,
    to_move: String,
    family: String,
    params: String,
}

impl States {
    pub(super) fn read(dataset: &Dataset) -> Result<Self> {
        let (mut by_n, mut values) = (BTreeMap::<_, Tally>::new(), Some(BTreeMap::new()));
        dataset.each_row(|row| {
            *by_n.entry(row.required::<u16>("n")?.into()).or_default() += Verdict::of_graph(row)?.into();
            if let Some(known) = values.as_mut().filter(|_| !row.text("value").is_empty()) {
                let example = Example::of(row)?;
                let (count, smallest) =
                    known.entry(row.text("value").to_owned()).or_insert_with(|| (0, example.clone()));
                *count += 1;
                if example < *smallest {
                    *smallest = example;
                }
            }
            values.take_if(|known| known.len() > MOST_VALUES);
            Ok(())
        })?;
        Ok(Self {
            name: dataset.first().stem().to_owned(),
            label: dataset.label(),
            origin: dataset.origin(),
            by_n,
            values,
        })
    }
}

impl Example {
    fn of(row: &StoredRow) -> Result<Self> {
        let [graph, only_p1, only_p2, code, to_move] =
            ["graph", "only_p1", "only_p2", "code", "to_move"].map(|column| row.text(column).to_owned());
        let (n, p, tokens) = (row.required("n")?, row.required("p")?, row.optional("tokens")?);
        let [family, params] = ["family", "params"].map(|column| row.text(column).to_owned());
        Ok(Self { n, p, tokens, graph, only_p1, only_p2, code, to_move, family, params })
    }

    pub fn shape(&self) -> Shape {
        Shape::of(&self.family, &self.params)
    }

    pub fn cells(&self) -> PositionCells<'_> {
        let Self { only_p1, only_p2, code, to_move, .. } = self;
        PositionCells { only_p1, only_p2, code, to_move, tokens: "" }
    }
}
