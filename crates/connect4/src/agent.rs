//! The ways in which the program can play Connect 4.

use std::fmt;
use std::str::FromStr;

use wintable_base::workers::{Context, Stopped};
use wintable_base::{Error, Random, Result, excerpt, refuse};

use super::heuristic::plain::{self, Form};
use super::heuristic::search::Search;
use super::solver::Solver;
use super::{Board, Heuristic};
use crate::Bitboard;

/// Columns, each with what a strategy makes of it.
type Scores = Vec<(usize, f64)>;

/// A rule for picking moves in Connect 4. It is read from its name, such as `minimax:3:cells`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The best score, in the lowest column of equals.
    Perfect,
    /// A uniform legal move.
    Random,
    /// The same as min-max of depth 0, under the name that the user gave it.
    #[doc(hidden)]
    Greedy(Heuristic),
    /// Looks at its own move and this many more.
    #[doc(hidden)]
    Lookahead(Form, usize, Heuristic),
}

impl wintable_base::parameters::TextValue for Strategy {}

impl Strategy {
    /// What the numbers mean by which this strategy rates the moves, as `connect4 analyse` shows them.
    pub fn score_meaning(self) -> &'static str {
        match self {
            Self::Perfect => "exact score for the player to move",
            Self::Random => "probability",
            _ => "P1 maximises, P2 minimises",
        }
    }

    fn lookahead(self) -> Option<(Form, usize, Heuristic)> {
        match self {
            Self::Greedy(heuristic) => Some((Form::Minimax, 0, heuristic)),
            Self::Lookahead(form, depth, heuristic) => Some((form, depth, heuristic)),
            _ => None,
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Perfect => f.write_str("perfect"),
            Self::Random => f.write_str("random"),
            Self::Greedy(_) => f.write_str("greedy"),
            Self::Lookahead(Form::Minimax, depth, _) => write!(f, "minimax:{depth}"),
            Self::Lookahead(Form::Negamax, depth, _) => write!(f, "negamax:{depth}"),
        }?;
        match self.lookahead() {
            Some((_, _, heuristic)) if heuristic != Heuristic::default() => write!(f, ":{heuristic}"),
            _ => Ok(()),
        }
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let heuristic = |name: &[&str]| name.first().map_or(Ok(Heuristic::default()), |name| name.parse());
        match &text.trim().to_ascii_lowercase().split(':').collect::<Vec<_>>()[..] {
            ["perfect"] => Ok(Self::Perfect),
            ["random"] => Ok(Self::Random),
            ["greedy", rest @ ..] if rest.len() <= 1 => heuristic(rest).map(Self::Greedy),
            [name @ ("minimax" | "negamax"), rest @ ..] if rest.len() <= 2 => {
                let Some(depth) = rest.first().and_then(|depth| depth.parse().ok()) else {
                    refuse!("{name} needs a depth from 0 up, as in {name}:3 or {name}:3:cells");
                };
                let form = if *name == "minimax" { Form::Minimax } else { Form::Negamax };
                Ok(Self::Lookahead(form, depth, heuristic(&rest[1..])?))
            }
            _ => refuse!(
                "{} is no player: use perfect, random, greedy, minimax:D or negamax:D, \
                 the last three with a heuristic if you like (minimax:3:cells)",
                excerpt(text)
            ),
        }
    }
}

/// A strategy with all that it needs to play.
#[derive(Clone, Copy)]
pub struct Agent<'a> {
    pub strategy: Strategy,
    /// A random move depends on this and the board alone.
    pub seed: u64,
    /// Whether the scores of min-max come from trying every move, which is slower and gives the same.
    pub unpruned: bool,
    pub solver: &'a Solver,
}

impl Agent<'_> {
    /// The column that the strategy plays; `None` if the game is over.
    pub fn choose(&self, board: &Board, context: &Context) -> Result<Option<usize>, Stopped> {
        if board.result().is_some() {
            return Ok(None);
        }
        match self.strategy.lookahead() {
            Some((_, depth, heuristic)) => Search::new(board, heuristic, depth, context).best_move(),
            None if self.strategy == Strategy::Perfect => {
                let score = self.solver.score(board, context)?;
                for column in board.valid_moves() {
                    // No reply scores below -score, so a window of one step tells if this one is that low.
                    if self.solver.score_within(&board.after(column), -score..=1 - score, context)? == -score
                    {
                        return Ok(Some(column));
                    }
                }
                Ok(None)
            }
            None => {
                let tokens = [board.to_move(), board.to_move().other()].map(|player| board.bits(player));
                let label =
                    format!("connect4 player seed={} size={} tokens={tokens:?}", self.seed, board.size());
                Ok(board.valid_moves().nth(Random::new(label).below(board.valid_moves().count())))
            }
        }
    }

    /// [`Agent::choose`] and [`Agent::scores`], from a single search where the scores give the move.
    pub fn advise(&self, board: &Board, context: &Context) -> Result<(Option<usize>, Scores), Stopped> {
        let scores = self.scores(board, context)?;
        match self.strategy.lookahead() {
            Some(_) => Ok((plain::pick(board, &scores), scores)),
            None => Ok((self.choose(board, context)?, scores)),
        }
    }

    /// Each valid column, and what the strategy makes of it.
    pub fn scores(&self, board: &Board, context: &Context) -> Result<Scores, Stopped> {
        let columns = board.valid_moves();
        match self.strategy.lookahead() {
            Some((form, depth, heuristic)) if self.unpruned => {
                plain::scores(board, form, heuristic, depth, context)
            }
            Some((_, depth, heuristic)) => Search::new(board, heuristic, depth, context).scores(),
            None if self.strategy == Strategy::Perfect => columns
                .map(|column| Ok((column, (-self.solver.score(&board.after(column), context)?).into())))
                .collect(),
            None => Ok(columns.map(|column| (column, 1.0 / board.valid_moves().count() as f64)).collect()),
        }
    }
}

#[cfg(test)]
mod tests {
    use wintable_base::testing::assert_refused;

    use super::*;
    use crate::Size;
    use crate::notation::format_moves;

    #[test]
    fn the_reference_games_come_out_move_for_move() {
        let solver = Solver::new(1 << 20);
        let games: Vec<_> =
            include_str!("../../../tests/data/play/heuristic-games.csv").lines().skip(1).collect();
        assert_eq!(games.len(), 100);
        for game in games {
            let fields: Vec<_> = game.split(',').collect();
            let names = [
                format!("minimax:{}:{}", fields[1], fields[0]),
                format!("negamax:{}:{}", fields[3], fields[2]),
            ];
            let (mut board, mut moves) = (Board::new(Size::default()), Vec::new());
            while board.result().is_none() {
                let strategy = names[board.to_move() as usize].parse().unwrap();
                let agent = Agent { strategy, seed: 0, unpruned: false, solver: &solver };
                let column = agent.choose(&board, &Context::alone()).unwrap().unwrap();
                board.play(column).unwrap();
                moves.push(column);
            }
            assert_eq!([&format_moves(&moves, false), board.result().unwrap().name()], fields[4..], "{game}");
        }
    }

    #[test]
    fn names_are_read_and_written_back() {
        for name in
            ["perfect", "random", "greedy", "greedy:cells", "minimax:0", "negamax:3:segments=1/-10/100"]
        {
            assert_eq!(name.parse::<Strategy>().unwrap().to_string(), name);
        }
        for (name, cause) in [
            ("", "is no player"),
            ("minimax", "needs a depth"),
            ("minimax:-1", "needs a depth"),
            ("greedy:2", "is no heuristic"),
            ("perfect:cells", "is no player"),
            ("greedy:segments=1/2", "weights"),
            ("minimax:1:cells:x", "is no player"),
        ] {
            assert_refused(name.parse::<Strategy>(), cause);
        }
    }
}
