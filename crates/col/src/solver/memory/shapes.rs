//! A key for a component that does not depend on the graph that it came from.

use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};

pub const MOST_VERTICES: usize = 21;

/// For each vertex in turn, two bits for who may take it, never both 0, and its links to earlier ones.
pub type Words = [u64; 4];
const _: () = assert!(MOST_VERTICES * (MOST_VERTICES + 3) / 2 <= 8 * size_of::<Words>());

/// A component written out in full, so equal shapes have equal values.
///
/// The vertices are put in an order that depends little on their numbers, so most isomorphic
/// components get the same words. The rest only cost a second search.
pub struct Shape {
    pub words: Words,
    /// Whether the words give the other player's view.
    pub flipped: bool,
}

impl Shape {
    #[inline(always)]
    pub fn of<const W: usize>(board: &Board<W>, view: View<W>) -> Self {
        let vertices = view.vertices();
        let n = vertices.len();
        assert!(n <= MOST_VERTICES);
        let (mut index, mut links, mut owners) = ([[0_u8; 64]; W], [0_u32; 32], [[0_u32; 2]; 32]);
        let index = index.as_flattened_mut();
        for (i, v) in vertices.enumerate() {
            index[v] = i as u8;
            let (mine, theirs) = (u32::from(view.mine.has(v)), u32::from(view.theirs.has(v)));
            owners[i] = [mine + 2 * theirs, theirs + 2 * mine];
        }
        for (i, v) in vertices.enumerate() {
            links[i] = board.links(view, v).fold(0, |set, u| set | 1 << index[u]);
        }

        // A hash of each vertex's surroundings, in both views.
        let mut colours = owners;
        for _ in 0..3 {
            let mixed = colours.map(|pair| pair.map(mix));
            for i in 0..n {
                let sum =
                    |[a, b]: [u32; 2], j: usize| [a.wrapping_add(mixed[j][0]), b.wrapping_add(mixed[j][1])];
                colours[i] = members(links[i]).fold(mixed[i].map(mix), sum);
            }
        }
        let total = |side: usize| colours[..n].iter().map(|pair| u64::from(pair[side])).sum::<u64>();
        let flipped = total(1) > total(0);
        let side = usize::from(flipped);

        let (mut words, mut earlier, mut rest) = ([0; 4], [0_u32; 32], (1 << n) - 1);
        let (mut rank, mut bit) = (0, 0);
        while let Some(i) =
            members(rest).max_by_key(|&i| u64::from(earlier[i]) << 32 | u64::from(colours[i][side]))
        {
            rest &= !(1 << i);
            members(links[i]).for_each(|j| earlier[j] |= 1 << rank);
            let field = u128::from(earlier[i] << 2 | owners[i][side]) << (bit % 64);
            words[bit / 64] |= field as u64;
            words[(bit / 64 + 1) % 4] |= (field >> 64) as u64;
            (rank, bit) = (rank + 1, bit + rank + 2);
        }
        Self { words, flipped }
    }
}

#[inline(always)]
fn mix(word: u32) -> u32 {
    let product = word.wrapping_mul(0x9e37_79b1);
    (product ^ product >> 15).wrapping_mul(0x85eb_ca6b)
}

#[inline(always)]
fn members(set: u32) -> Bits<1> {
    Bits([set.into()])
}
