//! What only the writer knows: the steps that it has yet to pack, and how often each fact will still be cited.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ledger::Handle;
use super::step::{Pieces, Rule, Sides};

/// A fact's number in the log. A reader of a packed proof has none.
pub type Number = Option<u64>;

pub struct Step<const W: usize> {
    pub rule: Rule<W>,
    pub cited: SmallVec<[u64; 8]>,
}

impl<const W: usize> Default for Step<W> {
    fn default() -> Self {
        Self { rule: Rule::Sum(Pieces::default()), cited: SmallVec::new() }
    }
}

pub struct Known<const W: usize> {
    pub sides: Sides<W>,
    pub uses: u64,
    /// The step until it is packed, and from then on its fact.
    pub step: Option<Box<Step<W>>>,
    pub held: Option<Handle>,
    /// No more steps than this are packed one inside the other, if it is packed now.
    height: usize,
}

#[derive(Default)]
pub struct Waiting<const W: usize>(FxHashMap<u64, Known<W>>);

impl<const W: usize> Waiting<W> {
    /// Returns the height of the step.
    pub fn add(&mut self, number: u64, step: Step<W>, uses: u64, n: usize) -> usize {
        let mut height = 1;
        let cited = step.cited.iter().filter_map(|cited| self.0.get(cited)).map(|cited| {
            height = height.max(if cited.step.is_some() { cited.height + 1 } else { 1 });
            cited.sides
        });
        let sides = step.rule.sides(n, cited);
        self.0.insert(number, Known { sides, uses, step: Some(Box::new(step)), held: None, height });
        height
    }

    #[inline(always)]
    pub fn get(&mut self, number: Number) -> Option<&mut Known<W>> {
        self.0.get_mut(&number?)
    }

    #[inline(always)]
    pub fn sides(&self, number: Number) -> Sides<W> {
        number.and_then(|number| self.0.get(&number)).map(|known| known.sides).unwrap_or_default()
    }

    /// Counts a use. Returns whether it was the last.
    #[inline(always)]
    pub fn use_up(&mut self, number: Number) -> bool {
        let Some(std::collections::hash_map::Entry::Occupied(mut known)) =
            number.map(|number| self.0.entry(number))
        else {
            return false;
        };
        known.get_mut().uses -= 1;
        known.get().uses == 0 && known.remove().uses == 0
    }
}
