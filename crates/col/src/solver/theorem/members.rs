//! The members of one strip as boards, and where their ends and extra vertices are.

use std::sync::OnceLock;

use wintable_graph::Strip;

use super::symmetry::{Placement, between_ends};
use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};

/// The search for a theorem looks at members of up to `64 * WORDS` vertices.
pub const WORDS: usize = 4;
/// The most vertices in a unit, so that both players' fit in one number.
pub const MOST_WIDTH: usize = 16;

pub type Set = Bits<WORDS>;
pub type Piece = View<WORDS>;

pub struct Member {
    pub board: Board<WORDS>,
    pub length: usize,
    pub width: usize,
    /// Whether positions on it go round. Those that avoid both ends of a ring do not.
    pub is_ring: bool,
    /// The edges that only the first unit has, and only the last.
    end_edges: [Vec<[usize; 2]>; 2],
    /// The extras that hang on the first unit alone, and those that no cut leaves on one side.
    pub at_first: Set,
    pub spanning: Set,
    /// The spanning extras with a neighbour in a unit.
    pub bridges: Set,
}

impl Member {
    fn new(strip: &Strip, length: usize, is_ring: bool) -> Self {
        let (graph, width) = (strip.graph(length), strip.width());
        let (board, units) = (Board::new(&graph), Set::below(length * width));
        let [_, _, first, last, every] = strip.edges();
        let mut letters = [&first, &last, &every].map(|edges| edges.concat()).concat();
        letters.retain(|&end| end >= width);
        letters.sort_unstable();
        letters.dedup();
        let vertex = |unit: usize, end| {
            letters.binary_search(&end).map_or(unit * width + end, |at| length * width + at)
        };
        let in_unit = |edges: &[[usize; 2]], unit: usize| {
            let own = edges.iter().filter(|edge| edge[0].min(edge[1]) < width);
            Vec::from_iter(own.map(|edge| edge.map(|end| vertex(unit, end))))
        };
        let end_edges = [in_unit(&first, 0), in_unit(&last, length - 1)];
        let [on_first, on_last, on_every] = [&end_edges[0], &end_edges[1], &in_unit(&every, 0)]
            .map(|edges| Set::from_iter(edges.concat()) - units);
        let (mut at_first, mut spanning) = (Set::EMPTY, Set::EMPTY);
        for group in board.components(View::whole(graph.vertex_count()).without(units)) {
            if strip.is_ring() || group.meets(on_every) || group.meets(on_first) && group.meets(on_last) {
                spanning |= group;
            } else if !group.meets(on_last) {
                at_first |= group;
            }
        }
        let bridges = spanning & (on_first | on_last | on_every);
        Self { board, length, width, is_ring, end_edges, at_first, spanning, bridges }
    }

    /// The vertices of the units before this one.
    pub fn before(&self, unit: usize) -> Set {
        Set::below(unit * self.width)
    }

    pub fn unit(&self, unit: usize) -> Set {
        self.before(unit + 1) - self.before(unit)
    }

    /// Those of `count` units from `first` on that there are. In a ring they go round.
    pub fn units(&self, first: isize, count: usize) -> Set {
        let n = self.length as isize;
        let row = |first: isize| {
            let [start, end] = [first, first + count as isize].map(|unit| unit.clamp(0, n) as usize);
            self.before(end) - self.before(start)
        };
        if self.is_ring { row(first - n) | row(first) | row(first + n) } else { row(first) }
    }

    pub fn extras(&self) -> Set {
        Set::below(64 * WORDS) - self.before(self.length)
    }

    /// Whether an edge that only the first unit has matters in `piece`, and one that only the last has.
    pub fn anchors(&self, piece: Piece) -> [bool; 2] {
        let matters =
            |&[u, v]: &[usize; 2]| [piece.mine, piece.theirs].iter().any(|set| set.has(u) && set.has(v));
        self.end_edges.each_ref().map(|edges| edges.iter().any(matters))
    }
}

pub struct Members<'a> {
    pub strip: &'a Strip,
    pub symmetries: Vec<Placement>,
    by_length: Vec<[OnceLock<Box<Member>>; 2]>,
}

impl<'a> Members<'a> {
    /// Nothing if the strip is too wide to search.
    pub fn of(strip: &'a Strip) -> Option<Self> {
        let longest = (64 * WORDS - strip.vertex_count(0)) / strip.width();
        let by_length = (0..=longest).map(|_| Default::default()).collect();
        (strip.width() <= MOST_WIDTH).then(|| Self { strip, symmetries: between_ends(strip), by_length })
    }

    pub fn longest(&self) -> usize {
        self.by_length.len() - 1
    }

    /// The member of this length, for `piece` and all that comes of it.
    pub fn holding(&self, length: usize, piece: Piece) -> &Member {
        let inner = Set::below((length - 1) * self.strip.width()) - Set::below(self.strip.width());
        let ends = Set::below(length * self.strip.width()) - inner;
        let is_ring = self.strip.is_ring() && piece.vertices().meets(ends);
        let member = &self.by_length[length][usize::from(is_ring)];
        member.get_or_init(|| Box::new(Member::new(self.strip, length, is_ring)))
    }
}
