//! Where opening books come from: the binary, a file, or tables of solved positions.

use std::io::Read;
use std::path::{Path, PathBuf};

use csv::StringRecord;

use super::solver::{Book, Draft};
use super::{Board, Outcome};
use crate::error::{Error, Result, refuse};
use crate::table::{Layout, TableReader};

/// The book of the 7x6 board, made from the tables in results/connect4.
pub(crate) fn built_in() -> Result<Book> {
    Book::new(include_bytes!("../../data/7x6.book").into())
}

/// Reads a book of at most `most_bytes`.
pub(crate) fn read(path: &Path, most_bytes: usize) -> Result<Book> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::reading(path.display(), cause))?;
    if bytes.len() > most_bytes {
        refuse!("{} is too large: a book may take half of --memory", path.display());
    }
    Book::new(bytes.into()).map_err(|error| error.at(path.display()))
}

/// A book of all that these tables of `connect4 openings` or `connect4 solve` say.
pub(crate) fn compile(tables: &[PathBuf]) -> Result<Book> {
    let mut draft: Option<Draft> = None;
    for path in tables {
        let mut reader = TableReader::open(path, Layout::Csv)?;
        let places = Places::new(&reader.header()?).map_err(|error| error.at(path.display()))?;
        let mut row = StringRecord::new();
        while reader.read(&mut row)? {
            let line = row.position().map_or(0, csv::Position::line);
            let added = places.add(&row, &mut draft);
            added.map_err(|error| error.at(format_args!("{}, line {line}", path.display())))?;
        }
    }
    draft.map(Draft::finish).ok_or_else(|| Error::input("the tables hold no solved position"))
}

/// Where a table has the columns that a book needs.
struct Places {
    size: usize,
    moves: usize,
    winner: usize,
    score: Option<usize>,
}

impl Places {
    fn new(header: &StringRecord) -> Result<Self> {
        let find = |name| header.iter().position(|heading| heading == name);
        // A tournament's table has winners too, but not those of perfect play, and no `to_move`.
        match ["board_size", "moves", "winner", "to_move"].map(find) {
            [Some(size), Some(moves), Some(winner), Some(_)] => {
                Ok(Self { size, moves, winner, score: find("score") })
            }
            _ => refuse!("a book needs the rows of `connect4 openings` or `connect4 solve`"),
        }
    }

    fn add(&self, row: &StringRecord, draft: &mut Option<Draft>) -> Result<()> {
        let board = Board::from_moves(row[self.size].parse()?, &row[self.moves])?;
        let signs = [(i32::MIN, -1), (0, 0), (1, i32::MAX)];
        let has_winner =
            |&(score, _): &_| Outcome::of_score(score, board.to_move()).name() == &row[self.winner];
        let Some((lower, upper)) = signs.into_iter().find(has_winner) else {
            return match &row[self.winner] {
                "unknown" => Ok(()),
                other => refuse!("'{other}' is no winner"),
            };
        };
        let draft = draft.get_or_insert_with(|| Draft::new(board.size()));
        draft.add(&board, lower..=upper)?;
        match self.score.map(|place| &row[place]).filter(|cell| !cell.is_empty()) {
            Some(cell) => {
                let Ok(score) = cell.parse() else { refuse!("'{cell}' is no score") };
                draft.add(&board, score..=score)
            }
            None => Ok(()),
        }
    }
}
