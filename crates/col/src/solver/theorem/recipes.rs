//! The ways to take a position apart near one unit, the *focus*: perhaps a move of mine, then up to two cuts.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::cuts::{self, Cut};
use super::effort::Effort;
use super::members::{Member, Piece, Set};
use super::pieces::{Pieces, Side};

#[derive(Clone, Copy)]
pub struct Recipe {
    pub reply: Option<u16>,
    /// Indices into [`Recipes::cuts`], from left to right.
    cuts: [Option<u32>; 2],
}

/// A recipe as seen from its focus, so that it can be used wherever a position looks the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Hint {
    /// Whether it is an extra, and its distance from the first extra or from the focus.
    reply: Option<(bool, i16)>,
    /// The distance of the seam, and the place among the cuts there.
    cuts: [Option<(i16, u16)>; 2],
}

/// A recipe whose outer pieces the effort allows. Its middle piece costs more to look at, so that waits.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub recipe: Recipe,
    pub outer: [Option<Side>; 2],
    /// The vertices in the middle piece.
    pub between: u16,
}

pub struct Recipes {
    effort: Effort,
    cuts: Vec<Cut>,
    /// By a member's length and whether it goes round, a seam, and the position around that seam.
    cuts_at: FxHashMap<(usize, bool, usize, Piece), Range<u32>>,
}

/// The position after my reply, if I make one.
fn after(member: &Member, piece: Piece, reply: Option<u16>) -> Piece {
    reply.map_or(piece, |v| member.board.play(piece, v.into()))
}

impl Recipes {
    pub fn new(effort: Effort) -> Self {
        Self { effort, cuts: Vec::new(), cuts_at: FxHashMap::default() }
    }

    pub fn heap_bytes(&self) -> usize {
        self.cuts.capacity() * size_of::<Cut>() + self.cuts_at.capacity() * 96
    }

    /// The pieces that are left after my reply, from left to right. In a ring, the middle one comes last.
    pub fn pieces(&self, member: &Member, piece: Piece, recipe: Recipe) -> SmallVec<[Piece; 3]> {
        let mut rest = after(member, piece, recipe.reply);
        let cuts = recipe.cuts.map(|cut| cut.map(|cut| &self.cuts[cut as usize]));
        cuts.iter().flatten().for_each(|cut| rest.mine -= cut.given_up);
        match cuts {
            [Some(first), Some(second)] if member.is_ring => {
                let count = (second.seam + member.length - first.seam) % member.length;
                let middle = (member.units(first.seam as isize, count) | second.left) - first.left;
                smallvec![rest.without(middle), rest.only(middle)]
            }
            [Some(Cut { left: first, .. }), Some(Cut { left: second, .. })] => {
                SmallVec::from_buf([rest.only(*first), rest.only(*second - *first), rest.without(*second)])
            }
            [Some(cut), None] => smallvec![rest.only(cut.left), rest.without(cut.left)],
            _ => smallvec![rest],
        }
    }

    fn cuts_at(&mut self, member: &Member, piece: Piece, seam: usize) -> Range<u32> {
        let near = piece.only(member.units(seam as isize - 1, 3) | member.extras());
        let known = self.cuts_at.entry((member.length, member.is_ring, seam, near)).or_insert_with(|| {
            let before = self.cuts.len() as u32;
            self.cuts.extend(cuts::at(member, near, seam, self.effort.bend));
            before..self.cuts.len() as u32
        });
        known.clone()
    }

    /// The seams within reach of `focus`, from left to right. In a ring, they do not meet on its far side.
    fn seams(&self, member: &Member, focus: usize) -> Vec<usize> {
        let (n, reach) = (member.length, self.effort.reach);
        match (member.is_ring, n.checked_sub(4)) {
            (false, _) => Vec::from_iter(focus.saturating_sub(reach)..=n.min(focus + reach + 1)),
            (true, None) => Vec::new(),
            (true, Some(spare)) => {
                let reach = reach.min(spare / 2);
                (focus + n - reach..=focus + n + reach + 1).map(|seam| seam % n).collect()
            }
        }
    }

    pub fn hint(&mut self, member: &Member, piece: Piece, focus: usize, recipe: Recipe) -> Hint {
        let (rest, extras) = (after(member, piece, recipe.reply), (member.length * member.width) as i16);
        let reply = recipe.reply.map(|v| match v as i16 {
            v if v >= extras => (true, v - extras),
            v => (false, v - (focus * member.width) as i16),
        });
        let mut cut = |cut: u32| {
            let seam = self.cuts[cut as usize].seam;
            (seam as i16 - focus as i16, (cut - self.cuts_at(member, rest, seam).start) as u16)
        };
        Hint { reply, cuts: recipe.cuts.map(|index| index.map(&mut cut)) }
    }

    /// The position must be the same around `focus` as where the hint was made.
    pub fn of_hint(&mut self, member: &Member, piece: Piece, focus: usize, hint: Hint) -> Recipe {
        let from = |is_extra: bool| (if is_extra { member.length } else { focus } * member.width) as i16;
        let reply = hint.reply.map(|(is_extra, distance)| (from(is_extra) + distance) as u16);
        let rest = after(member, piece, reply);
        let mut cut = |(distance, place): (i16, u16)| {
            let cuts = self.cuts_at(member, rest, (focus as i16 + distance) as usize);
            debug_assert!(usize::from(place) < cuts.len());
            cuts.start + u32::from(place)
        };
        Recipe { reply, cuts: hint.cuts.map(|place| place.map(&mut cut)) }
    }

    /// Adds the recipes with this reply to `found`: with no cut, with one, and with two.
    pub fn add_candidates(
        &mut self,
        (member, piece): (&Member, Piece),
        reply: Option<u16>,
        focus: usize,
        pieces: &mut Pieces,
        found: &mut Vec<Candidate>,
    ) {
        let (rest, mut sides) = (after(member, piece, reply), Vec::new());
        let mut add = |cuts, outer, between: usize| {
            found.push(Candidate { recipe: Recipe { reply, cuts }, outer, between: between as u16 });
        };
        if let Some(whole) = pieces.side(member, rest) {
            add([None; 2], [Some(whole), None], 0);
        }
        for seam in self.seams(member, focus) {
            for index in self.cuts_at(member, rest, seam) {
                let cut = self.cuts[index as usize];
                let kept = Piece { mine: rest.mine - cut.given_up, ..rest };
                let halves = [kept.only(cut.left), kept.without(cut.left)];
                if member.is_ring {
                    sides.push((index, cut, [None; 2]));
                } else if !halves.contains(&rest) {
                    let outer = halves.map(|half| pieces.side(member, half));
                    if outer.iter().all(Option::is_some) {
                        add([Some(index), None], outer, 0);
                    }
                    sides.push((index, cut, outer));
                }
            }
        }
        for (place, (first, one, [left, _])) in sides.iter().enumerate() {
            for (second, other, [_, right]) in &sides[place + 1..] {
                let cuts = [Some(*first), Some(*second)];
                if member.is_ring && one.seam != other.seam && (one.left & member.spanning).within(other.left)
                {
                    let both = self.pieces(member, piece, Recipe { reply, cuts });
                    if let Some(outer) = pieces.side(member, both[0]) {
                        add(cuts, [Some(outer), None], both[1].vertices().len());
                    }
                } else if left.is_some() && right.is_some() && one.is_apart_from(other) {
                    let between: Set = (other.left - one.left) & rest.vertices();
                    if !between.is_empty() {
                        add(cuts, [*left, *right], between.len());
                    }
                }
            }
        }
    }
}

impl Candidate {
    pub fn has_middle(&self) -> bool {
        self.recipe.cuts[1].is_some()
    }
}
