//! A reader of bytes that are made a portion at a time.

use std::io::{self, Read};

/// The function appends the next portion, and returns whether any may follow.
pub struct Portions<F> {
    make: F,
    portion: Vec<u8>,
    taken: usize,
    /// The bytes before a failure are read first, so that the claims among them count.
    goes_on: io::Result<bool>,
}

impl<F: FnMut(&mut Vec<u8>) -> io::Result<bool>> Portions<F> {
    pub fn new(make: F) -> Self {
        Self { make, portion: Vec::new(), taken: 0, goes_on: Ok(true) }
    }
}

impl<F: FnMut(&mut Vec<u8>) -> io::Result<bool>> Read for Portions<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.taken == self.portion.len() {
            if !std::mem::replace(&mut self.goes_on, Ok(false))? {
                return Ok(0);
            }
            self.portion.clear();
            self.taken = 0;
            self.goes_on = (self.make)(&mut self.portion);
        }
        (&self.portion[self.taken..]).read(buffer).inspect(|count| self.taken += count)
    }
}
