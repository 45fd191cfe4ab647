//! `wintable connect4 book`, and the flags that choose a book.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use indicatif::HumanCount;

use super::flags::ResourceArgs;
use super::{Action, Ending};
use crate::batch::interrupt::Grace;
use crate::batch::{Job, Settings};
use crate::connect4::openings_table::Openings;
use crate::connect4::solver::{Book, Solver};
use crate::connect4::table::{self, Answers};
use crate::connect4::{Board, Size, book_file};
use crate::error::{Error, Result, refuse};
use crate::notice::notice;
use crate::range::Range;
use crate::table::{Manifest, Output, Request, Selection, Target, with_suffix};

/// Make an opening book, by solving the first plies or from tables that are already solved
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable connect4 book --size 5x4 --plies 4 -o 5x4.book")]
pub(super) struct Args {
    /// Tables of `openings` or `solve`; the book takes their winners, and their scores if they have them
    #[arg(value_name = "TABLE", required_unless_present = "plies", conflicts_with_all = ["plies", "size"])]
    tables: Vec<PathBuf>,
    /// Solve the exact score of every position up to this ply
    #[arg(long, value_name = "RANGE")]
    plies: Option<Range>,
    /// The board, as columns x rows
    #[arg(long, value_name = "WxH", default_value = "7x6")]
    size: Size,
    /// Where the book goes
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    resources: ResourceArgs,
}

impl Action for Args {
    fn run(&self) -> Result<Ending> {
        if self.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) {
            refuse!("a book is read in place and cannot be compressed: name it without .gz");
        }
        let target = Target::new(Some(&self.output))?;
        target.refuse_to_replace(&self.tables)?;
        let grace = Grace::start(&self.tables, &target);
        let book = match (&self.plies, target.file()) {
            (Some(plies), Some(path)) => self.solve(plies.max(), &with_suffix(path, ".work"))?,
            (Some(_), None) => refuse!("--plies saves its work beside the book, so -o must name a file"),
            (None, _) => book_file::compile(&self.tables)?,
        };
        grace.wait();
        let mut output = Output::create(target)?;
        output.put(book.bytes())?;
        output.finish()?;
        notice!(
            "{}: {} positions of {}",
            self.output.display(),
            HumanCount(book.positions() as u64),
            book.size()
        );
        Ok(Ending::Done)
    }
}

impl Args {
    /// Goes through a table in `folder`, so that an interrupted run resumes like any other.
    fn solve(&self, last_ply: u64, folder: &Path) -> Result<Book> {
        let (budget, plies) = (self.resources.budget()?, format!("0..{last_ply}"));
        let mut openings = Openings::new(&[Board::new(self.size)], &plies.parse()?)?;
        openings.fold_mirrors = true;
        let mut rows = openings.table();
        table::add_columns(
            &mut rows,
            Solver::new(budget.solver()),
            Answers { exact: true, ..Answers::default() },
        );

        match std::fs::create_dir(folder) {
            Err(cause) if !folder.is_dir() => return Err(Error::writing(self.output.display(), cause)),
            _ => {}
        }
        let path = folder.join(format!("{}-to-ply-{last_ply}.csv", self.size));
        let settings = Settings {
            request: Request { command: "connect4 book".to_owned(), ..Request::default() },
            target: Target::File(path.clone()),
            budget,
            timeout: None,
            shard: None,
            first: None,
            skip_invalid: false,
            restart: false,
        };
        Job::new(rows, &Selection::default(), settings)?.run()?;
        let book = book_file::compile(std::slice::from_ref(&path))?;
        // Leftovers do no harm, and the folder may hold the work of another request.
        let _ = [Manifest::path_beside(&path), path].map(std::fs::remove_file);
        let _ = std::fs::remove_dir(folder);
        Ok(book)
    }
}

/// Which opening book a command uses.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct BookArgs {
    /// Use the Connect 4 opening book in FILE, or without FILE the built-in one for 7x6
    #[arg(long, value_name = "FILE", help_heading = "Running")]
    book: Option<Option<PathBuf>>,
    /// Use no opening book; only analyse, play and tournament use one unasked
    #[arg(long, conflicts_with = "book", help_heading = "Running")]
    no_book: bool,
}

impl BookArgs {
    pub fn file(&self) -> Option<PathBuf> {
        self.book.clone().flatten()
    }

    /// The flag that was given, as it would be typed.
    pub fn given(&self) -> Option<OsString> {
        match &self.book {
            Some(Some(path)) => Some(["--book=".as_ref(), path.as_os_str()].into_iter().collect()),
            Some(None) => Some("--book".into()),
            None => self.no_book.then(|| "--no-book".into()),
        }
    }

    /// A solver for a table of these sizes, with a book only on request.
    pub fn solver(&self, memory: usize, sizes: &[Size]) -> Result<Solver> {
        let book = match &self.book {
            Some(Some(path)) => book_file::read(path, memory / 2)?,
            Some(None) if sizes.contains(&Size::default()) => book_file::built_in()?,
            _ => return Ok(Solver::new(memory)),
        };
        if let (Some(path), Some(size)) = (self.file(), sizes.first())
            && !sizes.contains(&book.size())
        {
            refuse!("{} is a book for {}, but the board is {size}", path.display(), book.size());
        }
        Ok(Solver::with_book(memory, book))
    }

    /// A solver for play and analysis, with the built-in book unless the flags say otherwise.
    pub fn player(&self, memory: usize, size: Size) -> Result<Solver> {
        let book = self.book.clone().or((!self.no_book).then_some(None));
        Self { book, ..*self }.solver(memory, &[size])
    }
}
