//! The fast engine's answers about one position and about the positions one move later.
//!
//! Tiny graphs have a search of their own, and so have small dense ones. All else goes to a [`GraphSearch`].

use std::borrow::Cow;

use wintable_base::workers::{Context, Stopped};
use wintable_base::{Player, rule};
use wintable_graph::Twins;

use super::graph::{GraphSearch, Scope};
use super::plans::{self, PlanSearch};
use super::solver::Solver;
use super::{Halt, tiny};
use crate::solver::board::View;
use crate::solver::engine::{Answers, PositionSolver};
use crate::solver::rules::{PLANS, TINY, TWINS};
use crate::solver::score::Score;
use crate::{Position, Value};

pub struct PositionSearch<'a, const W: usize> {
    position: &'a Position<'a>,
    pub search: GraphSearch<'a, W>,
    /// Once the search by plans has failed on one question, it would only delay the others.
    tries_plans: bool,
}

impl<'a, const W: usize> PositionSearch<'a, W> {
    #[inline]
    pub fn new(position: &'a Position, solver: &'a Solver, context: &'a Context) -> Self {
        let (graph, start) = (Cow::Borrowed(position.graph()), View::of(position));
        let tries_plans = graph.vertex_count() <= plans::MOST_VERTICES && solver.settings.plan_nodes > 0;
        Self { position, search: GraphSearch::new(graph, start, Scope::Whole, solver, context), tries_plans }
    }

    /// The position after the move `after`, if any, as P1 sees it; and who moves then.
    #[inline]
    fn reach(&self, after: Option<usize>) -> (View<W>, Player) {
        let (start, mover) = (self.search.start, self.position.to_move());
        after.map_or((start, mover), |v| (start.after(self.position.graph(), mover, v), mover.other()))
    }

    /// The answer of `search`, if the graph has at most so many vertices.
    #[inline]
    fn if_tiny<T>(&self, most_vertices: usize, search: impl FnOnce(u64) -> (Option<T>, u64)) -> Option<T> {
        let most_nodes = self.search.solver.settings.tiny_nodes;
        if W > 1 || self.position.graph().vertex_count() > most_vertices || most_nodes == 0 {
            return None;
        }
        rule!(TINY, {
            let (answer, nodes) = search(most_nodes);
            self.search.context.count_nodes(nodes);
            answer
        })
    }

    /// Whether I win, moving first, if the search by plans finds that out. Like the main search, it looks for
    /// a pairing once it has turned out not to be quick.
    fn wins_by_plans(&mut self, view: View<W>) -> Result<Option<bool>, Stopped> {
        let (graph, settings) = (self.position.graph(), &self.search.solver.settings);
        if W > 1 || !self.tries_plans || !plans::is_dense(graph, view) {
            return Ok(None);
        }
        self.tries_plans = false;
        let Some(mut search) = PlanSearch::new(settings.cpu, graph, view, self.search.context) else {
            return Ok(None);
        };
        let mut wins = search.mover_wins(settings.quick_nodes.min(settings.plan_nodes));
        if wins == Err(Halt::OutOfNodes) {
            if self.search.has_pairing(view)? {
                return Ok(Some(false));
            }
            wins = search.mover_wins(settings.plan_nodes);
        }
        self.tries_plans = wins.is_ok();
        if wins == Err(Halt::Stopped) { Err(Stopped) } else { Ok(wins.ok()) }
    }

    /// Each valid move, ascending, with what `ask` says of it.
    ///
    /// Take two twins that the same players may take. Swapping them turns the position after a move on one
    /// into that after a move on the other. So only the lower is asked about.
    fn for_each_move<T: Clone>(
        &mut self,
        ask: impl Fn(&mut Self, usize) -> Result<T, Stopped>,
    ) -> Result<Vec<(usize, T)>, Stopped> {
        let view = self.search.start.seen_by(self.position.to_move());
        let twins = if self.search.solver.settings.shortcuts {
            Twins::of(self.position.graph())
        } else {
            Twins::default()
        };
        let mut answers = Vec::<(usize, T)>::with_capacity(view.mine.len());
        for v in view.mine {
            let is_alike = |&u: &usize| view.mine.has(u) && view.theirs.has(u) == view.theirs.has(v);
            let answer = match rule!(TWINS, twins.below(v).find(is_alike)) {
                Some(twin) => answers[answers.partition_point(|&(u, _)| u < twin)].1.clone(),
                None => ask(self, v)?,
            };
            answers.push((v, answer));
        }
        Ok(answers)
    }
}

impl<const W: usize> Answers for PositionSearch<'_, W> {
    fn winner(&mut self, after: Option<usize>) -> Result<Player, Stopped> {
        let (view, mover) = self.reach(after);
        let (movers_view, graph, cpu) =
            (view.seen_by(mover), self.position.graph(), self.search.solver.settings.cpu);
        let mut wins =
            self.if_tiny(tiny::MOST_VERTICES, |nodes| tiny::mover_wins(cpu, graph, movers_view, nodes));
        if wins.is_none() {
            wins = rule!(PLANS, self.wins_by_plans(movers_view))?;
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
        let ((view, mover), graph, cpu) =
            (self.reach(after), self.position.graph(), self.search.solver.settings.cpu);
        if !self.search.solver.settings.shortcuts {
            return self.search.value(view);
        } else if view.mine == view.theirs {
            return Ok(Value::of_symmetric(self.winner(after)? == mover));
        }
        match self.if_tiny(tiny::MOST_VERTICES_FOR_VALUES, |nodes| tiny::value(cpu, graph, view, nodes)) {
            Some(score) => Ok(score.into()),
            None => self.search.value(view),
        }
    }

    fn moves_that_win(&mut self, position: &Position) -> Result<Vec<usize>, Stopped> {
        let winners = self.for_each_move(|search, v| search.winner(Some(v)))?;
        Ok(winners.into_iter().filter(|&(_, winner)| winner == position.to_move()).map(|(v, _)| v).collect())
    }

    fn move_values(&mut self, _: &Position) -> Result<Vec<(usize, Value)>, Stopped> {
        self.for_each_move(|search, v| search.value(Some(v)))
    }
}

impl<const W: usize> PositionSolver for PositionSearch<'_, W> {
    fn value_of(&mut self, component: &[usize]) -> Result<Value, Stopped> {
        self.search.value(self.search.start.only(component.iter().copied().collect()))
    }
}
