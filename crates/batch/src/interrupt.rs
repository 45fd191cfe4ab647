//! How a run is stopped from outside: by a signal to the command, or by a library user's other thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use wintable_base::workers::OnDrop;
use wintable_base::{Cancellation, Error, ErrorKind, Result};
use wintable_store::{Target, has_a_pipe};

const LONGEST_DELAY: Duration = Duration::from_millis(300);

/// What stops a run. By default nothing does.
#[derive(Clone, Debug, Default)]
pub struct Interrupt {
    requested: Cancellation,
    /// Whether a signal ends the process at once; absent unless signals are handled.
    exits_at_once: Option<Arc<AtomicBool>>,
}

impl Interrupt {
    pub const EXIT_CODE: u8 = 130;

    pub fn by(cancellation: &Cancellation) -> Self {
        Self { requested: cancellation.clone(), exits_at_once: None }
    }

    /// Takes over Ctrl-C and SIGTERM, which end the process at once unless it has work to save first.
    /// Only the command does this, never the library.
    pub fn by_signals() -> std::io::Result<Self> {
        let (requested, exits_at_once) = (Cancellation::new(), Arc::new(AtomicBool::new(true)));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_shutdown(signal, Self::EXIT_CODE.into(), exits_at_once.clone())?;
            flag::register(signal, requested.flag())?;
        }
        // Once handled, a file size limit fails the write and no longer kills the process.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        Ok(Self { requested, exits_at_once: Some(exits_at_once) })
    }

    /// For a search that runs outside the workers of a table.
    pub fn cancellation(&self) -> &Cancellation {
        &self.requested
    }

    /// Until the guard is dropped, a signal only sets [`Interrupt::cancellation`].
    pub fn defer(&self) -> impl Drop + use<> {
        let flag = self.exits_at_once.clone().unwrap_or_default();
        flag.store(false, SeqCst);
        OnDrop(move || flag.store(true, SeqCst))
    }

    /// Whether the process ends once the run has stopped.
    pub(crate) fn ends_the_process(&self) -> bool {
        self.exits_at_once.is_some()
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.requested.is_cancelled() {
            let message = "interrupted; the finished rows are saved, and the same command resumes";
            return Err(Error::new(ErrorKind::Interrupted, message));
        }
        Ok(())
    }
}

/// A short wait between the end of an input pipe and the replacing of the output file.
///
/// Slurm and `kill` signal a pipeline's processes one by one. If the producer dies first, its pipe ends just
/// before our own signal comes, and a part of the output would pass for the whole.
pub struct PipeEndDelay(Option<Instant>);

impl PipeEndDelay {
    pub fn start(inputs: &[PathBuf], target: &Target) -> Self {
        Self((target.file().is_some() && has_a_pipe(inputs)).then(Instant::now))
    }

    /// Waits a tenth of the time since the start, or [`LONGEST_DELAY`].
    pub fn wait(&self) {
        if let Some(started) = self.0 {
            std::thread::sleep((started.elapsed() / 10).min(LONGEST_DELAY));
        }
    }
}
