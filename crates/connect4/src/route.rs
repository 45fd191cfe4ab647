//! The smallest sequence of moves between two positions, which gives each position its name.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use wintable_base::Player;

use super::board::has_four;
use super::notation::column_digit;
use crate::bits::{Bits, is_wide};
use crate::{BitLayout, Bitboard, Board, Size};

/// Columns in the order played, counted from 0.
pub type Route = SmallVec<[u8; 32]>;

/// The lexicographically smallest legal moves that lead from `from` to `target`, if any do.
pub fn smallest_route(from: &Board, target: &Board) -> Option<Route> {
    if [Player::P1, Player::P2].into_iter().any(|player| from.bits(player) & !target.bits(player) != 0) {
        return None;
    }
    match is_wide(target.size()) {
        false => Router::<u64>::new(target.size()).route(from, target),
        true => Router::<u128>::new(target.size()).route(from, target),
    }
}

/// The name of a position: the smallest moves that reach it from the empty board.
pub fn name_of(board: &Board) -> Route {
    smallest_route(&Board::new(board.size()), board).expect("a legal game reaches every board")
}

/// A route as tables show it: columns from 1, and `-` for no move.
pub fn write_route(cell: &mut String, route: &[u8]) {
    if route.is_empty() {
        cell.push('-');
    }
    cell.extend(route.iter().map(|&column| column_digit(column.into(), false)));
}

/// Finds an order in which a game can lay the tokens of a target.
pub(crate) struct Router<B> {
    size: Size,
    bottom: B,
    /// The target's tokens of the player who has moved last, and of the other.
    tokens: [B; 2],
    /// The tokens that may be laid last. A line ends the game, so it must not be there without them.
    lasts: B,
    dead_ends: FxHashSet<B>,
    /// The numbers of the cells that the latest route fills, from its end.
    cells: [u8; 128],
}

impl<B: Bits> Router<B> {
    /// Within this many moves of the target, searching again is quicker than remembering.
    const SHORT: usize = 10;

    pub fn new(size: Size) -> Self {
        let (bottom, dead_ends) = (B::truncate(size.bottom_row()), FxHashSet::default());
        Self { size, bottom, tokens: [B::NONE; 2], lasts: B::NONE, dead_ends, cells: [0; _] }
    }

    fn route(&mut self, from: &Board, target: &Board) -> Option<Route> {
        let (moves, stride) = (target.ply() - from.ply(), self.size.stride() as u8);
        self.aim_at(
            [target.to_move().other(), target.to_move()].map(|player| B::truncate(target.bits(player))),
        );
        (moves == 0 || self.completes(B::truncate(from.occupied()), moves))
            .then(|| self.cells[..moves].iter().rev().map(|cell| cell / stride).collect())
    }

    /// Whether a smallest route is still one after another move. Moves are given as the cells that they fill,
    /// and the tokens are those before the `last`.
    #[inline]
    pub fn stays_smallest(&mut self, route: &[B], last: B, mover: B, waiter: B) -> bool {
        // A smaller route ends with another token, or it would give a smaller route to the parent.
        if self.tops([mover | last, waiter]) == last {
            return true;
        }
        self.aim_at([mover | last, waiter]);
        // It leaves this route by a move further left. Most are found soonest near the end.
        let mut placed = mover | waiter;
        for (&cell, left) in route.iter().rev().zip(2..) {
            placed = placed ^ cell;
            let mut further_left = self.moves(placed, left).each().take_while(|other| other.is_below(cell));
            if further_left.any(|other| self.completes(placed | other, left - 1)) {
                return false;
            }
        }
        true
    }

    /// Those of the first player's tokens that have none above them.
    fn tops(&self, [own, other]: [B; 2]) -> B {
        ((own | other) + self.bottom) >> 1 & own
    }

    #[inline]
    fn aim_at(&mut self, tokens: [B; 2]) {
        (self.tokens, self.lasts) = (tokens, self.tops(tokens));
        if has_four(self.size, tokens[0].widen()) {
            for top in self.lasts.each().filter(|&top| has_four(self.size, (tokens[0] ^ top).widen())) {
                self.lasts = self.lasts ^ top;
            }
        }
        self.dead_ends.clear();
    }

    /// The target's tokens that can be laid next, when so many are `left`.
    fn moves(&self, placed: B, left: usize) -> B {
        (placed + self.bottom) & self.tokens[(left + 1) % 2]
    }

    /// Whether the tokens that are `left` can be laid in turn. The leftmost are tried first.
    fn completes(&mut self, placed: B, left: usize) -> bool {
        let moves = self.moves(placed, left);
        if !moves.any() || !(self.lasts & !placed).any() {
            return false;
        }
        // Any success ends the search, so tokens that were met before are a dead end.
        if left > Self::SHORT && !self.dead_ends.insert(placed) {
            return false;
        }
        let found = moves.each().find(|&cell| left == 1 || self.completes(placed | cell, left - 1));
        found.inspect(|cell| self.cells[left - 1] = cell.widen().trailing_zeros() as u8).is_some()
    }
}
