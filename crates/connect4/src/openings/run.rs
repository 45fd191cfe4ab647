//! Some positions of one ply, held as their moves alone.

use std::sync::Arc;

use super::Opening;
use crate::bits::{Bits, is_wide};
use crate::route::{Route, Router, name_of};
use crate::{BitLayout, Bitboard, Board, Size, has_four};

/// Positions that follow each other in a ply, each as its smallest route from a start.
#[derive(Clone)]
pub struct Run {
    start: Board,
    /// The length of each route.
    moves: usize,
    count: usize,
    columns: Arc<[u8]>,
}

impl Run {
    /// About a tenth of a millisecond of work.
    pub(super) const MOST_POSITIONS: usize = 512;

    pub(super) fn of_start(start: Board) -> Self {
        Self { start, moves: 0, count: 1, columns: Arc::new([]) }
    }

    /// Divides routes of at least one move, which stand end to end, into runs of about equal length.
    pub(super) fn all_of(start: Board, moves: usize, columns: &[u8]) -> Vec<Self> {
        let count = columns.len() / moves;
        let each = count.div_ceil(count.div_ceil(Self::MOST_POSITIONS).max(1)).max(1);
        let run =
            |columns: &[u8]| Self { start, moves, count: columns.len() / moves, columns: columns.into() };
        columns.chunks(each * moves).map(run).collect()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub(super) fn ply(&self) -> usize {
        self.start.ply() + self.moves
    }

    pub fn bytes(&self) -> usize {
        // A list of runs has spare room, and the allocator a header.
        3 * size_of::<Self>() + self.columns.len()
    }

    pub fn route(&self, index: usize) -> &[u8] {
        &self.columns[index * self.moves..][..self.moves]
    }

    pub(super) fn routes(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.count).map(|index| self.route(index))
    }

    /// Those of the positions that are `wanted`.
    pub fn filtered(&self, wanted: impl Fn(&Opening) -> bool) -> Self {
        let (mut count, mut columns) = (0, Vec::with_capacity(self.columns.len()));
        for opening in self.clone().openings().filter(wanted) {
            count += 1;
            columns.extend_from_slice(&opening.name);
        }
        Self { count, columns: columns.into(), ..*self }
    }

    pub fn openings(self) -> impl Iterator<Item = Opening> + Send {
        let (mut game, is_p1_to_move) =
            (Box::new(Game::<u128>::new(&self.start)), self.ply().is_multiple_of(2));
        (0..self.count).map(move |index| {
            let route = self.route(index);
            let [mover, waiter] = game.replay(route);
            let tokens = if is_p1_to_move { [mover, waiter] } else { [waiter, mover] };
            Opening { name: Route::from_slice(route), board: Board::from_bits(self.start.size(), tokens) }
        })
    }

    /// The same positions by their names, which are then in no order.
    pub(super) fn named(self) -> Self {
        let (start, moves, count) = (Board::new(self.start.size()), self.ply(), self.count);
        let columns: Vec<_> = self.openings().flat_map(|opening| name_of(&opening.board)).collect();
        Self { start, moves, count, columns: columns.into() }
    }

    /// The positions whose smallest routes are one of these and another move, in order.
    ///
    /// Every prefix of a smallest route is itself a smallest route, or the whole could be made smaller. So
    /// each position of the next ply comes from exactly one of this ply, and no set of seen ones is needed.
    pub(super) fn children(&self) -> Vec<Self> {
        match is_wide(self.start.size()) {
            false => self.children_in::<u64>(),
            true => self.children_in::<u128>(),
        }
    }

    fn children_in<B: Bits>(&self) -> Vec<Self> {
        let size = self.start.size();
        let (mut game, mut router) = (Game::<B>::new(&self.start), Router::new(size));
        let mut columns = Vec::with_capacity(3 * self.columns.len());
        for route in self.routes() {
            let [mover, waiter] = game.replay(route);
            if has_four(size, waiter.widen()) {
                continue;
            }
            for column in 0..size.width() as u8 {
                let cell = game.cell_in(column, mover | waiter);
                if cell.any() && router.stays_smallest(&game.cells[..self.moves], cell, mover, waiter) {
                    columns.extend_from_slice(route);
                    columns.push(column);
                }
            }
        }
        Self::all_of(self.start, self.moves + 1, &columns)
    }
}

/// Plays legal routes from one start.
struct Game<B> {
    /// The start's tokens of the player to move, and of the other.
    start: [B; 2],
    bottom: B,
    columns: [B; Size::MAX_WIDTH],
    /// The cells that the latest route has filled, in order.
    cells: [B; 128],
}

impl<B: Bits> Game<B> {
    fn new(start: &Board) -> Self {
        let size = start.size();
        Self {
            start: [start.to_move(), start.to_move().other()].map(|player| B::truncate(start.bits(player))),
            bottom: B::truncate(size.bottom_row()),
            columns: std::array::from_fn(|column| B::truncate(size.column_bits(column % size.width()))),
            cells: [B::NONE; _],
        }
    }

    /// The lowest empty cell of a column; none if it is full.
    fn cell_in(&self, column: u8, occupied: B) -> B {
        (occupied + self.bottom) & self.columns[usize::from(column)]
    }

    /// The tokens of the player who is then to move, and of the other.
    #[inline]
    fn replay(&mut self, route: &[u8]) -> [B; 2] {
        let (mut mover, mut occupied) = (self.start[0], self.start[0] | self.start[1]);
        for (index, &column) in route.iter().enumerate() {
            let cell = self.cell_in(column, occupied);
            (mover, occupied, self.cells[index]) = (mover ^ occupied, occupied | cell, cell);
        }
        [mover, mover ^ occupied]
    }
}
