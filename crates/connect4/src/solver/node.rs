//! A position with what the search has worked out about it before it enters.

use super::bits::Bits;
use super::bounds::Bounds;
use super::children::{Children, Lanes};
use super::grid::Grid;
use super::key::{Essence, Key, asks_for_winner};
use super::position::Position;
use super::table::hash;

/// A position in which the mover cannot win at once and has safe moves. It serves for one goal.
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
    pub outlook: Outlook,
}

/// What the parent expects of a node. It guides the search, and decides nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// Whether the mover is likely to miss the goal.
    pub is_bleak: bool,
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
        let essence = Essence::new(grid, position, asks_for_winner(goal));
        Ok(Self {
            position: *position,
            moves: essence.moves_to_try(grid, moves),
            key: essence.key,
            hash: hash(essence.key),
            last: B::NONE,
            has_idle_cells: essence.idle.any(),
            outlook: Outlook::default(),
        })
    }

    #[inline(always)]
    pub fn child(
        parent: &Position<B>,
        children: &Children<B>,
        lane: usize,
        idle: Lanes,
        outlook: Outlook,
    ) -> Self {
        Self {
            position: children.position(parent, lane),
            moves: children.replies[lane],
            key: children.key(lane),
            hash: children.hashes[lane],
            last: children.cells[lane],
            has_idle_cells: idle.0 >> lane & 1 == 1,
            outlook,
        }
    }

    /// What the number of empty cells says.
    #[inline(always)]
    pub fn possible(&self, grid: &Grid<B>) -> Bounds {
        Bounds { lower: -grid.win_score(self.position.ply + 3), upper: grid.win_score(self.position.ply + 2) }
    }

    /// How many moves the player who needs a win may still spend on it: the height of the tree.
    #[inline(always)]
    pub fn slack(&self, grid: &Grid<B>, goal: i32) -> i32 {
        grid.win_score(self.position.ply) - goal.max(1 - goal)
    }
}
