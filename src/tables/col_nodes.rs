//! `col nodes`: how many positions each engine visits.

use std::sync::Arc;

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::{Result, refuse};
use wintable_batch::Job;
use wintable_col::solver::{Engine, Solver};
use wintable_rows::col::RowSolver;
use wintable_rows::col::answers::ValueColumns;
use wintable_rows::col::nodes::{ENGINES, table};
use wintable_rows::keep;

use crate::request::{About, ColStart, Graphs, QuestionKind, Setup};

/// How many positions each engine visits to find the winner, as `wintable col nodes` asks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ColNodes {
    /// The graphs.
    pub graphs: Graphs,
    /// The engines that get a column.
    pub engines: Vec<Engine>,
    /// The position on each graph.
    pub start: ColStart,
    /// Adds the game value, also as a decimal and a star.
    pub value: bool,
    /// Copies these columns of an input table.
    pub keep: Vec<String>,
}

impl ColNodes {
    /// The counts of all engines on each of these graphs.
    pub fn new(graphs: impl Into<Graphs>) -> Self {
        Self {
            graphs: graphs.into(),
            engines: ENGINES.into(),
            start: ColStart::default(),
            value: false,
            keep: Vec::new(),
        }
    }
}

impl Default for ColNodes {
    fn default() -> Self {
        Self::new(Graphs::default())
    }
}

impl Parameters for ColNodes {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let engines = Parameter::new("engines", "LIST", &mut self.engines, "The engines that get a column");
        let own = vec![engines, ValueColumns::parameter(&mut self.value), keep::parameter(&mut self.keep)];
        [self.graphs.parameters(), own, self.start.position_parameters()].into_iter().flatten().collect()
    }
}

impl QuestionKind for ColNodes {
    fn about(&self) -> &'static About {
        &About {
            game: "col",
            name: "nodes",
            help: "How many positions each engine visits, alone on one thread with a memo of fixed size",
            example: "wintable col nodes cycle --n 3..12",
        }
    }

    fn manifest_kind(&self) -> &'static str {
        "nodes"
    }

    fn graphs(&self) -> Option<&Graphs> {
        Some(&self.graphs)
    }

    fn graphs_mut(&mut self) -> Option<&mut Graphs> {
        Some(&mut self.graphs)
    }

    fn job(&self, mut setup: Setup) -> Result<Job> {
        if self.engines.is_empty() {
            refuse!("engines: the list is empty");
        }
        let (source, budget) = (self.graphs.open(&self.start, &self.keep, setup.notices())?, setup.budget());
        if source.position_columns.any() {
            setup.set_manifest_kind("state_nodes");
        }
        let keep = source.keep.clone();
        let value_bytes = if self.value { budget.solver() / 4 } else { 0 };
        let mut table = table(source, &self.engines, budget.threads, budget.solver() - value_bytes);
        if self.value {
            let solver = RowSolver::trusting(Arc::new(Solver::new(Engine::Fast, value_bytes)));
            ValueColumns::all_if(true).add_to(&mut table, &solver);
        }
        keep.add_columns(&mut table, &setup.notices());
        setup.job(table)
    }
}
