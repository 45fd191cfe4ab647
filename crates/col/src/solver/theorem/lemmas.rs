//! The lemmas that one attempt at a theorem has proposed: each says that a class is worth at least a bound.

use wintable_base::workers::{Context, Stopped};

use super::members::Piece;
use super::pieces::{Pieces, Side};
use super::plan::Plan;
use super::word::{Runs, Word};
use crate::solver::score::{Number, ONE, Score};

/// One step in the proof of a lemma, by a rule of the checker. Each is about the next instance in turn.
pub enum Step {
    /// This run either does not grow or grows by a step, in that order.
    Split(usize),
    /// The instance is a short piece.
    Outright(usize, Piece),
    Sum(usize, Piece, Plan),
    /// A plan for the position after each of their moves, and perhaps for the position itself.
    All(usize, Piece, Vec<(Option<u16>, Plan)>),
}

pub struct Lemma {
    pub word: Word,
    pub runs: Runs,
    pub bound: Score,
    /// A lemma about whole members has none.
    pub class: Option<u32>,
    pub has_failed: bool,
    /// Empty until it has been tried.
    pub proof: Vec<Step>,
    /// The lemmas that its proof uses.
    pub uses: Vec<u32>,
}

pub struct Lemmas<'a> {
    pub pieces: Pieces<'a>,
    pub all: Vec<Lemma>,
}

/// The bound that is easiest to prove among those that reach `needed`, and that `hope` reaches.
///
/// That is the simplest number between them, as in the definition of a value, or else a starred one.
fn simplest(needed: Score, hope: Score) -> Option<Score> {
    let steps = (0..=ONE.trailing_zeros()).map(|halvings| ONE >> halvings);
    let nearest = |step: i64| {
        let lowest = (needed.number + i64::from(needed.star) + step - 1).div_euclid(step) * step;
        let highest = (hope.number - i64::from(hope.star)).div_euclid(step) * step;
        (lowest <= highest).then(|| Score::number(0.clamp(lowest, highest)))
    };
    hope.reaches(needed).then(|| steps.into_iter().find_map(nearest).unwrap_or(hope))
}

impl Lemmas<'_> {
    pub fn add(&mut self, word: Word, runs: Runs, bound: Score, class: Option<u32>) -> u32 {
        self.all.push(Lemma {
            word,
            runs,
            bound,
            class,
            has_failed: false,
            proof: Vec::new(),
            uses: Vec::new(),
        });
        self.all.len() as u32 - 1
    }

    pub fn fail(&mut self, index: u32) {
        let lemma = &mut self.all[index as usize];
        (lemma.has_failed, lemma.proof) = (true, Vec::new());
        if let Some(class) = lemma.class {
            self.pieces.give_up(class, index, lemma.bound);
        }
    }

    /// Whether the long part of `side`, if it has one, has a lemma already.
    pub fn has_any(&self, side: Side) -> bool {
        side.class.is_none_or(|class| !self.pieces.classes[class as usize].lemmas.is_empty())
    }

    /// A guess at how much `side` would add to the proof.
    pub fn cost(&self, side: Side) -> usize {
        let irregular = |class: u32| self.pieces.classes[class as usize].irregular;
        side.class.map_or(0, |class| irregular(class) + if self.has_any(side) { 0 } else { 2 })
    }

    /// The lemmas about `class`, with their bounds.
    fn about(&self, class: u32) -> impl Iterator<Item = (u32, Score)> {
        self.pieces.classes[class as usize]
            .lemmas
            .iter()
            .map(|&lemma| (lemma, self.all[lemma as usize].bound))
    }

    fn known(&self, class: u32, needed: Score) -> Option<u32> {
        self.about(class).find(|(_, bound)| bound.reaches(needed)).map(|(lemma, _)| lemma)
    }

    fn known_or_new(&mut self, class: u32, needed: Score, context: &Context) -> Result<Option<u32>, Stopped> {
        if let Some(lemma) = self.known(class, needed) {
            return Ok(Some(lemma));
        }
        let Some(bound) = self.pieces.hope(class, context)?.and_then(|hope| simplest(needed, hope)) else {
            return Ok(None);
        };
        let about = &self.pieces.classes[class as usize];
        let lemma = self.add(about.word.clone(), about.runs.clone(), bound, Some(class));
        self.pieces.classes[class as usize].lemmas.push(lemma);
        Ok(Some(lemma))
    }

    /// The most that the numbers in lemmas about `classes` add up to, or could if more may be added.
    pub fn most(
        &mut self,
        classes: &[u32],
        may_add: bool,
        context: &Context,
    ) -> Result<Option<Number>, Stopped> {
        let mut sum = 0;
        for &class in classes {
            let hope = if may_add { self.pieces.hope(class, context)? } else { None };
            let bounds = self.about(class).map(|(_, bound)| bound).chain(hope);
            let Some(best) = bounds.map(|bound| bound.number).max() else { return Ok(None) };
            sum += best;
        }
        Ok(Some(sum))
    }

    /// A lemma for each of up to two `classes`, whose bounds together reach `needed`.
    pub fn reaching(
        &mut self,
        classes: &[u32],
        needed: Score,
        may_add: bool,
        context: &Context,
    ) -> Result<Option<[Option<u32>; 2]>, Stopped> {
        let [first, second] = match *classes {
            [] => return Ok(Score::ZERO.reaches(needed).then_some([None; 2])),
            [only] if may_add => {
                return Ok(self.known_or_new(only, needed, context)?.map(|one| [Some(one), None]));
            }
            [only] => return Ok(self.known(only, needed).map(|one| [Some(one), None])),
            [first, second] => [first, second],
            _ => return Ok(None),
        };
        let known = self
            .about(first)
            .find_map(|(one, bound)| Some([Some(one), Some(self.known(second, needed - bound)?)]));
        if known.is_some() || !may_add {
            return Ok(known);
        }
        for (old, new) in [(first, second), (second, first)] {
            if let Some((one, bound)) = self.about(old).max_by_key(|(_, bound)| bound.number)
                && let Some(other) = self.known_or_new(new, needed - bound, context)?
            {
                return Ok(Some(if old == first { [one, other] } else { [other, one] }.map(Some)));
            }
        }
        let hopes = self.pieces.hope(first, context)?.zip(self.pieces.hope(second, context)?);
        let Some((_, hope)) = hopes.filter(|&(one, other)| (one + other).reaches(needed)) else {
            return Ok(None);
        };
        let Some(one) = self.known_or_new(first, needed - hope, context)? else { return Ok(None) };
        let other = self.known_or_new(second, needed - self.all[one as usize].bound, context)?;
        Ok(other.map(|other| [Some(one), Some(other)]))
    }
}
