//! A game at the terminal, between humans and programs. Nothing here knows the rules.

pub(crate) mod col;
pub(crate) mod connect4;
pub(crate) mod review;

use std::fmt::{self, Display};
use std::io::{BufRead, IsTerminal, Read, Write};
use std::str::FromStr;
use std::time::Duration;

use wintable_base::workers::Stopped;
use wintable_base::{Error, Player, Result};
use wintable_batch::Status;
use wintable_drawing::picture::glyph;

/// How long a hint waits for the solver before it settles for a guess.
pub(crate) const HINT_TIME: Duration = Duration::from_secs(3);
const MAX_LINE_BYTES: u64 = 1 << 16;

/// Who makes one player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat<S> {
    Human,
    Program(S),
}

impl<S: FromStr<Err = Error>> FromStr for Seat<S> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("human") {
            return Ok(Self::Human);
        }
        text.parse()
            .map(Self::Program)
            .map_err(|error| Error::input(format!("{error}; or play yourself as human")))
    }
}

impl<S: Display> Display for Seat<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Program(strategy) => strategy.fmt(f),
        }
    }
}

/// A game in progress, as the terminal sees it. A move is a vertex or a column.
pub(crate) trait Playable {
    type Strategy: Copy + Display;

    fn to_move(&self) -> Player;
    /// A sentence on how the game has ended; `None` while it goes on.
    fn verdict(&self) -> Option<String>;
    fn draw(&self, colour: bool) -> String;
    fn valid_moves(&self) -> Vec<usize>;
    fn format_moves(&self, moves: &[usize]) -> String;
    /// The move that the text names, whether it is legal or not.
    fn parse_move(&self, text: &str) -> Result<usize>;
    /// Fails with the reason, changing nothing, if the move is illegal.
    fn play(&mut self, chosen: usize) -> Result<()>;
    fn undo(&mut self);
    /// The strategy's move; `None` if it has failed.
    fn choose(
        &mut self,
        strategy: Self::Strategy,
        timeout: Option<Duration>,
    ) -> Result<Option<usize>, Stopped>;
    /// A good move, and a few words on how good.
    fn hint(&mut self) -> Result<(Option<usize>, String)>;
}

/// Why play has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    Finished,
    /// The player to move has lost, because the strategy gives no legal move.
    StrategyFailed,
    MaxMoves,
    /// A program has not found its move in time.
    OutOfTime,
    /// A human has quit, or the input has ended.
    Quit,
}

/// Where a game is shown. A human is asked on standard error, and answers on standard input.
pub(crate) struct Terminal {
    pub screen: Box<dyn Write>,
    pub colour: bool,
    /// For each move of a program.
    pub timeout: Option<Duration>,
    pub status: Status,
}

enum Turn {
    Played(usize),
    Undone(usize),
    Over(Ending),
}

impl Terminal {
    /// Plays until the game ends, or until `max_moves` more have been made.
    pub fn play<G: Playable>(
        &mut self,
        game: &mut G,
        seats: [Seat<G::Strategy>; 2],
        max_moves: Option<usize>,
    ) -> Result<Ending> {
        let [x, o] = [Player::P1, Player::P2].map(|player| glyph(Some(player), self.colour));
        self.show(format_args!("P1 ({x}) is {}, P2 ({o}) is {}.\n", seats[0], seats[1]))?;
        // For each move made here, whether a human made it.
        let mut by_human = Vec::new();
        loop {
            self.show(format_args!("\n{}\n", game.draw(self.colour)))?;
            let player = game.to_move();
            let seat = seats[player as usize];
            let turn = match seat {
                _ if game.verdict().is_some() => Turn::Over(Ending::Finished),
                _ if max_moves == Some(by_human.len()) => Turn::Over(Ending::MaxMoves),
                Seat::Human => Self::human_turn(game, &by_human)?,
                Seat::Program(strategy) => match self.think(game, strategy) {
                    Ok(Some(chosen)) => game.play(chosen).map(|()| Turn::Played(chosen))?,
                    Ok(None) => Turn::Over(Ending::StrategyFailed),
                    Err(Stopped) => Turn::Over(Ending::OutOfTime),
                },
            };
            match turn {
                Turn::Played(chosen) => {
                    by_human.push(matches!(seat, Seat::Human));
                    self.show(format_args!("{player} plays {}.\n", game.format_moves(&[chosen])))?;
                }
                Turn::Undone(kept) => {
                    by_human.drain(kept..).for_each(|_| game.undo());
                    self.show(format_args!("Taken back.\n"))?;
                }
                Turn::Over(ending) => {
                    let last_words = match ending {
                        Ending::Finished => game.verdict().unwrap_or_default(),
                        Ending::StrategyFailed => {
                            format!("{seat} gives no legal move: {} wins.", player.other())
                        }
                        Ending::OutOfTime => {
                            format!("Stopped with {player} to move: {seat} ran out of time.")
                        }
                        Ending::MaxMoves | Ending::Quit => format!("Stopped with {player} to move."),
                    };
                    return self.show(format_args!("{last_words}\n")).map(|()| ending);
                }
            }
        }
    }

    fn think<G: Playable>(&self, game: &mut G, strategy: G::Strategy) -> Result<Option<usize>, Stopped> {
        let _step = self.status.step(format!("{} ({strategy}) is thinking", game.to_move()));
        game.choose(strategy, self.timeout)
    }

    pub fn show(&mut self, text: fmt::Arguments) -> Result<()> {
        let written = self.screen.write_fmt(text).and_then(|()| self.screen.flush());
        written.map_err(|cause| Error::writing("the game", cause))
    }

    /// Asks until the human has made a move, taken one back, or left.
    fn human_turn(game: &mut impl Playable, by_human: &[bool]) -> Result<Turn> {
        let player = game.to_move();
        let (token, valid) = (glyph(Some(player), false), game.format_moves(&game.valid_moves()));
        loop {
            say(format_args!("{player} ({token}) to move [{valid}, undo, hint, quit]: "));
            let Some(line) = read_line()? else { return Ok(Turn::Over(Ending::Quit)) };
            // A vertex may be called `q`, so moves come before commands.
            let reply = match (game.parse_move(&line), line.to_lowercase().as_str()) {
                (_, "") => continue,
                (Ok(chosen), _) => match game.play(chosen) {
                    Ok(()) => return Ok(Turn::Played(chosen)),
                    Err(error) => format!("Try again: {error}."),
                },
                (_, "quit" | "q" | "exit") => return Ok(Turn::Over(Ending::Quit)),
                (_, "undo" | "u") => match by_human.iter().rposition(|&human| human) {
                    Some(kept) => return Ok(Turn::Undone(kept)),
                    None => "There is no move of yours to take back.".to_owned(),
                },
                (_, "hint" | "h" | "?") => {
                    let (chosen, remark) = game.hint()?;
                    format!("Hint: {} ({remark}).", game.format_moves(chosen.as_slice()))
                }
                (Err(error), _) => format!("Try again: {error}."),
            };
            say(format_args!("{reply}\n"));
        }
    }
}

/// Asks the person at the terminal. Anything but yes is no.
pub(crate) fn confirm(question: &str) -> Result<bool> {
    say(format_args!("{question} [y/N]: "));
    Ok(read_line()?.is_some_and(|line| ["y", "yes"].contains(&&*line.to_lowercase())))
}

pub(crate) fn say(text: fmt::Arguments) {
    // A closed standard error is no reason to stop.
    let _ = std::io::stderr().write_fmt(text);
}

/// The next line of standard input, trimmed; `None` at its end.
fn read_line() -> Result<Option<String>> {
    let (mut input, mut bytes) = (std::io::stdin().lock(), Vec::new());
    let read = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes);
    read.map_err(|cause| Error::reading("standard input", cause))?;
    // End the question's line, unless the terminal's echo has.
    if !input.is_terminal() || !bytes.ends_with(b"\n") {
        say(format_args!("\n"));
    }
    let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    Ok((!bytes.is_empty()).then_some(line))
}
