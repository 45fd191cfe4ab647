//! The tables behind `col_table` and `openings`, and the command itself.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use wintable::tables::{ColWinners, Connect4Openings, TableRequest};
use wintable_base::parameters::{self, Given, Parameters};

use crate::errors::OrRaise;
use crate::families;
use crate::limits::Limits;
use crate::search::interruptibly;

/// Each parameter's values as text, by its name. A switch has none.
pub type Options = HashMap<String, Vec<OsString>>;

#[pyfunction]
#[pyo3(signature = (options, file, family = None))]
pub fn write_col_table(py: Python, options: Options, file: PathBuf, family: Option<&str>) -> PyResult<u64> {
    let question = family.map(families::named).transpose()?.map(ColWinners::new).unwrap_or_default();
    write(py, TableRequest::new(question), options, &file)
}

#[pyfunction]
pub fn write_openings(py: Python, options: Options, file: PathBuf) -> PyResult<u64> {
    write(py, TableRequest::new(Connect4Openings::default()), options, &file)
}

/// Returns the number of rows that ran out of time.
fn write(py: Python, mut request: TableRequest, options: Options, file: &Path) -> PyResult<u64> {
    request.running.resources = Limits::of_call(None)?.resources();
    fill(&mut request, options)?;
    Ok(interruptibly(py, |cancellation| request.write_until(file, cancellation))?.or_raise()?.unknown)
}

pub fn fill(request: &mut dyn Parameters, mut options: Options) -> PyResult<()> {
    let names: Vec<_> = request.parameters().iter().map(|parameter| parameter.name).collect();
    let given: Given = names.into_iter().filter_map(|name| Some((name, options.remove(name)?))).collect();
    if let Some(name) = options.keys().next() {
        return Err(PyValueError::new_err(format!("there is no option '{name}'")));
    }
    parameters::fill(request, &given).or_raise()
}

/// The user's text, if this kept cell of a CSV table has been quoted.
#[pyfunction]
pub fn original_text(cell: &str) -> Option<String> {
    wintable_base::escape::original_text(cell)
}

/// Runs the `wintable` command, which takes over the signals for good, and returns its exit code.
#[pyfunction]
pub fn run_command(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| wintable::run_command(words))
}
