//! The command line: flags become requests here, and no game logic lives here.

mod col_analyse;
mod col_graphs;
mod col_nodes;
mod col_play;
mod col_table;
mod col_verify;
mod completions;
mod connect4_analyse;
mod connect4_book;
mod connect4_openings;
mod connect4_play;
mod connect4_solve;
mod connect4_tournament;
mod families;
mod features;
mod flags;
mod graphs;
mod input;
pub(crate) mod library;
mod merge;
mod parse;
mod report;
mod run;
mod starts;
mod study_words;
mod terminal;

use std::io::Write;
use std::process::ExitCode;

use crate::batch::{Job, Totals, interrupt};
use crate::crew::STACK_BYTES;
use crate::error::{Error, ErrorKind, Result};
use crate::notice::{self, notice};
use crate::table::Request;

/// Exact win tables for the games Col and Connect 4
#[derive(Debug, clap::Parser)]
#[command(name = "wintable", version, max_term_width = 110)]
#[command(after_help = "Example:\n  wintable col table cycle --n 3..12")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// No progress and no notices
    #[arg(long, short, global = true, display_order = 900)]
    quiet: bool,
}

#[derive(Debug, clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "a process has just one")]
enum Command {
    Run(run::Args),
    /// The game Col, on any graph
    #[command(subcommand, after_help = "Example:\n  wintable col table star --n 4..9 --winning-moves")]
    Col(Col),
    /// The game Connect 4, on any board size
    #[command(subcommand, visible_alias = "c4")]
    #[command(after_help = "Example:\n  wintable connect4 openings --size 5x4 --plies 0..1")]
    Connect4(Connect4),
    Merge(merge::Args),
    Report(report::Args),
    Completions(completions::Args),
    Man(completions::ManArgs),
}

#[derive(Debug, clap::Subcommand)]
enum Col {
    Table(col_table::Args),
    Verify(col_verify::Args),
    Analyse(col_analyse::Args),
    Play(col_play::Args),
    Nodes(col_nodes::Args),
    Graphs(col_graphs::Args),
}

#[derive(Debug, clap::Subcommand)]
enum Connect4 {
    Openings(connect4_openings::Args),
    Solve(connect4_solve::Args),
    Analyse(connect4_analyse::Args),
    Play(connect4_play::Args),
    Tournament(connect4_tournament::Args),
    Book(connect4_book::Args),
}

/// A command that writes a table, and so may stand in a study.
trait TableCommand {
    /// Checks the request, and solves nothing yet.
    fn job(&self, request: Request) -> Result<Job>;
}

/// Any other command.
trait Action {
    fn run(&self) -> Result<Ending>;
}

enum Task<'a> {
    Table(&'a dyn TableCommand),
    Action(&'a dyn Action),
}

impl Command {
    fn task(&self) -> Task<'_> {
        match self {
            Self::Run(args) => Task::Action(args),
            Self::Merge(args) => Task::Action(args),
            Self::Report(args) => Task::Action(args),
            Self::Completions(args) => Task::Action(args),
            Self::Man(args) => Task::Action(args),

            Self::Col(Col::Table(args)) => Task::Table(args),
            Self::Col(Col::Verify(args)) => Task::Table(args),
            Self::Col(Col::Analyse(args)) => Task::Action(args),
            Self::Col(Col::Play(args)) => Task::Action(args),
            Self::Col(Col::Nodes(args)) => Task::Table(args),
            Self::Col(Col::Graphs(args)) => Task::Action(args),

            Self::Connect4(Connect4::Openings(args)) => Task::Table(args),
            Self::Connect4(Connect4::Solve(args)) => Task::Table(args),
            Self::Connect4(Connect4::Analyse(args)) => Task::Action(args),
            Self::Connect4(Connect4::Play(args)) => Task::Action(args),
            Self::Connect4(Connect4::Tournament(args)) => Task::Table(args),
            Self::Connect4(Connect4::Book(args)) => Task::Action(args),
        }
    }
}

/// How a command that met no error ends; the more serious comes later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Ending {
    Done,
    /// A table has unknown or skipped rows.
    Incomplete,
    Contradicted,
}

impl Ending {
    /// Tells the user what a table lacks.
    fn of_table(Totals { unknown, skipped, .. }: Totals) -> Self {
        if unknown > 0 {
            notice!("rows that ran out of time: {unknown}; a longer --timeout may solve them");
        }
        if skipped > 0 {
            notice!("bad inputs that were skipped: {skipped}");
        }
        if unknown + skipped > 0 { Self::Incomplete } else { Self::Done }
    }
}

/// Runs the `wintable` command with this process's arguments.
pub fn main() -> ExitCode {
    // The main thread's own stack is too small for a deep search.
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(execute);
    let result = thread.map_err(Error::failure).and_then(|thread| {
        thread.join().unwrap_or_else(|_| Err(Error::failure("an internal fault; please report it")))
    });
    ExitCode::from(match result {
        Ok(Ending::Done) => 0,
        Ok(Ending::Contradicted) => 1,
        Ok(Ending::Incomplete) => 3,
        Err(error) => report_error(&error),
    })
}

fn execute() -> Result<Ending> {
    let (cli, request) = parse::parse(std::env::args_os()).map_err(parse::show_help_or_refuse)?;
    notice::set_quiet(cli.quiet);
    interrupt::install().map_err(|cause| Error::failure(format!("cannot handle signals: {cause}")))?;
    match cli.command.task() {
        Task::Table(table) => table.job(request)?.run().map(Ending::of_table),
        Task::Action(action) => action.run(),
    }
}

/// Prints the error and returns its exit code.
fn report_error(error: &Error) -> u8 {
    let (code, heading) = match error.kind() {
        ErrorKind::ClosedPipe => return 0,
        ErrorKind::Failure => (1, "error: "),
        ErrorKind::Input => (2, "error: "),
        ErrorKind::Interrupted => (interrupt::EXIT_CODE, ""),
    };
    let _ = writeln!(std::io::stderr(), "{heading}{error}");
    code
}

/// Prints on standard output. Unlike `print!`, it does not panic on a closed pipe.
fn print(text: impl std::fmt::Display) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    write!(stdout, "{text}")
        .and_then(|()| stdout.flush())
        .map_err(|cause| Error::writing("standard output", cause))
}
