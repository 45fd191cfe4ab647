//! How one position is shown to reach a bound: a recipe, and a lemma for each long piece that it leaves.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wintable_base::workers::{Context, Stopped};

use super::effort::Effort;
use super::lemmas::Lemmas;
use super::members::{Member, Piece};
use super::pieces::Side;
use super::recipes::{Candidate, Hint, Recipe, Recipes};
use super::word::Word;
use crate::solver::score::{ONE, Score};

#[derive(Clone, Copy)]
pub struct Plan {
    pub recipe: Recipe,
    /// The lemma for the long part of each piece that has one, in the order of the pieces.
    pub lemmas: [Option<u32>; 2],
}

/// A position, and what it must be worth.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub member: &'a Member,
    pub piece: Piece,
    pub bound: Score,
    /// Whether the position is smaller than the lemma that it serves, so that it may be left whole.
    pub is_smaller: bool,
    pub context: &'a Context<'a>,
}

/// The units around a focus, and how many there are before it and after it, as far as that matters.
type Surroundings = (Word, [usize; 2]);

pub struct Planner {
    pub recipes: Recipes,
    reach: usize,
    /// What has worked in these surroundings, the latest first.
    hints: FxHashMap<Surroundings, Vec<Hint>>,
}

impl Planner {
    const MOST_HINTS: usize = 24;

    pub fn new(effort: Effort) -> Self {
        Self { recipes: Recipes::new(effort), reach: effort.reach, hints: FxHashMap::default() }
    }

    pub fn heap_bytes(&self) -> usize {
        self.recipes.heap_bytes() + self.hints.capacity() * 256
    }

    /// All that the recipes near `focus` depend on.
    fn surroundings(&self, Task { member, piece, .. }: Task, focus: usize) -> Surroundings {
        let (mut word, n, margin) = (Word::untrimmed(member, piece), member.length, self.reach + 3);
        if member.is_ring {
            return (word, [focus, usize::MAX]);
        }
        word.units.truncate(focus + margin);
        word.units.drain(..focus.saturating_sub(margin - 1));
        (word, [focus.min(margin), (n - focus).min(margin + 1)])
    }

    /// A plan that works near one of the units `foci`.
    pub fn plan(&mut self, task: Task, foci: &[usize], lemmas: &mut Lemmas) -> Result<Option<Plan>, Stopped> {
        task.context.check()?;
        let Task { member, piece, .. } = task;
        for &focus in foci {
            for &hint in self.hints.get(&self.surroundings(task, focus)).into_iter().flatten() {
                let recipe = self.recipes.of_hint(member, piece, focus, hint);
                let pieces = self.recipes.pieces(member, piece, recipe);
                let sides = pieces.iter().map(|&piece| lemmas.pieces.side(member, piece));
                if let Some(sides) = Option::<SmallVec<[Side; 3]>>::from_iter(sides)
                    && (task.is_smaller || !pieces.contains(&piece))
                    && let Some(plan) = complete(task, recipe, &sides, false, lemmas)?
                {
                    return Ok(Some(plan));
                }
            }
        }
        let Some((plan, focus)) = self.search(task, foci, lemmas)? else { return Ok(None) };
        let hint = self.recipes.hint(member, piece, focus, plan.recipe);
        let hints = self.hints.entry(self.surroundings(task, focus)).or_default();
        hints.retain(|other| *other != hint);
        hints.truncate(Self::MOST_HINTS - 1);
        hints.insert(0, hint);
        Ok(Some(plan))
    }

    /// A plan and its focus. One that needs no new lemma comes first, since the proof is complete once all
    /// plans are such. Then comes the one with the most regular classes, and the smallest middle piece.
    fn search(
        &mut self,
        task: Task,
        foci: &[usize],
        lemmas: &mut Lemmas,
    ) -> Result<Option<(Plan, usize)>, Stopped> {
        let (Task { member, piece, .. }, mut all, mut ends) = (task, Vec::new(), Vec::new());
        for &focus in foci {
            let near =
                member.units(focus as isize - self.reach as isize, 2 * self.reach + 1) | member.extras();
            let mut replies = Vec::from_iter((piece.mine & near).map(|v| v as u16));
            replies.sort_by_key(|&v| {
                (!piece.theirs.has(v.into()), (usize::from(v) / member.width).abs_diff(focus))
            });
            for reply in [None].into_iter().chain(replies.into_iter().map(Some)) {
                let before = all.len();
                self.recipes.add_candidates((member, piece), reply, focus, &mut lemmas.pieces, &mut all);
                lemmas.pieces.work += (all.len() - before) as u64 / 8;
                let is_known = |candidate: &Candidate| {
                    candidate.outer.iter().flatten().all(|&side| lemmas.has_any(side))
                };
                let known = (before..all.len()).filter(|&at| is_known(&all[at]));
                for at in in_order(known.map(|at| (all[at].between.into(), at))) {
                    if let Some(plan) = self.follow(task, all[at], false, lemmas)? {
                        return Ok(Some((plan, focus)));
                    }
                }
            }
            ends.push(all.len());
        }
        let cost = |candidate: &Candidate| {
            let outer = candidate.outer.iter().flatten().map(|&side| lemmas.cost(side));
            outer.sum::<usize>() * 256 + usize::from(candidate.between)
        };
        for at in in_order(all.iter().map(cost).zip(0..)) {
            if let Some(plan) = self.follow(task, all[at], true, lemmas)? {
                return Ok(Some((plan, foci[ends.partition_point(|&end| end <= at)])));
            }
        }
        Ok(None)
    }

    fn follow(
        &self,
        task: Task,
        candidate: Candidate,
        may_add: bool,
        lemmas: &mut Lemmas,
    ) -> Result<Option<Plan>, Stopped> {
        let (Candidate { recipe, outer: [left, right], .. }, mut middle) = (candidate, None);
        let pieces = self.recipes.pieces(task.member, task.piece, recipe);
        if !task.is_smaller && pieces.contains(&task.piece) {
            return Ok(None);
        } else if candidate.has_middle() {
            let Some(side) = lemmas.pieces.side(task.member, pieces[1]) else { return Ok(None) };
            middle = Some(side);
        }
        let sides = SmallVec::<[Side; 3]>::from_iter([left, middle, right].into_iter().flatten());
        complete(task, recipe, &sides, may_add, lemmas)
    }
}

/// The indices, by their costs and then by themselves.
fn in_order(costs: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    let mut keys = Vec::from_iter(costs.map(|(cost, at)| (cost as u64) << 32 | at as u64));
    keys.sort_unstable();
    keys.into_iter().map(|key| key as u32 as usize).collect()
}

/// Finds lemmas with which `sides` make up the bound. A position is worth at least one of my vertices by
/// itself plus what my move on it leaves.
fn complete(
    task: Task,
    recipe: Recipe,
    sides: &[Side],
    may_add: bool,
    lemmas: &mut Lemmas,
) -> Result<Option<Plan>, Stopped> {
    let worth = |v: u16| if task.piece.theirs.has(v.into()) { Score::STAR } else { Score::number(ONE) };
    let mut needed = task.bound - recipe.reply.map_or(Score::ZERO, worth);
    let classes = SmallVec::<[u32; 3]>::from_iter(sides.iter().filter_map(|side| side.class));
    let Some(most) = lemmas.most(&classes, may_add, task.context)? else { return Ok(None) };
    // Most recipes fall far short, which is much quicker to see than by how much. So the costliest piece
    // comes last, when it is known what it must be worth.
    let mut sides = SmallVec::<[Side; 3]>::from_slice(sides);
    sides.sort_unstable_by_key(|&side| lemmas.pieces.unsolved(side));
    for (place, &side) in sides.iter().enumerate() {
        let least = (place + 1 == sides.len()).then_some(needed.number - most);
        let Some(value) = lemmas.pieces.value(side, least, task.context)? else { return Ok(None) };
        needed = needed - value;
    }
    Ok(lemmas.reaching(&classes, needed, may_add, task.context)?.map(|lemmas| Plan { recipe, lemmas }))
}
