//! The columns and the summary of `col verify`.

use std::sync::Arc;

use super::shortest_lost_game;
use crate::Player;
use crate::col::notation::Start;
use crate::col::solver::Solver;
use crate::col::strategy::{Strategist, Strategy};
use crate::col::table::{Case, positions, winner_column, write_vertices};
use crate::crew::Context;
use crate::error::{Error, Result};
use crate::graph::source::{Entry, Source};
use crate::table::{Column, Cost, Kind, Summary, Table, write_list};

/// What is verified on each graph.
pub(crate) struct Trial {
    pub strategy: Strategy,
    pub seed: Option<u64>,
    /// `None` for whoever wins with perfect play.
    pub player: Option<Player>,
    pub start: Start,
    pub solver: Solver,
    /// For each row that is being verified.
    pub memo_bytes: usize,
}

/// What the cells of one row share.
#[derive(Default)]
pub(crate) struct Findings {
    winner: Option<Player>,
    lost_game: Option<Option<Vec<usize>>>,
}

impl Trial {
    /// A row for each graph.
    pub fn table(self, mut source: Source) -> Table<Case> {
        let shared = Arc::new(self);
        if !shared.start.is_empty() {
            let trial = Arc::clone(&shared);
            let check = move |(id, entry): (usize, Result<Entry>)| {
                let mut entry = entry?;
                trial.start.game_on(id, entry.graph()).map_err(Error::skippable)?;
                Ok(entry)
            };
            source.entries = Box::new(source.entries.enumerate().map(check));
        }
        let mut table = positions(source, None);
        table.summary = Some(summary());
        let mut add = |column, cost, fill: fn(&Self, &mut Case, &Context, &mut String) -> Result<()>| {
            let trial = Arc::clone(&shared);
            table.add(column, cost, move |case, context, cell| fill(&trial, case, context, cell));
        };
        add(winner_column(), Cost::Solved, |trial, case, context, cell| {
            trial.winner(case, context).map(|winner| cell.push_str(winner.name()))
        });
        add(
            Column::new("strategy", Kind::Text, "The strategy under test"),
            Cost::Given,
            |trial, _, _, cell| {
                write_list(cell, [trial.strategy]);
                Ok(())
            },
        );
        let column = Column::one_of("player", &["P1", "P2"], "Who follows the strategy");
        add(column, shared.player.map_or(Cost::Solved, |_| Cost::Given), |trial, case, context, cell| {
            trial.player(case, context).map(|player| cell.push_str(player.name()))
        });
        let column =
            Column::new("holds", Kind::Boolean, "Whether it wins against every line of the other player");
        add(column, Cost::Solved, |trial, case, context, cell| {
            trial.lost_game(case, context).map(|lost| write_list(cell, [lost.is_none()]))
        });
        let column = Column::new("counterexample", Kind::Text, "Every move of a shortest game that it loses");
        add(column, Cost::Solved, |trial, case, context, cell| {
            let lost = trial.lost_game(case, context)?;
            write_vertices(cell, case.entry.graph(), &lost.unwrap_or_default());
            Ok(())
        });
        table
    }

    fn winner(&self, case: &mut Case, context: &Context) -> Result<Player> {
        let winner = match case.findings.winner {
            Some(winner) => winner,
            None => self.solver.winner(&self.start.game(case.entry.graph())?.position(), context)?,
        };
        Ok(*case.findings.winner.insert(winner))
    }

    fn player(&self, case: &mut Case, context: &Context) -> Result<Player> {
        self.player.map_or_else(|| self.winner(case, context), Ok)
    }

    fn lost_game(&self, case: &mut Case, context: &Context) -> Result<Option<Vec<usize>>> {
        if case.findings.lost_game.is_none() {
            let player = self.player(case, context)?;
            let strategist = Strategist { strategy: self.strategy, seed: self.seed, solver: &self.solver };
            let start = self.start.game(case.entry.graph())?;
            case.findings.lost_game =
                Some(shortest_lost_game(&start, player, &strategist, self.memo_bytes, context)?);
        }
        Ok(case.findings.lost_game.clone().flatten())
    }
}

fn summary() -> Summary {
    let counter = |name, meaning| Column::new(name, Kind::Integer, meaning);
    Summary {
        by: vec!["family", "params", "n", "strategy", "player"],
        blank: Vec::new(),
        own_keys: Vec::new(),
        reads: vec!["winner", "player", "holds"],
        counters: vec![
            counter("graphs", "Graphs in the group"),
            counter("winnable", "Those that the player wins with perfect play"),
            counter("holds", "Those on which the strategy holds"),
            counter("unknown", "Those that ran out of time"),
        ],
        count: |key, cells, tallies| {
            let counted = [true, cells[0] == cells[1], cells[2] == "true", cells[0] == "unknown"];
            tallies.add(key, &counted.map(u64::from));
        },
        derived: None,
    }
}
