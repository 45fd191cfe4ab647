//! Pairings of positions, which may have tokens and reserved vertices.
//!
//! The checker knows pairings only of empty graphs. But any position arises on an empty graph with two more
//! vertices, after the loser has taken one and the winner the other. So a pairing of that graph which swaps
//! these two wins the position.

use wintable_base::workers::{Context, Stopped};
use wintable_graph::Graph;
use wintable_graph::symmetry::pairing;

use crate::board::Board;

/// The empty graph on which `board` arises. Its vertex `i` is `live[i]`. Unless all of those are shared, two
/// vertices follow for the tokens, and then `leaves` more on each of the two.
pub fn unplayed(board: &Board, live: &[usize], leaves: usize) -> Option<Graph> {
    if board.mine == board.theirs {
        return board.renumbered(live, 0);
    }
    let (mut graph, tokens) = (board.renumbered(live, 2 + 2 * leaves)?, live.len());
    for (i, &v) in live.iter().enumerate().filter(|&(_, &v)| !board.is_shared(v)) {
        graph.join(i, tokens + usize::from(board.theirs.contains(v)));
    }
    (0..2 * leaves).for_each(|leaf| graph.join(tokens + leaf % 2, tokens + 2 + leaf));
    Some(graph)
}

/// Each vertex of the loser with the reply to it, if the position has a pairing.
pub fn find(board: &Board, context: &Context) -> Result<Option<Vec<(usize, usize)>>, Stopped> {
    // If they have no vertex of their own, mine have no partners, and I can do without them.
    let board = &if board.theirs.iter().all(|v| board.is_shared(v)) {
        board.only(&board.theirs)
    } else {
        board.clone()
    };
    if board.mine.len() != board.theirs.len() || board.theirs.is_empty() {
        return Ok(None);
    }
    let live = Vec::from_iter(board.live().iter());
    // No other vertex has as many neighbours as the tokens then have, so a pairing must swap the two.
    let leaves = live.iter().map(|&v| board.bound_to(v).len() + 2).max().unwrap_or(0);
    let Some(graph) = unplayed(board, &live, leaves) else { return Ok(None) };
    let plain =
        if board.mine == board.theirs { round_a_ring(&graph).or_else(|| mirror(&graph)) } else { None };
    let images = if plain.is_some() { plain } else { pairing(&graph, context)? };
    let pairs = |images: Vec<usize>| {
        let theirs = live.iter().zip(images).filter(|&(&v, _)| board.theirs.contains(v));
        theirs.map(|(&v, image)| (v, live[image])).collect()
    };
    Ok(images.map(pairs))
}

/// "Take the next vertex", which is the easiest pairing to tell. The graph must be one ring.
fn round_a_ring(graph: &Graph) -> Option<Vec<usize>> {
    let n = graph.vertex_count();
    if (0..n).any(|v| graph.degree(v) != 2) {
        return None;
    }
    let (mut images, mut before, mut v) = (vec![0; n], 0, 0);
    for steps in 1..=n {
        images[v] = graph.neighbours(v).find(|&next| next != before)?;
        (before, v) = (v, images[v]);
        if v == 0 {
            return (steps == n).then_some(images);
        }
    }
    None
}

/// A pairing that writes the vertices in rows, and mirrors the rows or the columns. That is easier to see
/// than whichever one a search meets first, and the more so the more partners are neighbours.
fn mirror(graph: &Graph) -> Option<Vec<usize>> {
    let n = graph.vertex_count();
    let mirrors = (1..=n).filter(|&width| n.is_multiple_of(width)).flat_map(|width| {
        let rows = (0..n).map(|v| n - width - v / width * width + v % width);
        let columns = (0..n).map(|v| v / width * width + width - 1 - v % width);
        [Vec::from_iter(rows), Vec::from_iter(columns)]
    });
    let is_pairing = |images: &Vec<usize>| {
        (0..n).all(|v| images[v] != v) && graph.edges().all(|(u, v)| graph.has_edge(images[u], images[v]))
    };
    mirrors.filter(is_pairing).min_by_key(|images| (0..n).filter(|&v| !graph.has_edge(v, images[v])).count())
}
