//! Our errors as Python's exceptions.

use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFrozenSet, PyInt, PyMapping, PySet};
use wintable_base::{Error, ErrorKind};

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;

    /// For an error that names the command's flags, which are keywords here.
    fn or_raise_with_keywords(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(error.kind(), error.to_string()))
    }

    fn or_raise_with_keywords(self) -> PyResult<T> {
        self.map_err(|error| exception(error.kind(), error.to_string().replace("--", "")))
    }
}

fn exception(kind: ErrorKind, message: String) -> PyErr {
    match kind {
        ErrorKind::Input => PyValueError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}

/// A `TypeError` that says what was `wanted`, and what came.
pub fn wrong_type(wanted: &str, given: &Bound<PyAny>) -> PyErr {
    let name = given.get_type().name().map_or_else(|_| "that".to_owned(), |name| name.to_string());
    PyTypeError::new_err(format!("{wanted}, not {name}"))
}

/// Puts a place before the message of a `ValueError` or a `TypeError`.
pub fn at(py: Python, place: impl std::fmt::Display, error: PyErr) -> PyErr {
    let message = format!("{place}: {}", error.value(py));
    if error.is_instance_of::<PyValueError>(py) {
        PyValueError::new_err(message)
    } else if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else {
        error
    }
}

/// An integer, numpy's too, as a count or an index; `None` if it is negative or huge.
pub fn natural(wanted: &str, given: &Bound<PyAny>) -> PyResult<Option<usize>> {
    match given.extract::<usize>() {
        _ if is_bool(given) => Err(wrong_type(wanted, given)),
        Ok(number) => Ok(Some(number)),
        Err(error) if error.is_instance_of::<pyo3::exceptions::PyOverflowError>(given.py()) => Ok(None),
        Err(_) => Err(wrong_type(wanted, given)),
    }
}

/// Python's or numpy's.
fn is_bool(given: &Bound<PyAny>) -> bool {
    !given.is_exact_instance_of::<PyInt>() && given.extract::<bool>().is_ok()
}

/// A number, numpy's too, but no truth value.
pub fn real(wanted: &str, given: &Bound<PyAny>) -> PyResult<f64> {
    given.extract().ok().filter(|_| !is_bool(given)).ok_or_else(|| wrong_type(wanted, given))
}

/// Whether iterating over it would give keys, headings or bytes, and not the items of a sequence.
pub fn is_no_sequence(given: &Bound<PyAny>) -> PyResult<bool> {
    Ok(given.is_instance_of::<PyBytes>()
        || given.is_instance_of::<PySet>()
        || given.is_instance_of::<PyFrozenSet>()
        || given.cast::<PyMapping>().is_ok()
        || given.hasattr("columns")?)
}
