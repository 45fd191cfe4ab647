//! `connect4 tournament`: every two players, from every opening, from both sides.

use std::sync::Arc;

use wintable_base::Result;
use wintable_base::parameters::{Parameter, Parameters};
use wintable_batch::Job;
use wintable_connect4::Size;
use wintable_connect4::agent::Strategy;
use wintable_rows::connect4::games::Tournament;
use wintable_rows::connect4::move_scores;

use crate::request::{About, BookChoice, QuestionKind, Setup};

/// Every two players, from every opening, from both sides, as `wintable connect4 tournament` asks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Connect4Tournament {
    /// The players. One that is listed twice also plays itself.
    pub players: Vec<Strategy>,
    /// The number of moves in each opening.
    pub plies: usize,
    /// The board.
    pub size: Size,
    /// Counts the moves that gave away a win or a draw.
    pub blunders: bool,
    /// Adds the exact score of playing each column after the opening.
    pub move_scores: bool,
    /// The seed of the `random` player.
    pub play_seed: u64,
    /// The opening book.
    pub book: BookChoice,
}

impl Connect4Tournament {
    /// Games between these players from the empty 7x6 board.
    pub fn new(players: impl IntoIterator<Item = Strategy>) -> Self {
        Self { players: players.into_iter().collect(), ..Self::default() }
    }
}

impl Parameters for Connect4Tournament {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let Self { players, plies, size, blunders, move_scores, play_seed, book } = self;
        let own = [
            Parameter::new(
                "players",
                "LIST",
                players,
                "perfect, random, greedy, minimax:D or negamax:D; one that is listed twice also plays itself",
            )
            .required(),
            Parameter::new("plies", "N", plies, "The number of moves in each opening"),
            Parameter::new("size", "WxH", size, "The board, as columns x rows"),
            Parameter::switch(
                "blunders",
                blunders,
                "Count the moves that gave away a win or a draw, as the solver judges them",
            ),
            move_scores::parameter(move_scores),
            Parameter::new("play-seed", "N", play_seed, "The seed of the `random` player"),
        ];
        own.into_iter().chain(book.parameters()).collect()
    }
}

impl QuestionKind for Connect4Tournament {
    fn about(&self) -> &'static About {
        &About {
            game: "connect4",
            name: "tournament",
            help: "Every two players, from every opening, from both sides",
            example: "wintable connect4 tournament --players greedy,minimax:2,minimax:2:cells --plies 2 --summary",
        }
    }

    fn manifest_kind(&self) -> &'static str {
        "tournament"
    }

    fn book_mut(&mut self) -> Option<&mut BookChoice> {
        Some(&mut self.book)
    }

    fn job(&self, setup: Setup) -> Result<Job> {
        let tournament = Tournament {
            size: self.size,
            ply: self.plies,
            players: self.players.clone(),
            seed: self.play_seed,
            blunders: self.blunders,
            move_scores: self.move_scores,
            solver: Arc::new(self.book.player(setup.budget().solver(), self.size)?),
        };
        let mut table = tournament.table()?;
        table.files.extend(self.book.path());
        setup.job(table)
    }
}
