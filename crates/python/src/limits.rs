//! The threads, memory and time of a search, and the solvers that last from call to call.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use wintable::Resources;
use wintable::connect4::Book;
use wintable_base::workers::lock;
use wintable_batch::{Budget, Bytes};
use wintable_col::solver::Engine;

use crate::errors::{OrRaise, natural, real};

/// A data loader starts many processes that live long, so each takes less than the command would.
const DEFAULT_MEMORY: usize = 2 << 30;

/// Locked only by a thread that is attached to Python, and never around Python code. A fork waits for
/// all such threads, with or without a GIL, so it cannot find this locked.
static SESSION: Mutex<Session> = Mutex::new(Session { configured: Limits::NONE, solvers: None });

struct Session {
    configured: Limits,
    solvers: Option<Arc<Solvers>>,
}

/// The keywords of a call, as Python gave them.
pub type Keywords<'py> = Bound<'py, PyDict>;

#[derive(Clone, Copy)]
pub struct Limits {
    threads: Option<usize>,
    memory: Option<Bytes>,
    pub timeout: Option<Duration>,
}

impl Limits {
    const NONE: Self = Self { threads: None, memory: None, timeout: None };

    /// The limits of one call: its own, and the configured ones where it has none.
    pub fn of_call(keywords: Option<&Keywords>) -> PyResult<Self> {
        let configured = lock(&SESSION).configured;
        configured.changed_by(keywords)
    }

    fn changed_by(mut self, keywords: Option<&Keywords>) -> PyResult<Self> {
        let Some(keywords) = keywords else { return Ok(self) };
        for (name, value) in keywords {
            match name.extract::<&str>()? {
                "threads" | "memory" | "timeout" if value.is_none() => {}
                "threads" => self.threads = Some(natural("threads is an integer", &value)?.unwrap_or(0)),
                "memory" => self.memory = Some(bytes(&value)?),
                "timeout" => self.timeout = Some(duration(&value)?),
                other => {
                    let message = format!("'{other}' is no keyword here: use threads, memory or timeout");
                    return Err(PyTypeError::new_err(message));
                }
            }
        }
        if self.threads.is_some() || self.memory.is_some() {
            Budget::new(Some(self.threads.unwrap_or(1)), self.memory).or_raise_with_keywords()?;
        }
        Ok(self)
    }

    pub fn threads(self) -> PyResult<usize> {
        Ok(Budget::new(self.threads, self.memory).or_raise_with_keywords()?.threads)
    }

    pub fn resources(self) -> Resources {
        let resources = self.threads.into_iter().fold(Resources::default(), Resources::threads);
        let resources = self.memory.map_or(resources, |memory| resources.memory(memory.0));
        self.timeout.into_iter().fold(resources, Resources::timeout)
    }

    pub fn ceiling(self) -> Bytes {
        self.memory.unwrap_or_else(|| Bytes(DEFAULT_MEMORY.min(Budget::default_ceiling().0)))
    }

    /// The solvers of the last call, unless that had another amount of memory.
    pub fn solvers(self) -> PyResult<Arc<Solvers>> {
        let mut session = lock(&SESSION);
        if let Some(solvers) = session.solvers.as_ref().filter(|solvers| solvers.ceiling == self.ceiling()) {
            return Ok(Arc::clone(solvers));
        }
        let solvers = Arc::new(Solvers::new(self.ceiling())?);
        Ok(Arc::clone(session.solvers.insert(solvers)))
    }
}

fn bytes(value: &Bound<PyAny>) -> PyResult<Bytes> {
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_str()?.parse().or_raise();
    }
    Ok(Bytes(real("memory is a number of bytes, or such as '8G'", value)? as usize))
}

fn duration(value: &Bound<PyAny>) -> PyResult<Duration> {
    match real("timeout is a number of seconds", value)? {
        seconds if seconds > 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => Err(PyValueError::new_err(format!("timeout must be above 0 seconds, not {value}"))),
    }
}

pub struct Solvers {
    ceiling: Bytes,
    /// What each game's memos may take.
    pub share: usize,
    pub col: wintable_col::solver::Solver,
    pub connect4: wintable_connect4::solver::Solver,
}

impl Solvers {
    fn new(ceiling: Bytes) -> PyResult<Self> {
        let share = Budget::new(None, Some(ceiling)).or_raise_with_keywords()?.solver() / 2;
        let book = Book::built_in().or_raise()?.into_inner();
        Ok(Self {
            ceiling,
            share,
            col: wintable_col::solver::Solver::new(Engine::Fast, share),
            connect4: wintable_connect4::solver::Solver::with_book(share, book),
        })
    }
}

#[pyfunction]
#[pyo3(signature = (**limits))]
pub fn configure(limits: Option<&Keywords>) -> PyResult<()> {
    let configured = Limits::NONE.changed_by(limits)?;
    let mut session = lock(&SESSION);
    session.configured = configured;
    session.solvers.take_if(|solvers| solvers.ceiling != configured.ceiling());
    Ok(())
}

/// The bytes and the seconds of a call, for a search that is written in Python.
#[pyfunction]
#[pyo3(signature = (**limits))]
pub fn effective_limits(limits: Option<&Keywords>) -> PyResult<(usize, Option<f64>)> {
    let limits = Limits::of_call(limits)?;
    Ok((limits.ceiling().0, limits.timeout.map(|timeout| timeout.as_secs_f64())))
}

/// For the child of a fork. It inherits the memos, unless a thread that it lacks may hold their locks.
#[pyfunction]
pub fn forget_busy_solvers() {
    lock(&SESSION).solvers.take_if(|solvers| Arc::strong_count(solvers) > 1);
}
