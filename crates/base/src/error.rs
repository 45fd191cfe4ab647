//! The one error type: a line for the user, and a kind that picks the exit code.

use std::fmt::{self, Display};
use std::io;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in one line that names the place and the cause.
#[derive(Clone, Debug)]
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
    /// A signal, a timeout or a cancellation stopped the work.
    Interrupted,
    /// The reader of the output went away.
    ClosedPipe,
}

impl Error {
    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// An error of this kind.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        let message = message.to_string();
        Self { kind, message, skippable: false }
    }

    /// A wrong call or bad input.
    pub fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// A sound request that could not be carried out.
    pub fn failure(message: impl Display) -> Self {
        Self::new(ErrorKind::Failure, message)
    }

    /// The input `source` could not be read.
    pub fn reading(source: impl Display, cause: impl Display) -> Self {
        Self::input(format!("cannot read {source}: {cause}"))
    }

    /// The output `target` could not be written.
    pub fn writing(target: impl Display, cause: io::Error) -> Self {
        let kind = match cause.kind() {
            io::ErrorKind::BrokenPipe => ErrorKind::ClosedPipe,
            _ => ErrorKind::Failure,
        };
        Self::new(kind, format!("cannot write {target}: {cause}"))
    }

    /// Puts a place, such as `graphs.g6, line 3`, before the message.
    pub fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Marks the fault of one line or graph, after which the input can still be read.
    #[doc(hidden)]
    pub fn skippable(self) -> Self {
        Self { skippable: true, ..self }
    }

    #[doc(hidden)]
    pub fn is_skippable(&self) -> bool {
        self.skippable
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns an [`ErrorKind::Input`] error with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::input(format!($($message)*)))
    };
}
