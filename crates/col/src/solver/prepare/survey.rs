//! What is worth finding out about a graph once its search has turned out not to be quick.

use wintable_base::workers::{Context, Stopped};
use wintable_graph::Graph;

use crate::solver::board::Board;
use crate::solver::memory::copies::Copies;
use crate::solver::rules::NECKS;
use crate::solver::rules::necks::Necks;
use crate::solver::settings::Settings;

#[derive(Default)]
pub struct Survey<const W: usize> {
    pub copies: Copies<W>,
    pub necks: Necks<W>,
}

impl<const W: usize> Survey<W> {
    pub fn of(
        graph: &Graph,
        board: &Board<W>,
        settings: &Settings,
        context: &Context,
    ) -> Result<Self, Stopped> {
        let mut survey = Self::default();
        survey.copies.add_automorphisms(graph, context)?;
        if is_sparse(graph) && NECKS.is_on() {
            survey.necks = Necks::of(board, graph.vertex_count(), settings.least_side);
        }
        if !survey.necks.is_empty() {
            survey.copies.add_repeats(board, graph.vertex_count());
        }
        Ok(survey)
    }
}

/// Whether a graph has so few edges that it may be thin.
pub fn is_sparse(graph: &Graph) -> bool {
    graph.edge_count() <= 4 * graph.vertex_count()
}
