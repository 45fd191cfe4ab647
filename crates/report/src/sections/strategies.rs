//! How a strategy fares.

use wintable_base::Player;

use super::counterexamples::add_counterexamples;
use crate::document::{Section, TextTable};
use crate::facts::{Check, CheckCounts};
use crate::finding::{Basis, Finding};
use crate::prose::{count, grouped, span, unknown_remark};

/// Adds a check that belongs to none of the claims.
pub(super) fn add_check(section: &mut Section, check: &Check) {
    let (total, strategy) = (check.total(), &check.strategy);
    let player = check.player().map_or("the winner", |player| player.name());
    let holds = format!(
        "“{strategy}” holds for {player} on {} of the {} that {player} can win",
        grouped(total.holds),
        count(total.winnable, if check.is_of_positions { "position" } else { "graph" }),
    );
    let range = format!("{}, n = {}", check.family, span(check.by_n().into_keys()));
    let text = format!("{holds} in {} ({range}).{}", check.label, unknown_remark(total.unknown));
    let name = format!("strategy-{}-{}", check.name, check.family);
    let topic = format!("The strategy “{strategy}”");
    section.headline(Finding { topic, answer: holds + ".", range, basis: Basis::Searched, text });
    add_counterexamples(section, &name, &[check]);
    section.table(counts_table(&name, check));
}

/// The sizes that share a row, which have these counts each.
struct Run {
    sizes: Vec<u64>,
    player: Option<Player>,
    each: CheckCounts,
}

/// Where each n has one graph, evenly spaced sizes that fare alike share a row.
fn runs(check: &Check) -> Vec<Run> {
    let is_family = check.counts.values().all(|counts| counts.graphs == 1);
    let mut runs = Vec::<Run>::new();
    for (&(n, player), &each) in &check.counts {
        let goes_on = |run: &&mut Run| match run.sizes[..] {
            [.., before, last] => is_family && n - last == last - before,
            _ => is_family,
        };
        match runs.iter_mut().rfind(|run| (run.player, run.each) == (player, each)).filter(goes_on) {
            Some(run) => run.sizes.push(n),
            None => runs.push(Run { sizes: vec![n], player, each }),
        }
    }
    runs
}

pub(super) fn counts_table(name: &str, check: &Check) -> TextTable {
    let rows = runs(check).into_iter().map(|Run { sizes, player, each }| {
        let numbers = [each.graphs, each.winnable, each.holds, each.failures(), each.unknown];
        let numbers = numbers.map(|number| grouped(number * sizes.len() as u64));
        let key = [span(sizes), player.map_or("winner", |player| player.name()).to_owned()];
        key.into_iter().chain(numbers).collect()
    });
    let caption = format!("How “{}” fares, by n ({})", check.strategy, check.label);
    let counted = if check.is_of_positions { "Positions" } else { "Graphs" };
    let header = ["n", "Player", counted, "Winnable", "Holds", "Thrown away", "Unknown"];
    TextTable::new(name, &caption, &header, rows.collect())
}
