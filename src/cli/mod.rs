//! The command line: flags become typed requests here, and no game logic lives here.

mod board;
mod check;
mod col_analyse;
mod col_explain;
mod col_graphs;
mod col_play;
mod col_prove;
mod completions;
mod connect4_analyse;
mod connect4_book;
mod connect4_play;
mod connect4_prove;
mod flags;
mod graphs;
mod merge;
mod mistakes;
mod picture_file;
mod report;
mod rounds;
mod run;
mod table;
mod terminal;
pub(crate) mod words;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use wintable_base::workers::STACK_BYTES;
use wintable_base::{Error, ErrorKind, Result};
use wintable_batch::{Console, Coverage, Interrupt, Totals};

use self::table::TableCommand;
use crate::request::Caller;
use crate::tables::{
    ColNodes, ColVerification, ColWinners, Connect4Openings, Connect4Positions, Connect4Review,
    Connect4Sample, Connect4Tournament,
};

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
    Check(check::Args),
    Merge(merge::Args),
    Work(rounds::WorkArgs),
    Join(rounds::JoinArgs),
    Report(report::Args),
    Completions(completions::Args),
    Man(completions::ManArgs),
}

#[derive(Debug, clap::Subcommand)]
enum Col {
    Table(table::Args<ColWinners>),
    Verify(table::Args<ColVerification>),
    Prove(col_prove::Args),
    Divide(rounds::ColArgs),
    Analyse(col_analyse::Args),
    Explain(col_explain::Args),
    Play(col_play::Args),
    Nodes(table::Args<ColNodes>),
    Graphs(col_graphs::Args),
}

#[derive(Debug, clap::Subcommand)]
enum Connect4 {
    Openings(table::Args<Connect4Openings>),
    Solve(table::Args<Connect4Positions>),
    Sample(table::Args<Connect4Sample>),
    Analyse(connect4_analyse::Args),
    Prove(connect4_prove::Args),
    Divide(rounds::Connect4Args),
    Play(connect4_play::Args),
    Review(table::Args<Connect4Review>),
    Tournament(table::Args<Connect4Tournament>),
    Book(connect4_book::Args),
}

/// A command with all of its flags.
trait Action {
    fn run(&self, caller: &Caller) -> Result<Ending>;

    fn as_table(&self) -> Option<&TableCommand> {
        None
    }
}

impl Command {
    fn action(&self) -> &dyn Action {
        match self {
            Self::Run(args) => args,
            Self::Check(args) => args,
            Self::Merge(args) => args,
            Self::Work(args) => args,
            Self::Join(args) => args,
            Self::Report(args) => args,
            Self::Completions(args) => args,
            Self::Man(args) => args,

            Self::Col(Col::Table(args)) => &args.0,
            Self::Col(Col::Verify(args)) => &args.0,
            Self::Col(Col::Prove(args)) => args,
            Self::Col(Col::Divide(args)) => args,
            Self::Col(Col::Analyse(args)) => args,
            Self::Col(Col::Explain(args)) => args,
            Self::Col(Col::Play(args)) => args,
            Self::Col(Col::Nodes(args)) => &args.0,
            Self::Col(Col::Graphs(args)) => args,

            Self::Connect4(Connect4::Openings(args)) => &args.0,
            Self::Connect4(Connect4::Solve(args)) => &args.0,
            Self::Connect4(Connect4::Sample(args)) => &args.0,
            Self::Connect4(Connect4::Analyse(args)) => args,
            Self::Connect4(Connect4::Prove(args)) => args,
            Self::Connect4(Connect4::Divide(args)) => args,
            Self::Connect4(Connect4::Play(args)) => args,
            Self::Connect4(Connect4::Review(args)) => &args.0,
            Self::Connect4(Connect4::Tournament(args)) => &args.0,
            Self::Connect4(Connect4::Book(args)) => args,
        }
    }
}

/// How a command that met no error ends; the more serious comes later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Ending {
    Done,
    /// Some answers are unknown, or some inputs were skipped.
    Incomplete,
    Contradicted,
}

impl Ending {
    fn of_proof(coverage: Coverage) -> Self {
        if coverage == Coverage::Whole { Self::Done } else { Self::Incomplete }
    }

    /// Tells the user what a table lacks.
    fn of_table(Totals { unknown, skipped, .. }: Totals, caller: &Caller) -> Self {
        if unknown > 0 {
            caller.console.tell(format_args!(
                "rows that ran out of time: {unknown}; a longer --timeout may solve them"
            ));
        }
        if skipped > 0 {
            caller.console.tell(format_args!("bad inputs that were skipped: {skipped}"));
        }
        if unknown + skipped > 0 { Self::Incomplete } else { Self::Done }
    }
}

/// Runs the `wintable` command with this process's arguments.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect()).into()
}

/// Runs the command with these words, the first of which is its name, and returns its exit code.
pub fn run(words: Vec<OsString>) -> u8 {
    wintable_batch::fit_address_space();
    // The main thread's own stack is too small for a deep search.
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| execute(words));
    // Under a limit on address space, the budget knows what is needed.
    let explain = |cause| {
        let other = || Error::failure(format!("cannot start a thread: {cause}"));
        wintable_batch::Budget::new(None, None).err().unwrap_or_else(other)
    };
    let result = thread.map_err(explain).and_then(|thread| {
        thread.join().unwrap_or_else(|_| Err(Error::failure("an internal fault; please report it")))
    });
    match result {
        Ok(Ending::Done) => 0,
        Ok(Ending::Contradicted) => 1,
        Ok(Ending::Incomplete) => 3,
        Err(error) => report_error(&error),
    }
}

fn execute(words: Vec<OsString>) -> Result<Ending> {
    let cli = Cli::try_parse_from(graphs::spell_out_strip(words)).map_err(mistakes::show_help_or_refuse)?;
    let console = if cli.quiet { Console::default() } else { Console::on_standard_error() };
    let interrupt =
        Interrupt::by_signals().map_err(|cause| Error::failure(format!("cannot handle signals: {cause}")))?;
    let rules = [wintable_col::solver::RULES, wintable_connect4::solver::RULES];
    wintable_base::rules::watch(&rules, || cli.command.action().run(&Caller { console, interrupt }))
}

/// Prints the error and returns its exit code.
fn report_error(error: &Error) -> u8 {
    let (code, heading) = match error.kind() {
        ErrorKind::ClosedPipe => return 0,
        ErrorKind::Input => (2, "error: "),
        ErrorKind::Interrupted => (Interrupt::EXIT_CODE, ""),
        _ => (1, "error: "),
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

/// [`print`] for a command that has more to do or to tell by its exit code, even if the reader has left.
fn print_regardless(text: impl std::fmt::Display) -> Result<()> {
    print(text).or_else(|error| if error.kind() == ErrorKind::ClosedPipe { Ok(()) } else { Err(error) })
}
