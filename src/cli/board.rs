//! The flags that say where a game of Connect 4 starts.

use std::path::PathBuf;

use wintable_base::{Notices, Player, Result};
use wintable_connect4::notation::{parse_moves, play_moves};
use wintable_connect4::{Bitboard, Board, Size};
use wintable_input::boards::{BoardOptions, lettered_moves, read_board, retrace};

const START: &str = crate::request::ColStart::HEADING;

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
    /// The symbols of P1 and of P2 in the file of --board, such as Y,R
    #[arg(long, value_name = "P1,P2", value_delimiter = ',', requires = "board", allow_hyphen_values = true, help_heading = START)]
    symbols: Vec<String>,
    /// Count columns from 0, in what is read and what is printed
    #[arg(long, help_heading = START)]
    pub zero_based: bool,
}

impl BoardArgs {
    /// The board before MOVES. If it is `unchecked`, no legal game need reach it.
    pub fn start(&self, unchecked: bool, notices: &Notices) -> Result<Board> {
        let options = BoardOptions { size: self.size, symbols: &self.symbols, unchecked };
        match &self.board {
            Some(path) => read_board(path, options, notices),
            None => Ok(Board::new(self.size.unwrap_or_default())),
        }
    }

    /// The board before MOVES, the legal MOVES, and the board after them.
    pub fn read(&self, notices: &Notices) -> Result<(Board, Vec<usize>, Board)> {
        let (start, typed) = (self.start(false, notices)?, self.moves.as_deref().unwrap_or_default());
        // On a wider board, `a` is column 10.
        let moves = match lettered_moves(typed, &start).filter(|_| start.size().width() < 10) {
            Some(moves) => {
                notices.tell("the columns are letters, and a is the first");
                moves
            }
            None => parse_moves(typed, self.zero_based)?,
        };
        play_moves(start, &moves, self.zero_based).map(|end| (start, moves, end))
    }

    /// The board after MOVES, and moves that reach it from the empty one.
    pub fn read_game(&self, notices: &Notices) -> Result<(Vec<usize>, Board)> {
        let (start, played, board) = self.read(notices)?;
        let (to_start, _) = retrace(start.size(), [Player::P1, Player::P2].map(|player| start.bits(player)))?;
        Ok(([parse_moves(&to_start, false)?, played].concat(), board))
    }
}
