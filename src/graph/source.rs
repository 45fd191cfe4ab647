//! The graphs of a request, each with where it came from.

use std::path::PathBuf;

use super::Graph;
use super::families::{Recipe, Recipes};
use super::formats::Graphs;
use crate::error::Result;

/// A user's graph, or a family's, which is built when it is first needed.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub recipe: Option<Recipe>,
    graph: Option<Graph>,
}

impl Entry {
    pub fn graph(&mut self) -> &Graph {
        let recipe = self.recipe;
        self.graph.get_or_insert_with(|| recipe.expect("an entry has a graph or a recipe").build())
    }

    /// The graph, if it is the user's or has been built.
    pub fn built(&self) -> Option<&Graph> {
        self.graph.as_ref()
    }

    /// What to call the graph in a heading, such as `grid rows=2 cols=3 n=6 p=7`.
    pub fn title(&mut self) -> String {
        let (n, p) = (self.graph().vertex_count(), self.graph().edge_count());
        let params = self.recipe.map(|recipe| recipe.params()).filter(|params| !params.is_empty());
        let draw = self.recipe.and_then(|recipe| recipe.draw);
        let draw = draw.map(|draw| format!("seed={} sample={}", draw.seed, draw.sample));
        let words = [Some(self.family().to_owned()), params, Some(format!("n={n} p={p}")), draw];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub fn family(&self) -> &'static str {
        self.recipe.map_or("input", |recipe| recipe.family())
    }
}

/// The entries of a request, in order.
pub(crate) struct Source {
    pub entries: Box<dyn Iterator<Item = Result<Entry>> + Send>,
    pub count: Option<u64>,
    pub files: Vec<PathBuf>,
    /// The first recipe, which stands for all in what is true of the whole family.
    pub example: Option<Recipe>,
}

impl Source {
    pub fn of_family(Recipes { count, iter }: Recipes) -> Self {
        let mut recipes = iter.peekable();
        let example = recipes.peek().copied();
        let entries = Box::new(recipes.map(|recipe| Ok(Entry { recipe: Some(recipe), graph: None })));
        Self { entries, count: Some(count), files: Vec::new(), example }
    }

    pub fn of_input(graphs: Graphs, files: Vec<PathBuf>) -> Self {
        let entries = Box::new(graphs.map(|graph| Ok(Entry { recipe: None, graph: Some(graph?) })));
        Self { entries, count: None, files, example: None }
    }
}
