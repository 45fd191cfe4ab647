//! Deciding a thin position by a race between several cuts and the search of its moves.
//!
//! A cut of mine may show that I win, and a cut of theirs that they do. Which cut is cheap to check
//! cannot be foreseen: a side with a new kind of end needs the values of a whole new family of positions.
//! So the candidates take turns, each with a limit of nodes that grows from round to round. What one has
//! proved when its turn ends stays in the table.

use wintable_base::{rule, stage};

use super::verdict::Work;
use super::{Halt, Search};
use crate::solver::board::View;
use crate::solver::rules::{RACE, SHORTENED, fired};
use crate::solver::score::{Floor, HALF, Known, Number, ONE, Score};

/// How many cuts of mine start the race: if I am to move, and if they are. And how many cuts of theirs.
const ANSWER_CUTS: usize = 6;
const OTHER_CUTS: usize = 2;
const OPPOSING_CUTS: usize = 3;
/// If I am to move, this many more cuts of mine join after each round.
const LATE_CUTS: usize = 16;
/// By how much a cut of mine may be guessed to fall short.
const GUESS_MARGIN: Number = ONE / 5;
/// Nodes for each vertex of the position: for a predicted cut, and for the best other one in the first round.
const PREDICTED_NODES: usize = 16;
const FIRST_NODES: usize = 2;
/// A round is this many times as long as the last.
const GROWTH: u64 = 4;
/// The search of the moves gets this many times the nodes of the best cut.
const MOVES_SHARE: usize = 8;

/// If the two sides add up to `target`, the position's question has this `answer`.
#[derive(Clone, Copy)]
struct Candidate<const W: usize> {
    sides: [View<W>; 2],
    target: Score,
    answer: bool,
}

impl<'a, const W: usize> Search<'a, W> {
    /// Whether a thin `view` is worth at least `target`, which `by_moves` can tell too.
    pub fn race(
        &mut self,
        view: View<W>,
        target: Score,
        by_moves: Work<'_, 'a, W, bool>,
    ) -> Result<bool, Halt> {
        if RACE.is_on() { stage!(RACE, self.start_race(view, target, by_moves)) } else { by_moves(self) }
    }

    fn start_race(
        &mut self,
        view: View<W>,
        target: Score,
        by_moves: Work<'_, 'a, W, bool>,
    ) -> Result<bool, Halt> {
        // A value that is not at least `target` is at most `target` plus star. So either player has
        // something to claim. First, the table may have a cut for one of them already.
        let claims = [(view, target, true), (view.flipped(), Score::STAR - target, false)];
        for (side, target, answer) in claims {
            if fired(&RACE, self.known_cut(side, target).is_some()) {
                return Ok(answer);
            }
        }
        // Second, the cut that settles a shorter position like this one gets a head start.
        let (expected, size, mut candidates) =
            (rule!(SHORTENED, self.solve_shortened(view, target))?, view.vertices().len(), Vec::new());
        for (side, target, answer) in claims {
            let Some(sides) = rule!(SHORTENED, self.predicted_cut(side, target)) else { continue };
            match self.within((PREDICTED_NODES * size) as u64, &|search| search.add_up_to(sides, target))? {
                Some(true) => return Ok(answer),
                Some(false) => {}
                None => candidates.push(Candidate { sides, target, answer }),
            }
        }
        // Third, the cuts that seem to lose less than their player's lead enter the race. The lead is
        // guessed from both views, so that the network's errors on untouched stretches cancel.
        let [own, theirs] = claims.map(|(side, ..)| self.network.guess(self.board, side));
        let lead = (own - theirs) / 2 - target.number;
        let mut mine = self.candidates(claims[0], lead + GUESS_MARGIN)?;
        if size < self.settings.race_from {
            candidates.extend(mine.next());
            return self.run(candidates, &mut std::iter::empty(), size, by_moves);
        }
        candidates.extend(mine.by_ref().take(if target.star { ANSWER_CUTS } else { OTHER_CUTS }));
        let their_lead = if expected == Some(false) { HALF } else { -lead };
        candidates.extend(self.candidates(claims[1], their_lead)?.take(OPPOSING_CUTS));
        self.run(candidates, &mut mine.take_while(|_| target.star), size, by_moves)
    }

    fn candidates(
        &mut self,
        (side, target, answer): (View<W>, Score, bool),
        most_loss: Number,
    ) -> Result<impl Iterator<Item = Candidate<W>> + use<W>, Halt> {
        Ok(self.best_cuts(side, target, most_loss)?.into_iter().map(move |sides| Candidate {
            sides,
            target,
            answer,
        }))
    }

    /// Runs rounds until a candidate or `by_moves` has the answer. A cut that falls short drops out.
    fn run(
        &mut self,
        mut candidates: Vec<Candidate<W>>,
        late: &mut dyn Iterator<Item = Candidate<W>>,
        size: usize,
        by_moves: Work<'_, 'a, W, bool>,
    ) -> Result<bool, Halt> {
        let mut nodes = (FIRST_NODES * size) as u64;
        while !candidates.is_empty() {
            let mut index = 0;
            while let Some(&Candidate { sides, target, answer }) = candidates.get(index) {
                match self
                    .within(4 * nodes / (4 + index as u64), &|search| search.add_up_to(sides, target))?
                {
                    Some(true) => return Ok(answer),
                    Some(false) => drop(candidates.remove(index)),
                    None => index += 1,
                }
            }
            if let Some(answer) = self.within(nodes * MOVES_SHARE as u64, by_moves)? {
                return Ok(answer);
            }
            candidates.extend(late.take(LATE_CUTS));
            nodes *= GROWTH;
        }
        by_moves(self)
    }

    /// The answer of `work`, unless it takes more than `nodes`.
    fn within(&mut self, nodes: u64, work: Work<'_, 'a, W, bool>) -> Result<Option<bool>, Halt> {
        let most = self.most_nodes;
        self.most_nodes = most.min(self.meter.nodes + nodes);
        let answer = work(self);
        self.most_nodes = most;
        if answer == Err(Halt::OutOfNodes) && self.meter.nodes <= most { Ok(None) } else { answer.map(Some) }
    }

    /// Whether two sides add up to `target`. That takes the exact value of one of them: of the one whose
    /// value is known, or else of the smaller.
    fn add_up_to(&mut self, sides: [View<W>; 2], target: Score) -> Result<bool, Halt> {
        let costs = sides.map(|side| (self.known(self.key(side)).value().is_none(), side.vertices().len()));
        let [first, second] = if costs[0] <= costs[1] { sides } else { [sides[1], sides[0]] };
        let (rest, start) = (target - self.stored_value(first)?, self.meter.nodes);
        let reaches = !self.wins(second.flipped(), rest, false)?;
        if fired(&RACE, reaches) {
            self.learn(self.key(second), Known { mine: Floor::at(rest), ..Known::NOTHING }, start);
        }
        Ok(reaches)
    }
}
