//! The Col solver as users meet it.

use std::fmt;

use wintable_base::{Cancellation, Player, Result};
use wintable_col::solver::Engine;
use wintable_col::{Position, Value, solver};
use wintable_explain::{Explanation, explain};

use super::limits::{Depth, Limits};
use crate::Resources;

/// Solves positions of Col exactly, on any graph.
///
/// Keep one for all questions: it remembers what it has proved, and threads may share it. A question
/// fails only if it runs past the timeout of its [`Resources`], is cancelled, or no thread can be started.
///
/// ```
/// use wintable::col::{Position, Solver};
/// use wintable::{Graph, Player, Resources};
///
/// let solver = Solver::new(Resources::default())?;
/// let star = Graph::star(4)?;
/// let start = Position::new(&star);
/// assert_eq!(solver.winner(&start)?, Player::P1);
/// assert_eq!(solver.winning_moves(&start)?, [1, 2, 3]);
/// assert_eq!(solver.value(&start)?.to_string(), "*");
/// # Ok::<(), wintable::Error>(())
/// ```
pub struct Solver {
    inner: solver::Solver,
    limits: Limits,
    memory_bytes: usize,
}

impl Solver {
    /// A solver that takes memory as it needs it. Fails if `resources` are too small to work with.
    pub fn new(resources: Resources) -> Result<Self> {
        let (limits, bytes) = Limits::share_out(resources)?;
        Ok(Self { inner: solver::Solver::new(Engine::Fast, bytes), limits, memory_bytes: bytes })
    }

    /// Lets another thread stop this solver's questions, which then fail until the switch is reset.
    #[must_use]
    pub fn cancelled_by(mut self, cancellation: &Cancellation) -> Self {
        self.limits.cancellation = cancellation.clone();
        self
    }

    /// Who wins under perfect play.
    pub fn winner(&self, position: &Position) -> Result<Player> {
        self.limits.answer(depth(position), |context| self.inner.winner(position, context))
    }

    /// The moves after which the player to move still wins, ascending.
    pub fn winning_moves(&self, position: &Position) -> Result<Vec<usize>> {
        self.limits.answer(depth(position), |context| self.inner.winning_moves(position, context))
    }

    /// The exact value, which takes longer than the winner.
    pub fn value(&self, position: &Position) -> Result<Value> {
        self.limits.answer(depth(position), |context| self.inner.value(position, context))
    }

    /// Who wins and why, by the shortest reason that is found. The checker has verified it.
    ///
    /// ```
    /// use wintable::col::{Position, Reason, Solver};
    /// use wintable::{Graph, Resources};
    ///
    /// let cycle = Graph::cycle(4)?;
    /// let explanation = Solver::new(Resources::default())?.explain(&Position::new(&cycle))?;
    /// assert_eq!(explanation.reason(), &Reason::Pairing { image: vec![(0, 1), (1, 2), (2, 3), (3, 0)] });
    /// # Ok::<(), wintable::Error>(())
    /// ```
    pub fn explain(&self, position: &Position) -> Result<Explanation> {
        self.explain_within(position, None)
    }

    /// [`Solver::explain`] that lists up to `depth` moves of the loser in a row, and only then leaves the rest to
    /// search. It fails if `depth` is 0.
    pub fn explain_to_depth(&self, position: &Position, depth: usize) -> Result<Explanation> {
        self.explain_within(position, Some(depth))
    }

    fn explain_within(&self, position: &Position, depth: Option<usize>) -> Result<Explanation> {
        // An eighth is for what this solver remembers between questions.
        let bytes = self.memory_bytes / 8 * 7;
        self.limits.run(|workers, timeout| explain(position, depth, bytes, workers, timeout))
    }
}

/// A search recurses once for each vertex.
fn depth(position: &Position) -> Depth {
    if position.graph().vertex_count() <= 32 { Depth::Shallow } else { Depth::Deep }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("col::Solver").finish_non_exhaustive()
    }
}
