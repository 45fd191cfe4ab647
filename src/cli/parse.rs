//! From words to a command, and to the request that its table's bytes depend on.

use std::ffi::OsString;

use clap::error::ErrorKind as ClapError;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches};

use super::Cli;
use crate::error::Error;
use crate::table::Request;

/// The flags that steer a run and leave its answers alone.
const STEERING: [&str; 9] =
    ["output", "threads", "memory", "timeout", "shard", "skip-invalid", "restart", "quiet", "certificate"];

pub(super) fn parse(
    words: impl IntoIterator<Item = impl Into<OsString> + Clone>,
) -> Result<(Cli, Request), clap::Error> {
    let mut command = Cli::command();
    let matches = command.try_get_matches_from_mut(words)?;
    Ok((Cli::from_arg_matches(&matches)?, request(&command, &matches)))
}

fn request(mut command: &clap::Command, mut matches: &ArgMatches) -> Request {
    let (mut names, mut request) = (Vec::new(), Request::default());
    while let Some((name, inner)) = matches.subcommand()
        && let Some(subcommand) = command.find_subcommand(name)
    {
        (command, matches) = (subcommand, inner);
        names.push(command.get_name());
        for arg in command.get_arguments() {
            let (id, name) = (arg.get_id().as_str(), arg.get_long().unwrap_or(""));
            let Ok(Some(values)) = matches.try_get_raw(id) else { continue };
            let is_typed = matches.value_source(id) == Some(ValueSource::CommandLine);
            if is_typed
                && !STEERING.contains(&name)
                && !values.clone().eq(arg.get_default_values().iter().map(|value| value.as_os_str()))
            {
                let values = values.filter(|_| arg.get_action().takes_values());
                request
                    .options
                    .insert(name.to_owned(), values.map(|value| value.display().to_string()).collect());
            }
        }
    }
    Request { command: names.join(" "), ..request }
}

/// Ends the process if help was asked for; otherwise words the mistake.
pub(super) fn show_help_or_refuse(error: clap::Error) -> Error {
    if !error.use_stderr() || error.kind() == ClapError::DisplayHelpOnMissingArgumentOrSubcommand {
        error.exit();
    }
    one_line(error)
}

/// clap's message without its usage, on one line.
pub(super) fn one_line(error: clap::Error) -> Error {
    let text = error.to_string();
    let lines = text
        .lines()
        .map(str::trim)
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    // That tip is for programs that take free words, and misleads here.
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with("tip: to pass"));
    let line = lines.collect::<Vec<_>>().join(" ");
    Error::input(line.trim_start_matches("error: ").replace(" tip: ", "; "))
}
