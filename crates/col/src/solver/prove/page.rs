//! Ordinary proofs about many positions of one small graph, on which a theorem builds.

use std::borrow::Cow;

use wintable_base::workers::Context;
use wintable_graph::Graph;
use wintable_pack::Log;

use super::draft::Draft;
use super::parts::PartProver;
use super::steps::Steps;
use super::{Failure, Prover};
use crate::solver::board::View;
use crate::solver::prepare::numbering::Numbering;
use crate::solver::score::Score;
use crate::solver::search::graph::{GraphSearch, Scope};

impl Prover {
    /// The steps that make a lemma of each position and its bound, in this order.
    pub(in crate::solver) fn page(
        &self,
        graph: &Graph,
        lemmas: &[(View<1>, Score)],
        context: &Context,
    ) -> Result<Vec<u8>, Failure> {
        let draft = Draft::new(Steps::new(Log::new(None), graph.vertex_count()));
        let whole = View::whole(graph.vertex_count());
        let mut search = GraphSearch::new(Cow::Borrowed(graph), whole, Scope::Part, &self.solver, context);
        let mut endings = Vec::new();
        for &(view, bound) in lemmas {
            let context = &context.on_one_thread();
            let prover = PartProver { prover: self, draft: &draft, context, is_resumed: false };
            let fact = prover.show(&mut search, &Numbering::default(), view, bound)?;
            endings.push((view, fact.step));
        }
        draft.steps.page(&endings, &self.check_budget)
    }
}
