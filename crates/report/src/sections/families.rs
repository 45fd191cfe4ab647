//! Who wins each family, by its own parameters.

use std::collections::BTreeMap;

use wintable_base::Result;

use super::PROVED;
use super::pattern::{self, Form, Line, Pattern};
use super::theorems::next_step;
use crate::document::{Section, TextTable};
use crate::facts::{Graphs, Series, Verdict};
use crate::figures::{Chart, lanes, panels, portrait, tiles};
use crate::finding::{Basis, Finding};
use crate::level::Level;
use crate::prose::{Names, capitalised, count, grouped};
use crate::source::ProofFile;

/// A longer family by n is drawn in lanes, if they can show its pattern.
const MOST_TILES: usize = 132;
/// A finding tells the patterns of so many lines, and leaves more to their table.
const MOST_LINES_TOLD: usize = 3;
/// A family with many parameters is split into at most so many charts.
const MOST_CHARTS: usize = 16;

pub(super) fn section(graphs: &Graphs, proofs: &[ProofFile]) -> Result<Section> {
    let mut section = Section::new("families", "Col", "Who wins each family");
    let mut families = Series::of_members(&graphs.members);
    // The exercise asks about these two.
    families.sort_by_key(|series| !matches!(series.family.as_str(), "cycle" | "star"));
    let all: Vec<_> = families.iter().chain(&graphs.series_of_one_table).collect();
    if all.is_empty() {
        return Ok(section);
    }
    section.text(
        "In Col, the players take turns to put a token on a free vertex of a graph, never next to a token of \
         their own. Whoever cannot move has lost. Each graph was solved by search, so a pattern is observed on \
         these graphs, and not proved for any other.",
    );
    section.most_main = 2;
    let mut charts = BTreeMap::<_, usize>::new();
    for series in &all {
        let earlier = charts.entry(file_name(series)).or_default();
        match *earlier {
            ..MOST_CHARTS => add_series(&mut section, series, proofs)?,
            MOST_CHARTS => section
                .text(format!("The other {} graphs are only counted, in the table below.", series.noun)),
            _ => {}
        }
        *earlier += 1;
    }
    let header = ["Family", "Sizes", "P1 wins", "P2 wins", "Unknown"];
    let rows = all.into_iter().map(summary_row).collect();
    section.table(TextTable::new("families", "The winners of Col, by family", &header, rows));
    Ok(section)
}

fn summary_row(series: &Series) -> Vec<String> {
    let sizes = pattern::range(&series.axes, series.points.keys().map(Vec::as_slice));
    let counts = [Verdict::P1, Verdict::P2, Verdict::Unknown].map(|verdict| grouped(series.total()[verdict]));
    [capitalised(&series.name()), sizes].into_iter().chain(counts).collect()
}

/// A paper refers to a figure's file, so its name does not depend on the ranges.
fn file_name(series: &Series) -> String {
    match &series.table {
        Some((stem, _)) => format!("of {stem}"),
        None => format!("{} {}", series.noun, series.variant.join(" ")),
    }
}

fn add_series(section: &mut Section, series: &Series, proofs: &[ProofFile]) -> Result<()> {
    let (pattern, noun) = (Pattern::of(series), series.name());
    let file = file_name(series);
    let (title, chart) = (format!("Who wins Col on each {noun}"), chart(series, pattern.period)?);
    section.illustrate(finding(series, &pattern), &format!("family-{file}"), &title, chart, &series.origin);
    if let Some((axis, lines)) = patterned_lines(series, &pattern)
        && let Some(remark) = next_step(series, (axis, &lines), &Names::default().claim(&file), proofs)
    {
        section.remark_on_figure(remark);
    }
    if let Some((graph, parameters)) = &series.example {
        let title = format!("The {} with {parameters}", series.noun);
        let caption = format!("One {noun}. Its graph6 is {}", graph.to_graph6());
        let chart = portrait(&wintable_col::Position::new(graph));
        section.figure(&format!("drawing-{file}"), &title, &caption, chart, &series.origin);
    }
    if !pattern.lines.is_empty() {
        let row = |line: Line| vec![line.fixed, capitalised(&line.law), line.range, line.exceptions];
        section.table(TextTable::new(
            &format!("patterns-{file}"),
            &format!("Patterns of the {noun}: observed, not proved"),
            &["With", "Pattern", "Observed on", "Fails at"],
            pattern.lines.into_iter().map(row).collect(),
        ));
    }
    Ok(())
}

/// The axis along which a pattern is seen, and the places of each line that shows it.
fn patterned_lines<'a>(series: &'a Series, pattern: &'a Pattern) -> Option<(usize, Vec<Vec<&'a [Level]>>)> {
    if let Some(first) = pattern.lines.first() {
        let places = |line: &'a Line| line.places.iter().map(Vec::as_slice).collect();
        return Some((first.axis, pattern.lines.iter().map(places).collect()));
    }
    // The parameter with the most values is the one that was meant to grow.
    let axis = (0..series.axes.len()).max_by_key(|&axis| series.levels(axis).len())?;
    matches!(pattern.form, Form::Law).then(|| (axis, vec![series.points.keys().map(Vec::as_slice).collect()]))
}

fn chart(series: &Series, period: Option<i64>) -> Result<Chart> {
    if series.axes.len() > 1 {
        return panels(series);
    }
    let by_n = series.points.values().map(|point| point.n.zip(point.verdict())).collect::<Option<Vec<_>>>();
    match by_n.filter(|by_n| series.axes == ["n"] && by_n.len() > MOST_TILES && period <= Some(2)) {
        Some(by_n) => lanes(&by_n),
        None => tiles(series, period),
    }
}

fn finding(series: &Series, Pattern { answer, range, form, remarks, lines, .. }: &Pattern) -> Finding {
    let is_proved = !series.lacks_proofs && series.total().solved() > 0;
    let proved = if is_proved { PROVED } else { "" };
    let tried_parity = !series.family.is_empty() && !series.is_picked && series.axes.len() > 1;
    let mut text = match form {
        Form::Law if is_proved => {
            format!("{answer}: observed on {range}, proved and checked there, not proved beyond.")
        }
        Form::Law => format!("{answer}: observed on {range}, not proved."),
        Form::List => format!("{answer}.{proved}"),
        Form::Count if tried_parity => {
            format!("{answer}, with no pattern by the parity of n: {range}.{proved}")
        }
        Form::Count => format!("{answer}: {range}.{proved}"),
    };
    text += remarks;
    match form {
        // Its lines would only repeat it.
        Form::Law => {}
        _ if lines.len() > MOST_LINES_TOLD => {
            text += &format!(" A pattern is observed along {} lines of the chart.", lines.len());
        }
        _ => text.extend(
            lines
                .iter()
                .map(|Line { fixed, law, range, .. }| format!(" With {fixed}, {law}: observed on {range}.")),
        ),
    }
    let unknown = series.points.iter().filter(|(_, point)| point.tally[Verdict::Unknown] > 0);
    if series.total()[Verdict::Unknown] > 0 {
        text += &format!(" Unknown: {}.", pattern::names(series, unknown.map(|(place, _)| &place[..])));
    }
    if series.unplaced > 0 {
        text += &format!(" Left out for want of a value: {}.", count(series.unplaced, "row"));
    }
    let observed = if matches!(form, Form::Law) { "observed on " } else { "" };
    Finding {
        topic: capitalised(&series.name()),
        answer: format!("{answer}."),
        range: format!("{observed}{range}"),
        basis: Basis::proved_if(is_proved),
        text,
    }
}
