//! What the questions about a step know of the graph.

use wintable_base::bits::Bits;

pub struct Graph<const W: usize> {
    pub vertex_count: usize,
    /// A row for every vertex that a set can hold, so that no index needs checking.
    rows: Box<[[Bits<W>; 64]; W]>,
}

impl<const W: usize> Graph<W> {
    pub fn new(neighbours: &[Bits<W>]) -> Self {
        let mut rows = Box::new([[Bits::EMPTY; 64]; W]);
        rows.as_flattened_mut()[..neighbours.len()].copy_from_slice(neighbours);
        Self { vertex_count: neighbours.len(), rows }
    }

    #[inline(always)]
    pub fn neighbours(&self, v: usize) -> Bits<W> {
        self.rows[v / 64 % W][v % 64]
    }

    /// A vertex and its neighbours.
    #[inline(always)]
    pub fn around(&self, v: usize) -> Bits<W> {
        self.neighbours(v) | Bits::one(v)
    }

    /// The vertices with at least one, two and three neighbours in `set`.
    #[inline(always)]
    pub fn beside(&self, set: Bits<W>) -> Beside<W> {
        let mut beside = Beside::default();
        set.each(|v| beside.add(self.neighbours(v)));
        beside
    }
}

/// The vertices that have been added at least once, twice and three times.
#[derive(Clone, Copy, Default)]
pub struct Beside<const W: usize> {
    pub one: Bits<W>,
    pub two: Bits<W>,
    pub three: Bits<W>,
}

impl<const W: usize> Beside<W> {
    #[inline(always)]
    pub fn add(&mut self, set: Bits<W>) {
        self.three |= self.two & set;
        self.two |= self.one & set;
        self.one |= set;
    }

    /// From 0 to 3.
    #[inline(always)]
    pub fn count(&self, v: usize) -> usize {
        usize::from(self.one.has(v)) + usize::from(self.two.has(v)) + usize::from(self.three.has(v))
    }
}
