//! Which move the prover plays. This decides how long a proof is, and never whether it is accepted.

use smallvec::SmallVec;
use wintable_base::Result;
use wintable_base::cpu::Cpu;
use wintable_base::with_cpu;

use super::false_claim;
use super::walk::Facts;
use crate::bits::Bits;
use crate::solver::bounds::Bounds;
use crate::solver::children::{Children, Lanes};
use crate::solver::grid::{GridSource, MAX_COLUMNS};
use crate::solver::key::{Key, drops_idle_columns};
use crate::solver::node::{Expectation, Node};
use crate::solver::position::Position;
use crate::solver::search::Search;

/// Why a move reaches the goal.
pub(super) enum Choice<B> {
    /// It leaves the opponent no safe reply, which the checker sees by itself.
    Immediate,
    /// It leads to the position of the fact with this number.
    Earlier(i64),
    /// It leads to a position that the follow-up strategy holds.
    Pairing,
    /// The solver says so. This is the next position's key.
    Continue(Key<B>),
}

/// Picks the prover's moves. It is a trait so that the walk is not compiled for each instruction set.
pub(super) trait MoveChooser<B> {
    /// One of the safe `moves`, in a position that the next two tokens do not settle.
    fn choose(
        &mut self,
        position: &Position<B>,
        moves: B,
        goal: i32,
        facts: &mut Facts<B>,
    ) -> Result<(usize, Choice<B>)>;
}

pub(super) struct SearchChooser<'a, S: GridSource, C> {
    pub source: S,
    pub cpu: C,
    pub search: Search<'a, S, C>,
}

impl<B: Bits, S: GridSource<Bits = B>, C: Cpu> MoveChooser<B> for SearchChooser<'_, S, C> {
    fn choose(
        &mut self,
        position: &Position<B>,
        moves: B,
        goal: i32,
        facts: &mut Facts<B>,
    ) -> Result<(usize, Choice<B>)> {
        let mut children = Children::new();
        let (lane, choice) = self.choose_lane(position, moves, goal, facts, &mut children)?;
        Ok((self.source.grid().column_of(children.cells[lane]), choice))
    }
}

impl<B: Bits, S: GridSource<Bits = B>, C: Cpu> SearchChooser<'_, S, C> {
    fn choose_lane(
        &mut self,
        position: &Position<B>,
        moves: B,
        goal: i32,
        facts: &mut Facts<B>,
        children: &mut Children<B>,
    ) -> Result<(usize, Choice<B>)> {
        let source = self.source;
        let settled = with_cpu!(self.cpu, || {
            let grid = source.grid();
            let cutoffs = children.expand::<C>(grid, position, moves);
            match { cutoffs.winning }.next() {
                Some(lane) => Some((lane, Choice::Immediate)),
                None => children
                    .follow_up(grid, position, cutoffs.following_up, goal)
                    .map(|(lane, _)| (lane, Choice::Pairing)),
            }
        });
        if let Some(choice) = settled {
            return Ok(choice);
        }
        let cpu = self.cpu;
        let find_keys = |children: &mut Children<B>, for_winner| {
            with_cpu!(cpu, || children.find_keys::<C>(source.grid(), position, for_winner).idle)
        };
        // The checker knows only the keys that keep the score.
        let (mut open, mut idle) = (children.all(), find_keys(children, false));
        let latest = open.filter_map(|lane| Some((facts.memo.get(children.key(lane))?, lane))).max();
        if let Some((fact, lane)) = latest {
            return Ok((lane, Choice::Earlier(fact)));
        }
        let futures: SmallVec<[_; MAX_COLUMNS]> = open.map(|lane| children.key(lane)).collect();
        if drops_idle_columns(goal) {
            idle = find_keys(children, true);
        }

        open.for_each(|lane| self.search.prefetch(children.hashes[lane]));
        let child = |lane| Node::child(position, children, lane, idle, Expectation::default());
        let mut good = drop_misses(&mut open, goal, |lane| {
            self.search.known_locally(&child(lane)).and(self.search.known(&child(lane)))
        });
        if good.0 == 0 && open.0.count_ones() > 1 {
            good = self.search_for(position, goal, open, &child)?;
        }
        let mut lanes = if good.0 == 0 { open } else { good };
        for lane in lanes {
            if let Some(fact) = facts.find_lemma(futures[lane], goal) {
                return Ok((lane, Choice::Earlier(fact)));
            }
        }
        let lane = lanes.next().ok_or_else(false_claim)?;
        Ok((lane, Choice::Continue(futures[lane])))
    }

    /// Solves again what was too small for the table to keep. Returns `open` moves that reach the goal.
    fn search_for(
        &mut self,
        position: &Position<B>,
        goal: i32,
        mut open: Lanes,
        child: &dyn Fn(usize) -> Node<B>,
    ) -> Result<Lanes> {
        let node = Node::new(self.source.grid(), position, goal).map_err(|_| false_claim())?;
        if self.search.reopen(&node, goal)? >= goal {
            let good = drop_misses(&mut open, goal, |lane| self.search.known_locally(&child(lane)));
            if good.0 != 0 {
                return Ok(good);
            }
            // The search has taken a short cut, or has already forgotten its move.
            for lane in open {
                if -self.search.reopen(&child(lane), 1 - goal)? >= goal {
                    return Ok(Lanes(1 << lane));
                }
            }
        }
        Err(false_claim())
    }
}

/// Takes the moves that are `known` to miss the goal out of `open`, and returns those known to reach it.
#[inline(always)]
fn drop_misses(open: &mut Lanes, goal: i32, known: impl Fn(usize) -> Bounds) -> Lanes {
    let mut good = Lanes(0);
    for lane in *open {
        let reply = known(lane);
        good.0 |= u32::from(-reply.upper >= goal) << lane;
        open.0 &= !(u32::from(-reply.lower < goal) << lane);
    }
    good
}
