//! Trains the network that orders the Col solver's moves, and writes its weights:
//!
//! ```sh
//! cargo run --release -p wintable-col --features training --example train -- crates/col/src/solver/network/weights.bin
//! ```
//!
//! A number after the file is the percentage of the graphs to train on, for a trial run.

use std::fs::File;
use std::io::Write;

use wintable_base::{Error, Notices, Result};

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).ok_or_else(|| Error::input("name the file for the weights"))?;
    let percent = std::env::args().nth(2).map_or(Ok(100), |word| word.parse());
    let percent = percent.map_err(|_| Error::input("the percentage must be a whole number"))?;
    let failed = |cause| Error::writing(path.display(), cause);
    // A file that cannot be written should not come to light only after the training.
    let mut file = File::options().write(true).create(true).truncate(false).open(&path).map_err(failed)?;
    let weights = wintable_col::solver::train(percent, &Notices::to(|line| eprintln!("{line}")));
    file.set_len(0).and_then(|()| file.write_all(&weights)).map_err(failed)
}
