//! `wintable connect4 openings`

use super::TableCommand;
use super::connect4_book::BookArgs;
use super::connect4_solve::AnswerArgs;
use super::flags::TableArgs;
use crate::batch::{Bytes, Job};
use crate::connect4::openings_table::Openings;
use crate::connect4::{Board, Size, notation, table};
use crate::error::{Result, refuse};
use crate::range::Range;
use crate::table::Request;

/// Who wins every position of the given plies
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable connect4 openings --size 5x4 --plies 0..2 --exact")]
pub(super) struct Args {
    /// The numbers of tokens on the board: 4, 0..2 or 0..8:2
    #[arg(long, value_name = "RANGE")]
    plies: Range,
    /// Board sizes, as columns x rows
    #[arg(long, value_name = "WxH,...", value_delimiter = ',', default_value = "7x6")]
    size: Vec<Size>,
    /// Only the positions that follow these moves
    #[arg(long, value_name = "MOVES", default_value = "-")]
    from: String,
    /// Count the columns of --from from 0
    #[arg(long)]
    zero_based: bool,
    /// Of two mirror images, keep the one with the smaller name
    #[arg(long)]
    fold_mirrors: bool,
    /// Only positions where nobody has won, and neither player could win with one token
    #[arg(long)]
    unforced: bool,
    #[command(flatten)]
    answers: AnswerArgs,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    book: BookArgs,
}

impl TableCommand for Args {
    fn job(&self, request: Request) -> Result<Job> {
        let start = |&size| {
            let moves = notation::parse_moves(&self.from, self.zero_based)?;
            notation::play_moves(Board::new(size), &moves, self.zero_based)
        };
        let starts =
            self.size.iter().map(start).collect::<Result<Vec<_>>>().map_err(|error| error.at("--from"))?;
        let mut openings = Openings::new(&starts, &self.plies)?;
        openings.fold_mirrors = self.fold_mirrors;
        openings.unforced = self.unforced;
        openings.shards = self.table.run.shard.map_or(1, |shard| shard.count);
        let memory = self.table.budget()?.solver();
        if openings.bytes() > memory / 2 {
            let needed = Bytes(openings.bytes());
            refuse!(
                "sorting the positions after --from may take {needed}: raise --memory to three times that"
            );
        }
        let answers = self.answers.answers(openings.size())?;
        let solver = self.book.solver(memory - openings.bytes(), &self.size)?;
        let mut table = openings.table();
        table.files.extend(self.book.file());
        table::add_columns(&mut table, solver, answers);
        self.table.job(table, request)
    }
}
