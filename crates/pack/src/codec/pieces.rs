//! Packs the pieces of a sum, which are most of a plain proof.
//!
//! The questions come in the order in which a greedy search would find such pieces, so most answers are the
//! expected ones. Any right pieces can be packed, and no question is asked whose answer the rule fixes.

use smallvec::SmallVec;
use wintable_base::bits::Bits;

use super::Codec;
use super::coder::Coder;
use super::graph::Beside;
use super::model::{self, case, flag};
use super::step::{Pieces, Sides};

/// Of more vertices than this, many are asked about before their neighbours are counted again.
const MOST_CAREFUL: usize = 64;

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
    pub(super) fn kept(&mut self, sides: Sides<W>, has_parts: bool, habits: &mut Habits<W>, wanted: Bits<W>) -> Bits<W> {
        let (graph, private, mut paths) = (&self.graph, sides.mine - sides.theirs, Paths::<W>::default());
        let [last, before] = habits.kept[usize::from(has_parts)];
        let habit = |v: usize| (2 * usize::from(last.has(v)) + usize::from(before.has(v)), 4);
        let (mut open, mut surprises) = (sides.mine, 0);
        while let free = open - paths.beside.one
            && !free.is_empty()
        {
            let degrees = graph.beside(free);
            let mut picks = free - degrees.one;
            if picks.is_empty() {
                picks = (free - degrees.two) & private;
            }
            if picks.is_empty() && W > 1 && free.len() > MOST_CAREFUL {
                picks = free.preferring(free - degrees.three).preferring(free - degrees.two);
            } else if picks.is_empty() {
                let mut cheapest = usize::MAX;
                for v in free {
                    let lost = graph.neighbours(v) & free;
                    let weight = lost.len() + (lost & private).len();
                    cheapest = cheapest.min(if private.has(v) { 2 * weight } else { 3 * weight + 2 } << 16 | v);
                }
                picks = Bits::one(cheapest & 0xffff);
            }
            while let Some(v) = ((picks & open) - paths.beside.one).first() {
                open -= Bits::one(v);
                let features = [
                    flag(has_parts),
                    flag(private.has(v)),
                    (degrees.count(v), 4),
                    habit(v),
                    (surprises, 3),
                ];
                let is_kept = self.model.decide(model::FREE, case(features), wanted.has(v));
                if is_kept {
                    paths.keep(v, graph.neighbours(v), private.has(v));
                }
                surprises += usize::from(if has_parts { is_kept && degrees.one.has(v) } else { !is_kept });
            }
        }
        let mut full = Bits::EMPTY;
        loop {
            let Beside { one, two, three } = paths.beside;
            let now_full = paths.kept & (two | (one & private));
            open -= three | (two & private) | graph.beside(now_full - full).one;
            full = now_full;
            let Some(v) = open.preferring(open - private).preferring(open - two - paths.beside_private).first() else { break };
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
        habits.kept[usize::from(has_parts)] = [paths.kept | (last - sides.mine), (last & sides.mine) | (before - sides.mine)];
        paths.kept
    }

    /// The cliques that cover `rest`, each with its hooks among `shared`: first the larger ones, then the singles.
    #[inline(always)]
    pub(super) fn cliques(
        &mut self,
        mut rest: Bits<W>,
        kept: Bits<W>,
        shared: Bits<W>,
        wanted: &Pieces<W>,
    ) -> SmallVec<[[Bits<W>; 2]; 8]> {
        let wanted = |v: usize| wanted.cliques.iter().copied().find(|[clique, _]| clique.has(v)).unwrap_or_default();
        let links = self.graph.beside(kept);
        let mut ends = Ends { all: shared - links.two, lone: shared - links.one };
        let cheap = self.graph.beside(ends.all).one;
        let (mut cliques, mut singles) = (SmallVec::new(), Bits::EMPTY);
        while !rest.is_empty() {
            let degrees = self.graph.beside(rest);
            let Beside { one, two, three } = degrees;
            singles |= rest - one;
            rest &= one;
            let mut picks = rest - two - cheap;
            if picks.is_empty() {
                let likely = if ((rest & two) - three).within(cheap) { rest - two } else { rest - cheap };
                picks = rest.preferring(rest - three).preferring(likely);
                picks = if W > 1 && rest.len() > MOST_CAREFUL { picks } else { picks.lowest() };
            }
            while let Some(v) = (picks & rest).first() {
                let ([members, hooks], mut clique) = (wanted(v), Bits::one(v));
                let (mut common, mut asked) = (self.graph.neighbours(v), Bits::EMPTY);
                while let open = (common & rest) - asked
                    && let Some(u) = open.preferring(open - cheap).first()
                {
                    let features = [
                        flag(cheap.has(v)),
                        flag(cheap.has(u)),
                        flag(clique != Bits::one(v)),
                        flag(asked.is_empty()),
                        (degrees.count(v), 4),
                        (degrees.count(u), 4),
                    ];
                    asked |= Bits::one(u);
                    if self.model.decide(model::MEMBER, case(features), members.has(u)) {
                        clique |= Bits::one(u);
                        common &= self.graph.neighbours(u);
                    }
                }
                rest -= clique;
                match clique == Bits::one(v) {
                    true => singles |= clique,
                    false => cliques.push([clique, self.hooks(common, false, &mut ends, hooks)]),
                }
            }
        }
        for v in singles {
            let adjacent = self.graph.neighbours(v);
            let hooks = if adjacent.meets(ends.all) { self.hooks(adjacent, true, &mut ends, wanted(v)[1]) } else { Bits::EMPTY };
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
