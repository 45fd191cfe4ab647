//! The lower bound after a move of theirs, from the pieces of the bound before it.
//!
//! Their move takes one vertex from my paths, and its neighbours from them. So cliques shrink or
//! vanish, and path vertices become private. What is left is again a sum of the pieces in `bound.rs`,
//! if a clique lets go of an end that is private now, and a private vertex inside a path counts as
//! shared, which only helps them.

use super::bound::{Bound, Cliques, Paths, cover};
use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};
use crate::solver::score::{HALF, Number, Score};

/// Pieces that fall further short than this are seldom worth mending.
const MOST_SHORTFALL: Number = 3 * HALF;

/// The pieces of a position's [`Bound`].
pub struct Pieces<'a, const W: usize> {
    board: &'a Board<W>,
    view: View<W>,
    bound: Bound<W>,
    cliques: &'a Cliques<W>,
    /// The vertices with at least one and two neighbours on my paths.
    beside: [Bits<W>; 2],
}

impl<'a, const W: usize> Pieces<'a, W> {
    #[inline(always)]
    pub fn new(board: &'a Board<W>, view: View<W>, bound: Bound<W>, cliques: &'a Cliques<W>) -> Self {
        let [one, two, _] = board.beside(bound.used);
        Self { board, view, bound, cliques, beside: [one, two] }
    }

    /// A lower bound on the value after their move on `v`. It gives up early if `target` is far off or met.
    #[inline(always)]
    pub fn after(&self, v: usize, target: Score) -> Score {
        let (board, near, used) = (self.board, self.board.neighbours(v), self.bound.used);
        let (kept, theirs) = (used - Bits::one(v), self.view.theirs - board.around(v));
        let parted = if used.has(v) { near } else { Bits::EMPTY };
        let [one, two] = self.beside;
        let (mut joined, mut full) = (((one - parted) | two) & kept, (two - parted) & kept);
        let (private, shared) = (kept - theirs, kept & theirs);
        let mut halves = (2 * private.len() - (joined & private).len() - (full & private).len()) as Number;
        // The cliques that have changed and hang on nothing, and how many they are.
        let mut loose = self.bound.singles & theirs;
        let mut loose_count = loose.len() as Number;
        for &(clique, hooks) in self.cliques {
            let left = clique & theirs;
            let held = if left.is_empty() { Bits::EMPTY } else { hooks & shared };
            let is_loose = !left.is_empty() & held.is_empty() & ((left != clique) | !hooks.is_empty());
            loose |= if is_loose { left } else { Bits::EMPTY };
            loose_count += Number::from(is_loose);
            halves += held.len() as Number - 2 * Number::from(!left.is_empty() & !is_loose);
            full |= if held.len() == 2 { held } else { held & joined };
            joined |= held;
        }
        let mut paths = Paths { kept, joined, ends: shared - full };
        let unmended = paths.with_star(halves - 2 * loose_count);
        if unmended.reaches(target) || target.number - unmended.number > MOST_SHORTFALL {
            return unmended;
        }
        // A vertex that has become private is a new end, if it has just one free end beside it.
        for new in (near & self.view.mine) - used - (two - parted) {
            let end = board.neighbours(new) & paths.kept;
            if end.len() == 1 && end.within(paths.ends) {
                paths.ends -= end & paths.joined;
                paths.joined |= end;
                paths.kept |= Bits::one(new);
                halves += 1;
            }
        }
        halves += cover(board, loose, &mut paths, |_, _| {});
        paths.with_star(halves)
    }
}
