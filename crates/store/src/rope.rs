//! Text in shared pieces. The one thread that saves and writes all rows would otherwise spend most of its time
//! on copying them.

use std::io::{self, IoSlice, Write};
use std::sync::Arc;

/// Shorter pieces are joined, since each costs an allocation and perhaps a system call.
pub(super) const SHORT_PIECE: usize = 1 << 12;

pub(super) type Piece = Arc<Vec<u8>>;

#[derive(Clone, Debug, Default)]
pub struct Rope {
    pieces: Vec<Piece>,
    length: usize,
}

impl From<Vec<u8>> for Rope {
    fn from(text: Vec<u8>) -> Self {
        Self { length: text.len(), pieces: if text.is_empty() { Vec::new() } else { vec![Arc::new(text)] } }
    }
}

impl Rope {
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn append(&mut self, other: Self) {
        self.length += other.length;
        for piece in other.pieces {
            match self.pieces.last_mut().filter(|last| last.len() + piece.len() <= SHORT_PIECE) {
                Some(last) => Arc::make_mut(last).extend_from_slice(&piece),
                None => self.pieces.push(piece),
            }
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        self.pieces.iter().map(|piece| &piece[..])
    }

    pub(super) fn into_pieces(self) -> Vec<Piece> {
        self.pieces
    }

    /// With few system calls, where the system takes many pieces at once.
    pub fn write_to(&self, target: &mut impl Write) -> io::Result<()> {
        let mut slices: Vec<_> = self.pieces().map(IoSlice::new).collect();
        let mut rest = &mut slices[..];
        while !rest.is_empty() {
            match target.write_vectored(rest) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => IoSlice::advance_slices(&mut rest, count),
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(cause),
            }
        }
        Ok(())
    }

    pub fn to_vec(&self) -> Vec<u8> {
        self.pieces().flatten().copied().collect()
    }
}
