//! Stops the proof checker, which has no time limit of its own, by ending its input.

use std::io::{self, Read};

use wintable_base::workers::Context;
use wintable_base::{Error, Result};

/// A reader that reports its end as soon as the search is stopped, or the bytes cannot be had.
pub(crate) struct StoppableReader<'a, R> {
    bytes: R,
    context: &'a Context<'a>,
    failure: Option<io::Error>,
}

impl<'a, R: Read> StoppableReader<'a, R> {
    pub fn new(bytes: R, context: &'a Context) -> Self {
        Self { bytes, context, failure: None }
    }

    /// What the checker has found, unless its input was cut short.
    pub fn conclude<T>(self, verdict: std::result::Result<T, String>) -> Result<T> {
        if let Some(cause) = self.failure {
            return Err(failure(cause, self.context));
        }
        self.context.check()?;
        verdict.map_err(|cause| Error::failure(format!("the proof is rejected at {cause}; please report it")))
    }
}

/// The error for a proof that could not be read or written.
pub(crate) fn failure(cause: io::Error, context: &Context) -> Error {
    match context.check() {
        Ok(()) => cause.downcast().unwrap_or_else(wintable_pack::disk_error),
        Err(stopped) => stopped.into(),
    }
}

impl<R: Read> Read for StoppableReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.context.check().is_err() {
            return Ok(0);
        }
        Ok(self.bytes.read(buffer).map_err(|cause| self.failure = Some(cause)).unwrap_or(0))
    }
}
