//! The columns of `connect4 openings` and `connect4 solve`.

use std::sync::Arc;

use super::board::has_four;
use super::route::{name_of, write_route};
use super::solver::Solver;
use super::{Board, Outcome, Size};
use crate::Player;
use crate::crew::Context;
use crate::error::{Result, refuse};
use crate::table::{Column, Cost, Item, Kind, Layout, Summary, Table, write_list};

/// One position, with the moves that name it.
pub(crate) struct Case {
    moves: String,
    board: Board,
    /// Cases with the same turn go to the same shard.
    pub(super) turn: u64,
    score: Option<i32>,
}

impl Case {
    pub fn new(moves: String, board: Board, turn: u64) -> Self {
        let moves = if moves.is_empty() { "-".to_owned() } else { moves };
        Self { moves, board, turn, score: None }
    }

    fn score(&mut self, solver: &Solver, context: &Context) -> Result<i32> {
        let score = self.score.map_or_else(|| solver.score(&self.board, context), Ok)?;
        Ok(*self.score.insert(score))
    }
}

impl Item for Case {
    fn identify(&self, bytes: &mut Vec<u8>) {
        let size = self.board.size();
        bytes.extend([size.width() as u8, size.height() as u8].iter().chain(self.moves.as_bytes()));
    }

    fn heap_bytes(&self) -> usize {
        self.moves.capacity() + 16
    }
}

/// The optional columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Answers {
    pub exact: bool,
    pub best_moves: bool,
    /// A column for each cell of a board of this size.
    pub cells: Option<Size>,
}

pub(crate) fn size_column() -> Column {
    Column::new("board_size", Kind::Text, "The board, as columns x rows")
}

pub(crate) fn winner_column(meaning: &str) -> Column {
    Column::one_of("winner", &["P1", "P2", "draw", "unknown"], meaning)
}

fn moves_column() -> Column {
    Column::new(
        "moves",
        Kind::Code,
        "The columns played, from 1 (a, b, c are 10 to 12); - is the empty board",
    )
}

fn add_score(table: &mut Table<Case>, solver: Arc<Solver>, shown: bool) {
    let meaning = "For the player to move: 0 is a draw, and a larger score a quicker win";
    table.add_optional(
        shown,
        Column::new("score", Kind::Integer, meaning),
        Cost::Solved,
        move |case, context, cell| {
            write_list(cell, [case.score(&solver, context)?]);
            Ok(())
        },
    );
}

/// `moves score` on each line, as Pascal Pons's solver answers.
pub(crate) fn add_pons_columns(table: &mut Table<Case>, solver: Solver) {
    table.layout = Layout::Lines;
    table.add_given(moves_column(), |case, cell| cell.push_str(&case.moves));
    add_score(table, Arc::new(solver), true);
}

pub(crate) fn add_columns(table: &mut Table<Case>, solver: Solver, answers: Answers) {
    table.add_given(size_column(), |case, cell| write_list(cell, [case.board.size()]));
    table.add_given(moves_column(), |case, cell| cell.push_str(&case.moves));
    let column = Column::new("ply", Kind::Integer, "The number of tokens on the board");
    table.add_given(column, |case, cell| write_list(cell, [case.board.ply()]));
    let column = Column::one_of("to_move", &["P1", "P2"], "Whose turn it is");
    table.add_given(column, |case, cell| cell.push_str(case.board.to_move().name()));
    let column = Column::new("terminal", Kind::Boolean, "Whether the game is over");
    table.add_given(column, |case, cell| write_list(cell, [case.board.result().is_some()]));
    add_answers(table, &Arc::new(solver), answers);
    let meaning = "The smaller of the smallest move strings that reach the position and its mirror image";
    table.add_optional(false, Column::new("canonical", Kind::Code, meaning), Cost::Cheap, |case, _, cell| {
        // Two sizes can share a move string.
        if case.board.size() != Size::default() {
            write_list(cell, [format_args!("{}:", case.board.size())]);
        }
        write_route(cell, &name_of(&case.board).min(name_of(&case.board.mirrored())));
        Ok(())
    });
    answers.cells.into_iter().for_each(|size| add_cells(table, size));
    table.summary = Some(summary());
}

fn add_answers(table: &mut Table<Case>, shared: &Arc<Solver>, Answers { exact, best_moves, .. }: Answers) {
    let solver = Arc::clone(shared);
    table.add(winner_column("Who wins under perfect play"), Cost::Solved, move |case, context, cell| {
        let outcome = match exact {
            true => Outcome::of_score(case.score(&solver, context)?, case.board.to_move()),
            false => solver.outcome(&case.board, context)?,
        };
        cell.push_str(outcome.name());
        Ok(())
    });
    add_score(table, Arc::clone(shared), exact);
    let solver = Arc::clone(shared);
    let column = Column::new("plies_to_end", Kind::Integer, "How many more moves a perfect game lasts");
    table.add_optional(exact, column, Cost::Solved, move |case, context, cell| {
        let score = case.score(&solver, context)?;
        write_list(cell, [case.board.plies_to_end(score)]);
        Ok(())
    });
    let solver = Arc::clone(shared);
    let column = Column::new("best_moves", Kind::Text, "Every column, from 1, that keeps the outcome");
    table.add_optional(best_moves, column, Cost::Solved, move |case, context, cell| {
        write_list(cell, solver.best_moves(&case.board, context)?.iter().map(|column| column + 1));
        Ok(())
    });
}

fn add_cells(table: &mut Table<Case>, size: Size) {
    for (column, letter) in ('a'..).take(size.width()).enumerate() {
        for row in 0..size.height() {
            let meaning = format!(
                "Column {}, row {} from the bottom: x for P1, o for P2, b if empty",
                column + 1,
                row + 1
            );
            let header = Column::one_of(&format!("{letter}{}", row + 1), &["x", "o", "b"], &meaning);
            table.add(header, Cost::Given, move |case, _, cell| {
                if case.board.size() != size {
                    refuse!(
                        "--cells needs a single board size, {size}, but {} is on {}",
                        case.moves,
                        case.board.size()
                    );
                }
                cell.push(case.board.cell(column, row).map_or('b', |player| ['x', 'o'][player as usize]));
                Ok(())
            });
        }
    }
}

/// Whether the game goes on, and neither player could win with one token.
pub(super) fn is_unforced(board: &Board) -> bool {
    let size = board.size();
    let wins =
        |player, column| has_four(size, board.bits(player) | size.bit(column, board.column_height(column)));
    board.result().is_none()
        && !board.valid_moves().any(|column| wins(Player::P1, column) || wins(Player::P2, column))
}

fn summary() -> Summary {
    let counter = |name, meaning| Column::new(name, Kind::Integer, meaning);
    Summary {
        by: vec!["board_size", "ply"],
        blank: Vec::new(),
        own_keys: Vec::new(),
        reads: vec!["winner"],
        counters: vec![
            counter("positions", "Positions in the group"),
            counter("p1_wins", "Those that P1 wins"),
            counter("draws", "Those that are drawn"),
            counter("p2_wins", "Those that P2 wins"),
            counter("unknown", "Those that ran out of time"),
        ],
        count: |key, cells, tallies| {
            let is = |winner| u64::from(cells[0] == winner);
            tallies.add(key, &[1, is("P1"), is("draw"), is("P2"), is("unknown")]);
        },
        derived: None,
    }
}
