//! The threads, the memory and the time that some work may take.

use std::time::Duration;

use wintable_base::Result;
use wintable_base::parameters::{Parameter, Parameters};
use wintable_batch::{Budget, Bytes};

use super::RUNNING;

/// What a solver or a table may use. The default is every core, half of the memory, and no limit on time.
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
    memory: Option<Bytes>,
    pub(crate) timeout: Option<Duration>,
}

impl Resources {
    /// The most threads that work on one question.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The most bytes that the solver takes. Less memory is slower, never wrong.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(Bytes(bytes)), ..self }
    }

    /// The time for each question, after which it fails with [`ErrorKind::Interrupted`](wintable_base::ErrorKind).
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    pub(crate) fn budget(self) -> Result<Budget> {
        Budget::new(self.threads, self.memory)
    }

    /// These limits, and those of `other` where these set none.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            threads: self.threads.or(other.threads),
            memory: self.memory.or(other.memory),
            timeout: self.timeout.or(other.timeout),
        }
    }

    pub(crate) fn parameters_with_timeout(&mut self) -> [Parameter<'_>; 3] {
        let Self { threads, memory, timeout } = self;
        let parameters = [
            Parameter::new(
                "threads",
                "N",
                threads,
                "Worker threads [default: the cores that this process may use]",
            ),
            Parameter::new(
                "memory",
                "SIZE",
                memory,
                "A ceiling for the whole process, such as 512M or 8G [default: half of what it may use]",
            ),
            Parameter::new(
                "timeout",
                "SECONDS",
                timeout,
                "The time for each row; answers not found by then are `unknown` or empty",
            ),
        ];
        parameters.map(|parameter| parameter.under(RUNNING).steering())
    }
}

/// For the commands that have nothing to time.
impl Parameters for Resources {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let [threads, memory, _] = self.parameters_with_timeout();
        vec![threads, memory]
    }
}
