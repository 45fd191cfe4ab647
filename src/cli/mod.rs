//! The command line: flags become requests here, and no game logic lives here.

mod families;
mod input;

use std::process::ExitCode;

/// Runs the `wintable` command with this process's arguments.
pub fn main() -> ExitCode {
    ExitCode::SUCCESS
}
