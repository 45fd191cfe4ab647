//! `connect4 openings`: who wins every position of some plies.

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::{Range, Result, refuse};
use wintable_batch::{Bytes, Job};
use wintable_connect4::{Board, Size, notation};
use wintable_rows::connect4::answers::Answerer;
use wintable_rows::connect4::board_rows::{self, BoardAnswers};
use wintable_rows::connect4::opening_rows::Openings;

use crate::request::{About, BookChoice, QuestionKind, Setup};

/// Who wins every position of some plies, as `wintable connect4 openings` asks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Connect4Openings {
    /// The numbers of tokens on the board.
    pub plies: Range,
    /// The board sizes.
    pub sizes: Vec<Size>,
    /// Only the positions that follow this move string.
    pub from: String,
    zero_based: bool,
    /// Of two mirror images, keeps the one with the smaller name.
    pub fold_mirrors: bool,
    /// Only positions where nobody has won, and neither player could win with one token.
    pub unforced: bool,
    /// The columns beyond the winner.
    pub answers: BoardAnswers,
    /// The opening book.
    pub book: BookChoice,
}

impl Connect4Openings {
    /// The winner of every position of these plies.
    pub fn new(size: Size, plies: impl Into<Range>) -> Self {
        Self {
            plies: plies.into(),
            sizes: vec![size],
            from: "-".to_owned(),
            zero_based: false,
            fold_mirrors: false,
            unforced: false,
            answers: BoardAnswers::default(),
            book: BookChoice::default(),
        }
    }
}

impl Default for Connect4Openings {
    fn default() -> Self {
        Self::new(Size::default(), Range::default())
    }
}

impl Parameters for Connect4Openings {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let Self { plies, sizes, from, zero_based, fold_mirrors, unforced, answers, book } = self;
        let own = vec![
            Parameter::new("plies", "RANGE", plies, "The numbers of tokens on the board: 4, 0..2 or 0..8:2")
                .required(),
            Parameter::new("size", "WxH,...", sizes, "Board sizes, as columns x rows"),
            Parameter::new("from", "MOVES", from, "Only the positions that follow these moves"),
            Parameter::switch("zero-based", zero_based, "Count the columns of --from from 0"),
            Parameter::switch(
                "fold-mirrors",
                fold_mirrors,
                "Of two mirror images, keep the one with the smaller name",
            ),
            board_rows::unforced_parameter(unforced),
        ];
        [own, answers.parameters(), book.parameters()].into_iter().flatten().collect()
    }
}

impl QuestionKind for Connect4Openings {
    fn about(&self) -> &'static About {
        &About {
            game: "connect4",
            name: "openings",
            help: "Who wins every position of the given plies",
            example: "wintable connect4 openings --size 5x4 --plies 0..2 --exact",
        }
    }

    fn manifest_kind(&self) -> &'static str {
        "openings"
    }

    fn book_mut(&mut self) -> Option<&mut BookChoice> {
        Some(&mut self.book)
    }

    fn job(&self, setup: Setup) -> Result<Job> {
        if self.sizes.is_empty() {
            refuse!("size: the list is empty");
        }
        let start = |&size| {
            let moves = notation::parse_moves(&self.from, self.zero_based)?;
            notation::play_moves(Board::new(size), &moves, self.zero_based)
        };
        let starts =
            self.sizes.iter().map(start).collect::<Result<Vec<_>>>().map_err(|error| error.at("--from"))?;
        let mut openings = Openings::new(&starts, &self.plies)?;
        openings.fold_mirrors = self.fold_mirrors;
        openings.unforced = self.unforced;
        openings.shards = setup.settings.shard.map_or(1, |shard| shard.count);
        let memory = setup.budget().solver();
        if openings.bytes_to_sort() > memory / 2 {
            let needed = Bytes(openings.bytes_to_sort());
            refuse!(
                "sorting the positions after --from may take {needed}: raise --memory to three times that"
            );
        }
        let (sizes, threads, memory) =
            (openings.sizes(), setup.budget().threads, memory - openings.bytes_to_sort());
        let answerer = Answerer::new(self.answers.prove, memory, threads, |memory| {
            let mut solver = self.book.solver(memory, &self.sizes)?;
            openings.share_memory(&mut solver, threads, setup.settings.first.unwrap_or(u64::MAX));
            Ok(solver)
        })?;
        let mut table = openings.table(setup.limits().cancellation)?;
        table.files.extend(self.book.path());
        board_rows::add_columns(&mut table, answerer, self.answers, &sizes, false)?;
        setup.job(table)
    }
}
