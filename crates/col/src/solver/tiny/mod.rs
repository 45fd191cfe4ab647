//! The winner on a graph so small that any set-up would cost more than the search.
//!
//! A player can make at most as many moves as the largest independent set of their vertices, and
//! at least as many as that of their private ones. Both come from a table of all vertex sets.

use wintable_graph::Graph;

use super::board::Room;

pub(super) const MOST_VERTICES: usize = 16;

/// Whether the player to move wins, unless that takes over `most_nodes`; and the nodes visited.
#[inline]
pub(super) fn mover_wins<const W: usize>(
    graph: &Graph,
    room: Room<W>,
    most_nodes: u64,
) -> (Option<bool>, u64) {
    let mut around = [0; MOST_VERTICES];
    let around = &mut around[..graph.vertex_count()];
    for (v, set) in around.iter_mut().enumerate() {
        *set = graph.row(v)[0] as usize | 1 << v;
    }
    let sets = (room.mine.0[0] as usize, room.theirs.0[0] as usize);
    match around.len() {
        ..=11 => solve::<{ 1 << 8 }>(around, sets, most_nodes),
        12..=13 => solve::<{ 1 << 10 }>(around, sets, most_nodes),
        _ => solve::<{ 1 << (MOST_VERTICES - 3) }>(around, sets, most_nodes),
    }
}

#[inline(never)]
fn solve<const WORDS: usize>(around: &[usize], sets: (usize, usize), most_nodes: u64) -> (Option<bool>, u64) {
    let mut sizes = [[0; 8]; WORDS];
    fill_sizes(around, &mut sizes);
    let mut search = Search { around: [0; MOST_VERTICES], sizes: &sizes, nodes: 0, most_nodes };
    search.around[..around.len()].copy_from_slice(around);
    (search.wins(sets.0, sets.1), search.nodes)
}

/// Writes the size of the largest independent set of every vertex set, eight sets to a word.
///
/// With `v` its highest vertex, a set's size is that of the set without `v`, plus one if leaving
/// out `v`'s neighbours as well costs nothing.
#[inline(always)]
fn fill_sizes(around: &[usize], sizes: &mut [[u8; 8]]) {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let mut first = 0;
    for (v, &near) in around.iter().enumerate() {
        // Byte i of `(word & keep) * spread` is byte `i & !near` of `word`.
        let (mut keep, mut spread) = (u64::MAX, 1);
        for (bit, mask) in [0x00ff_00ff_00ff_00ff, 0x0000_ffff_0000_ffff, 0xffff_ffff].into_iter().enumerate()
        {
            let is_near = near as u64 >> bit & 1;
            keep &= mask | is_near.wrapping_sub(1);
            spread |= (spread << (8 << bit)) * is_near;
        }
        let with_v = |without: u64, far: u64| {
            let lost = without - (far & keep).wrapping_mul(spread);
            without + ((0x80 * ONES - lost) >> 7 & ONES)
        };
        if v < 3 {
            let low = (1 << (8 << v)) - 1;
            keep &= low;
            spread &= low;
            let lost = first - (first & keep).wrapping_mul(spread);
            first |= ((first + ((0x80 * ONES - lost) >> 7 & ONES)) & low) << (8 << v);
            sizes[0] = first.to_le_bytes();
        } else {
            let (without, with) = sizes.split_at_mut(1 << (v - 3));
            for (index, (&word, with)) in without.iter().zip(with).enumerate() {
                let far = without[index & !(near >> 3)];
                *with = with_v(u64::from_le_bytes(word), u64::from_le_bytes(far)).to_le_bytes();
            }
        }
    }
}

struct Search<'a, const WORDS: usize> {
    around: [usize; MOST_VERTICES],
    sizes: &'a [[u8; 8]; WORDS],
    nodes: u64,
    most_nodes: u64,
}

impl<const WORDS: usize> Search<'_, WORDS> {
    fn wins(&mut self, mine: usize, theirs: usize) -> Option<bool> {
        self.nodes += 1;
        if self.nodes > self.most_nodes {
            return None;
        }
        let size = |set: usize| u32::from(self.sizes.as_flattened()[set % (8 * WORDS)]);
        // Each move that may win, as a rating above its vertex.
        let (mut moves, mut count, mut won) = ([0_u32; MOST_VERTICES], 0, false);
        let (mut rest, mut best) = (mine, 0);
        while rest != 0 {
            let v = rest.trailing_zeros() as usize % MOST_VERTICES;
            rest &= rest - 1;
            let (mine, theirs) = (mine & !self.around[v], theirs & !(1 << v));
            let (my_least, my_most) = (size(mine & !theirs), size(mine));
            let (their_least, their_most) = (size(theirs & !mine), size(theirs));
            won |= my_least >= their_most;
            let open = their_least <= my_most;
            let rated = (64 + my_least + my_most - their_least - their_most) << 4 | v as u32;
            moves[count % MOST_VERTICES] = rated;
            best = best.max(rated * u32::from(open));
            count += usize::from(open);
        }
        if won || count == 0 {
            return Some(won);
        }
        let others = moves[..count].iter().copied().filter(|&rated| rated != best);
        for rated in [best].into_iter().chain(others) {
            let v = rated as usize % MOST_VERTICES;
            if !self.wins(theirs & !(1 << v), mine & !self.around[v])? {
                return Some(true);
            }
        }
        Some(false)
    }
}
