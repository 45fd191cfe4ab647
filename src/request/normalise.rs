//! Rewrites a stored request in a standard spelling, so that two can be compared however they were typed.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use wintable_base::Range;
use wintable_base::parameters::{Parameter, Parameters, Value};
use wintable_col::State;
use wintable_col::notation::{dictionary, split};
use wintable_connect4::notation::{format_moves, parse_moves};
use wintable_connect4::route::name_of;
use wintable_connect4::{Board, Size};
use wintable_graph::Family;
use wintable_rows::col::features::Feature;
use wintable_store::RequestRecord;

use super::{Question, TableRequest};

/// Gives equal records for requests that ask for the same table, and never for others. An option that it cannot
/// parse stays as it is.
pub(crate) fn normalise(record: &RequestRecord) -> RequestRecord {
    let mut record = record.clone();
    if record.command == "connect4 divide" {
        name_the_board(&mut record);
    }
    let Some(mut blank) = blank_request(&record.command) else { return record };
    let (mut parameters, command) = (blank.parameters(), record.command.clone());
    record.options.retain(|name, values| {
        let is_it =
            |parameter: &&mut Parameter| if parameter.is_positional { "" } else { parameter.name } == name;
        let Some(parameter) = parameters.iter_mut().find(is_it) else { return true };
        let default = parameter.slot.spell().or_else(|| unstated(&command, name));
        *values = respelt(parameter, values).unwrap_or(values.clone());
        simplify(&command, name, values);
        default.as_ref() != Some(values)
    });
    state_the_code(&mut record);
    count_columns_from_one(&mut record);
    record
}

/// The options of `col prove` are among those of `col table`.
fn blank_request(command: &str) -> Option<TableRequest> {
    let command = command.replace("col prove", "col table");
    Question::all().into_iter().find_map(|mut question| {
        let family = command.strip_prefix(&question.as_kind().about().command())?.trim();
        if let Some(graphs) = question.as_kind_mut().graphs_mut() {
            graphs.family = Family::named(family);
        }
        Some(TableRequest::new(question))
    })
}

/// What an option without a default amounts to, if it is left out.
fn unstated(command: &str, name: &str) -> Option<Vec<String>> {
    match name {
        "seed" | "sample" => Some(vec!["0".to_owned()]),
        "size" if command == "connect4 solve" => Some(vec![Size::default().to_string()]),
        _ => None,
    }
}

/// The values as their own type spells them.
fn respelt(parameter: &mut Parameter, values: &[String]) -> Option<Vec<String>> {
    parameter.slot.set(&values.iter().map(OsString::from).collect::<Vec<_>>()).ok()?;
    let plain = |value: String| match value.parse::<Range>() {
        _ if parameter.slot.value_type().is_path => file_name(&value),
        Ok(range) if parameter.placeholder.starts_with("RANGE") => range.normalised().to_string(),
        _ => value,
    };
    Some(parameter.slot.spell()?.into_iter().map(plain).collect())
}

/// A digest says what a file holds, so its folder does not matter. Its name may say how it is read.
fn file_name(path: &str) -> String {
    match Path::new(path).file_name() {
        _ if path == "/dev/stdin" || path.starts_with("/dev/fd/") => "-".to_owned(),
        name => name.map_or(path.to_owned(), |name| name.display().to_string()),
    }
}

/// Takes out of the values what their table ignores: spaces, letter case, order and repeats.
fn simplify(command: &str, name: &str, values: &mut Vec<String>) {
    let text = values.join(",");
    let listed = || split(&text, |c| c == ',');
    *values = match name {
        "where" if !text.contains(['\'', '"']) => as_set(text.split(',').map(condition)),
        "by" => values.iter().map(|name| column(name)).collect(),
        "keep" => values.iter().map(|name| name.trim().to_owned()).collect(),
        "features" if values.contains(&Feature::ALL.text()) => {
            as_set(Feature::choices().into_iter().skip(1).map(|choice| choice.name.to_owned()))
        }
        "features" | "only-p1" | "only-p2" => as_set(listed()),
        "size" if command == "connect4 openings" => as_set(listed()),
        "plies" if command != "connect4 tournament" => match text.parse::<Range>() {
            // No board has more cells.
            Ok(plies) => as_set(plies.up_to(u128::BITS.into()).map(|ply| ply.to_string())),
            Err(_) => return,
        },
        "play" => listed(),
        "state" => match dictionary(&text) {
            Ok(tokens) => as_set(tokens.iter().map(|(vertex, owner)| format!("{vertex}:{owner}"))),
            Err(_) => return,
        },
        _ => return,
    };
}

fn as_set(values: impl IntoIterator<Item = String>) -> Vec<String> {
    values.into_iter().collect::<BTreeSet<_>>().into_iter().collect()
}

fn column(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase()
}

/// Letter case and `|` mean something else in graph6, so only these words and numbers are respelt.
fn condition(text: &str) -> String {
    const WORDS: [&str; 6] = ["p1", "p2", "draw", "unknown", "true", "false"];
    const SIGNS: [char; 4] = ['=', '!', '<', '>'];
    let (subject, rest) = text.split_at(text.find(SIGNS).unwrap_or(text.len()));
    let (sign, value) = rest.split_at(rest.len() - rest.trim_start_matches(SIGNS).len());
    let choices = as_set(value.split('|').map(|choice| choice.trim().to_ascii_lowercase()));
    let are_plain =
        choices.iter().all(|choice| WORDS.contains(&choice.as_str()) || choice.parse::<i64>().is_ok());
    let value = if are_plain { choices.join("|") } else { value.trim().to_owned() };
    let subject: Vec<_> = subject.split('%').map(column).collect();
    format!("{}{}{value}", subject.join("%"), if sign == "==" { "=" } else { sign })
}

/// Turns `--code` into the `--state` that it stands for. That works only for a family, whose vertices have no
/// names.
fn state_the_code(record: &mut RequestRecord) {
    let has_family = record.command.split(' ').count() == 3;
    let state = record.options.get("code").and_then(|code| State::from_code(&code.concat()).ok());
    if let Some(state) = state.filter(|_| has_family) {
        record.options.remove("code");
        let tokens = state.tokens().map(|(vertex, owner)| format!("{vertex}:{owner}"));
        record.options.insert("state".to_owned(), as_set(tokens));
    }
}

fn count_columns_from_one(record: &mut RequestRecord) {
    let zero_based = record.has("zero-based");
    if let Some(from) = record.options.get_mut("from")
        && let Ok(columns) = parse_moves(&from.concat(), zero_based)
    {
        *from = vec![format_moves(&columns, false)];
        record.options.remove("zero-based");
    }
}

/// Several orders of moves reach one position, so this picks the smallest.
fn name_the_board(record: &mut RequestRecord) {
    let cell = |name: &str| record.options.get(name).map(|cell| cell.concat()).unwrap_or_default();
    if let Ok(board) = cell("board_size").parse().and_then(|size| Board::from_moves(size, &cell("moves"))) {
        let columns: Vec<_> = name_of(&board).into_iter().map(usize::from).collect();
        record.options.insert("moves".to_owned(), vec![format_moves(&columns, false)]);
    }
}
