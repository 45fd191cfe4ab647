//! Which column of a table holds the moves. A heading is not enough: in a log, `moves` often counts them.

use wintable_base::{Result, excerpt, refuse};
use wintable_connect4::Board;
use wintable_connect4::notation::parse_moves;

use super::columns::Columns;
use super::moves::{lettered_moves, without_formatting};
use super::position::Reader;
use super::stated::Fact;
use crate::text::{Record, whole_float};

/// How many rows are looked at while they leave a doubt.
pub(super) const SAMPLE: usize = 30;
/// No finished game is shorter. A shorter string of digits under some other heading may be anything.
const WHOLE_GAME: usize = 7;

/// Where the positions stand, if that is not simply under the likeliest heading.
#[derive(Clone, Default)]
pub(super) enum Choice {
    #[default]
    ByHeading,
    Moves(String),
    Board,
}

impl Choice {
    /// The column of moves, if they are read.
    pub(super) fn column(&self, columns: &Columns, row: &Record) -> Option<usize> {
        match self {
            Self::ByHeading => columns.moves.first().copied(),
            Self::Moves(name) => row.columns().iter().position(|column| column == name),
            Self::Board => None,
        }
    }
}

/// Chooses by the first rows, and says what to tell the user. It takes no more rows than it needs.
/// Under a header that may be a title, `is_certain` is false.
pub(super) fn choose(
    reader: Reader,
    columns: &Columns,
    is_certain: bool,
    mut rows: impl Iterator<Item = Record>,
) -> Result<(Choice, Option<String>)> {
    let Some(&headed) = columns.moves.first() else { return Ok(Default::default()) };
    let Some(first) = rows.next() else { return Ok(Default::default()) };
    let is_ours =
        columns.facts.iter().any(|&(fact, _)| fact == Fact::BoardSize) && first.get("ply").is_some();
    if is_ours || first.columns().len() == 1 {
        return Ok(Default::default());
    }
    let mut sample = Sample { reader: Reader { letters: true, ..reader }, columns, rows: vec![first] };
    let wanted = if sample.raises_doubt(headed) { SAMPLE } else { 1 };
    while sample.rows.len() < wanted && !sample.has_moves(headed) {
        let Some(row) = rows.next() else { break };
        // The objects of JSON lines need not have the same keys.
        if row.columns() != sample.rows[0].columns() {
            break;
        }
        sample.rows.push(row);
    }
    let names = sample.rows[0].columns();
    let list =
        |columns: &[usize]| Vec::from_iter(columns.iter().take(9).map(|&it| excerpt(&names[it]))).join(", ");
    let is_headed = |column: &usize| columns.moves.contains(column);
    let is_rival = |column: &usize| {
        let shortest = if is_headed(column) || !is_certain { 1 } else { WHOLE_GAME };
        *column != headed && sample.has_game(*column, shortest) && !sample.are_alike(*column, headed)
    };
    let rivals: Vec<_> = (0..names.len()).filter(is_rival).collect();
    let name = list(&[headed]);
    let taken = |choice, why: String| Ok((choice, Some(why + "; --moves-column names another")));
    if rivals.is_empty() && !sample.may_count(headed)
        || sample.has_moves(headed) && !rivals.iter().any(is_headed)
    {
        let others = (0..names.len())
            .filter(|column| *column != headed && is_headed(column) || rivals.contains(column));
        return match &*list(&Vec::from_iter(others)) {
            "" => Ok(Default::default()),
            others => taken(Choice::ByHeading, format!("the moves are those of {name}, not {others}")),
        };
    }
    let is_counted = |&rival: &usize| sample.counts(headed, |row| sample.length(row, rival));
    if let [rival] = Vec::from_iter(rivals.iter().copied().filter(is_counted))[..] {
        let why = format!("the moves are those of {}, since {name} only counts them", list(&[rival]));
        taken(Choice::Moves(names[rival].clone()), why)
    } else if sample.counts(headed, |row| sample.tokens(row)) {
        taken(Choice::Board, format!("the boards are read, since {name} only counts their tokens"))
    } else if !rivals.is_empty() {
        refuse!("which of the columns {name}, {} holds the moves? Name it with --moves-column", list(&rivals))
    } else {
        refuse!(
            "the column {name} can hold the lengths of games, which give no position, or games of one or two \
             moves: for those, pass --moves-column {name}"
        )
    }
}

/// The first rows of a table.
struct Sample<'a> {
    reader: Reader<'a>,
    columns: &'a Columns,
    rows: Vec<Record>,
}

impl Sample<'_> {
    fn reader(&self, row: &Record) -> Reader<'_> {
        self.reader.for_row(self.columns, None, row).unwrap_or(self.reader)
    }

    /// The number in a cell, if a game can have that many moves.
    fn count(&self, row: &Record, column: usize) -> Option<usize> {
        let cell = row.cell(column);
        let number = cell.parse().ok().or_else(|| whole_float(cell)?.try_into().ok());
        number.filter(|&number| number <= self.reader(row).size().cells())
    }

    /// Whether the first row is reason to wait for more. A program on a pipe may be waiting for its answer.
    fn raises_doubt(&self, headed: usize) -> bool {
        let (row, count) = (&self.rows[0], self.count(&self.rows[0], headed));
        let is_rival = |column| column != headed && self.has_game(column, count.unwrap_or(WHOLE_GAME));
        count >= Some(WHOLE_GAME)
            || count.is_some() && self.tokens(row).is_some()
            || (0..row.columns().len()).any(is_rival)
    }

    /// Whether a column looks like the lengths of games: those of the rows' boards, or else mostly whole ones.
    fn may_count(&self, column: usize) -> bool {
        if self.rows.iter().any(|row| self.tokens(row).is_some()) {
            return self.counts(column, |row| self.tokens(row));
        }
        let counts: Option<Vec<_>> = self.rows.iter().map(|row| self.count(row, column)).collect();
        counts.is_some_and(|counts| {
            2 * counts.iter().filter(|&&count| count >= WHOLE_GAME).count() > counts.len()
        })
    }

    /// The length of the legal game in a cell, whichever number its first column has.
    fn length(&self, row: &Record, column: usize) -> Option<usize> {
        let read = |zero_based| Reader { zero_based, ..self.reader(row) }.read_cell(row.cell(column));
        read(false).or_else(|_| read(true)).ok().map(|(_, board)| board.ply())
    }

    fn tokens(&self, row: &Record) -> Option<usize> {
        Some(self.reader(row).shown(self.columns, row, false)?.ok()?.board().ply())
    }

    /// Whether a cell is written as a game or a board is, legal or not. A count could pass for two moves, and
    /// a set of columns, such as the open ones, for moves from left to right.
    fn has_moves(&self, column: usize) -> bool {
        self.rows.iter().any(|row| {
            let (cell, reader) = (without_formatting(row.cell(column)), self.reader(row));
            let moves =
                parse_moves(&cell, true).ok().or_else(|| lettered_moves(&cell, &Board::new(reader.size())));
            let is_game = |moves: Vec<usize>| moves.len() > 2 && !moves.is_sorted_by(|a, b| a < b);
            moves.is_some_and(is_game) || reader.is_board(&cell)
        })
    }

    /// Whether a cell holds a legal game of at least so many moves, which can be no count.
    fn has_game(&self, column: usize, shortest: usize) -> bool {
        let is_game =
            |row| self.count(row, column).is_none() && self.length(row, column) >= Some(shortest.max(2));
        self.rows.iter().any(is_game)
    }

    fn are_alike(&self, a: usize, b: usize) -> bool {
        let board = |row, column| self.reader(row).read_cell(Record::cell(row, column)).ok().map(|it| it.1);
        self.rows.iter().all(|row| board(row, a).is_some() && board(row, a) == board(row, b))
    }

    /// Whether a column holds the `length` of each row that has one. Lengths of 1 or 2 could agree by chance.
    fn counts(&self, column: usize, length: impl Fn(&Record) -> Option<usize>) -> bool {
        let pairs =
            Vec::from_iter(self.rows.iter().filter_map(|row| Some((length(row)?, self.count(row, column)))));
        pairs.iter().all(|&(length, count)| count == Some(length))
            && pairs.iter().any(|&(length, _)| length > 2)
    }
}
