//! Reads the items, and queues those that are this run's to solve.

use std::iter::Peekable;

use rustc_hash::FxHashSet;
use wintable_base::feed::{Feed, Lot, Piece};
use wintable_base::{Error, Result, refuse};
use wintable_store::blocks;

use super::Settings;
use super::journal::RESTART_HINT;
use super::lots::{End, Findings, Place, QueuedLot};
use super::queue::{Queue, Slot};
use super::read_ahead::{Examined, ExaminedLot, Examiner, ReadAhead, Waiting};
use super::span::Span;
use crate::table::{AnyItem, Plan, Sharding};

/// What a hash set and the allocator add to each key of `--unique`.
const CLASS_OVERHEAD: usize = 72;

struct Feeder<'a> {
    plan: &'a Plan,
    queue: &'a Queue,
    settings: &'a Settings,
    /// The rows that an earlier run saved. Each span is reused once its items prove to be unchanged.
    saved: Peekable<std::vec::IntoIter<Span>>,
    /// The digest of the items of the next saved span, as far as they are read.
    saved_digest: u64,
    next: Place,
    /// See [`Slot::stretch`]. It is 0 until a lot has been queued.
    stretch: u64,
    /// The wrapping sum of the digests of the items that were made here.
    digest: u64,
    scratch: Vec<u8>,
    /// The block of each item, where shards are dealt in blocks.
    blocks: Option<Box<dyn Iterator<Item = u64>>>,
    classes: FxHashSet<Box<str>>,
    class_bytes: usize,
    ahead: ReadAhead,
    /// Whether reading on may wait for another program, which may in turn wait for our rows.
    reads_a_pipe: bool,
    /// Admitted, and yet to be queued.
    slots: Vec<Slot>,
}

pub(super) fn feed(
    items: Feed<AnyItem>,
    reads_a_pipe: bool,
    saved: Vec<Span>,
    plan: &Plan,
    queue: &Queue,
    settings: &Settings,
) {
    if saved.is_empty() {
        queue.mark_verified();
    }
    let in_blocks = settings.shard.filter(|_| matches!(plan.sharding, Sharding::Blocks));
    let mut feeder = Feeder {
        plan,
        queue,
        settings,
        saved: saved.into_iter().peekable(),
        saved_digest: 0,
        next: Place::default(),
        stretch: 0,
        digest: 0,
        scratch: Vec::new(),
        blocks: in_blocks.map(|shard| Box::new(blocks(shard.count)) as _),
        classes: FxHashSet::default(),
        class_bytes: 0,
        ahead: ReadAhead::default(),
        reads_a_pipe,
        slots: Vec::new(),
    };
    let result =
        items.into_pieces().try_for_each(|piece| feeder.read(piece)).and_then(|()| feeder.catch_up());
    match result {
        // The rows before a bad line are finished and saved first.
        result if feeder.saved.peek().is_none() => {
            let end = Some(End { place: feeder.next, result });
            queue.report(Findings { digest: feeder.digest, end, ..Findings::default() });
        }
        Err(error) => queue.fail(error),
        Ok(()) => queue.fail(changed_input("it ends too soon")),
    }
}

impl<'a> Feeder<'a> {
    fn read(&mut self, piece: Piece<AnyItem>) -> Result<()> {
        match piece {
            Piece::Lot(lot) if self.must_see_each_item() => self.ahead.add_lot(lot, self.next.id, self.queue),
            Piece::Lot(lot) => return self.catch_up().and_then(|()| self.pass_on(lot)),
            // A reader gives a single item before it waits for more text, so no lot waits for a pipe.
            Piece::One(Ok(item)) if !self.ahead.is_empty() && !self.reads_a_pipe => self.ahead.add_item(item),
            Piece::One(item) => return self.catch_up().and_then(|()| self.admit_one(item)),
        }
        while self.ahead.is_due(self.settings) {
            self.admit_oldest()?;
        }
        Ok(())
    }

    /// Admits all that has been read.
    fn catch_up(&mut self) -> Result<()> {
        while !self.ahead.is_empty() {
            self.admit_oldest()?;
        }
        Ok(())
    }

    fn admit_oldest(&mut self) -> Result<()> {
        match self.ahead.take_oldest() {
            Some(Waiting::One(item)) => self.admit_one(Ok(item)),
            Some(Waiting::Lot(lot)) => {
                let ExaminedLot { examined, mut rest } = lot.take(self.examiner())?;
                let admitted = examined.into_iter().try_for_each(|item| self.admit(item?, false));
                self.queue.push(&mut self.slots)?;
                admitted.and_then(|()| rest.try_for_each(|item| self.admit_one(item)))
            }
            None => Ok(()),
        }
    }

    fn admit_one(&mut self, item: Result<AnyItem>) -> Result<()> {
        let item = self.examiner().item(self.next.id, item, &mut self.scratch)?;
        self.admit(item, true)?;
        Ok(self.queue.push(&mut self.slots)?)
    }

    fn examiner(&self) -> Examiner<'a> {
        Examiner { plan: self.plan, queue: self.queue, settings: self.settings }
    }

    /// Whether it takes more than an item's id to know if this run solves it.
    fn must_see_each_item(&mut self) -> bool {
        let is_dealt_otherwise =
            self.settings.shard.is_some() && !matches!(self.plan.sharding, Sharding::Singly);
        is_dealt_otherwise || self.plan.is_unique() || self.saved.peek().is_some()
    }

    fn pass_on(&mut self, lot: Lot<AnyItem>) -> Result<()> {
        let id = self.next.id + lot.count as u64;
        self.queue.push_lot(QueuedLot { start: self.next, stretch: self.stretch + 1, lot })?;
        self.next = Place { id, index: self.settings.shard.map_or(id, |shard| shard.owned_below(id)) };
        self.stretch += 2;
        Ok(())
    }

    fn admit(&mut self, Examined { item, digest, class }: Examined, is_from_feeder: bool) -> Result<()> {
        let id = self.next.id;
        self.digest = self.digest.wrapping_add(digest);
        let block = self.blocks.as_mut().and_then(Iterator::next);
        let shard_key = match (&self.plan.sharding, &item) {
            (Sharding::ByKey { shard_key, .. }, Ok(item)) => shard_key(&**item),
            _ => block.unwrap_or(id),
        };
        let is_ours = self.settings.shard.is_none_or(|shard| shard.owns(shard_key));
        let item = item.map_err(|error| is_ours.then(|| self.skip(id, error))).ok();
        // For `--unique`, every shard looks at all items. Otherwise each would keep its own copy of a graph.
        if class.map_or(Ok(true), |key| self.is_first_of_its_class(key))? && is_ours {
            self.take(Slot { block, is_from_feeder, ..Slot::new(self.next, self.stretch, digest, item) })?;
        } else if self.queue.workers.is_dismissed() {
            return Err(wintable_base::workers::Stopped.into());
        }
        self.next.id += 1;
        Ok(())
    }

    /// After a lot, the notice waits its turn behind those of the lot.
    fn skip(&self, id: u64, error: Error) {
        match self.stretch {
            0 => self.settings.tell_skipped(&error),
            _ => self.queue.report(Findings { skipped: vec![(id, error)], ..Findings::default() }),
        }
    }

    fn is_first_of_its_class(&mut self, key: String) -> Result<bool> {
        let bytes = key.len() + CLASS_OVERHEAD;
        let is_new = self.classes.insert(key.into());
        self.class_bytes += usize::from(is_new) * bytes;
        if self.class_bytes > self.settings.budget.groups() {
            refuse!("--unique has met {} classes, and more do not fit: raise --memory", self.classes.len());
        }
        Ok(is_new)
    }

    /// Keeps the slot for the queue, unless an earlier run has solved it.
    fn take(&mut self, slot: Slot) -> Result<()> {
        self.next.index += 1;
        let Some(span) = self.saved.peek().filter(|span| span.start <= slot.place.index) else {
            self.slots.push(slot);
            return Ok(());
        };
        self.saved_digest = self.saved_digest.wrapping_add(slot.digest);
        if span.end > self.next.index {
            return Ok(());
        }
        if span.digest != std::mem::take(&mut self.saved_digest) {
            return Err(changed_input(&format!("it differs within the first {} items", slot.place.id + 1)));
        }
        if let Some(span) = self.saved.next() {
            self.queue.push_saved(span)?;
        }
        if self.saved.peek().is_none() {
            self.queue.mark_verified();
        }
        Ok(())
    }
}

fn changed_input(how: &str) -> Error {
    Error::input(format!("the input has changed since the work was saved: {how}; {RESTART_HINT}"))
}
