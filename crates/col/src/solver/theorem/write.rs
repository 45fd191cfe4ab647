//! The bytes of a theorem, as docs/theorem-rules.md gives them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use wintable_base::proof::{write_number, write_set};
use wintable_base::workers::{Context, Stopped};
use wintable_base::{Player, Progression};
use wintable_graph::Strip;

use super::attempt::{Attempt, after};
use super::lemmas::Step;
use super::members::{Piece, Set};
use super::pieces::{Part, parts};
use super::plan::Plan;
use super::symmetry::Placement;
use super::values::Values;
use super::word::Word;
use crate::solver::prove::steps::write_fraction;
use crate::solver::prove::{Failure, Prover};
use crate::solver::score::Score;

const THEOREM: u8 = 3;
const END: u8 = 0;
const PAGE: u8 = 1;
const CLASSES: u8 = 2;
const CLAIM: u8 = 3;
const CLAIM_ON_GRAPH: u8 = 4;

const SPLIT: u8 = 1;
const SUM: u8 = 2;
const ALL: u8 = 3;
const PAIRING: u8 = 4;

fn write_numbers(bytes: &mut Vec<u8>, numbers: impl IntoIterator<Item = usize>) {
    numbers.into_iter().for_each(|number| write_number(bytes, number as u64));
}

fn write_placement(bytes: &mut Vec<u8>, Placement { start, is_backwards, order }: &Placement) {
    write_numbers(bytes, [*start, usize::from(*is_backwards) + 2 * usize::from(!order.is_empty())]);
    write_numbers(bytes, order.iter().copied());
}

/// The parts of one sum, each with its lemma if it is long.
type Sum = Vec<(Part, Option<u32>)>;

/// A theorem's section so far. It is whole after each call, even one that fails.
pub struct Section {
    strip: Strip,
    steps: Vec<u8>,
    longest: usize,
    lemma_count: usize,
    pub class_count: usize,
    /// The lemma for each short piece, and the empty units before it there.
    short: FxHashMap<Word, (usize, usize)>,
}

impl Section {
    pub fn new(strip: Strip) -> Self {
        Self {
            strip,
            steps: Vec::new(),
            longest: 0,
            lemma_count: 0,
            class_count: 0,
            short: FxHashMap::default(),
        }
    }

    /// Makes a lemma of the value of each of `words` that has none yet.
    pub fn add_short(
        &mut self,
        words: impl Iterator<Item = Word>,
        values: &Values,
        prover: &Prover,
        context: &Context,
    ) -> Result<(), Failure> {
        let mut pages = BTreeMap::<usize, FxHashMap<Word, Score>>::new();
        for word in words.filter(|word| !self.short.contains_key(word)) {
            let value = values.of(&word, None, context)?.ok_or(Stopped)?;
            pages.entry(word.clone().on_page(values.page).0.len()).or_default().insert(word, value);
        }
        for (length, words) in pages {
            let mut words = Vec::from_iter(
                words.into_iter().map(|(word, value)| (word.clone().on_page(values.page), word, value)),
            );
            // The facts about the smaller pieces then serve the larger.
            words.sort_by_key(|(_, word, _)| word.len());
            let lemmas =
                words.iter().map(|((placed, _), _, value)| (placed.view(self.strip.width()), *value));
            let page = prover.page(&self.strip.graph(length), &Vec::from_iter(lemmas), context)?;
            self.steps.push(PAGE);
            write_numbers(&mut self.steps, [length]);
            self.steps.extend(page);
            self.longest = self.longest.max(length);
            for ((_, before), word, _) in words {
                self.short.insert(word, (self.lemma_count, before));
                self.lemma_count += 1;
            }
        }
        Ok(())
    }

    pub fn short_lemma(&self, word: &Word) -> usize {
        self.short[word].0
    }

    fn state(
        &mut self,
        length: usize,
        sets: [Vec<usize>; 2],
        bound: Score,
        step: usize,
        runs: &[std::ops::Range<usize>],
    ) {
        write_numbers(&mut self.steps, [length]);
        sets.into_iter()
            .for_each(|set| write_set(&mut self.steps, set.into_iter(), self.strip.vertex_count(length)));
        write_fraction(&mut self.steps, bound);
        write_numbers(&mut self.steps, [bound.star.into(), step - 1, runs.len()]);
        write_numbers(&mut self.steps, runs.iter().flat_map(|run| [run.start, run.end]));
        self.longest = self.longest.max(length);
    }

    /// The lemma that the members of these lengths are worth at least 0, by one pairing.
    pub fn add_pairing(&mut self, Progression { from, step }: Progression, pairing: &Placement) -> usize {
        let all = Vec::from_iter(0..self.strip.vertex_count(from));
        self.steps.extend([CLASSES, 1]);
        self.state(
            from,
            [all.clone(), all],
            Score::ZERO,
            step.max(1),
            (step > 0).then_some(1..from - 1).as_slice(),
        );
        self.steps.push(PAIRING);
        write_placement(&mut self.steps, pairing);
        self.lemma_count += 1;
        self.lemma_count - 1
    }

    /// Adds those of the closed lemmas `needed` that have no number in `numbers` yet, and gives them one.
    pub fn add_closed(
        &mut self,
        attempt: &Attempt,
        needed: &[u32],
        numbers: &mut FxHashMap<u32, usize>,
        values: &Values,
        prover: &Prover,
        context: &Context,
    ) -> Result<(), Failure> {
        let (all, pieces) = (&attempt.lemmas.all, &attempt.lemmas.pieces);
        let new = Vec::from_iter(needed.iter().copied().filter(|lemma| !numbers.contains_key(lemma)));
        let steps = || new.iter().flat_map(|&lemma| &all[lemma as usize].proof);
        let parts = steps().flat_map(|step| sums(attempt, step)).flatten();
        self.add_short(
            parts.filter(|(_, lemma)| lemma.is_none()).map(|(part, _)| part.word),
            values,
            prover,
            context,
        )?;
        self.steps.push(CLASSES);
        write_numbers(&mut self.steps, [new.len()]);
        for &index in &new {
            let lemma = &all[index as usize];
            let Piece { mine, theirs } = lemma.word.view(self.strip.width());
            self.state(
                lemma.word.len(),
                [mine, theirs].map(Vec::from_iter),
                lemma.bound,
                pieces.effort.step,
                &lemma.runs,
            );
            numbers.insert(index, self.lemma_count);
            self.lemma_count += 1;
        }
        self.class_count += new.len();
        for step in steps() {
            let sums = sums(attempt, step);
            let length = match *step {
                Step::Split(run) => {
                    write_numbers(&mut self.steps, [SPLIT.into(), run]);
                    continue;
                }
                Step::Outright(length, _) | Step::Sum(length, ..) => {
                    self.steps.push(SUM);
                    length
                }
                Step::All(length, ..) => {
                    write_numbers(&mut self.steps, [ALL.into(), sums.len()]);
                    length
                }
            };
            // A part may have an empty unit beyond each end of its goal.
            self.longest = self.longest.max(length + 2);
            for sum in sums {
                write_numbers(&mut self.steps, [sum.len()]);
                for (part, lemma) in sum {
                    let (number, before) =
                        lemma.map_or_else(|| self.short[&part.word], |lemma| (numbers[&lemma], 0));
                    write_numbers(&mut self.steps, [number].into_iter().chain(part.steps.iter().copied()));
                    write_placement(&mut self.steps, &part.placement(pieces.members, length, before));
                }
            }
        }
        Ok(())
    }

    /// Claims the `winner` of these lengths by `lemmas`, whose steps all divide `period` times that of the lengths.
    pub fn claim(
        &mut self,
        Progression { from, step }: Progression,
        winner: Player,
        period: usize,
        lemmas: &[usize],
    ) {
        write_numbers(&mut self.steps, [CLAIM.into(), from, step, winner as usize, period - 1, lemmas.len()]);
        write_numbers(&mut self.steps, lemmas.iter().copied());
    }

    /// Claims the `winner` of the graph that has `images` for the vertices of the member of this length.
    pub fn claim_on_graph(
        &mut self,
        length: usize,
        winner: Player,
        with_value: bool,
        lemma: usize,
        images: &[usize],
    ) {
        write_numbers(
            &mut self.steps,
            [CLAIM_ON_GRAPH.into(), length, winner as usize, with_value.into(), lemma],
        );
        write_numbers(&mut self.steps, images.iter().copied());
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = vec![THEOREM];
        write_numbers(&mut bytes, [self.strip.width() - 1, self.strip.is_ring().into()]);
        for edges in self.strip.edges() {
            write_numbers(&mut bytes, [edges.len()].into_iter().chain(edges.concat()));
        }
        write_numbers(&mut bytes, [self.longest]);
        [&bytes[..], &self.steps, &[END]].concat()
    }
}

/// The sums of one step.
fn sums(attempt: &Attempt, step: &Step) -> Vec<Sum> {
    let pieces = &attempt.lemmas.pieces;
    let (members, effort) = (pieces.members, &pieces.effort);
    let sum = |length: usize, ((piece, their_move), plan): ((Piece, Option<u16>), Plan)| {
        let (member, mut lemmas) = (members.holding(length, piece), plan.lemmas.into_iter().flatten());
        let piece = after(member, piece, their_move);
        let reply = plan.recipe.reply.map(|v| piece.only(Set::one(v.into())));
        let pieces = attempt.planner.recipes.pieces(member, piece, plan.recipe);
        let parts = reply.into_iter().chain(pieces).flat_map(|piece| parts(members, member, piece, effort));
        parts
            .map(|part| (if part.steps.is_empty() { None } else { lemmas.next() }, part))
            .map(|(lemma, part)| (part, lemma))
            .collect()
    };
    match *step {
        Step::Split(_) => Vec::new(),
        Step::Outright(length, piece) => {
            vec![vec![(Part::of(members, members.holding(length, piece), piece, None), None)]]
        }
        Step::Sum(length, ..) | Step::All(length, ..) => step.plans().map(|plan| sum(length, plan)).collect(),
    }
}
