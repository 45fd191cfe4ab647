//! Connect 4: the board, many boards at once, and what players are tried on.

mod board;
mod kaggle;
mod many;
mod matrix;
mod moves;
mod players;
mod review;

pub use board::Board;
pub use many::solve_boards;
pub use matrix::grid_score;
pub use players::{opening_boards, player_move, player_scores, ratings, sample_boards};
pub use review::review_move;
