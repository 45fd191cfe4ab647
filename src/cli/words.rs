//! The words of a command line that come from the library.

use std::ffi::OsString;

use clap::Parser;
use wintable_base::{Error, Result};
use wintable_batch::Totals;
use wintable_graph::Family;

use super::mistakes::one_line;
use super::{Cli, flags, graphs};
use crate::request::Caller;

pub(crate) fn table(words: Vec<OsString>) -> Result<Totals> {
    let cli = Cli::try_parse_from(["wintable".into()].into_iter().chain(graphs::spell_out_strip(words)))
        .map_err(one_line)?;
    let table =
        cli.command.action().as_table().ok_or_else(|| Error::input("this command writes no table"))?;
    table.write(&Caller::default())
}

pub(crate) fn family(words: &str) -> Result<Family> {
    let command =
        graphs::add_families(clap::Command::new("wintable").no_binary_name(true).subcommand_required(true));
    let matches =
        command.try_get_matches_from(graphs::spell_out_strip(words.split_whitespace())).map_err(one_line)?;
    let chosen = matches.subcommand().and_then(|(name, matches)| Some((Family::named(name)?, matches)));
    let (mut family, matches) = chosen.expect("a family is required");
    flags::fill(&mut family, matches).map(|_| family).map_err(one_line)
}
