//! Theorems on a family. `python/wintable/col/_theorem.py` gives them their public form.

use std::path::PathBuf;

use pyo3::prelude::*;
use wintable::{Player, Progression, col};

use crate::errors::OrRaise;
use crate::families::named;
use crate::limits::{Keywords, Limits};
use crate::search::interruptibly;
use crate::tables::{Options, fill};

/// The first value and the step of each part.
type Values = Vec<(usize, usize)>;

/// The sentence, the fixed parameters, the open one, and the values that P1 wins, that P2 wins and that are left.
type Theorem = (String, String, String, [Values; 3]);

#[pyclass(frozen, module = "wintable._native")]
pub struct Proof(col::Proof);

#[pymethods]
impl Proof {
    #[new]
    #[pyo3(signature = (name, options, **limits))]
    fn new(py: Python, name: &str, options: Options, limits: Option<&Keywords>) -> PyResult<Self> {
        let (mut family, resources) = (named(name)?, Limits::of_call(limits)?.resources());
        fill(&mut family, options)?;
        let proof = interruptibly(py, |cancellation| col::prove_until(&family, resources, cancellation))?;
        proof.map(Self).or_raise_with_keywords()
    }

    fn theorems(&self) -> Vec<Theorem> {
        let pairs = |parts: Vec<Progression>| parts.into_iter().map(|part| (part.from, part.step)).collect();
        let describe = |it: &col::Theorem| {
            let values = [it.won_by(Player::P1), it.won_by(Player::P2), it.left()].map(pairs);
            (it.to_string(), it.params().to_owned(), it.parameter().to_owned(), values)
        };
        self.0.theorems().iter().map(describe).collect()
    }

    fn contents(&self) -> &[u8] {
        self.0.bytes()
    }

    fn svg(&self) -> PyResult<String> {
        self.0.svg().or_raise()
    }

    fn tikz(&self) -> PyResult<String> {
        self.0.tikz().or_raise()
    }

    fn write(&self, file: PathBuf) -> PyResult<()> {
        self.0.write(file).or_raise()
    }
}
