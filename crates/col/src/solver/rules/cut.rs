//! Cutting a position in two, for a lower bound on its value.
//!
//! I give up one end of each of my edges between the two sides, and the other player's edges
//! between them are dropped. Neither helps me, and what is left is a sum. So the position is worth
//! at least the two sides together, whichever cut is chosen. A search of each side costs far less
//! than one of the whole, and often I am far enough ahead to pay for the cut.

use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};

/// What a cut edge of mine, and one of the other player's, is taken to cost.
const MY_EDGE: i32 = 3;
const THEIR_EDGE: i32 = 2;
/// The least share of the position on either side, in percent.
const LEAST_SHARE: i32 = 35;
const ATTEMPTS: usize = 2;
/// Where a vertex has more links than this on average, every cut loses too much.
const MOST_LINKS: i32 = 12;
/// How much the choice of an end to give up spares a valuable vertex; a cut edge counts 4.
const KEEP: i32 = 10;

/// The smaller and the larger side of a cheap cut that spares my vertices in `valuable` if it can.
#[inline(always)]
pub fn cut<const W: usize>(board: &Board<W>, view: View<W>, valuable: Bits<W>) -> Option<[View<W>; 2]> {
    let side = smaller_side(board, view)?;
    let mut mine = view.mine;
    loop {
        let mut ends = Bits::EMPTY;
        for v in mine & side {
            let across = (board.neighbours(v) & mine) - side;
            ends |= if across.is_empty() { across } else { across | Bits::one(v) };
        }
        let mut worst = None;
        for v in ends {
            let neighbours = board.neighbours(v);
            let across = neighbours & if side.has(v) { mine - side } else { mine & side };
            let edges = (4 * across.len() + 2 * (neighbours & view.mine).len()) as i32;
            worst = worst
                .max(Some((edges + i32::from(view.theirs.has(v)) - KEEP * i32::from(valuable.has(v)), v)));
        }
        let Some((_, v)) = worst else {
            debug_assert!(!board.beside(mine & side)[0].meets(mine - side), "no edge of mine crosses");
            let view = View { mine, ..view };
            return Some([view.only(side), view.without(side)]);
        };
        mine -= Bits::one(v);
    }
}

/// Grows a side a vertex at a time, always by the cheapest, and keeps the stage whose cut costs
/// least for its balance. Each attempt starts where the last one ended.
#[inline(always)]
fn smaller_side<const W: usize>(board: &Board<W>, view: View<W>) -> Option<Bits<W>> {
    let (all, shared) = (view.vertices(), view.shared());
    let mass = |set: Bits<W>| (set.len() + (set & shared).len()) as i32;
    let whole = mass(all);
    let my_links = |v: usize| if view.mine.has(v) { board.neighbours(v) & view.mine } else { Bits::EMPTY };
    let their_links =
        |v: usize| if view.theirs.has(v) { board.neighbours(v) & view.theirs } else { Bits::EMPTY };
    let mut alone = [[0; 64]; W];
    for v in all {
        alone[v / 64 % W][v % 64] =
            MY_EDGE * my_links(v).len() as i32 + THEIR_EDGE * their_links(v).len() as i32;
    }
    if alone.as_flattened().iter().sum::<i32>() > MOST_LINKS * (MY_EDGE + THEIR_EDGE) * all.len() as i32 {
        return None;
    }
    let (mut last, mut best) = (all.first()?, (f32::MAX, None));
    for _ in 0..ATTEMPTS {
        // What each vertex would add to the cost of the cut.
        let mut extra = alone;
        let (mut side, mut frontier, mut cost) = (Bits::EMPTY, Bits::one(last), 0);
        while !frontier.is_empty() {
            let mut cheapest = i32::MAX;
            for v in frontier {
                cheapest = cheapest.min(extra[v / 64 % W][v % 64] << 10 | v as i32);
            }
            last = (cheapest & 1023) as usize;
            cost += cheapest >> 10;
            side |= Bits::one(last);
            let (mine, theirs) = (my_links(last), their_links(last));
            for v in (mine | theirs) - side {
                extra[v / 64 % W][v % 64] -=
                    2 * (MY_EDGE * i32::from(mine.has(v)) + THEIR_EDGE * i32::from(theirs.has(v)));
            }
            frontier = (frontier | mine | theirs) - side;
            let (inside, outside) = (mass(side), whole - mass(side));
            let ratio = (cost + 1) as f32 / (inside * outside) as f32;
            if 100 * inside.min(outside) >= LEAST_SHARE * whole && ratio < best.0 {
                best = (ratio, Some(if inside < outside { side } else { all - side }));
            }
        }
    }
    best.1
}
