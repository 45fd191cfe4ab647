//! Copies a proof from standard input to standard output, in the plain form that the checkers read.

use std::io::{ErrorKind, copy, stdin, stdout};
use std::process::ExitCode;

fn main() -> ExitCode {
    match wintable_pack::unpack(&mut stdin()).and_then(|(mut plain, _)| copy(&mut plain, &mut stdout())) {
        // A checker that has refused the proof reads no further.
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            eprintln!("error: cannot unpack the proof: {cause}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
