//! Version 2 of a book: the exact score of every position up to its ply, in the order of `ranking.rs`.
//!
//! ```text
//!   the number of positions     up to mirrors
//!   where each block ends       one for each shape, counted from the first block
//!   the blocks                  a signed byte for each colouring, compressed with DEFLATE
//! ```
//!
//! The numbers have four bytes, little-endian. A shape whose mirror image comes earlier has an empty
//! block. A colouring that is never looked up has whatever score compresses well.

use std::cell::RefCell;
use std::io::Write;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use flate2::write::DeflateEncoder;
use flate2::{Compression, Decompress, FlushDecompress};

use super::ranking::{Rank, Ranking};
use crate::{Board, Size};

pub(super) const VERSION: u8 = 2;
const NUMBER_BYTES: usize = 4;
/// What the allocator adds to an inflated block.
const BLOCK_OVERHEAD: usize = 32;

thread_local! {
    /// Making one takes longer than a look-up.
    static INFLATER: RefCell<Decompress> = RefCell::new(Decompress::new(false));
}

/// A block's scores, once they have been inflated and if there was room to keep them.
type Inflated = OnceLock<Option<Box<[u8]>>>;

pub(super) struct Ranked {
    ranking: Ranking,
    /// By shape; empty unless there is room for it.
    inflated: Vec<Inflated>,
    /// The bytes that more inflated blocks may take.
    room: AtomicUsize,
}

impl Ranked {
    pub fn new(size: Size, deepest_ply: usize) -> Option<Self> {
        let ranking = Ranking::new(size, deepest_ply)?;
        Some(Self { ranking, inflated: Vec::new(), room: AtomicUsize::new(0) })
    }

    /// Keeps inflated blocks in up to `most_bytes`, since inflating takes a hundred times as long as the rest
    /// of a look-up. Returns how many of the bytes it may use.
    pub fn keep_blocks(&mut self, deepest_ply: usize, most_bytes: usize) -> usize {
        let shapes = self.ranking.shapes();
        let Some(room) = most_bytes.checked_sub(shapes * size_of::<Inflated>()) else { return 0 };
        let useful = shapes.saturating_mul(self.ranking.colourings(deepest_ply) + BLOCK_OVERHEAD);
        (self.inflated, self.room) = (vec![OnceLock::new(); shapes], room.min(useful).into());
        size_of_val(&*self.inflated) + room.min(useful)
    }

    pub fn positions(body: &[u8]) -> usize {
        number(body, 0).unwrap_or_default()
    }

    /// `None` if that takes more than `most_bytes`. The `scores` are of all positions up to mirrors.
    pub fn write(&self, scores: impl Iterator<Item = (Board, i32)>, most_bytes: usize) -> Option<Vec<u8>> {
        let (ranking, mut positions) = (&self.ranking, 0u32);
        let mut shapes =
            vec![Vec::new(); Some(ranking.shapes()).filter(|shapes| shapes * NUMBER_BYTES < most_bytes)?];
        for (board, score) in scores {
            let Rank { shape, colouring } = ranking.rank(&board);
            // Wins at once are the most frequent score, and stand in for colourings that no game reaches.
            shapes[shape]
                .resize(ranking.colourings(board.ply()), Board::win_score(board.size(), board.ply()) as u8);
            if board.result().is_none() {
                shapes[shape][colouring] = score as u8;
            }
            positions += 1;
        }
        let (mut body, mut blocks) = (positions.to_le_bytes().to_vec(), Vec::new());
        for (shape, mut scores) in shapes.into_iter().enumerate() {
            scores.resize(ranking.colourings_of_shape(shape), 0);
            if !scores.is_empty() {
                let mut encoder = DeflateEncoder::new(&mut blocks, Compression::best());
                encoder.write_all(&scores).and_then(|()| encoder.try_finish()).ok()?;
            }
            body.extend(u32::try_from(blocks.len()).ok()?.to_le_bytes());
        }
        body.extend(blocks);
        (body.len() <= most_bytes).then_some(body)
    }

    /// Whether all blocks are whole, and have no score further than `most` from 0.
    pub fn is_sound(&self, body: &[u8], most: i32) -> bool {
        (0..self.ranking.shapes()).all(|shape| {
            let is_possible =
                |scores: Vec<u8>| scores.iter().all(|score| i32::from(score.cast_signed()).abs() <= most);
            self.scores(body, shape, self.ranking.colourings_of_shape(shape)).is_some_and(is_possible)
        })
    }

    pub fn get(&self, body: &[u8], board: &Board) -> Option<i32> {
        let Rank { shape, colouring } = self.ranking.rank(board);
        let inflate = || {
            let count = self.ranking.colourings(board.ply());
            self.room.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(count + BLOCK_OVERHEAD)).ok()?;
            self.scores(body, shape, count).map(Box::from)
        };
        let score = match self.inflated.get(shape).and_then(|block| block.get_or_init(inflate).as_ref()) {
            Some(scores) => scores[colouring],
            None => self.scores(body, shape, colouring + 1)?[colouring],
        };
        Some(score.cast_signed().into())
    }

    /// The first `count` scores of a shape.
    fn scores(&self, body: &[u8], shape: usize, count: usize) -> Option<Vec<u8>> {
        let blocks = body.get((1 + self.ranking.shapes()).checked_mul(NUMBER_BYTES)?..)?;
        let start = if shape == 0 { 0 } else { number(body, shape)? };
        let (block, mut scores) = (blocks.get(start..number(body, shape + 1)?)?, vec![0; count]);
        let written = INFLATER.with_borrow_mut(|inflater| {
            inflater.reset(false);
            let _ = inflater.decompress(block, &mut scores, FlushDecompress::None);
            inflater.total_out()
        });
        (written == count as u64).then_some(scores)
    }
}

fn number(body: &[u8], index: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*body.get(index * NUMBER_BYTES..)?.first_chunk()?) as usize)
}
