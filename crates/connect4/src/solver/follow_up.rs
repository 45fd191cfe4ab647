//! The follow-up strategy, which proves without search that the waiter does not lose.
//!
//! The waiter pairs off the empty cells, and answers each move with the other cell of its pair:
//!
//! ```text
//!   W W . W        W  claimed by the waiter: the upper cell of a pair in a column
//!   m m . m        m  left to the mover: the lower cell of such a pair
//!   W W T W        T  a threat of the waiter, claimed likewise; nothing above it is ever played
//!   m m m m        s  spare: playable now, and paired with the spare of another column
//!   s # s #        #  a token
//! ```
//!
//! Columns are paired from the top down, so the spares are even in number only if the empty cells
//! are. A column with a threat on one of the other rows may be *turned*: paired downwards from that
//! threat, which adds or removes its spare. As many are turned as leaves the spares even in number.
//! If the empty cells are odd and no column can be turned, there is no strategy.
//!
//! The mover gets at most the cells `m` and `s`. If they hold no line, the mover cannot win. These
//! are Allis's claimeven, odd threat, aftereven and baseinverse, for boards of any height.

use super::grid::{Grid, line_cells, line_starts};
use super::position::Position;
use crate::bits::Bits;

/// How the waiter pairs off the empty cells of some columns.
pub(super) struct Pairing<B> {
    /// Whether its spares, together with the empty cells of the other columns, are even in number.
    pub is_even: bool,
    /// The turned columns.
    pub turned: B,
    pub spares: B,
    pub claims: B,
    /// The claimed threats.
    pub stops: B,
    /// The cells that the mover may get.
    pub conceded: B,
}

impl<B: Bits> Pairing<B> {
    #[inline(always)]
    pub fn new(grid: &Grid<B>, position: &Position<B>, columns: B) -> Self {
        let (playable, empty) = (grid.playable(position.occupied), columns & !position.occupied);
        let threats = position.waiter.threats & empty & !playable;
        let odd = (grid.cells - position.ply) & 1 == 1;
        let turning = threats & !grid.top_parity;
        let turning = (grid.below(turning) + grid.bottom) & turning;
        let turned = grid.columns_of(turning ^ turning.lowest().only_if(turning.is_odd() != odd));
        let upper = (grid.top_parity ^ turned) & empty;
        let (spares, claims) = (upper & playable, upper & !playable);
        let stops = threats & claims;
        let conceded = empty & !claims & grid.below(stops);
        debug_assert!(!(conceded & claims).any() && spares & !conceded == B::NONE);
        Self { is_even: !odd | turning.any(), turned, spares, claims, stops, conceded }
    }
}

pub(super) struct FollowUp<B> {
    /// The first cells of the mover's lines that the strategy does not stop; every cell if there is
    /// no strategy.
    pub unstopped: B,
    /// All the cells of those lines, if there is a strategy.
    pub unstopped_cells: B,
    pub pairing: Pairing<B>,
    /// The left cells of the spares that are paired side by side.
    pub joined: B,
    /// The waiter's tokens and claims.
    claimed: B,
}

impl<B: Bits> FollowUp<B> {
    #[inline(always)]
    pub fn new(grid: &Grid<B>, position: &Position<B>) -> Self {
        let pairing = Pairing::new(grid, position, grid.all);
        let claimed = position.waiter.tokens | pairing.claims;
        let (conceded, spares) = (position.mover.tokens | pairing.conceded, pairing.spares);

        // A line that runs above a parallel claimed line, in the same columns, comes too late.
        let [row, falling, rising] = grid.steps;
        let (rows, others) = (
            line_starts(conceded, row) & grid.below(line_starts(claimed, row)),
            [
                line_starts(conceded, 1),
                line_starts(conceded, falling) & grid.below(line_starts(claimed, falling)),
                line_starts(conceded, rising) & grid.below(line_starts(claimed, rising)),
            ],
        );

        // Two spares side by side can be paired, which stops the rows through both. Pairs whose
        // left cells are all in even columns, or all in odd ones, do not overlap.
        let neighbours = spares & (spares >> row);
        let (even_pairs, odd_pairs) = (neighbours & grid.even_columns, neighbours & !grid.even_columns);
        let past_even = rows & !(even_pairs | even_pairs >> row | even_pairs >> (2 * row));
        let past_odd = rows & !(odd_pairs | odd_pairs >> row | odd_pairs >> (2 * row));
        let rows = past_even.only_if(past_odd.any());

        let unstopped = grid.all.replaced_if(pairing.is_even, rows | others[0] | others[1] | others[2]);
        let unstopped_cells = line_cells(rows, row)
            | line_cells(others[0], 1)
            | line_cells(others[1], falling)
            | line_cells(others[2], rising);
        Self {
            unstopped,
            unstopped_cells,
            pairing,
            joined: even_pairs.replaced_if(past_even.any(), odd_pairs),
            claimed,
        }
    }

    /// The score that the waiter is sure of, if every line of the mover is stopped.
    ///
    /// A claimed line wins, and a win that leaves `n` cells empty scores `1 + n / 2`.
    #[inline(always)]
    pub fn score(&self, grid: &Grid<B>) -> i32 {
        // Whichever stop wins, the cells above it stay empty, as do the other stops with the cell
        // under each and the cells above.
        let mut score = 0;
        if self.pairing.stops.any() {
            let closed = grid.all & !grid.below(self.pairing.stops);
            let lowest_stops = closed & !(closed << 1);
            score = 1 + (closed.count() + lowest_stops.count() - 2) / 2;
        }
        // The cells above the last token of a line stay empty, so a line that avoids the top
        // `2 * score` rows scores more.
        let mut low_cells = grid.all;
        for enough in 1.. {
            let (within, [row, falling, rising]) = (self.claimed & low_cells, grid.steps);
            if !(line_starts(within, row) | line_starts(within, falling) | line_starts(within, rising)).any()
            {
                break;
            }
            score = score.max(enough);
            low_cells = low_cells & (low_cells >> 1) & (low_cells >> 2);
        }
        score
    }
}
