//! The rules by which a lemma holds for infinitely many members of a strip.
//!
//! Each rule checks the shortest instance with the ordinary rules. It then requires that the same argument
//! holds after units have been repeated. That is possible since an edge spans at most two neighbouring
//! units, and all units but the first and the last have the same edges.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use super::rules::{Fact, Rules};
use super::set::Set;
use super::value::Value;
use super::{MOST_VERTICES, Strip};
use crate::input::{Input, Result, require};

/// A fact about the member of this length, which stays true if each of its runs grows by any multiple of
/// `step` units. The facts that so arise are its *instances*.
#[derive(Clone)]
pub(super) struct Lemma<const W: usize> {
    pub length: usize,
    pub fact: Fact<W>,
    pub step: usize,
    /// A run is two or more units in which each player has the same vertices. It includes neither the
    /// first unit nor the last. It grows when one of its units is repeated.
    pub runs: Vec<Range<usize>>,
}

impl<const W: usize> Lemma<W> {
    /// Whether an instance has this length.
    pub fn has_length(&self, length: usize) -> bool {
        let more = length.checked_sub(self.length);
        more.is_some_and(|more| more == 0 || !self.runs.is_empty() && more % self.step == 0)
    }
}

/// The sum of some lemmas that are placed in a goal.
struct Sum<const W: usize> {
    fact: Fact<W>,
    /// For each run of the goal: the first and the last of its units at which the sum may grow with it.
    growth: Vec<Option<[usize; 2]>>,
}

pub(super) struct Theorem<const W: usize> {
    pub strip: Arc<Strip>,
    pub lemmas: Vec<Lemma<W>>,
    /// The graph of each length, made when first needed.
    members: Vec<OnceCell<Rules<W>>>,
}

impl<const W: usize> Theorem<W> {
    pub fn new(strip: Strip, longest: usize) -> Self {
        let members = (0..=longest).map(|_| OnceCell::new()).collect();
        Self { strip: Arc::new(strip), lemmas: Vec::new(), members }
    }

    pub fn longest(&self) -> usize {
        self.members.len() - 1
    }

    pub fn length(&self, input: &mut Input) -> Result<usize> {
        let length = input.below(self.members.len(), "a length")?;
        require!(length >= self.strip.shortest(), "the strip has no member of length {length}");
        Ok(length)
    }

    pub fn member(&self, length: usize) -> &Rules<W> {
        self.members[length]
            .get_or_init(|| Rules { neighbours: self.strip.member(length), facts: Vec::new() })
    }

    pub fn is_whole(&self, Lemma { length, fact, .. }: &Lemma<W>) -> bool {
        (fact.mine & fact.theirs).count() == self.strip.vertex_count(*length)
    }

    /// How many vertices of `fact` are in this unit.
    fn count_in(&self, fact: &Fact<W>, unit: usize) -> usize {
        let (width, all) = (self.strip.width, fact.mine | fact.theirs);
        (unit * width..(unit + 1) * width).filter(|&v| all.has(v)).count()
    }

    fn statement(&self, input: &mut Input) -> Result<Lemma<W>> {
        let (length, width) = (self.length(input)?, self.strip.width);
        let n = self.strip.vertex_count(length);
        let (mine, theirs) = (Set::read(input, n)?, Set::read(input, n)?);
        let least = Value::new(Value::read_number(input)?, input.below(2, "a switch")? == 1);
        let (step, mut runs) = (input.below(MOST_VERTICES, "a step")? + 1, Vec::<Range<usize>>::new());
        for _ in 0..input.number()? {
            let run = input.below(length, "a run's start")?..input.below(length, "a run's end")?;
            require!(
                run.start >= runs.last().map_or(1, |last| last.end) && run.len() >= 2,
                "a run is misplaced"
            );
            let repeats = |v: usize| [mine, theirs].iter().all(|set| set.has(v) == set.has(v + width));
            require!((run.start * width..(run.end - 1) * width).all(repeats), "the units of a run differ");
            runs.push(run);
        }
        Ok(Lemma { length, fact: Fact { mine, theirs, least }, step, runs })
    }

    /// The lemma with `steps` more steps of units in one run.
    fn grown(&self, lemma: &Lemma<W>, run: usize, steps: usize) -> Result<Lemma<W>> {
        let (more, width, mut grown) = (steps * lemma.step, self.strip.width, lemma.clone());
        grown.length += more;
        require!(grown.length <= self.longest(), "a lemma grows past the longest length");
        let unit = lemma.runs[run].start;
        // The vertices of `unit` get `more` copies, and all later ones move up.
        let copies = |v: usize| {
            if v / width < unit {
                0..=0
            } else if v / width == unit {
                0..=more
            } else {
                more..=more
            }
        };
        let repeat = |set: Set<W>| Set::of(set.flat_map(|v| copies(v).map(move |copy| v + copy * width)));
        (grown.fact.mine, grown.fact.theirs) = (repeat(lemma.fact.mine), repeat(lemma.fact.theirs));
        grown.runs[run].end += more;
        grown.runs[run + 1..].iter_mut().for_each(|later| *later = later.start + more..later.end + more);
        Ok(grown)
    }

    /// States some lemmas, and then proves each. A proof may use any of them, itself included.
    ///
    /// This is induction on the number of vertices that the players have, and among equal numbers on the
    /// order of the lemmas: [`Theorem::sum`] allows only parts that are smaller, or proved earlier.
    pub fn classes(&mut self, input: &mut Input) -> Result<()> {
        let first = self.lemmas.len();
        for _ in 0..input.number()? {
            self.lemmas.push(self.statement(input)?);
        }
        for proved in first..self.lemmas.len() {
            let mut goals = vec![self.lemmas[proved].clone()];
            while let Some(mut goal) = goals.pop() {
                match input.byte()? {
                    1 => {
                        // A run either does not grow, or grows by at least one step.
                        let run = input.below(goal.runs.len(), "a run")?;
                        goals.push(self.grown(&goal, run, 1)?);
                        goal.runs.remove(run);
                        goals.push(goal);
                    }
                    2 => self.by_sum(&goal, proved, input)?,
                    3 => self.by_all(&goal, proved, input)?,
                    4 => self.by_pairing(&goal, input)?,
                    other => return Err(format!("a lemma has no rule {other}")),
                }
            }
        }
        Ok(())
    }

    /// Reads a way to lay the member of length `from` on that of length `to`: its units in a row from some
    /// unit on, forwards or backwards, and the vertices of each unit and the extras in some order. Gives the
    /// image of each unit, and of each vertex.
    fn placement(&self, input: &mut Input, from: usize, to: usize) -> Result<[Vec<usize>; 2]> {
        let (start, kind) = (input.below(to, "a unit")?, input.below(4, "the kind of a placement")?);
        let stride = if kind % 2 == 0 { 1 } else { to - 1 };
        let units = Vec::from_iter((0..from).map(|unit| (start + unit * stride) % to));
        let (width, extras) = (self.strip.width, self.strip.vertex_count(0));
        let mut order =
            |count| if kind < 2 { Ok(Vec::from_iter(0..count)) } else { input.permutation(count) };
        let (within, extras) = (order(width)?, order(extras)?);
        let images = units.iter().flat_map(|unit| within.iter().map(move |v| unit * width + v));
        let images = images.chain(extras.iter().map(|extra| to * width + extra)).collect();
        Ok([units, images])
    }

    /// Reads instances of lemmas, places each within `goal`, and adds them up.
    ///
    /// The sum may grow at a unit if that is the image of a unit in a part's run, and has no other vertex.
    /// Repeating it then gives another instance of that part, and changes no other part. The new edges
    /// between its copies are like those between two units of the run, which the copy has checked. And the
    /// units beside it are the images of those beside the part's unit, since neither is first or last.
    fn sum(&self, goal: &Lemma<W>, proved: usize, input: &mut Input) -> Result<Sum<W>> {
        // For each unit: the most vertices that a run of a part has in it.
        let (rules, mut in_runs) = (self.member(goal.length), vec![None; goal.length]);
        let mut fact = Fact { mine: Set::EMPTY, theirs: Set::EMPTY, least: Value::new(0, false) };
        for _ in 0..input.below(rules.neighbours.len() + 1, "the number of parts")? {
            let index = input.below(self.lemmas.len(), "a reference to a lemma")?;
            let mut lemma = self.lemmas[index].clone();
            for run in 0..lemma.runs.len() {
                lemma = self.grown(&lemma, run, input.below(MOST_VERTICES, "the growth of a run")?)?;
            }
            let [units, images] = self.placement(input, lemma.length, goal.length)?;
            let part = rules.copy(&lemma.fact, self.member(lemma.length), &images)?;
            let Fact { mine, theirs, .. } = goal.fact;
            require!(part.mine.within(mine) && part.theirs.within(theirs), "a part is not within its goal");
            require!(
                index < proved || (part.mine, part.theirs) != (mine, theirs),
                "a circle gets no smaller"
            );
            fact = rules.add(fact, &part)?;
            for run in lemma.runs.iter().filter(|_| goal.step.is_multiple_of(lemma.step)) {
                let count = Some(self.count_in(&lemma.fact, run.start));
                units[run.clone()].iter().for_each(|&unit| in_runs[unit] = in_runs[unit].max(count));
            }
        }
        let growth = goal.runs.iter().map(|run| {
            let units = run.clone().filter(|&unit| in_runs[unit] == Some(self.count_in(&fact, unit)));
            Some([units.clone().min()?, units.max()?])
        });
        Ok(Sum { fact, growth: growth.collect() })
    }

    /// The goal is at least a sum that has all their vertices, and grows with each of its runs.
    fn by_sum(&self, goal: &Lemma<W>, proved: usize, input: &mut Input) -> Result<()> {
        let (Sum { fact, growth }, bound) = (self.sum(goal, proved, input)?, goal.fact.least);
        require!(fact.theirs == goal.fact.theirs, "a sum leaves out a vertex of theirs");
        require!(fact.least.is_at_least(bound.number, bound.star), "a sum falls short of its goal");
        require!(!growth.contains(&None), "a sum does not grow with its goal");
        Ok(())
    }

    /// The rule of all moves, with sums as its premises, and with no dominated moves.
    ///
    /// Take `step` units in the middle of each run. Every move in a longer instance arises from a move in
    /// this one: from one in the middle as the run grows on both sides of it, and from any other as it
    /// grows on the middle's side. So its premise must grow there, at a unit that the move does not touch.
    /// An extra vertex is adjacent to all copies of a unit's vertex or to none, so for it any unit will do.
    fn by_all(&self, goal: &Lemma<W>, proved: usize, input: &mut Input) -> Result<()> {
        require!(!goal.fact.least.star, "the rule of all moves gives only numbers");
        require!(goal.runs.iter().all(|run| run.len() >= goal.step), "a run is shorter than its step");
        let (mut needs_left, mut open) = (goal.fact.has_left_option(), goal.fact.theirs);
        for _ in 0..input.number()? {
            let Sum { fact, growth } = self.sum(goal, proved, input)?;
            let Some(growth) = Option::<Vec<_>>::from_iter(growth) else {
                return Err("a premise does not grow with its goal".into());
            };
            let grows_beside = |unit: usize| {
                goal.runs.iter().zip(&growth).all(|(run, &[first, last])| {
                    let middle = run.start + (run.len() - goal.step) / 2;
                    (unit < middle || first + 2 <= unit) && (unit >= middle + goal.step || unit + 2 <= last)
                })
            };
            let lasts = |v: &usize| v / self.strip.width >= goal.length || grows_beside(v / self.strip.width);
            open = open - Set::of(self.member(goal.length).refuted(&goal.fact, &fact).filter(lasts));
            needs_left &= !fact.beats_left_option(&goal.fact);
        }
        require!(!needs_left, "no premise beats the left option of the bound");
        require!(open == Set::EMPTY, "the move on vertex {} is not refuted", open.min().unwrap_or(0));
        Ok(())
    }

    /// A pairing that keeps each unit, turns the row round, or turns a ring by one unit.
    ///
    /// From 6 units on, every kind of vertex and of edge is there: at each end, in the middle, and between.
    /// So the same map pairs every longer member, if its middle is the same: one unit, or between two.
    /// Four would not do, since in a ring of four each unit is beside its mirror image.
    fn by_pairing(&self, goal: &Lemma<W>, input: &mut Input) -> Result<()> {
        let n = goal.length;
        let [units, images] = self.placement(input, n, n)?;
        let lasts = match units[..] {
            [0, 1, ..] => true,
            [1, 2, ..] => self.strip.is_ring,
            _ => units.into_iter().eq((0..n).rev()) && goal.step.is_multiple_of(2),
        };
        require!(goal.runs.is_empty() || n >= 6 && lasts, "the pairing does not grow with its goal");
        let (least, bound) = (self.member(n).paired(&images)?.least, goal.fact.least);
        require!(
            self.is_whole(goal) && least.is_at_least(bound.number, bound.star),
            "a pairing shows only 0"
        );
        Ok(())
    }
}
