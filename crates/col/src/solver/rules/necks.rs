//! The places where a graph is so narrow that a cut costs me only a few vertices.

use smallvec::SmallVec;

use super::layout::Layout;
use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};

const MOST_GIVEN_UP: usize = 3;
/// A position is thin if some neck leaves one part in this many on its smaller side.
const THIN_PARTS: usize = 4;
/// About how many vertices on each side tell what a cut loses.
const WINDOW_SIDE: usize = 5;

type Cover = SmallVec<[u16; MOST_GIVEN_UP]>;

pub struct Neck<const W: usize> {
    pub side: Bits<W>,
    /// The least sets of vertices that meet every edge between the sides.
    covers: Vec<Cover>,
    /// The ends of those edges, and their neighbours.
    pub near: Bits<W>,
    /// The vertices nearest to those edges.
    pub window: Bits<W>,
}

impl<const W: usize> Neck<W> {
    fn new(board: &Board<W>, all: Bits<W>, side: Bits<W>) -> Option<Self> {
        let ends = (board.beside(side)[0] & all) - side;
        let ends = ends | (board.beside(ends)[0] & side);
        let mut covers = Vec::new();
        add_covers(board, side, ends, &mut Cover::new(), &mut covers);
        let grown = |within: Bits<W>| {
            let mut set = ends & within;
            while let next = (board.beside(set)[0] & within) - set
                && !next.is_empty()
                && set.len() + next.len() / 2 < WINDOW_SIDE
            {
                set |= next;
            }
            // Beside a hub the ends alone are many, and a window must be quick to solve.
            Bits::from_iter(set.take(2 * WINDOW_SIDE))
        };
        let (near, window) = (ends | board.beside(ends)[0], grown(side) | grown(all - side));
        (!covers.is_empty()).then_some(Self { side, covers, near, window })
    }

    /// How many vertices of `view` are on the smaller side.
    #[inline(always)]
    pub fn smaller_side(&self, view: View<W>) -> usize {
        (view.vertices() & self.side).len().min((view.vertices() - self.side).len())
    }

    /// For each cover, the two sides once I have given up those of it that have a neighbour of mine across.
    /// Neither side is empty.
    #[inline(always)]
    pub fn cuts(&self, board: &Board<W>, whole: View<W>) -> impl Iterator<Item = [View<W>; 2]> {
        let sides = move |cover: &Cover| {
            let mut view = whole;
            for v in cover.iter().map(|&v| usize::from(v)) {
                if board.neighbours(v).meets(across(self.side, view.mine, v)) {
                    view.mine -= Bits::one(v);
                }
            }
            debug_assert!(!board.beside(view.mine & self.side)[0].meets(view.mine - self.side));
            [view.only(self.side), view.without(self.side)]
        };
        self.covers.iter().map(sides).filter(|[a, b]| !a.vertices().is_empty() && !b.vertices().is_empty())
    }
}

/// The vertices of `set` that are not on the side of `v`.
#[inline(always)]
fn across<const W: usize>(side: Bits<W>, set: Bits<W>, v: usize) -> Bits<W> {
    if side.has(v) { set - side } else { set & side }
}

/// Adds each least cover that holds `chosen`, of the edges between the sides that join two of `ends`.
fn add_covers<const W: usize>(
    board: &Board<W>,
    side: Bits<W>,
    ends: Bits<W>,
    chosen: &mut Cover,
    covers: &mut Vec<Cover>,
) {
    let partner = |v: usize| (board.neighbours(v) & across(side, ends, v)).first();
    let Some(edge) = { ends }.find_map(|v| Some([v, partner(v)?])) else {
        let mut cover = chosen.clone();
        cover.sort_unstable();
        if cover.iter().all(|&v| partner(v.into()).is_some()) && !covers.contains(&cover) {
            covers.push(cover);
        }
        return;
    };
    if chosen.len() < MOST_GIVEN_UP {
        for v in edge {
            chosen.push(v as u16);
            add_covers(board, side, ends - Bits::one(v), chosen, covers);
            chosen.pop();
        }
    }
}

/// The necks of a thin graph. Any other has none.
#[derive(Default)]
pub struct Necks<const W: usize> {
    all: Vec<Neck<W>>,
    /// The fewest vertices on either side of a cut that is worth a look.
    least_side: usize,
    /// For each vertex, the necks that it is near.
    near: Vec<Vec<u16>>,
}

impl<const W: usize> Necks<W> {
    pub fn of(board: &Board<W>, n: usize, least_side: usize) -> Self {
        let (vertices, mut necks) = (Bits::below(n), Self { least_side, ..Self::default() });
        let Layout { order, runs } = Layout::of(board, vertices);
        for run in runs.into_iter().filter(|run| run.len().min(n - run.len()) >= least_side) {
            necks.all.extend(Neck::new(board, vertices, order[run].iter().copied().collect()));
        }
        if !necks.halve(View { mine: vertices, theirs: vertices }) {
            return Self::default();
        }
        necks.near = vec![Vec::new(); n];
        for (index, neck) in necks.all.iter().enumerate() {
            neck.near.for_each(|v| necks.near[v].push(index as u16));
        }
        necks
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Whether some neck cuts `view` near its middle, which makes it *thin*.
    #[inline(always)]
    pub fn halve(&self, view: View<W>) -> bool {
        let least = self.least_side.max(view.vertices().len() / THIN_PARTS);
        self.all.iter().any(|neck| neck.smaller_side(view) >= least)
    }

    /// The necks that leave enough of `view` on each side to be worth a look.
    #[inline(always)]
    pub fn through(&self, view: View<W>) -> impl Iterator<Item = &Neck<W>> {
        self.all.iter().filter(move |neck| neck.smaller_side(view) >= self.least_side)
    }

    #[inline(always)]
    pub fn near(&self, v: usize) -> impl Iterator<Item = &Neck<W>> {
        self.near.get(v).into_iter().flatten().map(|&index| &self.all[usize::from(index)])
    }
}
