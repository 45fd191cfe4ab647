//! The families of graphs. `python/wintable/_family.py` spells Python's values as their parameters.

use std::sync::Mutex;

use pyo3::prelude::*;
use wintable_base::Notices;
use wintable_base::parameters::Parameters;
use wintable_graph::families::Recipe;

use crate::errors::OrRaise;
use crate::tables::{Options, fill};

/// A graph's `params`, its seed and sample if it is drawn, its number of vertices, and its edges.
type Member = (String, Option<(u64, u64)>, usize, Vec<(usize, usize)>);

/// Each family's name, with the name and the placeholder of each of its parameters.
#[pyfunction]
pub fn families() -> Vec<(&'static str, Vec<(&'static str, &'static str)>)> {
    let describe = |mut family: wintable::Family| {
        let parameters = family.parameters().iter().map(|p| (p.name, p.placeholder)).collect();
        (family.about().name, parameters)
    };
    wintable::Family::all().into_iter().map(describe).collect()
}

pub fn named(name: &str) -> PyResult<wintable::Family> {
    let unknown = || wintable::Error::input(format!("there is no family '{name}'"));
    wintable::Family::named(name).ok_or_else(unknown).or_raise()
}

/// The graphs of a family, built one at a time.
#[pyclass(frozen, module = "wintable._native")]
pub struct Members {
    #[pyo3(get)]
    count: u64,
    /// What the command would remark, as on combinations that have no graph.
    #[pyo3(get)]
    notices: Vec<String>,
    /// The names of the numbers in `params`, each with whether it is always whole.
    #[pyo3(get)]
    numbers: Vec<(String, bool)>,
    recipes: Mutex<Box<dyn Iterator<Item = Recipe> + Send>>,
}

impl Members {
    fn next_recipe(&self) -> Option<Recipe> {
        self.recipes.lock().expect("listing recipes does not panic").next()
    }
}

#[pymethods]
impl Members {
    #[new]
    fn new(name: &str, options: Options) -> PyResult<Self> {
        let mut family = named(name)?;
        fill(&mut family, options)?;
        let (sender, told) = std::sync::mpsc::channel();
        let notices = Notices::to(move |message| drop(sender.send(message.to_string())));
        let recipes = family.recipes(&notices).or_raise_with_keywords()?;
        Ok(Self {
            count: recipes.count,
            notices: told.try_iter().collect(),
            numbers: family.numbers().or_raise()?,
            recipes: Mutex::new(recipes.iter),
        })
    }

    /// Passes over graphs without building them.
    fn skip(&self, py: Python, count: u64) -> PyResult<()> {
        (0..count).try_for_each(|_| py.check_signals().map(|()| drop(self.next_recipe())))
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> Option<Member> {
        let recipe = self.next_recipe()?;
        let (graph, draw) = (py.detach(|| recipe.build()), recipe.draw.map(|draw| (draw.seed, draw.sample)));
        Some((recipe.params().to_owned(), draw, graph.vertex_count(), graph.edges().collect()))
    }
}
