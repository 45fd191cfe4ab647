//! The threads and the memory of a solver.

use std::time::Duration;

use crate::batch::{Budget, Bytes};
use crate::crew::{Context, Crew, STACK_BYTES, Stopped};
use crate::error::{Error, Result};

/// Most questions are answered in less time than it takes to start the other threads.
const ALONE_FOR: Duration = Duration::from_millis(2);

/// What a solver may use. The default is every core, half of the memory, and no limit on time.
///
/// ```
/// use std::time::Duration;
/// use wintable::{Resources, connect4::Solver};
///
/// let resources = Resources::default().threads(1).memory(256 << 20).timeout(Duration::from_secs(60));
/// let solver = Solver::new(resources)?;
/// # Ok::<(), wintable::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Resources {
    threads: Option<usize>,
    memory: Option<usize>,
    timeout: Option<Duration>,
}

impl Resources {
    /// The most threads that work on one question.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The most bytes that the solver takes. Less memory is slower, never wrong.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// The time for each question, after which it fails with [`ErrorKind::Interrupted`](crate::ErrorKind).
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// The workers, and the bytes that are left for what they remember.
    pub(super) fn share_out(self) -> Result<(Workers, usize)> {
        let budget = Budget::new(self.threads, self.memory.map(Bytes))?;
        Ok((Workers { threads: budget.threads, timeout: self.timeout }, budget.solver()))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Workers {
    threads: usize,
    timeout: Option<Duration>,
}

impl Workers {
    pub fn answer<T: Send>(self, question: impl Fn(&Context) -> Result<T, Stopped> + Sync) -> Result<T> {
        with_deep_stack(|| {
            if self.timeout.is_none_or(|timeout| timeout > ALONE_FOR)
                && let Ok(answer) = question(&Crew::new(1).context(Some(ALONE_FOR)))
            {
                return Ok(answer);
            }
            Ok(Crew::run(self.threads, |crew| question(&crew.context(self.timeout)))??)
        })
    }
}

/// Runs `task` on a thread of its own, as the caller's stack may be too small for a deep search.
pub(super) fn with_deep_stack<T: Send>(task: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, task);
        let thread = thread.map_err(|cause| Error::failure(format!("cannot start a thread: {cause}")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
