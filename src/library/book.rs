//! Opening books as users meet them: in the binary, in a file, or made from solved tables.

use std::fmt;
use std::io::Read;
use std::path::Path;

use csv::StringRecord;
use wintable_base::{Error, Result, refuse};
use wintable_batch::Budget;
use wintable_connect4::notation::{ZERO_BASED, parse_moves, play_moves, says_zero_based};
use wintable_connect4::solver::{self, BookBuilder};
use wintable_connect4::{Board, Outcome, Size};
use wintable_store::{Contents, Layout, TableReader, write_file};

/// The results of early positions on one board size, which spare a [`Solver`](crate::connect4::Solver)
/// its longest searches.
///
/// ```
/// use wintable::Resources;
/// use wintable::connect4::{Board, Book, Size, Solver};
///
/// let solver = Solver::with_book(Resources::default(), Book::built_in()?)?;
/// assert_eq!(solver.score(&Board::new(Size::default()))?, 1);
/// # Ok::<(), wintable::Error>(())
/// ```
pub struct Book(pub(crate) solver::Book);

impl Book {
    /// The book of the 7x6 board, with the exact score of every position up to ply 12.
    pub fn built_in() -> Result<Self> {
        solver::Book::trusted(include_bytes!("../../data/7x6.book")).map(Self)
    }

    /// Reads a book's file. Fails if it is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_within(path.as_ref(), Budget::default_ceiling().0 / 2)
    }

    #[doc(hidden)]
    pub fn into_inner(self) -> solver::Book {
        self.0
    }

    pub(crate) fn open_within(path: &Path, most_bytes: usize) -> Result<Self> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| Error::reading(path.display(), cause))?;
        if bytes.len() > most_bytes {
            refuse!("{} is too large: a book may take half of --memory", path.display());
        }
        solver::Book::new(bytes).map(Self).map_err(|error| error.at(path.display()))
    }

    /// A book of the winners and scores in tables of openings or of positions, all of one board size.
    ///
    /// If they have every score of their deepest ply, the book gets those of all earlier plies too.
    pub fn from_tables(tables: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        Self::from_tables_within(tables, usize::MAX)
    }

    pub(crate) fn from_tables_within(
        tables: impl IntoIterator<Item = impl AsRef<Path>>,
        most_bytes: usize,
    ) -> Result<Self> {
        let mut builder: Option<BookBuilder> = None;
        for path in tables {
            let path = path.as_ref();
            let mut reader = TableReader::open(path, Layout::Csv)?.with_main_answer("winner");
            let places = Places::new(&reader.header()?).map_err(|error| error.at(path.display()))?;
            let mut row = StringRecord::new();
            while reader.read(&mut row)? {
                let line = row.position().map_or(0, csv::Position::line);
                let added = places.add(&row, &mut builder, most_bytes);
                added.map_err(|error| error.at(format_args!("{}, line {line}", path.display())))?;
            }
        }
        builder.ok_or_else(|| Error::input("the tables hold no solved position"))?.finish().map(Self)
    }

    /// Writes the book to a file, which [`Book::open`] and the command's `--book` read.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Self::check_name(path.as_ref())?;
        write_file(path.as_ref(), self.0.bytes())
    }

    pub(crate) fn check_name(path: &Path) -> Result<()> {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) {
            refuse!("a book is read in place and cannot be compressed: name it without .gz");
        }
        Contents::BOOK.check_name(path)
    }

    /// The board that it is for.
    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// How many positions it holds, up to mirrors.
    pub fn positions(&self) -> usize {
        self.0.positions()
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("size", &self.size()).field("positions", &self.positions()).finish()
    }
}

/// Where a table has the columns that a book needs.
struct Places {
    size: usize,
    moves: usize,
    winner: usize,
    score: Option<usize>,
    zero_based: Option<usize>,
}

impl Places {
    fn new(header: &StringRecord) -> Result<Self> {
        let find = |name| header.iter().position(|heading| heading == name);
        // A tournament's table has winners too, but not those of perfect play, and no `to_move`.
        match ["board_size", "moves", "winner", "to_move"].map(find) {
            [Some(size), Some(moves), Some(winner), Some(_)] => {
                Ok(Self { size, moves, winner, score: find("score"), zero_based: find(ZERO_BASED) })
            }
            _ => refuse!("a book needs the rows of `connect4 openings` or `connect4 solve`"),
        }
    }

    fn add(&self, row: &StringRecord, builder: &mut Option<BookBuilder>, most_bytes: usize) -> Result<()> {
        let zero_based = self.zero_based.is_some_and(|place| says_zero_based(&row[place]));
        let empty = Board::new(row[self.size].parse()?);
        let board = play_moves(empty, &parse_moves(&row[self.moves], zero_based)?, zero_based)?;
        let signs = [(i32::MIN, -1), (0, 0), (1, i32::MAX)];
        let has_winner =
            |&(score, _): &_| Outcome::of_score(score, board.to_move()).name() == &row[self.winner];
        let Some((lower, upper)) = signs.into_iter().find(has_winner) else {
            return match &row[self.winner] {
                "unknown" => Ok(()),
                other => refuse!("'{other}' is no winner"),
            };
        };
        let builder = builder.get_or_insert_with(|| BookBuilder::new(board.size(), most_bytes));
        builder.add(&board, lower..=upper)?;
        match self.score.map(|place| &row[place]).filter(|cell| !cell.is_empty()) {
            Some(cell) => {
                let Ok(score) = cell.parse() else { refuse!("'{cell}' is no score") };
                builder.add(&board, score..=score)
            }
            None => Ok(()),
        }
    }
}
