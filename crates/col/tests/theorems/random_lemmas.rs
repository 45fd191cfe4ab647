//! Each rule on random small lemmas. What the checker accepts must follow by the ordinary rules in longer
//! instances too, and be true there by plain search.
//!
//! The parts of a proof are not proved. They are stated after the goal, with the bounds that plain search gives
//! them, and the file stops after the goal's proof.

use std::ops::Range;

use wintable_base::Random;
use wintable_graph::Strip;

use crate::format::{Lemma, Part, Placement, Proof, Theorem, Writer, numbered_strip};
use crate::instances::{PLAYED, in_unit};
use crate::play::{Fact, Members, ONE, Set, Value, has, set_of, vertices};

const LONGEST: usize = 20;
/// The instances that are tested have grown by up to so many steps.
const GROWTH: usize = 2;

/// Each list of edges is often empty, and sometimes full, so that many strips have symmetries.
pub fn random_strip(random: &mut Random, widest: usize) -> Strip {
    let (width, letters) = (1 + random.below(widest), random.below(3));
    let edges = [0, 1, 2, 3, 4].map(|list| {
        let chances: &[f64] = if list < 2 { &[0.0, 0.4, 0.4, 0.7, 1.0] } else { &[0.0, 0.0, 0.0, 0.3, 1.0] };
        let (ends, chance) = (width + if list < 2 { 0 } else { letters }, chances[random.below(5)]);
        let pairs = (0..ends).flat_map(|u| (0..ends).map(move |v| [u, v]));
        pairs.filter(|[u, v]| (u < v || list == 1) && random.chance(chance)).collect()
    });
    numbered_strip(width, edges, random.chance(0.4))
}

struct Trial {
    random: Random,
    members: Members,
    /// Its first lemma is the goal.
    theorem: Theorem,
    width: usize,
}

impl Trial {
    fn new(label: &str, seed: usize, widest: usize) -> Self {
        let mut random = Random::new(format!("{label} {seed}"));
        let strip = random_strip(&mut random, widest);
        let (members, width) = (Members::new(&strip), strip.width());
        Self { random, members, theorem: Theorem { strip, ..Theorem::default() }, width }
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len())].clone()
    }

    fn random_set(&mut self, vertices: Range<usize>) -> Set {
        set_of(vertices.filter(|_| self.random.chance(0.7)))
    }

    /// Up to two runs, with or without other units between them.
    fn random_goal(&mut self, longest_run: usize) -> Lemma {
        let (mut sets, mut runs, mut length) = ([0; 2], Vec::new(), 0);
        for is_run in self.pick(&[&[0, 1, 0][..], &[0, 1, 0], &[0, 0, 1, 0], &[0, 1, 1, 0], &[0, 1, 0, 1, 0]])
        {
            let count =
                if *is_run == 1 { 2 + self.random.below((longest_run - 1).min(13 - length)) } else { 1 };
            for set in &mut sets {
                let unit = self.random_set(0..self.width);
                (length..length + count).for_each(|at| *set |= unit << (at * self.width));
            }
            runs.extend((*is_run == 1).then_some(length..length + count));
            length += count;
        }
        let extras = length * self.width..self.theorem.strip.vertex_count(length);
        let [mine, theirs] = sets.map(|set| set | self.random_set(extras.clone()));
        Lemma {
            length,
            fact: Fact { mine, theirs, bound: Value::default() },
            step: self.pick(&[1, 1, 2, 2, 3]),
            runs,
        }
    }

    fn random_orders(&mut self, chance: f64) -> [Vec<usize>; 2] {
        [self.width, self.theorem.strip.vertex_count(0)].map(|count| {
            if self.random.chance(chance) { self.random.permutation(count) } else { (0..count).collect() }
        })
    }

    /// States a new lemma that covers these sets of the goal's member. Its own member may be shorter or
    /// longer, and lie anywhere.
    fn part(&mut self, goal: &Lemma, sets: [Set; 2]) -> Part {
        let (width, is_plain) = (self.width, self.random.chance(0.5));
        let start = if is_plain { 0 } else { self.random.below(goal.length) };
        let (is_backwards, orders) = (!is_plain && self.random.chance(0.5), self.random_orders(0.1));
        let placement = Placement { start, is_backwards, orders };
        let is_used =
            |unit: &usize| in_unit(sets[0] | sets[1], placement.unit(*unit, goal.length), width) != 0;
        let needed = (0..goal.length).rfind(is_used).map_or(0, |unit| unit + 1);
        let length = if is_plain { goal.length } else { (needed + self.random.below(4)).max(3) };
        let mut images =
            placement.images((0..length).map(|unit| placement.unit(unit, goal.length)), goal.length);
        // Where it wraps around onto itself, a vertex belongs to one layer. In the other it lies off the goal.
        for v in goal.length * width..length * width {
            images[self.pick(&[v, v, v % (goal.length * width)])] = Set::BITS as usize - 1;
        }
        let [mine, theirs] = sets.map(|set| set_of((0..images.len()).filter(|&v| has(set, images[v]))));
        let units =
            Vec::from_iter((1..length - 1).map(|unit| [mine, theirs].map(|set| in_unit(set, unit, width))));
        let (mut runs, mut start) = (Vec::new(), 1);
        for count in units.chunk_by(PartialEq::eq).map(<[_]>::len) {
            let [before, after] = [(); 2].map(|()| usize::from(self.random.chance(0.1)));
            runs.extend((count >= 2 + before + after).then_some(start + before..start + count - after));
            start += count;
        }
        let (growth, step) = (vec![0; runs.len()], self.pick(&[1, 1, 1, goal.step, goal.step, goal.step, 2]));
        self.theorem.lemmas.push(Lemma {
            length,
            fact: Fact { mine, theirs, bound: Value::default() },
            step,
            runs,
        });
        Part { lemma: self.theorem.lemmas.len() - 1, growth, placement }
    }

    /// One part, or two that are cut apart across the strip or along it.
    fn sum(&mut self, goal: &Lemma, mine: Set, theirs: Set, is_cut: bool) -> Vec<Part> {
        let member = self.members.get(goal.length);
        let (n, row) = (member.neighbours.len(), self.random.below(self.width));
        let side = match self.random.below(3) {
            _ if !is_cut => return vec![self.part(goal, [mine, theirs])],
            0 => set_of((row..n).step_by(self.width)),
            _ => set_of(self.random.below(n) * self.random.below(2)..self.random.below(n)),
        };
        let mine =
            mine & !(member.beside(mine & side) & !side & if self.random.chance(0.9) { !0 } else { 0 });
        [side, !side].map(|side| self.part(goal, [mine & side, theirs & side])).into()
    }

    /// The checker's verdict on the goal's proof. It stops at the next one, which has no rule.
    fn verdict(&self, proof: &Proof) -> Result<(), String> {
        let Theorem { strip, lemmas, .. } = &self.theorem;
        let writer = Writer::theorem(strip, LONGEST).state(strip, lemmas).proof(proof);
        let error = writer.numbers([99]).check().unwrap_err();
        if error.ends_with(" 99") { Ok(()) } else { Err(error) }
    }

    /// For each of their moves and for none, a premise that the checker takes as one, if a few tries find it.
    fn premises(&mut self, goal: &Lemma) -> Vec<Vec<Part>> {
        let (Fact { mine, theirs, .. }, member) = (goal.fact, self.members.get(goal.length));
        let after = |w: usize| (mine & !(1 << w), theirs & !(1 << w | member.neighbours[w]));
        let mut premises = Vec::new();
        for (mine, theirs) in vertices(theirs).map(after).chain([(mine, theirs)]) {
            let others = self.theorem.lemmas.split_off(1);
            let found = (0..4).find_map(|_| {
                self.theorem.lemmas.truncate(1);
                let (is_cut, theirs) =
                    (self.random.chance(0.3), self.pick(&[theirs, theirs, theirs, goal.fact.theirs]));
                let sum = self.sum(goal, mine, theirs, is_cut);
                let error = self.verdict(&Proof::All(vec![sum.clone()])).err();
                error.is_none_or(|error| error.ends_with("is not refuted")).then_some(sum)
            });
            self.theorem.lemmas.truncate(1 + found.as_ref().map_or(0, Vec::len));
            premises.extend(found.map(|sum| {
                sum.into_iter().map(|part| Part { lemma: part.lemma + others.len(), ..part }).collect()
            }));
            self.theorem.lemmas.splice(1..1, others);
        }
        premises
    }

    fn split(&mut self, goal: &Lemma) -> Proof {
        if goal.runs.is_empty() || goal.length + goal.step > LONGEST - 3 || self.random.chance(0.4) {
            return Proof::Sum(self.sum(goal, goal.fact.mine, goal.fact.theirs, true));
        }
        let (run, mut short) = (self.random.below(goal.runs.len()), goal.clone());
        short.runs.remove(run);
        let once = Vec::from_iter((0..goal.runs.len()).map(|other| usize::from(other == run)));
        // Sometimes the parts of the longer case have too large a step.
        let mut long = goal.grown(&once, self.width);
        long.step *= self.pick(&[1, 1, 1, 2]);
        Proof::Split(run, Box::new([self.split(&short), self.split(&long)]))
    }

    /// Gives each part the best bound that holds in all instances which the goal's tested ones may use.
    /// Where those are too large for plain search, any bounds will do, and it gives false.
    fn bound_parts(&mut self) -> bool {
        let (goal, width) = (self.theorem.lemmas[0].clone(), self.width);
        let instances = |lemma: &Lemma| {
            let growths = lemma.growths(GROWTH * goal.step / lemma.step);
            Vec::from_iter(growths.iter().map(|growth| lemma.grown(growth, width)))
        };
        let is_small = |instance: &Lemma| instance.fact.all().count_ones() <= PLAYED - 2;
        let is_played = instances(&goal).iter().all(is_small)
            && self.theorem.lemmas.iter().flat_map(instances).all(|instance| is_small(&instance));
        for lemma in &mut self.theorem.lemmas[1..] {
            let value = |Lemma { length, fact, .. }| self.members.get(length).value(fact.mine, fact.theirs);
            lemma.fact.bound = match is_played {
                true => instances(lemma).into_iter().map(value).reduce(Value::floor).unwrap(),
                false => Value(self.random.below(4) as i64 * ONE / 2, self.random.chance(0.3)),
            };
        }
        is_played
    }

    /// Tests the goal with the highest bound at which the checker accepts the proof. Counts whether there is
    /// one, and whether plain search has tested it.
    fn test(mut self, proof: Proof) -> [usize; 2] {
        self.theorem.lemmas[0].fact.bound = Value(-99 * ONE, false);
        if self.verdict(&proof).is_err() {
            return [0, 0];
        }
        let is_played = self.bound_parts();
        let bounds =
            (-24..=12).rev().flat_map(|quarters| [true, false].map(|star| Value(quarters * ONE / 4, star)));
        for bound in bounds {
            self.theorem.lemmas[0].fact.bound = bound;
            if self.verdict(&proof).is_ok() {
                self.theorem.proofs.push(proof);
                for growth in self.theorem.lemmas[0].growths(GROWTH) {
                    self.theorem.assert_follows(&self.members, 0, &growth);
                    assert!(!is_played || self.theorem.assert_true(&self.members, 0, &growth));
                }
                return [1, is_played.into()];
            }
        }
        [0, 0]
    }
}

/// Runs the trials, of which at least so many must be accepted, and so many tested by plain search.
fn assert_enough(trials: usize, least: [usize; 2], trial: impl Fn(usize) -> [usize; 2]) {
    let counts = (0..trials).map(trial).fold([0, 0], |[a, b], [c, d]| [a + c, b + d]);
    assert!(counts[0] >= least[0] && counts[1] >= least[1], "{counts:?}");
}

#[test]
fn sums_hold_in_longer_instances() {
    assert_enough(10_000, [1500, 800], |seed| {
        let mut trial = Trial::new("sum", seed, 2);
        let goal = trial.random_goal(4);
        trial.theorem.lemmas.push(goal.clone());
        let theirs = goal.fact.theirs & if trial.random.chance(0.9) { !0 } else { trial.random_set(0..64) };
        let parts = trial.sum(&goal, goal.fact.mine, theirs, true);
        trial.test(Proof::Sum(parts))
    });
}

#[test]
fn splits_hold_in_longer_instances() {
    assert_enough(10_000, [150, 80], |seed| {
        let mut trial = Trial::new("split", seed, 2);
        let goal = trial.random_goal(3);
        trial.theorem.lemmas.push(goal.clone());
        match trial.split(&goal) {
            Proof::Sum(_) => [0, 0],
            proof => trial.test(proof),
        }
    });
}

#[test]
fn all_moves_are_refuted_in_longer_instances() {
    assert_enough(4000, [800, 350], |seed| {
        let mut trial = Trial::new("all", seed, 2);
        let mut goal = trial.random_goal(10);
        goal.fact.bound = Value(-99 * ONE, false);
        trial.theorem.lemmas.push(goal.clone());
        let premises = trial.premises(&goal);
        trial.test(Proof::All(premises))
    });
}

#[test]
fn pairings_hold_in_longer_instances() {
    assert_enough(30_000, [400, 150], |seed| {
        let mut trial = Trial::new("pairing", seed, 3);
        let (length, step) = (4 + trial.random.below(5), trial.pick(&[1, 2, 2, 3]));
        let all = set_of(0..trial.theorem.strip.vertex_count(length));
        let fact =
            Fact { mine: trial.pick(&[all, all, all, all, all - 1]), theirs: all, bound: Value::default() };
        trial.theorem.lemmas.push(Lemma { length, fact, step, runs: std::iter::once(1..3).collect() });
        let (anywhere, is_backwards) = (trial.random.below(length), trial.random.chance(0.5));
        let start = trial.pick(&[0, 1, length - 1, anywhere]);
        let orders = trial.random_orders(0.8);
        trial.test(Proof::Pairing(Placement { start, is_backwards, orders }))
    });
}
