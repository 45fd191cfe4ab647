//! `wintable col prove`

use std::path::PathBuf;

use wintable_base::Result;

use super::flags::Flags;
use super::graphs::GraphArgs;
use super::terminal::TimedResources;
use super::{Action, Ending};
use crate::proofs::col::ProofRequest;
use crate::request::{Caller, ColStart, Graphs};

/// Write a proof of who wins each graph or position, which `wintable check` verifies
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable col prove grid --rows 5 --cols 7 -o 5x7.proof")]
#[command(mut_arg("timeout", |flag| flag.help("The time for each graph; past it, the graph gets no claim")))]
pub(super) struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    /// Prove the game value too
    #[arg(long, global = true)]
    value: bool,
    /// If the player to move wins, also prove who wins after each move
    #[arg(long, global = true)]
    winning_moves: bool,
    /// Also prove the value after each move
    #[arg(long, global = true)]
    move_values: bool,
    /// Where the proof goes
    #[arg(long, short, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    start: Flags<ColStart>,
    #[command(flatten)]
    resources: Flags<TimedResources>,
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let request = ProofRequest {
            graphs: Graphs::clone(&self.graphs),
            start: ColStart::clone(&self.start),
            value: self.value,
            winning_moves: self.winning_moves,
            move_values: self.move_values,
            resources: self.resources.0,
        };
        request.write(self.output.as_deref(), caller).map(Ending::of_proof)
    }
}
