//! A command that searches for long and writes no table. It is stopped and resumed like one that does.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::FormattedDuration;
use wintable_base::checkpoint::Resumable;
use wintable_base::{Error, Result};
use wintable_store::{Identity, Normaliser, Output, Target, WorkFolder};

use super::checkpoint::Checkpoint;
use super::progress::{FIRST_LINE_DELAY, next_line_after};
use super::spool::{Spool, SpoolFile};
use super::{Budget, Console, Interrupt, Status};

const TICK: Duration = Duration::from_millis(20);
const FILES: [&str; 5] =
    [WorkFolder::SEARCH, WorkFolder::NEW_SEARCH, WorkFolder::STEPS, WorkFolder::SPOOL, WorkFolder::DRAFT];

/// How much of its output a search has found in its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Whole,
    Part,
    /// No file is written.
    Nothing,
}

/// A search with its output file and its saved work. It ends the process on a signal, so only the command may
/// use it.
pub struct LongSearch<'a> {
    pub target: Target,
    pub identity: Identity,
    pub normalise: Normaliser,
    pub solver: Arc<dyn Resumable>,
    pub budget: Budget,
    pub timeout: Option<Duration>,
    /// Puts the output in place.
    pub finish: fn(Output) -> Result<()>,
    pub console: &'a Console,
    pub interrupt: &'a Interrupt,
}

impl LongSearch<'_> {
    pub fn run(self, search: impl FnOnce(&mut Spool) -> Result<Coverage>) -> Result<Coverage> {
        let write = |mut spool: Spool| match search(&mut spool)? {
            Coverage::Nothing => Ok(Coverage::Nothing),
            coverage => (self.finish)(spool.into_output()?).map(|()| coverage),
        };
        let Some(path) = self.target.file() else {
            let _status = Status::of(self.console, "searching");
            return write(Spool::new(Output::create(self.target.clone())?, None)?);
        };
        let folder = WorkFolder::open(path)?;
        let _signals = self.interrupt.defer();
        let file = SpoolFile::open(folder.file(WorkFolder::SPOOL))?;
        let (solvers, most_bytes) = (vec![file.clone(), self.solver.clone()], self.budget.checkpoint());
        let mut checkpoint = Checkpoint::open(
            &folder,
            (self.identity.clone(), self.normalise),
            solvers,
            most_bytes,
            self.console,
        );
        let output = Output::with_draft(self.target.clone(), Some(folder.file(WorkFolder::DRAFT)));

        let (alive, ended) = mpsc::channel();
        let result = std::thread::scope(|scope| {
            let watch = || self.watch(&mut checkpoint, &folder, ended);
            let watcher = std::thread::Builder::new().spawn_scoped(scope, watch);
            watcher.map_err(|cause| Error::failure(format!("cannot start a thread: {cause}")))?;
            let _alive = alive;
            write(Spool::new(output?, Some(file))?)
        });
        if matches!(result, Ok(Coverage::Part | Coverage::Nothing)) {
            checkpoint.save_at_the_end(self.timeout, None);
        }
        if matches!(result, Ok(Coverage::Whole)) || !checkpoint.has_work() {
            drop(checkpoint);
            folder.remove(&FILES);
        }
        result
    }

    /// Saves the search and tells of its progress, until it has `ended` or a signal comes.
    fn watch(&self, checkpoint: &mut Checkpoint, folder: &WorkFolder, ended: Receiver<()>) {
        let (started, mut next_line, name) = (Instant::now(), FIRST_LINE_DELAY, self.target.path().display());
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if self.interrupt.check().is_err() {
                // Save while the search still runs: once stopped, it frees what it has found.
                checkpoint.save_at_the_end(Some(started.elapsed()), None);
                if checkpoint.has_work() {
                    self.console.tell("interrupted; the search is saved, and the same command resumes");
                } else {
                    folder.clear(&FILES);
                }
                // The search may be waiting for a pipe, and freeing a memo takes seconds.
                std::process::exit(Interrupt::EXIT_CODE.into());
            }
            checkpoint.save_if_due(|| started.elapsed());
            if started.elapsed() > next_line {
                next_line = next_line_after(started.elapsed());
                let time = || format!("{} so far", FormattedDuration(started.elapsed()));
                self.console.tell(format_args!("{name}: {}", self.solver.progress().unwrap_or_else(time)));
            }
        }
    }
}
