//! Lists of positions: moves or a board on each line, Pons's test files, tables and JSON.

use std::sync::Arc;

use wintable_base::{Error, Notices, Result, refuse};

use super::choice::{self, Choice, SAMPLE};
use super::columns::Columns;
use super::objects::{self, flattened};
use super::position::{Reader, empty_row};
use super::preamble::{self, Layout, no_such_column};
use super::stated::Stated;
use super::symbols::Players;
use super::{Position, PositionOptions};
use crate::text::literal::Literal;
use crate::text::table::Header;
use crate::text::{Document, Record, Records, Text, is_filler};

/// The name of the cell that follows a board in a row without a header, as in the UCI data set.
const CLASS: &str = "class";

pub fn position_records(mut text: Text, options: PositionOptions) -> Result<Records<Position>> {
    Players::Customary.named_or(&options.symbols)?;
    let mut list = List {
        way: Way { zero_based: options.zero_based, letters: false },
        options,
        stated: Stated::default(),
        remarks: Notices::default(),
        table: None,
        choice: Choice::ByHeading,
        counts_from_one: false,
        has_digits: false,
    };
    let columns = list.start(&mut text)?;
    let (name, notices) = (text.name().clone(), text.notices().clone());
    list.remarks = Notices::to(move |remark| notices.tell(format_args!("{name}: {remark}"))).once();
    Ok(Records::new(columns, text.filter_map_lines(move |text, line| list.next(text, line))))
}

type Item = Result<(Position, Option<Record>)>;

/// How the columns are called.
#[derive(Clone, Copy)]
struct Way {
    zero_based: bool,
    letters: bool,
}

struct List {
    options: PositionOptions,
    way: Way,
    stated: Stated,
    remarks: Notices,
    table: Option<(Header, Columns)>,
    choice: Choice,
    /// Some game is legal only if columns count from 1.
    counts_from_one: bool,
    /// Some game was read without letters.
    has_digits: bool,
}

impl List {
    fn reader(&self, way: Way) -> Reader<'_> {
        let PositionOptions { size, spaced, pons, .. } = self.options;
        Reader {
            asked: size,
            stated: self.stated,
            zero_based: way.zero_based,
            letters: way.letters,
            spaced,
            pons,
            // The layout of a list is found out as for positions.
            needs_moves: false,
            players: Players::Customary.named_or(&self.options.symbols).unwrap_or(Players::Customary),
            remarks: &self.remarks,
        }
    }

    fn columns_of(&self, row: &Record) -> Columns {
        Columns::of(row.columns(), self.reader(self.way).size(), self.options.moves_column.as_deref())
    }

    /// How many lines may be waited for. A program that talks to us sends nothing more until it has an answer.
    fn patience(&self, lines: usize) -> usize {
        if self.options.pons { 0 } else { lines }
    }

    /// Reads up to the first position, and gives the names of the columns.
    fn start(&mut self, text: &mut Text) -> Result<Vec<String>> {
        let wanted = self.options.moves_column.clone();
        let layout;
        (layout, self.stated) = preamble::read(text, self.reader(self.way), wanted.as_deref())?;
        match layout {
            Layout::Lines(first) => {
                let class = first.and_then(|line| self.class(&line));
                return Ok(Vec::from_iter(class.map(|_| CLASS.to_owned())));
            }
            Layout::Table(header, columns) => self.table = Some((header, columns)),
            Layout::JsonLines => {}
            Layout::Json => {
                let document = Document::read(text)?;
                let lines = objects::one_a_line(&document, self.reader(self.way), wanted.as_deref());
                let lines = document.conclude(lines)?;
                (*text, self.stated) = (text.of_items(lines.0, "position")?, lines.1);
            }
        }
        let (name, mut failure) = (text.name().clone(), None);
        let lines = text.preview_cells().take(1 + self.patience(2 * SAMPLE));
        let lines = lines.map_while(|line| line.map_err(|error| failure = Some(error)).ok());
        let rows = lines.filter_map(|line| self.peek_row(&line, &name));
        let (names, choice, remark) = self.choose(rows).map_err(|error| error.at(&name))?;
        if let Some(remark) = remark {
            text.notices().tell(format_args!("{name}: {remark}"));
        }
        self.choice = choice;
        failure.map_or(Ok(names), Err)
    }

    /// The row on a line ahead, unless that only states the game.
    fn peek_row(&self, line: &str, name: &Arc<str>) -> Option<Record> {
        if let Some((header, _)) = &self.table {
            return header.peek(line, name);
        }
        let row = Record::of_object(Literal::whole(line).filter(|value| value.is_dictionary())?, name, 0);
        self.statement(&row).is_none().then_some(row)
    }

    /// The names of the columns, which of them is read, and what to tell the user of that.
    fn choose(&self, rows: impl Iterator<Item = Record>) -> Result<(Vec<String>, Choice, Option<String>)> {
        let mut rows = rows.peekable();
        let names = match &self.table {
            Some((header, _)) => header.names().to_vec(),
            None => rows.peek().map(|row| row.columns().to_vec()).unwrap_or_default(),
        };
        let mut rows = rows.map(|row| flattened(&row).unwrap_or(row)).peekable();
        let Some(columns) = rows.peek().map(|row| self.columns_of(row)) else {
            return Ok((names, Choice::ByHeading, None));
        };
        let (choice, remark) = match &self.options.moves_column {
            Some(wanted) if columns.moves.is_empty() => return Err(no_such_column(wanted, &names)),
            Some(_) => (Choice::ByHeading, None),
            None => {
                let is_certain = self.table.as_ref().is_none_or(|(header, _)| !header.is_words());
                choice::choose(self.reader(self.way), &columns, is_certain, rows)?
            }
        };
        Ok((names, choice, remark))
    }

    fn next(&mut self, text: &mut Text, line: &mut String) -> Option<Item> {
        if let Some((header, _)) = &self.table
            && let Err(error) = header.complete(line, text)
        {
            return Some(Err(error));
        }
        let item = self.read(self.way, text, line)?;
        let error = match item {
            Ok(item) => {
                let board = &item.0.1;
                self.counts_from_one |= board.column_height(board.size().width() - 1) > 0;
                self.has_digits |= board.ply() > 0;
                return Some(Ok(item));
            }
            Err(error) => text.at_this_line(error),
        };
        let object = self.table.is_none().then(|| object(text, line.trim()).ok()).flatten();
        match object.and_then(|row| self.statement(&row)) {
            Some(stated) => {
                text.tell("this object has no position, and states the game of those below");
                self.stated = stated;
                None
            }
            None => Some(self.reconsider(text, line, error)),
        }
    }

    /// What an object without a position states, if anything.
    fn statement(&self, row: &Record) -> Option<Stated> {
        let flat = flattened(row);
        let row = flat.as_ref().unwrap_or(row);
        let columns = Columns::of(row.columns(), self.reader(self.way).size(), None);
        let is_fact = |column| columns.facts.iter().any(|&(_, fact)| fact == column);
        let has_list =
            row.cells().enumerate().any(|(column, cell)| cell.starts_with('[') && !is_fact(column));
        let holds_position = has_list || columns.has_position() || self.columns_of(row).has_position();
        let facts = columns.facts.iter().map(|&(fact, column)| (fact, row.cell(column)));
        Stated::default().and(facts).ok().filter(|stated| !stated.is_empty() && !holds_position)
    }

    /// A line that is no position may show that the columns are called otherwise.
    fn reconsider(&mut self, text: &mut Text, line: &str, error: Error) -> Item {
        let (usual, lettered) = (self.way, Way { letters: true, ..self.way });
        if !self.has_digits && self.needs(lettered, usual, text, line) {
            let ahead: Vec<_> = text.preview_cells().take(self.patience(SAMPLE)).collect::<Result<_>>()?;
            let has_digits =
                |line: &String| matches!(self.read(usual, text, line), Some(Ok((it, _))) if it.1.ply() > 0);
            if !ahead.iter().any(has_digits) {
                text.tell("the columns are letters, and a is column 1");
                self.way = lettered;
                return self.read(lettered, text, line).unwrap_or(Err(error));
            }
        }
        // In a list that counts from 0, the games without a 0 pass for other games. So one with a 0 may be
        // skipped only if another shows that the list counts from 1.
        let from_zero = Way { zero_based: true, ..usual };
        if !self.counts_from_one && self.needs(from_zero, usual, text, line) {
            let ahead: Vec<_> =
                text.preview_cells().take(self.patience(usize::MAX)).collect::<Result<_>>()?;
            self.counts_from_one = ahead.iter().any(|line| self.needs(usual, from_zero, text, line));
            if !self.counts_from_one {
                return Err(Error::input(error));
            }
        }
        Err(error)
    }

    /// Whether a line is legal in one way, and not in the other.
    fn needs(&self, way: Way, other: Way, text: &Text, line: &str) -> bool {
        let is_legal = |way| self.read(way, text, line).is_some_and(|item| item.is_ok());
        !is_legal(other) && is_legal(way)
    }

    /// What a line holds, if anything.
    fn read(&self, way: Way, text: &Text, line: &str) -> Option<Item> {
        let (reader, trimmed) = (Reader { needs_moves: self.options.games, ..self.reader(way) }, line.trim());
        Some(match &self.table {
            // pandas writes so the empty cell of a table with one column.
            Some((header, _)) if header.names().len() == 1 && trimmed == "\"\"" => Err(empty_row()),
            Some((header, columns)) => {
                header.read(line, text, |row| self.read_row(reader, Some(columns), row))?
            }
            None if self.options.pons && trimmed.is_empty() => {
                reader.read_moves("").map(|empty| (empty, None))
            }
            // `#` may be a token.
            None if is_filler(trimmed) => {
                let board = trimmed.starts_with('#').then(|| reader.read_line(trimmed).ok());
                Ok((board.flatten().filter(|it| it.1.ply() > 0)?, None))
            }
            None if trimmed.starts_with('{') => {
                object(text, trimmed).and_then(|row| Ok((self.read_row(reader, None, &row)?, Some(row))))
            }
            None => reader.read_line(trimmed).map(|position| {
                let row = |class| Record::new([CLASS.to_owned()].into(), &[class], text.name(), text.line());
                (position, self.class(trimmed).map(row))
            }),
        })
    }

    fn read_row(&self, reader: Reader, known: Option<&Columns>, row: &Record) -> Result<Position> {
        let (flat, found) = (flattened(row), std::cell::OnceCell::new());
        let row = flat.as_ref().unwrap_or(row);
        let columns =
            known.filter(|_| flat.is_none()).unwrap_or_else(|| found.get_or_init(|| self.columns_of(row)));
        match &self.options.moves_column {
            Some(wanted) if columns.moves.is_empty() => Err(no_such_column(wanted, row.columns())),
            None if !columns.has_position() => {
                refuse!(
                    "the object has neither \"moves\" nor \"board\": name its moves with --moves-column, and add --zero-based if they count from 0"
                )
            }
            _ => reader.read_row(columns, self.choice.column(columns, row), row),
        }
    }

    fn class(&self, line: &str) -> Option<String> {
        let cell = line.split([',', ';', '\t']).nth(self.reader(self.way).size().cells())?;
        let cell = self
            .reader(self.way)
            .uci_row(line)
            .map_or(Some(cell.trim().trim_matches('"').into()), |row| row.1);
        cell.filter(|cell: &String| !cell.is_empty())
    }
}

fn object(text: &Text, line: &str) -> Result<Record> {
    let document = Document::new("", line.to_owned(), None, text.notices());
    let mut rest = document.text();
    match (Literal::statement(&document, &mut rest)?, Literal::statement(&document, &mut rest)?) {
        (Some(object), None) => Ok(Record::of_object(object, text.name(), text.line())),
        _ => refuse!("there must be one object on each line"),
    }
}
