//! An opening book: bounds on the scores of early positions, searched in place.
//!
//! ```text
//!   "WTC4BOOK"  version  width  height  deepest ply     a byte each after the name
//!   the positions                                       `listed.rs` in version 1, `ranked.rs` in 2
//!   CRC-32 of all that                                  little-endian
//! ```

mod builder;
mod listed;
mod ranked;
mod ranking;

use std::borrow::Cow;

use wintable_base::{Result, refuse};

pub use self::builder::BookBuilder;
use self::listed::Listed;
use self::ranked::Ranked;
use super::bounds::Bounds;
use crate::{Board, Size};

const NAME: &[u8; 8] = b"WTC4BOOK";
const HEADER_BYTES: usize = NAME.len() + 4;
const CHECKSUM_BYTES: usize = 4;

pub struct Book {
    size: Size,
    deepest_ply: usize,
    layout: Layout,
    bytes: Cow<'static, [u8]>,
}

enum Layout {
    Listed(Listed),
    Ranked(Ranked),
}

impl Book {
    /// Checks the bytes of a book's file.
    pub fn new(bytes: Vec<u8>) -> Result<Self> {
        let (content, checksum) = bytes.split_at(bytes.len().saturating_sub(CHECKSUM_BYTES));
        let is_intact = crc32fast::hash(content).to_le_bytes() == checksum;
        let book = Self::with_header(bytes.into(), is_intact)?;
        let most = Board::win_score(book.size, 0);
        let is_sound = match &book.layout {
            Layout::Listed(listed) => listed.is_sound(book.body(), most),
            Layout::Ranked(ranked) => ranked.is_sound(book.body(), most),
        };
        if !is_sound {
            refuse!("the book is damaged: it holds an impossible score");
        }
        Ok(book)
    }

    /// A book in the program itself, of which no more is read than is asked for.
    pub fn trusted(bytes: &'static [u8]) -> Result<Self> {
        Self::with_header(bytes.into(), true)
    }

    fn with_header(bytes: Cow<'static, [u8]>, is_intact: bool) -> Result<Self> {
        let Some(rest) = bytes.strip_prefix(NAME) else {
            refuse!("this is no opening book: `wintable connect4 book` makes one");
        };
        let &[version, width, height, deepest_ply, _, _, _, _, ..] = rest else {
            refuse!("the book is damaged: it ends too soon");
        };
        if ![listed::VERSION, ranked::VERSION].contains(&version) {
            refuse!("the book has format version {version}, and this program reads versions 1 and 2");
        } else if !is_intact {
            refuse!("the book is damaged: its checksum does not match");
        }
        let (size, deepest_ply) = (Size::new(width.into(), height.into())?, deepest_ply.into());
        let layout = match version {
            listed::VERSION => Some(Layout::Listed(Listed::new(size))),
            _ => Ranked::new(size, deepest_ply).map(Layout::Ranked),
        };
        let Some(layout) = layout else { refuse!("the book is damaged: it cannot reach ply {deepest_ply}") };
        Ok(Self { size, deepest_ply, layout, bytes })
    }

    fn of_body(size: Size, deepest_ply: usize, layout: Layout, body: &[u8]) -> Self {
        let version = if matches!(layout, Layout::Listed(_)) { listed::VERSION } else { ranked::VERSION };
        let header = [version, size.width() as u8, size.height() as u8, deepest_ply as u8];
        let mut bytes = [NAME, &header[..], body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Self { size, deepest_ply, layout, bytes: bytes.into() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What it takes of a budget. The pages of the program's own file are the system's to drop.
    pub fn memory(&self) -> usize {
        if matches!(self.bytes, Cow::Owned(_)) { self.bytes.len() } else { 0 }
    }

    /// Lets look-ups use up to `most_bytes` to go faster, and returns how many they may.
    pub(super) fn use_cache(&mut self, most_bytes: usize) -> usize {
        match &mut self.layout {
            Layout::Listed(_) => 0,
            Layout::Ranked(ranked) => ranked.keep_blocks(self.deepest_ply, most_bytes),
        }
    }

    /// How many positions it holds, up to mirrors.
    pub fn positions(&self) -> usize {
        match &self.layout {
            Layout::Listed(listed) => listed.positions(self.body()),
            Layout::Ranked(_) => Ranked::positions(self.body()),
        }
    }

    pub(super) fn deepest_ply(&self) -> usize {
        self.deepest_ply
    }

    fn body(&self) -> &[u8] {
        &self.bytes[HEADER_BYTES..self.bytes.len() - CHECKSUM_BYTES]
    }

    /// The score of a board of its size, if the book has it exactly or the game is over.
    pub fn score(&self, board: &Board) -> Option<i32> {
        let bounds = Bounds::of_finished(board).unwrap_or_else(|| self.get(board));
        (bounds.lower == bounds.upper).then_some(bounds.lower)
    }

    /// What the book says of a board of its size, whose game is not over.
    pub(super) fn get(&self, board: &Board) -> Bounds {
        let bounds = match &self.layout {
            _ if board.ply() > self.deepest_ply => None,
            Layout::Listed(listed) => listed.get(self.body(), board),
            Layout::Ranked(ranked) => ranked.get(self.body(), board).map(Bounds::exactly),
        };
        bounds.unwrap_or(Bounds::UNKNOWN)
    }
}
