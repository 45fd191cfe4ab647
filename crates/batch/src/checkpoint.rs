//! Saves what the solvers have found inside unfinished rows, so that a later run need not search it again.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use wintable_base::checkpoint::{Resumable, WordReader, WordWriter};
use wintable_store::{Identity, Normaliser, SearchHead, WorkFolder};

use super::Console;

/// After a timeout shorter than this, the search has found too little to be worth saving.
const LEAST_TIMEOUT: Duration = Duration::from_millis(20);
/// When a run is stopped, its search is saved only if it has run this long.
const LONG_SEARCH: Duration = Duration::from_millis(200);
/// A running search is saved regularly, in case the process is killed. The interval is a tenth of the time so
/// far, within these limits.
const LEAST_INTERVAL: Duration = Duration::from_secs(2);
const MOST_INTERVAL: Duration = Duration::from_secs(600);
/// The interval is also at least this many times as long as the last save took.
const TIME_PER_SAVING_TIME: u32 = 40;

pub(super) struct Checkpoint {
    path: PathBuf,
    head: SearchHead,
    solvers: Vec<Arc<dyn Resumable>>,
    /// The most bytes that each solver may save.
    most_bytes: usize,
    console: Console,
    opened: Instant,
    due: Instant,
    has_failed: bool,
}

impl Checkpoint {
    /// Gives the solvers what an earlier run saved, if it can be believed. Each may save `most_bytes`.
    pub fn open(
        folder: &WorkFolder,
        (identity, normalise): (Identity, Normaliser),
        solvers: Vec<Arc<dyn Resumable>>,
        most_bytes: usize,
        console: &Console,
    ) -> Self {
        let versions = solvers.iter().map(|solver| solver.version().to_owned()).collect();
        let checkpoint = Self {
            path: folder.file(WorkFolder::SEARCH),
            head: SearchHead { solvers: versions, identity },
            most_bytes,
            solvers,
            console: console.clone(),
            opened: Instant::now(),
            due: Instant::now(),
            has_failed: false,
        };
        for solver in &checkpoint.solvers {
            solver.expect_saves(checkpoint.most_bytes);
            solver.keep_files_in(&folder.file(WorkFolder::STEPS));
        }
        let path = checkpoint.path.display();
        if checkpoint.has_work() {
            match checkpoint.load(normalise) {
                Ok(()) => console.tell(format_args!("resuming the search that is saved in {path}")),
                Err(why) => {
                    console.tell(format_args!("searching again without {path}: {why}"));
                    Self::discard(folder);
                }
            }
        } else {
            Self::discard(folder);
        }
        checkpoint
    }

    pub fn has_work(&self) -> bool {
        self.path.exists()
    }

    pub fn discard(folder: &WorkFolder) {
        // If it stays, it is checked again before it is believed.
        [WorkFolder::SEARCH, WorkFolder::STEPS].into_iter().for_each(|name| folder.discard(name));
    }

    fn load(&self, normalise: Normaliser) -> io::Result<()> {
        let mut body = self.head.open(&self.path, normalise)?;
        let mut words = WordReader::new(&mut body);
        self.solvers.iter().try_for_each(|solver| solver.load(&mut words))
    }

    /// `longest_search` gives the time that the slowest row in progress has taken.
    pub fn save_if_due(&mut self, longest_search: impl FnOnce() -> Duration) {
        if Instant::now() >= self.due && longest_search() >= LEAST_INTERVAL {
            self.save();
        }
    }

    /// Saves if it is worth it. `stopped` is the age of the search that a signal or an error has ended, and
    /// `timed_out` the timeout that a row has run into.
    pub fn save_at_the_end(&mut self, stopped: Option<Duration>, timed_out: Option<Duration>) {
        if stopped >= Some(LONG_SEARCH) || timed_out >= Some(LEAST_TIMEOUT) {
            self.save();
        }
    }

    /// A failure is no reason to end the search, and leaves the last checkpoint in place.
    fn save(&mut self) {
        if self.solvers.is_empty() {
            return;
        }
        let started = Instant::now();
        let saved = self.head.write(&self.path, |body| {
            let mut words = WordWriter::new(body);
            self.solvers.iter().try_for_each(|solver| solver.save(&mut words, self.most_bytes))?;
            words.finish()
        });
        if let (Err(cause), false) = (&saved, self.has_failed) {
            self.console.tell(format_args!("cannot save the search in {}: {cause}", self.path.display()));
        }
        self.has_failed = saved.is_err();
        let interval = (self.opened.elapsed() / 10).clamp(LEAST_INTERVAL, MOST_INTERVAL);
        self.due = Instant::now() + interval.max(started.elapsed() * TIME_PER_SAVING_TIME);
    }
}
