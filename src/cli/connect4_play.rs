//! `wintable connect4 play`

use wintable_base::Result;
use wintable_base::workers::Workers;
use wintable_connect4::Outcome;
use wintable_connect4::agent::Strategy;
use wintable_connect4::notation::format_moves;
use wintable_connect4::route::name_of;

use super::board::BoardArgs;
use super::flags::Flags;
use super::terminal::PlayArgs;
use super::{Action, Ending};
use crate::play::Seat;
use crate::play::connect4::Match;
use crate::request::{BookChoice, Caller};

/// Play a game, or watch one
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable connect4 play --p1 human --p2 minimax:4:threats")]
pub(super) struct Args {
    /// human, perfect, random, greedy, minimax:D or negamax:D; the last three may end in :cells, :threats or
    /// :segments=1/10/100
    #[arg(long, value_name = "PLAYER")]
    p1: Seat<Strategy>,
    /// The same, for the player who replies
    #[arg(long, value_name = "PLAYER")]
    p2: Seat<Strategy>,
    #[command(flatten)]
    shared: PlayArgs,
    #[command(flatten)]
    start: BoardArgs,
    #[command(flatten)]
    book: Flags<BookChoice>,
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let (seats, budget) = ([self.p1, self.p2], self.shared.resources.budget()?);
        let mut terminal = self.shared.terminal(&seats, self.start.board.as_slice(), caller)?;
        let (start, moves, _) = self.start.read(&caller.notices())?;
        let (solver, zero_based) = (self.book.player(budget.solver(), start.size())?, self.start.zero_based);
        Workers::new(budget.threads).run(|workers| {
            let mut game =
                Match { start, moves, zero_based, seed: self.shared.play_seed, solver: &solver, workers };
            let ending = terminal.play(&mut game, seats, self.shared.max_moves)?;
            let winner = game.board().result().map(Outcome::name);
            if start.ply() == 0 && !game.moves.is_empty() {
                terminal.show(format_args!("Moves: {}\n", format_moves(&game.moves, zero_based)))?;
            }
            let whole_game = || {
                let moves: Vec<_> = name_of(&start).into_iter().map(usize::from).chain(game.moves).collect();
                format_moves(&moves, zero_based).into()
            };
            self.shared.report(whole_game, winner, ending).map(|()| PlayArgs::ending(ending))
        })?
    }
}
