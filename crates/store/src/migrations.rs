//! All code that exists only to read what earlier releases stored.
//!
//! The names of commands, columns and files here are those of the release that wrote the data, so a new
//! command or column changes nothing in this file. `tests/cli/migrations.rs` has a sample for each function.

use std::path::{Path, PathBuf};

use crate::{Gap, Manifest, Normaliser, RequestRecord, Subject, WorkFolder, with_suffix};

/// Brings a manifest of any earlier release up to date. One of this release stays as it is.
pub(crate) fn update_manifest(mut manifest: Manifest) -> Manifest {
    add_subject(&mut manifest);
    add_gaps(&mut manifest);
    correct_meaning_of_moves(&mut manifest);
    manifest
}

/// The first manifests lack `game`, `kind`, `family` and `seed`, which follow from their request.
fn add_subject(Manifest { subject, request, added, .. }: &mut Manifest) {
    if !subject.game.is_empty() {
        return;
    }
    let mut words = request.command.split(' ');
    let (game, command, family) = (words.next().unwrap_or_default(), words.next(), words.next());
    let kind = match command.unwrap_or_default() {
        "table" if request.has("tokens") => "states",
        "table" => "winners",
        "verify" => "verification",
        "solve" => "positions",
        same => same,
    };
    let seed = match request.options.get("seed") {
        _ if !added.is_empty() => None,
        Some(values) => values.first().and_then(|seed| seed.parse().ok()),
        None => matches!(family, Some("random" | "tree" | "regular")).then_some(0),
    };
    *subject =
        Subject { game: game.to_owned(), kind: kind.to_owned(), family: family.map(str::to_owned), seed };
}

/// The manifests of 0.1.0 give no column a `gap`, which follows from the column's name.
fn add_gaps(Manifest { subject, columns, summary, .. }: &mut Manifest) {
    if !columns.iter().all(|column| column.gap.is_unmarked()) {
        return;
    }
    // A summary's counters are never missing, though one is called `holds` too.
    let cells_of_rows = summary.as_ref().map_or(columns.len(), |summary| summary.keys);
    for column in columns.iter_mut().take(cells_of_rows).filter(|column| !column.kept) {
        column.gap = match column.name.as_str() {
            "winner" => Gap::Word,
            "winning_moves" | "move_values" | "best_moves" => Gap::List,
            "value" | "value_number" | "value_star" | "holds" | "minimax" | "memo" | "fast" => Gap::Empty,
            "independence" | "matching" | "automorphisms" | "pairing" => Gap::Empty,
            "score" | "plies_to_end" | "p1_blunders" | "p2_blunders" => Gap::Empty,
            "canonical" if subject.game == "col" => Gap::Empty,
            "moves" if subject.kind == "tournament" => Gap::Empty,
            name if name.starts_with("score_") => Gap::Group,
            _ => Gap::Unmarked,
        };
    }
}

/// The manifests of 0.1.0 describe move strings as if no board had more than 12 columns.
fn correct_meaning_of_moves(manifest: &mut Manifest) {
    for column in manifest.columns.iter_mut().filter(|column| column.name == "moves") {
        column.meaning = column.meaning.replace("a, b, c are 10 to 12", "a to g are 10 to 16");
    }
}

/// A sum of summaries lists a digest of each part's request. 0.1.0 took that of the request as it was typed,
/// with its `--seed` and `--input-format`. This is that request, for a `part` that may be in the `sum` already.
pub(crate) fn request_in_sum_as_typed(sum: &RequestRecord, part: &RequestRecord) -> RequestRecord {
    sum.with_items_of(part)
}

/// Whether the work beside `table` was saved for `--move-values` on positions before that switch brought the
/// columns `valid_moves` and `immediate_wins`. Newer work has the switches for those in its request, which the
/// `typed` one lacks. The old work must be finished without the two columns.
pub fn work_lacks_move_lists(table: &Path, typed: &RequestRecord, normalise: Normaliser) -> bool {
    WorkFolder::saved_request(table).is_some_and(|saved| normalise(&saved) == normalise(typed))
}

/// A run that has been through all its items leaves [`WorkFolder::MANIFEST`] in its saved work, but one of
/// 0.1.0 does not. There, the only sign is that it has written its `table`, with unknown rows.
pub fn work_has_written_its_table(table: &Path) -> bool {
    Manifest::read(table).is_ok_and(|manifest| manifest.unknown > 0)
}

/// `connect4 book --plies` solves only the last ply, but once solved every ply. This is the table of such a
/// run in the book's work `folder`, if there is one to be finished.
pub fn book_table_of_every_ply(folder: &Path, size: &str, last_ply: u64) -> Option<PathBuf> {
    let table = folder.join(format!("{size}-to-ply-{last_ply}.csv"));
    (table.exists() || with_suffix(&table, ".work").exists()).then_some(table)
}
