//! Some positions of one ply, held as their moves alone.

use std::sync::Arc;

use wintable_base::Player;

use super::Opening;
use crate::route::{Route, Router, name_of};
use crate::{BitLayout, Bitboard, Board, Size};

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
        let mut game = Game::new(self.start);
        (0..self.count).map(move |index| {
            let route = self.route(index);
            Opening { name: Route::from_slice(route), board: game.replay(route) }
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
        let (size, ply) = (self.start.size(), self.ply());
        let (mut game, mut router) = (Game::new(self.start), Router::new(size));
        let mut columns = Vec::with_capacity(2 * self.columns.len());
        let mover = Player::after_moves(ply) as usize;
        for route in self.routes() {
            let board = game.replay(route);
            if board.result().is_some() {
                continue;
            }
            let tokens = [board.bits(Player::P1), board.bits(Player::P2)];
            for column in 0..size.width() {
                let cell = game.cell_in(column, board.occupied());
                let mut tokens = tokens;
                tokens[mover] |= cell;
                game.cells[self.moves] = cell;
                let (cells, child) = (&game.cells[..=self.moves], Board::from_bits(size, tokens));
                if cell != 0 && router.is_smallest(cells, &child, ply + 1) {
                    columns.extend_from_slice(route);
                    columns.push(column as u8);
                }
            }
        }
        Self::all_of(self.start, self.moves + 1, &columns)
    }
}

/// Plays legal routes from one start.
struct Game {
    start: Board,
    first_mover: Player,
    bottom: u128,
    columns: [u128; Size::MAX_WIDTH],
    /// The cells that the latest route has filled, in order.
    cells: [u128; 128],
}

impl Game {
    fn new(start: Board) -> Self {
        let size = start.size();
        let columns = std::array::from_fn(|column| size.column_bits(column.min(size.width() - 1)));
        Self { start, first_mover: start.to_move(), bottom: size.bottom_row(), columns, cells: [0; _] }
    }

    /// The lowest empty cell of a column; none if it is full.
    fn cell_in(&self, column: usize, occupied: u128) -> u128 {
        (occupied + self.bottom) & self.columns[column]
    }

    fn replay(&mut self, route: &[u8]) -> Board {
        let mut occupied = self.start.occupied();
        let mut mover = self.start.bits(self.first_mover);
        for (index, &column) in route.iter().enumerate() {
            self.cells[index] = self.cell_in(column.into(), occupied);
            (mover, occupied) = (mover ^ occupied, occupied | self.cells[index]);
        }
        let is_p1_to_move = (self.first_mover == Player::P1) == route.len().is_multiple_of(2);
        let of_p1 = if is_p1_to_move { mover } else { mover ^ occupied };
        Board::from_bits(self.start.size(), [of_p1, of_p1 ^ occupied])
    }
}
