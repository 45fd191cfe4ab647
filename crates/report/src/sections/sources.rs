//! The tables behind the report, and the summaries among them as they stand.

use wintable_base::Result;

use crate::document::{Section, TextTable};
use crate::finding::{Basis, Finding};
use crate::prose::{count, grouped, list};
use crate::source::TableFile;

/// Nobody pastes a longer summary.
const MOST_ROWS: u64 = 2000;
/// More tables than this are counted, and not named.
const MOST_NAMED: usize = 8;

pub(super) fn section(sources: &[TableFile]) -> Result<Section> {
    let mut section = Section::new("tables", "Data", "The tables behind this report");
    if sources.is_empty() {
        return Ok(section);
    }
    section.text(
        "Beside the tables, the file datapackage.json describes each table's columns, and gives its checksum. A graph that is in \
         several tables is counted once, and tables that may overlap are never added up.",
    );
    add_proofs(&mut section, sources);
    let rows = sources.iter().map(|source| {
        let command = source.command_line().unwrap_or_else(|| "not recorded".to_owned());
        let unknown = source.manifest.as_ref().map(|manifest| grouped(manifest.unknown)).unwrap_or_default();
        vec![source.name.clone(), grouped(source.rows), unknown, proved(source).to_owned(), command]
    });
    let header = ["Table", "Rows", "Unknown", "Proved", "Command"];
    section.table(TextTable::new(
        "sources",
        "The tables, and the commands that made them",
        &header,
        rows.collect(),
    ));

    let is_shard =
        |source: &TableFile| source.manifest.as_ref().is_some_and(|manifest| manifest.shard.is_some());
    for source in sources.iter().filter(|source| source.kind.is_summary() && !is_shard(source)) {
        if (1..=MOST_ROWS).contains(&source.rows) {
            let mut rows = Vec::new();
            source.each_row(|row| {
                rows.push(row.cells.iter().map(str::to_owned).collect());
                Ok(())
            })?;
            let caption = format!("{} ({})", source.kind.description(), source.name);
            section.table(TextTable::new(source.stem(), &caption, &source.header, rows).folded());
        }
    }
    Ok(section)
}

/// What a table's proofs cover. None says whether a strategy holds.
fn proved(source: &TableFile) -> &'static str {
    match (source.is_proved(), source.option("strategy")) {
        (false, _) => "",
        (true, Some(_)) => "winners",
        (true, None) => "all",
    }
}

fn add_proofs(section: &mut Section, sources: &[TableFile]) {
    let sentence = |cover: &str, what: &str| {
        let names: Vec<_> =
            sources.iter().filter(|source| proved(source) == cover).map(|source| &source.name).collect();
        let tables = match names.len() {
            0 => return None,
            1..=MOST_NAMED => list(names),
            many => format!("the {} marked '{cover}' under Data", count(many as u64, "table")),
        };
        Some(format!("Every {what} in {tables} was proved and checked."))
    };
    let mut sentences: Vec<_> =
        [sentence("all", "answer"), sentence("winners", "winner")].into_iter().flatten().collect();
    if !sentences.is_empty() {
        let has_others = sources.iter().any(|source| proved(source) != "all");
        sentences.extend(has_others.then(|| "The rest is from search alone.".to_owned()));
        let (topic, text) = ("Proofs".to_owned(), sentences.join(" "));
        section.headline(Finding {
            topic,
            answer: text.clone(),
            range: String::new(),
            basis: Basis::Proved,
            text,
        });
    }
}
