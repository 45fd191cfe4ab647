//! P1's share of wins on random graphs.

use std::collections::BTreeMap;

use wintable_base::Result;

use super::{HEAT_MAP_CAPTION, SHARE_HEADER, by_tenth, density, share_row};
use crate::document::{Section, TextTable};
use crate::facts::{FamilyCase, Graphs, Tally, Verdict};
use crate::figures::{Axis, curve, heat_map};
use crate::finding::{Basis, Finding};
use crate::origin::Origin;
use crate::prose::{capitalised, count, percent, span, unknown_remark};

/// More curves than this are thinned out evenly, and more points pooled.
const MOST_CURVES: usize = 12;
const MOST_POINTS: usize = 400;

type Points<'a> = Vec<(&'a FamilyCase, Tally)>;

pub(super) fn section(graphs: &Graphs) -> Result<Section> {
    let mut section = Section::new("random", "Col", "Random graphs");
    let mut models = BTreeMap::<_, Points>::new();
    for (case, tally) in graphs.samples() {
        let noun = match (case.family.as_str(), case.param::<u64>("degree")) {
            ("random", _) if case.p.is_some() => "random graph".to_owned(),
            ("random", _) => "G(n, prob) graph".to_owned(),
            (_, Some(degree)) => format!("random {degree}-regular graph"),
            (family, None) => format!("random {family}"),
        };
        models.entry((case.family.as_str(), noun)).or_default().push((case, tally));
    }
    if !models.is_empty() {
        section.text(
            "A random graph has n vertices and exactly p edges, each such graph being equally likely. A share is \
             among the solved samples, and its band is the 95% Wilson interval.",
        );
    }
    for ((family, noun), points) in &models {
        let origin = graphs.origin(points.iter().map(|point| point.0));
        let mut by_n = BTreeMap::<_, Tally>::new();
        points.iter().for_each(|&(case, tally)| *by_n.entry(case.n).or_default() += tally);
        section.headline(finding(noun, points, &by_n, origin.basis()));
        if *family == "random" {
            add_density_figures(&mut section, graphs, noun, points)?;
        } else if by_n.len() > 1 {
            let points = by_n.iter().map(|(&n, &tally)| (n as f64, tally)).collect();
            let axis = Axis { title: "vertices, n", whole_numbers: true };
            add_curve(&mut section, noun, &format!("{noun}s"), axis, points, &origin)?;
        }
        let rows = by_n.iter().map(|(&n, &tally)| share_row(n, tally)).collect();
        section.table(TextTable::new(
            &format!("{noun}s"),
            &format!("The winners of {noun}s, by n"),
            &SHARE_HEADER,
            rows,
        ));
    }
    Ok(section)
}

fn finding(noun: &str, points: &Points, by_n: &BTreeMap<u64, Tally>, basis: Basis) -> Finding {
    let with_parity =
        |parity| by_n.iter().filter(|(n, _)| *n % 2 == parity).map(|(_, &tally)| tally).sum::<Tally>();
    let (total, even, odd) = (by_n.values().copied().sum::<Tally>(), with_parity(0), with_parity(1));
    let share = |tally: Tally| percent(tally[Verdict::P1], tally.solved());
    let mut range = format!("n = {}", span(by_n.keys().copied()));
    let edges: Vec<_> =
        points.iter().filter(|(case, _)| case.family == "random").filter_map(|point| point.0.p).collect();
    if edges.len() as u64 == by_n.keys().map(|n| n * n.saturating_sub(1) / 2 + 1).sum::<u64>() {
        range += ", every p";
    } else if let Some((least, most)) = edges.iter().min().zip(edges.iter().max()) {
        range +=
            &if least == most { format!(", p = {least}") } else { format!(", p between {least} and {most}") };
    }
    let main = match total.solved() {
        0 => format!("The winners of {} are unknown", count(total.total(), noun)),
        solved => format!("P1 wins {} of {}", share(total), count(solved, noun)),
    };
    let by_parity = match even.solved() > 0 && odd.solved() > 0 {
        true => format!(": {} of those with even n, and {} with odd n", share(even), share(odd)),
        false => String::new(),
    };
    let unknown = unknown_remark(if total.solved() > 0 { total[Verdict::Unknown] } else { 0 });
    let text = format!("{main} ({range}){by_parity}.{unknown}");
    Finding { topic: capitalised(noun) + "s", answer: main + ".", range, basis, text }
}

/// The densities at which P1 does best and worst, for the largest n that has several with no unknown graph.
fn extremes(noun: &str, tenths: &BTreeMap<(u64, u64), Tally>, basis: Basis) -> Option<Finding> {
    let known: Vec<_> = tenths.iter().filter(|(_, tally)| tally[Verdict::Unknown] == 0).collect();
    let mut row = known.chunk_by(|a, b| a.0.0 == b.0.0).rfind(|row| row.len() > 1)?.to_vec();
    row.sort_by(|a, b| a.1.p1_share().unwrap_or(0.0).total_cmp(&b.1.p1_share().unwrap_or(0.0)));
    let (worst, best) = (row[0], row[row.len() - 1]);
    let words = |(&(_, tenth), tally): (&(u64, u64), &Tally)| {
        let (share, graphs) = (percent(tally[Verdict::P1], tally.solved()), count(tally.solved(), "graph"));
        format!("{} to {}% of all possible edges ({share} of {graphs})", 10 * tenth, 10 * tenth + 10)
    };
    // A difference that chance could explain is no finding.
    (worst.1.interval().1 < best.1.interval().0).then(|| {
        let (n, best, worst) = (best.0.0, words(best), words(worst));
        let answer = format!("P1 wins most often with {best}, and least often with {worst}.");
        let text = format!("Among the {noun}s drawn with n = {n}, {answer}");
        Finding { topic: "Density".to_owned(), answer, range: format!("{noun}s with n = {n}"), basis, text }
    })
}

fn add_density_figures(section: &mut Section, graphs: &Graphs, noun: &str, points: &Points) -> Result<()> {
    let probability =
        |case: &FamilyCase| case.param("prob").filter(|prob| (0.0..=1.0).contains(prob)).unwrap_or(0.0);
    let densities = points.iter().map(|&(case, tally)| {
        (case.n, case.p.map_or_else(|| probability(case), |p| density(case.n, p)), tally)
    });
    let tenths = by_tenth(densities);
    let origin = graphs.origin(points.iter().map(|point| point.0));
    if let Some(finding) = extremes(noun, &tenths, origin.basis()) {
        section.finding(finding);
    }
    let title = format!("How often P1 wins Col on {noun}s");
    section.figure(&format!("{noun}s-heat-map"), &title, HEAT_MAP_CAPTION, heat_map(&tenths)?, &origin);

    let curves: Vec<_> = points.chunk_by(|a, b| a.0.n == b.0.n).filter(|curve| curve.len() > 1).collect();
    let step = curves.len().div_ceil(MOST_CURVES).max(1);
    // An odd step keeps both parities of n.
    for points in curves.iter().rev().step_by(step | 1).rev() {
        let axis = match points[0].0.p {
            Some(_) => Axis { title: "edges, p", whole_numbers: true },
            None => Axis { title: "probability of each edge", whole_numbers: false },
        };
        let place = |&(case, tally): &(&FamilyCase, Tally)| {
            (case.p.map_or_else(|| probability(case), |p| p as f64), tally)
        };
        let kind = format!("{noun}s with n = {}", points[0].0.n);
        add_curve(
            section,
            &format!("{noun}s-n{}", points[0].0.n),
            &kind,
            axis,
            points.iter().map(place).collect(),
            &graphs.origin(points.iter().map(|point| point.0)),
        )?;
    }
    if step > 1 {
        section.text("Curves are drawn for some values of n only; the table has them all.");
    }
    Ok(())
}

fn add_curve(
    section: &mut Section,
    name: &str,
    kind: &str,
    axis: Axis,
    mut points: Vec<(f64, Tally)>,
    origin: &Origin,
) -> Result<()> {
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let samples = span(points.iter().map(|point| point.1.total()));
    let pool = points.len().div_ceil(MOST_POINTS);
    let pooled = points.chunks(pool).map(|run| {
        (
            run.iter().map(|point| point.0).sum::<f64>() / run.len() as f64,
            run.iter().map(|point| point.1).sum(),
        )
    });
    let pooling = if pool > 1 { format!(", pooled {pool} points at a time") } else { String::new() };
    let caption = format!("Samples for each point: {samples}{pooling}.");
    let chart = curve(axis, &pooled.collect::<Vec<_>>())?;
    section.figure(name, &format!("P1's wins in Col on {kind}"), &caption, chart, origin);
    Ok(())
}
