//! Packs the pieces of a sum, which are most of a plain proof.
//!
//! The questions come in about the order in which a greedy search finds such pieces, so most answers are the
//! expected ones. Any right pieces can be packed, and no question is asked whose answer the rule fixes.

use smallvec::SmallVec;
use wintable_base::bits::Bits;

use super::Codec;
use super::coder::Coder;
use super::graph::Beside;
use super::model::{self, case, flag};
use super::step::{Pieces, Sides};

/// What the earlier premises of a step were like. Each differs from the others by only a move.
#[derive(Clone, Copy, Default)]
pub struct Habits<const W: usize> {
    /// How many facts the last sum cited.
    pub parts: usize,
    /// The vertices that I kept when I last could, and the time before: in sums with no cited fact, and in others.
    kept: [[Bits<W>; 2]; 2],
}

/// My vertices so far.
#[derive(Default)]
struct Paths<const W: usize> {
    kept: Bits<W>,
    beside: Beside<W>,
    beside_private: Bits<W>,
}

impl<const W: usize> Paths<W> {
    #[inline(always)]
    fn keep(&mut self, v: usize, neighbours: Bits<W>, is_private: bool) {
        self.kept |= Bits::one(v);
        self.beside.add(neighbours);
        self.beside_private |= if is_private { neighbours } else { Bits::EMPTY };
    }
}

impl<const W: usize, C: Coder> Codec<W, C> {
    /// My vertices in the pieces: first those with no kept neighbour, and then those that join them into paths.
    #[inline(always)]
    pub(super) fn kept(
        &mut self,
        sides: Sides<W>,
        has_parts: bool,
        habits: &mut Habits<W>,
        wanted: Bits<W>,
    ) -> Bits<W> {
        let (graph, private, mut paths) = (&self.graph, sides.mine - sides.theirs, Paths::<W>::default());
        let [last, before] = habits.kept[usize::from(has_parts)];
        let habit = |v: usize| (2 * usize::from(last.has(v)) + usize::from(before.has(v)), 4);
        let (degrees, mut surprises) = (graph.beside(sides.mine), 0);
        let (lone, mut open) = (sides.mine - degrees.one, sides.mine);
        // Nearly always I keep all that are in nobody's way.
        if self.model.decide(model::LONE, has_parts.into(), lone.within(wanted)) {
            (paths.kept, open) = (lone, open - lone);
        }
        let (thin, likely) = (open - degrees.two, last & before);
        while let free = open - paths.beside.one
            && let Some(v) = free
                .preferring(thin & private)
                .preferring(likely)
                .preferring(private)
                .preferring(thin)
                .first()
        {
            open -= Bits::one(v);
            let lost = graph.neighbours(v) & free;
            let features = [
                flag(has_parts),
                flag(private.has(v)),
                (lost.len(), 4),
                flag(lost.meets(private)),
                habit(v),
                (surprises, 2),
            ];
            let is_kept = self.model.decide(model::FREE, case(features), wanted.has(v));
            if is_kept {
                paths.keep(v, graph.neighbours(v), private.has(v));
            }
            surprises += usize::from(if has_parts { is_kept && !lost.is_empty() } else { !is_kept });
        }
        let mut full = Bits::EMPTY;
        loop {
            let Beside { one, two, three } = paths.beside;
            let now_full = paths.kept & (two | (one & private));
            open -= three | (two & private);
            (now_full - full).each(|v| open -= graph.neighbours(v));
            full = now_full;
            let Some(v) =
                open.preferring(open - private).preferring(open - two - paths.beside_private).first()
            else {
                break;
            };
            open -= Bits::one(v);
            let features = [
                flag(has_parts),
                flag(private.has(v)),
                flag(two.has(v)),
                flag(paths.beside_private.has(v)),
                habit(v),
                (surprises, 3),
            ];
            if self.model.decide(model::JOINED, case(features), wanted.has(v)) {
                paths.keep(v, graph.neighbours(v), private.has(v));
            }
        }
        habits.kept[usize::from(has_parts)] =
            [paths.kept | (last - sides.mine), (last & sides.mine) | (before - sides.mine)];
        paths.kept
    }

    /// The cliques that cover `rest`, each with its hooks among `shared`: first the larger ones, then the singles.
    /// `links` counts the kept neighbours of each vertex.
    #[inline(always)]
    pub(super) fn cliques(
        &mut self,
        mut rest: Bits<W>,
        links: Beside<W>,
        shared: Bits<W>,
        wanted: &Pieces<W>,
    ) -> SmallVec<[[Bits<W>; 2]; 8]> {
        let wanted =
            |v: usize| wanted.cliques.iter().copied().find(|[clique, _]| clique.has(v)).unwrap_or_default();
        let mut ends = Ends { all: shared - links.two, lone: shared - links.one };
        let cheap = self.graph.beside(ends.all).one;
        let degrees = self.graph.beside(rest);
        let (mut cliques, mut singles) = (SmallVec::new(), rest - degrees.one);
        rest -= singles;
        while let Some(v) = rest.preferring(rest - degrees.two).preferring(rest - cheap).first() {
            let (mut clique, mut common) = (Bits::one(v), self.graph.neighbours(v));
            let mut open = common & rest;
            let [members, hooks] = if open.is_empty() { Default::default() } else { wanted(v) };
            while let Some(u) = open.preferring(open - cheap).first() {
                open -= Bits::one(u);
                let features = [
                    flag(cheap.has(v)),
                    flag(cheap.has(u)),
                    flag(clique != Bits::one(v)),
                    flag(open.is_empty()),
                    ((self.graph.neighbours(u) & rest).len(), 4),
                ];
                if self.model.decide(model::MEMBER, case(features), members.has(u)) {
                    clique |= Bits::one(u);
                    common &= self.graph.neighbours(u);
                    open &= common;
                }
            }
            rest -= clique;
            match clique == Bits::one(v) {
                true => singles |= clique,
                false => cliques.push([clique, self.hooks(common, false, &mut ends, hooks)]),
            }
        }
        for v in singles {
            let adjacent = self.graph.neighbours(v);
            let hooks = if adjacent.meets(ends.all) {
                self.hooks(adjacent, true, &mut ends, wanted(v)[1])
            } else {
                Bits::EMPTY
            };
            cliques.push([Bits::one(v), hooks]);
        }
        cliques
    }

    /// One of the ends that are `adjacent` to a clique, or two lone ones, or none.
    #[inline(always)]
    fn hooks(&mut self, adjacent: Bits<W>, is_single: bool, ends: &mut Ends<W>, wanted: Bits<W>) -> Bits<W> {
        let (mut open, lone) = (adjacent & ends.all, adjacent & ends.lone);
        let has_two_lone = lone != lone.lowest();
        let (mut hooks, mut rank) = (Bits::EMPTY, 0);
        while let Some(u) = if has_two_lone { open.preferring(lone) } else { open }.first() {
            open -= Bits::one(u);
            let features = [
                flag(is_single),
                flag(has_two_lone),
                flag(lone.has(u)),
                flag(hooks.is_empty()),
                flag(open.is_empty()),
                (rank, 3),
            ];
            rank += 1;
            if self.model.decide(model::HOOK, case(features), wanted.has(u)) {
                open &= if hooks.is_empty() && lone.has(u) { lone } else { Bits::EMPTY };
                hooks |= Bits::one(u);
            }
        }
        ends.all -= if hooks == hooks.lowest() { hooks - ends.lone } else { hooks };
        ends.lone -= hooks;
        hooks
    }
}

/// The shared vertices that can take a hook, and those of them that have no link.
struct Ends<const W: usize> {
    all: Bits<W>,
    lone: Bits<W>,
}
