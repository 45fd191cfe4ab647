//! The exact values of short pieces, from the ordinary search.

use std::sync::OnceLock;

use wintable_base::workers::{Context, Stopped};
use wintable_graph::Strip;

use super::word::Word;
use crate::solver::memory::budget::BoundedMap;
use crate::solver::score::{Number, Score};
use crate::solver::search::solver::{Solver, Workspace};
use crate::solver::search::{Halt, Search};

/// A piece that needs more nodes would also need too long a proof.
const MOST_NODES: u64 = 1 << 17;

#[derive(Clone, Copy)]
enum Known {
    /// Nothing if it cannot be found.
    Value(Option<Score>),
    Below(Number),
}

pub struct Values<'a> {
    strip: &'a Strip,
    solver: &'a Solver,
    /// The longest member that fits in one word. Most pieces are put on it, so that they share a table.
    pub page: usize,
    by_length: Vec<OnceLock<Box<Workspace<'a, 1>>>>,
    known: BoundedMap<Word, Known>,
}

impl<'a> Values<'a> {
    pub fn new(strip: &'a Strip, solver: &'a Solver, threads: usize) -> Self {
        let page = (64 - strip.vertex_count(0)) / strip.width();
        let by_length = (0..=page).map(|_| OnceLock::new()).collect();
        Self { strip, solver, page, by_length, known: BoundedMap::new(&solver.budget, threads) }
    }

    /// Nothing if the piece is too long, too hard, or has too fine a value. With `least`, there may also be
    /// nothing if it is worth less than that.
    pub fn of(
        &self,
        word: &Word,
        least: Option<Number>,
        context: &Context,
    ) -> Result<Option<Score>, Stopped> {
        match self.known.get(word) {
            _ if word.len() > self.page => return Ok(None),
            Some(Known::Value(value)) => return Ok(value),
            Some(Known::Below(bound)) if least.is_some_and(|least| bound <= least) => return Ok(None),
            _ => {}
        }
        let (placed, _) = word.clone().on_page(self.page);
        let workspace = self.by_length[placed.len()]
            .get_or_init(|| Box::new(self.solver.workspace(&self.strip.graph(placed.len()))));
        let (mut search, view) = (Search::new(workspace, context), placed.view(self.strip.width()));
        search.most_nodes = MOST_NODES;
        let mut solve = || match least.map(Score::number) {
            Some(least)
                if !search.wins(view, -least, false)? && search.wins(view.flipped(), least, true)? =>
            {
                Ok(Known::Below(least.number))
            }
            _ => search.value(view).map(|value| Known::Value(Some(value))),
        };
        let known = match solve() {
            Err(Halt::Stopped) => return Err(Stopped),
            found => found.unwrap_or(Known::Value(None)),
        };
        self.known.insert(word.clone(), known, 0);
        Ok(if let Known::Value(value) = known { value } else { None })
    }
}
