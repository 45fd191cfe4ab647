//! `wintable connect4 tournament`

use super::TableCommand;
use super::connect4_book::BookArgs;
use super::flags::TableArgs;
use crate::batch::Job;
use crate::connect4::Size;
use crate::connect4::agent::Strategy;
use crate::connect4::tournament::Tournament;
use crate::error::Result;
use crate::table::Request;

/// Every two players, from every opening, from both sides
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  wintable connect4 tournament --players greedy,minimax:2,minimax:2:cells --plies 2 --summary"
)]
pub(super) struct Args {
    /// perfect, random, greedy, minimax:D or negamax:D; one that is listed twice also plays itself
    #[arg(long, value_name = "LIST", value_delimiter = ',', required = true)]
    players: Vec<Strategy>,
    /// The number of moves in each opening
    #[arg(long, value_name = "N", default_value_t = 0)]
    plies: usize,
    /// The board, as columns x rows
    #[arg(long, value_name = "WxH", default_value = "7x6")]
    size: Size,
    /// Count the moves that gave away a win or a draw, as the solver judges them
    #[arg(long)]
    blunders: bool,
    /// The seed of the `random` player
    #[arg(long, value_name = "N", default_value_t = 0)]
    play_seed: u64,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    book: BookArgs,
}

impl TableCommand for Args {
    fn job(&self, request: Request) -> Result<Job> {
        let budget = self.table.budget()?;
        let tournament = Tournament {
            size: self.size,
            ply: self.plies,
            players: self.players.clone(),
            seed: self.play_seed,
            blunders: self.blunders,
            solver: self.book.player(budget.solver(), self.size)?,
        };
        let mut table = tournament.table()?;
        table.files.extend(self.book.file());
        self.table.job(table, request)
    }
}
