//! The score of every position of the last plies, worked out backwards from the full board.
//!
//! This is min-max without pruning, so it is exact: a position in which the last mover has a line is lost, a
//! full board without one is drawn, and any other scores what its best move does. Each takes a byte, at the
//! place that `colouring.rs` gives it. Colourings that no game reaches get a score too, which nothing reads:
//! every child of an unfinished position that a game reaches is itself reached.

use std::sync::OnceLock;

use wintable_base::workers::Stopped;
use wintable_base::{Cancellation, Player};

use super::colouring::{self, MOST_TOKENS, Stack};
use crate::crew::Crew;
use crate::openings::Level;
use crate::{BitLayout, Bitboard, Board, Size, has_four};

/// A sweep scores about this many positions in the time that a search takes for one row of a large table.
const POSITIONS_PER_SEARCH: f64 = 60.0;
/// A ply that is this many times smaller than the sweep is searched, so the first rows need not wait for it.
const SMALL_PLY: f64 = 10_000.0;
/// Fewer rows are soon searched.
const LEAST_ROWS: f64 = 1000.0;
/// A shape's place in the lists, and the allocator's header of its scores.
const SHAPE_BYTES: f64 = 64.0;

/// For each shape of the tokens above the start, the score of each colouring.
type Scores = Vec<Box<[i8]>>;

pub struct Sweep {
    /// The earliest level that it scores.
    first: Level,
    columns: Vec<Column>,
    scores: OnceLock<Scores>,
}

struct Column {
    /// The start's tokens in it.
    base: usize,
    room: usize,
    /// What another token in it adds to the number of a shape.
    step: usize,
}

impl Sweep {
    /// The longest sweep that fits in `most_bytes` and is quicker than searching. `levels` ascend from one start,
    /// and `searched` tells how many rows will be wanted of so many positions.
    pub fn plan(levels: &[Level], searched: impl Fn(f64) -> f64, most_bytes: usize) -> Option<Self> {
        (0..levels.len()).find_map(|index| {
            let rows = searched(levels[index..].iter().map(|level| level.most_positions()).sum());
            let sweep = Self::new(levels[index]).filter(|_| rows >= LEAST_ROWS)?;
            let pays = (rows * POSITIONS_PER_SEARCH).min(levels[index].most_positions() * SMALL_PLY);
            (sweep.bytes() <= most_bytes.min(pays as usize)).then_some(sweep)
        })
    }

    /// Of `first` and all later plies, unless the start has too many empty cells.
    pub(super) fn new(first: Level) -> Option<Self> {
        let (start, size, mut shapes) = (first.start, first.start.size(), 1);
        let column = |column| {
            let (base, step) = (start.column_height(column), shapes);
            shapes *= size.height() - base + 1;
            Column { base, room: size.height() - base, step }
        };
        let columns =
            (size.cells() - start.ply() <= MOST_TOKENS).then(|| (0..size.width()).map(column).collect())?;
        Some(Self { first, columns, scores: OnceLock::new() })
    }

    fn size(&self) -> Size {
        self.first.start.size()
    }

    fn shapes(&self) -> usize {
        self.columns.iter().map(|column| column.room + 1).product()
    }

    pub fn bytes(&self) -> usize {
        let positions =
            (self.first.ply..=self.size().cells()).map(|ply| Level { ply, ..self.first }.most_positions());
        (positions.sum::<f64>() + SHAPE_BYTES * self.shapes() as f64) as usize
    }

    pub fn covers(&self, level: Level) -> bool {
        level.start == self.first.start && level.ply >= self.first.ply
    }

    /// Works out the scores, unless it has them.
    pub fn fill(&self, crew: &Crew, cancellation: &Cancellation) -> Result<(), Stopped> {
        if self.scores.get().is_some() {
            return Ok(());
        }
        let mut shapes_by_ply = vec![Vec::new(); self.size().cells() + 1];
        for shape in 0..self.shapes() {
            shapes_by_ply[self.first.start.ply() + self.heights(shape).sum::<usize>()].push(shape);
        }
        let mut scores = vec![Box::default(); self.shapes()];
        for shapes in shapes_by_ply.drain(self.first.ply..).rev() {
            let score =
                |shape| (!cancellation.is_cancelled()).then(|| (shape, self.score_shape(shape, &scores)));
            for scored in crew.map(shapes, score) {
                let (shape, of_shape) = scored.ok_or(Stopped)?;
                scores[shape] = of_shape;
            }
        }
        self.scores.get_or_init(|| scores);
        Ok(())
    }

    /// The score of a position that a game reaches, once the sweep has it.
    pub(super) fn get(&self, board: &Board) -> Option<i32> {
        let (scores, start) = (self.scores.get()?, &self.first.start);
        let has_start =
            [Player::P1, Player::P2].iter().all(|&player| start.bits(player) & !board.bits(player) == 0);
        if board.size() != self.size() || !has_start {
            return None;
        }
        let mut shape = 0;
        let rank = colouring::rank(self.columns.iter().enumerate().rev().map(|(index, column)| {
            let stack = Stack::new(board, index, column.base);
            shape += stack.height * column.step;
            stack
        }));
        scores[shape].get(rank).map(|&score| score.into())
    }

    fn heights(&self, shape: usize) -> impl Iterator<Item = usize> {
        self.columns.iter().map(move |column| shape / column.step % (column.room + 1))
    }

    /// `later` has the scores of the next ply.
    fn score_shape(&self, shape: usize, later: &Scores) -> Box<[i8]> {
        let (start, size) = (&self.first.start, self.size());
        let tokens: usize = self.heights(shape).sum();
        let ply = start.ply() + tokens;
        let (mover, all) =
            (Player::after_moves(ply), Colourings { tokens, of_p2: ply / 2 - start.ply() / 2 });
        let mut scores = vec![if ply == size.cells() { 0 } else { i8::MIN }; all.count()].into_boxed_slice();
        let mut cells = Vec::with_capacity(tokens);
        for (index, (column, height)) in self.columns.iter().zip(self.heights(shape)).enumerate() {
            cells.extend((0..height).map(|row| size.bit(index, column.base + row)));
            if height < column.room {
                Move { place: cells.len(), mover }.improve(all, &mut scores, &later[shape + column.step]);
            }
        }
        let loss = -Board::win_score(size, ply.saturating_sub(1)) as i8;
        let possible = start.bits(mover.other()) | cells.iter().sum::<u128>();
        let ending = Ending { size, cells, last_mover: mover.other(), loss };
        ending.mark(all, &mut scores, start.bits(mover.other()), possible);
        scores
    }
}

/// The colourings of a shape's lowest `tokens`, which stand together since the higher ones are the same.
#[derive(Clone, Copy)]
struct Colourings {
    tokens: usize,
    of_p2: usize,
}

impl Colourings {
    fn count(self) -> usize {
        colouring::count(self.tokens, self.of_p2)
    }

    /// Those in which the highest token is the player's, if any. P1's come first.
    fn topped_by(self, player: Player) -> Option<Self> {
        let (tokens, of_p2) = (self.tokens - 1, self.of_p2.checked_sub(player as usize)?);
        (of_p2 <= tokens).then_some(Self { tokens, of_p2 })
    }

    /// How many have a token of P1 as their highest.
    fn first_part(self) -> usize {
        colouring::count(self.tokens - 1, self.of_p2)
    }

    /// The same with one more token, which is the player's.
    fn with(self, player: Player) -> Self {
        Self { tokens: self.tokens + 1, of_p2: self.of_p2 + player as usize }
    }
}

/// A move, which puts a token into a colouring above the lowest `place` tokens.
#[derive(Clone, Copy)]
struct Move {
    place: usize,
    mover: Player,
}

impl Move {
    /// Raises each of the `scores` to what this move gives. The children come in the order of their parents, so
    /// both lists are split by their highest tokens until the new one is the highest.
    fn improve(self, parents: Colourings, scores: &mut [i8], replies: &[i8]) {
        let (of_p1, of_p2) = replies.split_at(parents.with(self.mover).first_part());
        if parents.tokens == self.place {
            let replies = if self.mover == Player::P1 { of_p1 } else { of_p2 };
            debug_assert_eq!(scores.len(), replies.len());
            scores.iter_mut().zip(replies).for_each(|(score, reply)| *score = (*score).max(-reply));
            return;
        }
        let (first, second) = scores.split_at_mut(parents.first_part());
        if let Some(parents) = parents.topped_by(Player::P1) {
            self.improve(parents, first, of_p1);
        }
        if let Some(parents) = parents.topped_by(Player::P2) {
            self.improve(parents, second, of_p2);
        }
    }
}

/// Finds the colourings of a shape in which the last mover has a line.
struct Ending {
    size: Size,
    /// The cell of each token.
    cells: Vec<u128>,
    last_mover: Player,
    loss: i8,
}

impl Ending {
    /// In all of these colourings, the last mover has the cells that are `certain`, and none but the `possible`.
    fn mark(&self, colourings: Colourings, scores: &mut [i8], certain: u128, possible: u128) {
        if has_four(self.size, certain) {
            scores.fill(self.loss);
        } else if has_four(self.size, possible) {
            let cell = self.cells[colourings.tokens - 1];
            let (first, second) = scores.split_at_mut(colourings.first_part());
            for (owner, scores) in [(Player::P1, first), (Player::P2, second)] {
                let own = if owner == self.last_mover { cell } else { 0 };
                if let Some(part) = colourings.topped_by(owner) {
                    self.mark(part, scores, certain | own, possible ^ cell | own);
                }
            }
        }
    }
}
