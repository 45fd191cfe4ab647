//! The ordinary argument that a lemma's proof stands for in one of its instances.

use crate::format::{Lemma, Part, Placement, Proof, Theorem};
use crate::play::{Fact, Members, Set, Value, has, image, set_of, vertices};

/// Plain search takes positions of up to so many vertices.
pub const PLAYED: u32 = 16;

/// An instance of a lemma, and the image of each vertex of its member.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub lemma: usize,
    pub growth: Vec<usize>,
    pub images: Vec<usize>,
}

pub enum Argument {
    Page(usize, usize),
    Sum(Vec<Placed>),
    All(Vec<Vec<Placed>>),
    Pairing(Vec<usize>),
}

/// The vertices that `set` has in this unit, numbered within it.
pub fn in_unit(set: Set, unit: usize, width: usize) -> Set {
    set >> (unit * width) & set_of(0..width)
}

impl Lemma {
    /// The instance in which each run has grown by so many steps.
    pub fn grown(&self, growth: &[usize], width: usize) -> Self {
        let mut grown = self.clone();
        for (run, steps) in growth.iter().enumerate() {
            let (unit, more) = (grown.runs[run].start, steps * self.step);
            let repeat = |set: Set| {
                (0..more).fold(set, |set, _| {
                    set & set_of(0..(unit + 1) * width) | set >> (unit * width) << ((unit + 1) * width)
                })
            };
            (grown.fact.mine, grown.fact.theirs) = (repeat(grown.fact.mine), repeat(grown.fact.theirs));
            grown.length += more;
            grown.runs[run].end += more;
            grown.runs[run + 1..].iter_mut().for_each(|later| *later = later.start + more..later.end + more);
        }
        grown
    }

    /// Every way to grow by up to so many steps in all.
    pub fn growths(&self, most: usize) -> Vec<Vec<usize>> {
        self.runs.iter().fold(vec![Vec::new()], |starts, _| {
            let longer = |start: Vec<usize>| {
                (0..=most - start.iter().sum::<usize>()).map(move |steps| [&start[..], &[steps]].concat())
            };
            starts.into_iter().flat_map(longer).collect()
        })
    }

    pub fn growth_to(&self, length: usize) -> Option<Vec<usize>> {
        let growth = vec![length.checked_sub(self.length)? / self.step; self.runs.len()];
        (self.length + growth.iter().sum::<usize>() * self.step == length).then_some(growth)
    }
}

impl Placement {
    pub fn unit(&self, unit: usize, length: usize) -> usize {
        (self.start + if self.is_backwards { length - unit % length } else { unit }) % length
    }

    /// The image of each vertex in a member of this length, if the units go to `units`.
    pub fn images(&self, units: impl Iterator<Item = usize>, length: usize) -> Vec<usize> {
        let [within, extras] = &self.orders;
        let images = units.flat_map(|unit| within.iter().map(move |v| unit * within.len() + v));
        images.chain(extras.iter().map(|extra| length * within.len() + extra)).collect()
    }
}

/// A sum in the shortest instance of its goal.
struct Sum<'a> {
    goal: &'a Lemma,
    parts: Vec<(&'a Part, Lemma)>,
    fact: Fact,
    /// For each unit at which it may grow: the part, its run, and its unit.
    growing: Vec<Option<[usize; 3]>>,
}

impl<'a> Sum<'a> {
    fn new(theorem: &Theorem, goal: &'a Lemma, parts: &'a [Part]) -> Self {
        let (width, length) = (theorem.strip.width(), goal.length);
        let parts = parts.iter().map(|part| (part, theorem.lemmas[part.lemma].grown(&part.growth, width)));
        let mut sum =
            Self { goal, parts: parts.collect(), fact: Fact::default(), growing: vec![None; length] };
        for ((_, lemma), placed) in sum.parts.iter().zip(sum.grown(&[])) {
            sum.fact = sum.fact + lemma.fact.mapped(&placed.images);
        }
        for (index, (Part { placement, .. }, lemma)) in sum.parts.iter().enumerate() {
            for (run, units) in lemma.runs.iter().enumerate().filter(|_| goal.step.is_multiple_of(lemma.step))
            {
                let own = image(in_unit(lemma.fact.all(), units.start, width), &placement.orders[0]);
                for (unit, target) in units.clone().map(|unit| (unit, placement.unit(unit, length))) {
                    if in_unit(sum.fact.all(), target, width) == own {
                        sum.growing[target] = Some([index, run, unit]);
                    }
                }
            }
        }
        sum
    }

    fn units_to_grow(&self, run: usize) -> impl Iterator<Item = usize> {
        self.goal.runs[run].clone().filter(|&unit| self.growing[unit].is_some())
    }

    /// The parts after some units of the goal have each got so many steps of copies.
    fn grown(&self, repeats: &[(usize, usize)]) -> Vec<Placed> {
        let mut copies = vec![0; self.goal.length];
        repeats.iter().for_each(|&(unit, steps)| copies[unit] += steps * self.goal.step);
        let moved = |unit: usize| unit + copies[..unit].iter().sum::<usize>();
        let place = |(index, (part, lemma)): (usize, &(&Part, Lemma))| {
            let (mut growth, mut units) = (part.growth.clone(), Vec::new());
            for unit in 0..lemma.length {
                let (target, mut more) = (part.placement.unit(unit, self.goal.length), 0);
                if let Some([_, run, _]) = self.growing[target].filter(|at| [at[0], at[2]] == [index, unit]) {
                    more = copies[target];
                    growth[run] += more / lemma.step;
                }
                let along = |copy| if part.placement.is_backwards { more - copy } else { copy };
                units.extend((0..=more).map(|copy| moved(target) + along(copy)));
            }
            let images = part.placement.images(units.into_iter(), moved(self.goal.length));
            Placed { lemma: part.lemma, growth, images }
        };
        self.parts.iter().enumerate().map(place).collect()
    }

    fn grown_anywhere(&self, growth: &[usize]) -> Vec<Placed> {
        let units = (0..growth.len()).map(|run| self.units_to_grow(run).next().expect("a unit to grow at"));
        self.grown(&Vec::from_iter(units.zip(growth.iter().copied())))
    }

    /// The premises for the moves that arise from one in unit `t`, if this sum counts for it.
    fn grown_around(&self, t: usize, growth: &[usize]) -> Option<Vec<Vec<Placed>>> {
        let mut ways = vec![Vec::new()];
        for (index, (run, &steps)) in self.goal.runs.iter().zip(growth).enumerate() {
            let middle = run.start + run.len().checked_sub(self.goal.step).expect("a middle") / 2;
            let before = self.units_to_grow(index).filter(|unit| unit + 2 <= t).last();
            let after = self.units_to_grow(index).find(|&unit| unit >= t + 2);
            let here = if t < middle {
                vec![vec![(after?, steps)]]
            } else if t >= middle + self.goal.step {
                vec![vec![(before?, steps)]]
            } else {
                let (before, after) = (before?, after?);
                (0..=steps).map(|left| vec![(before, left), (after, steps - left)]).collect()
            };
            ways =
                ways.iter().flat_map(|way| here.iter().map(move |more| [&way[..], more].concat())).collect();
        }
        Some(ways.iter().map(|repeats| self.grown(repeats)).collect())
    }
}

impl Theorem {
    pub fn instance(&self, lemma: usize, growth: &[usize]) -> Lemma {
        self.lemmas[lemma].grown(growth, self.strip.width())
    }

    pub fn argument(&self, members: &Members, lemma: usize, growth: &[usize]) -> Argument {
        let (mut goal, mut proof, mut growth) =
            (self.lemmas[lemma].clone(), &self.proofs[lemma], growth.to_vec());
        while let &Proof::Split(run, ref cases) = proof {
            proof = &cases[usize::from(growth[run] > 0)];
            if growth[run] == 0 {
                goal.runs.remove(run);
                growth.remove(run);
            } else {
                let once = Vec::from_iter((0..growth.len()).map(|other| usize::from(other == run)));
                goal = goal.grown(&once, self.strip.width());
                growth[run] -= 1;
            }
        }
        match proof {
            Proof::Split(..) => unreachable!(),
            &Proof::Page(page, fact) => Argument::Page(page, fact),
            Proof::Sum(parts) => Argument::Sum(Sum::new(self, &goal, parts).grown_anywhere(&growth)),
            Proof::All(sums) => Argument::All(self.premises(members, &goal, sums, &growth)),
            Proof::Pairing(placement) => {
                let length = goal.length + growth.iter().sum::<usize>() * goal.step;
                let start = if placement.is_backwards { length - goal.length } else { 0 } + placement.start;
                let placement = Placement { start, ..placement.clone() };
                Argument::Pairing(
                    placement.images((0..length).map(|unit| placement.unit(unit, length)), length),
                )
            }
        }
    }

    /// For each move, the first sum that counts. A move that has none is left for the ordinary rule to miss.
    fn premises(
        &self,
        members: &Members,
        goal: &Lemma,
        sums: &[Vec<Part>],
        growth: &[usize],
    ) -> Vec<Vec<Placed>> {
        let (member, sums) =
            (members.get(goal.length), Vec::from_iter(sums.iter().map(|sum| Sum::new(self, goal, sum))));
        let for_move = |w: usize| {
            let mut refuting = sums.iter().filter(|sum| member.refutes(sum.fact, goal.fact, w));
            match w / self.strip.width() {
                t if t < goal.length => refuting.find_map(|sum| sum.grown_around(t, growth)),
                _ => refuting.next().map(|sum| vec![sum.grown_anywhere(growth)]),
            }
        };
        let whole = sums.iter().find(|sum| sum.fact.beats_left_option(goal.fact));
        vertices(goal.fact.theirs)
            .filter_map(for_move)
            .flatten()
            .chain(whole.map(|sum| sum.grown_anywhere(growth)))
            .collect()
    }

    /// Asserts that the ordinary rules give this instance from instances of its parts, which come before it
    /// in the induction.
    pub fn assert_follows(&self, members: &Members, lemma: usize, growth: &[usize]) {
        let Lemma { length, fact: goal, .. } = self.instance(lemma, growth);
        let (member, size) =
            (members.get(length), |fact: Fact| fact.mine.count_ones() + fact.theirs.count_ones());
        let add = |sum: Fact, placed: &Placed| {
            let source = self.instance(placed.lemma, &placed.growth);
            assert!(member.is_copy(source.fact, &members.get(source.length), &placed.images), "no copy");
            assert!((size(source.fact), placed.lemma) < (size(goal), lemma), "a circle");
            let part = source.fact.mapped(&placed.images);
            assert!(part.mine & !goal.mine == 0 && part.all() & sum.all() == 0, "a part is misplaced");
            assert!(member.beside(part.mine) & sum.mine == 0, "an edge of mine joins two parts");
            sum + part
        };
        let sum = |parts: &Vec<Placed>| parts.iter().fold(Fact::default(), add);
        let follows = |fact: Fact| goal.theirs & !fact.theirs == 0 && fact.bound.reaches(goal.bound);
        match self.argument(members, lemma, growth) {
            Argument::Page(page, fact) => {
                let fact = self.pages[page][fact].1;
                assert!(fact.mine & !goal.mine == 0 && follows(fact), "a page shows another fact");
            }
            Argument::Sum(parts) => assert!(follows(sum(&parts)), "a sum falls short"),
            Argument::All(premises) => {
                let premises = Vec::from_iter(premises.iter().map(sum));
                let is_refuted = |w| premises.iter().any(|&premise| member.refutes(premise, goal, w));
                assert!(!goal.bound.1 && vertices(goal.theirs).all(is_refuted), "a move is not refuted");
                let is_beaten = premises.iter().any(|premise| premise.beats_left_option(goal));
                assert!(is_beaten || goal.bound.left_option().is_none(), "the left option is not beaten");
            }
            Argument::Pairing(images) => {
                let all = set_of(0..images.len());
                let whole = Fact { mine: all, theirs: all, bound: Value::default() };
                assert!(
                    goal.mine == all && follows(whole) && member.is_copy(whole, &member, &images),
                    "no symmetry"
                );
                let is_paired = |v: usize| {
                    has(member.neighbours[v], images[v]) || images[v] != v && images[images[v]] == v
                };
                assert!(vertices(all).all(is_paired), "a vertex is not paired");
            }
        }
    }

    /// Asserts by plain search that this instance is true. Gives false if it is too large for that.
    pub fn assert_true(&self, members: &Members, lemma: usize, growth: &[usize]) -> bool {
        let instance = self.instance(lemma, growth);
        let is_small = instance.fact.all().count_ones() <= PLAYED;
        assert!(!is_small || members.get(instance.length).holds(instance.fact), "{instance:?} is false");
        is_small
    }
}
