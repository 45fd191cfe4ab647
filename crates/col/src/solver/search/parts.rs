//! A position as the sum of the parts that `prepare` makes of it, with a search for each.

use std::borrow::Cow;

use wintable_base::stage;
use wintable_base::workers::{Context, Stopped};
use wintable_graph::Graph;

use super::graph::{GraphSearch, Scope};
use super::solver::Solver;
use crate::Value;
use crate::solver::bits::WIDEST;
use crate::solver::board::View;
use crate::solver::prepare::{self, numbering::Numbering};
use crate::solver::rules::PREPARE;
use crate::solver::score::Score;

/// A search in the narrowest sets that hold its graph. [`at_any_width`] opens it.
pub enum AnyWidth<'a> {
    One(GraphSearch<'a, 1>),
    Two(GraphSearch<'a, 2>),
    Four(GraphSearch<'a, 4>),
    Widest(Box<GraphSearch<'a, WIDEST>>),
}

/// `at_any_width!(part, |search| code)` runs `code` with the `&mut GraphSearch` of a [`Part`].
macro_rules! at_any_width {
    ($part:expr, |$search:ident| $code:expr) => {{
        use $crate::solver::search::parts::AnyWidth;
        match &mut $part.search {
            AnyWidth::One($search) => $code,
            AnyWidth::Two($search) => $code,
            AnyWidth::Four($search) => $code,
            AnyWidth::Widest($search) => $code,
        }
    }};
}
pub(crate) use at_any_width;

/// One component, or several small ones.
pub struct Part<'a> {
    pub numbering: Numbering,
    pub search: AnyWidth<'a>,
}

impl<'a> Part<'a> {
    fn new<const W: usize>(
        (graph, numbering): (Graph, Numbering),
        start: View<W>,
        solver: &'a Solver,
        context: &'a Context,
    ) -> Self {
        macro_rules! search {
            () => {
                GraphSearch::new(Cow::Owned(graph), numbering.to_part(start), Scope::Part, solver, context)
            };
        }
        let search = match graph.vertex_count() {
            ..=64 => AnyWidth::One(search!()),
            65..=128 => AnyWidth::Two(search!()),
            129..=256 => AnyWidth::Four(search!()),
            _ => AnyWidth::Widest(Box::new(search!())),
        };
        Self { numbering, search }
    }

    /// The value of what `view` has of this part.
    pub fn value<const W: usize>(&mut self, view: View<W>) -> Result<Value, Stopped> {
        at_any_width!(self, |search| search.value(self.numbering.to_part(view)))
    }
}

/// The largest part comes first. Each method takes a position in the numbers of the whole graph.
pub struct Parts<'a>(pub Vec<Part<'a>>);

impl<'a> Parts<'a> {
    pub fn new<const W: usize>(
        graph: &Graph,
        start: View<W>,
        solver: &'a Solver,
        context: &'a Context,
    ) -> Self {
        let parts = stage!(PREPARE, prepare::parts(graph, start));
        Self(parts.into_iter().map(|part| Part::new(part, start, solver, context)).collect())
    }

    /// The largest part, if there is any, and the value of the others.
    pub fn largest_and_rest<const W: usize>(
        &mut self,
        view: View<W>,
    ) -> Result<(Option<&mut Part<'a>>, Value), Stopped> {
        let rest = self.0.iter_mut().skip(1).map(|part| part.value(view)).sum::<Result<_, _>>()?;
        Ok((self.0.first_mut(), rest))
    }

    /// As [`GraphSearch::wins`].
    pub fn wins<const W: usize>(&mut self, view: View<W>, offset: Score) -> Result<Option<bool>, Stopped> {
        let (largest, rest) = self.largest_and_rest(view)?;
        let Some(offset) = Score::of(&rest).map(|rest| offset + rest) else { return Ok(None) };
        let Some(part) = largest else { return Ok(Some(offset.wins_first())) };
        at_any_width!(part, |search| search.wins(part.numbering.to_part(view), offset))
    }

    pub fn value<const W: usize>(&mut self, view: View<W>) -> Result<Value, Stopped> {
        self.0.iter_mut().map(|part| part.value(view)).sum()
    }
}
