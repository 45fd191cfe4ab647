//! The winners of Col on families, on random samples and on the user's own graphs.

use std::collections::{BTreeMap, BTreeSet};

use wintable_base::Result;
use wintable_graph::Family;
use wintable_graph::families::{Nature, Shape, parameter};

use super::{Series, Tally, Verdict};
use crate::origin::Origin;
use crate::source::{Dataset, StoredRow};

/// How many graphs of a list are kept.
const DRAWN: usize = 9;
/// A family is shown by a member with at most so many vertices.
const EXAMPLE_VERTICES: u64 = 13;

#[derive(Default)]
pub struct Graphs {
    pub members: BTreeMap<FamilyCase, Member>,
    samples: BTreeMap<FamilyCase, Samples>,
    pub censuses: Vec<Census>,
    /// What is charted apart from the families: rows that a condition picked, and rows with kept columns.
    pub series_of_one_table: Vec<Series>,
}

/// A family with all of its parameters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FamilyCase {
    pub family: String,
    pub n: u64,
    pub params: String,
    /// Absent where it varies between samples.
    pub p: Option<u64>,
}

#[derive(Default)]
pub struct Member {
    pub verdict: Verdict,
    pub is_proved: bool,
    pub winning_moves: Option<String>,
    /// In graph6, if it is small.
    pub graph: Option<String>,
    pub origin: Origin,
}

/// The graphs of one table that come from a list, or were picked by a condition. Nothing says
/// whether two such tables share graphs, so their counts are never added up.
pub struct Census {
    pub name: String,
    pub label: String,
    pub origin: Origin,
    /// The family of its graphs, if they have just one.
    pub family: Option<String>,
    /// By n and p.
    pub counts: BTreeMap<(u64, Option<u64>), Tally>,
    /// The `id`, `graph`, shape and winner of the first few rows, to be drawn.
    pub first: Vec<(String, String, Shape, Verdict)>,
}

/// The samples of one case. Two seeds give different graphs; one seed may be in several tables.
#[derive(Default)]
struct Samples {
    seeds: BTreeMap<u64, Seed>,
    /// The fullest summary whose seed is not known, and so may be any of the others.
    unseeded: Tally,
    origin: Origin,
}

#[derive(Default)]
struct Seed {
    /// For each block of 64 sample numbers, those seen with each verdict, as bits.
    blocks: BTreeMap<u64, [u64; 4]>,
    /// Of the summaries for this seed, the one with the most solved graphs.
    summary: Tally,
}

impl FamilyCase {
    fn of(row: &StoredRow) -> Result<Self> {
        let params = row.text("params").to_owned();
        let p = if params.starts_with("prob=") { None } else { row.optional::<u32>("p")?.map(u64::from) };
        Ok(Self { family: row.text("family").to_owned(), n: row.required::<u16>("n")?.into(), params, p })
    }

    /// The number that `params` gives for `name`.
    pub fn param<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        parameter(&self.params, name)?.parse().ok()
    }
}

impl Graphs {
    pub(super) fn read(&mut self, dataset: &Dataset) -> Result<()> {
        let source = dataset.first();
        let named = |column: &&str| source.header.iter().any(|name| name == column);
        let by_family = ["family", "params", "p"].iter().all(named) && !source.is_of_col_positions();
        let is_whole = dataset.restriction().is_none();
        let (mut picked, mut is_picked) = (BTreeMap::<_, Member>::new(), None);
        let about = Family::all().into_iter().map(|family| family.about());
        let natures: BTreeMap<_, _> = about.map(|about| (about.name, about.nature)).collect();
        let mut counts = BTreeMap::<_, Tally>::new();
        let (mut first, mut families) = (Vec::new(), BTreeSet::new());
        let mut summaries = BTreeMap::<_, Tally>::new();
        dataset.each_row(|row| {
            let verdict = row.has("winner").then(|| Verdict::of_graph(row)).transpose()?;
            let (case, tally) = (FamilyCase::of(row)?, Tally::of_row(row)?);
            let nature = natures.get(case.family.as_str()).filter(|_| by_family).copied();
            // The rows of one request all have the same parameters.
            let is_given = |name: &str| parameter(&case.params, name).is_some();
            let is_picked = *is_picked.get_or_insert_with(|| dataset.is_picked_by_more_than(&is_given));
            if nature == Some(Nature::Fixed) && !is_picked {
                self.members.entry(case).or_default().learn(row, tally)?;
            } else if nature != Some(Nature::Sampled) || !is_whole {
                // A list is counted by n, which is enough unless the family has other parameters.
                if nature == Some(Nature::Fixed) && !case.params.is_empty() {
                    picked.entry(case.clone()).or_default().learn(row, tally)?;
                }
                if families.len() < 2 {
                    families.insert(case.family.clone());
                }
                *counts.entry((case.n, case.p)).or_default() += tally;
                if let Some(verdict) = verdict.filter(|_| first.len() < DRAWN) {
                    let shape = Shape::of(&case.family, &case.params);
                    first.push((row.text("id").to_owned(), row.text("graph").to_owned(), shape, verdict));
                }
            } else if let Some(verdict) = verdict {
                let samples = self.samples.entry(case).or_default();
                samples.origin.add(row.table);
                let seed = samples.seeds.entry(row.required("seed")?);
                seed.or_default().learn(row.required("sample")?, verdict)?;
            } else {
                *summaries.entry(case).or_default() += tally;
            }
            Ok(())
        })?;
        for series in Series::of_members(&picked) {
            let table = Some((source.stem().to_owned(), dataset.label()));
            self.series_of_one_table.push(Series { table, is_picked: true, example: None, ..series });
        }
        for (case, tally) in summaries {
            let samples = self.samples.entry(case).or_default();
            samples.origin.include(&dataset.origin());
            let fullest = match source.seed() {
                Some(seed) => &mut samples.seeds.entry(seed).or_default().summary,
                None => &mut samples.unseeded,
            };
            *fullest = fullest.or_fuller(tally);
        }
        let family = families.pop_first().filter(|_| families.is_empty());
        self.add_census(
            Census {
                name: source.stem().to_owned(),
                label: dataset.label(),
                origin: dataset.origin(),
                family,
                counts,
                first,
            },
            dataset,
        );
        Ok(())
    }

    /// Leaves out a summary that only repeats an earlier table.
    fn add_census(&mut self, census: Census, dataset: &Dataset) {
        let repeats = dataset.first().kind.is_summary()
            && self.censuses.iter().any(|earlier| earlier.by_n() == census.by_n());
        if !repeats && census.counts.values().any(|tally| tally.total() > 0) {
            self.censuses.push(census);
        }
    }

    /// The tables with samples of these cases.
    pub fn origin<'a>(&self, cases: impl IntoIterator<Item = &'a FamilyCase>) -> Origin {
        cases.into_iter().filter_map(|case| Some(&self.samples.get(case)?.origin)).collect()
    }

    /// The counts for each case of a random family.
    pub fn samples(&self) -> impl Iterator<Item = (&FamilyCase, Tally)> {
        let tallies = self.samples.iter().map(|(case, samples)| {
            (case, samples.seeds.values().map(Seed::tally).sum::<Tally>().or_fuller(samples.unseeded))
        });
        tallies.filter(|(_, tally)| tally.total() > 0)
    }
}

impl Member {
    fn learn(&mut self, row: &StoredRow, tally: Tally) -> Result<()> {
        self.is_proved |= row.table.is_proved() && tally.solved() > 0;
        self.origin.add(row.table);
        if row.has("graph") && row.required::<u64>("n")? <= EXAMPLE_VERTICES {
            self.graph = Some(row.text("graph").to_owned());
        }
        if row.has("winning_moves") && tally.solved() > 0 && row.text("winning_moves") != "unknown" {
            self.winning_moves = Some(row.text("winning_moves").to_owned());
        }
        Verdict::ALL.into_iter().filter(|&seen| tally[seen] > 0).try_for_each(|seen| self.verdict.learn(seen))
    }
}

impl Census {
    pub fn by_n(&self) -> BTreeMap<u64, Tally> {
        let mut by_n = BTreeMap::<_, Tally>::new();
        self.counts.iter().for_each(|(&(n, _), &tally)| *by_n.entry(n).or_default() += tally);
        by_n
    }
}

impl Seed {
    fn learn(&mut self, sample: u64, verdict: Verdict) -> Result<()> {
        let (block, bit) = (self.blocks.entry(sample / 64).or_default(), 1 << (sample % 64));
        let mut known =
            Verdict::ALL.into_iter().find(|&seen| block[seen as usize] & bit != 0).unwrap_or_default();
        known.learn(verdict)?;
        block[Verdict::Unknown as usize] &= !bit;
        block[known as usize] |= bit;
        Ok(())
    }

    fn tally(&self) -> Tally {
        let rows = self.blocks.values().map(|block| Tally(block.map(|bits| bits.count_ones().into())));
        rows.sum::<Tally>().or_fuller(self.summary)
    }
}
