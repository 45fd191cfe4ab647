//! Figures made of the games' own drawings.

use super::WIDTH;
use crate::col::{self, Position};
use crate::connect4::{self, Board, Size};
use crate::error::Result;
use crate::picture::{Picture, shelve};
use crate::report::facts::Verdict;
use crate::{Graph, Player};

/// A game of Col with a frame for each move. Fails if a move is illegal.
pub(crate) fn game(graph: &Graph, moves: &[usize], description: &str) -> Result<String> {
    let mut position = Position::new(graph);
    let mut frames = Vec::new();
    for (index, &vertex) in moves.iter().enumerate() {
        let caption = Picture::caption(&format!("{}. {} takes {vertex}", index + 1, position.to_move()));
        position.play(vertex)?;
        let tokens: Vec<_> = position.tokens().collect();
        frames.push(col::drawing::picture(graph, &tokens, &[vertex]).above(&caption));
    }
    let sizes: Vec<_> = frames.iter().map(|frame| (frame.width + 20.0, frame.height + 10.0)).collect();
    let mut sheet = Picture::default();
    for (corner, frame) in shelve(&sizes, f64::from(WIDTH) + 160.0).into_iter().zip(&frames) {
        sheet.place(corner, frame);
    }
    Ok(sheet.above(&Picture::legend(Some("the last move"))).document(description))
}

/// The empty board with each column's winner above it, and a ring where P1 can start and win.
pub(crate) fn first_moves(size: Size, verdicts: &[Option<Verdict>], description: &str) -> String {
    let label = |verdict: &Option<Verdict>| match verdict {
        Some(Verdict::Unknown) => "?".to_owned(),
        _ => verdict.map_or("", Verdict::name).to_owned(),
    };
    let labels: Vec<_> = verdicts.iter().map(label).collect();
    let winning: Vec<_> =
        (0..verdicts.len()).filter(|&column| verdicts[column] == Some(Verdict::P1)).collect();
    let board = connect4::drawing::picture(&Board::new(size), &labels, &winning, false);
    let ringed = if winning.is_empty() { String::new() } else { format!("; ringed: {} wins", Player::P1) };
    let titled = Picture::caption("winner after this first move").above(&board);
    titled.above(&Picture::caption(&format!("column{ringed}"))).document(description)
}
