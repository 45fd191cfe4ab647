//! A position as the search sees it.
//!
//! The *mover* is the player to move, and the *waiter* is the other. A player's *threat* is an empty
//! cell that would complete a line of theirs. A move is *safe* if the waiter cannot win right after it.

use super::grid::Grid;
use crate::bits::Bits;
use crate::{Bitboard, Board, Size};

/// The tokens of one player, and the empty cells that would complete a line of theirs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side<B> {
    pub tokens: B,
    pub threats: B,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Position<B> {
    pub mover: Side<B>,
    pub waiter: Side<B>,
    /// The tokens, and any cells that `freezing.rs` has filled for neither player.
    pub occupied: B,
    pub ply: i32,
}

impl<B: Bits> Position<B> {
    pub fn new(grid: &Grid<B>, board: &Board) -> Self {
        let occupied = B::truncate(board.occupied());
        let side = |player| {
            let tokens = B::truncate(board.bits(player));
            Side { tokens, threats: grid.threats(tokens, grid.all & !occupied) }
        };
        let (mover, waiter) = (side(board.to_move()), side(board.to_move().other()));
        Self { mover, waiter, occupied, ply: board.ply() as i32 }
    }

    pub fn board(&self, size: Size) -> Board {
        let mut tokens = [self.mover.tokens.widen(), self.waiter.tokens.widen()];
        tokens.rotate_left(self.ply as usize % 2);
        Board::from_bits(size, tokens)
    }

    /// Whether no tokens overlap or float, and the ply and the threats agree with them.
    pub fn is_consistent(&self, grid: &Grid<B>) -> bool {
        let Self { mover, waiter, occupied, ply } = *self;
        let has_its_threats = |side: Side<B>| side.threats == grid.threats(side.tokens, grid.all & !occupied);
        let misplaced = mover.tokens & waiter.tokens | (mover.tokens | waiter.tokens) & !occupied;
        let floating = occupied & !grid.below(grid.all & !occupied);
        !(misplaced | floating).any()
            && occupied.count() == ply
            && has_its_threats(mover)
            && has_its_threats(waiter)
    }

    /// The empty cells that a game can reach: it ends on a cell that wins for both players.
    #[inline(always)]
    pub fn reachable(&self, grid: &Grid<B>) -> B {
        (grid.below(self.mover.threats & self.waiter.threats) << 1 | grid.bottom) & grid.all & !self.occupied
    }

    /// The mover's threats once they have played `cell`.
    #[inline(always)]
    pub fn threats_after(&self, grid: &Grid<B>, cell: B) -> B {
        grid.threats(self.mover.tokens | cell, grid.all & !(self.occupied | cell))
    }

    /// The position after the mover plays `cell`, given [`Position::threats_after`] it.
    #[inline(always)]
    pub fn after(&self, cell: B, threats: B) -> Self {
        Self {
            mover: Side { tokens: self.waiter.tokens, threats: self.waiter.threats & !cell },
            waiter: Side { tokens: self.mover.tokens | cell, threats },
            occupied: self.occupied | cell,
            ply: self.ply + 1,
        }
    }

    #[inline(always)]
    pub fn play(&self, grid: &Grid<B>, cell: B) -> Self {
        self.after(cell, self.threats_after(grid, cell))
    }

    #[inline(always)]
    pub fn wins_at_once(&self, grid: &Grid<B>) -> bool {
        (self.mover.threats & grid.playable(self.occupied)).any()
    }

    /// The moves after which the waiter cannot win at once. A playable threat must be blocked, two
    /// cannot be, and a token under a threat makes it playable.
    #[inline(always)]
    pub fn safe_moves(&self, grid: &Grid<B>) -> B {
        let playable = grid.playable(self.occupied);
        let urgent = playable & self.waiter.threats;
        let moves = playable.replaced_if(urgent.any(), urgent.only_if(!urgent.several()));
        moves & !(self.waiter.threats >> 1)
    }
}
