//! The commands that write a table. Their flags are the parameters of the typed request.

use std::marker::PhantomData;
use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command};
use wintable_base::Result;
use wintable_base::parameters::Given;
use wintable_batch::Totals;

use super::{Action, Ending, flags, graphs};
use crate::request::{Caller, Question, TableRequest};

/// The command for the kind of table `Kind`.
#[derive(Debug)]
pub(super) struct Args<Kind>(pub TableCommand, PhantomData<Kind>);

#[derive(Debug)]
pub(super) struct TableCommand {
    request: TableRequest,
    given: Given,
    output: Option<PathBuf>,
}

impl TableCommand {
    fn describe(mut command: Command, question: Question) -> Command {
        let about = question.as_kind().about();
        if question.as_kind().graphs().is_some() {
            command = graphs::add_families(command);
        }
        let output = Arg::new("output").long("output").short('o').global(true).value_name("FILE");
        let help = "Where the table goes; a file is resumable, compressed if it ends in .gz, and Parquet if in .parquet [default: standard output]";
        flags::add_global(command, &mut TableRequest::new(question))
            .arg(output.value_parser(clap::value_parser!(PathBuf)).help(help))
            .about(about.help)
            .after_help(format!("Example:\n  {}", about.example))
    }

    fn read(mut matches: &ArgMatches, question: Question) -> Result<Self, clap::Error> {
        let mut request = TableRequest::new(question);
        if let Some(graphs) = request.question.as_kind_mut().graphs_mut() {
            matches = graphs::choose_family(graphs, matches);
        }
        let given = flags::fill(&mut request, matches)?;
        Ok(Self { request, given, output: matches.get_one("output").cloned() })
    }

    pub fn write(&self, caller: &Caller) -> Result<Totals> {
        self.request.job(self.output.as_deref(), &self.given, caller)?.run()
    }
}

impl Action for TableCommand {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        self.write(caller).map(|totals| Ending::of_table(totals, caller))
    }

    fn as_table(&self) -> Option<&Self> {
        Some(self)
    }
}

impl<Kind: Default + Into<Question>> clap::Args for Args<Kind> {
    fn augment_args(command: Command) -> Command {
        TableCommand::describe(command, Kind::default().into())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<Kind: Default + Into<Question>> clap::FromArgMatches for Args<Kind> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        TableCommand::read(matches, Kind::default().into()).map(|command| Self(command, PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}
