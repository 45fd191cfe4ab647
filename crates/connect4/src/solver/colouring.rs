//! Numbers for the ways to colour a *shape*, the heights of a board's columns, so that scores need no keys.
//!
//! A *colouring* is a binary number with a 1 for each token of P2, column by column from the bottom left,
//! lowest bit first. The colourings with the same numbers of tokens and of 1s count in ascending order.

use wintable_base::Player;

use crate::{BitLayout, Bitboard, Board};

/// A shape of this many tokens has 601 million colourings.
pub(super) const MOST_TOKENS: usize = 32;

/// Pascal's triangle.
static CHOICES: [[u32; MOST_TOKENS + 1]; MOST_TOKENS + 1] = {
    let (mut choices, mut among) = ([[0; _]; _], 0);
    while among <= MOST_TOKENS {
        choices[among][0] = 1;
        let mut chosen = 1;
        while chosen <= among {
            choices[among][chosen] = choices[among - 1][chosen - 1] + choices[among - 1][chosen];
            chosen += 1;
        }
        among += 1;
    }
    choices
};

/// How many colourings of so many tokens give P2 so many.
pub(super) fn count(tokens: usize, of_p2: usize) -> usize {
    CHOICES[tokens][of_p2] as usize
}

/// The tokens of a column from some row up.
#[derive(Clone, Copy, Default)]
pub(super) struct Stack {
    pub height: usize,
    colouring: u64,
}

impl Stack {
    pub fn new(board: &Board, column: usize, row: usize) -> Self {
        let from_here = |bits: u128| (bits >> (column * board.size().stride() + row)) as u64;
        let height = from_here(board.occupied()).trailing_ones() as usize;
        debug_assert!(height <= MOST_TOKENS);
        Self { height, colouring: from_here(board.bits(Player::P2)) & ((1 << height) - 1) }
    }
}

/// The number of the colouring of these stacks, which are given from the right.
pub(super) fn rank(stacks: impl Iterator<Item = Stack>) -> usize {
    let mut ones = stacks.fold(0, |colouring, stack| colouring << stack.height | stack.colouring);
    let (mut rank, mut of_p2) = (0, 0);
    while ones != 0 {
        // The smaller colourings that first differ here have as many 1s, all in lower places.
        of_p2 += 1;
        rank += count(ones.trailing_zeros() as usize, of_p2);
        ones &= ones - 1;
    }
    rank
}
