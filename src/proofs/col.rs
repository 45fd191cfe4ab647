//! A proof about Col has a section for each graph. A stopped run keeps the finished sections, and the next
//! one skips their graphs.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use indicatif::HumanCount;
use wintable_base::parameters::Parameters;
use wintable_base::workers::{Stopped, Workers};
use wintable_base::{ErrorKind, Result};
use wintable_batch::{Coverage, PipeEndDelay};
use wintable_check::Claim;
use wintable_col::Position;
use wintable_col::solver::Answers;
use wintable_col::solver::Prover;
use wintable_graph::Graph;
use wintable_rows::col::audit::{by_owner, proved_and_packed};
use wintable_store::{RequestRecord, has_a_pipe};

use super::ProofFile;
use crate::request::{Caller, ColStart, Graphs, Resources};

/// What `col prove` is asked to prove about each graph, beyond its winner.
pub(crate) struct ProofRequest {
    pub graphs: Graphs,
    pub start: ColStart,
    pub value: bool,
    pub winning_moves: bool,
    pub move_values: bool,
    pub resources: Resources,
}

impl ProofRequest {
    pub fn write(&self, output: Option<&Path>, caller: &Caller) -> Result<Coverage> {
        let resources = self.resources;
        let (budget, mut graphs) =
            (resources.budget()?.with_reader().with_large_items(), self.graphs.clone());
        graphs.read_within(&budget);
        let source = graphs.open(&self.start, &[], caller.notices())?;
        let file = ProofFile::new(output, &self.record(), &source.files)?;
        let (pipe_delay, prover) =
            (PipeEndDelay::start(&source.files, &file.target), Arc::new(Prover::new(budget.solver())));
        // A pipe may bring other graphs next time, so none of them can be skipped.
        let may_skip = !has_a_pipe(&source.files);
        let old_file = file.target.file().map(Path::to_owned);
        file.write(wintable_pack::HEADER, prover.clone(), (budget, resources.timeout), caller, |spool| {
            let ([graphs_done, mut claims], mut coverage) = (spool.counts(), Coverage::Whole);
            let mut unproved = BTreeSet::new();
            Workers::new(budget.threads).run(|workers| -> Result<()> {
                for (id, entry) in (0..).zip(source.entries).skip(graphs_done as usize) {
                    let (mut entry, context) = (entry?, workers.context(resources.timeout));
                    if entry.is_large() {
                        budget.limit_threads_for_large_items(workers, &caller.notices());
                    }
                    let position = entry.position();
                    let ask = |answers: &mut dyn Answers| self.ask(&position, answers);
                    match proved_and_packed(&prover, &position, Some(spool), &context, ask) {
                        Ok(((), proof)) => claims += proof.answers.len() as u64,
                        Err(error) if error.kind() == ErrorKind::Interrupted => {
                            caller
                                .console
                                .tell(format_args!("graph {id} ran out of time, so it has no claim"));
                            unproved.insert(subject_of(&position));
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
            pipe_delay.wait();
            if let Some(old) = old_file.filter(|old| !unproved.is_empty() && proves_any(old, &unproved)) {
                return Ok((Coverage::Nothing, format!("{} proves what ran out of time now", old.display())));
            }
            Ok(match claims {
                0 => (Coverage::Nothing, "nothing is proved".to_owned()),
                _ => (coverage, format!("claims proved: {}", HumanCount(claims))),
            })
        })
    }

    /// The request as saved work stores it, so that only the same request resumes that work.
    fn record(&self) -> RequestRecord {
        let (mut graphs, mut start) = (self.graphs.clone(), self.start.clone());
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

/// What a claim is about: the graph, each player's tokens and reserved vertices, and who moves.
type Subject = (String, [Vec<usize>; 2], [Vec<usize>; 2], usize);

fn subject_of(position: &Position) -> Subject {
    let (tokens, reserved) = (by_owner(position.tokens()), by_owner(position.tints()));
    (position.graph().to_graph6(), tokens, reserved, position.to_move() as usize)
}

/// Whether the file is a right proof, with a claim about one of these positions.
fn proves_any(path: &Path, subjects: &BTreeSet<Subject>) -> bool {
    let mut is_found = false;
    let mut note = |claim| {
        if let Claim::Col(claim) = claim
            && let Ok(graph) = Graph::from_graph6(&claim.graph)
        {
            is_found |= subjects.contains(&(graph.to_graph6(), claim.tokens, claim.reserved, claim.to_move));
        }
    };
    File::open(path).is_ok_and(|mut file| wintable_pack::check(&mut file, &mut note).is_ok()) && is_found
}
