//! The fast engine's answers about one position and about the positions one move later.
//!
//! The winner on a tiny graph comes from a search of its own. All else goes to a [`GraphSearch`].

use std::borrow::Cow;

use wintable_base::workers::{Context, Stopped};
use wintable_base::{Player, rule};

use super::graph::{GraphSearch, Scope};
use super::solver::Solver;
use super::tiny;
use crate::solver::board::View;
use crate::solver::engine::{Answers, PositionSolver};
use crate::solver::rules::TINY;
use crate::solver::score::Score;
use crate::{Position, Value};

pub struct PositionSearch<'a, const W: usize> {
    position: &'a Position<'a>,
    pub search: GraphSearch<'a, W>,
}

impl<'a, const W: usize> PositionSearch<'a, W> {
    #[inline]
    pub fn new(position: &'a Position, solver: &'a Solver, context: &'a Context) -> Self {
        let (graph, start) = (Cow::Borrowed(position.graph()), View::of(position));
        Self { position, search: GraphSearch::new(graph, start, Scope::Whole, solver, context) }
    }

    /// The position after the move `after`, if any, as P1 sees it; and who moves then.
    #[inline]
    fn reach(&self, after: Option<usize>) -> (View<W>, Player) {
        let mover = self.position.to_move();
        let Some(v) = after else { return (self.search.start, mover) };
        (View::of(&self.position.after(v)), mover.other())
    }
}

impl<const W: usize> Answers for PositionSearch<'_, W> {
    fn winner(&mut self, after: Option<usize>) -> Result<Player, Stopped> {
        let (view, mover) = self.reach(after);
        let (movers_view, graph) = (view.seen_by(mover), self.position.graph());
        let (mut wins, most_nodes) = (None, self.search.solver.settings.tiny_nodes);
        if graph.vertex_count() <= tiny::MOST_VERTICES && most_nodes > 0 {
            wins = rule!(TINY, {
                let (wins, nodes) =
                    tiny::mover_wins(self.search.solver.settings.cpu, graph, movers_view, most_nodes);
                self.search.context.count_nodes(nodes);
                wins
            });
        }
        if wins.is_none() {
            wins = self.search.wins(movers_view, Score::ZERO)?;
        }
        Ok(match wins {
            Some(true) => mover,
            Some(false) => mover.other(),
            None => self.search.value(view)?.winner(mover),
        })
    }

    fn value(&mut self, after: Option<usize>) -> Result<Value, Stopped> {
        self.search.value(self.reach(after).0)
    }
}

impl<const W: usize> PositionSolver for PositionSearch<'_, W> {
    fn value_of(&mut self, component: &[usize]) -> Result<Value, Stopped> {
        self.search.value(self.search.start.only(component.iter().copied().collect()))
    }
}
