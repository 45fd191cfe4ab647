//! The smallest sequence of moves between two positions, which gives each position its name.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Board;
use super::board::has_four;
use crate::{BitLayout, Bitboard};

/// Columns in the order played, counted from 0.
pub type Route = SmallVec<[u8; 16]>;

/// The lexicographically smallest legal moves that lead from `from` to `target`, if any do.
pub fn smallest_route(from: &Board, target: &Board) -> Option<Route> {
    let contains = |player| from.bits(player) & !target.bits(player) == 0;
    let mut search = Search { target, route: Route::new(), dead_ends: FxHashSet::default() };
    let possible = contains(wintable_base::Player::P1) && contains(wintable_base::Player::P2);
    (possible && search.extend(from.occupied())).then_some(search.route)
}

/// The name of a position: the smallest moves that reach it from the empty board.
pub fn name_of(board: &Board) -> Route {
    smallest_route(&Board::new(board.size()), board).expect("a legal game reaches every board")
}

/// A route as tables show it: columns from 1, and `-` for no move.
pub fn write_route(cell: &mut String, route: &[u8]) {
    let columns: SmallVec<[usize; 16]> = route.iter().map(|&column| column.into()).collect();
    cell.push_str(&if route.is_empty() {
        "-".to_owned()
    } else {
        super::notation::format_moves(&columns, false)
    });
}

struct Search<'a> {
    target: &'a Board,
    route: Route,
    dead_ends: FxHashSet<u128>,
}

impl Search<'_> {
    /// Within this many moves of the target, searching again is quicker than remembering.
    const SHORT: u32 = 6;

    /// Tries to lay the target's tokens that are not yet in `placed`.
    fn extend(&mut self, placed: u128) -> bool {
        let (size, missing) = (self.target.size(), self.target.occupied() & !placed);
        let mover = wintable_base::Player::after_moves(placed.count_ones() as usize);
        if missing == 0 {
            return true;
        }
        if has_four(size, self.target.bits(mover.other()) & placed) || self.dead_ends.contains(&placed) {
            return false;
        }
        for column in 0..size.width() {
            let rest = missing & size.column_bits(column);
            let lowest = rest & rest.wrapping_neg();
            if lowest & self.target.bits(mover) != 0 {
                self.route.push(column as u8);
                if self.extend(placed | lowest) {
                    return true;
                }
                self.route.pop();
            }
        }
        if missing.count_ones() > Self::SHORT {
            self.dead_ends.insert(placed);
        }
        false
    }
}
