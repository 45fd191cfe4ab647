//! The engines, what each of them answers, and how it counts its work.

use wintable_base::Player;
use wintable_base::workers::{Context, Stopped};

use crate::{Position, Value};

wintable_base::choices! {
    /// How positions are solved. All engines give the same answers.
    #[non_exhaustive]
    pub enum Engine {
        /// Components, game values, bounds and symmetry
        Fast = "fast",
        /// Min-max that remembers each state by its base-3 code
        Memo = "memo",
        /// Plain min-max, which tries every move
        Minimax = "minimax",
    }
}

// `choices!` takes no attribute on a variant.
#[allow(clippy::derivable_impls)]
impl Default for Engine {
    fn default() -> Self {
        Self::Fast
    }
}

/// What a table asks about one position.
pub trait Answers {
    /// Who wins the position, or the one after the valid move `after`.
    fn winner(&mut self, after: Option<usize>) -> Result<Player, Stopped>;

    /// The value of the position, or of the one after the valid move `after`.
    fn value(&mut self, after: Option<usize>) -> Result<Value, Stopped>;

    /// The moves after which the player to move in `position` still wins, ascending.
    fn winning_moves(&mut self, position: &Position) -> Result<Vec<usize>, Stopped> {
        if self.winner(None)? == position.to_move() { self.moves_that_win(position) } else { Ok(Vec::new()) }
    }

    /// The same, by asking about each move, and not about the position itself.
    fn moves_that_win(&mut self, position: &Position) -> Result<Vec<usize>, Stopped> {
        let mut moves = Vec::new();
        for v in position.valid_moves() {
            if self.winner(Some(v))? == position.to_move() {
                moves.push(v);
            }
        }
        Ok(moves)
    }

    /// Each valid move in `position`, ascending, and the value after it.
    fn move_values(&mut self, position: &Position) -> Result<Vec<(usize, Value)>, Stopped> {
        position.valid_moves().map(|v| Ok((v, self.value(Some(v))?))).collect()
    }
}

/// An engine at work on one position. It may remember things from one question to the next.
pub trait PositionSolver: Answers {
    /// The value of one component of the position.
    fn value_of(&mut self, component: &[usize]) -> Result<Value, Stopped>;
}

/// Counts the nodes of one thread's search, and asks now and then whether to go on.
pub struct Meter<'a> {
    pub context: &'a Context<'a>,
    pub nodes: u64,
}

impl<'a> Meter<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self { context, nodes: 0 }
    }

    /// Counts a node, and checks the context at every `interval`th, a power of two.
    #[inline(always)]
    pub fn tick(&mut self, interval: u64) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.nodes & (interval - 1) == 0 { self.context.check() } else { Ok(()) }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.context.count_nodes(self.nodes);
    }
}
