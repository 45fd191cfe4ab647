//! The facts that the checker holds at this point of the plain proof, and where it has them.

use std::collections::HashMap;

use smallvec::SmallVec;
use wintable_base::bits::Bits;
use wintable_base::proof::col::FORGET;
use wintable_base::proof::write_number;

use super::step::Sides;

/// Names a fact for as long as it is held, while its place in the checker may change.
pub type Handle = usize;

#[derive(Clone, Copy, Default)]
pub struct Held<const W: usize> {
    pub sides: Sides<W>,
    /// The kind of its rule.
    pub kind: usize,
    /// How many unfinished steps have cited it.
    pub pins: usize,
    place: usize,
    /// Its index among those [`Ledger::alike`], if it is listed for further steps to cite.
    pub index: Option<usize>,
}

#[derive(Default)]
pub struct Ledger<const W: usize> {
    facts: Vec<Held<W>>,
    unused: Vec<Handle>,
    /// In the checker's order.
    places: Vec<Handle>,
    /// The keys come from a file, so the hash is the one that resists chosen collisions.
    listed: HashMap<Bits<W>, SmallVec<[Handle; 2]>>,
}

impl<const W: usize> std::ops::Index<Handle> for Ledger<W> {
    type Output = Held<W>;

    fn index(&self, fact: Handle) -> &Held<W> {
        &self.facts[fact]
    }
}

impl<const W: usize> std::ops::IndexMut<Handle> for Ledger<W> {
    fn index_mut(&mut self, fact: Handle) -> &mut Held<W> {
        &mut self.facts[fact]
    }
}

impl<const W: usize> Ledger<W> {
    /// Whether one more fact would be more than have ever been held at once.
    pub fn is_at_its_most(&self) -> bool {
        self.unused.is_empty()
    }

    pub fn add(&mut self, sides: Sides<W>, kind: usize) -> Handle {
        let fact = self.unused.pop().unwrap_or_else(|| {
            self.facts.push(Held::default());
            self.facts.len() - 1
        });
        self.facts[fact] = Held { sides, kind, pins: 0, place: self.places.len(), index: None };
        self.places.push(fact);
        fact
    }

    pub fn list(&mut self, fact: Handle) {
        let alike = self.listed.entry(self.facts[fact].sides.theirs).or_default();
        self.facts[fact].index = Some(alike.len());
        alike.push(fact);
    }

    /// The listed facts in which they have these vertices.
    pub fn alike(&self, theirs: Bits<W>) -> &[Handle] {
        self.listed.get(&theirs).map_or(&[], |alike| alike)
    }

    pub fn reference(&self, fact: Handle) -> usize {
        self.places.len() - 1 - self.facts[fact].place
    }

    /// Writes the step that makes the checker forget it too.
    pub fn forget(&mut self, fact: Handle, plain: &mut Vec<u8>) {
        plain.push(FORGET);
        write_number(plain, self.reference(fact) as u64);
        let Held { sides, place, index, .. } = self.facts[fact];
        self.places.swap_remove(place);
        self.places.get(place).into_iter().for_each(|&moved| self.facts[moved].place = place);
        if let Some(index) = index
            && let std::collections::hash_map::Entry::Occupied(mut alike) = self.listed.entry(sides.theirs)
        {
            alike.get_mut().swap_remove(index);
            alike.get().get(index).into_iter().for_each(|&moved| self.facts[moved].index = Some(index));
            if alike.get().is_empty() {
                alike.remove();
            }
        }
        self.unused.push(fact);
    }
}
