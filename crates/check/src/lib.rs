//! Verifies wintable's proofs. It shares no code with the solvers, and trusts nothing in a file.
//!
//! docs/proofs.md in wintable gives the format and the rules.
#![forbid(unsafe_code)]

pub mod col;
pub mod connect4;
mod input;

use std::fmt;
use std::io::Read;

use input::{Input, Result, require};

/// A file begins with its name and its version. This is the first, which the latest contains.
pub const HEADER: &[u8; 8] = b"WTPROOF\x01";
pub const LATEST_VERSION: u8 = 2;
/// The byte that ends a file, in place of a game's.
pub const END: u8 = 0;

/// What a proof has shown. `Display` says it in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    Col(col::Claim),
    Strip(col::StripClaim),
    Connect4(connect4::Claim),
}

impl Claim {
    /// The claim as a JSON object.
    pub fn json(&self) -> String {
        match self {
            Self::Col(claim) => claim.json(),
            Self::Strip(claim) => claim.json(),
            Self::Connect4(claim) => claim.json(),
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Col(claim) => claim.fmt(f),
            Self::Strip(claim) => claim.fmt(f),
            Self::Connect4(claim) => claim.fmt(f),
        }
    }
}

/// Checks a whole file, and hands on each claim once it is verified. An error gives the byte and the cause.
pub fn check(reader: &mut dyn Read, verified: &mut dyn FnMut(Claim)) -> std::result::Result<(), String> {
    let mut input = Input::new(reader);
    check_file(&mut input, verified).map_err(|cause| format!("byte {}: {cause}", input.offset))
}

fn check_file(input: &mut Input, verified: &mut dyn FnMut(Claim)) -> Result<()> {
    let [name @ .., first] = *HEADER;
    for letter in name {
        require!(input.byte()? == letter, "this is no proof: `col prove` and `connect4 prove` write them");
    }
    let found = input.byte()?;
    require!(
        (first..=LATEST_VERSION).contains(&found),
        "the proof has format version {found}, and this checker reads {first} to {LATEST_VERSION}"
    );
    loop {
        match input.byte()? {
            col::GAME => col::check(input, &mut |claim| verified(Claim::Col(claim)))?,
            connect4::GAME => connect4::check(input, &mut |claim| verified(Claim::Connect4(claim)))?,
            col::THEOREM => col::theorem::check(input, verified)?,
            END => break,
            other => return Err(format!("there is no game {other}")),
        }
    }
    require!(input.is_at_end(), "something follows the end of the proof");
    Ok(())
}
