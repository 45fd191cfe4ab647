//! Which vertices the automorphisms found so far map to each other.

use smallvec::SmallVec;

/// A union-find structure in which the lowest vertex stands for its orbit.
#[derive(Clone, Debug)]
pub(super) struct Orbits(SmallVec<[u16; 16]>);

impl Orbits {
    pub fn new(n: usize) -> Self {
        match n {
            ..=16 => Self(SmallVec::from_buf_and_len(std::array::from_fn(|v| v as u16), n)),
            _ => Self((0..n as u16).collect()),
        }
    }

    pub fn lowest(&mut self, mut v: usize) -> usize {
        while usize::from(self.0[v]) != v {
            self.0[v] = self.0[usize::from(self.0[v])];
            v = self.0[v].into();
        }
        v
    }

    pub fn merge(&mut self, pairs: impl IntoIterator<Item = (usize, usize)>) {
        for (u, v) in pairs {
            let (u, v) = (self.lowest(u), self.lowest(v));
            self.0[u.max(v)] = u.min(v) as u16;
        }
    }

    /// Pairs whose merging gives these orbits.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.0.iter().map(|&parent| parent.into()).enumerate().filter(|(v, parent)| v != parent)
    }
}
