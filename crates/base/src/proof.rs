//! How the provers of both games write the numbers of a proof. The checker has its own reader.

/// The bytes that begin a section about Col, and each kind of its steps.
pub mod col {
    pub const GAME: u8 = 1;

    pub const END: u8 = 0;
    pub const SUM: u8 = 1;
    pub const ALL: u8 = 2;
    pub const MAP: u8 = 3;
    pub const FORK: u8 = 4;
    pub const PAIRING: u8 = 5;
    pub const CLAIM: u8 = 6;
    pub const FORGET: u8 = 7;

    /// The bytes before the steps of a section: the game, and a graph on `n` vertices.
    pub fn start<I: Iterator<Item = usize>>(n: usize, neighbours: impl Fn(usize) -> I) -> Vec<u8> {
        let mut bytes = vec![GAME];
        super::write_number(&mut bytes, n as u64);
        (0..n).for_each(|v| super::write_set(&mut bytes, neighbours(v).filter(|&u| u < v), v));
        bytes
    }
}

/// Seven bits to a byte, the lowest first, and the top bit set if more follow.
#[inline]
pub fn write_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 128 {
        bytes.push(number as u8 | 128);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// 0, -1, 1, -2, ... are written 0, 1, 2, 3, ...
#[inline]
pub fn write_signed(bytes: &mut Vec<u8>, number: i64) {
    write_number(bytes, (number << 1 ^ number >> 63) as u64);
}

/// A set of vertices below `below`, with a bit for each.
pub fn write_set(bytes: &mut Vec<u8>, vertices: impl Iterator<Item = usize>, below: usize) {
    let start = bytes.len();
    bytes.resize(start + below.div_ceil(8), 0);
    vertices.for_each(|v| bytes[start + v / 8] |= 1 << (v % 8));
}

/// The number that [`write_number`] wrote at the start of `bytes`.
#[inline]
pub fn read_number(bytes: impl Iterator<Item = u8>) -> Option<u64> {
    let mut number = 0;
    for (place, byte) in bytes.take(9).enumerate() {
        number |= u64::from(byte & 0x7f) << (7 * place);
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}
