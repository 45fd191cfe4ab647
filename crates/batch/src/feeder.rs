//! Reads the items, and queues those that are this run's to solve.

use std::iter::Peekable;

use rustc_hash::FxHashSet;
use wintable_base::{Error, ErrorKind, Result, refuse};
use wintable_store::{InputRecord, blocks};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Settings;
use super::journal::RESTART_HINT;
use super::queue::{End, Queue, Slot};
use super::span::Span;
use crate::table::{AnyItem, Item, Items, Plan, Sharding};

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
    index: u64,
    classes: FxHashSet<Box<str>>,
    class_bytes: usize,
}

pub(super) fn feed(items: Items<AnyItem>, saved: Vec<Span>, plan: &Plan, queue: &Queue, settings: &Settings) {
    if saved.is_empty() {
        queue.mark_verified();
    }
    let (saved, classes) = (saved.into_iter().peekable(), FxHashSet::default());
    let mut feeder =
        Feeder { plan, queue, settings, saved, saved_digest: 0, index: 0, classes, class_bytes: 0 };
    match feeder.read(items) {
        // The rows before a bad line are finished and saved first.
        result if feeder.saved.peek().is_none() => queue.end(End { items: feeder.index, result }),
        Err(error) => queue.fail(error),
        Ok(_) => queue.fail(changed_input("it ends too soon")),
    }
}

impl Feeder<'_> {
    fn read(&mut self, items: Items<AnyItem>) -> Result<InputRecord> {
        let shard = self.settings.shard;
        let mut blocks =
            shard.filter(|_| matches!(self.plan.sharding, Sharding::Blocks)).map(|shard| blocks(shard.count));
        let is_recorded = self.settings.target.file().is_some();
        let (mut count, mut whole_digest, mut bytes) = (0, 0u64, Vec::new());
        for (id, item) in (0..).zip(items) {
            let item = match item {
                Err(error) if !(self.settings.skip_invalid && error.is_skippable()) => return Err(error),
                item => item,
            };
            bytes.clear();
            item.iter().filter(|_| is_recorded).for_each(|item| item.identify(&mut bytes));
            let digest = xxh3_64_with_seed(&bytes, id);
            (count, whole_digest) = (id + 1, whole_digest.wrapping_add(digest));
            let block = blocks.as_mut().and_then(Iterator::next);
            let shard_key = match (&self.plan.sharding, &item) {
                (Sharding::ByKey { shard_key, .. }, Ok(item)) => shard_key(&**item),
                _ => block.unwrap_or(id),
            };
            let is_ours = shard.is_none_or(|shard| shard.owns(shard_key));
            let mut item = item
                .inspect_err(|error| {
                    if is_ours {
                        self.settings.console.tell(format_args!("skipped: {error}"))
                    }
                })
                .ok();
            // For `--unique`, every shard looks at all items. Otherwise each would keep its own copy of a
            // graph.
            if item.as_deref_mut().map_or(Ok(true), |item| self.is_first_of_its_class(id, item))? && is_ours {
                self.take(Slot { index: self.index, id, block, digest, item })?;
            } else if self.queue.workers.is_dismissed() {
                return Err(wintable_base::workers::Stopped.into());
            }
        }
        Ok(InputRecord { items: count, digest: format!("{whole_digest:016x}") })
    }

    fn is_first_of_its_class(&mut self, id: u64, item: &mut dyn Item) -> Result<bool> {
        let key = self.plan.class_of(item, || self.queue.workers.context(self.settings.timeout));
        // Without the key, it is not known which of the later rows belong in the table.
        let key = key.map_err(|error| match error.kind() {
            ErrorKind::Interrupted if !self.queue.workers.is_dismissed() => {
                Error::failure(format!("--unique: the key of item {id} ran out of time; raise --timeout"))
            }
            _ => error,
        });
        let Some(key) = key? else { return Ok(true) };
        let bytes = key.len() + CLASS_OVERHEAD;
        let is_new = self.classes.insert(key.into());
        self.class_bytes += usize::from(is_new) * bytes;
        if self.class_bytes > self.settings.budget.groups() {
            refuse!("--unique has met {} classes, and more do not fit: raise --memory", self.classes.len());
        }
        Ok(is_new)
    }

    /// Queues the slot, unless an earlier run has solved it.
    fn take(&mut self, slot: Slot) -> Result<()> {
        self.index += 1;
        let Some(span) = self.saved.peek().filter(|span| span.start <= slot.index) else {
            return Ok(self.queue.push(slot)?);
        };
        self.saved_digest = self.saved_digest.wrapping_add(slot.digest);
        if span.end > self.index {
            return Ok(());
        }
        if span.digest != std::mem::take(&mut self.saved_digest) {
            return Err(changed_input(&format!("it differs within the first {} items", slot.id + 1)));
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
