//! The summary of `col table`: wins by group, with P1's share and its interval.

use wintable_batch::table::{Derived, Groups, Summary, wilson_interval};
use wintable_store::{Column, Kind};

use super::GraphSource;

/// For graphs that are no random sample, whose share has no interval.
pub static SHARE: Derived = Derived { name: "share", columns, fill: |groups| shares(groups, false) };
pub static SAMPLED_SHARE: Derived =
    Derived { name: "sampled_share", columns, fill: |groups| shares(groups, true) };

pub(super) fn summary(source: &GraphSource) -> Summary {
    let counter = |name, meaning| Column::new(name, Kind::Integer, meaning);
    Summary {
        by: vec!["family", "params", "n", "p"],
        blank: if source.edges_vary { vec!["p"] } else { Vec::new() },
        own_keys: Vec::new(),
        smallest: Vec::new(),
        reads: vec!["winner"],
        counters: vec![
            counter("graphs", "Graphs in the group"),
            counter("p1_wins", "Those that P1 wins"),
            counter("p2_wins", "Those that P2 wins"),
            counter("unknown", "Those that ran out of time"),
        ],
        count: |key, cells, tallies| {
            let is = |winner| u64::from(cells[0] == winner);
            tallies.add(key, &[1, is("P1"), is("P2"), is("unknown")]);
        },
        derived: Some(if source.is_sampled { &SAMPLED_SHARE } else { &SHARE }),
    }
}

fn columns() -> Vec<Column> {
    vec![
        Column::new("p1_share", Kind::Number, "P1's share of the solved graphs"),
        Column::new(
            "ci_low",
            Kind::Number,
            "The lower end of the share's 95% Wilson interval, for random samples",
        ),
        Column::new("ci_high", Kind::Number, "The upper end of that interval"),
    ]
}

fn shares(groups: &Groups, is_sample: bool) -> Vec<Vec<String>> {
    let cells = |counts: &[u64]| {
        let &[_, p1_wins, p2_wins, unknown] = counts else { return [None; 3] };
        let solved = p1_wins + p2_wins;
        // The graphs that run out of time are no random part of a sample.
        let interval = (is_sample && unknown == 0).then(|| wilson_interval(p1_wins, solved));
        [(solved > 0).then(|| p1_wins as f64 / solved as f64), interval.map(|i| i.0), interval.map(|i| i.1)]
    };
    let text = |number: Option<f64>| number.map_or(String::new(), |number| format!("{number:.6}"));
    groups.rows.iter().map(|group| cells(&group.counts).map(text).into()).collect()
}
