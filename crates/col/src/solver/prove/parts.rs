//! Proving a position in the same parts, vertex numbers and tables in which the search has solved it.

use std::borrow::Cow;

use wintable_base::busy::BusyMarks;
use wintable_base::stage;
use wintable_base::workers::{Context, Stopped};

use super::draft::Draft;
use super::steps::StepWriter;
use super::sum::{Fact, Sum};
use super::walk::Walk;
use super::{Failure, Prover};
use crate::solver::board::View;
use crate::solver::prepare::numbering::Numbering;
use crate::solver::rules::PROOF;
use crate::solver::score::Score;
use crate::solver::search::Search;
use crate::solver::search::graph::{GraphSearch, Scope};
use crate::solver::search::parts::{Parts, at_any_width};

/// A proof of a smaller search is written before another thread has woken up to help.
const HELP_FROM_NODES: u64 = 20_000;

/// What all parts of one proof share.
pub struct PartProver<'a> {
    pub prover: &'a Prover,
    pub draft: &'a Draft,
    pub context: &'a Context<'a>,
    /// Whether an earlier process began the draft. Its search was long then, whatever it is now.
    pub is_resumed: bool,
}

impl PartProver<'_> {
    /// The fact that `view` is worth at least `target`. `numbering` leads from `graph` to the user's graph.
    pub fn show<const W: usize>(
        &self,
        graph: &mut GraphSearch<W>,
        numbering: &Numbering,
        view: View<W>,
        target: Score,
    ) -> Result<Fact<W>, Failure> {
        if let Some(parts) = &mut graph.parts {
            return self.show_by_parts(parts, numbering, view, target);
        }
        let Some((peeled, large_core)) = graph.peel(view)? else {
            return self.walk(graph, numbering, &|walk| walk.show(view, target));
        };
        let facts = self.draft.facts::<W>(numbering, &self.prover.facts_budget, self.context.threads());
        let mut small_cores = Vec::new();
        for &core in &peeled.cores {
            let value = graph.recall(core).and_then(|value| Score::of(&value));
            let mut fact = value.and_then(|value| facts.reaching(core, value));
            if fact.is_none() {
                // The search has kept at most the value of this core, so it is solved again.
                let parts = &mut Parts::new(&graph.graph, core, graph.solver, graph.context);
                let value = Score::of(&parts.value(core)?).ok_or(Failure::TooFine)?;
                facts.learn(core, *fact.insert(self.show_by_parts(parts, numbering, core, value)?));
            }
            small_cores.extend(fact);
        }
        self.walk(graph, numbering, &|walk| {
            let mut sum = Sum::new();
            small_cores.iter().for_each(|&fact| sum.cite(fact));
            for &view in &peeled.reduced {
                sum.add_settled(walk.search.board, view);
            }
            peeled.pieces.iter().try_for_each(|&(piece, value)| walk.gather(piece, value, &mut sum))?;
            walk.gather(large_core, target - sum.worth, &mut sum)?;
            walk.steps.sum(&sum, target)
        })
    }

    /// As in the search, each part but the largest counts at its exact value.
    fn show_by_parts<const W: usize>(
        &self,
        parts: &mut Parts,
        numbering: &Numbering,
        view: View<W>,
        target: Score,
    ) -> Result<Fact<W>, Failure> {
        let mut sum = Sum::new();
        for (index, part) in parts.0.iter_mut().enumerate().rev() {
            let is_largest = index == 0;
            let share = if is_largest { Some(target - sum.worth) } else { Score::of(&part.value(view)?) };
            let (share, to_user) = (share.ok_or(Failure::TooFine)?, numbering.of_inner(&part.numbering));
            sum.cite(at_any_width!(part, |graph| {
                let Fact { step, used, worth } =
                    self.show(graph, &to_user, part.numbering.to_part(view), share)?;
                Fact { step, used: part.numbering.to_whole(used), worth }
            }));
        }
        StepWriter { steps: &self.draft.steps, numbering }.sum(&sum, target)
    }

    /// Runs `work` on the table of `graph`, and on every idle thread if the search was long.
    fn walk<const W: usize>(
        &self,
        graph: &mut GraphSearch<W>,
        numbering: &Numbering,
        work: &(dyn Fn(&mut Walk<W>) -> Result<Fact<W>, Failure> + Sync),
    ) -> Result<Fact<W>, Failure> {
        let (context, solver, start) = (self.context, graph.solver, graph.start);
        let has_searched = |nodes: u64| self.is_resumed || context.nodes() >= nodes / (W * W) as u64;
        // A search that is not quick has tried only one move of each orbit.
        let (symmetric, is_long) = (has_searched(solver.settings.quick_nodes), has_searched(HELP_FROM_NODES));
        let busy = (is_long && context.threads() > 1).then(|| BusyMarks::new(context.threads()));
        let (graph, workspace) = graph.graph_and_workspace();
        let threads = if graph.vertex_count() > 24 { context.threads() } else { 1 };
        let facts = &*self.draft.facts(numbering, &self.prover.facts_budget, threads);
        let walk = |_, context: &Context| {
            let mut search = Search::new(workspace, context);
            search.symmetric = symmetric;
            let fallback = GraphSearch::new(Cow::Borrowed(graph), start, Scope::Part, solver, context);
            let steps = StepWriter { steps: &self.draft.steps, numbering };
            match stage!(PROOF, work(&mut Walk { search, fallback, steps, facts, busy: busy.as_ref() })) {
                Err(Failure::Stopped) => Err(Stopped),
                outcome => Ok(outcome),
            }
        };
        let outcome = if is_long { context.together(walk) } else { walk(0, context) };
        // The search has its answer, but the rest of the walk will need as much of its table as a search would.
        outcome.inspect_err(|_| workspace.table.end_long_search(false, context))?
    }
}
