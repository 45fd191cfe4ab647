//! The checker's rules for theorems, against docs/theorem-rules.md and against plain play.
//!
//! A fault in an induction proves false things about all long members, where no table would show it. So
//! these tests have their own reader and rules, and use the checker only through the bytes of a file.

mod claims;
mod expand;
mod format;
mod instances;
mod planted;
mod play;
mod random_lemmas;
mod refusals;
mod samples;

use wintable_check::{Claim, END, HEADER};

/// What the checker says to a file with this one section.
fn check(section: &[u8]) -> Result<Vec<Claim>, String> {
    let (file, mut claims) = ([HEADER, section, &[END]].concat(), Vec::new());
    wintable_check::check(&mut &file[..], &mut |claim| claims.push(claim)).map(|()| claims)
}
