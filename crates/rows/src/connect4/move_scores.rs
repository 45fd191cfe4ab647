//! The columns `score_1`, `score_2`, ... of every table of Connect 4.

use std::ops::Range;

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

/// Adds a column for each of these `numbers`, about the board that `board_of` finds in a row. `score_of`
/// scores a legal column.
pub(super) fn add_move_scores<I: Item>(
    table: &mut Table<I>,
    numbers: Range<usize>,
    board_of: fn(&I) -> &Board,
    score_of: impl Fn(&I, usize, &Context) -> Result<i32> + Clone + Send + Sync + 'static,
) {
    let width = numbers.len();
    for (column, number) in numbers.enumerate() {
        let score_of = score_of.clone();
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
