//! The sections of the report: each turns facts into findings, figures and tables.

mod censuses;
mod claims;
mod counterexamples;
mod efforts;
mod explorer;
mod families;
mod ideas;
mod openings;
mod pattern;
mod random;
mod sizes;
mod sources;
mod states;
mod strategies;
mod studies;
mod theorems;
mod tournaments;

use std::collections::BTreeMap;

use wintable_base::Result;
use wintable_connect4::solver::Book;

pub(super) use self::theorems::ID as THEOREMS;
use super::document::{Block, Section};
use super::facts::{Facts, Tally, Verdict};
use super::prose::{Names, grouped, percent};
use super::source::{ProofFile, TableFile};

/// The sections that the tables have something for.
pub(super) fn all(
    facts: &Facts,
    sources: &[TableFile],
    proofs: &[ProofFile],
    book: Option<&Book>,
) -> Result<Vec<Section>> {
    let exercise = claims::section(facts, proofs);
    let [col_claims, connect4_claims] = studies::sections(&facts.claims, &exercise);
    // The user's own claims come first.
    let place = if col_claims.most_main > 0 { 0 } else { 3 };
    let (theorems, mut families) =
        (theorems::section(proofs, &exercise), families::section(&facts.graphs, proofs)?);
    // A theorem says more than a pattern, and takes its place among the main answers.
    families.most_main = families.most_main.saturating_sub(theorems.findings.len());
    let mut sections = vec![
        theorems,
        families,
        exercise,
        random::section(&facts.graphs)?,
        censuses::section(&facts.graphs.censuses)?,
        states::section(&facts.states),
        efforts::section(&facts.efforts)?,
        connect4_claims,
        openings::section(&facts.positions, book)?,
        sizes::section(&facts.positions)?,
        tournaments::section(&facts.tournaments)?,
        sources::section(sources)?,
    ];
    sections.insert(place, col_claims);
    sections.retain(|section| !section.blocks.is_empty());
    let (mut figure_names, mut table_names) = (Names::default(), Names::default());
    for block in sections.iter_mut().flat_map(|section| &mut section.blocks) {
        match block {
            Block::Figures(figures) => {
                figures.iter_mut().for_each(|figure| figure.name = figure_names.claim(&figure.name));
            }
            Block::Table(table) => table.name = table_names.claim(&table.name),
            _ => {}
        }
    }
    Ok(sections)
}

/// Ends a finding whose every answer has had a proof.
const PROVED: &str = " This is proved and checked.";

/// The header of [`share_row`].
const SHARE_HEADER: [&str; 6] = ["n", "Graphs", "P1 wins", "P2 wins", "Unknown", "P1's share"];

fn share_row(n: u64, tally: Tally) -> Vec<String> {
    let counts = [tally.total(), tally[Verdict::P1], tally[Verdict::P2], tally[Verdict::Unknown]];
    let share = percent(tally[Verdict::P1], tally.solved());
    [n.to_string()].into_iter().chain(counts.map(grouped)).chain([share]).collect()
}

/// The share of all pairs of `n` vertices that `p` edges join.
fn density(n: u64, p: u64) -> f64 {
    p as f64 / (n * n.saturating_sub(1) / 2).max(1) as f64
}

/// Adds up the counts of each n and density, by n and by tenth of the density.
fn by_tenth(tallies: impl IntoIterator<Item = (u64, f64, Tally)>) -> BTreeMap<(u64, u64), Tally> {
    let mut sums = BTreeMap::<_, Tally>::new();
    for (n, density, tally) in tallies {
        // The nudge keeps a density of exactly 0.3 out of the tenth below it.
        *sums.entry((n, ((density * 10.0 + 1e-9) as u64).min(9))).or_default() += tally;
    }
    sums
}

const HEAT_MAP_CAPTION: &str = "A cell pools the graphs of one n whose density is in its range.";
