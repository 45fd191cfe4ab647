//! How one position is shown to reach a bound: perhaps a move of mine, then up to two cuts, and a lemma for
//! each long piece that is left.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use wintable_base::workers::{Context, Stopped};

use super::cuts::{self, Cut};
use super::lemmas::Lemmas;
use super::members::{Member, Piece, Set};
use super::pieces::Side;
use crate::solver::score::{ONE, Score};

/// Which pieces to make of a position.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Recipe {
    reply: Option<u16>,
    /// Indices into [`Planner::cuts`], from left to right.
    cuts: [Option<u32>; 2],
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub recipe: Recipe,
    /// The lemma for the long part of each piece that has one, from left to right.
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
}

/// A recipe whose outer pieces the effort allows. Its middle piece costs more to look at, so that waits.
struct Candidate {
    recipe: Recipe,
    outer: [Option<Side>; 2],
    cost: usize,
}

/// A member's length and whether it goes round, a unit, and the position around that unit.
type Place = (usize, bool, usize, Piece);

#[derive(Default)]
pub struct Planner {
    cuts: Vec<Cut>,
    cuts_at: FxHashMap<Place, std::ops::Range<u32>>,
    /// What has worked for positions that are the same around this unit, the latest first.
    hints: FxHashMap<Place, SmallVec<[Recipe; 3]>>,
}

impl Planner {
    const MOST_HINTS: usize = 8;

    pub fn heap_bytes(&self) -> usize {
        self.cuts.capacity() * size_of::<Cut>() + (self.cuts_at.capacity() + 2 * self.hints.capacity()) * 96
    }

    /// My reply by itself if there is one, and the pieces from left to right.
    pub fn pieces(&self, member: &Member, piece: Piece, recipe: Recipe) -> (Option<Piece>, SmallVec<[Piece; 3]>) {
        let reply = recipe.reply.map(usize::from);
        let mut rest = reply.map_or(piece, |v| member.board.play(piece, v));
        let cuts = recipe.cuts.map(|cut| cut.map(|cut| self.cuts[cut as usize]));
        cuts.iter().flatten().for_each(|cut| rest.mine -= cut.given_up);
        let pieces = match cuts {
            [Some(first), Some(second)] if member.is_ring => {
                let middle = Self::arc(member, first, second);
                smallvec![rest.without(middle), rest.only(middle)]
            }
            [Some(first), Some(second)] => {
                smallvec![rest.only(first.left), rest.only(second.left - first.left), rest.without(second.left)]
            }
            [Some(cut), None] => smallvec![rest.only(cut.left), rest.without(cut.left)],
            _ => smallvec![rest],
        };
        (reply.map(|v| piece.only(Set::one(v))), pieces)
    }

    /// The vertices of a ring between two cuts.
    fn arc(member: &Member, first: Cut, second: Cut) -> Set {
        let units = (first.seam..first.seam + (second.seam + member.length - first.seam) % member.length)
            .fold(Set::EMPTY, |units, unit| units | member.unit(unit % member.length));
        (units | second.left) - first.left
    }

    /// The cuts within `reach` of the unit `focus`, from left to right.
    fn cuts_near(&mut self, member: &Member, piece: Piece, focus: usize, lemmas: &Lemmas) -> Vec<u32> {
        let (n, effort, mut found) = (member.length, &lemmas.pieces.effort, Vec::new());
        // In a ring, the cuts must not meet on its far side.
        let reach = if member.is_ring { effort.reach.min(n.saturating_sub(4) / 2) } else { effort.reach };
        for seam in focus + n - reach.min(n)..=focus + n + reach + 1 {
            let seam = match member.is_ring {
                true if n >= 4 => seam % n,
                false if (n..=2 * n).contains(&seam) => seam - n,
                _ => continue,
            };
            let near = piece.only(cuts::around(member, seam));
            let known = self.cuts_at.entry((n, member.is_ring, seam, near)).or_insert_with(|| {
                let before = self.cuts.len() as u32;
                self.cuts.extend(cuts::at(member, near, seam, effort.bend));
                before..self.cuts.len() as u32
            });
            found.extend(known.clone());
        }
        found
    }

    /// A plan that works near one of the units `foci`. One that needs no new lemma comes first, since the
    /// proof is complete once all plans are such. Then comes the one with the most regular classes.
    pub fn plan(
        &mut self,
        task: Task,
        foci: &[usize],
        lemmas: &mut Lemmas,
        context: &Context,
    ) -> Result<Option<Plan>, Stopped> {
        context.check()?;
        let (Task { member, piece, .. }, reach) = (task, lemmas.pieces.effort.reach);
        let window = |focus: usize, reach: usize| {
            let (n, reach) = (member.length, reach.min(member.length));
            let units = (focus + n - reach..=focus + n + reach).filter(|unit| member.is_ring || (n..2 * n).contains(unit));
            units.fold(piece.vertices() - member.before(n), |set, unit| set | member.unit(unit % n))
        };
        let hint_key = |focus: usize| (member.length, member.is_ring, focus, piece.only(window(focus, reach + 2)));
        for &focus in foci {
            for recipe in self.hints.get(&hint_key(focus)).into_iter().flatten().copied() {
                if let Some(plan) = self.follow(task, recipe, false, lemmas, context)? {
                    return Ok(Some(plan));
                }
            }
        }
        let mut later = Vec::new();
        let mut found = None;
        'search: for &focus in foci {
            let mut replies = Vec::from_iter(piece.mine & window(focus, reach));
            replies.sort_by_key(|&v| (!piece.theirs.has(v), (v / member.width).abs_diff(focus)));
            for reply in [None].into_iter().chain(replies.into_iter().map(|v| Some(v as u16))) {
                for candidate in self.candidates(task, reply, focus, lemmas) {
                    if candidate.outer.iter().flatten().all(|&side| lemmas.has_any(side))
                        && let Some(plan) = self.follow_candidate(task, &candidate, false, lemmas, context)?
                    {
                        found = Some((plan, focus));
                        break 'search;
                    }
                    later.push((candidate, focus));
                }
            }
        }
        if found.is_none() {
            later.sort_by_key(|(candidate, _)| candidate.cost);
            for (candidate, focus) in &later {
                if let Some(plan) = self.follow_candidate(task, candidate, true, lemmas, context)? {
                    found = Some((plan, *focus));
                    break;
                }
            }
        }
        let Some((plan, focus)) = found else { return Ok(None) };
        let hints = self.hints.entry(hint_key(focus)).or_default();
        hints.retain(|recipe| *recipe != plan.recipe);
        hints.truncate(Self::MOST_HINTS - 1);
        hints.insert(0, plan.recipe);
        Ok(Some(plan))
    }

    /// The recipes with this reply: with no cut, with one, and then with two, the closest first.
    fn candidates(&mut self, task: Task, reply: Option<u16>, focus: usize, lemmas: &mut Lemmas) -> Vec<Candidate> {
        let (member, mut found) = (task.member, Vec::new());
        let rest = reply.map_or(task.piece, |v| member.board.play(task.piece, v.into()));
        let mut add = |lemmas: &Lemmas, cuts, outer: [Option<Side>; 2], between: usize| {
            let cost = outer.iter().flatten().map(|&side| lemmas.cost(side)).sum::<usize>() * 256 + between;
            found.push(Candidate { recipe: Recipe { reply, cuts }, outer, cost });
        };
        if let Some(whole) = lemmas.pieces.side(member, rest).filter(|_| reply.is_some() || task.is_smaller) {
            add(lemmas, [None; 2], [Some(whole), None], 0);
        }
        let mut sides = Vec::new();
        for index in self.cuts_near(member, rest, focus, lemmas) {
            let cut = self.cuts[index as usize];
            let rest = Piece { mine: rest.mine - cut.given_up, ..rest };
            let halves = [rest.only(cut.left), rest.without(cut.left)];
            if member.is_ring {
                sides.push((index, cut, [None; 2]));
            } else if !cut.given_up.is_empty() || halves.iter().all(|half| !half.vertices().is_empty()) {
                let outer = halves.map(|half| lemmas.pieces.side(member, half));
                if outer.iter().all(Option::is_some) {
                    add(lemmas, [Some(index), None], outer, 0);
                }
                sides.push((index, cut, outer));
            }
        }
        let singles = found.len();
        for (place, &(first, one, [left, _])) in sides.iter().enumerate() {
            for &(second, other, [_, right]) in &sides[place + 1..] {
                let recipe = Recipe { reply, cuts: [Some(first), Some(second)] };
                let (outer, between) = if member.is_ring {
                    if one.seam == other.seam || !(one.left & member.spanning).within(other.left) {
                        continue;
                    }
                    let pieces = self.pieces(member, task.piece, recipe).1;
                    let Some(outer) = lemmas.pieces.side(member, pieces[0]) else { continue };
                    ([Some(outer), None], pieces[1].vertices())
                } else {
                    // Neither cut may change the piece beyond the other.
                    let changes = (other.given_up & one.left) - one.given_up | (one.given_up - other.left) - other.given_up;
                    if left.is_none() || right.is_none() || !one.left.within(other.left) || !changes.is_empty() {
                        continue;
                    }
                    ([left, right], (other.left - one.left) & rest.vertices())
                };
                if !between.is_empty() && between != task.piece.vertices() {
                    let cost = outer.iter().flatten().map(|&side| lemmas.cost(side)).sum::<usize>() * 256;
                    found.push(Candidate { recipe, outer, cost: cost + between.len() });
                }
            }
        }
        lemmas.pieces.work += found.len() as u64 / 4;
        found[singles..].sort_by_key(|candidate| candidate.cost % 256);
        found
    }

    fn follow_candidate(
        &self,
        task: Task,
        candidate: &Candidate,
        may_add: bool,
        lemmas: &mut Lemmas,
        context: &Context,
    ) -> Result<Option<Plan>, Stopped> {
        let (recipe, mut middle) = (candidate.recipe, None);
        if recipe.cuts[1].is_some() {
            middle = lemmas.pieces.side(task.member, self.pieces(task.member, task.piece, recipe).1[1]);
            if middle.is_none() {
                return Ok(None);
            }
        }
        let sides = [candidate.outer[0], middle, candidate.outer[1]];
        Self::complete(task, recipe, sides.into_iter().flatten(), may_add, lemmas, context)
    }

    fn follow(
        &self,
        task: Task,
        recipe: Recipe,
        may_add: bool,
        lemmas: &mut Lemmas,
        context: &Context,
    ) -> Result<Option<Plan>, Stopped> {
        let pieces = self.pieces(task.member, task.piece, recipe).1;
        let sides = pieces.iter().map(|&piece| lemmas.pieces.side(task.member, piece));
        match Option::<SmallVec<[Side; 3]>>::from_iter(sides) {
            Some(sides) if task.is_smaller || !pieces.contains(&task.piece) => {
                Self::complete(task, recipe, sides.into_iter(), may_add, lemmas, context)
            }
            _ => Ok(None),
        }
    }

    /// Finds lemmas with which `sides` make up the bound. A position is worth at least one of my vertices
    /// by itself plus what my move on it leaves.
    fn complete(
        task: Task,
        recipe: Recipe,
        sides: impl Iterator<Item = Side>,
        may_add: bool,
        lemmas: &mut Lemmas,
        context: &Context,
    ) -> Result<Option<Plan>, Stopped> {
        let worth = |v: u16| if task.piece.theirs.has(v.into()) { Score::STAR } else { Score::number(ONE) };
        let (mut needed, mut classes) = (task.bound - recipe.reply.map_or(Score::ZERO, worth), SmallVec::<[u32; 3]>::new());
        for side in sides {
            let Some(value) = lemmas.pieces.value(side, context)? else { return Ok(None) };
            needed = needed - value;
            classes.extend(side.class);
        }
        Ok(lemmas.reaching(&classes, needed, may_add, context)?.map(|lemmas| Plan { recipe, lemmas }))
    }
}
