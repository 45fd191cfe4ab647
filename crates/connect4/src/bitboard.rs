//! A board as bit sets. These are traits, so that the layout is no part of the public `Board` and `Size`.

use wintable_base::Player;

use crate::Size;

/// A board's tokens as bit sets.
pub trait Bitboard {
    /// The board with these tokens of P1 and P2. The caller answers for its being reachable.
    fn from_bits(size: Size, tokens: [u128; 2]) -> Self;

    /// The tokens of one player.
    fn bits(&self, player: Player) -> u128;

    /// The tokens of both players.
    #[inline]
    fn occupied(&self) -> u128 {
        self.bits(Player::P1) | self.bits(Player::P2)
    }

    /// A number that no other board of this size has. A column of h tokens adds up to between 2^h - 1 and
    /// 2^(h+1) - 2, which gives h and the tokens back.
    #[inline]
    fn key(&self) -> u128 {
        self.occupied() + self.bits(Player::P1)
    }

    /// A number that only this board and its mirror image have, among those of its size.
    fn key_up_to_mirrors(&self) -> u128;
}

/// Where the cells of a board of this size lie in a bit set: column by column, with a spare bit above each.
pub trait BitLayout: Copy {
    /// The distance in bits from a cell to its right-hand neighbour.
    fn stride(self) -> usize;

    /// The bit of a cell, with row 0 at the bottom.
    #[inline]
    fn bit(self, column: usize, row: usize) -> u128 {
        1 << (column * self.stride() + row)
    }

    /// The cells of one column.
    #[inline]
    fn column_bits(self, column: usize) -> u128 {
        ((1 << (self.stride() - 1)) - 1) << (column * self.stride())
    }

    /// The lowest cell of each column.
    fn bottom_row(self) -> u128;
}

impl BitLayout for Size {
    #[inline]
    fn stride(self) -> usize {
        self.height() + 1
    }

    fn bottom_row(self) -> u128 {
        (0..self.width()).map(|column| self.bit(column, 0)).sum()
    }
}
