//! What the tables say, read in one pass, with nothing counted twice.

mod checks;
mod claims;
mod efforts;
mod games;
mod graphs;
mod kept;
mod positions;
mod series;
mod states;
mod tally;

pub(super) use checks::{Check, CheckCounts, Counterexample};
pub(super) use claims::StudyClaim;
pub(super) use efforts::{ENGINES, Effort};
pub(super) use games::{Record, Tournament};
pub(super) use graphs::{Census, FamilyCase, Graphs, Member};
pub(super) use positions::{Positions, Solved};
pub(super) use series::{Point, Series, UNIT_WIDTH};
pub(super) use states::{Example, States};
pub(super) use tally::{Tally, Verdict};
use wintable_base::Result;

use super::source::{Dataset, TableFile};
use super::table_kind::TableKind;

#[derive(Default)]
pub(super) struct Facts {
    pub claims: Vec<StudyClaim>,
    pub graphs: Graphs,
    pub states: Vec<States>,
    pub checks: Vec<Check>,
    pub efforts: Vec<Effort>,
    pub positions: Positions,
    pub tournaments: Vec<Tournament>,
}

impl Facts {
    pub fn read(sources: &[TableFile]) -> Result<Self> {
        let mut facts = Self::default();
        for dataset in Dataset::gather(sources) {
            match dataset.first().kind {
                TableKind::Graphs | TableKind::GraphSummary => facts.graphs.read(&dataset)?,
                TableKind::States => facts.states.push(States::read(&dataset)?),
                TableKind::Checks | TableKind::CheckSummary => checks::read(&dataset, &mut facts.checks)?,
                TableKind::Positions | TableKind::PositionSummary => facts.positions.read(&dataset)?,
                TableKind::Games | TableKind::GameSummary => games::read(&dataset, &mut facts.tournaments)?,
                TableKind::Nodes => facts.efforts.push(Effort::read(&dataset)?),
                TableKind::OtherSummary | TableKind::Other => {}
            }
            if matches!(dataset.first().kind, TableKind::Graphs | TableKind::States) {
                facts.graphs.series_of_one_table.extend(kept::read(&dataset)?);
            }
            facts.claims.extend(claims::read(&dataset)?);
        }
        Ok(facts)
    }
}
