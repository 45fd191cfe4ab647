//! Why a player wins Col. `python/wintable/col/_explanation.py` gives it its public form.

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use wintable::{ErrorKind, col};

use crate::errors::{OrRaise, natural};
use crate::limits::{Keywords, Limits};
use crate::search::interruptibly;

#[pyclass(frozen, module = "wintable._native")]
pub struct Explanation(col::Explanation);

#[pymethods]
impl Explanation {
    #[new]
    #[pyo3(signature = (position, depth, **limits))]
    fn new(
        py: Python,
        position: &crate::col::Position,
        depth: Option<&Bound<PyAny>>,
        limits: Option<&Keywords>,
    ) -> PyResult<Self> {
        let depth = depth.map(|depth| natural("depth is an integer", depth)).transpose()?;
        let (limits, position) = (Limits::of_call(limits)?, position.lend());
        let solver =
            col::Solver::new(limits.resources().memory(limits.ceiling().0)).or_raise_with_keywords()?;
        let found = interruptibly(py, |cancellation| {
            let solver = solver.cancelled_by(cancellation);
            match depth {
                None => solver.explain(&position),
                Some(depth) => solver.explain_to_depth(&position, depth.unwrap_or(0)),
            }
        })?;
        if found.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {
            let seconds = limits.timeout.unwrap_or_default().as_secs_f64();
            return Err(PyTimeoutError::new_err(format!("the search ran past its timeout of {seconds} s")));
        }
        found.map(Self).or_raise_with_keywords()
    }

    fn winner(&self) -> &'static str {
        self.0.winner().name()
    }

    /// As JSON, with the vertices' numbers.
    fn reason(&self) -> String {
        self.0.numbered_reason()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn svg(&self) -> String {
        self.0.svg()
    }

    fn tikz(&self) -> String {
        self.0.tikz()
    }
}
