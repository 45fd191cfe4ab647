//! `wintable connect4 book`

use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::HumanCount;
use wintable_base::parameters::TextValue;
use wintable_base::{Error, Range, Result, refuse};
use wintable_batch::{PipeEndDelay, Status};
use wintable_connect4::Size;
use wintable_store::{Manifest, RequestRecord, Target, has_a_pipe, migrations, with_suffix};

use super::flags::Flags;
use super::terminal::seconds;
use super::{Action, Ending};
use crate::Resources;
use crate::connect4::Book;
use crate::request::{Caller, TableRequest};
use crate::tables::Connect4Openings;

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
    /// With --plies, the time for each position; past it, no book is written, and the same command goes on
    #[arg(long, value_name = "SECONDS", value_parser = seconds, conflicts_with = "tables")]
    timeout: Option<Duration>,
    #[command(flatten)]
    resources: Flags<Resources>,
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let target = Target::new(Some(&self.output))?;
        target.refuse_to_replace(&self.tables)?;
        Book::check_name(&self.output)?;
        self.plies.iter().try_for_each(Range::check).map_err(|error| error.at("plies"))?;
        match (&self.plies, target.file()) {
            (Some(plies), Some(path)) => self.solve(plies.max(), &with_suffix(path, ".work"), caller),
            (Some(_), None) => refuse!("--plies saves its work beside the book, so -o must name a file"),
            (None, _) => {
                let pipe_delay = PipeEndDelay::start(&self.tables, &target);
                let book = self.compile(&self.tables, caller)?;
                pipe_delay.wait();
                let is_larger = |old: Book| old.size() == book.size() && old.positions() > book.positions();
                if has_a_pipe(&self.tables)
                    && target.file().is_some_and(|old| Book::open(old).is_ok_and(is_larger))
                {
                    refuse!(
                        "the pipe gives fewer positions than {} has, so it stays as it is; remove it first to replace it with less",
                        self.output.display()
                    );
                }
                self.save(&book, caller)
            }
        }
    }
}

impl Args {
    fn compile(&self, tables: impl IntoIterator<Item = impl AsRef<Path>>, caller: &Caller) -> Result<Book> {
        let _status = Status::of(&caller.console, "making the book from its tables");
        Book::from_tables_within(tables, self.resources.budget()?.solver())
    }

    fn save(&self, book: &Book, caller: &Caller) -> Result<Ending> {
        book.save(&self.output)?;
        let positions = HumanCount(book.positions() as u64);
        caller.console.tell(format_args!(
            "{}: {positions} positions of {}",
            self.output.display(),
            book.size()
        ));
        Ok(Ending::Done)
    }

    /// Goes through a table in `folder`, so that an interrupted run resumes like any other.
    fn solve(&self, last_ply: u64, folder: &Path, caller: &Caller) -> Result<Ending> {
        // The scores of the earlier plies follow from those of the last.
        let ply = self.size.cells().min(last_ply.try_into().unwrap_or(usize::MAX));
        let (path, first_ply) =
            match migrations::book_table_of_every_ply(folder, &self.size.to_string(), last_ply) {
                Some(begun) => (begun, 0),
                None => (folder.join(format!("{}-ply-{ply}.csv", self.size)), ply),
            };
        let mut openings = Connect4Openings::new(self.size, first_ply..=ply);
        (openings.fold_mirrors, openings.answers.exact) = (true, true);
        let mut request = TableRequest::new(openings);
        request.running.resources = *self.resources;
        request.running.resources.timeout = self.timeout;
        // The file's name tells its saved work from that of another size or ply.
        let record = RequestRecord { command: "connect4 book".to_owned(), ..RequestRecord::default() };
        let job = request.job_recorded_as(record, Some(&path), caller)?;

        match std::fs::create_dir(folder) {
            Err(cause) if !folder.is_dir() => return Err(Error::writing(self.output.display(), cause)),
            _ => {}
        }
        if Ending::of_table(job.run()?, caller) == Ending::Incomplete {
            return Ok(Ending::Incomplete);
        }
        let ending =
            self.compile([&path], caller).and_then(|book| self.save(&book, caller)).inspect_err(|_| {
                caller.console.tell(format_args!(
                    "the scores are kept: give {} in place of --size and --plies",
                    path.display()
                ));
            })?;
        // Leftovers do no harm, and the folder may hold the work of another request.
        let _ = [Manifest::path_beside(&path), path].map(std::fs::remove_file);
        let _ = std::fs::remove_dir(folder);
        Ok(ending)
    }
}
