//! What the tables say, read in one pass, with nothing counted twice.

mod checks;
mod efforts;
mod games;
mod graphs;
mod positions;
mod tally;

pub(super) use checks::{Check, CheckCounts, Counterexample};
pub(super) use efforts::{ENGINES, Effort};
pub(super) use games::{Record, Tournament};
pub(super) use graphs::{Census, Graphs, Member, Shape};
pub(super) use positions::{Positions, Solved};
pub(super) use tally::{Tally, Verdict};

use super::source::{Dataset, Source, Subject};
use crate::error::Result;

#[derive(Default)]
pub(super) struct Facts {
    pub graphs: Graphs,
    pub checks: Vec<Check>,
    pub efforts: Vec<Effort>,
    pub positions: Positions,
    pub tournaments: Vec<Tournament>,
}

impl Facts {
    pub fn read(sources: &[Source]) -> Result<Self> {
        let mut facts = Self::default();
        for dataset in Dataset::gather(sources) {
            match dataset.first().subject {
                Subject::Graphs | Subject::GraphSummary => facts.graphs.read(&dataset)?,
                Subject::Checks | Subject::CheckSummary => checks::read(&dataset, &mut facts.checks)?,
                Subject::Positions | Subject::PositionSummary => facts.positions.read(&dataset)?,
                Subject::Games | Subject::GameSummary => games::read(&dataset, &mut facts.tournaments)?,
                Subject::Nodes => facts.efforts.push(Effort::read(&dataset)?),
                Subject::OtherSummary | Subject::Other => {}
            }
        }
        Ok(facts)
    }
}
