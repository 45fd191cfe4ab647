//! Lots of items, which the feeder queues unopened so that the workers decode them.
//!
//! A lot may turn out to hold a bad line, which ends the input. Meanwhile other workers have solved later
//! items. Those rows must be neither written nor saved, since the user may mend the input by removing the line.
//! So the [`Ledger`] lets nothing pass until all lots before it have been opened.

use std::collections::{BTreeMap, VecDeque};

use wintable_base::feed::Lot;
use wintable_base::{Error, Result};
use wintable_store::InputRecord;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Settings;
use super::queue::Slot;
use crate::table::AnyItem;

/// Where an item stands.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    /// Its number in the whole request.
    pub id: u64,
    /// How many of the items before it this shard takes.
    pub index: u64,
}

/// Where the input ends, and whether that is at a fault.
#[derive(Clone)]
pub(super) struct End {
    pub place: Place,
    pub result: Result<()>,
}

/// What was found in a stretch of the input, apart from its items.
#[derive(Default)]
pub(super) struct Findings {
    /// The wrapping sum of the digests of its items, those of other shards included.
    pub digest: u64,
    /// The bad items that this shard skips, by id.
    pub skipped: Vec<(u64, Error)>,
    pub end: Option<End>,
}

/// The digest of an item, or of a bad one that is skipped. Fails on a bad one that is not.
pub(super) fn digest_of(
    id: u64,
    item: &Result<AnyItem>,
    settings: &Settings,
    scratch: &mut Vec<u8>,
) -> Result<u64> {
    scratch.clear();
    match item {
        Err(error) if !(settings.skip_invalid && error.is_skippable()) => return Err(error.clone()),
        Ok(item) if settings.target.file().is_some() => item.identify(scratch),
        _ => {}
    }
    Ok(xxh3_64_with_seed(scratch, id))
}

/// A lot whose items go to the shards one each in turn, if there are shards.
pub(super) struct QueuedLot {
    pub start: Place,
    pub stretch: u64,
    pub lot: Lot<AnyItem>,
}

impl QueuedLot {
    /// Appends this shard's items to `slots`.
    pub fn open(self, settings: &Settings, slots: &mut VecDeque<Slot>) -> Findings {
        let (mut findings, mut index, mut scratch) = (Findings::default(), self.start.index, Vec::new());
        for (id, item) in (self.start.id..).zip(self.lot.items) {
            let digest = match digest_of(id, &item, settings, &mut scratch) {
                Ok(digest) => digest,
                Err(error) => {
                    findings.end = Some(End { place: Place { id, index }, result: Err(error) });
                    break;
                }
            };
            findings.digest = findings.digest.wrapping_add(digest);
            if settings.shard.is_none_or(|shard| shard.owns(id)) {
                let item = item.map_err(|error| findings.skipped.push((id, error))).ok();
                slots.push_back(Slot::new(Place { id, index }, self.stretch, digest, item));
                index += 1;
            }
        }
        findings
    }
}

/// Collects the [`Findings`], which come in any order, and gives them out in the order of the input.
#[derive(Default)]
pub(super) struct Ledger {
    /// The start of each lot that has not been opened: the index, by the id.
    unopened: BTreeMap<u64, u64>,
    digest: u64,
    skipped: BTreeMap<u64, Error>,
    /// The earliest that is known so far.
    end: Option<End>,
}

impl Ledger {
    pub fn expect(&mut self, start: Place) {
        self.unopened.insert(start.id, start.index);
    }

    /// `lot` is the start of the lot that the findings are about, unless they are the feeder's own.
    pub fn enter(&mut self, lot: Option<Place>, Findings { digest, skipped, end }: Findings) {
        lot.inspect(|start| _ = self.unopened.remove(&start.id));
        self.digest = self.digest.wrapping_add(digest);
        self.skipped.extend(skipped);
        // Of two at one place, the earlier report counts.
        self.end = self.end.take().into_iter().chain(end).min_by_key(|end| end.place.id);
    }

    /// No item from this id on needs to be solved.
    pub fn end_id(&self) -> u64 {
        self.end.as_ref().map_or(u64::MAX, |end| end.place.id)
    }

    /// The items before this place surely belong in the table.
    pub fn horizon(&self) -> Place {
        let unopened = self.unopened.first_key_value().map(|(&id, &index)| Place { id, index });
        let places = unopened.into_iter().chain(self.end.as_ref().map(|end| end.place));
        places.min_by_key(|place| place.id).unwrap_or(Place { id: u64::MAX, index: u64::MAX })
    }

    pub fn take_skipped(&mut self) -> Vec<Error> {
        let later = self.skipped.split_off(&self.horizon().id);
        std::mem::replace(&mut self.skipped, later).into_values().collect()
    }

    /// Whether it is certain where the input ends.
    pub fn is_complete(&self) -> bool {
        self.end.is_some() && self.horizon().id == self.end_id()
    }

    /// Once that is certain: how many items this shard takes, and the record of the input or its fault.
    pub fn conclusion(&self) -> Option<(u64, Result<InputRecord>)> {
        let End { place, result } = self.end.clone().filter(|_| self.is_complete())?;
        let record = || InputRecord { items: place.id, digest: format!("{:016x}", self.digest) };
        Some((place.index, result.map(|()| record())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_fault_ends_the_input_whichever_is_found_first() {
        let (mut ledger, place) = (Ledger::default(), |id| Place { id, index: id });
        let fault = |id| Some(End { place: place(id), result: Err(Error::input(id)) });
        let findings =
            |skipped, end| Findings { digest: 0, skipped: vec![(skipped, Error::input(skipped))], end };
        [10, 20, 30].into_iter().for_each(|id| ledger.expect(place(id)));
        ledger.enter(Some(place(30)), findings(31, fault(35)));
        ledger.enter(Some(place(20)), findings(21, fault(25)));
        assert!(
            ledger.horizon().index == 10 && ledger.conclusion().is_none() && ledger.take_skipped().is_empty()
        );
        ledger.enter(Some(place(10)), findings(11, None));
        assert!(ledger.take_skipped().iter().map(Error::to_string).eq(["11", "21"]));
        let (items, result) = ledger.conclusion().unwrap();
        assert_eq!((items, result.unwrap_err().to_string().as_str()), (25, "25"));
    }
}
