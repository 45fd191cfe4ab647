//! The solver and each of its rules, against a plain search that knows only the rules of the game.

mod answers;
mod books;
mod division;
mod forecasts;
mod freezing;
mod ordering;
mod resuming;
mod reviews;
mod rules;
mod storage;
mod sweeps;
mod word_pair;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use rustc_hash::FxHashMap;

use crate::{Board, Outcome, Size};

/// Odd and even heights and widths, boards that fill 64 and 128 bits exactly, and degenerate ones.
pub(super) fn sizes() -> impl Iterator<Item = Size> {
    "7x6 4x4 5x4 4x5 5x5 6x5 6x7 8x5 8x7 9x6 12x4 7x3 9x2 12x1 1x9 2x31 3x7 1x1 10x6 9x7 11x5 8x15 12x9 4x31 1x127
     13x4 16x3 14x5 16x7 6x10"
        .split_whitespace()
        .map(|size| size.parse().unwrap())
}

pub(super) fn every_size() -> impl Iterator<Item = Size> {
    (1..=Size::MAX_WIDTH)
        .flat_map(|width| (1..128 / width).map(move |height| Size::new(width, height).unwrap()))
}

/// Seeded games that have not ended, with `empty` cells left or else no tokens at all.
pub(super) fn late_positions(size: Size, empty: usize, seed: u64) -> impl Iterator<Item = Board> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let attempt = move || {
        let mut board = Board::new(size);
        // Some columns lag, so that the empty cells are not all in the top rows.
        let haste: Vec<u32> = (0..size.width()).map(|_| 1 << (random.next_u32() % 5)).collect();
        while board.ply() + empty < size.cells() {
            let is_quiet = |next: Board| next.result().is_none() && !wins_at_once(&next);
            let quiet = board.valid_moves().filter(|&column| is_quiet(board.after(column)));
            board = board.after(quiet.max_by_key(|&column| random.next_u32() % 1000 * haste[column])?);
        }
        Some(board)
    };
    std::iter::repeat_with(attempt).flatten()
}

fn wins_at_once(board: &Board) -> bool {
    board.valid_moves().any(|column| matches!(board.after(column).result(), Some(Outcome::Win(_))))
}

/// Min-max without pruning. It keeps the score of every position that it meets.
#[derive(Default)]
pub(super) struct Plain(FxHashMap<Board, i32>);

impl Plain {
    pub fn score(&mut self, board: Board) -> i32 {
        if let Some(&score) = self.0.get(&board) {
            return score;
        }
        let score = match board.result() {
            Some(Outcome::Draw) => 0,
            Some(Outcome::Win(_)) => -Board::win_score(board.size(), board.ply() - 1),
            None => board.valid_moves().map(|column| -self.score(board.after(column))).max().unwrap(),
        };
        self.0.insert(board, score);
        score
    }

    /// Every position that can follow some late ones.
    fn below_late_positions(size: Size, seed: u64) -> Self {
        let mut plain = Self::default();
        for board in late_positions(size, 14, seed).take(40) {
            if plain.0.len() < 60_000 {
                plain.score(board);
            }
        }
        plain
    }

    fn unfinished(&self) -> impl Iterator<Item = (Board, i32)> {
        self.0.iter().map(|(&board, &score)| (board, score)).filter(|(board, _)| board.result().is_none())
    }
}
