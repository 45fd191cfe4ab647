//! The winners of Connect 4 positions.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use wintable_base::Result;
use wintable_connect4::notation::{ZERO_BASED, parse_moves, play_moves, says_zero_based};
use wintable_connect4::{Bitboard, Board, Size};

use super::{Tally, Verdict};
use crate::origin::Origin;
use crate::source::{Dataset, StoredRow};

/// How many of the shallowest positions are kept, up to mirrors: enough for ply 9 of 7x6.
const KEPT: usize = 420_000;

#[derive(Default)]
pub struct Positions {
    kept: BTreeMap<Key, Solved>,
    /// Whether some positions did not fit.
    pub cut: bool,
    /// For each size and ply, the counts of the table that knows most about it.
    pub plies: BTreeMap<(Size, u64), Ply>,
    /// For each size and ply, all the tables that have some of it.
    origins: BTreeMap<(Size, u64), Origin>,
}

/// The ply, the size, and bytes that only a board and its mirror image share.
type Key = (u8, Size, [u8; 16]);

pub struct Solved {
    /// Columns, from 0, that reach the position or its mirror image.
    pub moves: Box<[u8]>,
    pub verdict: Verdict,
    pub plies_to_end: Option<u8>,
    /// Whether all that is known of it is from tables with proofs.
    pub is_proved: bool,
    pub is_winner_proved: bool,
}

pub struct Ply {
    pub tally: Tally,
    pub label: String,
    pub origin: Origin,
}

fn key(board: &Board) -> Key {
    (board.ply() as u8, board.size(), board.key_up_to_mirrors().to_be_bytes())
}

impl Positions {
    pub(super) fn read(&mut self, dataset: &Dataset) -> Result<()> {
        let mut plies = BTreeMap::<_, Tally>::new();
        dataset.each_row(|row| {
            let (size, ply) = (row.required("board_size")?, row.required::<u8>("ply")?);
            *plies.entry((size, ply.into())).or_default() += Tally::of_row(row)?;
            let too_deep = self.cut && self.kept.last_key_value().is_some_and(|(last, _)| ply > last.0);
            if row.has("moves") && row.has("winner") && !too_deep {
                self.learn(size, row, dataset.first().is_proved())
            } else {
                Ok(())
            }
        })?;
        for (key, tally) in plies.into_iter().filter(|(_, tally)| tally.total() > 0) {
            self.origins.entry(key).or_default().include(&dataset.origin());
            if self.plies.get(&key).is_none_or(|known| known.tally.or_fuller(tally) != known.tally) {
                self.plies.insert(key, Ply { tally, label: dataset.label(), origin: dataset.origin() });
            }
        }
        Ok(())
    }

    fn learn(&mut self, size: Size, row: &StoredRow, is_proved: bool) -> Result<()> {
        let moves = parse_moves(row.text("moves"), says_zero_based(row.text(ZERO_BASED)))?;
        let board = play_moves(Board::new(size), &moves, false)?;
        let solved = self.kept.entry(key(&board)).or_insert_with(|| Solved {
            moves: moves.iter().map(|&column| column as u8).collect(),
            verdict: Verdict::Unknown,
            plies_to_end: None,
            is_proved: false,
            is_winner_proved: false,
        });
        let (verdict, length) = (row.required("winner")?, row.optional("plies_to_end")?);
        let covers_the_rest =
            verdict != Verdict::Unknown && (length.is_some() || solved.plies_to_end.is_none());
        let adds_a_length = length.is_some() && solved.plies_to_end.is_none();
        solved.is_proved = is_proved && covers_the_rest || solved.is_proved && !adds_a_length;
        solved.is_winner_proved |= is_proved && verdict != Verdict::Unknown;
        solved.verdict.learn(verdict)?;
        solved.plies_to_end = length.or(solved.plies_to_end);
        if self.kept.len() > KEPT {
            self.kept.pop_last();
            self.cut = true;
        }
        Ok(())
    }

    pub fn origin(&self, size: Size, plies: RangeInclusive<u64>) -> Origin {
        self.origins.range((size, *plies.start())..=(size, *plies.end())).map(|(_, origin)| origin).collect()
    }

    /// The tables' row of this position or its mirror image.
    pub fn get(&self, board: &Board) -> Option<&Solved> {
        self.kept.get(&key(board))
    }

    /// The position after these columns, if they are legal and a table has it.
    pub fn after(&self, size: Size, moves: &[usize]) -> Option<&Solved> {
        self.get(&play_moves(Board::new(size), moves, false).ok()?)
    }

    /// The kept positions, shallowest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Size, &Solved)> {
        self.kept.iter().map(|(key, solved)| (key.1, solved))
    }
}
