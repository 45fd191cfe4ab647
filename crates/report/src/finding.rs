//! A result in plain words.

use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Finding {
    pub topic: String,
    /// What the top of the page says: the result, what it was found on, and how.
    pub answer: String,
    pub range: String,
    pub basis: Basis,
    /// All that in full sentences, for its own place on the page and for the command's output.
    pub text: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Basis {
    /// The checker has verified every answer in the range.
    Proved,
    /// The same, for a range that has no end and no gap.
    ProvedForAll,
    Searched,
    /// The page shows a counterexample, or the table has one.
    Refuted,
    /// A count of games or of work, which is nothing to prove.
    Measured,
}

impl Basis {
    pub fn proved_if(is_proved: bool) -> Self {
        if is_proved { Self::Proved } else { Self::Searched }
    }
}
