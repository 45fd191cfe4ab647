//! `connect4 review`: what each move of some games was worth.

use std::path::PathBuf;

use wintable_base::Result;
use wintable_base::parameters::{Parameter, Parameters};
use wintable_batch::Job;
use wintable_connect4::Size;
use wintable_input::boards::PositionOptions;
use wintable_rows::connect4::answers::Answerer;
use wintable_rows::connect4::reviews;
use wintable_rows::keep;

use super::connect4_positions::{list_parameters, open_list};
use crate::request::{About, BookChoice, QuestionKind, Setup};

/// What each move of some games was worth, as `wintable connect4 review` asks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Connect4Review {
    /// A game's move string a line, or a table of them. `-` is standard input.
    pub file: PathBuf,
    /// The board. By default it is what the file states, or 7x6.
    pub size: Option<Size>,
    /// The list counts columns from 0. The table counts from 1 all the same.
    pub zero_based: bool,
    /// The list has spaces between a game's moves.
    pub spaced: bool,
    /// The column or JSON key that holds the games. By default it is found by its heading.
    pub moves_column: Option<String>,
    /// Adds the position before each move.
    pub positions: bool,
    /// Copies these columns of an input table to each move of their game.
    pub keep: Vec<String>,
    /// Has every answer proved and checked before its row is written.
    pub prove: bool,
    /// The opening book.
    pub book: BookChoice,
}

impl Connect4Review {
    /// A row for each move of the games in `file`.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self { file: file.into(), ..Self::default() }
    }
}

impl Default for Connect4Review {
    fn default() -> Self {
        let (size, zero_based, spaced, moves_column, positions, keep, prove, book) = Default::default();
        Self { file: "-".into(), size, zero_based, spaced, moves_column, positions, keep, prove, book }
    }
}

impl Parameters for Connect4Review {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let Self { file, size, zero_based, spaced, moves_column, positions, keep, prove, book } = self;
        let list = list_parameters(file, size, [zero_based, spaced], moves_column);
        let own = vec![
            Parameter::switch(
                "positions",
                positions,
                "Add the position before each move: board_size and moves",
            ),
            keep::parameter(keep),
            Parameter::switch("prove", prove, "Prove and check every answer before its row is written"),
        ];
        [list, own, book.parameters()].into_iter().flatten().collect()
    }
}

impl QuestionKind for Connect4Review {
    fn about(&self) -> &'static About {
        &About {
            game: "connect4",
            name: "review",
            help: "Each move of whole games: whether it threw away a win or a draw, and what was better",
            example: "echo 4455673 | wintable connect4 review --where verdict=mistake",
        }
    }

    fn manifest_kind(&self) -> &'static str {
        "review"
    }

    fn reads_files(&self) -> bool {
        true
    }

    fn book_mut(&mut self) -> Option<&mut BookChoice> {
        Some(&mut self.book)
    }

    fn job(&self, setup: Setup) -> Result<Job> {
        let (Self { size, zero_based, spaced, .. }, budget) = (self, setup.budget());
        // Every game begins with the hardest positions, so the book is used unasked.
        let solver = |memory| self.book.player(memory, size.unwrap_or_default());
        let answerer = Answerer::new(self.prove, budget.solver(), budget.threads, solver)?;
        let options = PositionOptions {
            size: *size,
            zero_based: *zero_based,
            spaced: *spaced,
            games: true,
            moves_column: self.moves_column.clone(),
            ..Default::default()
        };
        let (games, keep) = open_list(&self.file, options, &self.keep, &setup)?;
        let mut table = reviews::table(games.items, keep.clone(), answerer, self.positions, setup.notices());
        table.files.push(self.file.clone());
        table.files.extend(self.book.path());
        keep.add_columns(&mut table, &setup.notices());
        setup.job(table)
    }
}
