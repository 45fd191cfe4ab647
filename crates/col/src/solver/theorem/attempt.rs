//! One attempt at a theorem, within the limits of one [`Effort`].
//!
//! It assumes that every lemma it has proposed is true, and proves them one by one, which may propose more.
//! A lemma that cannot be proved is withdrawn, and those that used it are proved again. The theorem is
//! *closed* once every lemma that it needs has a proof. The checker's induction then makes all of them true.

use std::ops::Range;

use rustc_hash::FxHashMap;
use wintable_base::workers::{Context, Stopped};

use super::lemmas::{Lemmas, Step};
use super::members::{Member, Piece};
use super::pieces::{Part, Pieces, runs_in};
use super::plan::{Plan, Planner, Task};
use super::word::{Runs, Word};
use crate::solver::score::Score;

/// An instance with short runs and up to so many vertices is solved outright, and not move by move.
const SOLVED_OUTRIGHT: usize = 24;

pub enum Outcome {
    /// With the lemmas that it needs.
    Closed(Vec<u32>),
    Failed,
    Unfinished,
}

pub struct Attempt<'a> {
    pub lemmas: Lemmas<'a>,
    pub planner: Planner,
    /// How many plans the proofs hold.
    plans: usize,
}

/// The plans of an earlier proof that still stand, by the instance and their move.
type OldPlans = FxHashMap<(Piece, Option<u16>), Plan>;

/// The position after their move, if they make one.
pub fn after(member: &Member, piece: Piece, their_move: Option<u16>) -> Piece {
    their_move.map_or(piece, |v| member.board.play(piece.flipped(), v.into()).flipped())
}

impl Step {
    pub fn plans(&self) -> impl Iterator<Item = ((Piece, Option<u16>), Plan)> {
        let (only, all) = match self {
            Self::Sum(_, piece, plan) => (Some(((*piece, None), *plan)), None),
            Self::All(_, piece, plans) => (None, Some(plans.iter().map(|&(v, plan)| ((*piece, v), plan)))),
            _ => (None, None),
        };
        only.into_iter().chain(all.into_iter().flatten())
    }
}

impl<'a> Attempt<'a> {
    pub fn new(pieces: Pieces<'a>) -> Self {
        Self { planner: Planner::new(pieces.effort), lemmas: Lemmas { pieces, all: Vec::new() }, plans: 0 }
    }

    pub fn heap_bytes(&self) -> usize {
        let own = self.lemmas.all.capacity() * 512 + self.plans * 2 * size_of::<Plan>();
        own + self.lemmas.pieces.heap_bytes() + self.planner.heap_bytes()
    }

    /// Works on the lemma `root` until the measure of work reaches `until`.
    pub fn close(&mut self, root: u32, until: u64, context: &Context) -> Result<Outcome, Stopped> {
        'again: while !self.lemmas.all[root as usize].has_failed {
            let (mut needed, mut is_needed, mut next) = (vec![root], vec![false; self.lemmas.all.len()], 0);
            is_needed[root as usize] = true;
            while let Some(&index) = needed.get(next) {
                let (all, lemma) = (&self.lemmas.all, &self.lemmas.all[index as usize]);
                if lemma.proof.is_empty() || lemma.uses.iter().any(|&used| all[used as usize].has_failed) {
                    if self.lemmas.pieces.work >= until {
                        return Ok(Outcome::Unfinished);
                    } else if !self.prove(index, context)? {
                        self.lemmas.fail(index);
                        self.lemmas.pieces.work += needed.len() as u64;
                        continue 'again;
                    }
                }
                is_needed.resize(self.lemmas.all.len(), false);
                let uses = self.lemmas.all[index as usize].uses.iter();
                needed.extend(uses.filter(|&&used| !std::mem::replace(&mut is_needed[used as usize], true)));
                next += 1;
            }
            return Ok(Outcome::Closed(needed));
        }
        Ok(Outcome::Failed)
    }

    fn prove(&mut self, index: u32, context: &Context) -> Result<bool, Stopped> {
        let (all, lemma) = (&self.lemmas.all, &self.lemmas.all[index as usize]);
        let stands = |plan: &Plan| plan.lemmas.iter().flatten().all(|&used| !all[used as usize].has_failed);
        let mut old: OldPlans =
            lemma.proof.iter().flat_map(Step::plans).filter(|(_, plan)| stands(plan)).collect();
        let (bound, mut goals, mut proof) =
            (lemma.bound, vec![(lemma.word.clone(), lemma.runs.clone())], Vec::new());
        let (members, effort) = (self.lemmas.pieces.members, self.lemmas.pieces.effort);
        while let Some((word, runs)) = goals.pop() {
            if word.len() + 2 > members.longest() {
                return Ok(false);
            }
            let piece = word.view(members.strip.width());
            let member = members.holding(word.len(), piece);
            let Some(step) = self.prove_instance(member, piece, &word, bound, &mut old, context)? else {
                return Ok(false);
            };
            old.extend(step.plans());
            let Some(run) = runs.iter().position(|run| !self.grows(member, &step, run)) else {
                proof.push(step);
                continue;
            };
            if runs[run].len() >= effort.longest_run() {
                return Ok(false);
            }
            let (mut longer, mut fixed) = (runs.clone(), runs.clone());
            longer[run].end += effort.step;
            longer[run + 1..]
                .iter_mut()
                .for_each(|later| *later = later.start + effort.step..later.end + effort.step);
            fixed.remove(run);
            goals.extend([(word.clone().grown(&runs[run], effort.step), longer), (word, fixed)]);
            proof.push(Step::Split(run));
        }
        let lemma = &mut self.lemmas.all[index as usize];
        self.plans += if lemma.proof.is_empty() { old.len() } else { 0 };
        lemma.uses = proof.iter().flat_map(Step::plans).flat_map(|(_, plan)| plan.lemmas).flatten().collect();
        lemma.uses.sort_unstable();
        lemma.uses.dedup();
        lemma.proof = proof;
        Ok(true)
    }

    fn prove_instance(
        &mut self,
        member: &Member,
        piece: Piece,
        word: &Word,
        bound: Score,
        old: &mut OldPlans,
        context: &Context,
    ) -> Result<Option<Step>, Stopped> {
        let effort = &self.lemmas.pieces.effort;
        let is_small =
            piece.vertices().len() <= SOLVED_OUTRIGHT && word.runs(2 * effort.least_run + 3).is_empty();
        if !is_small && let Some(step) = self.by_plans(member, piece, word, bound, old, context)? {
            return Ok(Some(step));
        }
        let whole = Part::of(self.lemmas.pieces.members, member, piece, None).word;
        let value = self.lemmas.pieces.exact(&whole, Some(bound.number), context)?;
        Ok(value.filter(|value| value.reaches(bound)).map(|_| Step::Outright(member.length, piece)))
    }

    fn by_plans(
        &mut self,
        member: &Member,
        piece: Piece,
        word: &Word,
        bound: Score,
        old: &OldPlans,
        context: &Context,
    ) -> Result<Option<Step>, Stopped> {
        let (n, runs) = (member.length, word.runs(self.lemmas.pieces.effort.least_run));
        let anywhere = foci(&runs, n);
        let mut plan = |their_move: Option<u16>, bound: Score, foci: &[usize], old: Option<&Plan>| match old {
            Some(&plan) => Ok(Some(plan)),
            None => {
                let task = Task {
                    member,
                    piece: after(member, piece, their_move),
                    bound,
                    is_smaller: their_move.is_some(),
                    context,
                };
                self.planner.plan(task, foci, &mut self.lemmas)
            }
        };
        let own = old.get(&(piece, None));
        if bound.star {
            return Ok(plan(None, bound, &anywhere, own)?.map(|plan| Step::Sum(n, piece, plan)));
        }
        let mut plans = Vec::new();
        // The moves far from the ends are the hardest, so a proof that must fail does so soonest there.
        let mut moves = Vec::from_iter(piece.theirs);
        moves.sort_by_key(|&v| (v / member.width).abs_diff(n / 2));
        for v in moves {
            let (unit, their_move) = (v / member.width, Some(v as u16));
            let near = [if unit < n {
                unit
            } else if member.at_first.has(v) {
                0
            } else {
                n - 1
            }];
            let foci = if member.spanning.has(v) { &anywhere[..] } else { &near };
            let Some(plan) = plan(their_move, bound + Score::STAR, foci, old.get(&(piece, their_move)))?
            else {
                return Ok(None);
            };
            plans.push((their_move, plan));
        }
        if bound.number > 0 || !bound.is_whole() {
            let Some(plan) = plan(None, bound - bound.step() + Score::STAR, &anywhere, own)? else {
                return Ok(None);
            };
            plans.push((None, plan));
        }
        Ok(Some(Step::All(n, piece, plans)))
    }

    /// Whether `step` stays a proof as `run` grows. These are the checker's conditions.
    fn grows(&self, member: &Member, step: &Step, run: &Range<usize>) -> bool {
        let effort = &self.lemmas.pieces.effort;
        let plan_grows = |((piece, their_move), plan): ((Piece, Option<u16>), Plan)| {
            let pieces = self.planner.recipes.pieces(member, after(member, piece, their_move), plan.recipe);
            let is_alone = |own: usize, unit: usize| {
                let is_there =
                    |other: usize| other != own && pieces[other].vertices().meets(member.unit(unit));
                !(0..pieces.len()).any(is_there)
                    && plan.recipe.reply.is_none_or(|v| !member.unit(unit).has(v.into()))
            };
            let units = pieces.iter().enumerate().flat_map(|(own, &piece)| {
                runs_in(member, piece, effort.least_run).filter(move |&unit| {
                    run.contains(&unit) && piece.vertices().meets(member.unit(unit)) && is_alone(own, unit)
                })
            });
            let (first, last) =
                units.fold((usize::MAX, 0), |(first, last), unit| (first.min(unit), last.max(unit)));
            let middle = run.start + run.len().saturating_sub(effort.step) / 2;
            let unit = their_move.map(|v| usize::from(v) / member.width).filter(|&unit| unit < member.length);
            first <= last
                && unit.is_none_or(|unit| {
                    (unit < middle || first + 2 <= unit) && (unit >= middle + effort.step || unit + 2 <= last)
                })
        };
        match step {
            Step::Outright(..) => false,
            Step::All(..) if run.len() < effort.step => false,
            _ => step.plans().all(plan_grows),
        }
    }
}

/// The units near which I look for a move or a cut of my own choice: wherever the position is irregular,
/// and then in the middle of each run.
fn foci(runs: &Runs, length: usize) -> Vec<usize> {
    let ends = runs.iter().flat_map(|run| [run.start, run.end - 1]);
    let mut foci = Vec::new();
    for unit in [1.min(length - 1), length.saturating_sub(2)]
        .into_iter()
        .chain(ends)
        .chain(runs.iter().map(|run| run.start + run.len() / 2))
    {
        if !foci.contains(&unit) {
            foci.push(unit);
        }
    }
    foci
}
