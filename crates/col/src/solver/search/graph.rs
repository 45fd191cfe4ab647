//! The way from a question about a graph to its answer.
//!
//! Most graphs are easy, and preparing them would cost more than solving them. So each question goes
//! through these attempts, until one gives an answer:
//!
//! 1. A quick search, with few nodes and one thread.
//! 2. A pairing of the whole graph.
//! 3. For a large graph: its renumbered [`Parts`], each of which starts again at 1.
//! 4. A long search, with a survey of the graph, every idle thread, and checkpoints.
//! 5. For a value that is too fine a fraction for the search: the definition of a value.

use std::borrow::Cow;

use wintable_base::busy::BusyMarks;
use wintable_base::workers::{Context, Stopped};
use wintable_base::{Player, rule, stage};
use wintable_graph::Graph;
use wintable_graph::symmetry::has_pairing;

use super::parts::Parts;
use super::peeling::Peeled;
use super::solver::{Solver, Workspace};
use super::{Halt, Search};
use crate::Value;
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::memory::budget::BoundedMap;
use crate::solver::prepare::survey::{Survey, is_sparse};
use crate::solver::rules::{PAIRING, PREPARE};
use crate::solver::score::Score;

/// A search to run, perhaps several times and on several threads.
pub trait Task<const W: usize, T>: Fn(&mut Search<W>) -> Result<T, Halt> + Sync {}

impl<const W: usize, T, F: Fn(&mut Search<W>) -> Result<T, Halt> + Sync> Task<W, T> for F {}

/// Which graph a [`GraphSearch`] has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The user's graph, in the user's numbers.
    Whole,
    /// A renumbered part of it.
    Part,
}

/// Answers questions about the positions that can arise from `start`, and remembers its work.
pub struct GraphSearch<'a, const W: usize> {
    pub graph: Cow<'a, Graph>,
    /// As P1 sees it.
    pub start: View<W>,
    scope: Scope,
    /// Made when first needed, which it seldom is for a tiny graph.
    workspace: Option<Box<Workspace<'a, W>>>,
    /// Once these exist, they take all questions in place of `workspace`.
    pub parts: Option<Parts<'a>>,
    /// The values that the table of `workspace` does not hold: small cores, and very fine fractions.
    values: Option<Box<BoundedMap<View<W>, Value>>>,
    /// Whether an answer has come from a pairing of the graph.
    pub has_used_pairing: bool,
    pub solver: &'a Solver,
    pub context: &'a Context<'a>,
}

impl<'a, const W: usize> GraphSearch<'a, W> {
    #[inline]
    pub fn new(
        graph: Cow<'a, Graph>,
        start: View<W>,
        scope: Scope,
        solver: &'a Solver,
        context: &'a Context,
    ) -> Self {
        debug_assert!(graph.vertex_count() <= 64 * W);
        debug_assert!(start.vertices().within(Bits::below(graph.vertex_count())));
        let (workspace, parts, values) = (None, None, None);
        Self { graph, start, scope, workspace, parts, values, has_used_pairing: false, solver, context }
    }

    /// Whether I win `view + offset`, moving first. There is no answer if some value on the way is too
    /// fine for the search.
    pub fn wins(&mut self, view: View<W>, offset: Score) -> Result<Option<bool>, Stopped> {
        let task = |search: &mut Search<W>| search.wins(view, offset, false);
        if let Some(wins) = self.try_quickly(view, offset.wins_first(), &task)? {
            return Ok(Some(wins));
        }
        if let Some(parts) = self.prepared_parts() {
            return parts.wins(view, offset);
        }
        let Some((view, rest)) = self.without_small_cores(view)? else { return Ok(None) };
        self.search_at_length(&|search: &mut Search<W>| search.wins(view, offset + rest, false))
    }

    pub fn value(&mut self, view: View<W>) -> Result<Value, Stopped> {
        if let Some(value) = self.recall(view) {
            return Ok(value);
        }
        let task = |search: &mut Search<W>| search.value(view);
        if let Some(score) = self.try_quickly(view, Score::ZERO, &task)? {
            return Ok(score.into());
        }
        if let Some(parts) = self.prepared_parts() {
            return parts.value(view);
        }
        if let Some((core, rest)) = self.without_small_cores(view)?
            && let Some(score) = self.search_at_length(&|search: &mut Search<W>| search.value(core))?
        {
            return Ok((score + rest).into());
        }
        self.value_by_definition(view)
    }

    /// Attempts 1 and 2 at a `task` about `view`. If a pairing shows `view` to be 0, the answer is `if_zero`.
    pub fn try_quickly<T>(
        &mut self,
        view: View<W>,
        if_zero: T,
        task: &impl Task<W, T>,
    ) -> Result<Option<T>, Stopped> {
        let context = self.context;
        if self.parts.is_none() {
            let mut quick = Search::new(self.workspace(), context);
            quick.most_nodes = quick.settings.quick_nodes / (W * W) as u64;
            match task(&mut quick) {
                Ok(answer) => return Ok(Some(answer)),
                Err(Halt::Stopped) => return Err(Stopped),
                Err(_) => {}
            }
        }
        let is_paired = self.has_pairing(view)?;
        self.has_used_pairing |= is_paired;
        Ok(is_paired.then_some(if_zero))
    }

    /// Whether `view` is the untouched graph, and is worth 0 by a pairing: an automorphism that swaps
    /// each vertex with another one, or maps it to a neighbour.
    ///
    /// The second player answers each move with its image. The first player cannot have taken that
    /// vertex. If it is a neighbour of the move, the rules forbid it. If the two are swapped, the second
    /// player would have answered by taking the move's own vertex. And the answers are legal, since the
    /// image of an independent set is independent.
    pub fn has_pairing(&self, view: View<W>) -> Result<bool, Stopped> {
        let is_allowed = self.scope == Scope::Whole || self.solver.settings.pairs_parts;
        let is_untouched = view.shared().len() == self.graph.vertex_count();
        Ok(is_allowed && is_untouched && rule!(PAIRING, has_pairing(&self.graph, self.context))?)
    }

    /// Attempt 3: the renumbered parts, if the graph is large and is not a part itself.
    pub fn prepared_parts(&mut self) -> Option<&mut Parts<'a>> {
        let is_large = self.graph.vertex_count() >= self.solver.settings.renumber_from;
        if self.scope == Scope::Whole && is_large && self.parts.is_none() {
            self.workspace = None;
            self.parts = Some(Parts::new(&self.graph, self.start, self.solver, self.context));
        }
        self.parts.as_mut()
    }

    /// Attempt 4. As with [`GraphSearch::wins`], there may be no answer.
    pub fn search_at_length<T: Send>(&mut self, task: &impl Task<W, T>) -> Result<Option<T>, Stopped> {
        let (context, start) = (self.context, self.start);
        self.survey(context)?;
        let (graph, workspace) = self.graph_and_workspace();
        let busy = (context.threads() > 1).then(|| BusyMarks::new(context.threads()));
        workspace.table.begin_long_search(graph, start, context)?;
        let answer = context.together(|_, context| {
            let mut search = Search::new(workspace, context);
            (search.busy, search.symmetric) = (busy.as_ref(), true);
            loop {
                match task(&mut search) {
                    Ok(answer) => return Ok(Some(answer)),
                    Err(Halt::TooFine) => return Ok(None),
                    Err(Halt::Stopped) => return Err(Stopped),
                    Err(Halt::Overtaken | Halt::OutOfNodes) => {}
                }
            }
        });
        workspace.table.end_long_search(answer.is_ok(), context);
        answer
    }

    /// Attempt 5. It works in big integers, so no fraction is too fine for it.
    fn value_by_definition(&mut self, view: View<W>) -> Result<Value, Stopped> {
        self.context.check()?;
        let components: Vec<_> = self.workspace().board.components(view).collect();
        if components.len() > 1 {
            return components.into_iter().map(|component| self.value(view.only(component))).sum();
        }
        let mut options = [Vec::new(), Vec::new()];
        for player in [Player::P1, Player::P2] {
            for v in view.seen_by(player).mine {
                let after = self.workspace().board.play_as(view, player, v);
                options[player as usize].push(self.value(after)?);
            }
        }
        let value = Value::of_options(&options[0], &options[1]);
        Ok(self.remember(view, value))
    }

    /// A large sparse part often falls into small cores once its twigs are off. This gives `view` so
    /// taken apart, with only those small cores in `cores`, and the one large core, which may be empty.
    /// It gives nothing for any other graph, or if a value is too fine.
    pub fn peel(&mut self, view: View<W>) -> Result<Option<(Peeled<W>, View<W>)>, Stopped> {
        if W == 1 || self.scope != Scope::Part || !is_sparse(&self.graph) {
            return Ok(None);
        }
        let (context, n) = (self.context, self.graph.vertex_count());
        let mut peeled = match Search::new(self.workspace(), context).peeled(view) {
            Ok(peeled) => peeled,
            Err(Halt::TooFine) => return Ok(None),
            Err(_) => return Err(Stopped),
        };
        // A core that is most of the graph gains little from new numbers, and would lose the table.
        let large = peeled.cores.iter().position(|core| 4 * core.vertices().len() > 3 * n);
        let large = large.map_or(view.only(Bits::EMPTY), |index| peeled.cores.remove(index));
        Ok(Some((peeled, large)))
    }

    /// What [`GraphSearch::peel`] leaves of `view`, and the value of the rest, unless that is too fine.
    /// Each small core is solved as a graph of its own, in narrower sets.
    fn without_small_cores(&mut self, view: View<W>) -> Result<Option<(View<W>, Score)>, Stopped> {
        let Some((Peeled { cores, value: mut rest, .. }, large)) = self.peel(view)? else {
            return Ok(Some((view, Score::ZERO)));
        };
        for core in cores {
            let value = match self.recall(core) {
                Some(value) => value,
                None => Parts::new(&self.graph, core, self.solver, self.context).value(core)?,
            };
            let Some(score) = Score::of(&self.remember(core, value)) else { return Ok(None) };
            rest += score;
        }
        Ok(Some((large, rest)))
    }

    pub fn workspace(&mut self) -> &Workspace<'a, W> {
        self.graph_and_workspace().1
    }

    pub fn graph_and_workspace(&mut self) -> (&Graph, &mut Workspace<'a, W>) {
        (&self.graph, self.workspace.get_or_insert_with(|| Box::new(self.solver.workspace(&self.graph))))
    }

    /// Makes the workspace ready for a long search.
    pub fn survey(&mut self, context: &Context) -> Result<(), Stopped> {
        let (graph, Workspace { solver, board, survey, is_surveyed, .. }) = self.graph_and_workspace();
        if !*is_surveyed {
            *survey = stage!(PREPARE, Survey::of(graph, board, &solver.settings, context)?);
            *is_surveyed = true;
        }
        Ok(())
    }

    pub fn recall(&self, view: View<W>) -> Option<Value> {
        self.values.as_ref()?.get(&view)
    }

    fn remember(&mut self, view: View<W>, value: Value) -> Value {
        let values = self.values.get_or_insert_with(|| Box::new(BoundedMap::new(&self.solver.budget, 1)));
        // The numerator has at most a bit for each vertex.
        values.insert(view, value.clone(), 32 + 8 * W);
        value
    }
}
