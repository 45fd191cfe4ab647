//! Trains the networks that order the moves, and writes their weights to standard output.

use std::io::{self, Write};

fn main() -> io::Result<()> {
    io::stdout().write_all(&wintable_connect4::solver::train(24_000_000))
}
