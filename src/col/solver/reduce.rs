//! Vertices and moves that can be left out without changing a position's value.

use super::bits::Bits;
use super::board::{Board, Room};
use super::bound::by_degree;

/// Takes from me the vertices that I never need because of private leaves: private vertices with
/// just one neighbour among mine.
///
/// - A private neighbour of such a leaf: the leaf gives me the same move and blocks less.
/// - A shared neighbour of two: taking it gains me one move and denies the other player at most
///   one, while the leaves give me two.
///
/// Returns my vertices that are left with a neighbour among mine.
#[inline(always)]
fn drop_needless<const W: usize>(board: &Board<W>, mine: &mut Bits<W>, theirs: Bits<W>, on: bool) -> Bits<W> {
    loop {
        let [one, two, _] = by_degree(board, *mine);
        let (before, mut beside_leaf) = (*mine, Bits::EMPTY);
        for leaf in if on { one - two - theirs } else { Bits::EMPTY } {
            // Of two leaves that are each other's neighbour, one stays.
            let neighbour = if mine.has(leaf) { board.neighbours(leaf) & *mine } else { Bits::EMPTY };
            *mine -= neighbour - (theirs - beside_leaf);
            beside_leaf |= neighbour;
        }
        if *mine == before {
            return one;
        }
    }
}

/// A position of the same value, with fewer vertices if `on`; and its vertices that have a link.
#[inline(always)]
pub(super) fn reduced<const W: usize>(board: &Board<W>, mut room: Room<W>, on: bool) -> (Room<W>, Bits<W>) {
    let linked = drop_needless(board, &mut room.mine, room.theirs, on);
    let linked = linked | drop_needless(board, &mut room.theirs, room.mine, on);
    (room, linked)
}

/// Leaves out of `moves`, which are all shared or all private, those for which another is as good.
///
/// Move `u` is as good as `v` if every vertex linked to `u` is `v` or a neighbour of `v`. For swap
/// the names of the two in the position after `v`: compared with the position after `u`, I have no
/// more vertices there, and the other player has the same ones with no more edges between them.
#[inline(always)]
pub(super) fn undominated<const W: usize>(board: &Board<W>, room: Room<W>, moves: Bits<W>) -> Bits<W> {
    let (mut kept, mut unseen) = (moves, moves);
    while let Some(u) = unseen.next() {
        let mut worse = kept - Bits::one(u);
        for w in board.links(room, u) {
            worse &= board.around(w);
        }
        kept -= worse;
        unseen -= worse;
    }
    kept
}
