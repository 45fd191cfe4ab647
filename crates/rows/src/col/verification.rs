//! The columns and the summary of `col verify`.

use std::sync::Arc;

use wintable_base::workers::{Context, Stopped};
use wintable_base::{Player, Result};
use wintable_batch::table::{Summary, Table, write_list};
use wintable_col::solver::Solver;
use wintable_col::strategy::{Strategist, Strategy};
use wintable_col::verify::shortest_lost_game;
use wintable_store::{Column, Cost, Kind};

use super::answers::ValueColumns;
use super::graph_rows::{GraphRow, positions, winner_column, write_vertices};
use super::{Follower, GraphSource, RowSolver};

/// What is verified on each graph.
pub struct Verification {
    pub strategy: Strategy,
    pub seed: Option<u64>,
    pub player: Follower,
    /// For the moves of a strategy that searches.
    pub solver: Arc<Solver>,
    /// For the winner and the value.
    pub row_solver: RowSolver,
    /// For each row that is being verified.
    pub memo_bytes: usize,
}

impl Verification {
    /// A row for each graph.
    pub fn table(self, source: GraphSource, values: ValueColumns) -> Table<GraphRow> {
        let (shared, shows_start) = (Arc::new(self), source.position_columns.any());
        let mut table = positions(source, None, Some(summary()));
        let mut add = |column, cost, fill: fn(&Self, &mut GraphRow, &Context, &mut String) -> Result<()>| {
            let verification = Arc::clone(&shared);
            table.add(column, cost, move |row, context, cell| fill(&verification, row, context, cell));
        };
        add(winner_column(), Cost::Solved, |verification, row, context, cell| {
            verification.winner(row, context).map(|winner| cell.push_str(winner.name()))
        });
        add(
            Column {
                words: Strategy::PLAIN.iter().map(Strategy::to_string).collect(),
                ..Column::new("strategy", Kind::Text, "The strategy under test")
            },
            Cost::Given,
            |verification, _, _, cell| {
                write_list(cell, [verification.strategy]);
                Ok(())
            },
        );
        let column = Column::one_of("player", &["P1", "P2"], "Who follows the strategy");
        add(
            column,
            if shared.player == Follower::Winner { Cost::Solved } else { Cost::Given },
            |verification, row, context, cell| {
                verification.player(row, context).map(|player| cell.push_str(player.name()))
            },
        );
        let column =
            Column::new("holds", Kind::Boolean, "Whether it wins against every line of the other player");
        add(column, Cost::Solved, |verification, row, context, cell| {
            verification.lost_game(row, context).map(|lost| write_list(cell, [lost.is_none()]))
        });
        let meaning = match shows_start {
            true => "The moves from this position of a shortest game that it loses",
            false => "Every move of a shortest game that it loses",
        };
        let verification = Arc::clone(&shared);
        table.add(
            Column::new("counterexample", Kind::Text, meaning),
            Cost::Solved,
            move |row, context, cell| {
                if let Some(lost) = verification.lost_game(row, context)? {
                    let start = row.entry.game();
                    write_vertices(
                        cell,
                        start.graph(),
                        &lost[if shows_start { start.moves().len() } else { 0 }..],
                    );
                }
                Ok(())
            },
        );
        values.add_to(&mut table, &shared.row_solver);
        table.solvers = shared.row_solver.resumable();
        table
    }

    fn winner(&self, row: &mut GraphRow, context: &Context) -> Result<Player> {
        // A strategy that holds shows who wins. That of `pairing` is quick to test, where a search may be hopeless.
        let is_open = row.winner.is_none() && !row.entry.is_out_of_time;
        if is_open && self.strategy == Strategy::Pairing && self.row_solver.is_trusted() {
            let mover = row.entry.game().to_move();
            for player in [mover.other(), mover] {
                if self.lost_game_of(player, row, context)?.is_none() {
                    return Ok(*row.winner.insert(player));
                }
            }
        }
        row.winner(&self.row_solver, context)
    }

    fn lost_game_of(
        &self,
        player: Player,
        row: &mut GraphRow,
        context: &Context,
    ) -> Result<Option<Vec<usize>>> {
        let strategist = Strategist { strategy: self.strategy, seed: self.seed, solver: &self.solver };
        Ok(shortest_lost_game(&row.entry.game(), player, &strategist, self.memo_bytes, context)?)
    }

    fn player(&self, row: &mut GraphRow, context: &Context) -> Result<Player> {
        match self.player {
            Follower::Player(player) => Ok(player),
            Follower::Winner => self.winner(row, context),
        }
    }

    fn lost_game(&self, row: &mut GraphRow, context: &Context) -> Result<Option<Vec<usize>>> {
        if row.entry.is_out_of_time {
            return Err(Stopped.into());
        } else if row.lost_game.is_none() {
            let player = self.player(row, context)?;
            row.lost_game = Some(self.lost_game_of(player, row, context)?);
        }
        Ok(row.lost_game.clone().flatten())
    }
}

fn summary() -> Summary {
    let counter = |name, meaning| Column::new(name, Kind::Integer, meaning);
    Summary {
        by: vec!["family", "params", "n", "strategy", "player"],
        blank: Vec::new(),
        own_keys: Vec::new(),
        smallest: Vec::new(),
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
