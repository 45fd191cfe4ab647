//! The table of `connect4 review`: a row for each move of each game.

use std::sync::Arc;

use wintable_base::workers::Context;
use wintable_base::{Notices, Result};
use wintable_batch::table::{Item, Summary, Table, write_list};
use wintable_connect4::notation::parse_moves;
use wintable_connect4::review::{Verdict, turns};
use wintable_connect4::{Board, Outcome};
use wintable_input::boards::Position;
use wintable_input::text::Record;
use wintable_store::{Column, Cost, Kind};

use super::answers::{Answerer, NamedBoard};
use super::board_rows::size_column;
use crate::keep::{Keep, KeptCells};

/// One move of one game.
pub struct MoveRow {
    game: u64,
    /// The moves before it.
    moves: String,
    board: Board,
    column: usize,
    /// Of the best move, and of this one.
    scores: Option<[i32; 2]>,
    kept: KeptCells,
}

impl MoveRow {
    fn all_of(game: u64, (moves, end): &Position, kept: &KeptCells) -> Vec<Result<Self>> {
        let columns = parse_moves(moves, false).expect("the reader gives legal moves");
        let row = |(board, column): (Board, usize)| {
            let moves = if board.ply() == 0 { "-" } else { &moves[..board.ply()] }.to_owned();
            Ok(Self { game, moves, board, column, scores: None, kept: kept.clone() })
        };
        turns(Board::new(end.size()), &columns).into_iter().map(row).collect()
    }

    fn named(&self) -> NamedBoard<'_> {
        NamedBoard(&self.board, &self.moves)
    }

    /// Both or neither, so that a row without a verdict has no other answer.
    fn scores(&mut self, answerer: &Answerer, context: &Context) -> Result<[i32; 2]> {
        if let Some(scores) = self.scores {
            return Ok(scores);
        }
        let played = answerer.move_score(self.named(), self.column, context)?;
        Ok(*self.scores.insert([answerer.score(self.named(), context)?, played]))
    }
}

impl AsRef<KeptCells> for MoveRow {
    fn as_ref(&self) -> &KeptCells {
        &self.kept
    }
}

impl Item for MoveRow {
    fn identify(&self, bytes: &mut Vec<u8>) {
        let size = self.board.size();
        bytes.extend(self.game.to_le_bytes());
        bytes.extend([size.width(), size.height(), self.column].map(|number| number as u8));
        bytes.extend(self.moves.bytes());
        self.kept.identify(bytes);
    }

    fn heap_bytes(&self) -> usize {
        self.moves.capacity() + 16 + self.kept.heap_bytes()
    }
}

/// With `shows_positions`, each row also has the position before its move, as `connect4 solve` reads it.
pub fn table(
    games: impl Iterator<Item = Result<(Position, Option<Record>)>> + Send + 'static,
    keep: Keep,
    answerer: Answerer,
    shows_positions: bool,
    notices: Notices,
) -> Table<MoveRow> {
    // A game that is skipped keeps its number, so that mending it renumbers no other.
    let mut table = Table::new(games.zip(0..).flat_map(move |(read, number)| match read {
        Ok(((_, board), _)) if board.ply() == 0 => {
            notices.tell(format_args!("game {number} has no moves, and so no rows"));
            Vec::new()
        }
        Ok((game, row)) => MoveRow::all_of(number, &game, &keep.cells_of(row.as_ref())),
        Err(error) => vec![Err(error)],
    }));
    add_question(&mut table, shows_positions);
    table.solvers.push(answerer.solver.clone());
    add_answers(&mut table, Arc::new(answerer));
    table.summary = Some(summary());
    table
}

fn add_question(table: &mut Table<MoveRow>, shows_positions: bool) {
    let column = Column::new("game", Kind::Integer, "The game's number in the input, from 0");
    table.add_given(column, |row, cell| write_list(cell, [row.game]));
    let column = Column::new("ply", Kind::Integer, "The number of tokens before the move");
    table.add_given(column, |row, cell| write_list(cell, [row.board.ply()]));
    let column = Column::one_of("player", &["P1", "P2"], "Who played the move");
    table.add_given(column, |row, cell| cell.push_str(row.board.to_move().name()));
    let column = Column::new("move", Kind::Integer, "The column that was played, from 1");
    table.add_given(column, |row, cell| write_list(cell, [row.column + 1]));
    table.add_optional(shows_positions, size_column(), Cost::Given, |row, _, cell| {
        write_list(cell, [row.board.size()]);
        Ok(())
    });
    let meaning = "The columns played before the move, from 1 (a to g are 10 to 16); - is the empty board";
    let column = Column::new("moves", Kind::Code, meaning);
    table.add_optional(shows_positions, column, Cost::Given, |row, _, cell| {
        cell.push_str(&row.moves);
        Ok(())
    });
}

fn add_answers(table: &mut Table<MoveRow>, shared: Arc<Answerer>) {
    for (index, (name, of)) in
        [("best_score", "the best move"), ("move_score", "the move")].into_iter().enumerate()
    {
        let answerer = Arc::clone(&shared);
        let column = Column::new(name, Kind::Integer, format!("The exact score of {of}, for that player"));
        table.add(column, Cost::Solved, move |row, context, cell| {
            row.scores(&answerer, context).map(|scores| write_list(cell, [scores[index]]))
        });
    }
    let answerer = Arc::clone(&shared);
    let column = Column::list("best_moves", "Every column, from 1, that keeps the outcome");
    table.add(column, Cost::Solved, move |row, context, cell| {
        let outcome = Outcome::of_score(row.scores(&answerer, context)?[0], row.board.to_move());
        write_list(cell, answerer.best_moves(row.named(), outcome, context)?.iter().map(|column| column + 1));
        Ok(())
    });
    let column = Column::one_of(
        "verdict",
        &["best", "same_outcome", "mistake", "unknown"],
        "Whether the move has the best score, only keeps the outcome, or throws away a win or a draw",
    );
    table.add(column, Cost::Solved, move |row, context, cell| {
        row.scores(&shared, context).map(|[best, played]| cell.push_str(Verdict::of(best, played).name()))
    });
}

fn summary() -> Summary {
    let counter = |name, meaning| Column::new(name, Kind::Integer, meaning);
    Summary {
        by: vec!["game", "player"],
        blank: Vec::new(),
        own_keys: Vec::new(),
        smallest: vec!["ply", "board_size", "moves", "move"],
        reads: vec!["verdict"],
        counters: vec![
            counter("played", "Moves in the group"),
            counter("best", "Those with the best score"),
            counter("same_outcome", "The others that kept the outcome"),
            counter("mistakes", "Those that threw away a win or a draw"),
            counter("unknown", "Those that ran out of time"),
        ],
        count: |key, cells, tallies| {
            let is = |verdict| u64::from(cells[0] == verdict);
            tallies.add(key, &[1, is("best"), is("same_outcome"), is("mistake"), is("unknown")]);
        },
        derived: None,
    }
}
