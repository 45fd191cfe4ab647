//! The two players of either game.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result, refuse};

/// One of the two players. `P1` moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub enum Player {
    /// The player who starts.
    P1,
    /// The player who replies.
    P2,
}

impl Player {
    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::P1 => Self::P2,
            Self::P2 => Self::P1,
        }
    }

    /// Who is to move after `count` moves from the start.
    pub fn after_moves(count: usize) -> Self {
        [Self::P1, Self::P2][count % 2]
    }

    /// `P1` or `P2`.
    pub fn name(self) -> &'static str {
        match self {
            Self::P1 => "P1",
            Self::P2 => "P2",
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_uppercase().as_str() {
            "P1" | "1" => Ok(Self::P1),
            "P2" | "2" => Ok(Self::P2),
            _ => refuse!("'{text}' is no player: use P1 or P2"),
        }
    }
}
