//! How a game ends.

use std::fmt;

use wintable_base::Player;

/// The result of a game: a win for one player, or a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player makes a line of four.
    Win(Player),
    /// The board fills up without a line of four.
    Draw,
}

impl Outcome {
    /// The outcome that `score` means when `to_move` is to move.
    pub fn of_score(score: i32, to_move: Player) -> Self {
        match score {
            1.. => Self::Win(to_move),
            0 => Self::Draw,
            _ => Self::Win(to_move.other()),
        }
    }

    /// `P1`, `P2` or `draw`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Win(player) => player.name(),
            Self::Draw => "draw",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
