//! The masks of one board size, and the bit tricks on them. Cells are numbered as in `Board`.
//!
//! Nothing here branches on a position, so that the compiler can treat all children at once.

use super::word_pair::WordPair;
use crate::Size;
use crate::bits::Bits;

pub(super) const MAX_COLUMNS: usize = Size::MAX_WIDTH;

#[derive(Clone, Copy)]
pub(super) struct Grid<B> {
    pub height: u32,
    pub cells: i32,
    /// The distance in bits between the cells of a row, and of each diagonal.
    pub steps: [u32; 3],
    pub all: B,
    pub bottom: B,
    /// The bit above each column, which is no cell. It stops carries and shifts between columns.
    pub guard_row: B,
    /// The top row, and every second row below it.
    pub top_parity: B,
    pub even_columns: B,
    /// Empty past the last column.
    pub columns: [B; MAX_COLUMNS],
    /// The exchanges that mirror a board: some columns, and how many bits away their partners are.
    swaps: [(B, u32); 4],
}

/// Gives a search its grid: a reference to one, or [`Standard`], which the compiler knows in full.
pub(super) trait GridSource: Copy + Sync {
    type Bits: Bits;
    fn grid(&self) -> &Grid<Self::Bits>;
}

impl<B: Bits> GridSource for &Grid<B> {
    type Bits = B;

    #[inline(always)]
    fn grid(&self) -> &Grid<B> {
        self
    }
}

/// The 7x6 board, whose shifts and masks become constants.
#[derive(Clone, Copy)]
pub(super) struct Standard;

impl GridSource for Standard {
    type Bits = u64;

    #[inline(always)]
    fn grid(&self) -> &Grid<u64> {
        const { &Grid::<u64>::new(7, 6) }
    }
}

// A macro, because a generic function cannot yet use operators in a constant.
macro_rules! implement_new {
    ($($integer:ty),*) => {$(
        impl Grid<$integer> {
            pub const fn new(width: usize, height: usize) -> Self {
                let stride = height as u32 + 1;
                let first: $integer = (1 << height) - 1;
                let mut columns = [0; MAX_COLUMNS];
                let (mut bottom, mut even_columns): ($integer, $integer) = (0, 0);
                let mut column = 0;
                while column < width {
                    columns[column] = first << (column as u32 * stride);
                    bottom |= 1 << (column as u32 * stride);
                    if column % 2 == 0 {
                        even_columns |= columns[column];
                    }
                    column += 1;
                }

                // Exchange the board's halves, then the halves of each half, and so on.
                let mut swaps = [(0, 1); 4];
                let (mut starts, mut span, mut round): ($integer, u32, usize) = (1, width as u32, 0);
                while span > 1 {
                    let distance = span.div_ceil(2) * stride;
                    span /= 2;
                    swaps[round] = (starts * ((1 << (span * stride)) - 1), distance);
                    starts |= starts << distance;
                    round += 1;
                }

                let alternate = <$integer>::MAX / 3;
                Self {
                    height: height as u32,
                    cells: (width * height) as i32,
                    // A narrow board has vertical lines only, and its stride may be too far to shift.
                    steps: if width < 4 { [1; 3] } else { [stride, stride - 1, stride + 1] },
                    all: bottom * first,
                    bottom,
                    guard_row: bottom << height,
                    top_parity: bottom * (first & alternate << ((height + 1) % 2)),
                    even_columns,
                    columns,
                    swaps,
                }
            }
        }
    )*};
}
implement_new!(u64, u128);

impl Grid<u128> {
    /// The same grid in [`WordPair`]s, unless it needs a shift of 64 bits or more, which they cannot do.
    pub fn in_word_pairs(&self) -> Option<Grid<WordPair>> {
        let (pair, longest_shift) =
            (WordPair::truncate, self.height.max(2 * self.steps[2]).max(self.swaps[0].1));
        (longest_shift < u64::BITS).then(|| Grid {
            height: self.height,
            cells: self.cells,
            steps: self.steps,
            all: pair(self.all),
            bottom: pair(self.bottom),
            guard_row: pair(self.guard_row),
            top_parity: pair(self.top_parity),
            even_columns: pair(self.even_columns),
            columns: self.columns.map(pair),
            swaps: self.swaps.map(|(left, distance)| (pair(left), distance)),
        })
    }
}

impl<B: Bits> Grid<B> {
    /// The column of a cell.
    pub fn column_of(&self, cell: B) -> usize {
        (cell.widen().trailing_zeros() / (self.height + 1)) as usize
    }

    /// The score of a win whose last token is played on `tokens` tokens; 0 if the board is full by then.
    #[inline(always)]
    pub fn win_score(&self, tokens: i32) -> i32 {
        (self.cells + 1 - tokens).max(0) >> 1
    }

    /// The lowest empty cell of each column.
    #[inline(always)]
    pub fn playable(&self, occupied: B) -> B {
        (occupied + self.bottom) & self.all
    }

    /// In each column, the cells under the lowest of `marks`; all of them if there is none.
    ///
    /// Subtracting the bottom row borrows from the lowest mark, or else from the guard row.
    #[inline(always)]
    pub fn below(&self, marks: B) -> B {
        let marks = marks | self.guard_row;
        (marks - self.bottom) & !marks
    }

    /// Every cell of the columns that hold one of `marks`.
    #[inline(always)]
    pub fn columns_of(&self, marks: B) -> B {
        let guards = (marks + self.all) & self.guard_row;
        guards - (guards >> self.height)
    }

    /// The cells among `empty` that would give `tokens` a line of four.
    #[inline(always)]
    pub fn threats(&self, tokens: B, empty: B) -> B {
        let mut threats = (tokens << 1) & (tokens << 2) & (tokens << 3);
        for step in self.steps {
            // The gap has two tokens on one side, and the third beyond them or on its other side.
            let (before, after) = (tokens << step, tokens >> step);
            let (two_before, two_after) = (before & (before << step), after & (after >> step));
            threats = threats | two_before & (after | two_before << step);
            threats = threats | two_after & (before | two_after >> step);
        }
        threats & empty
    }

    /// The cells of all the rows and diagonals of four that lie wholly in `within`.
    #[inline(always)]
    pub fn cells_in_rows_and_diagonals(&self, within: B) -> B {
        let mut cells = B::NONE;
        for step in self.steps {
            cells = cells | line_cells(line_starts(within, step), step);
        }
        cells
    }

    #[inline(always)]
    pub fn mirrored(&self, mut bits: B) -> B {
        for (left, distance) in self.swaps {
            let difference = (bits ^ (bits >> distance)) & left;
            bits = bits ^ difference ^ (difference << distance);
        }
        bits
    }
}

/// The first cells of the lines in one direction that lie wholly in `within`.
#[inline(always)]
pub(super) fn line_starts<B: Bits>(within: B, step: u32) -> B {
    let pairs = within & (within >> step);
    pairs & (pairs >> (2 * step))
}

/// All four cells of the lines that begin at `starts`.
#[inline(always)]
pub(super) fn line_cells<B: Bits>(starts: B, step: u32) -> B {
    let pairs = starts | (starts << step);
    pairs | (pairs << (2 * step))
}

/// The first cells of the lines in one direction that hold at least two of `tokens`.
#[inline(always)]
pub(super) fn starts_with_two<B: Bits>(tokens: B, step: u32) -> B {
    let (both, either) = (tokens & (tokens >> step), tokens | (tokens >> step));
    both | (both >> (2 * step)) | either & (either >> (2 * step))
}

/// The first cells of the lines in one direction that would go through one of `cells`.
#[inline(always)]
pub(super) fn starts_through<B: Bits>(cells: B, step: u32) -> B {
    let pairs = cells | (cells >> step);
    pairs | (pairs >> (2 * step))
}
