//! A position, with the moves and the key that its parent has already computed.

use super::bounds::Bounds;
use super::children::{Children, Lanes};
use super::grid::Grid;
use super::key::{Key, Keyed, drops_idle_columns};
use super::position::Position;
use super::table::hash;
use crate::bits::Bits;

/// A position in which the mover cannot win at once and has safe moves. Its key and its moves
/// depend on the goal, so it is made for one.
#[derive(Clone, Copy)]
pub(super) struct Node<B> {
    pub position: Position<B>,
    /// The safe moves that are worth trying.
    pub moves: B,
    pub key: Key<B>,
    pub hash: u64,
    /// The cell of the move that led here, if it is known.
    pub last: B,
    /// Whether the key and the moves leave out idle cells, so that a search finds no more than the winner.
    pub has_idle_cells: bool,
    pub expectation: Expectation,
}

/// What the parent expects of a node. It guides the search, and decides nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Expectation {
    /// Whether the mover is likely to miss the goal.
    pub likely_misses: bool,
    /// See [`Forecast::work`](super::forecast::Forecast::work).
    pub work: f32,
}

impl<B: Bits> Node<B> {
    /// The node, or else the score, if the next two tokens settle it. The game is not over.
    #[inline(always)]
    pub fn new(grid: &Grid<B>, position: &Position<B>, goal: i32) -> Result<Self, i32> {
        let moves = position.safe_moves(grid);
        if position.wins_at_once(grid) {
            return Err(grid.win_score(position.ply));
        } else if !moves.any() {
            return Err(-grid.win_score(position.ply + 1));
        }
        let keyed = Keyed::new(grid, position, drops_idle_columns(goal));
        Ok(Self {
            position: *position,
            moves: keyed.moves_to_try(grid, moves),
            key: keyed.key,
            hash: hash(keyed.key),
            last: B::NONE,
            has_idle_cells: keyed.idle.any(),
            expectation: Expectation::default(),
        })
    }

    #[inline(always)]
    pub fn child(
        parent: &Position<B>,
        children: &Children<B>,
        lane: usize,
        idle: Lanes,
        expectation: Expectation,
    ) -> Self {
        Self {
            position: children.position(parent, lane),
            moves: children.replies[lane],
            key: children.key(lane),
            hash: children.hashes[lane],
            last: children.cells[lane],
            has_idle_cells: idle.0 >> lane & 1 == 1,
            expectation,
        }
    }

    /// Asserts that the node is what computing it from its tokens alone would give.
    #[inline(always)]
    pub fn debug_check(&self, grid: &Grid<B>, goal: i32) {
        debug_assert!(self.position.is_consistent(grid), "{:?}", self.position);
        debug_assert!(Self::new(grid, &self.position, goal).is_ok_and(|fresh| {
            (fresh.moves, fresh.key, fresh.hash, fresh.has_idle_cells)
                == (self.moves, self.key, self.hash, self.has_idle_cells)
        }));
    }

    /// The scores that the empty cells still allow, given that neither player wins with the next token.
    #[inline(always)]
    pub fn possible(&self, grid: &Grid<B>) -> Bounds {
        Bounds { lower: -grid.win_score(self.position.ply + 3), upper: grid.win_score(self.position.ply + 2) }
    }

    /// How many more moves the player who needs a win may take over it. It measures the tree's height.
    #[inline(always)]
    pub fn spare_moves(&self, grid: &Grid<B>, goal: i32) -> i32 {
        grid.win_score(self.position.ply) - goal.max(1 - goal)
    }
}
