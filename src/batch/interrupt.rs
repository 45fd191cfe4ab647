//! Ctrl-C and SIGTERM: the process ends at once, unless it has work to save first.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::work_folder::has_a_pipe;
use crate::crew::OnDrop;
use crate::table::Target;

pub(crate) const EXIT_CODE: u8 = 130;
const LONGEST_GRACE: Duration = Duration::from_millis(300);

static EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Takes over the signals. Only the command does this, never the library.
pub(crate) fn install() -> std::io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, EXIT_CODE.into(), EXIT_AT_ONCE.clone())?;
        flag::register(signal, REQUESTED.clone())?;
    }
    // Once handled, a file size limit fails the write and no longer kills the process.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(())
}

/// Until the guard is dropped, a signal only makes [`is_requested`] true.
pub(super) fn defer() -> impl Drop {
    EXIT_AT_ONCE.store(false, SeqCst);
    OnDrop(|| EXIT_AT_ONCE.store(true, SeqCst))
}

pub(crate) fn is_requested() -> bool {
    REQUESTED.load(SeqCst)
}

/// A wait between the end of a pipe and the replacing of a file.
///
/// Slurm and `kill` signal a pipeline's processes one by one. If the producer dies first, its pipe
/// ends just before our own signal comes, and a part of the output would pass for the whole.
pub(crate) struct Grace(Option<Instant>);

impl Grace {
    pub fn start(inputs: &[PathBuf], target: &Target) -> Self {
        Self((target.file().is_some() && has_a_pipe(inputs)).then(Instant::now))
    }

    /// Waits a tenth of the time since the start, or [`LONGEST_GRACE`].
    pub fn wait(&self) {
        if let Some(started) = self.0 {
            std::thread::sleep((started.elapsed() / 10).min(LONGEST_GRACE));
        }
    }
}
