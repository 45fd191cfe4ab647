//! Splitting a position into components, and their exact values.

use wintable_base::with_cpu;

use super::bits::Bits;
use super::board::Room;
use super::component_key::{self, ComponentKey};
use super::reduce::reduced;
use super::score::{Floor, HALF, Known, Number, ONE, Score};
use super::search::{Halt, Search};

impl<const W: usize> Search<'_, W> {
    /// The one component that is left to search, which may be empty, and the value of all the rest.
    ///
    /// A component that is not the largest has at most half the vertices, so its exact value is
    /// cheap beside the search, and serves every position that has the component.
    pub fn split(&mut self, room: Room<W>) -> Result<(Room<W>, Score), Halt> {
        with_cpu!(self.settings.cpu.scalar(), || {
            let (room, linked) = reduced(self.board, room, self.settings.reductions);
            let lone = room.without(linked);
            let surplus = lone.mine.len() as Number - lone.theirs.len() as Number;
            let mut rest = Score { number: surplus * ONE, star: lone.shared().len() % 2 == 1 };
            let (mut unseen, mut core) = (linked, Bits::EMPTY);
            while let Some(v) = unseen.first() {
                let mut part = self.board.component(room, v);
                unseen -= part;
                if part.len() > core.len().max(2) && part.meets(room.shared()) {
                    std::mem::swap(&mut part, &mut core);
                }
                if !part.is_empty() {
                    rest += self.component_value(room.only(part))?;
                }
            }
            if !core.is_empty()
                && let Some(value) =
                    self.job.shapes.chains.value(self.board, room.only(core), self.meter.context)
            {
                return Ok((room.only(Bits::EMPTY), rest + value));
            }
            Ok((room.only(core), rest))
        })
    }

    pub fn value(&mut self, room: Room<W>) -> Result<Score, Halt> {
        self.tick()?;
        let (core, rest) = self.split(room)?;
        Ok(if core.vertices().is_empty() { rest } else { rest + self.component_value(core)? })
    }

    #[inline(always)]
    fn component_value(&mut self, room: Room<W>) -> Result<Score, Halt> {
        // An edge is worth 1 if only I may use it, 1/2 if one end is shared, and 0 if both are.
        if room.vertices().len() == 2 {
            return Ok(Score::number((room.mine.len() as Number - room.theirs.len() as Number) * HALF));
        }
        match self.known(self.place(room)).value() {
            Some(value) => Ok(value),
            None => self.new_value(room),
        }
    }

    fn new_value(&mut self, room: Room<W>) -> Result<Score, Halt> {
        with_cpu!(self.settings.cpu.scalar(), || {
            let (shapes, start) = (self.job.shapes, self.meter.nodes);
            let value = if let Some(value) = shapes.chains.value(self.board, room, self.meter.context) {
                value
            } else if (self.settings.shapes_from..=component_key::MOST_VERTICES)
                .contains(&room.vertices().len())
            {
                let ComponentKey { words, flipped } = ComponentKey::of(self.board, room);
                let turned = |value: Score| if flipped { -value } else { value };
                match shapes.values.get(&words) {
                    Some(value) => turned(value),
                    None => {
                        let value = self.narrow_down(room)?;
                        shapes.values.insert(words, turned(value), 0);
                        value
                    }
                }
            } else {
                self.narrow_down(room)?
            };
            self.learn(self.place(room), Known::exactly(value), start);
            Ok(value)
        })
    }

    /// Finds a value by bisection, integers first. Who wins the position minus a guess, with either
    /// player moving first, tells whether it is above, below, the guess, or the guess plus star.
    #[inline(always)]
    fn narrow_down(&mut self, room: Room<W>) -> Result<Score, Halt> {
        let (place, start) = (self.place(room), self.meter.nodes);
        let mut floors = [Floor::UNKNOWN; 2];
        for (floor, view) in floors.iter_mut().zip([room, room.flipped()]) {
            *floor = Floor::at(self.lower_bound(view).value);
        }
        let known = Known { mine: floors[0], theirs: floors[1] }.and(self.known(place));
        if let Some(value) = known.value() {
            return Ok(value);
        }
        self.learn(place, known, start);
        // The value's number is strictly between these.
        let limit = |floor: Floor| (floor.number().max(-(room.vertices().len() as Number) * ONE) - 1) & -ONE;
        let (mut low, mut high) = (limit(known.mine), -limit(known.theirs));
        while high - low > self.settings.finest {
            let middle = (low + high) >> 1;
            let guess = if high - low > ONE { middle & -ONE } else { middle };
            let mut wins = |flip: bool, likely: bool| {
                let (view, offset) = if flip { (room.flipped(), guess) } else { (room, -guess) };
                known
                    .flipped_if(flip)
                    .outcome(offset)
                    .map_or_else(|| self.wins_core(view, offset, likely), Ok)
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
