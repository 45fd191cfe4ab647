//! Trains the networks that order the moves, and writes their weights to standard output.
//!
//! An argument is the number of positions to train on, for a trial run.

use std::error::Error;
use std::io::{self, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let positions = std::env::args().nth(1).map_or(Ok(24_000_000), |word| word.parse())?;
    Ok(io::stdout().write_all(&wintable_connect4::solver::train(positions))?)
}
