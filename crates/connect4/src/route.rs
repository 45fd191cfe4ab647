//! The smallest sequence of moves between two positions, which gives each position its name.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use wintable_base::Player;

use super::board::has_four;
use super::notation::column_digit;
use crate::{BitLayout, Bitboard, Board, Size};

/// Columns in the order played, counted from 0.
pub type Route = SmallVec<[u8; 32]>;

/// The lexicographically smallest legal moves that lead from `from` to `target`, if any do.
pub fn smallest_route(from: &Board, target: &Board) -> Option<Route> {
    if [Player::P1, Player::P2].into_iter().any(|player| from.bits(player) & !target.bits(player) != 0) {
        return None;
    }
    let (mut router, plies) = (Router::new(target.size()), from.ply()..target.ply());
    router.aim_at(target, plies.end);
    let stride = target.size().stride() as u8;
    (plies.is_empty() || router.completes(from.occupied(), plies.start))
        .then(|| router.cells[plies].iter().map(|cell| cell / stride).collect())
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
pub(crate) struct Router {
    size: Size,
    bottom: u128,
    /// The target's tokens of P1 and of P2.
    tokens: [u128; 2],
    ply: usize,
    /// The tokens that may be laid last. A line ends the game, so it must not be there without them.
    lasts: u128,
    dead_ends: FxHashSet<u128>,
    /// By ply, the number of the cell that the latest route fills.
    cells: [u8; 128],
}

impl Router {
    /// Within this many moves of the target, searching again is quicker than remembering.
    const SHORT: usize = 8;

    pub fn new(size: Size) -> Self {
        let (bottom, dead_ends) = (size.bottom_row(), FxHashSet::default());
        Self { size, bottom, tokens: [0; 2], ply: 0, lasts: 0, dead_ends, cells: [0; _] }
    }

    /// Whether `route` is the smallest that leads to `target`, given that it is so without its last move.
    /// Its moves are given as the cells that they fill.
    pub fn is_smallest(&mut self, route: &[u128], target: &Board, ply: usize) -> bool {
        let Some((&last, earlier)) = route.split_last() else { return true };
        // A smaller route ends with another token, or it would give a smaller route to the parent.
        let tops = self.tops(target) & target.bits(Player::after_moves(ply - 1));
        if tops == last {
            return true;
        }
        self.aim_at(target, ply);
        // It leaves this route by a move further left. Most are found soonest near the end.
        let mut placed = target.occupied() ^ last;
        for (cell, ply) in earlier.iter().rev().zip((0..ply - 1).rev()) {
            placed ^= cell;
            let to_the_left = self.moves(placed, ply) & (cell - 1);
            if each(to_the_left).any(|other| self.completes(placed | other, ply + 1)) {
                return false;
            }
        }
        true
    }

    fn tops(&self, board: &Board) -> u128 {
        (board.occupied() + self.bottom) >> 1 & board.occupied()
    }

    fn aim_at(&mut self, target: &Board, ply: usize) {
        (self.tokens, self.ply) = ([target.bits(Player::P1), target.bits(Player::P2)], ply);
        let own = self.tokens[(ply + 1) % 2];
        self.lasts = self.tops(target) & own;
        if has_four(self.size, own) {
            self.lasts = each(self.lasts).filter(|last| !has_four(self.size, own ^ last)).sum();
        }
        self.dead_ends.clear();
    }

    /// The target's tokens that can be laid next.
    fn moves(&self, placed: u128, ply: usize) -> u128 {
        (placed + self.bottom) & self.tokens[ply % 2]
    }

    /// Whether the tokens that are not yet `placed` can be laid in turn. The leftmost are tried first.
    fn completes(&mut self, placed: u128, ply: usize) -> bool {
        let moves = self.moves(placed, ply);
        if moves == 0 || self.lasts & !placed == 0 {
            return false;
        } else if ply + 1 == self.ply {
            self.cells[ply] = moves.trailing_zeros() as u8;
            return true;
        }
        // Any success ends the search, so tokens that were met before are a dead end.
        if self.ply - ply > Self::SHORT && !self.dead_ends.insert(placed) {
            return false;
        }
        let found = each(moves).find(|cell| self.completes(placed | cell, ply + 1));
        found.inspect(|cell| self.cells[ply] = cell.trailing_zeros() as u8).is_some()
    }
}

/// The members of a set of cells one by one, from the left.
fn each(mut cells: u128) -> impl Iterator<Item = u128> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
