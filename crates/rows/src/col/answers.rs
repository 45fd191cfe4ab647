//! What a table of Col can say about a position beyond its winner: its value and its moves.

use std::collections::{BTreeMap, BTreeSet};

use wintable_base::parameters::Parameter;
use wintable_batch::table::{Table, write_list};
use wintable_col::Value;
use wintable_col::game::Game;
use wintable_store::{Column, Cost, Kind};

use super::RowSolver;
use super::graph_rows::{GraphRow, write_vertices};

/// Which columns of the value are shown. Conditions and summaries can read all.
#[derive(Clone, Copy, Debug, Default)]
pub struct ValueColumns {
    pub value: bool,
    /// `value_number` and `value_star`.
    pub parts: bool,
}

impl ValueColumns {
    pub fn all_if(shown: bool) -> Self {
        Self { value: shown, parts: shown }
    }

    pub fn parameter(shown: &mut bool) -> Parameter<'_> {
        Parameter::switch("value", shown, "Add the game value, also as a decimal and a star")
    }

    pub fn add_to(self, table: &mut Table<GraphRow>, row_solver: &RowSolver) {
        let mut add = |shown, column, write: fn(&Value, &mut String)| {
            let row_solver = row_solver.clone();
            table.add_optional(shown, column, Cost::Solved, move |row, context, cell| {
                row.value(&row_solver, context).map(|value| write(value, cell))
            });
        };
        let meaning = "The game value: a number, or one plus star; positive favours P1";
        add(self.value, Column::new("value", Kind::Fraction, meaning), |value, cell| {
            write_list(cell, [value])
        });
        let column =
            Column::new("value_number", Kind::Number, "The value without its star, as an exact decimal");
        add(self.parts, column, |value, cell| cell.push_str(&value.decimal()));
        let column = Column::new("value_star", Kind::Boolean, "Whether the value is that number plus star");
        add(self.parts, column, |value, cell| write_list(cell, [value.has_star()]));
    }
}

/// Which lists of moves are shown. Conditions and summaries can read all.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveColumns {
    pub winning_moves: bool,
    pub move_values: bool,
    pub valid_moves: bool,
    pub immediate_wins: bool,
}

impl MoveColumns {
    pub fn add_to(self, table: &mut Table<GraphRow>, row_solver: &RowSolver) {
        add_winning_moves(table, row_solver.clone(), self.winning_moves);
        add_move_values(table, row_solver.clone(), self.move_values);
        let column =
            Column::new("valid_moves", Kind::Text, "Every move of the player to move, by ascending vertex");
        table.add_optional(self.valid_moves, column, Cost::Cheap, |row, _, cell| {
            let position = row.position();
            write_vertices(cell, position.graph(), &position.valid_moves().collect::<Vec<_>>());
            Ok(())
        });
        let column =
            Column::new("immediate_wins", Kind::Text, "Every move that leaves the other player none");
        table.add_optional(self.immediate_wins, column, Cost::Cheap, |row, _, cell| {
            let mut game = Game::reaching(&row.position(), None)?;
            write_vertices(cell, game.graph(), &game.immediate_wins());
            Ok(())
        });
    }
}

fn add_winning_moves(table: &mut Table<GraphRow>, row_solver: RowSolver, shown: bool) {
    let column = Column::list("winning_moves", "Every move that wins for the player to move");
    table.add_optional(shown, column, Cost::Solved, move |row, context, cell| {
        if row.winner(&row_solver, context)? == row.position().to_move() {
            let moves = row_solver.ask(row, "winning_moves", context, |answers, position, original| {
                let moves = answers.winning_moves(position)?.into_iter();
                Ok(moves.map(original).collect::<BTreeSet<_>>())
            })?;
            write_vertices(cell, row.entry.graph(), &Vec::from_iter(moves));
        }
        Ok(())
    });
}

fn add_move_values(table: &mut Table<GraphRow>, row_solver: RowSolver, shown: bool) {
    let meaning = "The value after each valid move of the player to move, in the order of valid_moves";
    table.add_optional(
        shown,
        Column::list("move_values", meaning),
        Cost::Solved,
        move |row, context, cell| {
            let values = row_solver.ask(row, "move_values", context, |answers, position, original| {
                let values = answers.move_values(position)?.into_iter();
                Ok(values.map(|(v, value)| (original(v), value)).collect::<BTreeMap<_, _>>())
            })?;
            write_list(cell, values.values());
            Ok(())
        },
    );
}
