//! The one error type: a line for the user, and a kind that picks the exit code.

use std::fmt::Display;
use std::io;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in one line that names the place and the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    skippable: bool,
}

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A wrong call or bad input.
    Input,
    /// The request was sound but could not be carried out, as when a write fails.
    Failure,
    /// A signal or a timeout stopped the work.
    Interrupted,
    /// The reader of the output went away.
    ClosedPipe,
}

impl Error {
    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        let message = message.to_string();
        Self { kind, message, skippable: false }
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn failure(message: impl Display) -> Self {
        Self::new(ErrorKind::Failure, message)
    }

    pub(crate) fn reading(source: impl Display, cause: impl Display) -> Self {
        Self::input(format!("cannot read {source}: {cause}"))
    }

    pub(crate) fn writing(target: impl Display, cause: io::Error) -> Self {
        let kind = match cause.kind() {
            io::ErrorKind::BrokenPipe => ErrorKind::ClosedPipe,
            _ => ErrorKind::Failure,
        };
        Self::new(kind, format!("cannot write {target}: {cause}"))
    }

    /// Puts a place, such as `graphs.g6, line 3`, before the message.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Marks the fault of one line or graph, after which the input can still be read.
    pub(crate) fn skippable(self) -> Self {
        Self { skippable: true, ..self }
    }

    pub(crate) fn is_skippable(&self) -> bool {
        self.skippable
    }
}

/// Returns an [`ErrorKind::Input`] error with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::error::Error::input(format!($($message)*)))
    };
}
pub(crate) use refuse;
