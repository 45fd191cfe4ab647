//! The commands that the library offers too.

use std::ffi::OsString;

use clap::Parser;

use super::families::Family;
use super::{Cli, Command, Task, parse};
use crate::batch::Totals;
use crate::error::{Result, refuse};
use crate::graph::families::Recipes;
use crate::study::Outcome;
use crate::table::Request;

fn command(words: Vec<OsString>) -> Result<(Cli, Request)> {
    parse::parse(["wintable".into()].into_iter().chain(words)).map_err(parse::one_line)
}

pub(crate) fn table(words: Vec<OsString>) -> Result<Totals> {
    let (cli, request) = command(words)?;
    let Task::Table(table) = cli.command.task() else { refuse!("'{}' writes no table", request.command) };
    table.job(request)?.run()
}

pub(crate) fn study(words: Vec<OsString>) -> Result<Outcome> {
    let (cli, request) = command(words)?;
    let Command::Run(args) = cli.command else { refuse!("'{}' runs no study", request.command) };
    args.solve()
}

pub(crate) fn family(words: &str) -> Result<Recipes> {
    #[derive(Parser)]
    #[command(no_binary_name = true, arg_required_else_help = false)]
    struct Words {
        #[command(subcommand)]
        family: Family,
    }
    Words::try_parse_from(words.split_whitespace()).map_err(parse::one_line)?.family.recipes()
}
