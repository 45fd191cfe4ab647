//! `wintable col analyse`

use wintable_base::feed::Feed;
use wintable_base::workers::Workers;
use wintable_base::{Result, refuse};
use wintable_col::State;
use wintable_col::solver::{Engine, Solver};
use wintable_col::strategy::{Strategist, Strategy};
use wintable_drawing::col as drawing;
use wintable_rows::col::GraphSource;

use super::flags::{Flags, choice};
use super::graphs::GraphArgs;
use super::terminal::AnalyseArgs;
use super::{Action, Ending, print};
use crate::analysis::Detail;
use crate::analysis::col::{Analysis, Conversion};
use crate::request::{Caller, ColStart, Graphs};

/// The most graphs in one picture.
const MAX_DRAWN: usize = 100;

/// The moves, the winner, the value and the best play of a position
///
/// Without a graph, it converts between --state and --code.
#[derive(Debug, clap::Args)]
#[command(visible_alias = "analyze")]
#[command(after_help = "Example:\n  wintable col analyse cycle --n 8 --state '{0:1,3:2}'")]
pub(super) struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    /// Add the move of successor, leaves, nearest, pairing, heuristic:D, perfect or random, and its scores
    #[arg(long, global = true, value_name = "NAME")]
    strategy: Option<Strategy>,
    /// How to search; all give the same answers
    #[arg(long, global = true, value_parser = choice::<Engine>(), ignore_case = true, default_value = "fast")]
    engine: Engine,
    #[command(flatten)]
    shared: AnalyseArgs,
    #[command(flatten)]
    start: Flags<ColStart>,
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let ColStart { state, code, last, play, only_p1, only_p2, .. } = &*self.start;
        let names_vertices = [last, play, only_p1, only_p2].into_iter().any(Option::is_some);
        let needs_graph = names_vertices || self.strategy.is_some() || self.shared.draws();
        let is_complete = match (state, code) {
            (Some(state), _) if !self.graphs.is_given() && !needs_graph => {
                self.convert("--state", state.parse()).map(|()| true)
            }
            (_, Some(code)) if !self.graphs.is_given() && !needs_graph => {
                self.convert("--code", State::from_code(code)).map(|()| true)
            }
            _ => {
                let budget = self.shared.resources.0.budget()?.with_reader().with_large_items();
                let mut graphs = Graphs::clone(&self.graphs);
                graphs.read_within(&budget);
                let source = graphs.open(&self.start, &[], caller.notices())?;
                let solver = Solver::new(self.engine, budget.solver());
                Workers::new(budget.threads).run(|workers| {
                    let limit_threads = || budget.limit_threads_for_large_items(workers, &caller.notices());
                    self.analyse(source, &solver, workers, &limit_threads, caller)
                })?
            }
        }?;
        Ok(AnalyseArgs::ending(is_complete, caller))
    }
}

impl Args {
    fn convert(&self, flag: &str, state: Result<State>) -> Result<()> {
        let conversion = state
            .and_then(|state| Conversion::new(state, self.start.to_move))
            .map_err(|error| error.at(flag))?;
        if self.shared.json { print(format_args!("{}\n", conversion.json())) } else { print(conversion) }
    }

    /// Returns whether every answer was found in time.
    fn analyse(
        &self,
        source: GraphSource,
        solver: &Solver,
        workers: &Workers,
        limit_threads: &dyn Fn(),
        caller: &Caller,
    ) -> Result<bool> {
        let (detail, mut svg) = (self.shared.detail(), self.shared.open_svg(&source.files)?);
        let mut entries = source.entries;
        if svg.is_some() {
            let first: Vec<_> = entries.take(MAX_DRAWN + 1).collect();
            if first.len() > MAX_DRAWN {
                refuse!("--svg draws at most {MAX_DRAWN} graphs");
            }
            entries = Feed::singly(first.into_iter());
        }
        let adviser =
            self.strategy.map(|strategy| Strategist { strategy, seed: Some(self.shared.play_seed), solver });
        let (mut pictures, mut has_tints, mut is_complete) = (Vec::new(), false, true);
        let status = self.shared.status(caller);
        for (id, entry) in entries.enumerate() {
            let mut entry = entry?;
            if entry.is_large() {
                limit_threads();
            }
            let (title, game) = (entry.title(), entry.game());
            has_tints |= game.position().tints().len() > 0;
            let context = workers.context(self.shared.resources.0.timeout);
            if id > 0 && !self.shared.json {
                self.shared.print("\n")?;
            }
            let mut analysis = Analysis::new(&title, game, detail, adviser, solver, &context);
            is_complete &= self.shared.unfold(&title, &mut analysis, &status)?;
            if let Some(svg) = &mut svg {
                svg.note(analysis.bare_picture());
                pictures.push(analysis.picture());
            }
        }
        if let Some(svg) = svg {
            svg.write(&drawing::sheet(&pictures, detail == Detail::Solved, has_tints), is_complete, caller)?;
        }
        Ok(is_complete)
    }
}
