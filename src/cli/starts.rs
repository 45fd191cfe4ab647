//! The flags that say where a game starts.

use std::path::PathBuf;

use crate::col::notation::Start;
use crate::connect4::input::read_board;
use crate::connect4::notation::{parse_moves, play_moves};
use crate::connect4::{Board, Size};
use crate::error::Result;

const START: &str = "Start";

#[derive(Clone, Debug, clap::Args)]
pub(super) struct StateArgs {
    /// The tokens on the graph, such as '{0:1,3:2}'
    #[arg(long, global = true, help_heading = START)]
    pub state: Option<String>,
    /// The tokens as a base-3 code, such as 55
    #[arg(long, global = true, conflicts_with = "state", allow_negative_numbers = true, help_heading = START)]
    pub code: Option<String>,
    /// The last move of --state or --code
    #[arg(long, global = true, value_name = "VERTEX", help_heading = START)]
    pub last: Option<String>,
    /// Moves to play first, such as 0,3
    #[arg(long, global = true, value_name = "MOVES", help_heading = START)]
    pub play: Option<String>,
}

impl StateArgs {
    pub fn start(&self) -> Result<Start> {
        Start::new(self.state.as_deref(), self.code.as_deref(), self.last.as_deref(), self.play.as_deref())
    }
}

#[derive(Clone, Debug, clap::Args)]
pub(super) struct BoardArgs {
    /// The columns played so far, such as 4453; `-` for none
    #[arg(help_heading = START)]
    moves: Option<String>,
    /// Start from the board in FILE (a matrix or a drawing; `-` is standard input), and play MOVES on it
    #[arg(long, value_name = "FILE", help_heading = START)]
    pub board: Option<PathBuf>,
    /// The board, as columns x rows [default: 7x6, or the shape of --board]
    #[arg(long, value_name = "WxH", help_heading = START)]
    pub size: Option<Size>,
    /// Count columns from 0, in what is read and what is printed
    #[arg(long, help_heading = START)]
    pub zero_based: bool,
}

impl BoardArgs {
    /// The board before MOVES, the legal MOVES, and the board after them.
    pub fn read(&self) -> Result<(Board, Vec<usize>, Board)> {
        let moves = parse_moves(self.moves.as_deref().unwrap_or_default(), self.zero_based)?;
        let start = match &self.board {
            Some(path) => read_board(path, self.size)?,
            None => Board::new(self.size.unwrap_or_default()),
        };
        play_moves(start, &moves, self.zero_based).map(|end| (start, moves, end))
    }
}
