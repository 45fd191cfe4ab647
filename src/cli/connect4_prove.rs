//! `wintable connect4 prove`

use std::path::PathBuf;

use wintable_base::Result;

use super::board::BoardArgs;
use super::flags::Flags;
use super::terminal::TimedResources;
use super::{Action, Ending};
use crate::proofs::connect4::ProofRequest;
use crate::request::Caller;

/// Write a proof of who wins a position, which `wintable check` verifies
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable connect4 prove --size 6x4 --exact -o 6x4.proof")]
#[command(mut_arg("timeout", |flag| flag.help("The time for solving and proving; past it, nothing is written")))]
pub(super) struct Args {
    /// Prove the score too
    #[arg(long)]
    exact: bool,
    /// Where the proof goes
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    start: BoardArgs,
    #[command(flatten)]
    resources: Flags<TimedResources>,
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let (moves, board) = self.start.read_game(&caller.notices())?;
        let request = ProofRequest { moves, board, exact: self.exact, resources: self.resources.0 };
        request.write(&self.output, self.start.board.as_slice(), caller).map(Ending::of_proof)
    }
}
