//! What a search costs with each engine.

use wintable_base::Result;

use crate::document::{Section, TextTable};
use crate::facts::{ENGINES, Effort};
use crate::figures::growth;
use crate::finding::{Basis, Finding};
use crate::prose::{count, grouped};

pub(super) fn section(efforts: &[Effort]) -> Result<Section> {
    let mut section = Section::new("effort", "Col", "The cost of a search");
    for Effort { name, label, origin, by_n } in efforts.iter().filter(|effort| !effort.by_n.is_empty()) {
        if section.blocks.is_empty() {
            section.text(
                "Plain min-max (III.3) tries every move. With a memo (III.6), it solves each state once. The fast \
                 engine also splits the graph and uses game values. Where n has several graphs, this is their mean.",
            );
        }
        if let Some((n, [Some(plain), Some(memo), Some(fast)])) =
            by_n.iter().rfind(|(_, nodes)| !nodes.contains(&None))
        {
            let (plain, memo, fast) = (count(*plain, "position"), grouped(*memo), grouped(*fast));
            let visits =
                format!("min-max visits {plain}, min-max with a memo {memo}, and the fast engine {fast}.");
            section.finding(Finding {
                topic: "Cost of a search".to_owned(),
                answer: format!("Plain {visits}"),
                range: format!("n = {n}"),
                basis: Basis::Measured,
                text: format!("At n = {n} in {label}, plain {visits}"),
            });
        }
        if by_n.len() > 1 {
            let series = [0, 1, 2].map(|engine| {
                (ENGINES[engine], by_n.iter().filter_map(|(&n, nodes)| Some((n, nodes[engine]?))).collect())
            });
            let title = "The positions that each engine visits to solve Col";
            section.figure(name, title, "", growth(&series)?, origin);
        }
        let rows = by_n.iter().map(|(n, nodes)| {
            [n.to_string()]
                .into_iter()
                .chain(nodes.map(|nodes| nodes.map_or("unknown".into(), grouped)))
                .collect()
        });
        let header: Vec<_> = ["n"].into_iter().chain(ENGINES).collect();
        section.table(TextTable::new(
            name,
            &format!("The positions that each engine visits ({label})"),
            &header,
            rows.collect(),
        ));
    }
    Ok(section)
}
