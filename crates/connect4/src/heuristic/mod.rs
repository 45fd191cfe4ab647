//! Quick estimates of a board, and the searches of limited depth that use them.

pub mod plain;
pub mod search;
pub mod segment;
mod tally;
mod threats;

use std::fmt;
use std::str::FromStr;

use wintable_base::{Error, Player, Result, excerpt, refuse};

use self::segment::{DEFAULT_WEIGHTS, Segment, Weights};
use self::threats::Masks;
use super::Board;
use crate::Bitboard;

/// An estimate of how good a board is for P1. The default is `Segments([1, 2, 3])`.
///
/// ```
/// # use {wintable_connect4::Board, wintable_connect4::Heuristic, wintable_connect4::Size};
/// let board = Board::from_moves(Size::default(), "212343644557")?;
/// assert_eq!(Heuristic::default().score(&board), 8.0);
/// assert_eq!("segments=1/10/100".parse::<Heuristic>()?, Heuristic::Segments([1, 10, 100]));
/// # Ok::<(), wintable_base::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The sum over all segments, with these weights for 1, 2 and 3 tokens of one player alone.
    Segments([i32; 3]),
    /// Each token scores the number of segments through its cell.
    Cells,
    /// Segments, and the empty cells that would complete a line, weighed by who can get them.
    Threats,
}

impl Default for Heuristic {
    fn default() -> Self {
        Self::Segments(DEFAULT_WEIGHTS)
    }
}

impl Heuristic {
    /// A whole number, positive where P1 stands better; infinite once there is a line of four.
    pub fn score(self, board: &Board) -> f64 {
        let segments = Segment::all(board.size()).map(|segment| self.segment_score(segment, board));
        let mover = board.to_move();
        let threats = match self {
            Self::Threats => {
                Masks::new(board.size()).worth(mover, board.bits(mover), board.bits(mover.other()))
            }
            _ => 0,
        };
        segments.fold((sign(mover) * threats) as f64, |sum, score| sum + score)
    }

    /// What one segment adds to the score of `board`.
    pub fn segment_score(self, segment: Segment, board: &Board) -> f64 {
        let tokens = segment.tokens(board);
        match [Player::P1, Player::P2].map(|player| tokens.iter().filter(|&&t| t == Some(player)).count()) {
            [4, _] => f64::INFINITY,
            [_, 4] => f64::NEG_INFINITY,
            [p1, p2] => self.weigh(p1, p2) as f64,
        }
    }

    /// The score of a segment that holds so many tokens of each player, and is no line of four.
    fn weigh(self, p1: usize, p2: usize) -> i64 {
        let weights = match self {
            Self::Segments(weights) => weights,
            Self::Threats => threats::WEIGHTS,
            // A token that counts once in each segment scores the number of its segments.
            Self::Cells => return p1 as i64 - p2 as i64,
        };
        match (p1, p2) {
            (1..=3, 0) => weights[p1 - 1].into(),
            (0, 1..=3) => -i64::from(weights[p2 - 1]),
            _ => 0,
        }
    }
}

/// Turns a score for P1 into one for `player`, and back.
fn sign(player: Player) -> i64 {
    if player == Player::P1 { 1 } else { -1 }
}

/// Reads `1/10/100`.
pub fn parse_weights(text: &str) -> Result<Weights> {
    let weights: Option<Vec<i32>> = text.split('/').map(|weight| weight.trim().parse().ok()).collect();
    match weights.map(Weights::try_from) {
        Some(Ok(weights)) => Ok(weights),
        _ => refuse!(
            "the weights {} must be three whole numbers of up to 9 digits, as in 1/10/100",
            excerpt(text)
        ),
    }
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "segments" => Ok(Self::default()),
            "cells" => Ok(Self::Cells),
            "threats" => Ok(Self::Threats),
            name => match name.strip_prefix("segments=") {
                Some(weights) => parse_weights(weights).map(Self::Segments),
                None => refuse!(
                    "{} is no heuristic: use segments, segments=1/10/100, cells or threats",
                    excerpt(text)
                ),
            },
        }
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Segments(DEFAULT_WEIGHTS) => f.write_str("segments"),
            Self::Segments([one, two, three]) => write!(f, "segments={one}/{two}/{three}"),
            Self::Cells => f.write_str("cells"),
            Self::Threats => f.write_str("threats"),
        }
    }
}

#[cfg(test)]
mod tests;
