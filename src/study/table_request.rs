//! From a table of a study to its typed request.

use std::ffi::OsString;
use std::path::Path;

use wintable_base::parameters::{self, Arity, Given, Parameter, Parameters};
use wintable_base::{Error, Result, refuse};
use wintable_graph::{Family, Strip};

use super::file::{Entry, Setting};
use crate::request::{Question, TableRequest};

/// The options that belong to a run of the study, and to none of its tables.
const NOT_FOR_TABLES: [&str; 2] = ["shard", "restart"];

/// The request, and how the study spells its values. Its keys among `overruled` are left out.
///
/// A file to read is looked for in the study's `folder`, and one to write goes beside the table's `output`.
pub(super) fn read(
    entry: &Entry,
    overruled: &[&str],
    folder: &Path,
    output: &Path,
) -> Result<(TableRequest, Given)> {
    let mut request = TableRequest::new(question(&entry.command)?);
    fill(&mut request, entry, overruled, folder, output).map(|given| (request, given))
}

/// Fills in a request from the keys of `entry`, as [`read`] describes.
pub(super) fn fill(
    request: &mut dyn Parameters,
    entry: &Entry,
    overruled: &[&str],
    folder: &Path,
    output: &Path,
) -> Result<Given> {
    let mut known = request.parameters();
    known.retain(|parameter| !NOT_FOR_TABLES.contains(&parameter.name));
    let mut given = Given::new();
    for (key, setting) in &entry.options {
        let of_strip = match setting {
            Setting::Values(values) => Strip::parameter_for(key, &values.concat()),
            Setting::Switch(_) => None,
        };
        let key = of_strip.filter(|name| known.iter().any(|known| known.name == *name)).unwrap_or(key);
        let Some(parameter) = known.iter().find(|parameter| parameter.name == key) else {
            return Err(unknown(
                "key",
                key,
                known.iter().map(|known| known.name).chain(Entry::OWN_KEYS).collect(),
            ));
        };
        let place = |text: &str| -> OsString {
            match parameter.slot.value_type().is_path {
                true if parameter.is_output => output.with_file_name(text).into(),
                true if text != "-" => folder.join(text).into(),
                _ => text.into(),
            }
        };
        if !overruled.contains(&parameter.name)
            && let Some(values) = values(parameter, setting)?
        {
            given.insert(parameter.name, values.iter().map(|text| place(text)).collect());
        }
    }
    parameters::fill(request, &given).map(|()| given)
}

/// `None` for a switch that is off.
fn values(Parameter { name, arity, .. }: &Parameter, setting: &Setting) -> Result<Option<Vec<String>>> {
    Ok(match (setting, arity) {
        (Setting::Switch(on), Arity::Switch | Arity::OneOrBare) => on.then(Vec::new),
        (Setting::Switch(on), Arity::ListOr(all)) => on.then(|| vec![all.to_string()]),
        (Setting::Switch(_), _) => refuse!("'{name}' takes a value, not true or false"),
        (Setting::Values(_), Arity::Switch) => refuse!("'{name}' is true or false, without quotes"),
        (Setting::Values(values), Arity::One | Arity::OneOrBare) => Some(vec![values.join(",")]),
        (Setting::Values(values), Arity::List | Arity::ListOr(_)) => {
            Some(values.iter().flat_map(|list| list.split(',')).map(str::to_owned).collect())
        }
        (Setting::Values(values), Arity::Repeated | Arity::Words) => Some(values.clone()),
    })
}

/// The kind of table that a game and a command name, with the family that may follow them.
fn question(words: &[String]) -> Result<Question> {
    let (command, families) = words.split_at(words.len().min(2));
    let command: Vec<_> = command.iter().map(|word| if word == "c4" { "connect4" } else { word }).collect();
    let (command, mut all) = (command.join(" "), Question::all());
    let names: Vec<_> = all.iter().map(|question| question.as_kind().about().command()).collect();
    let Some(index) = names.iter().position(|name| *name == command) else {
        match nearest(&command, names.iter().map(String::as_str).chain([Entry::PROVE])) {
            Some(name) => refuse!("unknown command '{command}': did you mean '{name}'?"),
            None => refuse!(
                "'{command}' writes no table; a study takes {} and {}",
                names.join(", "),
                Entry::PROVE
            ),
        }
    };
    let mut question = all.swap_remove(index);
    for name in families {
        let Some(graphs) = question.as_kind_mut().graphs_mut().filter(|graphs| graphs.family.is_none())
        else {
            refuse!("this command takes no family '{name}'");
        };
        graphs.family = Some(family(name)?);
    }
    Ok(question)
}

pub(super) fn family(name: &str) -> Result<Family> {
    let known = || Family::all().iter().map(|family| family.about().name).collect();
    Family::named(name).ok_or_else(|| unknown("family", name, known()))
}

fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let distance = |name: &&str| strsim::damerau_levenshtein(name, typed);
    known.min_by_key(distance).filter(|name| distance(name) <= (typed.chars().count() / 3).min(3))
}

fn unknown(what: &str, typed: &str, known: Vec<&str>) -> Error {
    Error::input(match nearest(typed, known.iter().copied()) {
        Some(name) => format!("unknown {what} '{typed}': did you mean '{name}'?"),
        None => format!("unknown {what} '{typed}'; the choices are {}", known.join(", ")),
    })
}
