//! The columns of `connect4 openings`, `solve` and `sample`.

use std::sync::Arc;

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::workers::Context;
use wintable_base::{ErrorKind, Player, Result, refuse};
use wintable_batch::table::{Item, Summary, Table, write_list};
use wintable_connect4::notation::{ZERO_BASED, format_moves, parse_moves};
use wintable_connect4::openings::Opening;
use wintable_connect4::route::{name_of, write_route};
use wintable_connect4::{BitLayout, Bitboard, Board, Outcome, Size};
use wintable_input::text::Record;
use wintable_store::{Column, Cost, Kind, Layout};

use super::answers::{Answerer, NamedBoard};
use super::move_scores::{self, add_move_scores};
use crate::keep::{Keep, KeptCells};
use crate::split::{self, Split};

/// One position, with the moves that name it.
pub struct BoardRow {
    moves: String,
    board: Board,
    /// Rows with the same number here go to the same shard.
    pub(super) shard_key: u64,
    outcome: Option<Outcome>,
    score: Option<i32>,
    kept: KeptCells,
}

impl BoardRow {
    fn new(moves: String, board: Board, shard_key: u64) -> Self {
        let moves = if moves.is_empty() { "-".to_owned() } else { moves };
        Self { moves, board, shard_key, outcome: None, score: None, kept: KeptCells::default() }
    }

    pub(super) fn of_opening(opening: &Opening, shard_key: u64) -> Self {
        let mut moves = String::with_capacity(opening.name.len());
        write_route(&mut moves, &opening.name);
        Self::new(moves, opening.board, shard_key)
    }

    fn named(&self) -> NamedBoard<'_> {
        NamedBoard(&self.board, &self.moves)
    }

    fn score(&mut self, answerer: &Answerer, context: &Context) -> Result<i32> {
        let score = self.score.map_or_else(|| answerer.score(self.named(), context), Ok)?;
        Ok(*self.score.insert(score))
    }

    /// Where the `exact` score is wanted anyway, it gives the outcome.
    fn outcome(&mut self, answerer: &Answerer, exact: bool, context: &Context) -> Result<Outcome> {
        if let Some(outcome) = self.outcome {
            return Ok(outcome);
        }
        let outcome = match exact.then(|| self.score(answerer, context)) {
            Some(Ok(score)) => Outcome::of_score(score, self.board.to_move()),
            Some(Err(error)) if error.kind() != ErrorKind::Interrupted => return Err(error),
            // The search for a score finds the winner first, so that may be known though the time ran out.
            _ => answerer.outcome(self.named(), context)?,
        };
        Ok(*self.outcome.insert(outcome))
    }
}

/// A table with a row for each position of a list, or for each that is `unforced`, and no columns yet.
pub fn of_list(
    positions: impl Iterator<Item = Result<((String, Board), Option<Record>)>> + Send + 'static,
    keep: Keep,
    unforced: bool,
) -> Table<BoardRow> {
    let rows = positions.map(move |read| {
        read.map(|((moves, board), row)| BoardRow {
            kept: keep.cells_of(row.as_ref()),
            ..BoardRow::new(moves, board, 0)
        })
    });
    Table::new(rows.filter(move |row| !unforced || row.as_ref().map_or(true, |row| row.board.is_unforced())))
}

/// The same for the positions that `draw` gives. It is called when the first row is wanted.
pub fn of_sample<Drawn: Iterator<Item = Opening> + Send + 'static>(
    draw: impl FnOnce() -> Result<Drawn> + Send + 'static,
) -> Table<BoardRow> {
    Table::new(std::iter::once_with(draw).flat_map(|drawn| {
        let (openings, error) =
            drawn.map_or_else(|error| (None, Some(Err(error))), |drawn| (Some(drawn), None));
        openings.into_iter().flatten().map(|opening| Ok(BoardRow::of_opening(&opening, 0))).chain(error)
    }))
}

impl AsRef<KeptCells> for BoardRow {
    fn as_ref(&self) -> &KeptCells {
        &self.kept
    }
}

impl Item for BoardRow {
    fn identify(&self, bytes: &mut Vec<u8>) {
        let size = self.board.size();
        bytes.extend([size.width() as u8, size.height() as u8].iter().chain(self.moves.as_bytes()));
        self.kept.identify(bytes);
    }

    fn heap_bytes(&self) -> usize {
        self.moves.capacity() + 16 + self.kept.heap_bytes()
    }
}

/// What a table says about each position beyond its winner.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BoardAnswers {
    /// Adds the score, and the length of a perfect game.
    pub exact: bool,
    /// Adds the moves that keep the outcome.
    pub best_moves: bool,
    /// Adds the exact score of playing each column.
    pub move_scores: bool,
    /// Adds a column for each cell of the board.
    pub cells: bool,
    /// Adds each row's part of a data set.
    pub split: Option<Split>,
    /// Has every answer proved and checked before its row is written.
    pub prove: bool,
}

impl Parameters for BoardAnswers {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        vec![
            Parameter::switch("exact", &mut self.exact, "Add the score, and the length of a perfect game"),
            Parameter::switch("best-moves", &mut self.best_moves, "Add the moves that keep the outcome"),
            move_scores::parameter(&mut self.move_scores),
            Parameter::switch("cells", &mut self.cells, "Add a column for each cell of the board"),
            split::parameter(&mut self.split),
            Parameter::switch(
                "prove",
                &mut self.prove,
                "Prove and check every answer before its row is written",
            ),
        ]
    }
}

pub fn unforced_parameter(unforced: &mut bool) -> Parameter<'_> {
    let help = "Only positions where nobody has won, and neither player could win with one token";
    Parameter::switch("unforced", unforced, help)
}

pub fn size_column() -> Column {
    Column::new("board_size", Kind::Text, "The board, as columns x rows")
}

pub fn winner_column(meaning: &str) -> Column {
    Column::one_of("winner", &["P1", "P2", "draw", "unknown"], meaning)
}

/// Several times quicker than `Display`, which would be much of the time of a row that needs no search.
fn write_number(cell: &mut String, number: impl itoa::Integer) {
    cell.push_str(itoa::Buffer::new().format(number));
}

fn add_moves(table: &mut Table<BoardRow>, zero_based: bool) {
    let numbers = if zero_based { "0 (a to f are 10 to 15)" } else { "1 (a to g are 10 to 16)" };
    let meaning = format!("The columns played, from {numbers}; - is the empty board");
    table.add_given(Column::new("moves", Kind::Code, meaning), move |row, cell| {
        if zero_based && row.board.ply() > 0 {
            let columns = parse_moves(&row.moves, false).expect("a row has legal moves");
            cell.push_str(&format_moves(&columns, true));
        } else {
            cell.push_str(&row.moves);
        }
    });
}

fn add_score(table: &mut Table<BoardRow>, answerer: Arc<Answerer>, shown: bool) {
    let meaning = "For the player to move: 0 is a draw, and a larger score a quicker win";
    table.add_optional(
        shown,
        Column::new("score", Kind::Integer, meaning),
        Cost::Solved,
        move |row, context, cell| {
            write_number(cell, row.score(&answerer, context)?);
            Ok(())
        },
    );
}

/// `moves score` on each line, as Pascal Pons's solver answers.
pub fn add_pons_columns(table: &mut Table<BoardRow>, answerer: Answerer) {
    table.layout = Layout::Lines;
    add_moves(table, false);
    table.solvers.push(answerer.solver.clone());
    add_score(table, Arc::new(answerer), true);
}

/// `sizes` are those of the boards, each once. A table that is `zero_based` numbers their columns from 0.
pub fn add_columns(
    table: &mut Table<BoardRow>,
    answerer: Answerer,
    answers: BoardAnswers,
    sizes: &[Size],
    zero_based: bool,
) -> Result<()> {
    table.add_given(size_column(), |row, cell| {
        write_number(cell, row.board.size().width());
        cell.push('x');
        write_number(cell, row.board.size().height());
    });
    add_moves(table, zero_based);
    let column = Column::new("ply", Kind::Integer, "The number of tokens on the board");
    table.add_given(column, |row, cell| write_number(cell, row.board.ply()));
    let column = Column::one_of("to_move", &["P1", "P2"], "Whose turn it is");
    table.add_given(column, |row, cell| cell.push_str(row.board.to_move().name()));
    let column = Column::new("terminal", Kind::Boolean, "Whether the game is over");
    table.add_given(column, |row, cell| {
        cell.push_str(if row.board.result().is_some() { "true" } else { "false" })
    });
    table.solvers.push(answerer.solver.clone());
    let answerer = Arc::new(answerer);
    let first = usize::from(!zero_based);
    add_answers(table, &answerer, answers, first);
    let widest = sizes.iter().map(|size| size.width()).max().unwrap_or(0);
    if answers.move_scores {
        let score_of = move |row: &BoardRow, column, context: &Context| {
            answerer.move_score(row.named(), column, context)
        };
        add_move_scores(table, first..first + widest, |row| &row.board, score_of);
    }
    let meaning = "The smaller of the smallest move strings that reach the position and its mirror image";
    table.add_optional(false, Column::new("canonical", Kind::Code, meaning), Cost::Cheap, |row, _, cell| {
        write_key(&row.board, cell);
        Ok(())
    });
    if answers.cells {
        let [size] = *sizes else { refuse!("--cells needs a single board size") };
        add_cells(table, size, first);
    }
    if let Some(split) = answers.split {
        table.add(Split::column(), Cost::Cheap, move |row, _, cell| {
            let mut key = String::new();
            write_key(&row.board, &mut key);
            cell.push_str(split.part_of(&key));
            Ok(())
        });
    }
    // Every table has it, if only hidden, so that no kept column can take its name and mislead a reader.
    let column = Column::new(ZERO_BASED, Kind::Boolean, "Whether the row numbers the board's columns from 0");
    table.add_optional(zero_based, column, Cost::Given, move |_, _, cell| {
        write_list(cell, [zero_based]);
        Ok(())
    });
    table.summary = Some(summary(zero_based));
    Ok(())
}

fn write_key(board: &Board, cell: &mut String) {
    // Two sizes can share a move string.
    if board.size() != Size::default() {
        write_list(cell, [format_args!("{}:", board.size())]);
    }
    write_route(cell, &name_of(board).min(name_of(&board.mirrored())));
}

fn add_answers(
    table: &mut Table<BoardRow>,
    shared: &Arc<Answerer>,
    BoardAnswers { exact, best_moves, .. }: BoardAnswers,
    first: usize,
) {
    let answerer = Arc::clone(shared);
    table.add(winner_column("Who wins under perfect play"), Cost::Solved, move |row, context, cell| {
        cell.push_str(row.outcome(&answerer, exact, context)?.name());
        Ok(())
    });
    add_score(table, Arc::clone(shared), exact);
    let answerer = Arc::clone(shared);
    let column = Column::new("plies_to_end", Kind::Integer, "How many more moves a perfect game lasts");
    table.add_optional(exact, column, Cost::Solved, move |row, context, cell| {
        let score = row.score(&answerer, context)?;
        write_number(cell, row.board.plies_to_end(score));
        Ok(())
    });
    let answerer = Arc::clone(shared);
    let column = Column::list("best_moves", &format!("Every column, from {first}, that keeps the outcome"));
    table.add_optional(best_moves, column, Cost::Solved, move |row, context, cell| {
        let outcome = row.outcome(&answerer, exact, context)?;
        write_list(
            cell,
            answerer.best_moves(row.named(), outcome, context)?.iter().map(|column| column + first),
        );
        Ok(())
    });
}

fn add_cells(table: &mut Table<BoardRow>, size: Size, first: usize) {
    for (column, letter) in ('a'..).take(size.width()).enumerate() {
        for height in 0..size.height() {
            let meaning = format!(
                "Column {}, row {} from the bottom: x for P1, o for P2, b if empty",
                column + first,
                height + 1
            );
            let header = Column::one_of(&format!("{letter}{}", height + 1), &["x", "o", "b"], &meaning);
            let bit = size.bit(column, height);
            table.add(header, Cost::Given, move |row, _, cell| {
                if row.board.size() != size {
                    refuse!(
                        "--cells needs a single board size, {size}, but {} is on {}",
                        row.moves,
                        row.board.size()
                    );
                }
                // Without a branch, which would be mispredicted for many of the cells.
                let has = |player| usize::from(row.board.bits(player) & bit != 0);
                cell.push(char::from(b"bxo"[has(Player::P1) + 2 * has(Player::P2)]));
                Ok(())
            });
        }
    }
}

fn summary(zero_based: bool) -> Summary {
    let counter = |name, meaning| Column::new(name, Kind::Integer, meaning);
    Summary {
        by: vec!["board_size", "ply"],
        blank: Vec::new(),
        own_keys: Vec::new(),
        smallest: ["ply", "board_size", "moves"]
            .into_iter()
            .chain(zero_based.then_some(ZERO_BASED))
            .collect(),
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
