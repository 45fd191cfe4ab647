//! Connect 4 at the terminal.

use std::time::Duration;

use wintable_base::workers::{Context, Stopped, Workers};
use wintable_base::{Player, Result, excerpt, refuse};
use wintable_connect4::agent::{Agent, Strategy};
use wintable_connect4::heuristic::plain::Form;
use wintable_connect4::notation::parse_moves;
use wintable_connect4::solver::Solver;
use wintable_connect4::{Board, Heuristic, Outcome};
use wintable_drawing::connect4 as drawing;

use crate::play::{HINT_TIME, Playable};

/// The hint for a position that is too hard to solve in time.
const GUESS: Strategy = Strategy::Lookahead(Form::Minimax, 6, Heuristic::Threats);

pub(crate) struct Match<'a> {
    pub start: Board,
    /// The columns played since `start`.
    pub moves: Vec<usize>,
    pub zero_based: bool,
    pub seed: u64,
    pub solver: &'a Solver,
    pub workers: &'a Workers,
}

impl Match<'_> {
    pub fn board(&self) -> Board {
        self.moves.iter().fold(self.start, |board, &column| board.after(column))
    }

    fn pick(&self, strategy: Strategy, context: &Context) -> Result<Option<usize>, Stopped> {
        Agent { strategy, seed: self.seed, unpruned: false, solver: self.solver }
            .choose(&self.board(), context)
    }
}

impl Playable for Match<'_> {
    type Strategy = Strategy;

    fn to_move(&self) -> Player {
        self.board().to_move()
    }

    fn verdict(&self) -> Option<String> {
        self.board().result().map(|outcome| match outcome {
            Outcome::Win(winner) => format!("Four in a line: {winner} wins."),
            Outcome::Draw => "The board is full: a draw.".to_owned(),
        })
    }

    fn draw(&self, colour: bool) -> String {
        drawing::text(&self.board(), self.zero_based, colour)
    }

    fn valid_moves(&self) -> Vec<usize> {
        self.board().valid_moves().collect()
    }

    fn format_moves(&self, moves: &[usize]) -> String {
        drawing::column_list(moves, self.zero_based)
    }

    fn parse_move(&self, text: &str) -> Result<usize> {
        // The comma makes `10` one column, not two.
        match parse_moves(&format!("{text},"), self.zero_based).as_deref() {
            Ok(&[column]) => Ok(column),
            _ => refuse!("{} is no column", excerpt(text)),
        }
    }

    fn play(&mut self, column: usize) -> Result<()> {
        self.board().play(column).map(|()| self.moves.push(column))
    }

    fn undo(&mut self) {
        self.moves.pop();
    }

    fn choose(&mut self, strategy: Strategy, timeout: Option<Duration>) -> Result<Option<usize>, Stopped> {
        self.pick(strategy, &self.workers.context(timeout))
    }

    fn hint(&mut self) -> Result<(Option<usize>, String)> {
        let (board, context) = (self.board(), self.workers.context(Some(HINT_TIME)));
        let (Ok(score), Ok(best)) =
            (self.solver.score(&board, &context), self.pick(Strategy::Perfect, &context))
        else {
            return Ok((
                self.choose(GUESS, None)?,
                format!("a guess by {GUESS}: the position is too hard to solve now"),
            ));
        };
        let remark = match Outcome::of_score(score, board.to_move()) {
            Outcome::Draw => "it keeps the draw".to_owned(),
            Outcome::Win(winner) => {
                format!("with best play, {winner} wins on move {}", board.ply() + board.plies_to_end(score))
            }
        };
        Ok((best, remark))
    }
}
