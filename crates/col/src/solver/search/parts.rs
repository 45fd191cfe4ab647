//! A position as the sum of its components, each numbered afresh in the narrowest sets that hold it.
//!
//! Every later position of the game is a sum of positions within those components, so they are made once.

use std::borrow::Cow;

use wintable_base::workers::{Context, Stopped};
use wintable_graph::Graph;

use super::graph::{GraphSearch, Numbering};
use crate::Value;
use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};
use crate::solver::prepare::survey::is_sparse;
use crate::solver::rules::layout::Layout;
use crate::solver::score::Score;
use crate::solver::{Solver, WIDEST};

/// The fast engine at any width.
trait AnyFast {
    fn wins(&mut self, view: View<WIDEST>, offset: Score) -> Result<Option<bool>, Stopped>;

    fn evaluate(&mut self, view: View<WIDEST>) -> Result<Value, Stopped>;
}

fn narrowed<const W: usize>(view: View<WIDEST>) -> View<W> {
    View { mine: Bits::from_words(&view.mine.0), theirs: Bits::from_words(&view.theirs.0) }
}

impl<const W: usize> AnyFast for GraphSearch<'_, W> {
    fn wins(&mut self, view: View<WIDEST>, offset: Score) -> Result<Option<bool>, Stopped> {
        GraphSearch::wins(self, narrowed(view), offset)
    }

    fn evaluate(&mut self, view: View<WIDEST>) -> Result<Value, Stopped> {
        GraphSearch::evaluate(self, narrowed(view))
    }
}

fn fresh<'a, const W: usize>(
    graph: Graph,
    start: View<WIDEST>,
    solver: &'a Solver,
    context: &'a Context,
) -> Box<dyn AnyFast + 'a> {
    Box::new(GraphSearch::<W>::new(Cow::Owned(graph), narrowed(start), Numbering::Fresh, solver, context))
}

/// One component, or several small ones.
struct Part<'a> {
    /// In the order of their new numbers.
    vertices: Vec<usize>,
    fast: Box<dyn AnyFast + 'a>,
}

/// What `view` has of `vertices`, which are numbered by their place.
fn within<const W: usize>(view: View<W>, vertices: &[usize]) -> View<WIDEST> {
    let set = |set: Bits<W>| (0..vertices.len()).filter(|&index| set.has(vertices[index])).collect();
    View { mine: set(view.mine), theirs: set(view.theirs) }
}

/// The largest component comes first, and has a part to itself.
pub struct Renumbered<'a>(Vec<Part<'a>>);

impl<'a> Renumbered<'a> {
    pub fn new<const W: usize>(
        graph: &Graph,
        start: View<W>,
        solver: &'a Solver,
        context: &'a Context,
    ) -> Self {
        let board = &Box::new(Board::<W>::new(graph));
        let mut components: Vec<_> = board.components(start).collect();
        components.sort_by_key(|component| std::cmp::Reverse(component.len()));
        let mut groups: Vec<Bits<W>> = Vec::new();
        for component in components {
            match &mut groups[..] {
                [_, .., last] if last.len() + component.len() <= 64 => *last |= component,
                _ => groups.push(component),
            }
        }
        let part = |group: Bits<W>| {
            let mut vertices: Vec<_> = group.collect();
            if is_sparse(&graph.induced(&vertices)) {
                vertices = Layout::of(board, group).order;
            }
            let (graph, start) = (graph.induced(&vertices), within(start, &vertices));
            let fast = match vertices.len() {
                ..=64 => fresh::<1>(graph, start, solver, context),
                65..=128 => fresh::<2>(graph, start, solver, context),
                129..=256 => fresh::<4>(graph, start, solver, context),
                _ => fresh::<WIDEST>(graph, start, solver, context),
            };
            Part { vertices, fast }
        };
        Self(groups.into_iter().map(part).collect())
    }

    /// [`GraphSearch::wins`]
    pub fn wins<const W: usize>(&mut self, view: View<W>, offset: Score) -> Result<Option<bool>, Stopped> {
        let Some((largest, others)) = self.0.split_first_mut() else { return Ok(Some(offset.wins_first())) };
        let Some(rest) = Score::of(&value(others, view)?) else { return Ok(None) };
        largest.fast.wins(within(view, &largest.vertices), offset + rest)
    }

    pub fn evaluate<const W: usize>(&mut self, view: View<W>) -> Result<Value, Stopped> {
        value(&mut self.0, view)
    }
}

fn value<const W: usize>(parts: &mut [Part], view: View<W>) -> Result<Value, Stopped> {
    parts.iter_mut().map(|part| part.fast.evaluate(within(view, &part.vertices))).sum()
}
