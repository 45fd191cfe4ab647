//! `wintable connect4 play`

use std::io::{IsTerminal, stderr, stdin};

use wintable_base::Result;
use wintable_base::workers::Workers;
use wintable_connect4::agent::Strategy;
use wintable_connect4::notation::format_moves;
use wintable_connect4::route::name_of;
use wintable_connect4::{Outcome, Size};

use super::board::BoardArgs;
use super::flags::Flags;
use super::terminal::PlayArgs;
use super::{Action, Ending};
use crate::play::connect4::Match;
use crate::play::review::Review;
use crate::play::{self, Seat};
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
    /// At the end, show each move that threw away a win or a draw, and what was better
    #[arg(long)]
    review: bool,
    #[command(flatten)]
    shared: PlayArgs,
    #[command(flatten)]
    start: BoardArgs,
    #[command(flatten)]
    book: Flags<BookChoice>,
}

impl Args {
    /// Whether a review is wanted. Only a person is asked, since a script would not expect the question.
    fn offer_review(&self, game: &Match, ending: play::Ending) -> Result<bool> {
        if self.shared.json || game.moves.is_empty() {
            return Ok(false);
        }
        let is_attended =
            [self.p1, self.p2].contains(&Seat::Human) && stdin().is_terminal() && stderr().is_terminal();
        if is_attended && ending == play::Ending::Finished {
            return play::confirm("Review the game?");
        }
        if game.start.ply() == 0 {
            let (moves, size) = (format_moves(&game.moves, false), game.start.size());
            let flag = if size == Size::default() { String::new() } else { format!(" --size {size}") };
            play::say(format_args!("To review the game: echo {moves} | wintable connect4 review{flag}\n"));
        }
        Ok(false)
    }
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
            let wants_review = self.review || self.offer_review(&game, ending)?;
            let review = wants_review.then(|| Review::of(&game, terminal.timeout));
            if let Some(text) = review.as_ref().map(|review| review.text(terminal.colour)) {
                terminal.show(format_args!("{text}"))?;
            }
            let whole_game = || {
                let moves: Vec<_> = name_of(&start).into_iter().map(usize::from).chain(game.moves).collect();
                format_moves(&moves, zero_based).into()
            };
            self.shared.report(whole_game, winner, ending, review.as_ref().map(Review::json))?;
            let is_complete = review.is_none_or(|review| review.is_complete());
            Ok(if is_complete { PlayArgs::ending(ending) } else { Ending::Incomplete })
        })?
    }
}
