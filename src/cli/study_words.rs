//! Spells a study's table as a command line, so that both take the same options by the same rules.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::{Arg, ArgAction, CommandFactory};

use super::Cli;
use super::connect4_book::BookArgs;
use super::flags::RunArgs;
use crate::error::{Error, Result, refuse};
use crate::study::{Entry, Setting};

/// Options that name a file to read, which is looked for beside the study.
const PATHS: [&str; 3] = ["input", "file", "book"];
/// Flags that belong to `run` itself.
const NOT_FOR_TABLES: [&str; 5] = ["output", "shard", "restart", "quiet", "help"];

/// `run`'s own flags take the place of the table's.
pub(super) fn words(
    entry: &Entry,
    folder: &Path,
    output: &Path,
    run: &RunArgs,
    book: &BookArgs,
) -> Result<Vec<OsString>> {
    let mut root = Cli::command();
    root.build();
    let command = find_command(&root, &entry.command)?;
    let mut words: Vec<OsString> =
        ["wintable"].into_iter().chain(entry.command.iter().map(String::as_str)).map(Into::into).collect();
    let mut positional = Vec::new();
    let book = book.given().filter(|_| find_option(command, "book").is_ok());
    for (key, setting) in &entry.options {
        let arg = find_option(command, key)?;
        if run.given().any(|(name, _)| name == key) || (book.is_some() && key.ends_with("book")) {
            continue;
        }
        let values = match (setting, arg.get_action()) {
            (Setting::Switch(on), action)
                if !action.takes_values() || arg.get_num_args().is_some_and(|n| n.min_values() == 0) =>
            {
                words.extend(on.then(|| flag(key, None)));
                continue;
            }
            (Setting::Switch(_), _) => refuse!("'{key}' takes a value, not true or false"),
            (_, action) if !action.takes_values() => refuse!("'{key}' is true or false, without quotes"),
            (Setting::Values(values), ArgAction::Append) => values.clone(),
            (Setting::Values(values), _) => vec![values.join(",")],
        };
        for value in values {
            let is_path = PATHS.contains(&key.as_str()) && value != "-";
            let value: OsString = match key.as_str() {
                // It is written, so it goes beside the table.
                "certificate" => output.with_file_name(value).into(),
                _ if is_path => folder.join(value).into(),
                _ => value.into(),
            };
            if arg.is_positional() { positional.push(value) } else { words.push(flag(key, Some(&value))) }
        }
    }
    words.extend(run.given().map(|(name, value)| flag(name, value.as_deref().map(OsStr::new))));
    words.extend(book);
    words.push(flag("output", Some(output.as_os_str())));
    if !positional.is_empty() {
        words.extend(["--".into()].into_iter().chain(positional));
    }
    Ok(words)
}

fn flag(name: &str, value: Option<&OsStr>) -> OsString {
    let mut word = OsString::from(format!("--{name}"));
    word.extend(value.into_iter().flat_map(|value| [OsStr::new("="), value]));
    word
}

fn find_command<'a>(root: &'a clap::Command, names: &[String]) -> Result<&'a clap::Command> {
    let command = names.iter().try_fold(root, |command, name| {
        command.find_subcommand(name).ok_or_else(|| {
            let known = command.get_subcommands().map(clap::Command::get_name).filter(|&name| name != "help");
            unknown("command or family", name, known.collect())
        })
    })?;
    if !command.get_arguments().any(|arg| arg.get_long() == Some("stats")) {
        refuse!("'{}' writes no table; try \"col table\" or \"connect4 openings\"", names.join(" "));
    }
    Ok(command)
}

fn find_option<'a>(command: &'a clap::Command, key: &str) -> Result<&'a Arg> {
    let name = |arg: &'a Arg| arg.get_long().unwrap_or(arg.get_id().as_str());
    let options = || command.get_arguments().filter(|arg| !NOT_FOR_TABLES.contains(&name(arg)));
    let found = options().find(|arg| name(arg) == key);
    found.ok_or_else(|| unknown("key", key, options().map(name).chain(Entry::OWN_KEYS).collect()))
}

fn unknown(what: &str, typed: &str, known: Vec<&str>) -> Error {
    let distance = |name: &str| strsim::damerau_levenshtein(name, typed);
    let nearest = known
        .iter()
        .min_by_key(|name| distance(name))
        .filter(|name| distance(name) <= typed.chars().count() / 3);
    Error::input(match nearest {
        Some(name) => format!("unknown {what} '{typed}': did you mean '{name}'?"),
        None if known.is_empty() => format!("this command takes no {what} '{typed}'"),
        None => format!("unknown {what} '{typed}'; the choices are {}", known.join(", ")),
    })
}
