//! A position's questions, put to the search for tiny graphs or to the fast engine.

use std::borrow::Cow;

use wintable_base::Player;
use wintable_base::workers::{Context, Stopped};

use super::graph::{GraphSearch, Numbering};
use super::tiny;
use crate::solver::Solver;
use crate::solver::board::View;
use crate::solver::engine::{Answers, PositionSolver};
use crate::solver::score::Score;
use crate::{Position, Value};

pub struct PositionSearch<'a, const W: usize> {
    position: &'a Position<'a>,
    pub fast: GraphSearch<'a, W>,
}

impl<'a, const W: usize> PositionSearch<'a, W> {
    #[inline]
    pub fn new(position: &'a Position, solver: &'a Solver, context: &'a Context) -> Self {
        let is_large = position.graph().vertex_count() >= solver.settings.renumber_from;
        Self::with(position, if is_large { Numbering::Free } else { Numbering::Fixed }, solver, context)
    }

    /// For a caller that reads the table of [`GraphSearch::workspace`].
    pub fn as_numbered(position: &'a Position, solver: &'a Solver, context: &'a Context) -> Self {
        Self::with(position, Numbering::Fixed, solver, context)
    }

    #[inline]
    fn with(position: &'a Position, numbering: Numbering, solver: &'a Solver, context: &'a Context) -> Self {
        let (graph, start) = (Cow::Borrowed(position.graph()), View::of(position));
        Self { position, fast: GraphSearch::new(graph, start, numbering, solver, context) }
    }

    #[inline]
    fn reach(&self, after: Option<usize>) -> (View<W>, Player) {
        let mover = self.position.to_move();
        let Some(v) = after else { return (self.fast.start, mover) };
        (View::of(&self.position.after(v)), mover.other())
    }
}

impl<const W: usize> Answers for PositionSearch<'_, W> {
    fn winner(&mut self, after: Option<usize>) -> Result<Player, Stopped> {
        let (view, mover) = self.reach(after);
        let (favoured, graph) = (view.seen_by(mover), self.position.graph());
        let (mut wins, most_nodes) = (None, self.fast.solver.settings.tiny_nodes);
        if graph.vertex_count() <= tiny::MOST_VERTICES && most_nodes > 0 {
            let nodes;
            (wins, nodes) = tiny::mover_wins(self.fast.solver.settings.cpu, graph, favoured, most_nodes);
            self.fast.context.count_nodes(nodes);
        }
        if wins.is_none() {
            wins = self.fast.wins(favoured, Score::ZERO)?;
        }
        Ok(match wins {
            Some(true) => mover,
            Some(false) => mover.other(),
            None => self.fast.evaluate(view)?.winner(mover),
        })
    }

    fn value(&mut self, after: Option<usize>) -> Result<Value, Stopped> {
        self.fast.evaluate(self.reach(after).0)
    }
}

impl<const W: usize> PositionSolver for PositionSearch<'_, W> {
    fn value_of(&mut self, component: &[usize]) -> Result<Value, Stopped> {
        self.fast.evaluate(self.fast.start.only(component.iter().copied().collect()))
    }
}
