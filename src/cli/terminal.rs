//! What `analyse` and `play` share between the games: their flags, and the real terminal.

use std::io::{IsTerminal, stderr, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value as Json, json};
use wintable_base::parameters::{Parameter, Parameters, Value};
use wintable_base::{Result, refuse};
use wintable_batch::Status;

use super::flags::Flags;
use super::picture_file::PictureFile;
use super::{print, print_regardless};
use crate::Resources;
use crate::analysis::{Detail, Part, Unfolding};
use crate::play::{Ending, Seat, Terminal};
use crate::request::Caller;

pub(super) fn seconds(text: &str) -> Result<Duration> {
    Duration::read(text.as_ref())
}

/// Whether to colour what goes to this stream. See <https://no-color.org>.
pub(super) fn wants_colour(stream: impl IsTerminal) -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    stream.is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
}

#[derive(Clone, Debug, clap::Args)]
pub(super) struct AnalyseArgs {
    /// Write a JSON object on a line, for scripts
    #[arg(long, global = true)]
    pub json: bool,
    /// Also draw the position into FILE
    #[arg(long, global = true, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Leave out all answers, for a handout
    #[arg(long, global = true, conflicts_with = "strategy")]
    blank: bool,
    /// Leave out the answers that need the solver
    #[arg(long, global = true)]
    no_solve: bool,
    /// The seed of --strategy random
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub play_seed: u64,
    #[command(flatten)]
    pub resources: Flags<TimedResources>,
}

/// [`Resources`] with `--timeout`.
#[derive(Clone, Debug, Default)]
pub(super) struct TimedResources(pub Resources);

impl Parameters for TimedResources {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let [threads, memory, mut timeout] = self.0.parameters_with_timeout();
        timeout.help = "The time for each position; past it, the answers found so far are given";
        vec![threads, memory, timeout]
    }
}

impl AnalyseArgs {
    pub fn ending(is_complete: bool, caller: &Caller) -> super::Ending {
        if is_complete {
            return super::Ending::Done;
        }
        caller.console.tell("some answers ran out of time; a longer --timeout may find them");
        super::Ending::Incomplete
    }

    pub fn detail(&self) -> Detail {
        Detail::new(self.blank, self.no_solve)
    }

    pub fn status(&self, caller: &Caller) -> Status {
        let hint = match self.detail() {
            Detail::Solved => {
                "still working; --no-solve leaves out the exact answers, and --timeout bounds them"
            }
            _ => "still working; --timeout bounds the time",
        };
        Status::new(&caller.console, Some(hint))
    }

    /// Works out an analysis, and prints each part of its text as soon as that is known. Returns whether every
    /// answer was found in time.
    pub fn unfold(&self, title: &str, analysis: &mut impl Unfolding, status: &Status) -> Result<bool> {
        let (step, mut is_complete) = (status.step(title), true);
        // The advice is usually quick, so the solver must not use up its time.
        let advises_first = self.resources.0.timeout.is_some();
        let mut is_solver_stopped = false;
        for part in Part::ALL {
            if part == if advises_first { Part::Winner } else { Part::Advice } {
                is_complete &= analysis.advise().is_ok();
            }
            is_solver_stopped = is_solver_stopped || analysis.solve(part, status).is_err();
            if !self.json {
                self.print(analysis.text(part))?;
            }
        }
        drop(step);
        if self.json {
            self.print(format_args!("{}\n", analysis.json()))?;
        }
        Ok(is_complete && !is_solver_stopped)
    }

    /// A picture is drawn even if nobody reads the text.
    pub fn print(&self, text: impl std::fmt::Display) -> Result<()> {
        if self.draws() { print_regardless(text) } else { print(text) }
    }

    pub fn draws(&self) -> bool {
        self.svg.is_some()
    }

    pub fn open_svg(&self, inputs: &[PathBuf]) -> Result<Option<PictureFile>> {
        self.svg.as_deref().map(|path| PictureFile::open(path, inputs)).transpose()
    }
}

#[derive(Clone, Debug, clap::Args)]
pub(super) struct PlayArgs {
    /// Stop after N more moves
    #[arg(long, global = true, value_name = "N")]
    pub max_moves: Option<usize>,
    /// Write only the moves and the winner, as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// The seed of the `random` player
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub play_seed: u64,
    /// The time for each move of a program; past it, the game stops
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    pub resources: Flags<Resources>,
}

impl PlayArgs {
    /// Under `--json` the game is shown on standard error, and only if a human plays.
    pub fn terminal<S>(&self, seats: &[Seat<S>], inputs: &[PathBuf], caller: &Caller) -> Result<Terminal> {
        let human = seats.iter().any(|seat| matches!(seat, Seat::Human));
        if human && inputs.iter().any(|input| input == Path::new("-")) {
            refuse!("a human's moves come from standard input, so the position cannot: put it in a file");
        }
        let (screen, colour): (Box<dyn std::io::Write>, _) = match (self.json, human) {
            (false, _) => (Box::new(stdout()), wants_colour(stdout())),
            (true, true) => (Box::new(stderr()), wants_colour(stderr())),
            (true, false) => (Box::new(std::io::sink()), false),
        };
        let status = Status::new(&caller.console, Some("--timeout bounds the time for each move"));
        Ok(Terminal { screen, colour, timeout: self.timeout, status })
    }

    pub fn ending(ending: Ending) -> super::Ending {
        if ending == Ending::OutOfTime { super::Ending::Incomplete } else { super::Ending::Done }
    }

    pub fn report(
        &self,
        moves: impl FnOnce() -> Json,
        winner: Option<&str>,
        ending: Ending,
        review: Option<Json>,
    ) -> Result<()> {
        if !self.json {
            return Ok(());
        }
        let mut game = json!({"moves": moves(), "winner": winner, "ending": ending});
        if let Some(review) = review {
            game["review"] = review;
        }
        print(format_args!("{game}\n"))
    }
}
