//! Copies a proof from standard input to standard output, in the plain form that the checkers read.

use std::io::{copy, stdin, stdout};
use std::process::ExitCode;

fn main() -> ExitCode {
    let copied =
        wintable_pack::unpack(&mut stdin()).and_then(|(mut plain, _)| copy(&mut plain, &mut stdout()));
    copied
        .inspect_err(|cause| eprintln!("cannot unpack: {cause}"))
        .map_or(ExitCode::FAILURE, |_| ExitCode::SUCCESS)
}
