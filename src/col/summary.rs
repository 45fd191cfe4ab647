//! The summary of `col table`: wins by group, with P1's share and its interval.

use crate::graph::families::Recipe;
use crate::table::{Column, Derived, Groups, Kind, Summary};

/// For graphs that are no random sample, whose share has no interval.
pub(crate) static SHARE: Derived = Derived { name: "share", columns, fill: |groups| shares(groups, false) };
pub(crate) static SAMPLED_SHARE: Derived =
    Derived { name: "sampled_share", columns, fill: |groups| shares(groups, true) };

/// `example` is any recipe of the family, if the graphs come from one.
pub(super) fn summary(example: Option<Recipe>) -> Summary {
    let counter = |name, meaning| Column::new(name, Kind::Integer, meaning);
    Summary {
        by: vec!["family", "params", "n", "p"],
        blank: example.filter(Recipe::edges_vary).map_or(Vec::new(), |_| vec!["p"]),
        own_keys: Vec::new(),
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
        derived: Some(if example.is_some_and(|recipe| recipe.seed().is_some()) {
            &SAMPLED_SHARE
        } else {
            &SHARE
        }),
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
    groups.rows.iter().map(|group| cells(group.counts).map(text).into()).collect()
}

/// The 95% interval. It takes only operations that IEEE 754 rounds the same on every machine.
pub(crate) fn wilson_interval(successes: u64, trials: u64) -> (f64, f64) {
    const Z: f64 = 1.959_963_984_540_054;
    let (successes, trials) = (successes as f64, trials as f64);
    let centre = successes + Z * Z / 2.0;
    let radius = Z * (successes * (trials - successes) / trials + Z * Z / 4.0).sqrt();
    let end = |count: f64| (count / (trials + Z * Z)).clamp(0.0, 1.0);
    (end(centre - radius), end(centre + radius))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_matches_known_values() {
        for (successes, trials, expected) in [(81, 263, "0.2553 0.3662"), (0, 20, "0.0000 0.1611")] {
            let (low, high) = wilson_interval(successes, trials);
            assert_eq!(format!("{low:.4} {high:.4}"), expected);
        }
    }
}
