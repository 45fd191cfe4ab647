//! `wintable col prove`

use std::path::PathBuf;

use wintable_base::parameters::Parameters;
use wintable_base::{Result, refuse};
use wintable_graph::Family;
use wintable_store::Target;
use wintable_theorem::{Request, Theorem};

use super::flags::Flags;
use super::graphs::GraphArgs;
use super::terminal::TimedResources;
use super::{Action, Ending, print_regardless};
use crate::proofs::col::ProofRequest;
use crate::proofs::theorem::TheoremRequest;
use crate::request::{Caller, ColStart, Graphs};

/// Write a proof of who wins each graph or position, which `wintable check` verifies
///
/// With a range that has no end, such as `--n 3..`, it proves the winner of every member of the family.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  wintable col prove grid --rows 5 --cols 7 -o 5x7.proof
  wintable col prove cycle --n 3.. -o cycles.proof")]
#[command(mut_arg("timeout", |flag| {
    flag.help("The time for each graph or theorem; what is not proved by then gets no claim")
}))]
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

impl Args {
    fn prove_theorems(&self, family: &Family, caller: &Caller) -> Result<Ending> {
        let mut start = ColStart::clone(&self.start);
        let start = start.parameters().into_iter().map(|flag| (flag.name, flag.slot.spell().is_some()));
        let answers =
            [("value", self.value), ("winning-moves", self.winning_moves), ("move-values", self.move_values)];
        if let Some((flag, _)) = start.chain(answers).find(|&(_, is_given)| is_given) {
            refuse!(
                "a theorem says only who wins the empty graphs: leave out --{flag}, or give the range an end"
            );
        }
        let output = self.output.as_deref();
        let is_piped = matches!(Target::new(output)?, Target::Stdout);
        let tell = |theorem: &Theorem| {
            if is_piped {
                caller.console.tell(format_args!("{theorem}."));
                return Ok(());
            }
            print_regardless(format_args!("{theorem}.\n"))
        };
        let request = TheoremRequest { request: Request::new(family)?, resources: self.resources.0 };
        request.write(output, caller, tell).map(Ending::of_proof)
    }
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        if let Some(family) = self.graphs.open_family() {
            return self.prove_theorems(family, caller);
        }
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
