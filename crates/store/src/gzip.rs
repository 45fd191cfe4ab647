//! gzip (RFC 1952) from blocks that are compressed apart, as pigz does it.

use std::io::{self, Write};

use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

/// Long enough that starting afresh costs about 1% of the file's size.
pub const BLOCK_BYTES: usize = 1 << 18;

/// Deflate, with no name, time or operating system.
const HEADER: [u8; 10] = [0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 0xFF];
/// An empty deflate block that is marked as the last.
const LAST_BLOCK: [u8; 2] = [3, 0];

/// Compressed text that ends on a whole byte and refers to nothing before it, so that any other can follow.
pub struct Block {
    bytes: Vec<u8>,
    crc: Crc,
}

impl Block {
    pub fn of(text: &[u8]) -> io::Result<Self> {
        let mut deflate = DeflateEncoder::new(Vec::new(), Compression::default());
        deflate.write_all(text)?;
        deflate.flush()?;
        Ok(Self { bytes: std::mem::take(deflate.get_mut()), crc: crc_of(text) })
    }
}

/// Joins blocks into one member, since some readers stop after the first.
#[derive(Default)]
pub struct Stream {
    has_header: bool,
    crc: Crc,
}

impl Stream {
    /// The next bytes of the file.
    pub fn append(&mut self, block: Block) -> Vec<u8> {
        self.crc.combine(&block.crc);
        self.after_header(block.bytes)
    }

    /// The last bytes of the file.
    pub fn finish(mut self) -> Vec<u8> {
        self.after_header([&LAST_BLOCK[..], &trailer(&self.crc)].concat())
    }

    fn after_header(&mut self, bytes: Vec<u8>) -> Vec<u8> {
        if std::mem::replace(&mut self.has_header, true) { bytes } else { [&HEADER[..], &bytes].concat() }
    }
}

/// Makes a whole member of each of many texts. Setting a compressor up takes longer than a short text does.
pub struct Members(DeflateEncoder<Vec<u8>>);

impl Members {
    pub fn new(level: u32) -> Self {
        Self(DeflateEncoder::new(HEADER.into(), Compression::new(level)))
    }

    pub fn of(&mut self, text: &[u8]) -> io::Result<Vec<u8>> {
        self.0.write_all(text)?;
        let mut member = self.0.reset(HEADER.into())?;
        member.extend(trailer(&crc_of(text)));
        Ok(member)
    }
}

fn crc_of(text: &[u8]) -> Crc {
    let mut crc = Crc::new();
    crc.update(text);
    crc
}

/// The CRC, and the length modulo 2^32.
fn trailer(crc: &Crc) -> Vec<u8> {
    [crc.sum().to_le_bytes(), crc.amount().to_le_bytes()].concat()
}
