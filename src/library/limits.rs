//! How a library solver's question gets its threads, its time and its stack.

use std::time::Duration;

use wintable_base::workers::{Context, STACK_BYTES, Stopped, Workers};
use wintable_base::{Cancellation, Error, Result};

use crate::Resources;

/// Most questions are answered in less time than it takes to start threads.
const ALONE_FOR: Duration = Duration::from_millis(2);

/// How deep a search recurses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// The caller's stack holds it.
    Shallow,
    Deep,
}

#[derive(Clone, Debug)]
pub(super) struct Limits {
    threads: usize,
    timeout: Option<Duration>,
    pub cancellation: Cancellation,
}

impl Limits {
    /// The limits of each question, and the bytes that are left for what the solver remembers.
    pub fn share_out(resources: Resources) -> Result<(Self, usize)> {
        let budget = resources.budget()?;
        let limits =
            Self { threads: budget.threads, timeout: resources.timeout, cancellation: Cancellation::new() };
        Ok((limits, budget.solver()))
    }

    pub fn answer<T: Send>(
        &self,
        depth: Depth,
        question: impl Fn(&Context) -> Result<T, Stopped> + Sync,
    ) -> Result<T> {
        if self.cancellation.is_cancelled() {
            return Err(Stopped.into());
        }
        let is_worth_trying = self.timeout.is_none_or(|timeout| timeout > ALONE_FOR);
        let alone = || is_worth_trying.then(|| question(&Workers::new(1).context(Some(ALONE_FOR))).ok())?;
        if depth == Depth::Shallow
            && let Some(answer) = alone()
        {
            return Ok(answer);
        }
        with_deep_stack(|| {
            if depth == Depth::Deep
                && let Some(answer) = alone()
            {
                return Ok(answer);
            }
            let workers = Workers::new(self.threads).cancelled_by(&self.cancellation);
            Ok(workers.run(|workers| question(&workers.context(self.timeout)))??)
        })
    }

    /// For work that makes its own contexts, from the workers and the timeout.
    pub fn run<T: Send>(
        &self,
        work: impl FnOnce(&Workers, Option<Duration>) -> Result<T> + Send,
    ) -> Result<T> {
        let workers = Workers::new(self.threads).cancelled_by(&self.cancellation);
        with_deep_stack(|| workers.run(|workers| work(workers, self.timeout))?)
    }
}

/// Runs `task` on a thread of its own, as the caller's stack may be too small for a deep search.
pub(crate) fn with_deep_stack<T: Send>(task: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, task);
        let thread = thread.map_err(|cause| Error::failure(format!("cannot start a thread: {cause}")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
