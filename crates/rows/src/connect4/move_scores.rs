//! The columns `score_1`, `score_2`, ... of every table of Connect 4.

use wintable_base::parameters::Parameter;
use wintable_base::workers::Context;
use wintable_base::{Result, refuse};
use wintable_batch::table::{Item, Table, write_list};
use wintable_connect4::Board;
use wintable_store::{Column, Cost, Gap, Kind};

pub fn parameter(shown: &mut bool) -> Parameter<'_> {
    Parameter::switch(
        "move-scores",
        shown,
        "Add the exact score of playing each column: score_1, score_2, ...",
    )
}

/// Adds `width` columns, about the board that `board_of` finds in a row. `score_of` scores a legal column.
pub(super) fn add_move_scores<I: Item>(
    table: &mut Table<I>,
    width: usize,
    board_of: fn(&I) -> &Board,
    score_of: impl Fn(&I, usize, &Context) -> Result<i32> + Clone + Send + Sync + 'static,
) {
    for column in 0..width {
        let (score_of, number) = (score_of.clone(), column + 1);
        let meaning = format!(
            "The exact score for the player to move of playing column {number}; empty if that is illegal"
        );
        table.add(
            Column { gap: Gap::Group, ..Column::new(format!("score_{number}"), Kind::Integer, meaning) },
            Cost::Solved,
            move |row, context, cell| {
                let board = board_of(row);
                if board.size().width() > width {
                    refuse!(
                        "--move-scores has {width} columns, but a board is {}: put the widest first",
                        board.size()
                    );
                }
                if board.valid_moves().any(|valid| valid == column) {
                    write_list(cell, [score_of(row, column, context)?]);
                }
                Ok(())
            },
        );
    }
}
