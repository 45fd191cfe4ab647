//! The outcome of each move from a position of Connect 4.
//!
//! `cargo run --release --example connect4 [MOVES]`

use wintable::Resources;
use wintable::connect4::{Board, Size, Solver};

fn main() -> wintable::Result<()> {
    let moves = std::env::args().nth(1).unwrap_or_else(|| "212343644557".to_owned());
    let board = Board::from_moves(Size::default(), &moves)?;
    let solver = Solver::new(Resources::default())?;
    println!("After {moves}, {} is to move, with a score of {}.", board.to_move(), solver.score(&board)?);

    for column in board.valid_moves() {
        let mut next = board;
        next.play(column)?;
        // A score is for the player to move, who is now the other one.
        println!("Column {}: winner {}, score {}", column + 1, solver.outcome(&next)?, -solver.score(&next)?);
    }
    Ok(())
}
