//! A position as two sets of vertices: where each player may still play.

use std::ops::Range;

use wintable_base::Player;
use wintable_graph::Graph;

use super::bits::Bits;
use crate::Position;

/// All that matters of a position, seen by one player ("me"). Values are positive when good for me.
///
/// A vertex in both sets is *shared*; one in a single set is *private*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct View<const W: usize> {
    pub mine: Bits<W>,
    pub theirs: Bits<W>,
}

impl<const W: usize> View<W> {
    /// The position as P1 sees it.
    #[inline]
    pub fn of(position: &Position) -> Self {
        let graph = position.graph();
        let mut open = [Bits::below(graph.vertex_count()); 2];
        for (v, owner) in position.tints() {
            open[owner.other() as usize] -= Bits::one(v);
        }
        let mut view = Self { mine: open[0], theirs: open[1] };
        for (v, owner) in position.tokens() {
            view = view.after(graph, owner, v);
        }
        view
    }

    /// P1's view after a token of `owner` is put on `v`.
    #[inline(always)]
    pub fn after(self, graph: &Graph, owner: Player, v: usize) -> Self {
        let mut view = self.without(Bits::one(v)).seen_by(owner);
        view.mine -= Bits::from_words(graph.row(v));
        view.seen_by(owner)
    }

    /// A graph on `n` vertices before the first move.
    pub fn whole(n: usize) -> Self {
        Self { mine: Bits::below(n), theirs: Bits::below(n) }
    }

    /// The position whose two sets are the two halves of `words`.
    #[inline(always)]
    pub fn from_words(words: &[u64]) -> Self {
        let (mine, theirs) = words.split_at(words.len() / 2);
        Self { mine: Bits::from_words(mine), theirs: Bits::from_words(theirs) }
    }

    #[inline(always)]
    pub fn words(self) -> impl Iterator<Item = u64> {
        self.mine.0.into_iter().chain(self.theirs.0)
    }

    /// The other player's view, whose value is the negative.
    #[inline(always)]
    pub fn flipped(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine }
    }

    /// Turns P1's view into `player`'s, and back.
    #[inline(always)]
    pub fn seen_by(self, player: Player) -> Self {
        if player == Player::P1 { self } else { self.flipped() }
    }

    #[inline(always)]
    pub fn vertices(self) -> Bits<W> {
        self.mine | self.theirs
    }

    #[inline(always)]
    pub fn shared(self) -> Bits<W> {
        self.mine & self.theirs
    }

    /// The vertices that only I may take.
    #[inline(always)]
    pub fn private(self) -> Bits<W> {
        self.mine - self.theirs
    }

    #[inline(always)]
    pub fn only(self, kept: Bits<W>) -> Self {
        Self { mine: self.mine & kept, theirs: self.theirs & kept }
    }

    #[inline(always)]
    pub fn without(self, gone: Bits<W>) -> Self {
        Self { mine: self.mine - gone, theirs: self.theirs - gone }
    }
}

/// A graph of at most `64 * W` vertices.
pub struct Board<const W: usize> {
    rows: [[Bits<W>; 64]; W],
    /// [`Board::beside`] for each value of each byte of a set, so that it needs no loop over vertices.
    by_byte: Vec<[[Bits<W>; 3]; 256]>,
    /// For sets that are too wide for such tables: the words of each row from its first neighbour to its last.
    spans: Vec<Range<usize>>,
}

/// The widest sets for which tables by byte fit in a cache.
pub const TABLED_WORDS: usize = 2;

/// [`Board::beside`] for the union of two disjoint sets.
#[inline(always)]
fn together<const W: usize>([one, two, three]: [Bits<W>; 3], [a, b, c]: [Bits<W>; 3]) -> [Bits<W>; 3] {
    [one | a, two | b | (one & a), three | c | (two & a) | (one & b)]
}

impl<const W: usize> Board<W> {
    #[inline]
    pub fn new(graph: &Graph) -> Self {
        let mut rows = [[Bits::EMPTY; 64]; W];
        for (v, row) in rows.as_flattened_mut()[..graph.vertex_count()].iter_mut().enumerate() {
            *row = Bits::from_words(graph.row(v));
        }
        let bytes = if W <= TABLED_WORDS { graph.vertex_count().div_ceil(8) } else { 0 };
        let mut by_byte = vec![[[Bits::EMPTY; 3]; 256]; bytes];
        for (v, &row) in rows.as_flattened()[..graph.vertex_count().min(8 * bytes)].iter().enumerate() {
            let (without, with) = by_byte[v / 8].split_at_mut(1 << (v % 8));
            for (with, &without) in with.iter_mut().zip(&*without) {
                *with = together(without, [row, Bits::EMPTY, Bits::EMPTY]);
            }
        }
        let span = |row: &Bits<W>| row.first().map_or(0, |v| v / 64)..row.highest().map_or(0, |v| v / 64 + 1);
        let spanned = if W > TABLED_WORDS { graph.vertex_count() } else { 0 };
        Self { spans: rows.as_flattened()[..spanned].iter().map(span).collect(), rows, by_byte }
    }

    #[inline(always)]
    pub fn neighbours(&self, v: usize) -> Bits<W> {
        self.rows[v / 64 % W][v % 64]
    }

    /// The words of the neighbours of `v` with their indices, but for empty ones at either end of a wide set.
    #[inline(always)]
    fn words(&self, v: usize) -> impl Iterator<Item = (usize, u64)> {
        let (row, span) =
            (&self.rows[v / 64 % W][v % 64], if W > TABLED_WORDS { self.spans[v].clone() } else { 0..W });
        span.map(move |index| (index % W, row.0[index % W]))
    }

    /// [`Board::links`], in the form of [`Board::words`].
    #[inline(always)]
    pub fn link_words(&self, view: &View<W>, v: usize) -> impl Iterator<Item = (usize, u64)> {
        let [mine, theirs] = [view.mine.has(v), view.theirs.has(v)].map(|has| u64::from(has).wrapping_neg());
        let usable = move |index: usize| view.mine.0[index] & mine | view.theirs.0[index] & theirs;
        self.words(v).map(move |(index, word)| (index, word & usable(index)))
    }

    /// `v` and its neighbours.
    #[inline(always)]
    pub fn around(&self, v: usize) -> Bits<W> {
        self.neighbours(v) | Bits::one(v)
    }

    /// The vertices with at least one, two and three neighbours in `set`.
    #[inline(always)]
    pub fn beside(&self, set: Bits<W>) -> [Bits<W>; 3] {
        let mut sums = [Bits::EMPTY; 3];
        if W <= TABLED_WORDS {
            for (index, table) in self.by_byte.iter().take(8 * W).enumerate() {
                sums = together(sums, table[set.byte(index)]);
            }
        } else {
            let [one, two, three] = &mut sums;
            set.each(
                #[inline(always)]
                |v| {
                    for (index, word) in self.words(v) {
                        three.0[index] |= two.0[index] & word;
                        two.0[index] |= one.0[index] & word;
                        one.0[index] |= word;
                    }
                },
            );
        }
        sums
    }

    /// [`Board::beside`], for only the vertices that are in `set` themselves.
    #[inline(always)]
    pub fn by_degree(&self, set: Bits<W>) -> [Bits<W>; 3] {
        let [one, two, three] = self.beside(set);
        [one & set, two & set, three & set]
    }

    /// The position after I take `v`, still as I see it.
    #[inline(always)]
    pub fn play(&self, view: View<W>, v: usize) -> View<W> {
        debug_assert!(view.mine.has(v), "the move is not legal");
        View { mine: view.mine - self.around(v), theirs: view.theirs - Bits::one(v) }
    }

    /// [`Board::play`] for either player, in P1's view.
    pub fn play_as(&self, view: View<W>, player: Player, v: usize) -> View<W> {
        self.play(view.seen_by(player), v).seen_by(player)
    }

    /// The neighbours of `v` along edges that matter: those of which one player may use both ends.
    #[inline(always)]
    pub fn links(&self, view: View<W>, v: usize) -> Bits<W> {
        let mine = if view.mine.has(v) { view.mine } else { Bits::EMPTY };
        let theirs = if view.theirs.has(v) { view.theirs } else { Bits::EMPTY };
        self.neighbours(v) & (mine | theirs)
    }

    /// The vertices that links connect to `start`. No move inside changes anything outside, so a
    /// position is the sum of its components, and their values add.
    #[inline(always)]
    pub fn component(&self, view: View<W>, start: usize) -> Bits<W> {
        let (mut reached, mut frontier) = (Bits::one(start), Bits::one(start));
        if W > TABLED_WORDS {
            while let Some(v) = frontier.next() {
                for (index, word) in self.link_words(&view, v) {
                    frontier.0[index] |= word & !reached.0[index];
                    reached.0[index] |= word;
                }
            }
        }
        while !frontier.is_empty() && reached != view.vertices() {
            let [mine, theirs] = [view.mine, view.theirs];
            frontier = ((self.beside(frontier & mine)[0] & mine)
                | (self.beside(frontier & theirs)[0] & theirs))
                - reached;
            reached |= frontier;
        }
        reached
    }

    /// Every component, by its lowest vertex.
    #[inline(always)]
    pub fn components(&self, view: View<W>) -> impl Iterator<Item = Bits<W>> {
        let mut rest = view.vertices();
        std::iter::from_fn(move || {
            let component = self.component(view, rest.first()?);
            rest -= component;
            Some(component)
        })
    }
}
