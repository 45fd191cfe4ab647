//! The columns that say which position of its graph a row is about. `--input` reads them back.

use wintable_base::{Error, Player, Result};
use wintable_batch::table::{Table, write_list};
use wintable_col::start::{PositionCells, Start};
use wintable_graph::Graph;
use wintable_input::text::{Record, Records};
use wintable_store::{Column, Cost, Kind};

use super::graph_rows::GraphRow;

/// Which of them a table has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PositionColumns {
    /// `only_p1` and `only_p2`.
    pub tints: bool,
    /// `tokens`, `code` and `to_move`.
    pub tokens: bool,
    /// `to_move`, because it is stated.
    pub to_move: bool,
}

impl PositionColumns {
    /// An input without any of these columns states no position.
    pub const STATING: &[&str] = &["only_p1", "only_p2", "code", "to_move"];

    pub(super) fn of_flags(start: &Start) -> Self {
        Self { tints: start.has_tints(), tokens: start.has_tokens(), to_move: start.to_move.is_some() }
    }

    pub(super) fn of_input(input: &Records<Graph>) -> Self {
        let has = |name| input.has_column(name);
        Self { tints: has("only_p1") || has("only_p2"), tokens: has("code"), to_move: has("to_move") }
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self {
            tints: self.tints | other.tints,
            tokens: self.tokens | other.tokens,
            to_move: self.to_move | other.to_move,
        }
    }

    /// The cells of a row of an input with these columns. A JSON object may have a key that the first one
    /// lacks, and the table would have no column to show it in.
    pub(super) fn cells_of(self, row: &Record) -> Result<PositionCells<'_>> {
        let cell = |name, is_known: bool| match row.get(name).unwrap_or_default() {
            cell if is_known || matches!(cell, "" | "[]") => Ok(cell),
            _ => Err(row.at_this_line(Error::input(format!(
                "the first row lacks the key {name}: add it there, as null"
            )))),
        };
        Ok(PositionCells {
            only_p1: cell("only_p1", self.tints)?,
            only_p2: cell("only_p2", self.tints)?,
            code: cell("code", self.tokens)?,
            to_move: cell("to_move", self.to_move)?,
            tokens: self.tokens.then(|| row.get("tokens")).flatten().unwrap_or_default(),
        })
    }

    /// Whether the rows are positions, and not just graphs.
    pub fn any(self) -> bool {
        self != Self::default()
    }

    pub(super) fn add_to(self, table: &mut Table<GraphRow>) {
        if self.tints {
            add_tints(table);
        }
        if self.tokens {
            let column = Column::new("tokens", Kind::Integer, "The number of tokens on the graph");
            table.add_given(column, |row, cell| write_list(cell, [row.position().tokens().len()]));
            let column = Column::new("code", Kind::BigInteger, "The state, as the sum of token x 3^vertex");
            table.add_given(column, |row, cell| cell.push_str(&row.position().state().code()));
        }
        if self.any() {
            let column = Column::one_of("to_move", &["P1", "P2"], "Whose turn it is");
            table.add_optional(self.tokens || self.to_move, column, Cost::Given, |row, _, cell| {
                cell.push_str(row.position().to_move().name());
                Ok(())
            });
        }
    }

    /// Keeps the counts of positions apart from those of graphs, and lets the summary show its smallest.
    pub(super) fn extend_summary(self, table: &mut Table<GraphRow>) {
        let Some(summary) = &mut table.summary else { return };
        let Self { tints, tokens, to_move } = self;
        let wanted = |(name, is_wanted): (&'static str, bool)| is_wanted.then_some(name);
        summary.by.extend(
            [("tints", tints), ("tokens", tokens), ("to_move", to_move)].into_iter().filter_map(wanted),
        );
        let size = [("n", true), ("p", true), ("tokens", tokens), ("tints", tints)];
        let name = [
            ("graph", true),
            ("only_p1", tints),
            ("only_p2", tints),
            ("code", tokens),
            ("to_move", tokens || to_move),
        ];
        summary.smallest = size.into_iter().chain(name).filter_map(wanted).collect();
        if self.any() {
            summary.counters[0].meaning = "States in the group".into();
        }
    }
}

fn add_tints(table: &mut Table<GraphRow>) {
    // As in `code`, vertices go by their numbers: `graph` has no names to read them back by.
    for (player, name) in [(Player::P1, "only_p1"), (Player::P2, "only_p2")] {
        let column =
            Column::new(name, Kind::Text, format!("The vertices, from 0, that are reserved for {player}"));
        table.add_given(column, move |row, cell| {
            write_list(cell, row.position().tints().filter(|tint| tint.1 == player).map(|tint| tint.0));
        });
    }
    let column = Column::new("tints", Kind::Integer, "The number of vertices in only_p1 and in only_p2");
    table.add_optional(false, column, Cost::Given, |row, _, cell| {
        write_list(cell, [row.position().tints().len()]);
        Ok(())
    });
}
