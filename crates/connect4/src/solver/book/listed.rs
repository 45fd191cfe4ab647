//! Version 1 of a book: any positions, each with its code and its least and greatest score, sorted by code.
//!
//! A code is big-endian, in as few bytes as hold a board. It has the tokens of the player to move,
//! and a bit above the top token of each column; of two mirror images, the smaller code is stored.

use std::cmp::Ordering;

use super::Bounds;
use crate::{BitLayout, Bitboard, Board, Size};

pub(super) const VERSION: u8 = 1;

pub(super) fn code(board: &Board) -> u128 {
    let bottom = board.size().bottom_row();
    let code = |board: &Board| board.bits(board.to_move()) | (board.occupied() + bottom);
    code(board).min(code(&board.mirrored()))
}

pub(super) struct Listed {
    code_bytes: usize,
}

impl Listed {
    pub fn new(size: Size) -> Self {
        Self { code_bytes: (size.width() * size.stride()).div_ceil(8) }
    }

    pub fn record_bytes(&self) -> usize {
        self.code_bytes + 2
    }

    pub fn positions(&self, body: &[u8]) -> usize {
        body.len() / self.record_bytes()
    }

    /// The `entries` are in the order of their codes.
    pub fn write(&self, entries: impl Iterator<Item = (u128, Bounds)>) -> Vec<u8> {
        let mut body = Vec::new();
        for (code, Bounds { lower, upper }) in entries {
            body.extend(&code.to_be_bytes()[16 - self.code_bytes..]);
            body.extend([lower as u8, upper as u8]);
        }
        body
    }

    /// Whether all records are whole, and have no score further than `most` from 0.
    pub fn is_sound(&self, body: &[u8], most: i32) -> bool {
        let is_possible = |Bounds { lower, upper }| [-most, lower, upper, most].is_sorted();
        let mut records = body.chunks(self.record_bytes());
        records.all(|record| record.len() == self.record_bytes() && is_possible(bounds_of(record)))
    }

    pub fn get(&self, body: &[u8], board: &Board) -> Option<Bounds> {
        let code = &code(board).to_be_bytes()[16 - self.code_bytes..];
        let mut candidates = 0..self.positions(body);
        while !candidates.is_empty() {
            let middle = candidates.start.midpoint(candidates.end);
            let record = &body[middle * self.record_bytes()..][..self.record_bytes()];
            match record[..code.len()].cmp(code) {
                Ordering::Less => candidates.start = middle + 1,
                Ordering::Equal => return Some(bounds_of(record)),
                Ordering::Greater => candidates.end = middle,
            }
        }
        None
    }
}

fn bounds_of(record: &[u8]) -> Bounds {
    let signed = |from_end: usize| i32::from(record[record.len() - from_end].cast_signed());
    Bounds { lower: signed(2), upper: signed(1) }
}
