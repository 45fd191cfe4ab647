//! A book in the making.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use wintable_base::{Player, Result, refuse};

use super::listed::{Listed, code};
use super::ranked::Ranked;
use super::{Book, Bounds, Layout};
use crate::route::{name_of, write_route};
use crate::{BitLayout, Bitboard, Board, Size};

/// An entry in a half-full tree, and its record in the finished book.
const POSITION_BYTES: usize = 64;

pub struct BookBuilder {
    size: Size,
    most_positions: usize,
    deepest_ply: usize,
    /// By code, the least and the greatest score.
    entries: BTreeMap<u128, [i8; 2]>,
}

impl BookBuilder {
    pub fn new(size: Size, most_bytes: usize) -> Self {
        Self { size, most_positions: most_bytes / POSITION_BYTES, deepest_ply: 0, entries: BTreeMap::new() }
    }

    /// Notes that the board's score is among `scores`.
    pub fn add(&mut self, board: &Board, scores: RangeInclusive<i32>) -> Result<()> {
        if board.size() != self.size {
            refuse!(
                "a book holds one board size, here {}, but this position is on {}",
                self.size,
                board.size()
            );
        } else if !self.narrow(code(board), scores.into()) {
            refuse!("this result is impossible, or contradicts an earlier one for the same position");
        }
        self.deepest_ply = self.deepest_ply.max(board.ply());
        self.check_room_for(0)
    }

    fn check_room_for(&self, more: usize) -> Result<()> {
        if self.entries.len() + more > self.most_positions {
            refuse!("the book has too many positions to fit, at {POSITION_BYTES} bytes each: raise --memory");
        }
        Ok(())
    }

    /// Whether any score is left.
    fn narrow(&mut self, code: u128, bounds: Bounds) -> bool {
        let most = Board::win_score(self.size, 0) as i8;
        let entry = self.entries.entry(code).or_insert([-most, most]);
        let Bounds { lower, upper } = bounds_of(*entry).and(bounds);
        if lower <= upper {
            *entry = [lower as i8, upper as i8];
        }
        lower <= upper
    }

    /// A book with every score of its deepest ply gets those of the earlier plies too, and is written in
    /// whichever version is shorter.
    pub fn finish(mut self) -> Result<Book> {
        let (size, deepest_ply, mut earlier) = (self.size, self.deepest_ply, BTreeMap::new());
        let listed = Listed::new(size);
        let is_whole = self.derive(&Board::new(size), &mut earlier).is_some();
        self.check_room_for(earlier.len())?;
        if is_whole {
            for (code, score) in earlier {
                if !self.narrow(code, Bounds::exactly(score.into())) {
                    let mut name = String::new();
                    write_route(&mut name, &name_of(&board_of(size, code)));
                    refuse!(
                        "the result of {name}, or of its mirror image, contradicts the scores of ply {deepest_ply}"
                    );
                }
            }
            let scores = self.entries.iter().map(|(&code, &[score, _])| (board_of(size, code), score.into()));
            if let Some(ranked) = Ranked::new(size, deepest_ply)
                && let Some(body) = ranked.write(scores, self.entries.len() * listed.record_bytes())
            {
                return Ok(Book::of_body(size, deepest_ply, Layout::Ranked(ranked), &body));
            }
        }
        let body = listed.write(self.entries.into_iter().map(|(code, entry)| (code, bounds_of(entry))));
        Ok(Book::of_body(size, deepest_ply, Layout::Listed(listed), &body))
    }

    /// The score by min-max down to the deepest ply, unless one is missing there or the room runs out.
    fn derive(&self, board: &Board, earlier: &mut BTreeMap<u128, i8>) -> Option<i8> {
        let code = code(board);
        if board.ply() == self.deepest_ply {
            return self.entries.get(&code).and_then(|&[lower, upper]| (lower == upper).then_some(lower));
        } else if let Some(&score) = earlier.get(&code) {
            return Some(score);
        }
        let score = match Bounds::of_finished(board) {
            Some(bounds) => bounds.lower as i8,
            None => {
                let mut scores = board.valid_moves().map(|column| self.derive(&board.after(column), earlier));
                scores.try_fold(i8::MIN, |best, score| Some(best.max(-score?)))?
            }
        };
        earlier.insert(code, score);
        self.check_room_for(earlier.len()).ok().map(|()| score)
    }
}

fn bounds_of([lower, upper]: [i8; 2]) -> Bounds {
    Bounds { lower: lower.into(), upper: upper.into() }
}

/// The inverse of [`code`].
fn board_of(size: Size, code: u128) -> Board {
    let filled = |column| {
        let bottom = size.bit(column, 0);
        (1 << (code & (size.column_bits(column) << 1 | bottom)).ilog2()) - bottom
    };
    let occupied: u128 = (0..size.width()).map(filled).sum();
    let mut tokens = [code & occupied, !code & occupied];
    tokens.rotate_left(Player::after_moves(occupied.count_ones() as usize) as usize);
    Board::from_bits(size, tokens)
}
