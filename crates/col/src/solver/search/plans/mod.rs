//! The winner on a graph that is small and dense enough to list every way in which a player can finish.
//!
//! The vertices that a player takes from now on are independent, so they lie within one *plan*: a maximal
//! independent set of their vertices. A player can *commit* to a plan, and take its shared vertices first.
//! Say that it has `s` of those. The other player then gets at most `h` of them: `s / 2`, rounded up if the
//! other player moves first, and down if not. If that player's own plan has `c` vertices in common with it,
//! they take `k <= min(c, h)` of those, and must do without the other `c - k`. So the committed player loses
//! `k - (c - k) <= min(c, 2h - c)` of the lead that the sizes of the two plans give.

mod list;

use wintable_base::cpu::Level;
use wintable_base::with_cpu;
use wintable_base::workers::Context;
use wintable_graph::Graph;

use self::list::{LANES, Lists, Set, Side, members, places_where, size, union};
use super::Halt;
use crate::solver::board::View;
use crate::solver::engine::Meter;

pub const MOST_VERTICES: usize = Set::BITS as usize;

/// A search that has come to this many nodes begins to remember positions.
const REMEMBER_FROM: u64 = 32;
/// It then has room for 2 to the power of this many lost positions, and as many won ones.
const MEMORY_BITS: u32 = 11;

/// Whether the search suits the position: about one pair of its vertices in seven is joined, or more.
/// A sparser one falls into components, which the main search takes apart.
pub fn is_dense<const W: usize>(graph: &Graph, view: View<W>) -> bool {
    let live = view.vertices().0[0] as Set;
    7 * members(live).map(|v| size(graph.row(v)[0] as Set & live)).sum::<i32>() >= size(live).pow(2)
}

pub struct PlanSearch<'a> {
    cpu: Level,
    lists: Lists,
    /// The player to move, and the other.
    start: [Side; 2],
    /// By their hash, the latest position that was lost and the latest that was won, each in full.
    memory: Vec<[u64; 2]>,
    meter: Meter<'a>,
    most_nodes: u64,
}

impl<'a> PlanSearch<'a> {
    /// Nothing if the plans are too many.
    pub fn new<const W: usize>(
        cpu: Level,
        graph: &Graph,
        view: View<W>,
        context: &'a Context,
    ) -> Option<Self> {
        let mut around = [0; MOST_VERTICES];
        for (v, set) in around[..graph.vertex_count()].iter_mut().enumerate() {
            *set = graph.row(v)[0] as Set | 1 << v;
        }
        let mut lists = Lists::new(around);
        let me = lists.add(cpu, view.mine.0[0] as Set)?;
        let them = if view.theirs == view.mine { me } else { lists.add(cpu, view.theirs.0[0] as Set)? };
        Some(Self {
            cpu,
            lists,
            start: [me, them],
            memory: Vec::new(),
            meter: Meter::new(context),
            most_nodes: 0,
        })
    }

    /// Whether I win, moving first. If the nodes of all calls pass `most_nodes`, a later call can go on.
    pub fn mover_wins(&mut self, most_nodes: u64) -> Result<bool, Halt> {
        self.most_nodes = most_nodes;
        self.wins(self.start[0], self.start[1])
    }

    #[inline(always)]
    fn wins(&mut self, me: Side, them: Side) -> Result<bool, Halt> {
        if self.meter.nodes >= self.most_nodes {
            return Err(Halt::OutOfNodes);
        }
        self.meter.tick(256)?;
        if self.meter.nodes == REMEMBER_FROM {
            self.memory = vec![[0; 2]; 1 << MEMORY_BITS];
        }
        // An empty slot stands for the position without vertices. That is lost, so losses are looked at first.
        let key = u64::from(me.open) << Set::BITS | u64::from(them.open);
        let slot = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - MEMORY_BITS)) as usize;
        if let Some(&[lost, _]) = self.memory.get(slot).filter(|keys| keys.contains(&key)) {
            return Ok(key != lost);
        }
        let wins = self.search(me, them)?;
        if let Some(keys) = self.memory.get_mut(slot) {
            keys[usize::from(wins)] = key;
        }
        Ok(wins)
    }

    fn search(&mut self, me: Side, them: Side) -> Result<bool, Halt> {
        with_cpu!(self.cpu, || {
            let is_ahead = me.longest > them.longest;
            if is_ahead && self.has_winning_plan(me, them) {
                return Ok(true);
            }
            let moves = if is_ahead { me.open } else { self.unrefuted(me, them) };
            if moves == 0 {
                return Ok(false);
            }
            let (longest, height) =
                ([self.lists.in_longest(me), self.lists.in_longest(them)], self.lists.height());
            let (mut rated, mut count) = ([0; MOST_VERTICES], 0);
            for v in members(self.undominated(moves, me, them)) {
                rated[count % MOST_VERTICES] = self.rating(v, me, them, longest) * MOST_VERTICES + v;
                count += 1;
            }
            for untried in (0..count).rev() {
                // The best of the moves that are left goes to the end.
                let mut best = rated[untried % MOST_VERTICES];
                for other in &mut rated[..untried] {
                    (*other, best) = (best.min(*other), best.max(*other));
                }
                let v = best % MOST_VERTICES;
                let me = self.lists.after_taking(me, v);
                let they_win = self.wins(them.without(v, longest[1][1]), me);
                self.lists.cut_back(height);
                if !they_win? {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// Whether I can commit to a plan that leaves me more moves than any plan leaves them.
    #[inline(always)]
    fn has_winning_plan(&self, me: Side, them: Side) -> bool {
        for block in self.lists.of(me) {
            'plans: for lane in members(places_where(block, |plan| size(plan & me.open) > them.longest)) {
                let plan = block[lane % LANES] & me.open;
                let (length, shared) = (size(plan), plan & them.open);
                let holds_out = |other: Set| {
                    size(other & them.open) + lead_lost(size(other & shared), size(shared) / 2) >= length
                };
                for others in self.lists.of(them) {
                    if places_where(others, holds_out) != 0 {
                        continue 'plans;
                    }
                }
                return true;
            }
        }
        false
    }

    /// My moves that they cannot refute by committing to a longest plan. For each such plan, a winning
    /// move is in some plan of mine that outlasts it. If the move is outside their plan, they are the first to play in it.
    #[inline(always)]
    fn unrefuted(&self, me: Side, them: Side) -> Set {
        let mut moves = me.open;
        for block in self.lists.of(them) {
            for lane in members(places_where(block, |plan| size(plan & them.open) == them.longest)) {
                let plan = block[lane % LANES] & them.open;
                let shared = size(plan & me.open);
                moves &= union(
                    self.lists.of(me),
                    #[inline(always)]
                    |own| {
                        let own = own & me.open;
                        let outlasts = |half| size(own) + lead_lost(size(own & plan), half) > them.longest;
                        let inside = if outlasts((shared + 1) / 2) { own & plan } else { 0 };
                        inside | if outlasts(shared / 2) { own & !plan } else { 0 }
                    },
                );
                if moves == 0 {
                    return 0;
                }
            }
        }
        moves
    }

    /// The rule of [`undominated`](crate::solver::rules::reduce::undominated), on all moves at once.
    #[inline(always)]
    fn undominated(&self, mut moves: Set, me: Side, them: Side) -> Set {
        for u in members(moves) {
            let (kind, usable) = if them.open >> u & 1 == 1 {
                (them.open, me.open | them.open)
            } else {
                (!them.open, me.open)
            };
            let links = self.lists.around[u] & usable & !(1 << u);
            let worse = places_where(&self.lists.around, |around| links & !around == 0) & kind & !(1 << u);
            moves &= if moves >> u & 1 == 1 { !worse } else { Set::MAX };
        }
        moves
    }

    /// A good move is shared, is in the longest plans of both players, and has few neighbours. The weights
    /// were fitted to random graphs on 20 vertices.
    #[inline(always)]
    fn rating(
        &self,
        v: usize,
        me: Side,
        them: Side,
        [[mine, _], [theirs, all_theirs]]: [[Set; 2]; 2],
    ) -> usize {
        let (neighbours, shared) = (self.lists.around[v] & !(1 << v), me.open & them.open);
        let (is_in, beside) = (|set: Set| size(set & 1 << v), |set: Set| size(set & neighbours));
        let gain = 20 * is_in(shared) + 14 * is_in(mine) + 12 * is_in(theirs) + 7 * is_in(all_theirs);
        let loss = beside(me.open) + 2 * beside(shared) + 4 * beside(mine) + 2 * beside(theirs & shared);
        (1024 + gain - loss - 3 * is_in(shared) * beside(them.open & !me.open)) as usize
    }
}

/// What a committed player loses of their lead, if the other can get `half` of the vertices of the plan, and
/// has `common` of them in their own.
#[inline(always)]
fn lead_lost(common: i32, half: i32) -> i32 {
    common.min(2 * half - common)
}
