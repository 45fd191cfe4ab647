//! The numbers that a proof is made of.

use std::io::{BufReader, Bytes, Read};

/// Why a proof is wrong or unreadable.
pub(crate) type Result<T> = std::result::Result<T, String>;

/// Rejects the proof, with this cause, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)*) => {
        if !$condition {
            return Err(format!($($cause)*));
        }
    };
}
pub(crate) use require;

pub(crate) struct Input<'a> {
    bytes: Bytes<BufReader<&'a mut dyn Read>>,
    /// How many bytes have been read.
    pub offset: u64,
}

impl<'a> Input<'a> {
    pub fn new(reader: &'a mut dyn Read) -> Self {
        Self { bytes: BufReader::new(reader).bytes(), offset: 0 }
    }

    pub fn byte(&mut self) -> Result<u8> {
        let byte = self.bytes.next().ok_or("the file ends too soon")?.map_err(|cause| cause.to_string())?;
        self.offset += 1;
        Ok(byte)
    }

    pub fn is_at_end(&mut self) -> bool {
        self.bytes.next().is_none()
    }

    /// A number of up to 63 bits: seven to a byte, the lowest first, and the top bit set if more follow.
    pub fn number(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 127) << shift;
            if byte < 128 {
                return Ok(number);
            }
        }
        Err("a number is too long".into())
    }

    /// A number from 0 to `limit - 1`.
    pub fn below(&mut self, limit: usize, what: &str) -> Result<usize> {
        let number = self.number()?;
        require!(number < limit as u64, "{what} is out of range");
        Ok(number as usize)
    }

    /// The numbers below `count`, in any order.
    pub fn permutation(&mut self, count: usize) -> Result<Vec<usize>> {
        let (mut order, mut is_taken) = (Vec::new(), vec![false; count]);
        for _ in 0..count {
            let v = self.below(count, "a vertex")?;
            require!(!std::mem::replace(&mut is_taken[v], true), "vertex {v} is used twice");
            order.push(v);
        }
        Ok(order)
    }

    /// A number with a sign: 0, -1, 1, -2, ... are written 0, 1, 2, 3, ...
    pub fn signed(&mut self) -> Result<i64> {
        let number = self.number()? as i64;
        Ok(number >> 1 ^ -(number & 1))
    }

    /// One of the `earlier` steps, counted back from the last. So no step can rest on itself.
    pub fn step<'s, T>(&mut self, earlier: &'s [T]) -> Result<&'s T> {
        Ok(&earlier[earlier.len() - self.below(earlier.len(), "a reference to a step")? - 1])
    }
}
