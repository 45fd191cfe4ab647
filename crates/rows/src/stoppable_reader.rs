//! Stops the proof checker, which has no time limit of its own, by ending its input.

use std::io::{self, Read};

use wintable_base::workers::Context;

/// A reader of bytes that reports their end as soon as the search is stopped.
pub(crate) struct StoppableReader<'a>(pub &'a [u8], pub &'a Context<'a>);

impl Read for StoppableReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.check().is_ok() { self.0.read(buffer) } else { Ok(0) }
    }
}
