//! Deciding a thin position by the cuts of both players and by its moves, whichever is first.
//!
//! Which cut is cheap cannot be foreseen: one whose sides have new kinds of ends needs a whole new
//! table. So all take turns, with ever more nodes, and the table keeps what each has proved.

use super::{Halt, Search};
use crate::solver::board::View;
use crate::solver::score::{Floor, HALF, Known, Number, ONE, Score};

/// How many cuts of mine start where I am to move and where they are, and how many of theirs.
const ANSWER_CUTS: usize = 6;
const OTHER_CUTS: usize = 2;
const OPPOSING_CUTS: usize = 3;
/// How many more of mine join after each round, where I am to move.
const LATE_CUTS: usize = 16;
/// By how much a cut of mine may be guessed to fall short.
const GUESS_MARGIN: Number = ONE / 5;
/// The nodes for each vertex that a foretold cut gets, and that the best other one gets in the first round.
const PREDICTED_NODES: usize = 16;
const FIRST_NODES: usize = 2;
/// A round is this many times as long as the last.
const GROWTH: u64 = 4;
/// The nodes of the search by moves, for each of the best cut's.
const MOVES_SHARE: usize = 8;

/// If the two sides add up to `target`, the position's question has this `answer`.
#[derive(Clone, Copy)]
struct Candidate<const W: usize> {
    sides: [View<W>; 2],
    target: Score,
    answer: bool,
}

type Work<'w, 'a, const W: usize> = &'w dyn Fn(&mut Search<'a, W>) -> Result<bool, Halt>;

impl<'a, const W: usize> Search<'a, W> {
    /// Whether a thin `view` is worth at least `target`, which `by_moves` can tell too.
    pub fn race(&mut self, view: View<W>, target: Score, by_moves: Work<'_, 'a, W>) -> Result<bool, Halt> {
        // A value that is not at least `target` is at most `target` plus star.
        let claims = [(view, target, true), (view.flipped(), Score::STAR - target, false)];
        for (side, target, answer) in claims {
            if self.known_cut(side, target).is_some() {
                return Ok(answer);
            }
        }
        let (expected, size, mut candidates) =
            (self.solve_shortened(view, target)?, view.vertices().len(), Vec::new());
        for (side, target, answer) in claims {
            let Some(sides) = self.predicted_cut(side, target) else { continue };
            match self.within((PREDICTED_NODES * size) as u64, &|search| search.add_up_to(sides, target))? {
                Some(true) => return Ok(answer),
                Some(false) => {}
                None => candidates.push(Candidate { sides, target, answer }),
            }
        }
        // The network's errors on untouched stretches cancel between the two views.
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

    fn run(
        &mut self,
        mut candidates: Vec<Candidate<W>>,
        late: &mut dyn Iterator<Item = Candidate<W>>,
        size: usize,
        by_moves: Work<'_, 'a, W>,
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
    fn within(&mut self, nodes: u64, work: Work<'_, 'a, W>) -> Result<Option<bool>, Halt> {
        let most = self.most_nodes;
        self.most_nodes = most.min(self.meter.nodes + nodes);
        let answer = work(self);
        self.most_nodes = most;
        if answer == Err(Halt::OutOfNodes) && self.meter.nodes <= most { Ok(None) } else { answer.map(Some) }
    }

    /// It takes the value of the side where that is known, or else of the smaller one.
    fn add_up_to(&mut self, sides: [View<W>; 2], target: Score) -> Result<bool, Halt> {
        let costs = sides.map(|side| (self.known(self.key(side)).value().is_none(), side.vertices().len()));
        let [first, second] = if costs[0] <= costs[1] { sides } else { [sides[1], sides[0]] };
        let (rest, start) = (target - self.stored_value(first)?, self.meter.nodes);
        let reaches = !self.wins(second.flipped(), rest, false)?;
        if reaches {
            self.learn(self.key(second), Known { mine: Floor::at(rest), ..Known::NOTHING }, start);
        }
        Ok(reaches)
    }
}
