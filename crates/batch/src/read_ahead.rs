//! What the feeder has read but not yet admitted, where it must see each item in order.
//!
//! Meanwhile idle workers decode the lots among it, and find the digest and the class of each item. The feeder
//! does that itself for a lot that no worker has begun, since all of them may be deep in searches.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use wintable_base::feed::{Items, Lot};
use wintable_base::workers::{Stopped, lock};
use wintable_base::{Error, ErrorKind, Result};

use super::Settings;
use super::lots::digest_of;
use super::queue::Queue;
use crate::table::{AnyItem, Plan};

/// One lot for each worker to examine, and one that waits for it or for the feeder.
const LOTS_PER_THREAD: usize = 2;

/// An item, with all that can be known of it without the items before it.
pub(super) struct Examined {
    /// An error here is one that is skipped.
    pub item: Result<AnyItem>,
    pub digest: u64,
    /// See [`Plan::class_of`].
    pub class: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Examiner<'a> {
    pub plan: &'a Plan,
    pub queue: &'a Queue,
    pub settings: &'a Settings,
}

impl Examiner<'_> {
    /// Fails if the input must end before this item.
    pub fn item(self, id: u64, mut item: Result<AnyItem>, scratch: &mut Vec<u8>) -> Result<Examined> {
        let (digest, workers) = (digest_of(id, &item, self.settings, scratch)?, &self.queue.workers);
        let class = (item.as_deref_mut())
            .map_or(Ok(None), |item| self.plan.class_of(item, || workers.context(self.settings.timeout)));
        // Without the key, it is not known which of the later rows belong in the table.
        let class = class.map_err(|error| match error.kind() {
            ErrorKind::Interrupted if !workers.is_dismissed() => {
                Error::failure(format!("--unique: the key of item {id} ran out of time; raise --timeout"))
            }
            _ => error,
        })?;
        Ok(Examined { item, digest, class })
    }

    /// Stops before an item whose key needs the feeder's stack, and once the lot has doubled in size: a family's
    /// graph is built for its key.
    fn lot(self, first_id: u64, Lot { count, bytes, mut items }: Lot<AnyItem>) -> ExaminedLot {
        let (mut examined, mut scratch, mut added) = (Vec::with_capacity(count), Vec::new(), 0);
        while added < bytes
            && let Some(mut item) = items.next()
        {
            if self.plan.is_unique() && item.as_mut().is_ok_and(|item| item.is_large()) {
                items = Box::new(std::iter::once(item).chain(items));
                break;
            }
            let item = self.item(first_id + examined.len() as u64, item, &mut scratch);
            added += item.as_ref().map_or(bytes, |Examined { item, class, .. }| {
                item.as_ref().map_or(0, |item| item.heap_bytes()) + class.as_ref().map_or(0, String::capacity)
            });
            examined.push(item);
        }
        ExaminedLot { examined, rest: items }
    }
}

pub(super) struct ExaminedLot {
    pub examined: Vec<Result<Examined>>,
    /// The items after those.
    pub rest: Items<AnyItem>,
}

/// A lot that is examined by whichever thread comes first, which holds the lock meanwhile.
pub(super) struct SharedLot {
    first_id: u64,
    stages: Mutex<(Option<Lot<AnyItem>>, Option<ExaminedLot>)>,
}

impl SharedLot {
    pub fn examine(&self, examiner: Examiner) {
        let (unopened, examined) = &mut *lock(&self.stages);
        if let Some(lot) = unopened.take() {
            *examined = Some(examiner.lot(self.first_id, lot));
        }
    }

    /// Fails if a worker has panicked on it.
    pub fn take(&self, examiner: Examiner) -> Result<ExaminedLot, Stopped> {
        self.examine(examiner);
        lock(&self.stages).1.take().ok_or(Stopped)
    }
}

pub(super) enum Waiting {
    One(AnyItem),
    Lot(Arc<SharedLot>),
}

/// In the order of the input.
#[derive(Default)]
pub(super) struct ReadAhead {
    /// Each with the number of its items, and the bytes that it may grow to.
    waiting: VecDeque<(Waiting, u64, usize)>,
    items: u64,
    bytes: usize,
}

impl ReadAhead {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// `admitted` is the number of items that came before all that wait here.
    pub fn add_lot(&mut self, lot: Lot<AnyItem>, admitted: u64, queue: &Queue) {
        let (count, bytes) = (lot.count as u64, 2 * lot.bytes + lot.count * size_of::<Result<Examined>>());
        let lot =
            Arc::new(SharedLot { first_id: admitted + self.items, stages: Mutex::new((Some(lot), None)) });
        if queue.workers.threads() > 1 {
            queue.offer(Arc::clone(&lot));
        }
        self.add(Waiting::Lot(lot), count, bytes);
    }

    pub fn add_item(&mut self, item: AnyItem) {
        let bytes = size_of_val(&*item) + item.heap_bytes();
        self.add(Waiting::One(item), 1, bytes);
    }

    fn add(&mut self, waiting: Waiting, count: u64, bytes: usize) {
        self.waiting.push_back((waiting, count, bytes));
        (self.items, self.bytes) = (self.items + count, self.bytes + bytes);
    }

    /// Whether nothing is gained by reading on before the oldest is admitted, or there is no room to.
    pub fn is_due(&self, Settings { budget, .. }: &Settings) -> bool {
        matches!(self.waiting.front(), Some((Waiting::One(_), ..)))
            || self.waiting.len() > LOTS_PER_THREAD * (budget.threads - 1)
            || self.bytes > budget.window() / 2
    }

    pub fn take_oldest(&mut self) -> Option<Waiting> {
        let (waiting, count, bytes) = self.waiting.pop_front()?;
        (self.items, self.bytes) = (self.items - count, self.bytes - bytes);
        Some(waiting)
    }
}
