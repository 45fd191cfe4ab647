//! `wintable connect4 analyse`

use wintable_base::Result;
use wintable_base::workers::Workers;
use wintable_connect4::agent::{Agent, Strategy};
use wintable_connect4::heuristic::parse_weights;
use wintable_connect4::heuristic::segment::Weights;

use super::board::BoardArgs;
use super::flags::Flags;
use super::terminal::{AnalyseArgs, wants_colour};
use super::{Action, Ending};
use crate::analysis::connect4::{Analysis, Question};
use crate::request::{BookChoice, Caller};

/// The score of each column, the best play, and the heuristics of a position
#[derive(Debug, clap::Args)]
#[command(visible_alias = "analyze")]
#[command(after_help = "Example:\n  wintable connect4 analyse 212343644557 --strategy minimax:3")]
pub(super) struct Args {
    /// Add the move of perfect, random, greedy, minimax:D or negamax:D, and its scores
    #[arg(long, value_name = "PLAYER")]
    strategy: Option<Strategy>,
    /// Have its min-max try every move, which is slower and gives the same
    #[arg(long, requires = "strategy")]
    unpruned: bool,
    /// Add the score of every segment
    #[arg(long, conflicts_with = "blank")]
    segments: bool,
    /// What 1, 2 and 3 tokens score in a segment; a --strategy names its own
    #[arg(long, value_name = "A/B/C", default_value = "1/2/3", value_parser = parse_weights, allow_hyphen_values = true)]
    weights: Weights,
    /// Give the open columns and the heuristics of a --board that no game reaches
    #[arg(long, requires = "board", conflicts_with_all = ["moves", "strategy"])]
    unchecked: bool,
    #[command(flatten)]
    shared: AnalyseArgs,
    #[command(flatten)]
    start: BoardArgs,
    #[command(flatten)]
    book: Flags<BookChoice>,
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let board = match self.unchecked {
            true => self.start.start(true, &caller.notices())?,
            false => self.start.read(&caller.notices())?.2,
        };
        let question = Question {
            board,
            reachable: !self.unchecked,
            detail: self.shared.detail(),
            weights: self.weights,
            list_segments: self.segments,
            zero_based: self.start.zero_based,
            colour: wants_colour(std::io::stdout()),
        };
        let inputs: Vec<_> = self.start.board.clone().into_iter().chain(self.book.path()).collect();
        let (budget, svg) = (self.shared.resources.0.budget()?, self.shared.open_svg(&inputs)?);
        let solver = self.book.player(budget.solver(), board.size())?;
        let (seed, unpruned) = (self.shared.play_seed, self.unpruned);
        let adviser = self.strategy.map(|strategy| Agent { strategy, seed, unpruned, solver: &solver });
        Workers::new(budget.threads).run(|workers| {
            let context = workers.context(self.shared.resources.0.timeout);
            let mut analysis = Analysis::new(question, adviser, &solver, &context);
            let title = format!("{} at ply {}", board.size(), board.ply());
            let is_complete = self.shared.unfold(&title, &mut analysis, &self.shared.status(caller))?;
            if let Some(mut svg) = svg {
                svg.note(analysis.bare_picture());
                svg.write(&analysis.svg(), is_complete, caller)?;
            }
            Ok(AnalyseArgs::ending(is_complete, caller))
        })?
    }
}
