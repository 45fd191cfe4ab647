//! `wintable col prove`

use std::path::PathBuf;
use std::sync::Arc;

use indicatif::HumanCount;
use wintable_base::parameters::Parameters;
use wintable_base::workers::{Stopped, Workers};
use wintable_base::{ErrorKind, Result};
use wintable_batch::table::RequestRecord;
use wintable_batch::{Coverage, Grace, has_a_pipe};
use wintable_col::Position;
use wintable_col::solver::Answers;
use wintable_col::solver::Prover;
use wintable_rows::col::audit::proved;

use super::flags::Flags;
use super::graphs::GraphArgs;
use super::proof_file::ProofFile;
use super::terminal::TimedResources;
use super::{Action, Ending};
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

impl Args {
    /// What saved work must have been saved for.
    fn record(&self) -> RequestRecord {
        let (mut graphs, mut start) = (Graphs::clone(&self.graphs), ColStart::clone(&self.start));
        let family = graphs.family().map_or(String::new(), |family| format!(" {}", family.about().name));
        let switches =
            [("value", self.value), ("winning-moves", self.winning_moves), ("move-values", self.move_values)];
        let switches = switches.into_iter().map(|(name, is_on)| (name, is_on.then(Vec::new)));
        let parameters = graphs.parameters().into_iter().chain(start.parameters());
        let spelt = parameters.map(|parameter| (parameter.name, parameter.slot.spell())).chain(switches);
        let options = spelt.filter_map(|(name, values)| Some((name.to_owned(), values?))).collect();
        RequestRecord { command: format!("col prove{family}"), options }
    }

    /// Each answer that is asked for becomes a claim. A value gives the winner too.
    fn ask(&self, position: &Position, answers: &mut dyn Answers) -> Result<(), Stopped> {
        if self.value || self.move_values {
            answers.value(None)?;
        } else if !self.winning_moves {
            answers.winner(None)?;
        }
        if self.move_values {
            answers.move_values(position)?;
        } else if self.winning_moves {
            answers.winning_moves(position)?;
        }
        Ok(())
    }
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let resources = self.resources.0;
        let (budget, mut graphs) =
            (resources.budget()?.with_reader().with_large_items(), Graphs::clone(&self.graphs));
        graphs.read_within(&budget);
        let source = graphs.open(&self.start, &[], caller.notices())?;
        let file = ProofFile::new(self.output.as_deref(), &self.record(), &source.files)?;
        let (grace, prover) =
            (Grace::start(&source.files, &file.target), Arc::new(Prover::new(budget.solver())));
        // Nothing says that a pipe brings the same graphs again.
        let may_skip = !has_a_pipe(&source.files);
        file.write(prover.clone(), (budget, resources.timeout), caller, |spool| {
            let ([graphs_done, mut claims], mut coverage) = (spool.counts(), Coverage::Whole);
            Workers::new(budget.threads).run(|workers| -> Result<()> {
                for (id, entry) in (0..).zip(source.entries).skip(graphs_done as usize) {
                    let (mut entry, context) = (entry?, workers.context(resources.timeout));
                    if entry.is_large() {
                        budget.make_room_for_large_items(workers, &caller.notices());
                    }
                    let position = entry.position();
                    match proved(&prover, &position, &context, |answers| self.ask(&position, answers)) {
                        Ok(((), proof)) => {
                            claims += proof.answers.len() as u64;
                            spool.put(&proof.section)?;
                        }
                        Err(error) if error.kind() == ErrorKind::Interrupted => {
                            caller
                                .console
                                .tell(format_args!("graph {id} ran out of time, so it has no claim"));
                            coverage = Coverage::Part;
                        }
                        Err(error) => return Err(error.at(format_args!("graph {id}"))),
                    }
                    if may_skip && coverage == Coverage::Whole {
                        spool.mark([id + 1, claims]);
                    }
                }
                Ok(())
            })??;
            grace.wait();
            Ok(match claims {
                0 => (Coverage::Nothing, "nothing is proved".to_owned()),
                _ => (coverage, format!("claims proved: {}", HumanCount(claims))),
            })
        })
    }
}
