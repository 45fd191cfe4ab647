//! The queue between the feeder, the workers and the writer. Items pass from the feeder to the workers, and
//! finished spans from them to the writer. Both are bounded in bytes, so the feeder waits when either is full.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use wintable_base::workers::{Stopped, Workers, lock};
use wintable_base::{Error, Result};
use wintable_store::InputRecord;

use super::Budget;
use super::span::Span;
use crate::table::AnyItem;

/// How long the writer sleeps when nothing is urgent.
const TICK: Duration = Duration::from_millis(20);
/// Reading further ahead than this gains nothing.
const MAX_QUEUE_BYTES_PER_THREAD: usize = 1 << 20;

/// An item on its way to a worker.
pub(super) struct Slot {
    /// The item's number among those that this shard takes.
    pub index: u64,
    /// Its number in the whole request.
    pub id: u64,
    /// Its block, where shards are dealt in blocks.
    pub block: Option<u64>,
    pub digest: u64,
    /// `None` for a bad item that is skipped.
    pub item: Option<AnyItem>,
}

impl Slot {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.item.as_deref().map_or(0, |item| size_of_val(item) + item.heap_bytes())
    }
}

/// How the input ended, and how many items this shard took from it.
pub(super) struct End {
    pub items: u64,
    pub result: Result<InputRecord>,
}

/// What has happened since the writer last looked.
#[derive(Default)]
pub(super) struct Updates {
    pub solved: Vec<Span>,
    /// Spans of an earlier run, whose items the feeder has found unchanged.
    pub saved: Vec<Span>,
    /// Whether the feeder has found the items of all saved spans unchanged.
    pub verified: bool,
    pub end: Option<End>,
    pub failure: Option<Error>,
}

pub(super) struct Queue {
    pub workers: Workers,
    state: Mutex<State>,
    /// For each worker: the slots that it has taken but not begun, and when it took them. A worker without work
    /// has no time.
    portions: Vec<Mutex<(VecDeque<Slot>, Option<Instant>)>>,
    not_full: Condvar,
    urgent: Condvar,
    queue_limit: usize,
    window: usize,
    /// Whether to write each row at once, for a program that waits for it.
    eager: bool,
}

struct State {
    slots: VecDeque<Slot>,
    slot_bytes: usize,
    /// Solved items, of which the feeder frees one for each that it makes. A worker that freed them would
    /// contend with the feeder for the allocator's lock.
    finished_items: Vec<AnyItem>,
    updates: Updates,
    update_bytes: usize,
    /// Finished rows that the writer holds until their turn.
    waiting_bytes: usize,
    /// Waking a thread is a system call. These four fields tell when it is needed.
    idle_workers: usize,
    feeder_is_waiting: bool,
    is_urgent: bool,
    input_has_ended: bool,
}

impl Queue {
    pub fn new(budget: &Budget, eager: bool) -> Self {
        let state = State {
            slots: VecDeque::new(),
            slot_bytes: 0,
            finished_items: Vec::new(),
            updates: Updates::default(),
            update_bytes: 0,
            waiting_bytes: 0,
            idle_workers: 0,
            feeder_is_waiting: false,
            is_urgent: false,
            input_has_ended: false,
        };
        Self {
            workers: Workers::new(budget.threads),
            state: Mutex::new(state),
            portions: (0..budget.threads).map(|_| Mutex::default()).collect(),
            not_full: Condvar::new(),
            urgent: Condvar::new(),
            queue_limit: (budget.window() / 2).min(budget.threads * MAX_QUEUE_BYTES_PER_THREAD),
            window: budget.window(),
            eager,
        }
    }

    /// Waits while too many items are queued, or too many finished rows wait for a slow one. The other workers
    /// then run out of items, and help with that row.
    fn wait_until_not_full(&self) -> Result<MutexGuard<'_, State>, Stopped> {
        let mut state = lock(&self.state);
        while !self.workers.is_dismissed() {
            if state.slot_bytes < self.queue_limit && state.update_bytes + state.waiting_bytes < self.window {
                return Ok(state);
            }
            state.feeder_is_waiting = true;
            state = self.not_full.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        Err(Stopped)
    }

    pub fn push(&self, slot: Slot) -> Result<(), Stopped> {
        let mut state = self.wait_until_not_full()?;
        state.slot_bytes += slot.bytes();
        state.slots.push_back(slot);
        let finished_items = state.finished_items.pop();
        self.wake_workers(state, 1);
        drop(finished_items);
        Ok(())
    }

    pub fn push_saved(&self, span: Span) -> Result<(), Stopped> {
        let mut state = self.wait_until_not_full()?;
        state.update_bytes += span.bytes();
        state.updates.saved.push(span);
        Ok(())
    }

    pub fn mark_verified(&self) {
        lock(&self.state).updates.verified = true;
    }

    pub fn end(&self, end: End) {
        let mut state = lock(&self.state);
        state.updates.end = Some(end);
        state.input_has_ended = true;
        self.wake_writer(&mut state);
    }

    pub fn fail(&self, error: Error) {
        let mut state = lock(&self.state);
        state.updates.failure.get_or_insert(error);
        self.wake_writer(&mut state);
    }

    /// Stops the feeder and the workers.
    pub fn close(&self) {
        self.workers.dismiss();
        let _state = lock(&self.state);
        self.not_full.notify_all();
    }

    /// Takes a worker's finished spans and items, and gives it up to `wanted` new slots. Returns how many it
    /// got.
    pub fn exchange(
        &self,
        worker: usize,
        solved: &mut Vec<Span>,
        finished_items: &mut Vec<AnyItem>,
        wanted: usize,
    ) -> usize {
        let mut state = lock(&self.state);
        state.finished_items.append(finished_items);
        if !solved.is_empty() {
            state.update_bytes += solved.iter().map(Span::bytes).sum::<usize>();
            state.updates.solved.append(solved);
            if self.eager
                || state.update_bytes > self.window / 4
                || (state.input_has_ended && state.slots.is_empty())
            {
                self.wake_writer(&mut state);
            }
        }
        let threads = self.workers.threads();
        let count = if worker < threads { wanted.min(state.slots.len().div_ceil(threads)) } else { 0 };
        let (portion, since) = &mut *lock(&self.portions[worker]);
        portion.extend(state.slots.drain(..count));
        *since = (count > 0).then(Instant::now);
        state.slot_bytes -= portion.iter().map(Slot::bytes).sum::<usize>();
        state.idle_workers += usize::from(count == 0 && worker < threads);
        if state.slot_bytes < self.queue_limit / 2 && std::mem::take(&mut state.feeder_is_waiting) {
            self.not_full.notify_one();
        }
        count
    }

    pub fn next_slot(&self, worker: usize) -> Option<Slot> {
        lock(&self.portions[worker]).0.pop_front()
    }

    /// About how long the slowest row in progress has taken so far.
    pub fn longest_search(&self) -> Duration {
        self.portions
            .iter()
            .filter_map(|portion| lock(portion).1)
            .min()
            .map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// Waits a moment, and returns what has happened. `waiting_bytes` is the size of the rows that the writer
    /// still holds.
    pub fn collect(&self, waiting_bytes: usize) -> Updates {
        self.take_back_stuck_slots();
        let mut state = lock(&self.state);
        state.waiting_bytes = waiting_bytes;
        if state.slot_bytes < self.queue_limit / 2 && std::mem::take(&mut state.feeder_is_waiting) {
            self.not_full.notify_one();
        }
        let woken = self.urgent.wait_timeout_while(state, TICK, |state| !state.is_urgent);
        let (mut state, _) = woken.unwrap_or_else(PoisonError::into_inner);
        state.is_urgent = false;
        state.waiting_bytes += std::mem::take(&mut state.update_bytes);
        std::mem::take(&mut state.updates)
    }

    /// Slots that wait behind a slow row go back to the front of the queue, for other workers.
    fn take_back_stuck_slots(&self) {
        for portion in &self.portions {
            let state = lock(&self.state);
            let (portion, since) = &mut *lock(portion);
            if !portion.is_empty() && since.is_some_and(|since| since.elapsed() > TICK) {
                self.put_back(state, portion);
            }
        }
    }

    /// Puts `slot`, and the worker's other slots, back for other workers.
    pub fn give_back(&self, worker: usize, slot: Slot) {
        let state = lock(&self.state);
        let portion = &mut lock(&self.portions[worker]).0;
        portion.push_front(slot);
        self.put_back(state, portion);
    }

    fn put_back(&self, mut state: MutexGuard<State>, portion: &mut VecDeque<Slot>) {
        let count = portion.len();
        for slot in portion.drain(..).rev() {
            state.slot_bytes += slot.bytes();
            state.slots.push_front(slot);
        }
        self.wake_workers(state, count);
    }

    fn wake_workers(&self, mut state: MutexGuard<State>, new_slots: usize) {
        let wanted = new_slots.min(state.idle_workers);
        if wanted > 0 {
            state.idle_workers -= wanted;
            drop(state);
            self.workers.recall(wanted);
        }
    }

    fn wake_writer(&self, state: &mut State) {
        if !std::mem::replace(&mut state.is_urgent, true) {
            self.urgent.notify_one();
        }
    }
}
