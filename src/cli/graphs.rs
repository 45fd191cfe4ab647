//! The graphs of a Col command: a subcommand for each family, and the flags for the user's own.

use std::ffi::OsString;
use std::ops::Deref;

use clap::{ArgMatches, Command};
use wintable_graph::{Family, Strip};

use super::flags;
use crate::request::Graphs;

/// Every other flag of a command that flattens this must be `global`, to be taken after the family.
#[derive(Clone, Debug)]
pub(super) struct GraphArgs(Graphs);

impl Deref for GraphArgs {
    type Target = Graphs;

    fn deref(&self) -> &Graphs {
        &self.0
    }
}

impl clap::Args for GraphArgs {
    fn augment_args(command: Command) -> Command {
        flags::add_global(add_families(command), &mut Graphs::default())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for GraphArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut graphs = Graphs::default();
        let matches = choose_family(&mut graphs, matches);
        flags::fill(&mut graphs, matches).map(|_| Self(graphs))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

pub(super) fn add_families(command: Command) -> Command {
    let subcommand = |mut family: Family| {
        let about = family.about();
        let example = format!("Example:\n  wintable col table {} {}", about.name, about.example);
        flags::add(Command::new(about.name).about(about.help).after_help(example), &mut family)
    };
    command
        .subcommands(Family::all().into_iter().map(subcommand))
        .subcommand_value_name("FAMILY")
        .subcommand_help_heading("Families")
        .disable_help_subcommand(true)
}

/// Sets the family that was named, if any. Returns the matches that hold its flags and all global ones.
pub(super) fn choose_family<'a>(graphs: &mut Graphs, matches: &'a ArgMatches) -> &'a ArgMatches {
    let Some((name, inner)) = matches.subcommand() else { return matches };
    graphs.family = Family::named(name);
    inner
}

/// Gives a strip's `--first EDGES` and `--last EDGES` their full names, since clap has one flag for each name.
pub(super) fn spell_out_strip(words: impl IntoIterator<Item = impl Into<OsString>>) -> Vec<OsString> {
    let mut words: Vec<OsString> = words.into_iter().map(Into::into).collect();
    let texts: Vec<_> = words.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    // A file may be called `strip` too, but only the family has a width.
    let has_width = texts.iter().any(|word| word.starts_with("--width"));
    let start = texts.iter().position(|word| word == "strip").filter(|_| has_width).unwrap_or(texts.len());
    for (index, word) in texts.iter().enumerate().skip(start) {
        let (flag, attached) = word.split_at(word.find('=').unwrap_or(word.len()));
        let value = attached.strip_prefix('=').or(texts.get(index + 1).map(String::as_str));
        if let Some(name) =
            flag.strip_prefix("--").zip(value).and_then(|(name, value)| Strip::parameter_for(name, value))
        {
            words[index] = format!("--{name}{attached}").into();
        }
    }
    words
}
