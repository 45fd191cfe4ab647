//! The numbers that a proof is made of.

use std::io::Read;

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
    reader: &'a mut dyn Read,
    /// The next bytes, the first of them last.
    ahead: Vec<u8>,
    /// How many bytes have been read.
    pub offset: u64,
}

impl<'a> Input<'a> {
    pub fn new(reader: &'a mut dyn Read) -> Self {
        Self { reader, ahead: Vec::new(), offset: 0 }
    }

    #[inline(always)]
    pub fn byte(&mut self) -> Result<u8> {
        let byte = match self.ahead.pop() {
            Some(byte) => byte,
            None => self.read_on()?.ok_or("the file ends too soon")?,
        };
        self.offset += 1;
        Ok(byte)
    }

    #[cold]
    fn read_on(&mut self) -> Result<Option<u8>> {
        let mut buffer = [0; 4096];
        let count = self.reader.read(&mut buffer).map_err(|cause| cause.to_string())?;
        self.ahead.extend(buffer[..count].iter().rev());
        Ok(self.ahead.pop())
    }

    pub fn is_at_end(&mut self) -> bool {
        self.ahead.is_empty() && self.read_on() == Ok(None)
    }

    /// A number of up to 63 bits: seven to a byte, the lowest first, and the top bit set if more follow.
    #[inline(always)]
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
    #[inline(always)]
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

    /// The index of one of so many `earlier` steps, counted back from the last. So no step can rest on itself.
    pub fn step(&mut self, earlier: usize) -> Result<usize> {
        Ok(earlier - self.below(earlier, "a reference to a step")? - 1)
    }
}
