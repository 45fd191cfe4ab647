//! Splitting a position into components, and their exact values.

use wintable_base::{rule, stage, with_cpu};

use super::solver::Solver;
use super::verdict::Question;
use super::{Halt, Search};
use crate::solver::bits::Bits;
use crate::solver::board::View;
use crate::solver::memory::shapes::{self, Shape};
use crate::solver::rules::reduce::reduced;
use crate::solver::rules::{NODE, SHAPES, SPLIT};
use crate::solver::score::{Floor, HALF, Known, Number, ONE, Score};

impl<const W: usize> Search<'_, W> {
    /// The *core* of `view`: the one component that is left to search, which may be empty. And the value of the rest.
    ///
    /// A component that is not the largest has at most half the vertices, so its exact value is
    /// cheap beside the search, and serves every position that has the component.
    pub fn split(&mut self, view: View<W>) -> Result<(View<W>, Score), Halt> {
        with_cpu!(self.settings.cpu.scalar(), || {
            let (view, linked) = reduced(self.board, view, self.settings.reductions);
            let lone = view.without(linked);
            let surplus = lone.mine.len() as Number - lone.theirs.len() as Number;
            let mut rest = Score { number: surplus * ONE, star: lone.shared().len() % 2 == 1 };
            let (mut unseen, mut core) = (linked, Bits::EMPTY);
            while let Some(v) = unseen.first() {
                let mut part = stage!(SPLIT, self.board.component(view, v));
                unseen -= part;
                if part.len() > core.len().max(2) && part.meets(view.shared()) {
                    std::mem::swap(&mut part, &mut core);
                }
                if !part.is_empty() {
                    rest += self.component_value(view.only(part))?;
                }
            }
            if !core.is_empty()
                && let Some(value) =
                    self.workspace.solver.chains.value(self.board, view.only(core), self.meter.context)
            {
                return Ok((view.only(Bits::EMPTY), rest + value));
            }
            Ok((view.only(core), rest))
        })
    }

    pub fn value(&mut self, view: View<W>) -> Result<Score, Halt> {
        stage!(NODE, {
            self.tick()?;
            let (core, rest) = self.split(view)?;
            Ok(if core.vertices().is_empty() { rest } else { rest + self.component_value(core)? })
        })
    }

    /// [`Search::value`], which is also stored under `view` as it stands. So a later look-up needs no split.
    pub fn stored_value(&mut self, view: View<W>) -> Result<Score, Halt> {
        if view.vertices().is_empty() {
            return Ok(Score::ZERO);
        }
        let (key, start) = (self.key(view), self.meter.nodes);
        if let Some(value) = self.known(key).value() {
            return Ok(value);
        }
        let value = self.value(view)?;
        self.learn(key, Known::exactly(value), start);
        Ok(value)
    }

    #[inline(always)]
    fn component_value(&mut self, view: View<W>) -> Result<Score, Halt> {
        // An edge is worth 1 if only I may use it, 1/2 if one end is shared, and 0 if both are.
        if view.vertices().len() == 2 {
            return Ok(Score::number((view.mine.len() as Number - view.theirs.len() as Number) * HALF));
        }
        match self.known(self.key(view)).value() {
            Some(value) => Ok(value),
            None => self.new_value(view),
        }
    }

    fn new_value(&mut self, view: View<W>) -> Result<Score, Halt> {
        with_cpu!(self.settings.cpu.scalar(), || {
            let (Solver { chains, shapes: by_shape, .. }, start) = (self.workspace.solver, self.meter.nodes);
            let value = if let Some(value) = chains.value(self.board, view, self.meter.context) {
                value
            } else if SHAPES.is_on()
                && (self.settings.shapes_from..=shapes::MOST_VERTICES).contains(&view.vertices().len())
            {
                let Shape { words, flipped } = Shape::of(self.board, view);
                let turned = |value: Score| if flipped { -value } else { value };
                match rule!(SHAPES, by_shape.get(&words)) {
                    Some(value) => turned(value),
                    None => {
                        let value = self.bisect(view)?;
                        by_shape.insert(words, turned(value), 0);
                        value
                    }
                }
            } else {
                self.bisect(view)?
            };
            self.learn(self.key(view), Known::exactly(value), start);
            Ok(value)
        })
    }

    /// Finds a value by bisection, integers first. Who wins the position minus a guess, with either
    /// player moving first, tells whether it is above, below, the guess, or the guess plus star.
    #[inline(always)]
    fn bisect(&mut self, view: View<W>) -> Result<Score, Halt> {
        let (key, start) = (self.key(view), self.meter.nodes);
        let mut floors = [Floor::UNKNOWN; 2];
        for (floor, turned) in floors.iter_mut().zip([view, view.flipped()]) {
            *floor = Floor::at(self.lower_bound(turned).value);
        }
        let known = Known { mine: floors[0], theirs: floors[1] }.and(self.known(key));
        if let Some(value) = known.value() {
            return Ok(value);
        }
        self.learn(key, known, start);
        // The value's number is strictly between these.
        let limit = |floor: Floor| (floor.number().max(-(view.vertices().len() as Number) * ONE) - 1) & -ONE;
        let (mut low, mut high) = (limit(known.mine), -limit(known.theirs));
        while high - low > self.settings.finest {
            let middle = (low + high) >> 1;
            let guess = if high - low > ONE { middle & -ONE } else { middle };
            let mut wins = |flip: bool, likely: bool| {
                let (turned, offset) = if flip { (view.flipped(), guess) } else { (view, -guess) };
                known
                    .flipped_if(flip)
                    .outcome(offset)
                    .map_or_else(|| self.look_up(Question { view: turned, offset, likely }), Ok)
            };
            let i_win = wins(false, false)?;
            match (i_win, wins(true, !i_win)?) {
                (true, false) => low = guess,
                (false, true) => high = guess,
                (star, _) => return Ok(Score { number: guess, star }),
            }
        }
        Err(Halt::TooFine)
    }
}
