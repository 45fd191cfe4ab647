//! Numbers for the positions up to some ply, so that a book needs no keys.
//!
//! A position is a shape and a colouring, as in `colouring.rs`. Shapes count in the order of their heights
//! from the left.

use std::cmp::Ordering;

use crate::solver::colouring::{self, Stack};
use crate::{Board, Size};

/// A shape of this many tokens has 12,870 colourings. More would make a look-up slow.
pub(super) const DEEPEST_PLY: usize = 16;

pub(super) struct Ranking {
    size: Size,
    deepest_ply: usize,
    /// By column and by number of tokens: the ways to put at most so many into it and the later columns.
    shapes: Vec<[usize; DEEPEST_PLY + 1]>,
    /// The running sums of those, for the columns after each.
    sums: Vec<[usize; DEEPEST_PLY + 1]>,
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
        let running_sums = |later: &[usize; _]| std::array::from_fn(|tokens| later[..=tokens].iter().sum());
        let sums = shapes[1..].iter().map(running_sums).collect();
        (deepest_ply <= DEEPEST_PLY).then_some(Self { size, deepest_ply, shapes, sums })
    }

    pub fn shapes(&self) -> usize {
        self.shapes[0][self.deepest_ply]
    }

    pub fn colourings(&self, ply: usize) -> usize {
        colouring::count(ply, ply / 2)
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
        let mut stacks = [Stack::default(); Size::MAX_WIDTH];
        let stacks = &mut stacks[..self.size.width()];
        stacks.iter_mut().enumerate().for_each(|(column, stack)| *stack = Stack::new(board, column, 0));
        let (own, mirrored) = (stacks.iter().copied(), stacks.iter().rev().copied());
        let shapes = [self.shape(own.clone()), self.shape(mirrored.clone())];
        let colouring = match shapes[0].cmp(&shapes[1]) {
            Ordering::Less => colouring::rank(own.rev()),
            Ordering::Greater => colouring::rank(mirrored.rev()),
            Ordering::Equal => colouring::rank(own.rev()).min(colouring::rank(mirrored.rev())),
        };
        Rank { shape: shapes[0].min(shapes[1]), colouring }
    }

    /// Counts the shapes that first differ in each column, by having fewer tokens there.
    fn shape(&self, stacks: impl Iterator<Item = Stack>) -> usize {
        let (mut shape, mut left) = (0, self.deepest_ply);
        for (stack, sums) in stacks.zip(&self.sums) {
            shape += sums[left] - sums[left - stack.height];
            left -= stack.height;
        }
        shape
    }
}
