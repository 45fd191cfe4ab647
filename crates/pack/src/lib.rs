//! What lies between the provers and the checker: a proof on the disk while it grows, the last use of each
//! fact, and the packed form of a file. docs/packed-proofs.md in wintable describes them.
//!
//! None of it is trusted. The checker verifies what comes out, so a fault here can only get a proof refused.

mod codec;
mod file;
mod log;
mod portions;
mod section;
#[cfg(test)]
mod tests;
mod uses;

pub use self::file::{HEADER, check, check_sections, check_sections_beside, unpack, write_plain};
pub use self::log::Log;
pub use self::section::{Claim, Section};
pub use self::uses::Uses;

/// The error for the user when the steps of a proof cannot be kept or read.
pub fn disk_error(cause: std::io::Error) -> wintable_base::Error {
    wintable_base::Error::writing(
        "the steps of a proof, beside the output or else in the temporary folder",
        cause,
    )
}

fn invalid(cause: &str) -> std::io::Error {
    std::io::Error::new(std::io::ErrorKind::InvalidData, cause)
}
