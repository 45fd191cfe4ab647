//! Threats: empty cells that would complete a line of four, and what they are worth.

use wintable_base::Player;

use crate::{BitLayout, Size};

/// What 1, 2 and 3 tokens alone in a segment add to the `threats` heuristic.
pub(super) const WEIGHTS: [i32; 3] = [2, 7, 10];
/// The next two moves decide the game, whatever else is on the board.
const DECIDED: i64 = 100_000;
/// Two threats on top of each other: blocking the lower one opens the upper one.
const STACKED: i64 = 200;
/// A threat on a cell that falls to its owner when all else has filled up, and any other threat.
const WELL_TIMED: i64 = 60;
const ILL_TIMED: i64 = 15;

/// The bit masks of one board size.
pub struct Masks {
    stride: u32,
    bottom: u128,
    board: u128,
    /// The cells at which it is P1's turn once every other column is full.
    p1_timing: u128,
}

impl Masks {
    pub fn new(size: Size) -> Self {
        let bottom = (0..size.width()).fold(0, |bits, column| bits | size.bit(column, 0));
        let elsewhere = size.cells() - size.height();
        let rows = (0..size.height()).filter(|row| Player::after_moves(elsewhere + row) == Player::P1);
        let p1_timing = rows.fold(0, |bits, row| bits | bottom << row);
        Self { stride: size.stride() as u32, bottom, board: bottom * size.column_bits(0), p1_timing }
    }

    /// The lowest empty cell of each column.
    pub fn playable(&self, occupied: u128) -> u128 {
        occupied.wrapping_add(self.bottom) & self.board & !occupied
    }

    /// The empty cells that would give `tokens` a line of four.
    pub fn threats(&self, tokens: u128, occupied: u128) -> u128 {
        let mut cells = (tokens << 1) & (tokens << 2) & (tokens << 3);
        for step in [self.stride - 1, self.stride, self.stride + 1] {
            let (before, after) = (tokens.unbounded_shl(step), tokens.unbounded_shr(step));
            let two_before = before & before.unbounded_shl(step);
            let two_after = after & after.unbounded_shr(step);
            cells |= two_before & (two_before.unbounded_shl(step) | after);
            cells |= two_after & (two_after.unbounded_shr(step) | before);
        }
        cells & self.board & !occupied
    }

    /// The cells of `playable` after which the owner of `threats` cannot win at once.
    pub fn safe_moves(playable: u128, threats: u128) -> u128 {
        let forced = playable & threats;
        let candidates = match forced {
            0 => playable,
            _ if forced.is_power_of_two() => forced,
            _ => 0,
        };
        candidates & !(threats >> 1)
    }

    /// What the threats on a board are worth to `mover`, who has the tokens `own` and is to move.
    pub fn worth(&self, mover: Player, own: u128, other: u128) -> i64 {
        let occupied = own | other;
        let (ours, theirs) = (self.threats(own, occupied), self.threats(other, occupied));
        let playable = self.playable(occupied);
        if ours | theirs == 0 {
            return 0;
        } else if ours & playable != 0 {
            return DECIDED;
        } else if Self::safe_moves(playable, theirs) == 0 {
            return -DECIDED;
        }
        // A threat is void if it is about to be blocked, or if the other player wins just below it.
        let lasting = |threats: u128, against: u128, timing: u128| {
            let live = threats & !playable & !((against & !playable) << 1);
            let count = |cells: u128| i64::from(cells.count_ones());
            STACKED * count(live & live >> 1)
                + WELL_TIMED * count(live & timing)
                + ILL_TIMED * count(live & !timing)
        };
        let timing = if mover == Player::P1 { self.p1_timing } else { !self.p1_timing };
        lasting(ours, theirs, timing) - lasting(theirs, ours, !timing)
    }
}
