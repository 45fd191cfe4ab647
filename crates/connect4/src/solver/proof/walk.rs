//! Writes a strategy step by step, in the order in which the checker plays it.

use std::ops::RangeInclusive;

use wintable_base::Result;
use wintable_base::proof::{read_number, write_number};
use wintable_base::workers::Context;

use super::chooser::{Choice, MoveChooser};
use super::memo::Memo;
use super::{Future, Sink, false_claim};
use crate::Size;
use crate::bits::Bits;
use crate::solver::follow_up::FollowUp;
use crate::solver::grid::Grid;
use crate::solver::key::{Key, Keyed};
use crate::solver::position::Position;

const REPLIES: u8 = 0;
const EARLIER: u8 = 1;
const PAIRING: u8 = 2;
const NO_LINE_LEFT: u8 = 3;

/// The walk hands on its bytes, and asks whether to go on, after this many: about 100 microseconds.
const BYTES_PER_PAUSE: usize = 1024;
/// A fact with a shorter proof is not worth keeping for other sections.
const LEMMA_BYTES: u64 = 512;

/// The facts that a step may refer to.
pub(super) struct Facts<'a, B> {
    pub memo: Memo<B>,
    size: Size,
    sink: &'a mut dyn Sink,
}

impl<B: Bits> Facts<'_, B> {
    fn future(&self, key: Key<B>) -> Future {
        Future(self.size, key.map(B::widen))
    }

    pub fn find_lemma(&mut self, key: Key<B>, goal: i32) -> Option<i64> {
        let fact = -1 - self.sink.find_lemma(self.future(key), goal)? as i64;
        self.memo.put(key, fact, LEMMA_BYTES);
        Some(fact)
    }
}

pub(super) struct Walk<'a, B> {
    grid: &'a Grid<B>,
    chooser: &'a mut dyn MoveChooser<B>,
    context: &'a Context<'a>,
    facts: Facts<'a, B>,
    fact_count: i64,
    /// What the prover must score.
    goal: i32,
    bytes: Vec<u8>,
    /// How many bytes the sink has taken.
    written: u64,
}

impl<'a, B: Bits> Walk<'a, B> {
    pub fn new(
        grid: &'a Grid<B>,
        size: Size,
        chooser: &'a mut dyn MoveChooser<B>,
        memory: usize,
        sink: &'a mut dyn Sink,
        context: &'a Context<'a>,
    ) -> Self {
        let facts = Facts { memo: Memo::new(memory), size, sink };
        Self { grid, chooser, context, facts, fact_count: 0, goal: 0, bytes: Vec::new(), written: 0 }
    }

    /// Writes a strategy for each player of a game that is not over.
    pub fn prove(mut self, position: &Position<B>, scores: RangeInclusive<i32>) -> Result<()> {
        self.goal = *scores.start();
        self.mover_scores(position)?;

        self.goal = -scores.end();
        self.facts.memo.clear();
        let key = Keyed::new(self.grid, position, false).key;
        let follow_up = FollowUp::new(self.grid, position);
        if self.grid.win_score(position.ply) <= -self.goal {
            self.bytes.push(REPLIES);
        } else if position.wins_at_once(self.grid) {
            return Err(false_claim());
        } else if !follow_up.unstopped.any() && follow_up.score(self.grid) >= self.goal {
            self.pairing(0, position);
        } else if let Some(fact) = self.facts.find_lemma(key, self.goal) {
            self.earlier(0, fact);
        } else {
            self.waiter_scores(0, position, key)?;
        }
        self.flush()
    }

    fn mover_scores(&mut self, position: &Position<B>) -> Result<()> {
        let (grid, ply) = (self.grid, position.ply);
        let (moves, wins) = (position.safe_moves(grid), position.wins_at_once(grid));
        let at_a_glance = match wins {
            true => grid.win_score(ply),
            false => -grid.win_score(ply + if moves.any() { 3 } else { 1 }),
        };
        if at_a_glance >= self.goal {
            return Ok(());
        } else if wins || !moves.any() || grid.win_score(ply + 2) < self.goal {
            return Err(false_claim());
        }
        if self.bytes.len() >= BYTES_PER_PAUSE {
            self.flush()?;
            self.context.check()?;
        }
        let (column, choice) = match self.replayed(position, moves) {
            Some(chosen) => chosen,
            None => self.chooser.choose(position, moves, self.goal, &mut self.facts)?,
        };
        let (step, cell) = (4 * column as u8, moves & grid.columns[column]);
        let next = || position.play(grid, cell);
        match choice {
            Choice::Immediate => self.bytes.push(step + REPLIES),
            Choice::Earlier(fact) => self.earlier(step, fact),
            Choice::Pairing => self.pairing(step, &next()),
            Choice::Continue(key) => self.waiter_scores(step, &next(), key)?,
        }
        Ok(())
    }

    /// What the stopped proof that is being resumed chose here, if it came this far.
    fn replayed(&mut self, position: &Position<B>, moves: B) -> Option<(usize, Choice<B>)> {
        let (grid, sink) = (self.grid, &mut self.facts.sink);
        let mut bytes = (self.bytes.len()..).map_while(|ahead| sink.replayed(ahead));
        let step = bytes.next()?;
        let column = usize::from(step / 4);
        let cell = Some(moves & *grid.columns.get(column)?).filter(|cell| cell.any())?;
        let next = position.play(grid, cell);
        let choice = match step % 4 {
            EARLIER => Choice::Earlier(self.fact_count - 1 - read_number(bytes)? as i64),
            PAIRING => Choice::Pairing,
            _ if next.safe_moves(grid).any() => Choice::Continue(Keyed::new(grid, &next, false).key),
            _ => Choice::Immediate,
        };
        Some((column, choice))
    }

    /// The opponent is to move, and cannot win at once. `step` is four times the column that led here.
    fn waiter_scores(&mut self, step: u8, position: &Position<B>, key: Key<B>) -> Result<()> {
        let grid = self.grid;
        if self.goal <= 0 {
            let exchanged = Position { mover: position.waiter, waiter: position.mover, ..*position };
            if !Keyed::new(grid, &exchanged, false).waiter_has_line {
                self.bytes.push(step + NO_LINE_LEFT);
                return Ok(());
            }
        }
        self.bytes.push(step + REPLIES);
        let start = self.length();
        // The checker sees by itself that any other reply loses at once.
        for cell in position.safe_moves(grid).each() {
            self.mover_scores(&position.play(grid, cell))?;
        }
        let length = self.length() - start;
        if length > 0 {
            self.facts.memo.put(key, self.fact_count, length);
            if length >= LEMMA_BYTES {
                self.facts.sink.note(self.facts.future(key), self.goal, self.fact_count as u64);
            }
            self.facts.sink.add_fact();
            self.fact_count += 1;
        }
        Ok(())
    }

    fn earlier(&mut self, step: u8, fact: i64) {
        u64::try_from(fact).into_iter().for_each(|own| self.facts.sink.cite(own));
        self.bytes.push(step + EARLIER);
        write_number(&mut self.bytes, (self.fact_count - 1 - fact) as u64);
    }

    fn pairing(&mut self, step: u8, position: &Position<B>) {
        self.bytes.push(step + PAIRING);
        let FollowUp { pairing, joined, .. } = FollowUp::new(self.grid, position);
        for cells in [pairing.spares, joined] {
            let columns = self.grid.columns.iter().rev();
            write_number(
                &mut self.bytes,
                columns.fold(0, |set, &column| 2 * set + u64::from((cells & column).any())),
            );
        }
    }

    fn length(&self) -> u64 {
        self.written + self.bytes.len() as u64
    }

    fn flush(&mut self) -> Result<()> {
        self.facts.sink.write(&self.bytes)?;
        self.written = self.length();
        self.bytes.clear();
        Ok(())
    }
}
