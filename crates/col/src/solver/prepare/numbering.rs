//! The way between the vertex numbers of a graph and those of one of its parts.

use std::sync::Arc;

use crate::solver::bits::Bits;
use crate::solver::board::View;

/// For each vertex of a part, its number in the whole graph. The default is the whole graph as it is.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Numbering(Option<Arc<[usize]>>);

impl Numbering {
    pub fn of(originals: Vec<usize>) -> Self {
        Self((!originals.is_empty()).then(|| originals.into()))
    }

    /// What [`Numbering::of`] was given. It is empty for the whole graph.
    pub fn originals(&self) -> &[usize] {
        self.0.as_deref().unwrap_or_default()
    }

    #[inline]
    pub fn original(&self, v: usize) -> usize {
        self.0.as_ref().map_or(v, |originals| originals[v])
    }

    /// The way from `inner`, which is a part of this part, straight to the whole graph.
    pub fn of_inner(&self, inner: &Self) -> Self {
        Self::of(inner.originals().iter().map(|&v| self.original(v)).collect())
    }

    /// What `view` has of this part, in the part's numbers.
    pub fn to_part<const PART: usize, const WHOLE: usize>(&self, view: View<WHOLE>) -> View<PART> {
        let [mine, theirs] = [view.mine, view.theirs].map(|set| match &self.0 {
            Some(originals) => (0..originals.len()).filter(|&v| set.has(originals[v])).collect(),
            None => Bits::from_words(&set.0),
        });
        View { mine, theirs }
    }

    /// A set of the part's vertices, in the numbers of the whole graph.
    pub fn to_whole<const PART: usize, const WHOLE: usize>(&self, set: Bits<PART>) -> Bits<WHOLE> {
        set.map(|v| self.original(v)).collect()
    }
}
