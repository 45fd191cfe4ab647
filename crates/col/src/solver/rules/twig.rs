//! Breaking off a tree that hangs on one vertex, its stem.
//!
//! If I give up the stem, and the other player's edges from it to the rest are dropped, I am no
//! better off, and the position is a sum: the twig with a stem of theirs, and the rest. With the
//! players swapped, that gives an upper bound. Where the twig is worth the same both ways, the bounds
//! meet. (*Winning Ways* calls such a stem explosive.)

use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};
use crate::solver::score::Score;

/// The reductions have dealt with smaller twigs.
const LEAST_VERTICES: usize = 3;
/// A larger twig is too costly to work out on the off chance.
const MOST_VERTICES: usize = 20;

/// A position as a sum: `value`, and `rest`.
pub struct Twig<const W: usize> {
    /// The twig and its stem, which I have given up. It is worth `value`.
    pub twig: View<W>,
    pub value: Score,
    pub rest: View<W>,
}

/// A twig that can be broken off `view`, if there is one. `value_of` works out small positions.
pub fn find_twig<const W: usize, E>(
    board: &Board<W>,
    view: View<W>,
    mut value_of: impl FnMut(View<W>) -> Result<Score, E>,
) -> Result<Option<Twig<W>>, E> {
    // What hangs on each vertex, found by plucking leaves.
    let mut twigs = vec![Bits::<W>::EMPTY; 64 * W];
    let (mut trunk, mut unseen) = (view.vertices(), view.vertices());
    let most = MOST_VERTICES.min(trunk.len() / 2);
    while let Some(v) = unseen.next() {
        let links = board.links(view, v) & trunk;
        if let (1, Some(stem)) = (links.len(), links.first())
            && twigs[v].len() < most
        {
            trunk -= Bits::one(v);
            twigs[stem] = twigs[stem] | twigs[v] | Bits::one(v);
            unseen |= links;
        }
    }
    for v in view.vertices().filter(|&v| (LEAST_VERTICES..=most).contains(&twigs[v].len())) {
        let (whole, stem) = (view.only(twigs[v] | Bits::one(v)), Bits::one(v));
        let twig = View { mine: whole.mine - stem, ..whole };
        let value = value_of(twig)?;
        if value == value_of(View { theirs: whole.theirs - stem, ..whole })? {
            return Ok(Some(Twig { twig, value, rest: view.without(whole.vertices()) }));
        }
    }
    Ok(None)
}
