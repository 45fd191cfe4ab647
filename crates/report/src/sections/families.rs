//! Who wins each family, by n.

use std::collections::BTreeMap;

use wintable_base::Result;

use super::PROVED;
use super::pattern::{self, Case};
use crate::document::{Section, TextTable};
use crate::facts::{FamilyCase, Graphs, Member, Verdict};
use crate::figures::{lanes, tiles, winner_map};
use crate::finding::{Basis, Finding};
use crate::prose::{capitalised, grouped, span, two_way_range};

type Members<'a> = Vec<(&'a FamilyCase, &'a Member)>;

/// The two parameters of a family, each with the title of its axis.
type Parameters = [(&'static str, &'static str); 2];

const TWO_PARAMETERS: [Parameters; 2] = [
    [("rows", "rows"), ("cols", "columns")],
    [("left", "left side"), ("right", "vertices on the right side")],
];

/// A longer family is drawn in lanes.
const MOST_TILES: usize = 132;
/// The winners of more graphs are counted, and left to the map.
const MOST_LISTED: usize = 12;

pub(super) fn section(graphs: &Graphs) -> Result<Section> {
    let mut section = Section::new("families", "Col", "Who wins each family");
    let mut families = BTreeMap::<_, Members>::new();
    for (case, member) in &graphs.members {
        // Only the Petersen graphs form a separate run for each value of a parameter.
        let run = case.param::<u64>("k");
        families.entry((case.family.as_str(), run)).or_default().push((case, member));
    }
    if families.is_empty() {
        return Ok(section);
    }
    section.text(
        "In Col, the players take turns to put a token on a free vertex of a graph, never next to a token of \
         their own. Whoever cannot move has lost. Each graph was solved by search, so a pattern is observed on \
         these graphs, and not proved for any other.",
    );
    section.most_main = 2;
    let mut summary = Vec::new();
    let mut families: Vec<_> = families.into_iter().collect();
    // The exercise asks about these two.
    families.sort_by_key(|((family, _), _)| !matches!(*family, "cycle" | "star"));
    for &((family, run), ref members) in &families {
        let noun = match family {
            "complete" => "complete graph".to_owned(),
            "bipartite" => "complete bipartite graph".to_owned(),
            "petersen" => format!("Petersen graph (k = {})", run.unwrap_or_default()),
            _ => family.to_owned(),
        };
        summary.push(add_family(&mut section, &noun, members)?);
    }
    let header = ["Family", "Sizes", "P1 wins", "P2 wins", "Unknown"];
    section.table(TextTable::new("families", "The winners of Col, by family", &header, summary));
    Ok(section)
}

/// The place of a case on the map of a family with two parameters.
fn place(case: &FamilyCase) -> Option<((u64, u64), Parameters)> {
    TWO_PARAMETERS.into_iter().find_map(|parameters @ [(row, _), (column, _)]| {
        Some(((case.param(row)?, case.param(column)?), parameters))
    })
}

/// Adds the family's finding and map, and returns its row of the summary.
fn add_family(section: &mut Section, noun: &str, members: &Members) -> Result<Vec<String>> {
    let case = |(case, member): &(&FamilyCase, &Member)| Case {
        n: case.n,
        name: place(case).map(|((rows, columns), _)| format!("{rows}x{columns}")),
        verdict: member.verdict,
    };
    let cases: Vec<_> = members.iter().map(case).collect();
    let (unknown, solved): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.verdict == Verdict::Unknown);
    let titles = members.iter().find_map(|(case, _)| place(case)).map(|(_, titles)| titles);

    let is_proved = members.iter().all(|(_, member)| member.is_proved || member.verdict == Verdict::Unknown);
    let pattern = pattern::describe(noun, &cases);
    let places = members.iter().filter(|(_, member)| member.verdict != Verdict::Unknown);
    let range = match titles {
        Some([(first, _), (second, _)]) => {
            two_way_range([first, second], places.filter_map(|(case, _)| Some(place(case)?.0)))
        }
        None => pattern::names(solved.iter().copied()),
    };
    let proved = if is_proved { PROVED } else { "" };
    let (answer, mut text) = match pattern {
        None => (format!("No {noun} was solved"), ".".to_owned()),
        Some(pattern) if !pattern.general && titles.is_some() && solved.len() > MOST_LISTED => {
            let wins = solved.iter().filter(|case| case.verdict == Verdict::P1).count();
            let plural = if noun.ends_with('s') { format!("{noun}es") } else { format!("{noun}s") };
            let answer = format!("P1 wins {wins} of the {} {plural} solved", solved.len());
            (answer, format!(", with no pattern by the parity of n: {range}.{proved}"))
        }
        Some(pattern) if !pattern.general => (pattern.text, format!(".{proved}")),
        Some(pattern) if is_proved => {
            (pattern.text, format!(": proved and checked on {range}, not proved beyond."))
        }
        Some(pattern) => (pattern.text, format!(": observed on {range}, not proved.")),
    };
    text.insert_str(0, &answer);
    if !unknown.is_empty() {
        text += &format!(" Unknown: {}.", pattern::names(unknown));
    }
    let by_n: Vec<_> = cases.iter().map(|case| (case.n, case.verdict)).collect();
    let chart = match titles {
        Some(titles) => {
            let cells = members.iter().filter_map(|(case, member)| Some((place(case)?.0, member.verdict)));
            winner_map(titles.map(|(_, title)| title), &cells.collect())?
        }
        None if by_n.len() <= MOST_TILES => tiles(&by_n)?,
        None => lanes(&by_n)?,
    };
    let basis = Basis::proved_if(is_proved && !solved.is_empty());
    let finding = Finding { topic: capitalised(noun), answer: answer + ".", range, basis, text };
    let (name, title) = (format!("family-{noun}"), format!("Who wins Col on each {noun}"));
    section.illustrate(
        finding,
        &name,
        &title,
        chart,
        &members.iter().map(|(_, member)| &member.origin).collect(),
    );

    let sizes = match titles {
        Some([(first, _), (second, _)]) => {
            two_way_range([first, second], members.iter().filter_map(|(case, _)| Some(place(case)?.0)))
        }
        None => format!("n = {}", span(cases.iter().map(|case| case.n))),
    };
    let counts = [Verdict::P1, Verdict::P2, Verdict::Unknown]
        .map(|verdict| cases.iter().filter(|case| case.verdict == verdict).count() as u64)
        .map(grouped);
    Ok([capitalised(noun), sizes].into_iter().chain(counts).collect())
}
