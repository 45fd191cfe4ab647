//! A lower bound on a position's value, without search.
//!
//! I am never better off if I give up vertices, nor if edges stop binding the other player. So I
//! keep an independent set, the other player's vertices are covered by cliques, and all edges
//! between cliques are dropped. What is left is a sum of pieces whose values are known. With `p` a
//! private and `t` a shared vertex of my set, `K` a clique of theirs, and `s` a shared vertex that
//! I keep as well because it has one neighbour in my set:
//!
//! ```text
//! p = 1     p-s = 1/2    s-p-s = 0
//! t = *     t-s = 0      s-t-s = 0
//! K = -1    t-K = -1/2   K-t-K = -1    s-t-K = -1/2
//! ```
//!
//! So `p` counts 1, `K` counts -1, a `K` or `s` that hangs on a vertex of my set (at most two on
//! each) counts as below, and a `t` on which nothing hangs counts `*`:
//!
//! ```text
//! K on t: -1/2    s on t: 0    s on p: -1/2
//! ```

use super::bits::Bits;
use super::board::{Board, Room};
use super::score::{HALF, Number, Score};

/// The position is worth at least `value`, even if I never play outside `used`.
#[derive(Clone, Copy)]
pub(super) struct Bound<const W: usize> {
    pub value: Score,
    pub used: Bits<W>,
}

/// The vertices of a set with at least one, two and three neighbours in it.
#[inline(always)]
pub(super) fn by_degree<const W: usize>(board: &Board<W>, set: Bits<W>) -> [Bits<W>; 3] {
    let [mut one, mut two, mut three] = [Bits::EMPTY; 3];
    for v in set {
        let neighbours = board.neighbours(v);
        three |= two & neighbours;
        two |= one & neighbours;
        one |= neighbours;
    }
    [one & set, two & set, three & set]
}

/// A large independent set of my vertices, chosen greedily, in which private ones count double.
#[inline(always)]
fn independent_set<const W: usize>(board: &Board<W>, room: Room<W>) -> Bits<W> {
    let private = room.mine - room.theirs;
    let (mut chosen, mut rest) = (Bits::EMPTY, room.mine);
    while !rest.is_empty() {
        let [one, two, _] = by_degree(board, rest);
        chosen |= rest - one;
        rest = one;
        let mut picks = (one - two) & private;
        if picks.is_empty() {
            let mut best = (usize::MAX, 0);
            for v in rest {
                let lost = board.neighbours(v) & rest;
                let weight = lost.len() + (lost & private).len();
                best = best.min((if private.has(v) { 2 * weight } else { 4 * weight + 1 }, v));
            }
            picks = Bits::one(best.1) & rest;
        }
        while let Some(v) = picks.first() {
            chosen |= Bits::one(v);
            rest -= board.around(v);
            picks &= rest;
        }
    }
    chosen
}

/// The vertices of my set on which one piece hangs, and those on which two do.
struct Hooks<const W: usize> {
    taken: Bits<W>,
    full: Bits<W>,
}

impl<const W: usize> Hooks<W> {
    /// Hangs a piece on one of `hooks`, if there is room.
    #[inline(always)]
    fn hang(&mut self, hooks: Bits<W>) -> bool {
        let hook = (hooks - self.full).lowest();
        self.full |= self.taken & hook;
        self.taken |= hook;
        !hook.is_empty()
    }
}

#[inline(always)]
pub(super) fn lower_bound<const W: usize>(board: &Board<W>, room: Room<W>) -> Bound<W> {
    let set = independent_set(board, room);
    let contested = set & room.theirs;
    let mut halves = 2 * (set - contested).len() as Number;
    let mut hooks = Hooks { taken: Bits::EMPTY, full: Bits::EMPTY };
    let (mut near, mut crowded) = (Bits::EMPTY, Bits::EMPTY);
    let mut hookable = Bits::EMPTY;
    for v in set {
        crowded |= near & board.neighbours(v);
        near |= board.neighbours(v);
        hookable |= if contested.has(v) { board.neighbours(v) } else { Bits::EMPTY };
    }
    let keepable = (room.shared() & near) - crowded;
    let cheap = hookable | keepable;

    let (mut singles, mut rest) = (Bits::EMPTY, room.theirs - set);
    while !rest.is_empty() {
        let [one, two, three] = by_degree(board, rest);
        singles |= rest - one;
        rest = one;
        let mut picks = one - two - cheap;
        if picks.is_empty() {
            let classes = [two - three - cheap, one - two, two - three];
            picks = classes.into_iter().find(|class| !class.is_empty()).unwrap_or(rest).lowest();
        }
        while let Some(v) = picks.first() {
            let mut common = board.neighbours(v);
            rest -= Bits::one(v);
            if common.meets(rest) {
                while let Some(u) = (common & rest).preferring(rest - cheap).first() {
                    rest -= Bits::one(u);
                    common &= board.neighbours(u);
                }
                halves += Number::from(hooks.hang(common & contested)) - 2;
            } else {
                singles |= Bits::one(v);
            }
            picks &= rest;
        }
    }

    // No two singles are adjacent, so I may keep any of them together.
    let mut used = set;
    halves -= 2 * singles.len() as Number;
    for s in singles & keepable {
        if hooks.hang(board.neighbours(s) & set) {
            halves += 1 + Number::from(hookable.has(s));
            used |= Bits::one(s);
        }
    }
    for v in (singles & hookable) - keepable {
        halves += Number::from(hooks.hang(board.neighbours(v) & contested));
    }
    let star = (contested - hooks.taken).len() % 2 == 1;
    Bound { value: Score { number: halves * HALF, star }, used }
}
