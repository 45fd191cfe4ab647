//! Tables as typed requests: a [`TableRequest`] around one of the kinds of [`Question`].

mod col_nodes;
mod col_verification;
mod col_winners;
mod connect4_openings;
mod connect4_positions;
mod connect4_review;
mod connect4_sample;
mod connect4_tournament;

pub use wintable_rows::col::Follower;
pub use wintable_rows::col::features::Feature;
pub use wintable_rows::connect4::board_rows::BoardAnswers;
pub use wintable_rows::split::Split;

pub use self::col_nodes::ColNodes;
pub use self::col_verification::ColVerification;
pub use self::col_winners::ColWinners;
pub use self::connect4_openings::Connect4Openings;
pub use self::connect4_positions::Connect4Positions;
pub use self::connect4_review::Connect4Review;
pub use self::connect4_sample::Connect4Sample;
pub use self::connect4_tournament::Connect4Tournament;
pub use crate::request::{BookChoice, ColStart, Graphs, Question, Rows, Running, TableRequest};
