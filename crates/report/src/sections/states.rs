//! Col positions with tokens, tints or a stated mover.

use wintable_col::start::Start;
use wintable_drawing::picture::Picture;
use wintable_graph::graph6::decode;
use wintable_store::Kind;

use super::{SHARE_HEADER, share_row};
use crate::document::{Section, TextTable};
use crate::facts::{Example, States, Tally};
use crate::figures::{Chart, portrait};
use crate::finding::Finding;
use crate::prose::{count, grouped, list, span, unknown_remark};

/// The smallest position of this many values is drawn, if it has few enough vertices.
const DRAWN: usize = 6;
const MOST_VERTICES: u16 = 16;

/// A value, how many positions have it, and the smallest.
type Found<'a> = (&'a String, &'a (u64, Example));

pub(super) fn section(tables: &[States]) -> Section {
    let mut section = Section::new("positions", "Col", "Positions");
    for states in tables.iter().filter(|states| !states.by_n.is_empty()) {
        let States { name, label, by_n, values, .. } = states;
        let mut values: Vec<_> = values.iter().flatten().collect();
        values.sort_by(|a, b| Kind::Fraction.compare(a.0, b.0));
        section.headline(finding(states, &values));
        add_drawings(&mut section, states, &values);
        let rows = by_n.iter().map(|(&n, &tally)| share_row(n, tally)).collect();
        let header = SHARE_HEADER.map(|heading| if heading == "Graphs" { "Positions" } else { heading });
        section.table(TextTable::new(
            &format!("{name}-by-n"),
            &format!("The winners of the positions, by n ({label})"),
            &header,
            rows,
        ));
        if !values.is_empty() {
            section.table(values_table(states, &values));
        }
    }
    section
}

fn finding(States { label, by_n, values: known, origin, .. }: &States, values: &[Found]) -> Finding {
    let total: Tally = by_n.values().copied().sum();
    let of_values = match values {
        [] if known.is_none() => " They have too many values to list.".to_owned(),
        [] => String::new(),
        [(value, _)] => format!(" Each is worth {value}."),
        _ => format!(" Their values are {}.", list(values.iter().map(|found| found.0))),
    };
    let [p1, _, p2, unknown] = total.0;
    let wins = format!(
        "P1 wins {} and P2 {} of the {} solved",
        grouped(p1),
        grouped(p2),
        count(total.solved(), "position")
    );
    let range = format!("n = {}", span(by_n.keys().copied()));
    Finding {
        topic: format!("{} with {range}", count(total.total(), "position")),
        answer: format!("{wins}.{of_values}"),
        text: format!("{wins} in {label}, with {range}.{of_values}{}", unknown_remark(unknown)),
        range,
        basis: origin.basis(),
    }
}

fn values_table(States { name, label, .. }: &States, values: &[Found]) -> TextTable {
    let row = |&(value, (count, smallest)): &Found| {
        let Example { n, p, graph, only_p1, only_p2, code, .. } = smallest.clone();
        vec![value.clone(), grouped(*count), n.to_string(), p.to_string(), graph, only_p1, only_p2, code]
    };
    let header = ["Value", "Positions", "n", "p", "Graph", "Only P1", "Only P2", "Code"];
    let caption = format!("The values, each with its smallest position ({label})");
    TextTable::new(&format!("{name}-values"), &caption, &header, values.iter().map(row).collect())
}

fn add_drawings(section: &mut Section, States { name, origin, .. }: &States, values: &[Found]) {
    let mut smallest: Vec<_> = values.iter().map(|(value, (_, example))| (example, value)).collect();
    smallest.sort();
    let drawn =
        smallest.iter().filter_map(|&(example, value)| Some((draw(example)?, example, value))).take(DRAWN);
    for (number, (picture, example, value)) in (1..).zip(drawn) {
        let title = format!("The smallest position worth {value} among those solved");
        let Example { graph, only_p1, only_p2, code, .. } = example.clone();
        let row = vec![value.to_string(), graph, only_p1, only_p2, code];
        let chart = Chart::new(picture, &["value", "graph", "only_p1", "only_p2", "code"], [row]);
        section.figure(&format!("{name}-value-{number}"), &title, "", chart, origin);
    }
}

/// Nothing if the position is too large to draw, or its cells make no sense.
fn draw(example: &Example) -> Option<Picture> {
    let graph = decode(&example.graph).ok().filter(|graph| graph.vertex_count() <= MOST_VERTICES.into())?;
    let graph = graph.with_shape(example.shape());
    let position = Start::default().on(&graph, &example.cells()).ok()?.position(&graph);
    Some(portrait(&position).picture)
}
