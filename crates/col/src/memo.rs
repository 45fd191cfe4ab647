//! Memoised min-max (III.6): plain min-max that remembers each state by its base-3 code (III.5).

use wintable_base::Player;
use wintable_base::workers::{Context, Stopped};

use super::solver::{Answers, Board, BoundedMap, MemoryPool, Meter, PositionSolver, View};
use super::{Position, Value};

/// The sum of token x 3^vertex, in `C` words from the lowest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Code<const C: usize>([u64; C]);

impl<const C: usize> Code<C> {
    #[inline]
    fn plus(mut self, other: Self) -> Self {
        let mut carry = 0;
        for (word, other) in self.0.iter_mut().zip(other.0) {
            let sum = u128::from(*word) + u128::from(other) + carry;
            (*word, carry) = (sum as u64, sum >> 64);
        }
        self
    }
}

#[derive(Clone, Copy)]
struct State<const W: usize, const C: usize> {
    /// As P1 sees it.
    view: View<W>,
    code: Code<C>,
}

/// The engine for graphs whose sets fit `W` words and whose codes fit `C`.
pub(super) struct Memo<'a, const W: usize, const C: usize> {
    board: Board<W>,
    /// What a token of each player on each vertex adds to the code.
    digits: Vec<[Code<C>; 2]>,
    start: State<W, C>,
    to_move: Player,
    /// Whether the player to move wins. The code says who that is.
    wins: BoundedMap<Code<C>, bool>,
    values: Option<BoundedMap<Code<C>, Value>>,
    budget: &'a MemoryPool,
    context: &'a Context<'a>,
}

impl<'a, const W: usize, const C: usize> Memo<'a, W, C> {
    /// Smaller games are over before a helper has woken up.
    const HELP_FROM_VERTICES: usize = 18;

    pub fn new(position: &Position, budget: &'a MemoryPool, context: &'a Context) -> Self {
        let n = position.graph().vertex_count();
        let one = Code(std::array::from_fn(|index| u64::from(index == 0)));
        let powers = std::iter::successors(Some(one), |&power| Some(power.plus(power).plus(power)));
        let digits: Vec<_> = powers.take(n).map(|power| [power, power.plus(power)]).collect();
        let tokens = position.tokens().map(|(v, owner)| digits[v][owner as usize]);
        let start = State { view: View::of(position), code: tokens.fold(Code([0; C]), Code::plus) };
        let wins = BoundedMap::new(budget, if n < Self::HELP_FROM_VERTICES { 1 } else { context.threads() });
        let (board, to_move) = (Board::new(position.graph()), position.to_move());
        Self { board, digits, start, to_move, wins, values: None, budget, context }
    }

    #[inline]
    fn play(&self, state: State<W, C>, player: Player, v: usize) -> State<W, C> {
        let code = state.code.plus(self.digits[v][player as usize]);
        State { view: self.board.play_as(state.view, player, v), code }
    }

    fn wins(&self, state: State<W, C>, mover: Player, meter: &mut Meter) -> Result<bool, Stopped> {
        self.wins_by(state.view.seen_by(mover).mine, state, mover, meter)
    }

    /// [`Memo::wins`], trying the valid moves in the order of `moves`.
    #[inline]
    fn wins_by(
        &self,
        moves: impl Iterator<Item = usize>,
        state: State<W, C>,
        mover: Player,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        meter.tick(2048)?;
        if state.view.seen_by(mover).mine.is_empty() {
            return Ok(false);
        }
        if let Some(known) = self.wins.get(&state.code) {
            return Ok(known);
        }
        let mut wins = false;
        for v in moves {
            wins = !self.wins(self.play(state, mover, v), mover.other(), meter)?;
            if wins {
                break;
            }
        }
        self.wins.insert(state.code, wins, 0);
        Ok(wins)
    }

    fn evaluate(
        &self,
        state: State<W, C>,
        values: &BoundedMap<Code<C>, Value>,
        meter: &mut Meter,
    ) -> Result<Value, Stopped> {
        meter.tick(256)?;
        if let Some(known) = values.get(&state.code) {
            return Ok(known);
        }
        let mut options = |player| -> Result<Vec<Value>, Stopped> {
            let moves = state.view.seen_by(player).mine;
            moves.map(|v| self.evaluate(self.play(state, player, v), values, meter)).collect()
        };
        let value = Value::of_options(&options(Player::P1)?, &options(Player::P2)?);
        // The numerator has at most a bit for each vertex.
        values.insert(state.code, value.clone(), 32 + 8 * W);
        Ok(value)
    }

    fn reach(&self, after: Option<usize>) -> (State<W, C>, Player) {
        match after {
            None => (self.start, self.to_move),
            Some(v) => (self.play(self.start, self.to_move, v), self.to_move.other()),
        }
    }
}

impl<const W: usize, const C: usize> Answers for Memo<'_, W, C> {
    fn winner(&mut self, after: Option<usize>) -> Result<Player, Stopped> {
        let (state, mover) = self.reach(after);
        let moves = state.view.seen_by(mover).mine;
        // Each helper starts from another first move, and all share the memo.
        let search = |seat: usize, context: &Context| {
            let skipped = seat * moves.len() / self.context.threads();
            let rotated = moves.skip(skipped).chain(moves.take(skipped));
            self.wins_by(rotated, state, mover, &mut Meter::new(context))
        };
        let alone = self.digits.len() < Self::HELP_FROM_VERTICES;
        let wins = if alone { search(0, self.context) } else { self.context.together(search) }?;
        Ok(if wins { mover } else { mover.other() })
    }

    fn value(&mut self, after: Option<usize>) -> Result<Value, Stopped> {
        let values = self.values.take().unwrap_or_else(|| BoundedMap::new(self.budget, 1));
        let value = self.evaluate(self.reach(after).0, &values, &mut Meter::new(self.context));
        self.values = Some(values);
        value
    }
}

impl<const W: usize, const C: usize> PositionSolver for Memo<'_, W, C> {
    fn value_of(&mut self, component: &[usize]) -> Result<Value, Stopped> {
        let view = self.start.view.only(component.iter().copied().collect());
        // The same code means another game here, so the component gets a memo of its own.
        let values = BoundedMap::new(self.budget, 1);
        self.evaluate(State { view, ..self.start }, &values, &mut Meter::new(self.context))
    }
}
