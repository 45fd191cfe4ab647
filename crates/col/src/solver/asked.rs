//! A position's questions, put to the search for tiny graphs or to the fast engine.

use std::borrow::Cow;

use wintable_base::Player;
use wintable_base::workers::{Context, Stopped};

use super::board::Room;
use super::engine::{Answers, PositionSolver};
use super::fast::{Fast, Numbering};
use super::score::Score;
use super::{Solver, tiny};
use crate::{Position, Value};

pub(super) struct Asked<'a, const W: usize> {
    position: &'a Position<'a>,
    pub fast: Fast<'a, W>,
}

impl<'a, const W: usize> Asked<'a, W> {
    #[inline]
    pub fn new(position: &'a Position, solver: &'a Solver, context: &'a Context) -> Self {
        let is_large = position.graph().vertex_count() >= solver.settings.renumber_from;
        Self::with(position, if is_large { Numbering::Free } else { Numbering::Fixed }, solver, context)
    }

    /// For a caller that reads the table of [`Fast::job`].
    pub fn as_numbered(position: &'a Position, solver: &'a Solver, context: &'a Context) -> Self {
        Self::with(position, Numbering::Fixed, solver, context)
    }

    #[inline]
    fn with(position: &'a Position, numbering: Numbering, solver: &'a Solver, context: &'a Context) -> Self {
        let (graph, start) = (Cow::Borrowed(position.graph()), Room::of(position));
        Self { position, fast: Fast::new(graph, start, numbering, solver, context) }
    }

    #[inline]
    fn reach(&self, after: Option<usize>) -> (Room<W>, Player) {
        let mover = self.position.to_move();
        let Some(v) = after else { return (self.fast.start, mover) };
        (Room::of(&self.position.after(v)), mover.other())
    }
}

impl<const W: usize> Answers for Asked<'_, W> {
    fn winner(&mut self, after: Option<usize>) -> Result<Player, Stopped> {
        let (room, mover) = self.reach(after);
        let (view, graph) = (room.seen_by(mover), self.position.graph());
        let (mut wins, most_nodes) = (None, self.fast.solver.settings.tiny_nodes);
        if graph.vertex_count() <= tiny::MOST_VERTICES && most_nodes > 0 {
            let nodes;
            (wins, nodes) = tiny::mover_wins(self.fast.solver.settings.cpu, graph, view, most_nodes);
            self.fast.context.count_nodes(nodes);
        }
        if wins.is_none() {
            wins = self.fast.wins(view, Score::ZERO)?;
        }
        Ok(match wins {
            Some(true) => mover,
            Some(false) => mover.other(),
            None => self.fast.evaluate(room)?.winner(mover),
        })
    }

    fn value(&mut self, after: Option<usize>) -> Result<Value, Stopped> {
        self.fast.evaluate(self.reach(after).0)
    }
}

impl<const W: usize> PositionSolver for Asked<'_, W> {
    fn value_of(&mut self, component: &[usize]) -> Result<Value, Stopped> {
        self.fast.evaluate(self.fast.start.only(component.iter().copied().collect()))
    }
}
