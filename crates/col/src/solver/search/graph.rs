//! The fast engine on one graph: which search gets a question, and with whose help.

use std::borrow::Cow;

use wintable_base::Player;
use wintable_base::busy::BusyMarks;
use wintable_base::workers::{Context, Stopped};
use wintable_graph::Graph;
use wintable_graph::symmetry::has_pairing;

use super::parts::Renumbered;
use super::{Halt, Search, Workspace};
use crate::Value;
use crate::solver::Solver;
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::memory::budget::BoundedMap;
use crate::solver::prepare::survey::{Survey, is_sparse};
use crate::solver::score::Score;

pub trait Question<const W: usize, T>: Fn(&mut Search<W>) -> Result<T, Halt> + Sync {}

impl<const W: usize, T, F: Fn(&mut Search<W>) -> Result<T, Halt> + Sync> Question<W, T> for F {}

/// Where a search that is not quick goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbering {
    /// In the table of [`GraphSearch::workspace`] alone.
    Fixed,
    /// In a [`Renumbered`].
    Free,
    /// Here, in a part of one, but for the small cores of a wide graph.
    Fresh,
}

pub struct GraphSearch<'a, const W: usize> {
    graph: Cow<'a, Graph>,
    /// As P1 sees it. Every position that is asked about comes from it.
    pub start: View<W>,
    /// Made when first needed, which it seldom is for a tiny graph.
    workspace: Option<Box<Workspace<'a, W>>>,
    numbering: Numbering,
    renumbered: Option<Renumbered<'a>>,
    /// The values that were not found by the search of `workspace`.
    values: Option<Box<BoundedMap<View<W>, Value>>>,
    /// Whether an answer has come from a pairing of the whole graph.
    pub is_paired: bool,
    pub solver: &'a Solver,
    pub context: &'a Context<'a>,
}

impl<'a, const W: usize> GraphSearch<'a, W> {
    #[inline]
    pub fn new(
        graph: Cow<'a, Graph>,
        start: View<W>,
        numbering: Numbering,
        solver: &'a Solver,
        context: &'a Context,
    ) -> Self {
        let (workspace, renumbered, values) = (None, None, None);
        Self { graph, start, workspace, numbering, renumbered, values, is_paired: false, solver, context }
    }

    pub fn workspace(&mut self) -> &Workspace<'a, W> {
        self.workspace.get_or_insert_with(|| Box::new(self.solver.workspace(&self.graph)))
    }

    /// [`GraphSearch::workspace`], ready for a long search.
    pub fn surveyed(&mut self, context: &Context) -> Result<&Workspace<'a, W>, Stopped> {
        let workspace = self.workspace.get_or_insert_with(|| Box::new(self.solver.workspace(&self.graph)));
        if !workspace.is_surveyed {
            (workspace.survey, workspace.is_surveyed) =
                (Survey::of(&self.graph, &workspace.board, workspace.settings, context)?, true);
        }
        Ok(workspace)
    }

    /// Whether I win `view + offset`, moving first. There is no answer if some value on the way is too
    /// fine for the search.
    pub fn wins(&mut self, view: View<W>, offset: Score) -> Result<Option<bool>, Stopped> {
        let question = |search: &mut Search<W>| search.wins(view, offset, false);
        if let Some(wins) = self.ask_quickly(view, offset.wins_first(), &question)? {
            return Ok(Some(wins));
        }
        if let Some(renumbered) = self.renumbered() {
            return renumbered.wins(view, offset);
        }
        let Some((view, rest)) = self.without_small_cores(view)? else { return Ok(None) };
        self.ask_at_length(&|search: &mut Search<W>| search.wins(view, offset + rest, false))
    }

    pub fn evaluate(&mut self, view: View<W>) -> Result<Value, Stopped> {
        if let Some(value) = self.recall(view) {
            return Ok(value);
        }
        let question = |search: &mut Search<W>| search.value(view);
        if let Some(score) = self.ask_quickly(view, Score::ZERO, &question)? {
            return Ok(score.into());
        }
        if let Some(renumbered) = self.renumbered() {
            return renumbered.evaluate(view);
        }
        if let Some((core, rest)) = self.without_small_cores(view)?
            && let Some(score) = self.ask_at_length(&|search: &mut Search<W>| search.value(core))?
        {
            return Ok((score + rest).into());
        }
        self.by_definition(view)
    }

    /// Asks `question` about `view`, whose answer is `if_zero` if the room is worth 0, unless that takes long.
    pub fn ask_quickly<T>(
        &mut self,
        view: View<W>,
        if_zero: T,
        question: &impl Question<W, T>,
    ) -> Result<Option<T>, Stopped> {
        let context = self.context;
        if self.renumbered.is_none() {
            let mut quick = Search::new(self.workspace(), context);
            quick.most_nodes = quick.settings.quick_nodes / (W * W) as u64;
            match question(&mut quick) {
                Ok(answer) => return Ok(Some(answer)),
                Err(Halt::Stopped) => return Err(Stopped),
                Err(_) => {}
            }
        }
        let is_paired = self.has_pairing(view, context)?;
        self.is_paired |= is_paired;
        Ok(is_paired.then_some(if_zero))
    }

    /// Whether `view` is the whole graph, and is worth 0 by a pairing.
    ///
    /// The second player answers each move with its image. That is free: the first player has
    /// not taken it if it is a neighbour of the move, nor if the two are swapped, for then the
    /// move itself would have been the answer. And images of an independent set are independent.
    pub fn has_pairing(&self, view: View<W>, context: &Context) -> Result<bool, Stopped> {
        Ok(view.shared().len() == self.graph.vertex_count() && has_pairing(&self.graph, context)?)
    }

    /// Asks `question` with all the help there is. As with [`GraphSearch::wins`], there may be no answer.
    pub fn ask_at_length<T: Send>(&mut self, question: &impl Question<W, T>) -> Result<Option<T>, Stopped> {
        let (context, start) = (self.context, self.start);
        let workspace = self.surveyed(context)?;
        let busy = (context.threads() > 1).then(|| BusyMarks::new(context.threads()));
        workspace.table.begin_long_search(&workspace.board, start, context)?;
        let answer = context.together(|_, context| {
            let mut search = Search::new(workspace, context);
            (search.busy, search.symmetric) = (busy.as_ref(), true);
            loop {
                match question(&mut search) {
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

    fn renumbered(&mut self) -> Option<&mut Renumbered<'a>> {
        if self.numbering == Numbering::Free && self.renumbered.is_none() {
            self.workspace = None;
            self.renumbered = Some(Renumbered::new(&self.graph, self.start, self.solver, self.context));
        }
        self.renumbered.as_mut()
    }

    /// A wide sparse position less its twigs, and less the cores that are solved faster in a graph of
    /// their own; and the value of all those, unless it is too fine.
    fn without_small_cores(&mut self, view: View<W>) -> Result<Option<(View<W>, Score)>, Stopped> {
        if W == 1 || self.numbering != Numbering::Fresh || !is_sparse(&self.graph) {
            return Ok(Some((view, Score::ZERO)));
        }
        let (solver, context, n) = (self.solver, self.context, self.graph.vertex_count());
        let (cores, mut rest) = match Search::new(self.workspace(), context).peeled(view) {
            Ok(peeled) => peeled,
            Err(Halt::TooFine) => return Ok(None),
            Err(_) => return Err(Stopped),
        };
        let mut left = view.only(Bits::EMPTY);
        for core in cores {
            // One that has most of the graph stays, and shares the table with other questions.
            if 4 * core.vertices().len() > 3 * n {
                left = core;
                continue;
            }
            let value = match self.recall(core) {
                Some(value) => value,
                None => Renumbered::new::<W>(&self.graph, core, solver, context).evaluate(core)?,
            };
            let Some(score) = Score::of(&self.remember(core, value)) else { return Ok(None) };
            rest += score;
        }
        Ok(Some((left, rest)))
    }

    /// A value that is too fine for the search comes from the definition, which has no such limit.
    fn by_definition(&mut self, view: View<W>) -> Result<Value, Stopped> {
        self.context.check()?;
        let parts: Vec<_> = self.workspace().board.components(view).collect();
        if parts.len() > 1 {
            return parts.into_iter().map(|part| self.evaluate(view.only(part))).sum();
        }
        let mut options = [Vec::new(), Vec::new()];
        for player in [Player::P1, Player::P2] {
            for v in view.seen_by(player).mine {
                let after = self.workspace().board.play_as(view, player, v);
                options[player as usize].push(self.evaluate(after)?);
            }
        }
        let value = Value::of_options(&options[0], &options[1]);
        Ok(self.remember(view, value))
    }

    fn recall(&self, view: View<W>) -> Option<Value> {
        self.values.as_ref()?.get(&view)
    }

    fn remember(&mut self, view: View<W>, value: Value) -> Value {
        let values = self.values.get_or_insert_with(|| Box::new(BoundedMap::new(&self.solver.budget, 1)));
        // The numerator has at most a bit for each vertex.
        values.insert(view, value.clone(), 32 + 8 * W);
        value
    }
}
