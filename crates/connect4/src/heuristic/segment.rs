//! Four cells in a line.

use wintable_base::Player;

use crate::{Board, Size};

/// The directions in which segments are listed, as steps in (row, column).
pub const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (-1, 1)];

/// What 1, 2 and 3 tokens of one player alone in a segment score.
pub type Weights = [i32; 3];
pub const DEFAULT_WEIGHTS: Weights = [1, 2, 3];

/// Four cells in a line. Cells are `(row, column)` in the board's matrix, so **row 0 is the top**.
///
/// ```
/// # use {wintable_connect4::Board, wintable_connect4::Segment, wintable_connect4::Size};
/// let size = Size::default();
/// assert_eq!(Segment::all(size).count(), 69);
///
/// let board = Board::from_moves(size, "212343644557")?;
/// let downwards = Segment::new(size, (2, 1), (1, 0)).expect("it is on the board");
/// assert_eq!(downwards.score(&board), 2.0);
/// # Ok::<(), wintable_base::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Segment {
    start: (usize, usize),
    direction: (isize, isize),
}

impl Segment {
    /// The segment from `start` in steps of `direction`. `None` if it leaves the board, or if the
    /// step does not lead to one of the eight cells around.
    pub fn new(size: Size, start: (usize, usize), direction: (isize, isize)) -> Option<Self> {
        let fits = |from: usize, step: isize, limit| {
            from < limit && from.checked_add_signed(3 * step).is_some_and(|to| to < limit)
        };
        let valid = direction.0.unsigned_abs().max(direction.1.unsigned_abs()) == 1
            && fits(start.0, direction.0, size.height())
            && fits(start.1, direction.1, size.width());
        valid.then_some(Self { start, direction })
    }

    /// Every segment once: rows, columns, falling diagonals, rising diagonals.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let cells =
            (0..size.height()).flat_map(move |row| (0..size.width()).map(move |column| (row, column)));
        (DIRECTIONS.into_iter())
            .flat_map(move |step| cells.clone().filter_map(move |start| Self::new(size, start, step)))
    }

    /// The four cells, from the start.
    pub fn cells(self) -> [(usize, usize); 4] {
        let ((row, column), (down, right)) = (self.start, self.direction);
        [0, 1, 2, 3].map(|k| (row.wrapping_add_signed(k * down), column.wrapping_add_signed(k * right)))
    }

    /// 1, 2, 3 or infinity for so many tokens of P1 alone, the negative for P2's, and otherwise 0.
    pub fn score(self, board: &Board) -> f64 {
        super::Heuristic::default().segment_score(self, board)
    }

    /// The step from one cell to the next, in rows and columns.
    pub fn direction(self) -> (isize, isize) {
        self.direction
    }

    /// The owners of the four cells.
    pub fn tokens(self, board: &Board) -> [Option<Player>; 4] {
        self.cells().map(|(row, column)| board.cell(column, board.size().height().checked_sub(row + 1)?))
    }
}
