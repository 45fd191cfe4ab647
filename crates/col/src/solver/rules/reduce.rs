//! Vertices and moves that can be left out without changing a position's value.

use wintable_base::stage;

use super::{EXPLOSIVE, PRIVATE_LEAVES, fired, simplify};
use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};

/// Takes from me the vertices that I never need because of private leaves: private vertices with
/// just one neighbour among mine.
///
/// - A private neighbour of such a leaf: the leaf gives me the same move and blocks less.
/// - A shared neighbour of two: taking it gains me one move and denies the other player at most
///   one, while the leaves give me two.
///
/// Returns my vertices that are left with one and with two neighbours among mine.
#[inline(always)]
pub fn drop_needless<const W: usize>(
    board: &Board<W>,
    mine: &mut Bits<W>,
    theirs: Bits<W>,
    on: bool,
) -> [Bits<W>; 2] {
    loop {
        let [one, two, _] = board.by_degree(*mine);
        let (before, leaves) = (*mine, if on { one - two - theirs } else { Bits::EMPTY });
        let [once, twice, _] = board.beside(leaves);
        *mine -= ((once - theirs) | twice) - leaves;
        // Of two leaves that are each other's neighbour, one stays.
        for leaf in once & leaves {
            if mine.has(leaf) {
                *mine -= board.neighbours(leaf);
            }
        }
        if *mine == before {
            return [one, two];
        }
    }
}

/// The vertices with two shared leaves, or with a private leaf of each player, among `thin`: vertices
/// with at most one neighbour in either player's set.
///
/// Such a vertex and its leaves are worth 0 whichever player it is private to, as are the leaves
/// alone. So it can be removed, for the reason given in `twig.rs`.
#[inline(always)]
pub fn explosive<const W: usize>(board: &Board<W>, view: View<W>, thin: Bits<W>) -> Bits<W> {
    let [mut once, mut twice, mut beside_mine, mut beside_theirs] = [Bits::EMPTY; 4];
    for v in thin {
        let links = board.links(view, v);
        let only_if = |condition: bool| if condition { links } else { Bits::EMPTY };
        let stem = only_if(view.shared().has(v) & (links.len() == 1));
        twice |= once & stem;
        once |= stem;
        beside_mine |= only_if(!view.theirs.has(v));
        beside_theirs |= only_if(!view.mine.has(v));
    }
    twice | (beside_mine & beside_theirs)
}

/// A position of the same value, with fewer vertices if `on`; and its vertices that have a link.
#[inline(always)]
pub fn reduced<const W: usize>(board: &Board<W>, mut view: View<W>, on: bool) -> (View<W>, Bits<W>) {
    loop {
        let (before, by_leaves) = (view, on && PRIVATE_LEAVES.is_on());
        let [[my_one, my_two], [their_one, their_two]] = stage!(PRIVATE_LEAVES, {
            let mine = drop_needless(board, &mut view.mine, view.theirs, by_leaves);
            [mine, drop_needless(board, &mut view.theirs, view.mine, by_leaves)]
        });
        fired(&PRIVATE_LEAVES, view != before);
        let (linked, mut idle) = (my_one | their_one, Bits::EMPTY);
        if on {
            idle = simplify!(EXPLOSIVE, idle, explosive(board, view, linked - my_two - their_two));
        }
        if idle.is_empty() {
            return (view, linked);
        }
        view = view.without(idle);
    }
}

/// Leaves out of `moves`, which are all shared or all private, those for which another is as good.
///
/// Move `u` is as good as `v` if every vertex linked to `u` is `v` or a neighbour of `v`. For swap
/// the names of the two in the position after `v`: compared with the position after `u`, I have no
/// more vertices there, and the other player has the same ones with no more edges between them.
#[inline(always)]
pub fn undominated<const W: usize>(board: &Board<W>, view: View<W>, moves: Bits<W>) -> Bits<W> {
    let (mut kept, mut unseen) = (moves, moves);
    while let Some(u) = unseen.next() {
        let mut worse = kept - Bits::one(u);
        for w in board.links(view, u) {
            worse &= board.around(w);
        }
        kept -= worse;
        unseen -= worse;
    }
    kept
}
