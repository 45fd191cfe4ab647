//! The members of a family, one for each combination of its parameters, and the graphs drawn from them.

use std::sync::Arc;

use wintable_base::{Notices, Range, Result, refuse};

use super::{Draw, Sampling, Shape};
use crate::Graph;

const MAX_GRAPHS: u128 = 1_000_000_000_000;
pub(super) const LIMIT: usize = Graph::MAX_VERTICES;

/// One combination of parameters, which must be possible and within [`LIMIT`].
pub(super) struct Member<Build: ?Sized = dyn Fn(Draw) -> Graph + Send + Sync> {
    params: String,
    build: Build,
}

/// `params` is what the family, n and p do not say. Only a random family looks at the draw.
pub(super) fn member(
    params: impl Into<String>,
    build: impl Fn(Draw) -> Graph + Send + Sync + 'static,
) -> Arc<Member> {
    Arc::new(Member { params: params.into(), build })
}

pub(super) struct Members {
    count: u128,
    iter: Box<dyn Iterator<Item = Arc<Member>> + Send>,
    /// How many combinations of the parameters are impossible, and the rule that they break.
    left_out: Option<(u128, String)>,
    edges_vary: bool,
}

impl Members {
    pub fn new(count: u128, mut iter: impl Iterator<Item = Arc<Member>> + Send + 'static) -> Self {
        // Boxing `iter` itself would compile its `nth` and `advance_by` too, for every family.
        Self {
            count,
            iter: Box::new(std::iter::from_fn(move || iter.next())),
            left_out: None,
            edges_vary: false,
        }
    }

    /// A member for each of `cases`, which are few enough to be counted one by one.
    pub fn of<T>(
        cases: impl Iterator<Item = T> + Clone + Send + 'static,
        member: impl FnMut(T) -> Arc<Member> + Send + 'static,
    ) -> Self {
        Self::new(cases.clone().count() as u128, cases.map(member))
    }

    pub fn count(&self) -> u128 {
        self.count
    }

    /// Notes that these are the possible ones of `asked` combinations.
    pub fn out_of(self, asked: u128, rule: impl Into<String>) -> Self {
        Self { left_out: (asked > self.count).then(|| (asked - self.count, rule.into())), ..self }
    }

    pub fn with_varying_edges(self) -> Self {
        Self { edges_vary: true, ..self }
    }

    pub fn recipes(
        self,
        family: &'static str,
        sampling: Option<Sampling>,
        notices: &Notices,
    ) -> Result<Recipes> {
        let (first, samples) = sampling.map_or((0, 1), |s| s.sample.map_or((0, s.samples), |k| (k, 1)));
        if samples == 0 {
            refuse!("--samples must be at least 1");
        }
        let count = self.count.saturating_mul(samples.into());
        if count > MAX_GRAPHS {
            refuse!("the request has {count} graphs, more than the limit of 10^12");
        }
        match self.left_out {
            Some((_, rule)) if count == 0 => refuse!("there is no such graph: {rule}"),
            Some((1, rule)) => notices.tell(format_args!("left out 1 impossible case: {rule}")),
            Some((cases, rule)) => notices.tell(format_args!("left out {cases} impossible cases: {rule}")),
            None => {}
        }
        let seed = sampling.map(|sampling| sampling.seed);
        let iter = self.iter.flat_map(move |member| {
            let draws = (0..samples).map(move |k| seed.map(|seed| Draw { seed, sample: first + k }));
            draws.map(move |draw| Recipe { family, draw, member: Arc::clone(&member) })
        });
        Ok(Recipes { count: count as u64, edges_vary: self.edges_vary, iter: Box::new(iter) })
    }
}

/// The graphs of one request, in order.
pub struct Recipes {
    pub count: u64,
    /// Whether samples with the same parameters differ in their number of edges.
    pub edges_vary: bool,
    pub iter: Box<dyn Iterator<Item = Recipe> + Send>,
}

/// All that determines one graph of a family. Nothing is built until [`Recipe::build`].
#[derive(Clone)]
pub struct Recipe {
    pub family: &'static str,
    /// Present for the random families.
    pub draw: Option<Draw>,
    member: Arc<Member>,
}

impl Recipe {
    /// About the memory that it holds outside itself.
    pub fn heap_bytes(&self) -> usize {
        96 + 2 * self.params().len()
    }

    /// What the family, n and p do not say.
    pub fn params(&self) -> &str {
        &self.member.params
    }

    pub fn build(&self) -> Graph {
        (self.member.build)(self.draw.unwrap_or_default()).with_shape(Shape::of(self.family, self.params()))
    }
}

/// The numbers of a range that are at most `limit`.
pub(super) fn up_to(range: &Range, limit: usize) -> impl Iterator<Item = usize> + Clone + Send + use<> {
    range.up_to(limit as u64).map(|number| number as usize)
}

pub(super) fn length(range: &Range) -> u128 {
    range.count_up_to(u64::MAX).into()
}

/// The numbers of a range of vertex counts, each from `least` to the limit.
pub(super) fn sizes(
    name: &str,
    range: &Range,
    least: usize,
) -> Result<impl Iterator<Item = usize> + Clone + Send + use<>> {
    if range.max() > LIMIT as u64 {
        refuse!("--{name} {} is past the limit of {LIMIT} vertices", range.max());
    }
    if range.min() < least as u64 {
        refuse!("--{name} {} is too small: this family needs at least {least}", range.min());
    }
    Ok(up_to(range, LIMIT))
}
