//! Each player's plans: the maximal independent sets of their vertices, in blocks for vector instructions.

use wintable_base::cpu::Level;
use wintable_base::with_cpu;

use super::MOST_VERTICES;

/// A set of vertices.
pub type Set = u32;

pub const LANES: usize = 8;

/// The last block of a list is filled with the empty set, which is a plan like any other.
pub type Block = [Set; LANES];

/// With more plans than this, the main search is faster.
const MOST_PLANS: usize = 1024;

#[inline(always)]
pub fn size(set: Set) -> i32 {
    set.count_ones() as i32
}

#[inline(always)]
pub fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let v = (set != 0).then(|| set.trailing_zeros() as usize % MOST_VERTICES)?;
        set &= set - 1;
        Some(v)
    })
}

/// The places of the sets that pass `test`.
#[inline(always)]
pub fn places_where<const N: usize>(sets: &[Set; N], test: impl Fn(Set) -> bool) -> Set {
    let mut places = 0;
    for (place, &set) in sets.iter().enumerate() {
        places |= if test(set) { 1 << place } else { 0 };
    }
    places
}

/// The union of what `part` keeps of each plan.
#[inline(always)]
pub fn union(plans: &[Block], part: impl Fn(Set) -> Set) -> Set {
    let mut unions = [0; LANES];
    for block in plans {
        for lane in 0..LANES {
            unions[lane] |= part(block[lane]);
        }
    }
    unions.into_iter().fold(0, |all, set| all | set)
}

/// One player's part of a position. Only the part of a plan that is within `open` counts, and every
/// independent set of `open` is within some plan.
#[derive(Clone, Copy)]
pub struct Side {
    pub open: Set,
    /// The size of the longest plan.
    pub longest: i32,
    blocks: [u32; 2],
}

impl Side {
    /// The same player after the other has taken `v`. `in_all_longest` is the second of [`Lists::in_longest`].
    #[inline(always)]
    pub fn without(self, v: usize, in_all_longest: Set) -> Self {
        Self { open: self.open & !(1 << v), longest: self.longest - size(in_all_longest & 1 << v), ..self }
    }
}

/// The lists of the positions on the way to the current one, as a stack.
pub struct Lists {
    /// Each vertex with its neighbours.
    pub around: [Set; MOST_VERTICES],
    blocks: Vec<Block>,
}

impl Lists {
    pub fn new(around: [Set; MOST_VERTICES]) -> Self {
        Self { around, blocks: Vec::with_capacity(32) }
    }

    /// Lists the plans of a player who may take `open`, unless they are too many.
    pub fn add(&mut self, cpu: Level, open: Set) -> Option<Side> {
        let start = self.height();
        self.extend(cpu, [0, open, 0], &mut 0)?;
        Some(with_cpu!(cpu.scalar(), || self.side(open, [start, self.height()])))
    }

    /// Lists the plans that add vertices of `free` to `chosen`, and leave no room for one of `passed`
    /// (Bron and Kerbosch). Each has any given vertex or a neighbour of it, so only those are tried.
    fn extend(
        &mut self,
        cpu: Level,
        [chosen, mut free, mut passed]: [Set; 3],
        count: &mut usize,
    ) -> Option<()> {
        if free == 0 {
            return if passed == 0 { self.push(chosen, count) } else { Some(()) };
        }
        with_cpu!(cpu.scalar(), || {
            let mut fewest = u64::MAX;
            for v in members(free | passed) {
                let choices = self.around[v] & free;
                fewest = fewest.min((size(choices) as u64) << Set::BITS | u64::from(choices));
            }
            for v in members(fewest as Set) {
                self.extend(cpu, [chosen | 1 << v, free & !self.around[v], passed & !self.around[v]], count)?;
                (free, passed) = (free & !(1 << v), passed | 1 << v);
            }
            Some(())
        })
    }

    fn push(&mut self, plan: Set, count: &mut usize) -> Option<()> {
        if count.is_multiple_of(LANES) {
            self.blocks.push([0; LANES]);
        }
        self.blocks.last_mut()?[*count % LANES] = plan;
        *count += 1;
        (*count <= MOST_PLANS).then_some(())
    }

    #[inline(always)]
    fn side(&self, open: Set, blocks: [u32; 2]) -> Side {
        let mut longest = [0; LANES];
        for block in &self.blocks[blocks[0] as usize..blocks[1] as usize] {
            for lane in 0..LANES {
                longest[lane] = longest[lane].max(size(block[lane] & open));
            }
        }
        Side { open, longest: longest.into_iter().fold(0, i32::max), blocks }
    }

    #[inline(always)]
    pub fn of(&self, side: Side) -> &[Block] {
        &self.blocks[side.blocks[0] as usize..side.blocks[1] as usize]
    }

    /// The vertices that are in some longest plan, and those that are in all.
    #[inline(always)]
    pub fn in_longest(&self, side: Side) -> [Set; 2] {
        let if_longest = |plan: Set, part: Set| if size(plan & side.open) == side.longest { part } else { 0 };
        let in_some = union(self.of(side), |plan| if_longest(plan, plan));
        let not_in_all = union(self.of(side), |plan| if_longest(plan, !plan));
        [in_some & side.open, in_some & side.open & !not_in_all]
    }

    /// The same player after taking `v`. An independent set of what is left stays independent with `v`,
    /// so only the plans with `v` are needed. They go on the stack, unless one block holds all.
    #[inline(always)]
    pub fn after_taking(&mut self, side: Side, v: usize) -> Side {
        let (open, [start, end]) = (side.open & !self.around[v], side.blocks.map(|block| block as usize));
        if end - start == 1 {
            return self.side(open, side.blocks);
        }
        let top = self.blocks.len();
        self.blocks.resize(top + end - start + 1, [0; LANES]);
        let (old, new) = self.blocks.split_at_mut(top);
        let (new, mut count) = (new.as_flattened_mut(), 0);
        for &plan in old[start..end].as_flattened() {
            new[count] = plan;
            count += (plan >> v & 1) as usize;
        }
        new[count] = 0;
        self.blocks.truncate(top + count.div_ceil(LANES));
        self.side(open, [top as u32, self.height()])
    }

    #[inline(always)]
    pub fn height(&self) -> u32 {
        self.blocks.len() as u32
    }

    /// Drops the lists that were added since the stack had this height.
    #[inline(always)]
    pub fn cut_back(&mut self, height: u32) {
        self.blocks.truncate(height as usize);
    }
}
