//! The winners among the user's own graphs.

use super::{SHARE_HEADER, density, share_row};
use crate::error::Result;
use crate::report::document::{Section, TextTable};
use crate::report::facts::{Census, Tally, Verdict};
use crate::report::figures::{Matrix, shares};
use crate::report::prose::{count, grouped, percent, span, unknown_remark};

/// More bars than this make no figure.
const MOST_BARS: usize = 48;

pub(super) fn section(censuses: &[Census]) -> Result<Section> {
    let mut section = Section::new("censuses", "Col: lists of graphs");
    for census in censuses {
        let (Census { name, label, counts }, by_n) = (census, census.by_n());
        let total: Tally = by_n.values().copied().sum();
        let range = format!("in {label}, with n = {}", span(by_n.keys().copied()));
        let text = match (total[Verdict::P1], total.solved()) {
            (_, 0) => format!("No graph is solved {range}."),
            (wins, solved) => {
                let (share, unknown) = (percent(wins, solved), unknown_remark(total[Verdict::Unknown]));
                format!(
                    "P1 wins {} ({share}) of the {} solved {range}.{unknown}",
                    grouped(wins),
                    count(solved, "graph")
                )
            }
        };
        section.heading(label);
        section.headline(name, text);
        if (2..=MOST_BARS).contains(&by_n.len()) {
            let bars: Vec<_> = by_n.iter().map(|(n, &tally)| (n.to_string(), tally)).collect();
            section.figure(format!("{name}-by-n"), format!("The winners in {label}, by n."), |caption| {
                shares(["n", "share of the graphs on n vertices"], &bars, caption)
            })?;
        }
        // Trees and regular graphs have one density for each n.
        if counts.len() > by_n.len() {
            let densities = counts.iter().filter_map(|(&(n, p), &tally)| Some((n, density(n, p?), tally)));
            let caption = format!("P1's share of wins in {label}, in percent, by n and density.");
            section.figure(format!("{name}-heat-map"), caption, |caption| {
                Matrix::by_density(densities).svg(caption)
            })?;
        }
        let rows = by_n.iter().map(|(&n, &tally)| share_row(n, tally)).collect();
        section.table(TextTable::new(
            &format!("{name}-by-n"),
            &format!("The winners in {label}, by n"),
            &SHARE_HEADER,
            rows,
        ));
    }
    Ok(section)
}
