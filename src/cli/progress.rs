//! What `analyse` tells a user who is kept waiting by the solver.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use wintable_base::workers::lock;
use wintable_batch::Console;

const PATIENCE: Duration = Duration::from_secs(2);

/// When the work on the current position began, and what is known of it that has not been told yet.
pub(super) struct Progress(Mutex<(Instant, Option<String>)>);

impl Progress {
    /// Runs `analyse`, and tells of it on `console` once it has turned out to be slow.
    pub fn watch<T>(console: Option<&Console>, analyse: impl FnOnce(&Self) -> T) -> T {
        let progress = &Self(Mutex::new((Instant::now(), None)));
        std::thread::scope(|scope| {
            let (_finished, waiting) = mpsc::channel::<()>();
            if let Some(console) = console {
                scope.spawn(move || {
                    let goes_on = |time| waiting.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
                    if !goes_on(PATIENCE) {
                        return;
                    }
                    console.tell(
                        "still working; --no-solve leaves out the exact answers, and --timeout bounds them",
                    );
                    loop {
                        progress.news().into_iter().for_each(|known| console.tell(known));
                        if !goes_on(PATIENCE / 4) {
                            return;
                        }
                    }
                });
            }
            analyse(progress)
        })
    }

    pub fn begin_position(&self) {
        *lock(&self.0) = (Instant::now(), None);
    }

    pub fn note(&self, known: String) {
        lock(&self.0).1 = Some(known);
    }

    /// Nothing is told of a position that is quick.
    fn news(&self) -> Option<String> {
        let (began, known) = &mut *lock(&self.0);
        known.take_if(|_| began.elapsed() >= PATIENCE)
    }
}
