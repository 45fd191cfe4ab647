//! A lower bound on a position's value, without search.
//!
//! I am never better off if I give up vertices, nor if edges stop binding the other player. So I
//! keep only vertices that form paths, the other player's remaining vertices are covered by
//! cliques, and their edges are dropped, but for those inside a path or a clique, and those that
//! hang a whole clique on the shared end of a path. What is left is a sum of pieces whose values are
//! known. With `p` a private vertex of mine, `s` a shared one, and `K` a clique:
//!
//! ```text
//! p = 1    p-s-..-s-p = 1    p-s-..-s = 1/2     p-s-..-s-K = 0
//! K = -1   K-s-..-s-K = -1   K-s-..-s = -1/2    s-s-..-s = 0
//! s = *    s-K-s = 0         a ring of s = 0
//! ```
//!
//! So each private end counts 1/2 (a lone `p` is two ends), each clique counts -1, and hanging a
//! clique on an end wins back 1/2.

use smallvec::SmallVec;

use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};
use crate::solver::score::{HALF, Number, ONE, Score};

/// Of more vertices than this, none with few neighbours, many are covered before the rest are counted again.
const MOST_CAREFUL: usize = 64;

/// The position is worth at least `value`, even if I never play outside `used`.
#[derive(Clone, Copy)]
pub struct Bound<const W: usize> {
    pub value: Score,
    pub used: Bits<W>,
    /// Their vertices that are a clique alone, and hang on nothing.
    pub singles: Bits<W>,
}

/// Cliques of the other player, each with the ends that it hangs on.
pub type Cliques<const W: usize> = SmallVec<[(Bits<W>, Bits<W>); 16]>;

impl<const W: usize> Bound<W> {
    /// Whether the other player, whose game is the position's negative plus `offset`, loses by every
    /// move but a shared one in `used`. The bound holds without my other vertices. Those are then
    /// private to them, and cost them 1.
    #[inline(always)]
    pub fn confines(self, offset: Number) -> bool {
        self.value.plus(ONE - offset).wins_first()
    }
}

/// Adds to `cliques` all but the bound's `singles`.
#[inline(always)]
pub fn lower_bound<const W: usize>(board: &Board<W>, view: View<W>, cliques: &mut Cliques<W>) -> Bound<W> {
    let private = view.mine - view.theirs;
    let mut paths = Paths::around(board, view, independent_set(board, view));
    let mut halves = (2 * (paths.kept & private).len() - (paths.joined & private).len()) as Number;
    paths.ends -= private;
    let mut singles = view.theirs - paths.kept;
    halves += cover(board, singles, &mut paths, |clique, hooks| {
        cliques.push((clique, hooks));
        singles -= clique;
    });
    debug_assert!(paths.kept.within(view.mine) && board.by_degree(paths.kept)[2].is_empty(), "I keep paths");
    Bound { value: paths.with_star(halves), used: paths.kept, singles }
}

/// A large independent set of my vertices, chosen greedily, in which private ones count double.
#[inline(always)]
fn independent_set<const W: usize>(board: &Board<W>, view: View<W>) -> Bits<W> {
    let private = view.mine - view.theirs;
    let (mut chosen, mut rest) = (Bits::EMPTY, view.mine);
    while !rest.is_empty() {
        let [one, two, _] = board.by_degree(rest);
        chosen |= rest - one;
        rest = one;
        let mut picks = (one - two) & private;
        if picks.is_empty() {
            let mut best = usize::MAX;
            for v in rest {
                let lost = board.neighbours(v) & rest;
                let weight = lost.len() + (lost & private).len();
                best = best.min(if private.has(v) { 2 * weight } else { 3 * weight + 2 } << 16 | v);
            }
            picks = Bits::one(best & 0xffff) & rest;
        }
        while let Some(v) = picks.first() {
            chosen |= Bits::one(v);
            rest -= board.around(v);
            picks &= rest;
        }
    }
    chosen
}

/// The vertices that I keep. They form paths and rings, with private vertices at the ends only.
pub struct Paths<const W: usize> {
    pub kept: Bits<W>,
    /// Those that are joined to something.
    pub joined: Bits<W>,
    /// Those that can be joined to something more.
    pub ends: Bits<W>,
}

impl<const W: usize> Paths<W> {
    /// Grows a maximal independent `set` by shared vertices, each of which saves me a vertex to cover.
    #[inline(always)]
    fn around(board: &Board<W>, view: View<W>, set: Bits<W>) -> Self {
        let private = view.mine - view.theirs;
        let ([_, mut two, mut three], [beside_private, ..]) =
            (board.beside(set), board.beside(set & private));
        let mut paths = Self { kept: set, joined: Bits::EMPTY, ends: set };
        // A private end costs me 1/2 to join, which is not worth the loss of another end as well.
        let mut open = view.shared() - set - three - (two & beside_private);
        while let Some(v) = open.preferring(open - two - beside_private).first() {
            let (neighbours, new) = (board.neighbours(v), Bits::one(v));
            let filled = (neighbours & paths.ends & (paths.joined | private)) | (new & two);
            paths.joined |= (neighbours & paths.kept) | new;
            paths.kept |= new;
            paths.ends = (paths.ends | new) - filled;
            three |= two & neighbours;
            two |= neighbours;
            open = filled
                .fold(open - new - three - (two & beside_private), |open, u| open - board.neighbours(u));
        }
        paths
    }

    /// So many halves, and a star for each shared vertex that is left alone.
    #[inline(always)]
    pub fn with_star(&self, halves: Number) -> Score {
        Score { number: halves * HALF, star: (self.ends - self.joined).len() % 2 == 1 }
    }

    /// Hangs a clique on the ends that are `adjacent` to all of it. Returns those that it took.
    #[inline(always)]
    fn hang(&mut self, adjacent: Bits<W>) -> Bits<W> {
        let lone = (adjacent & self.ends) - self.joined;
        let (first, second) = (lone.lowest(), (lone - lone.lowest()).lowest());
        let hooks = if second.is_empty() { (adjacent & self.ends).lowest() } else { first | second };
        self.ends -= if second.is_empty() { hooks & self.joined } else { hooks };
        self.joined |= hooks;
        hooks
    }
}

/// Covers `rest` by few cliques, and hangs them on `paths`. Returns what they are worth, in halves.
///
/// It tells of each clique that has two vertices or hangs on an end.
#[inline(always)]
pub fn cover<const W: usize>(
    board: &Board<W>,
    mut rest: Bits<W>,
    paths: &mut Paths<W>,
    mut tell: impl FnMut(Bits<W>, Bits<W>),
) -> Number {
    // These cost only 1/2 if they stay single, so the others get partners first.
    let [cheap, ..] = board.beside(paths.ends);
    let (mut singles, mut halves) = (Bits::EMPTY, 0);
    while !rest.is_empty() {
        let [one, two, three] = board.by_degree(rest);
        singles |= rest - one;
        rest = one;
        let mut picks = one - two - cheap;
        if W > 2 && three == rest && rest.len() > MOST_CAREFUL {
            picks = rest.take(rest.len() / 4).collect();
        } else if picks.is_empty() {
            picks = rest
                .preferring(rest - three)
                .preferring(if (two - three).within(cheap) { one - two } else { rest - cheap })
                .lowest();
        }
        while let Some(v) = picks.first() {
            let (mut common, before) = (board.neighbours(v), rest);
            rest -= Bits::one(v);
            if common.meets(rest) {
                while let Some(u) = (common & rest).preferring(rest - cheap).first() {
                    rest -= Bits::one(u);
                    common &= board.neighbours(u);
                }
                let hooks = paths.hang(common);
                tell(before - rest, hooks);
                halves += hooks.len() as Number - 2;
            } else {
                singles |= Bits::one(v);
            }
            picks &= rest;
        }
    }
    for v in singles & cheap {
        let hooks = paths.hang(board.neighbours(v));
        if !hooks.is_empty() {
            tell(Bits::one(v), hooks);
        }
        halves += hooks.len() as Number;
    }
    halves - 2 * singles.len() as Number
}
