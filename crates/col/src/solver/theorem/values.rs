//! The exact values of short pieces, from the ordinary search.

use std::sync::OnceLock;

use wintable_base::workers::{Context, Stopped};
use wintable_graph::Strip;

use super::word::Word;
use crate::solver::memory::budget::BoundedMap;
use crate::solver::prepare::survey::Survey;
use crate::solver::score::Score;
use crate::solver::search::solver::{Solver, Workspace};
use crate::solver::search::{Halt, Search};

/// A piece that needs more nodes would also need too long a proof.
const MOST_NODES: u64 = 1 << 17;

pub struct Values<'a> {
    strip: &'a Strip,
    solver: &'a Solver,
    /// The longest member that fits in one word. Most pieces are put on it, so that they share a table.
    pub page: usize,
    by_length: Vec<OnceLock<Box<Workspace<'a, 1>>>>,
    known: BoundedMap<Word, Option<Score>>,
}

impl<'a> Values<'a> {
    pub fn new(strip: &'a Strip, solver: &'a Solver, threads: usize) -> Self {
        let page = (64 - strip.vertex_count(0)) / strip.width();
        let by_length = (0..=page).map(|_| OnceLock::new()).collect();
        Self { strip, solver, page, by_length, known: BoundedMap::new(&solver.budget, threads) }
    }

    /// Nothing if the piece is too long, too hard, or has too fine a value.
    pub fn of(&self, word: &Word, context: &Context) -> Result<Option<Score>, Stopped> {
        if word.len() > self.page {
            return Ok(None);
        } else if let Some(known) = self.known.get(word) {
            return Ok(known);
        }
        let (placed, _) = word.clone().on_page(self.page);
        let workspace = self.by_length[placed.len()].get_or_init(|| {
            let graph = self.strip.graph(placed.len());
            let mut workspace = Box::new(self.solver.workspace(&graph));
            let survey = Survey::of(&graph, &workspace.board, &self.solver.settings, &Context::alone());
            workspace.survey = survey.unwrap_or_default();
            if std::env::var("SURVEY").as_deref() == Ok("0") { workspace.survey = Default::default() } else { workspace.survey.copies = Default::default() } // DEBUG
            workspace
        });
        let mut search = Search::new(workspace, context);
        search.most_nodes = std::env::var("NODES").map_or(MOST_NODES, |n| n.parse().unwrap());
        let value = match search.value(placed.view(self.strip.width())) {
            Err(Halt::Stopped) => return Err(Stopped),
            found => found.ok(),
        };
        self.known.insert(word.clone(), value, 0);
        Ok(value)
    }
}
