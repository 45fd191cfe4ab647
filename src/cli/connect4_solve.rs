//! `wintable connect4 solve`

use std::path::PathBuf;

use super::TableCommand;
use super::connect4_book::BookArgs;
use super::flags::TableArgs;
use crate::batch::Job;
use crate::connect4::Size;
use crate::connect4::input::{PositionOptions, read_positions};
use crate::connect4::table::{self, Answers, Case};
use crate::error::{Result, refuse};
use crate::table::{Request, Table};

/// Who wins each position of a list, given as a move string a line
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  echo 212343644557 | wintable connect4 solve --exact")]
pub(super) struct Args {
    /// The list; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The board, as columns x rows [default: 7x6]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The list counts columns from 0
    #[arg(long)]
    zero_based: bool,
    /// The list has spaces between a position's moves
    #[arg(long)]
    spaced: bool,
    /// How to write the answers
    #[arg(long, value_enum, default_value = "csv")]
    format: Format,
    #[command(flatten)]
    answers: AnswerArgs,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    book: BookArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A table
    Csv,
    /// `moves score` for each line as it arrives, as Pascal Pons's solver does
    Pons,
}

/// What to say about each position.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct AnswerArgs {
    /// Add the score, and the length of a perfect game
    #[arg(long)]
    exact: bool,
    /// Add the moves that keep the outcome
    #[arg(long)]
    best_moves: bool,
    /// Add a column for each cell of the board
    #[arg(long)]
    cells: bool,
}

impl AnswerArgs {
    /// `size` is that of every board, if they all have one.
    pub fn answers(&self, size: Option<Size>) -> Result<Answers> {
        if self.cells && size.is_none() {
            refuse!("--cells needs a single board size");
        }
        Ok(Answers { exact: self.exact, best_moves: self.best_moves, cells: size.filter(|_| self.cells) })
    }
}

impl TableCommand for Args {
    fn job(&self, request: Request) -> Result<Job> {
        let Self { size, zero_based, spaced, .. } = *self;
        let pons = self.format == Format::Pons;
        if pons && (self.answers.best_moves || self.answers.cells) {
            refuse!(
                "--format pons writes only moves and score, so it takes neither --best-moves nor --cells"
            );
        }
        let solver = self.book.solver(self.table.budget()?.solver(), &[size.unwrap_or_default()])?;
        let positions = read_positions(&self.file, PositionOptions { size, zero_based, spaced, pons })?;
        let mut table =
            Table::new(Box::new(positions.map(|read| read.map(|(moves, board)| Case::new(moves, board, 0)))));
        table.files.push(self.file.clone());
        table.files.extend(self.book.file());
        if pons {
            table::add_pons_columns(&mut table, solver);
        } else {
            table::add_columns(&mut table, solver, self.answers.answers(Some(size.unwrap_or_default()))?);
        }
        self.table.job(table, request)
    }
}
