//! `wintable col divide` and `connect4 divide`, and the `work` and `join` that follow them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use wintable_base::division::Divisible;
use wintable_base::workers::Workers;
use wintable_base::{Error, ErrorKind, Player, Result, refuse};
use wintable_batch::rounds::{Joined, Pace, Rounds};
use wintable_col::solver::Engine;
use wintable_col::{Position, State};
use wintable_connect4::Board;
use wintable_connect4::notation::format_moves;
use wintable_graph::Graph;
use wintable_store::{RequestRecord, write_file};

use super::board::BoardArgs;
use super::flags::Flags;
use super::graphs::GraphArgs;
use super::terminal::seconds;
use super::{Action, Ending, print};
use crate::Resources;
use crate::request::{Caller, ColStart, normalise};

const COL: &str = "col divide";
const CONNECT4: &str = "connect4 divide";
/// The first step searches next to nothing.
const PLANNING_BYTES: usize = 64 << 20;
static PLANNER: Workers = Workers::new(1);

fn rounds<'a>(folder: &'a Path, caller: &'a Caller) -> Rounds<'a> {
    Rounds { folder, console: &caller.console, normalise }
}

#[derive(Debug, clap::Args)]
struct PlanArgs {
    /// The most jobs in a round
    #[arg(long, global = true, value_name = "N", default_value_t = 64)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Pace::MOST_JOBS as i64))]
    jobs: u16,
    /// The most time that a job searches
    #[arg(long, global = true, value_name = "SECONDS", default_value = "600")]
    #[arg(value_parser = seconds)]
    seconds: Duration,
    /// The time for planning the first round; past it, nothing is written
    #[arg(long, global = true, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    timeout: Duration,
    /// The folder that the jobs share. If it holds this position already, the search goes on
    #[arg(long, short, global = true, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

impl PlanArgs {
    fn begin(
        &self,
        command: &str,
        columns: impl IntoIterator<Item = (&'static str, String)>,
        solver: &mut dyn Divisible,
        caller: &Caller,
    ) -> Result<Ending> {
        let Some(folder) = &self.output else { refuse!("name the jobs' folder, as in -o search") };
        let options = columns.into_iter().map(|(name, cell)| (name.to_owned(), vec![cell])).collect();
        let (position, pace) = (
            RequestRecord { command: command.to_owned(), options },
            Pace { jobs: self.jobs.into(), time: self.seconds },
        );
        match rounds(folder, caller).begin(&position, solver, pace) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                caller.console.tell(format_args!(
                    "planning ran out of time after {} s, so nothing is written: it needs the value of each \
                     component but the largest, which a longer --timeout may find",
                    self.timeout.as_secs_f64()
                ));
                Ok(Ending::Incomplete)
            }
            result => result.map(|()| Ending::Done),
        }
    }
}

/// Plan the search for one position's winner as rounds of jobs, for `wintable work` and `wintable join`
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable col divide grid --rows 7 --cols 7 --jobs 16 --seconds 5 -o 7x7")]
pub(super) struct ColArgs {
    #[command(flatten)]
    graphs: GraphArgs,
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    start: Flags<ColStart>,
}

impl Action for ColArgs {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let mut entries = self.graphs.open(&self.start, &[], caller.notices())?.entries;
        let (Some(mut entry), None) = (entries.next().transpose()?, entries.next().transpose()?) else {
            refuse!("`col divide` takes exactly one graph; for several, give `col table` a --shard")
        };
        let position = entry.position();
        let reserved = |player| {
            let own = position.tints().filter(|&(_, owner)| owner == player);
            own.map(|(vertex, _)| vertex.to_string()).collect::<Vec<_>>().join(" ")
        };
        let columns = [
            ("graph", position.graph().to_graph6()),
            ("code", position.state().code()),
            ("only_p1", reserved(Player::P1)),
            ("only_p2", reserved(Player::P2)),
            ("to_move", position.to_move().name().to_owned()),
        ];
        let (solver, context) = (
            wintable_col::solver::Solver::new(Engine::Fast, PLANNING_BYTES),
            PLANNER.context(Some(self.plan.timeout)),
        );
        self.plan.begin(COL, columns, &mut *solver.divided(&position, &context), caller)
    }
}

/// The position that `col divide` has put in the plan. A job prepares it as the planner did.
fn col_position(graph: &Graph, cell: impl Fn(&str) -> String) -> Result<Position<'_>> {
    let mut tints = Vec::new();
    for (column, player) in [("only_p1", Player::P1), ("only_p2", Player::P2)] {
        for vertex in cell(column).split_whitespace() {
            tints.push((wintable_col::notation::vertex(graph, vertex)?, player));
        }
    }
    Position::set_up(graph, State::from_code(&cell("code"))?.tokens(), tints, Some(cell("to_move").parse()?))
}

/// Plan the search for one position's winner as rounds of jobs, for `wintable work` and `wintable join`
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable connect4 divide --size 8x6 --jobs 16 --seconds 5 -o 8x6")]
pub(super) struct Connect4Args {
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    start: BoardArgs,
}

impl Action for Connect4Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let (moves, board) = self.start.read_game(&caller.notices())?;
        let moves = if moves.is_empty() { "-".to_owned() } else { format_moves(&moves, false) };
        let (solver, context) = (
            wintable_connect4::solver::Solver::new(PLANNING_BYTES),
            PLANNER.context(Some(self.plan.timeout)),
        );
        let columns = [("board_size", board.size().to_string()), ("moves", moves)];
        self.plan.begin(CONNECT4, columns, &mut *solver.divided(board, &context), caller)
    }
}

/// Do one job of the present round of a divided search
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable connect4 divide --size 5x4 -o 5x4\n  wintable work 5x4 --job 0")]
pub(super) struct WorkArgs {
    /// The folder that `col divide` or `connect4 divide` wrote
    folder: PathBuf,
    /// The job, counted from 0
    #[arg(long, value_name = "I")]
    job: usize,
    #[command(flatten)]
    resources: Flags<Resources>,
}

impl Action for WorkArgs {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let (budget, rounds) = (self.resources.budget()?, rounds(&self.folder, caller));
        rounds.work(self.job, &|position, time, task| {
            let cell = |name: &str| position.options.get(name).map(|cell| cell.concat()).unwrap_or_default();
            Workers::new(budget.threads).run(|workers| {
                if position.command == COL {
                    let (graph, context) = (Graph::from_graph6(&cell("graph"))?, workers.context(Some(time)));
                    if graph.vertex_count() > 128 {
                        budget.with_large_items().limit_threads_for_large_items(workers, &caller.notices());
                    }
                    let solver =
                        wintable_col::solver::Solver::new(Engine::Fast, budget.with_large_items().solver());
                    task(&mut *solver.divided(&col_position(&graph, cell)?, &context), &context)
                } else {
                    // A question holds its whole position, so a job needs only the size.
                    let (board, context) =
                        (Board::new(cell("board_size").parse()?), workers.context(Some(time)));
                    let solver = wintable_connect4::solver::Solver::new(budget.solver());
                    task(&mut *solver.divided(board, &context), &context)
                }
            })?
        })?;
        Ok(Ending::Done)
    }
}

/// End a round of a divided search, and print how many jobs the next one has: 0 once the winner is known
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  wintable connect4 divide --size 5x4 -o 5x4\n  wintable work 5x4 --job 0\n  wintable join 5x4"
)]
pub(super) struct JoinArgs {
    /// The folder that `col divide` or `connect4 divide` wrote
    folder: PathBuf,
    /// Replace winner.csv even if it is edited; the search is kept
    #[arg(long)]
    restart: bool,
}

impl Action for JoinArgs {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let jobs = match rounds(&self.folder, caller).join()? {
            Joined::NextRound { jobs } => jobs,
            Joined::Finished { position, answer } => {
                self.write_winner(&position, &answer, caller).map(|()| 0)?
            }
        };
        print(format_args!("{jobs}\n")).map(|()| Ending::Done)
    }
}

impl JoinArgs {
    /// Writes a table of one row. The options of `position` are the columns that name it.
    fn write_winner(&self, position: &RequestRecord, winner: &str, caller: &Caller) -> Result<()> {
        let (mut table, columns) = (csv::Writer::from_writer(Vec::new()), &position.options);
        let row = columns.values().map(|values| values.join(" ")).chain([winner.to_owned()]);
        let written = table.write_record(columns.keys().map(String::as_str).chain(["winner"]));
        written.and_then(|()| table.write_record(row)).map_err(Error::failure)?;
        let (path, text) = (self.folder.join("winner.csv"), table.into_inner().map_err(Error::failure)?);
        let name = path.display();
        if !self.restart && std::fs::read(&path).is_ok_and(|old| !old.is_empty() && old != text) {
            refuse!(
                "{name} is not as `join` writes it, with the winner {winner}: move it away, or add --restart to replace it"
            );
        }
        write_file(&path, &text)?;
        caller.console.tell(format_args!("{}: winner {winner}, written to {name}", self.folder.display()));
        Ok(())
    }
}
