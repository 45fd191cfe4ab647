//! The ways to cut a position on a strip in two.
//!
//! I give up enough vertices that no edge of mine crosses the cut. Their edges across it only hinder
//! them, so the position is then worth at least the sum of its two sides.

use super::members::{Member, Piece, Set};

#[derive(Clone, Copy)]
pub struct Cut {
    /// It is just before the unit of this number.
    pub seam: usize,
    /// The side of the lower units. It may include vertices that are in no play.
    pub left: Set,
    pub given_up: Set,
}

impl Cut {
    /// Whether `later` is wholly to the right, and neither cut changes the piece beyond the other.
    pub fn is_apart_from(&self, later: &Self) -> bool {
        self.left.within(later.left)
            && (later.given_up & self.left).within(self.given_up)
            && (self.given_up - later.left).within(later.given_up)
    }
}

/// The most vertices of mine on one side of a cut for which all choices are tried.
const MOST_CHOICES: usize = 8;

/// Every subset, the empty one first.
fn subsets(set: Set) -> impl Iterator<Item = Set> {
    let chosen = move |choice: usize| set.enumerate().filter(move |(place, _)| choice >> place & 1 == 1);
    (0..1 << set.len()).map(move |choice| chosen(choice).map(|(_, v)| v).collect())
}

/// The cuts at `seam` of a position, of which `near` has the unit before it, the next two, and the extras.
/// No cut gives up a vertex in vain.
///
/// A cut may also bend, and take some vertices of the next unit to the left: if `slack` is given, and it
/// then crosses at most so many more edges than a straight one. In a ring, a cut is one of two, and only
/// the units around the seam are on either side.
pub fn at(member: &Member, near: Piece, seam: usize, slack: Option<usize>) -> Vec<Cut> {
    let (board, n, spanning) = (&member.board, member.length, member.spanning);
    let before =
        if member.is_ring { member.unit((seam + n - 1) % n) } else { member.before(seam) | member.at_first };
    let (units, next) =
        (near.without(spanning), if seam < n { member.unit(seam) & near.vertices() } else { Set::EMPTY });
    let crossing =
        |left: Set| (left & units.vertices()).map(|v| (board.links(units, v) - left).len()).sum::<usize>();
    let most_crossing = crossing(before).max(crossing(before | next)) + slack.unwrap_or(0);
    let may_bend = slack.is_some() && next.len() <= MOST_CHOICES;
    let bends =
        subsets(if may_bend { next } else { Set::EMPTY }).filter(|&bend| bend.is_empty() || bend != next);
    let mut cuts = Vec::new();
    for left in bends.map(|bend| before | bend).filter(|&left| crossing(left) <= most_crossing) {
        let across = |from: Set, to: Set| board.beside(from)[0] & to;
        let far = across(units.mine & left, units.mine - left);
        let close = across(far, units.mine & left);
        let choices = if close.len() <= MOST_CHOICES {
            Vec::from_iter(subsets(close))
        } else {
            vec![Set::EMPTY, close]
        };
        for kept in choices {
            let lost = across(kept, far);
            if close - across(far - lost, close) == kept {
                let given_up = (close - kept) | lost | (near.mine & member.bridges);
                cuts.push(Cut { seam, left, given_up });
                if near.without(member.bridges - near.theirs).vertices().meets(spanning) {
                    cuts.push(Cut { seam, left: left | spanning, given_up });
                }
            }
        }
    }
    cuts
}
