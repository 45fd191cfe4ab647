//! What a piece of a strip comes to: some short pieces with exact values, and at most one long one.
//!
//! A long piece has *runs* of equal units. All that differ only by whole steps in the lengths of their
//! runs are one *class*. So finitely many classes can cover the pieces of all members.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wintable_base::workers::{Context, Stopped};

use super::effort::Effort;
use super::members::{Member, Members, Piece, Set};
use super::symmetry::Placement;
use super::word::{Runs, Word};
use crate::solver::score::{Number, ONE, Score};

/// A node of the search takes about as long as looking up so many pieces.
const WORK_OF_NODE: u64 = 4;

/// A lemma's word, and how to lay it on the piece that it was made of.
pub struct Part {
    pub word: Word,
    /// For each run of `word`, by how many steps it must grow. It is empty for a short piece.
    pub steps: SmallVec<[usize; 2]>,
    start: usize,
    symmetry: usize,
}

impl Part {
    /// `piece` as it is, or with `runs` as the shortest piece of its class.
    pub fn of(members: &Members, member: &Member, piece: Piece, effort: Option<&Effort>) -> Self {
        let (word, mut start) = Word::of(member, piece);
        let (last, mut steps) = (word.len() - 1, SmallVec::new());
        let word = match effort {
            Some(&Effort { least_run, step, .. }) => {
                let runs = word.runs(least_run);
                steps.extend(runs.iter().map(|run| (run.len() - least_run) / step));
                word.shortened(&runs, least_run, step)
            }
            None => word,
        };
        let (word, symmetry) = word.canonical(&members.symmetries, member.width);
        if members.symmetries[symmetry].is_backwards {
            start += last;
            steps.reverse();
        }
        Self { word, steps, start, symmetry }
    }

    /// For a lemma that has `before` more empty units at its start.
    pub fn placement(&self, members: &Members, length: usize, before: usize) -> Placement {
        let Placement { is_backwards, order, .. } = &members.symmetries[self.symmetry];
        let start = (self.start + before * if *is_backwards { 1 } else { length - 1 }) % length;
        let order = if self.symmetry == 0 { Vec::new() } else { order.clone() };
        Placement { start, is_backwards: *is_backwards, order }
    }
}

/// The units of `member` in each run of `piece`.
pub fn runs_in(member: &Member, piece: Piece, least: usize) -> impl Iterator<Item = usize> + use<> {
    let ((word, start), n) = (Word::of(member, piece), member.length);
    word.runs(least).into_iter().flatten().map(move |unit| (start + unit) % n)
}

/// Each component of `piece` that reaches into no run, and then all the others as one.
pub fn parts(members: &Members, member: &Member, piece: Piece, effort: &Effort) -> Vec<Part> {
    let in_runs =
        runs_in(member, piece, effort.least_run).fold(Set::EMPTY, |set, unit| set | member.unit(unit));
    let (mut parts, mut long) = (Vec::new(), Set::EMPTY);
    for component in member.board.components(piece) {
        match component.meets(in_runs) {
            true => long |= component,
            false => parts.push(Part::of(members, member, piece.only(component), None)),
        }
    }
    parts.extend((!long.is_empty()).then(|| Part::of(members, member, piece.only(long), Some(effort))));
    parts
}

pub struct Class {
    pub word: Word,
    pub runs: Runs,
    /// Its units outside the runs. The fewer the proof allows, the sooner it closes.
    pub irregular: usize,
    /// The best bound that may hold for all its pieces, once it has been guessed. It falls when a proof fails.
    hope: Option<Option<Score>>,
    /// The lemmas about it that have not failed.
    pub lemmas: SmallVec<[u32; 2]>,
}

/// What a piece comes to.
struct Split {
    class: Option<u32>,
    /// Its short pieces that are not yet solved, the longest first, and the value of the others.
    short: Vec<Word>,
    value: Score,
}

/// [`Values::of`](super::values::Values::of).
pub type ValueOf<'a> = &'a (dyn Fn(&Word, Option<Number>, &Context) -> Result<Option<Score>, Stopped> + Sync);

/// The pieces that one attempt at a theorem has met.
pub struct Pieces<'a> {
    pub members: &'a Members<'a>,
    value_of: ValueOf<'a>,
    pub effort: Effort,
    pub classes: Vec<Class>,
    class_of: FxHashMap<Word, u32>,
    splits: Vec<Split>,
    split_of: FxHashMap<Word, Option<u32>>,
    /// A measure of the time that has been spent, which is the same on every machine.
    pub work: u64,
}

/// A piece that the effort allows, and the class of its long part.
#[derive(Clone, Copy)]
pub struct Side {
    split: u32,
    pub class: Option<u32>,
}

impl<'a> Pieces<'a> {
    pub fn new(members: &'a Members, value_of: ValueOf<'a>, effort: Effort) -> Self {
        let (classes, class_of, splits, split_of) = Default::default();
        Self { members, value_of, effort, classes, class_of, splits, split_of, work: 0 }
    }

    pub fn heap_bytes(&self) -> usize {
        let entry = size_of::<Word>() + 16;
        (self.split_of.capacity() + self.class_of.capacity()) * entry
            + self.splits.capacity() * (size_of::<Split>() + entry)
            + self.classes.capacity() * size_of::<Class>()
    }

    /// Nothing if a part of `piece` is longer or more irregular than the effort allows.
    pub fn side(&mut self, member: &Member, piece: Piece) -> Option<Side> {
        let (Effort { least_run, step, .. }, (word, _)) = (self.effort, Word::of(member, piece));
        let runs = word.runs(least_run);
        let word = word.shortened(&runs, least_run, step);
        self.work += 1;
        let split = match self.split_of.get(&word) {
            Some(&known) => known,
            None => {
                let split = self.split(member, piece);
                self.split_of.insert(word, split);
                split
            }
        }?;
        Some(Side { split, class: self.splits[split as usize].class })
    }

    fn split(&mut self, member: &Member, piece: Piece) -> Option<u32> {
        let mut split = Split { class: None, short: Vec::new(), value: Score::ZERO };
        self.work += 10;
        for Part { word, steps, .. } in parts(self.members, member, piece, &self.effort) {
            match steps.is_empty() {
                true if word.len() > self.effort.longest_piece + 2 => return None,
                true => split.short.push(word),
                false => split.class = Some(self.class(word)?),
            }
        }
        split.short.sort_by_key(|word| std::cmp::Reverse(word.len()));
        self.splits.push(split);
        Some(self.splits.len() as u32 - 1)
    }

    fn class(&mut self, word: Word) -> Option<u32> {
        if let Some(&class) = self.class_of.get(&word) {
            return Some(class);
        }
        let (Effort { least_run, most_runs, longest_end, .. }, mut irregular) = (self.effort, 0);
        let runs = word.runs(least_run);
        let starts = [1].into_iter().chain(runs.iter().map(|run| run.end));
        let ends = runs.iter().map(|run| run.start).chain([word.len() - 1]);
        for (index, units) in starts.zip(ends).map(|(start, end)| end - start).enumerate() {
            let is_between_runs = index > 0 && index < runs.len();
            if units > longest_end + usize::from(is_between_runs) * 2 || runs.len() > most_runs {
                return None;
            }
            irregular += units + usize::from(is_between_runs) * 2 * longest_end;
        }
        self.class_of.insert(word.clone(), self.classes.len() as u32);
        self.classes.push(Class { word, runs, irregular, hope: None, lemmas: SmallVec::new() });
        Some(self.classes.len() as u32 - 1)
    }

    pub fn exact(
        &mut self,
        word: &Word,
        least: Option<Number>,
        context: &Context,
    ) -> Result<Option<Score>, Stopped> {
        let before = context.nodes();
        let value = (self.value_of)(word, least, context)?;
        self.work += 1 + (context.nodes() - before) * WORK_OF_NODE;
        Ok(value)
    }

    /// The units in the longest short piece of `side` whose value is not yet known.
    pub fn unsolved(&self, side: Side) -> usize {
        self.splits[side.split as usize].short.first().map_or(0, Word::len)
    }

    /// What the short pieces of `side` add up to. With `least`, there may be nothing if that is less.
    pub fn value(
        &mut self,
        side: Side,
        least: Option<Number>,
        context: &Context,
    ) -> Result<Option<Score>, Stopped> {
        let at = side.split as usize;
        while let Split { short, value: sum, .. } = &self.splits[at]
            && let Some(word) = short.last().cloned()
        {
            let least = least.filter(|_| short.len() == 1).map(|least| least - sum.number);
            let Some(value) = self.exact(&word, least, context)? else { return Ok(None) };
            self.splits[at].value += value;
            self.splits[at].short.pop();
            self.splits[at].short.shrink_to_fit();
        }
        Ok(Some(self.splits[at].value))
    }

    /// The first guess is the value of the shortest piece of the class.
    pub fn hope(&mut self, class: u32, context: &Context) -> Result<Option<Score>, Stopped> {
        if self.classes[class as usize].hope.is_none() {
            let word = self.classes[class as usize].word.clone();
            self.classes[class as usize].hope = Some(self.exact(&word, None, context)?);
        }
        Ok(self.classes[class as usize].hope.flatten())
    }

    /// After a bound could not be proved, only clearly lower ones are tried.
    pub fn give_up(&mut self, class: u32, lemma: u32, bound: Score) {
        let Class { hope, lemmas, .. } = &mut self.classes[class as usize];
        lemmas.retain(|other| *other != lemma);
        let lower = Score::number(bound.number - bound.step().number.min(ONE / 4));
        *hope = hope.map(|hope| hope.map(|hope| if hope.reaches(lower) { lower } else { hope }));
    }
}
