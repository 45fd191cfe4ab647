//! Numbers for the positions up to some ply, so that a book needs no keys.
//!
//! A position is a *shape*, the heights of its columns, and a *colouring* of its tokens. Shapes count in
//! the order of their heights from the left. Colourings count in the order of the binary number that has
//! a 1 for each token of P2, with the first column's lowest token as its lowest bit.

use crate::{BitLayout, Bitboard, Board, Size};
use wintable_base::Player;

/// A shape of this many tokens has 12,870 colourings. More would make a look-up slow.
pub(super) const DEEPEST_PLY: usize = 16;

pub(super) struct Ranking {
    size: Size,
    deepest_ply: usize,
    /// By column and by number of tokens: the ways to put at most so many into it and the later columns.
    shapes: Vec<[usize; DEEPEST_PLY + 1]>,
    /// Pascal's triangle.
    choices: [[usize; DEEPEST_PLY + 1]; DEEPEST_PLY + 1],
}

/// Where a position is.
pub(super) struct Rank {
    pub shape: usize,
    pub colouring: usize,
}

impl Ranking {
    pub fn new(size: Size, deepest_ply: usize) -> Option<Self> {
        let mut shapes = vec![[1; _]; size.width() + 1];
        for column in (0..size.width()).rev() {
            let later = shapes[column + 1];
            let within = |tokens: usize| later[tokens.saturating_sub(size.height())..=tokens].iter().sum();
            shapes[column] = std::array::from_fn(within);
        }
        let mut choices = [std::array::from_fn(|chosen| usize::from(chosen == 0)); _];
        for (among, chosen) in
            (1..=DEEPEST_PLY).flat_map(|among| (1..=among).map(move |chosen| (among, chosen)))
        {
            choices[among][chosen] = choices[among - 1][chosen - 1] + choices[among - 1][chosen];
        }
        (deepest_ply <= DEEPEST_PLY).then_some(Self { size, deepest_ply, shapes, choices })
    }

    pub fn shapes(&self) -> usize {
        self.shapes[0][self.deepest_ply]
    }

    pub fn colourings(&self, ply: usize) -> usize {
        self.choices[ply][ply / 2]
    }

    /// How many colourings of a shape are stored: none if its mirror image comes earlier.
    pub fn colourings_of_shape(&self, mut shape: usize) -> usize {
        let (mut heights, mut left) = (vec![0; self.size.width()], self.deepest_ply);
        for (height, later) in heights.iter_mut().zip(&self.shapes[1..]) {
            while shape >= later[left] {
                (shape, left, *height) = (shape - later[left], left - 1, *height + 1);
            }
        }
        if heights.iter().le(heights.iter().rev()) { self.colourings(self.deepest_ply - left) } else { 0 }
    }

    /// That of the board or of its mirror image, whichever comes earlier.
    pub fn rank(&self, board: &Board) -> Rank {
        let [own, mirrored] = [*board, board.mirrored()].map(|board| self.rank_as_it_is(&board));
        std::cmp::min_by_key(own, mirrored, |rank| (rank.shape, rank.colouring))
    }

    fn rank_as_it_is(&self, board: &Board) -> Rank {
        let (mut shape, mut colouring, mut tokens, mut of_p2) = (0, 0, 0, 0);
        for (column, later) in self.shapes[1..].iter().enumerate() {
            for row in 0..board.column_height(column) {
                shape += later[self.deepest_ply - tokens];
                if board.bits(Player::P2) & self.size.bit(column, row) != 0 {
                    of_p2 += 1;
                    colouring += self.choices[tokens][of_p2];
                }
                tokens += 1;
            }
        }
        Rank { shape, colouring }
    }
}
