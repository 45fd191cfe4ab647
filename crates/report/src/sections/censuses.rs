//! The winners among the user's own graphs.

use wintable_base::Result;
use wintable_graph::graph6::decode;

use super::{HEAT_MAP_CAPTION, SHARE_HEADER, by_tenth, density, share_row};
use crate::document::{Section, TextTable};
use crate::facts::{Census, Tally, Verdict};
use crate::figures::{gallery, heat_map, shares};
use crate::finding::Finding;
use crate::prose::{count, grouped, percent, span, unknown_remark};

/// More bars than this make no figure.
const MOST_BARS: usize = 48;
/// Larger graphs are a blur in a small drawing.
const MOST_VERTICES: usize = 32;

pub(super) fn section(censuses: &[Census]) -> Result<Section> {
    let mut section = Section::new("censuses", "Col", "Lists of graphs");
    for census in censuses {
        let (Census { name, counts, first, origin, .. }, by_n) = (census, census.by_n());
        let (total, subject) = (by_n.values().copied().sum::<Tally>(), subject(census));
        section.headline(finding(census, &subject));
        let drawable = first.iter().filter_map(|(id, graph, shape, verdict)| {
            let graph = decode(graph).ok().filter(|graph| graph.vertex_count() <= MOST_VERTICES)?;
            Some((format!("id {id}"), graph.with_shape(*shape), *verdict))
        });
        let drawable: Vec<_> = drawable.collect();
        if !drawable.is_empty() {
            let caption = format!("Drawn here: {} of {}.", drawable.len(), count(total.total(), "graph"));
            let title = format!("Who wins Col on the first of the {subject}");
            section.figure(&format!("{name}-graphs"), &title, &caption, gallery(&drawable)?, origin);
        }
        if (2..=MOST_BARS).contains(&by_n.len()) {
            let bars: Vec<_> = by_n.iter().map(|(n, &tally)| (n.to_string(), tally)).collect();
            let chart = shares(["vertices, n", "share of the graphs on n vertices"], &bars)?;
            section.figure(&format!("{name}-by-n"), &format!("Who wins Col on {subject}"), "", chart, origin);
        }
        let tenths = by_tenth(counts.iter().filter_map(|(&(n, p), &tally)| Some((n, density(n, p?), tally))));
        // Trees and regular graphs have one density for each n, and a few graphs have no share to speak of.
        if tenths.len() > by_n.len() && total.total() > first.len() as u64 {
            let title = format!("How often P1 wins Col on {subject}");
            section.figure(&format!("{name}-heat-map"), &title, HEAT_MAP_CAPTION, heat_map(&tenths)?, origin);
        }
        let rows = by_n.iter().map(|(&n, &tally)| share_row(n, tally)).collect();
        section.table(TextTable::new(
            &format!("{name}-by-n"),
            &format!("The winners of {subject}, by n"),
            &SHARE_HEADER,
            rows,
        ));
    }
    Ok(section)
}

/// The graphs in words, from what their rows have in common: `142 connected graphs with n = 2 to 6`.
fn subject(census: &Census) -> String {
    let (by_n, sizes) = (census.by_n(), || census.counts.keys().copied());
    let noun = match census.family.as_deref() {
        None | Some("" | "input" | "all") => "graph".to_owned(),
        Some(family) => format!("{family} graph"),
    };
    let degree = sizes().next().and_then(|(n, p)| (2 * p?).checked_div(n));
    let edges = match degree {
        _ if by_n.len() < 3 => String::new(),
        _ if sizes().all(|(n, p)| p.is_some_and(|p| p + 1 == n)) => " and n - 1 edges".to_owned(),
        Some(degree) if sizes().all(|(n, p)| p.is_some_and(|p| 2 * p == degree * n)) => {
            format!(" and mean degree {degree}")
        }
        _ => String::new(),
    };
    let graphs = count(by_n.values().copied().sum::<Tally>().total(), &noun);
    format!("{graphs} with n = {}{edges}", span(by_n.into_keys()))
}

fn finding(census: &Census, subject: &str) -> Finding {
    let by_n = census.by_n();
    let (total, range) =
        (by_n.values().copied().sum::<Tally>(), format!("n = {}", span(by_n.keys().copied())));
    let (wins, solved) = (total[Verdict::P1], total.solved());
    let answer = match solved {
        0 => "No graph is solved".to_owned(),
        _ => format!(
            "P1 wins {} ({}) of the {} solved",
            grouped(wins),
            percent(wins, solved),
            count(solved, "graph")
        ),
    };
    let unknown = unknown_remark(if solved > 0 { total[Verdict::Unknown] } else { 0 });
    let mut text = format!("{answer} in {}, with {range}.{unknown}", census.label);
    if let Some((n, &last)) = by_n.iter().rfind(|(_, tally)| tally.solved() >= 20).filter(|_| by_n.len() > 1)
    {
        let share = percent(last[Verdict::P1], last.solved());
        text += &format!(" At n = {n}, P1 wins {share} of {}.", grouped(last.solved()));
    }
    Finding { topic: subject.to_owned(), answer: answer + ".", range, basis: census.origin.basis(), text }
}
