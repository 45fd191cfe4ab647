//! Finds where a value of Thrift's compact protocol ends, so that it can be copied without being parsed.

use std::io::{self, Read};

const TRUE: u8 = 1;
const FALSE: u8 = 2;
const BYTE: u8 = 3;
const I16: u8 = 4;
const I64: u8 = 6;
const DOUBLE: u8 = 7;
const BINARY: u8 = 8;
const LIST: u8 = 9;
const SET: u8 = 10;
const STRUCT: u8 = 12;

/// The byte that ends a struct.
pub const STOP: u8 = 0;
/// A list's first byte holds its length if that is below this.
const LONG_LIST: u8 = 15;
/// Parquet nests far less deeply.
const DEPTH: u8 = 32;

pub fn damaged() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "it is damaged or cut short")
}

/// The start of a list of so many structs.
pub fn list_header(length: u64) -> Vec<u8> {
    if length < LONG_LIST.into() {
        return vec![(length as u8) << 4 | STRUCT];
    }
    let mut bytes = vec![LONG_LIST << 4 | STRUCT];
    push_number(&mut bytes, length);
    bytes
}

/// Seven bits a byte, the lowest first.
pub fn push_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub struct Copier<R> {
    source: R,
    copy: Vec<u8>,
}

impl<R: Read> Copier<R> {
    pub fn new(source: R) -> Self {
        Self { source, copy: Vec::new() }
    }

    /// The bytes that were passed since the last call.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.copy)
    }

    /// Passes the start of a struct, up to the value of the field with this number.
    pub fn pass_to_field(&mut self, wanted: u64) -> io::Result<()> {
        let mut number = 0;
        loop {
            let kind = self.field_header(&mut number)?.ok_or_else(damaged)?;
            if number == wanted {
                return Ok(());
            }
            self.value(kind, DEPTH)?;
        }
    }

    pub fn pass_struct(&mut self) -> io::Result<()> {
        self.value(STRUCT, DEPTH)
    }

    /// Passes the start of a list, and returns its length and the type of its items.
    pub fn pass_list_header(&mut self) -> io::Result<(u64, u8)> {
        let byte = self.byte()?;
        Ok((if byte >> 4 == LONG_LIST { self.number()? } else { (byte >> 4).into() }, byte & 0xF))
    }

    fn value(&mut self, kind: u8, depth: u8) -> io::Result<()> {
        let depth = depth.checked_sub(1).ok_or_else(damaged)?;
        match kind {
            TRUE | FALSE => Ok(()),
            BYTE => self.bytes(1),
            I16..=I64 => self.number().map(drop),
            DOUBLE => self.bytes(8),
            BINARY => self.number().and_then(|length| self.bytes(length)),
            LIST | SET => match self.pass_list_header()? {
                (length, TRUE | FALSE) => self.bytes(length),
                (length, kind) => (0..length).try_for_each(|_| self.value(kind, depth)),
            },
            STRUCT => {
                while let Some(kind) = self.field_header(&mut 0)? {
                    self.value(kind, depth)?;
                }
                Ok(())
            }
            _ => Err(damaged()),
        }
    }

    /// The next field's type. Its `number` follows from that of the field before.
    fn field_header(&mut self, number: &mut u64) -> io::Result<Option<u8>> {
        let byte = self.byte()?;
        *number = match byte >> 4 {
            _ if byte == STOP => return Ok(None),
            // It is spelt out, with its sign in the lowest bit.
            0 => self.number()? >> 1,
            step => number.saturating_add(step.into()),
        };
        Ok(Some(byte & 0xF))
    }

    fn number(&mut self) -> io::Result<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(damaged())
    }

    fn byte(&mut self) -> io::Result<u8> {
        self.bytes(1).map(|()| self.copy[self.copy.len() - 1])
    }

    fn bytes(&mut self, length: u64) -> io::Result<()> {
        let found = self.source.by_ref().take(length).read_to_end(&mut self.copy)?;
        if found as u64 == length { Ok(()) } else { Err(damaged()) }
    }
}
