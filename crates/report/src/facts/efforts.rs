//! The results of `col nodes`.

use std::collections::BTreeMap;

use wintable_base::Result;

use crate::origin::Origin;
use crate::source::Dataset;

pub const ENGINES: [&str; 3] = ["minimax", "memo", "fast"];

/// The nodes that each engine visits on the graphs of one table.
pub struct Effort {
    pub name: String,
    pub label: String,
    pub origin: Origin,
    /// The mean for each n; none for an engine that did not finish every graph.
    pub by_n: BTreeMap<u64, [Option<u64>; 3]>,
}

impl Effort {
    pub(super) fn read(dataset: &Dataset) -> Result<Self> {
        let mut sums = BTreeMap::new();
        dataset.each_row(|row| {
            let (graphs, nodes) = sums.entry(row.required::<u16>("n")?).or_insert((0, [Some(0); 3]));
            *graphs += 1;
            for (sum, engine) in nodes.iter_mut().zip(ENGINES) {
                *sum = sum.zip(row.optional(engine)?).map(|(sum, nodes)| u64::saturating_add(sum, nodes));
            }
            Ok(())
        })?;
        let means =
            sums.into_iter().map(|(n, (graphs, nodes))| (n.into(), nodes.map(|sum| Some(sum? / graphs))));
        Ok(Self {
            name: dataset.first().stem().to_owned(),
            label: dataset.label(),
            origin: dataset.origin(),
            by_n: means.collect(),
        })
    }
}
