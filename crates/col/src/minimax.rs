//! Plain min-max (III.2): the definition of the game, against which the other engines are tested.

use wintable_base::Player;
use wintable_base::workers::{Context, Stopped};

use super::solver::{Answers, Board, Meter, PositionSolver, View};
use super::{Position, Value};

pub(super) struct Minimax<'a, const W: usize> {
    board: Board<W>,
    start: View<W>,
    to_move: Player,
    meter: Meter<'a>,
}

impl<'a, const W: usize> Minimax<'a, W> {
    pub fn new(position: &Position, context: &'a Context) -> Self {
        let (board, meter) = (Board::new(position.graph()), Meter::new(context));
        Self { board, start: View::of(position), to_move: position.to_move(), meter }
    }

    /// I win, moving first, if some move leaves the other player without a win.
    fn wins(&mut self, view: View<W>) -> Result<bool, Stopped> {
        self.meter.tick(4096)?;
        for v in view.mine {
            if !self.wins(self.board.play(view, v).flipped())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn evaluate(&mut self, view: View<W>) -> Result<Value, Stopped> {
        self.meter.tick(256)?;
        let mut options = |player| -> Result<Vec<Value>, Stopped> {
            let moves = view.seen_by(player).mine;
            moves.map(|v| self.evaluate(self.board.play_as(view, player, v))).collect()
        };
        Ok(Value::of_options(&options(Player::P1)?, &options(Player::P2)?))
    }

    fn reach(&self, after: Option<usize>) -> (View<W>, Player) {
        match after {
            None => (self.start, self.to_move),
            Some(v) => (self.board.play_as(self.start, self.to_move, v), self.to_move.other()),
        }
    }
}

impl<const W: usize> Answers for Minimax<'_, W> {
    fn winner(&mut self, after: Option<usize>) -> Result<Player, Stopped> {
        let (view, mover) = self.reach(after);
        Ok(if self.wins(view.seen_by(mover))? { mover } else { mover.other() })
    }

    fn value(&mut self, after: Option<usize>) -> Result<Value, Stopped> {
        self.evaluate(self.reach(after).0)
    }
}

impl<const W: usize> PositionSolver for Minimax<'_, W> {
    fn value_of(&mut self, component: &[usize]) -> Result<Value, Stopped> {
        self.evaluate(self.start.only(component.iter().copied().collect()))
    }
}
