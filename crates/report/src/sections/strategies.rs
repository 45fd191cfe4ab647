//! How a strategy fares.

use super::counterexamples::add_counterexamples;
use crate::document::{Section, TextTable};
use crate::facts::Check;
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

pub(super) fn counts_table(name: &str, check: &Check) -> TextTable {
    let rows = check.counts.iter().map(|(&(n, player), counts)| {
        let key = [n.to_string(), player.map_or("winner", |player| player.name()).to_owned()];
        let numbers = [counts.graphs, counts.winnable, counts.holds, counts.failures(), counts.unknown];
        key.into_iter().chain(numbers.map(grouped)).collect()
    });
    let caption = format!("How “{}” fares, by n ({})", check.strategy, check.label);
    let counted = if check.is_of_positions { "Positions" } else { "Graphs" };
    let header = ["n", "Player", counted, "Winnable", "Holds", "Thrown away", "Unknown"];
    let table = TextTable::new(name, &caption, &header, rows.collect());
    // With one graph for each n, the sentence above has said it all.
    if check.counts.values().all(|counts| counts.graphs == 1) { table.folded() } else { table }
}
