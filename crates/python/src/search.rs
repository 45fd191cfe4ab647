//! Runs a search so that Python's other threads go on, and Ctrl-C stops it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRuntimeError, PyTimeoutError};
use pyo3::prelude::*;
use wintable_base::Cancellation;
use wintable_base::workers::{Context, STACK_BYTES, Stopped, Workers};

use crate::errors::OrRaise;
use crate::limits::{Keywords, Limits, Solvers};

/// To win the GIL back from a busy thread takes 5 ms, so a question this quick keeps it.
const WITH_THE_GIL: Duration = Duration::from_micros(200);
/// Up to here, a search is not worth starting threads for.
const ON_THE_CALLERS_THREAD: Duration = Duration::from_millis(10);
const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(20);

/// How deep a search recurses.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Any thread's stack holds it.
    Shallow,
    Deep,
}

/// Answers `question` with the solvers that last from call to call. It tries briefly with the GIL held, then
/// without it, and only then starts threads.
pub fn answer<T: Send>(
    py: Python,
    limits: Option<&Keywords>,
    depth: Depth,
    question: impl Fn(&Solvers, &Context) -> Result<T, Stopped> + Sync,
) -> PyResult<T> {
    let limits = Limits::of_call(limits)?;
    let solvers = limits.solvers()?;
    let timed = limits.timeout.map(|timeout| (Instant::now(), timeout));
    let time_left = || timed.map(|(start, timeout)| timeout.saturating_sub(start.elapsed()));
    let alone = |most: Duration| {
        question(&solvers, &Workers::new(1).context(Some(time_left().map_or(most, |left| left.min(most)))))
    };
    if depth == Depth::Shallow
        && let Ok(answer) = alone(WITH_THE_GIL).or_else(|_| py.detach(|| alone(ON_THE_CALLERS_THREAD)))
    {
        return Ok(answer);
    }
    let threads = limits.threads()?;
    let together = interruptibly(py, |cancellation| {
        if depth == Depth::Deep
            && let Ok(answer) = alone(ON_THE_CALLERS_THREAD)
        {
            return Ok(Ok(answer));
        }
        let workers = Workers::new(threads).cancelled_by(cancellation);
        workers.run(|workers| question(&solvers, &workers.context(time_left())))
    })?;
    together.or_raise()?.map_err(|Stopped| {
        let seconds = limits.timeout.unwrap_or_default().as_secs_f64();
        PyTimeoutError::new_err(format!("the search ran past its timeout of {seconds} s"))
    })
}

/// Runs `task` on a thread with a deep stack. If a signal's handler raises, it is cancelled and awaited.
pub fn interruptibly<T: Send>(py: Python, task: impl FnOnce(&Cancellation) -> T + Send) -> PyResult<T> {
    let cancellation = &Cancellation::new();
    let (running, mut ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
            let _running = running;
            task(cancellation)
        });
        let thread =
            thread.map_err(|cause| PyRuntimeError::new_err(format!("cannot start a thread: {cause}")))?;
        let mut signals = Ok(());
        while signals.is_ok() {
            let ended = &mut ended;
            if py.detach(move || ended.recv_timeout(BETWEEN_SIGNAL_CHECKS)) != Err(RecvTimeoutError::Timeout)
            {
                break;
            }
            signals = py.check_signals();
        }
        cancellation.cancel();
        let result = py.detach(|| thread.join());
        signals.and(result.map_err(|_| PyRuntimeError::new_err("an internal fault; please report it")))
    })
}
