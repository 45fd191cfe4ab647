//! One position, from a line or a table's row: its moves, or its board.

use wintable_base::{Error, Notices, Result, excerpt, refuse};
use wintable_connect4::notation::{column_number, format_moves, parse_moves, play_moves, says_zero_based};
use wintable_connect4::{Board, Size};

use super::columns::{Cells, Columns};
use super::moves::{LINKS, is_chained, is_grouped, lettered_moves, without_formatting};
use super::stated::{Fact, Stated, check_mover};
use super::symbols::{Players, Shown, meaning, plain, symbol};
use super::{Position, grid};
use crate::text::table::Header;
use crate::text::{Document, Record};

const SEPARATORS: [char; 4] = [',', ';', ' ', '\t'];

/// How the positions of one list are read.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    /// By `--size`.
    pub(super) asked: Option<Size>,
    pub(super) stated: Stated,
    pub(super) zero_based: bool,
    pub(super) spaced: bool,
    pub(super) pons: bool,
    /// A board does not stand for a game.
    pub(super) needs_moves: bool,
    /// The first column is `a`.
    pub(super) letters: bool,
    pub(super) players: Players<'a>,
    /// Hears how unusual symbols were read.
    pub(super) remarks: &'a Notices,
}

impl Reader<'_> {
    /// What is wrong with a stated size comes out when a position is read.
    pub(super) fn size(self) -> Size {
        self.stated.size(self.asked).unwrap_or(self.asked).unwrap_or_default()
    }

    /// With what a row states about itself.
    pub(super) fn for_row(mut self, columns: &Columns, moves: Option<usize>, row: &Record) -> Result<Self> {
        let facts = columns.facts.iter().filter(|&&(_, column)| Some(column) != moves);
        self.stated = self.stated.and(facts.map(|&(fact, column)| (fact, row.cell(column))))?;
        self.stated.size(self.asked)?;
        if columns.facts.iter().any(|&(fact, _)| fact == Fact::BoardSize) {
            (self.zero_based, self.spaced) = (false, false);
        }
        self.zero_based |= (columns.facts.iter())
            .any(|&(fact, column)| fact == Fact::ZeroBased && says_zero_based(row.cell(column)));
        Ok(self)
    }

    /// The position in the column `moves`, or else on the row's board.
    pub(super) fn read_row(self, columns: &Columns, moves: Option<usize>, row: &Record) -> Result<Position> {
        let cells = || row.cells().filter(|cell| !cell.is_empty());
        if cells().all(|cell| cell == "-") && cells().count() > 1 {
            refuse!("the row holds only dashes, as a row of units does: remove it");
        }
        let reader = self.for_row(columns, moves, row)?;
        let Some(moves) = moves.map(|column| row.cell(column)).filter(|moves| !moves.is_empty()) else {
            let shown = reader.shown(columns, row, moves.is_none()).ok_or_else(empty_row)??;
            let position = reader.retrace(&shown)?;
            for &(_, column) in &columns.facts {
                check_mover(&shown, &row.columns()[column], row.cell(column))?;
            }
            return Ok(position);
        };
        let position = reader.or_board(moves, reader.read_cell(moves))?;
        // Beside the moves, a column `board` that holds no board is just a label.
        if let Some(Ok(shown)) = reader.shown(columns, row, false)
            && shown.board() != position.1
        {
            refuse!("the moves {} do not lead to the row's board: keep only one of the two", excerpt(moves));
        }
        Ok(position)
    }

    /// The board in a row, if it has one. Unless one is `expected`, a cell that looks like none is none.
    pub(super) fn shown(self, columns: &Columns, row: &Record, expected: bool) -> Option<Result<Shown>> {
        let symbols =
            |columns: &[usize]| Vec::from_iter(columns.iter().map(|&column| symbol(row.cell(column))));
        let (size, cells) = match &columns.cells {
            Some(Cells::Named(size, columns)) => (*size, symbols(columns)),
            Some(Cells::Numbered(columns)) if columns.len() != self.size().cells() => {
                let (size, count) = (self.size(), columns.len());
                return Some(Err(Error::input(format!("a board of {size} does not have {count} cells"))));
            }
            Some(Cells::Numbered(columns)) => (self.size(), grid::in_rows(symbols(columns), self.size())),
            None => {
                let cell = row.cell(columns.board?);
                return (self.is_board(cell) || expected && !cell.is_empty()).then(|| self.grid(cell));
            }
        };
        (!cells.iter().all(String::is_empty)).then(|| self.of_cells(size, &cells))
    }

    fn of_cells(self, size: Size, cells: &[String]) -> Result<Shown> {
        if let Some(wanted) = self.stated.size(self.asked)?.filter(|&wanted| wanted != size) {
            let source = if self.asked.is_some() { "--size is" } else { "the file states" };
            refuse!("this row's board is {size}, but {source} {wanted}");
        }
        self.stated.check_sides(size)?;
        Shown::of(size, &Vec::from_iter(cells.iter().map(String::as_str)), self.players, |_| ())
    }

    fn grid(self, text: &str) -> Result<Shown> {
        let is_object = text.starts_with('{');
        let is_drawn = text.contains(['/', '\n']) || is_nested(text) || is_object || !self.stated.is_empty();
        let text = if text.starts_with(['[', '{']) { text.to_owned() } else { text.replace('/', "\n") };
        let document = Document::new("", text, None, &Notices::default());
        grid::read(&document, self.asked.or((!is_drawn).then(Size::default)), self.stated, self.players)
    }

    fn retrace(self, shown: &Shown) -> Result<Position> {
        if self.needs_moves {
            refuse!("a board does not tell in which order its tokens were played: give the game's moves");
        }
        let position = shown.position()?;
        if let Some(remark) = shown.remark().filter(|_| !matches!(self.players, Players::Named(_))) {
            self.remarks.tell(remark);
        }
        Ok(position)
    }

    /// Whether a text is a matrix, or nearly all the cells of a board. A long game needs more than three symbols.
    pub(super) fn is_board(self, text: &str) -> bool {
        if is_nested(text) || 4 * text.len() < 3 * self.size().cells() {
            return is_nested(text);
        }
        let words = text.split(|c: char| c.is_whitespace() || ",;/[]()\"'".contains(c));
        let mut cells = Vec::new();
        for word in words.filter(|word| !word.is_empty()).take(2 * grid::MAX_CELLS) {
            match symbol(word) {
                whole if meaning(&whole).is_some() => cells.push(whole),
                _ => cells.extend(word.split_inclusive(|_| true).take(2 * grid::MAX_CELLS).map(symbol)),
            }
        }
        cells.sort_unstable();
        let is_move = |cell: &str| matches!(cell.as_bytes(), [b'3'..=b'9']);
        let mut counts: Vec<_> =
            cells.chunk_by(String::eq).filter(|same| !is_move(&same[0])).map(<[_]>::len).collect();
        counts.sort_unstable();
        let symbols: usize = counts.iter().rev().take(3).sum();
        4 * symbols >= 3 * self.size().cells() && 5 * (cells.len() - symbols) <= symbols
    }

    fn or_board(self, text: &str, played: Result<Position>) -> Result<Position> {
        match played {
            Err(_) if self.is_board(text) => self.retrace(&self.grid(text)?),
            played => played,
        }
    }

    pub(super) fn read_line(self, line: &str) -> Result<Position> {
        let read = |line: &str| self.read_bare_line(line.trim_end_matches(SEPARATORS));
        match line.split_once('#') {
            // On a board, `#` may be a token.
            Some(("", _)) => self.or_board(line, Err(empty_row())),
            Some((bare, _)) => read(bare).or_else(|error| self.or_board(line, Err(error))),
            None => read(line),
        }
    }

    fn read_bare_line(self, line: &str) -> Result<Position> {
        let played = self.read_moves_of_line(&plain(line));
        if played.is_ok() {
            return played;
        } else if let Some((cells, _)) = self.uci_row(line) {
            return self.retrace(&self.of_cells(self.size(), &grid::in_rows(cells, self.size()))?);
        }
        // A score may follow a board that is one field.
        let is_field = |text: &&str| text.ends_with(']') || !text.contains(SEPARATORS) && self.is_board(text);
        let board = line.rsplit_once(SEPARATORS).map(|(head, _)| head.trim_end_matches(SEPARATORS));
        self.or_board(board.filter(|_| !line.ends_with(']')).filter(is_field).unwrap_or(line), played)
    }

    /// The cells of a UCI row, among whatever else is on its line, and the cell after them.
    pub(super) fn uci_row(self, line: &str) -> Option<(Vec<String>, Option<String>)> {
        let header = Header::of(line).filter(|header| header.names().len() > self.size().cells())?;
        let cells: Vec<_> = header.names().iter().map(|cell| symbol(cell)).collect();
        let mut end = 0;
        let run = cells.chunk_by(|a, b| grid::is_uci_letter(a) && grid::is_uci_letter(b)).find(|run| {
            end += run.len();
            run.len() == self.size().cells() && run.len() > 1
        })?;
        Some((run.to_vec(), header.names().get(end).cloned()))
    }

    fn read_moves_of_line(self, line: &str) -> Result<Position> {
        let unscored = line.rsplit_once(SEPARATORS).filter(|(_, score)| is_score(score));
        if let Some(position) = self.read_letters(unscored.map_or(line, |(moves, _)| moves)) {
            return position;
        }
        // A spreadsheet may quote the moves and the score.
        let quoted = line
            .strip_prefix('"')
            .and_then(|rest| rest.split_once('"'))
            .filter(|(_, rest)| is_score(rest.trim_start_matches(SEPARATORS).trim_matches('"')));
        let played = match quoted {
            Some((moves, _)) => self.read_cell(moves),
            None if self.spaced || line.starts_with('[') && line.ends_with(']') => self.read_moves(line),
            // `12,345` may be an id and its moves, and no number in thousands.
            None => self.first_field(line).and_then(|moves| {
                if moves.contains(',') { self.read_moves(moves) } else { self.read_cell(moves) }
            }),
        };
        if played.is_err() && line.split(|c: char| !c.is_alphabetic()).any(is_word) {
            refuse!(
                "{} is no move string: a table needs a header, whose column of moves is called moves or is \
                 named by --moves-column, and a note starts with #",
                excerpt(line)
            );
        }
        played
    }

    /// The moves in a table's cell.
    pub(super) fn read_cell(self, cell: &str) -> Result<Position> {
        let moves = without_formatting(cell);
        self.read_letters(&moves).unwrap_or_else(|| self.read_moves(&moves))
    }

    fn read_letters(self, moves: &str) -> Option<Result<Position>> {
        let columns = self.letters.then(|| lettered_moves(moves, &Board::new(self.size())))??;
        Some(Self { zero_based: false, ..self }.play(&columns))
    }

    pub(super) fn read_moves(self, moves: &str) -> Result<Position> {
        // Where moves stand apart, `11` is one move if the board has such a column.
        let listed = moves.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let lone =
            listed.or(self.spaced.then_some(moves)).map(str::trim).filter(|lone| self.is_one_move(lone));
        let columns = match lone.and_then(column_number) {
            Some(number) => vec![number - usize::from(!self.zero_based)],
            None if is_grouped(moves) => {
                refuse!("a spreadsheet has grouped {} in thousands: import the moves as text", excerpt(moves))
            }
            None if is_chained(moves) => parse_moves(&moves.replace(LINKS, ","), self.zero_based)?,
            None if listed.is_some() => parse_moves(&moves.replace(['"', '\''], ""), self.zero_based)?,
            None => parse_moves(moves, self.zero_based)?,
        };
        self.play(&columns).map_err(|error| {
            // Advice to widen the board would give another position.
            let is_lettered = self.size().width() < 10 && moves.starts_with(char::is_alphabetic);
            let cause = format!(
                "{} is no game on {}: a list has digits for all its columns, or letters from a for all; \
                 a is column 10 only on a board that --size makes so wide",
                excerpt(moves),
                self.size()
            );
            if is_lettered { Error::input(cause) } else { error }
        })
    }

    fn play(self, columns: &[usize]) -> Result<Position> {
        let size = self.stated.size(self.asked)?.unwrap_or_default();
        self.stated.check_sides(size)?;
        let board = play_moves(Board::new(size), columns, self.zero_based)?;
        Ok((format_moves(columns, false), board))
    }

    /// The moves of a line, without the score that may follow them.
    fn first_field(self, line: &str) -> Result<&str> {
        if line.strip_prefix([',', ';']).is_some_and(is_score) {
            return Err(empty_row());
        }
        if let Some((moves, score)) = line.split_once([',', ';'])
            && is_score(score)
            && (moves.trim().len() > 2 || score.trim().starts_with('-'))
            && (is_grouped(moves) || !moves.trim().contains(char::is_whitespace))
        {
            return Ok(moves);
        }
        // A space after a comma, as in `4, 4, 5`, does not end the field.
        let mut gaps = line.match_indices(char::is_whitespace).map(|(at, _)| at);
        let ends_field =
            |&at: &usize| !line[..at].ends_with(|c: char| c.is_whitespace() || ",;[(".contains(c));
        let (moves, rest) = line.split_at(gaps.find(ends_field).unwrap_or(line.len()));
        let rest = rest.trim();
        if rest.is_empty() || self.pons {
            return Ok(moves);
        }
        if !is_score(rest) {
            refuse!(
                "{} is more than moves and a score: add --spaced if spaces separate the moves",
                excerpt(line)
            );
        }
        if self.is_one_move(moves) && self.is_one_move(rest) {
            let advice = if self.needs_moves { "remove the score" } else { "--format pons" };
            refuse!(
                "{} can be two moves, or a move and a score: add --spaced for the first, \
                 or {advice} for the second",
                excerpt(line)
            );
        }
        Ok(moves)
    }

    fn is_one_move(self, field: &str) -> bool {
        let first = usize::from(!self.zero_based);
        let columns = first..first + self.size().width();
        column_number(field).is_some_and(|number| columns.contains(&number))
    }
}

pub(super) fn empty_row() -> Error {
    Error::input("the row's position is empty: write - as the moves of the empty board")
}

/// Whether a field can be a score, however a spreadsheet shows it: `-4`, `−4`, `(4)`, `4-` or `-4.0`.
fn is_score(field: &str) -> bool {
    let field = field.trim();
    let digits = field.strip_suffix(".0").unwrap_or(field).trim_matches(['-', '−', '(', ')']);
    digits.parse::<i8>().is_ok() && field.contains('(') == field.contains(')')
}

/// Whether letters are a word, and no columns.
pub(super) fn is_word(letters: &str) -> bool {
    letters.chars().nth(1).is_some()
        && letters.split_inclusive(|_| true).any(|letter| column_number(letter).is_none())
}

fn is_nested(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('['))
}
