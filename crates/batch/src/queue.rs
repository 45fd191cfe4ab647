//! The queue between the feeder, the workers and the writer. Items pass from the feeder to the workers, and
//! finished spans from them to the writer. Both are bounded in bytes, so the feeder waits when either is full.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crossbeam_utils::CachePadded;
use wintable_base::workers::{Stopped, Workers, lock};
use wintable_base::{Error, Result};
use wintable_store::{Chore, InputRecord};

use super::Budget;
use super::lots::{Findings, Ledger, Place, QueuedLot};
use super::read_ahead::SharedLot;
use super::span::Span;
use crate::table::AnyItem;

/// How long the writer sleeps when nothing is urgent.
const TICK: Duration = Duration::from_millis(20);
/// Reading further ahead than this gains nothing.
const MAX_QUEUE_BYTES_PER_THREAD: usize = 2 << 20;
/// About the memory that the notice of a skipped item takes.
const NOTICE_BYTES: usize = 256;

/// An item on its way to a worker.
pub(super) struct Slot {
    pub place: Place,
    /// Numbers the lots, and the runs of single items between them. A span stays within one, so that the
    /// [`Ledger`] can pass it or hold it as a whole.
    pub stretch: u64,
    /// Its block, where shards are dealt in blocks.
    pub block: Option<u64>,
    pub digest: u64,
    /// `None` for a bad item that is skipped.
    pub item: Option<AnyItem>,
    pub is_from_feeder: bool,
    pub bytes: usize,
}

impl Slot {
    pub fn new(place: Place, stretch: u64, digest: u64, item: Option<AnyItem>) -> Self {
        let bytes =
            size_of::<Self>() + item.as_deref().map_or(0, |item| size_of_val(item) + item.heap_bytes());
        Self { place, stretch, block: None, digest, item, is_from_feeder: false, bytes }
    }
}

/// What a worker is to do next.
pub(super) enum Work {
    Chore(Chore),
    Lot(QueuedLot),
    Examine(Arc<SharedLot>),
    /// So many slots are in its portion.
    Slots(usize),
    Nothing,
}

/// What has happened since the writer last looked.
#[derive(Default)]
pub(super) struct Updates {
    pub solved: Vec<Span>,
    /// Spans of an earlier run, whose items the feeder has found unchanged.
    pub saved: Vec<Span>,
    /// Whether the feeder has found the items of all saved spans unchanged.
    pub verified: bool,
    pub skipped: Vec<Error>,
    /// See [`Ledger::conclusion`].
    pub end: Option<(u64, Result<InputRecord>)>,
    pub failure: Option<Error>,
}

/// The slots that a worker has taken but not begun, and when it took them. One without slots has no time.
type Portion = (VecDeque<Slot>, Option<Instant>);

pub(super) struct Queue {
    pub workers: Workers,
    state: Mutex<State>,
    portions: Vec<CachePadded<Mutex<Portion>>>,
    not_full: Condvar,
    urgent: Condvar,
    queue_limit: usize,
    window: usize,
    /// How many of the workers do chores.
    packers: usize,
    /// Whether to write each row at once, for a program that waits for it.
    eager: bool,
}

#[derive(Default)]
struct State {
    /// Both are in the order of the input.
    slots: VecDeque<Slot>,
    lots: VecDeque<QueuedLot>,
    /// Of the slots and the lots.
    slot_bytes: usize,
    ledger: Ledger,
    chores: VecDeque<Chore>,
    offered: VecDeque<Arc<SharedLot>>,
    /// Solved items, of which the feeder frees one for each that it makes. A worker that freed them would
    /// contend with the feeder for the allocator's lock.
    finished_items: Vec<AnyItem>,
    updates: Updates,
    update_bytes: usize,
    /// Finished rows that the writer holds until their turn.
    waiting_bytes: usize,
    /// Waking a thread is a system call. These three fields tell when it is needed.
    idle_workers: usize,
    feeder_is_waiting: bool,
    is_urgent: bool,
}

impl Queue {
    pub fn new(budget: &Budget, eager: bool) -> Self {
        Self {
            workers: Workers::new(budget.threads),
            state: Mutex::default(),
            portions: (0..budget.threads).map(|_| CachePadded::default()).collect(),
            not_full: Condvar::new(),
            urgent: Condvar::new(),
            queue_limit: (budget.window() / 2).min(budget.threads * MAX_QUEUE_BYTES_PER_THREAD),
            window: budget.window(),
            packers: budget.packers(),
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

    pub fn push(&self, slots: &mut Vec<Slot>) -> Result<(), Stopped> {
        let count @ 1.. = slots.len() else { return Ok(()) };
        let mut state = self.wait_until_not_full()?;
        state.slot_bytes += slots.iter().map(|slot| slot.bytes).sum::<usize>();
        state.slots.extend(slots.drain(..));
        let finished_items = state.finished_items.pop();
        self.wake_workers(state, count);
        drop(finished_items);
        Ok(())
    }

    /// Lets a worker examine a lot that the feeder keeps.
    pub fn offer(&self, lot: Arc<SharedLot>) {
        let mut state = lock(&self.state);
        // The feeder is done with those that nobody else holds.
        while state.offered.front().is_some_and(|lot| Arc::strong_count(lot) == 1) {
            state.offered.pop_front();
        }
        state.offered.push_back(lot);
        self.wake_workers(state, 1);
    }

    pub fn push_lot(&self, lot: QueuedLot) -> Result<(), Stopped> {
        let mut state = self.wait_until_not_full()?;
        state.slot_bytes += lot.lot.bytes;
        state.ledger.expect(lot.start);
        state.lots.push_back(lot);
        self.wake_workers(state, 1);
        Ok(())
    }

    /// Has a worker do this before it takes more items.
    pub fn post(&self, chore: Chore) {
        let mut state = lock(&self.state);
        state.chores.push_back(chore);
        self.wake_workers(state, 1);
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

    /// For what the feeder finds itself.
    pub fn report(&self, findings: Findings) {
        self.enter(&mut lock(&self.state), None, findings);
    }

    fn enter(&self, state: &mut State, lot: Option<Place>, findings: Findings) {
        state.update_bytes += findings.skipped.len() * NOTICE_BYTES;
        state.ledger.enter(lot, findings);
        if state.ledger.is_complete() {
            self.wake_writer(state);
        }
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

    /// Takes a worker's finished spans and items, and gives it new work: of slots, at most `wanted`.
    pub fn exchange(
        &self,
        worker: usize,
        solved: &mut Vec<Span>,
        finished_items: &mut Vec<AnyItem>,
        wanted: usize,
    ) -> Work {
        let state = &mut *lock(&self.state);
        state.finished_items.append(finished_items);
        self.add_solved(state, solved);
        let (portion, since) = &mut *lock(&self.portions[worker]);
        let work = self.next_work(state, worker, wanted, portion);
        *since = matches!(work, Work::Slots(_)).then(Instant::now);
        self.wake_feeder(state);
        work
    }

    /// Takes finished spans in the middle of a portion.
    pub fn deliver(&self, solved: &mut Vec<Span>) {
        self.add_solved(&mut lock(&self.state), solved);
    }

    fn add_solved(&self, state: &mut State, solved: &mut Vec<Span>) {
        if !solved.is_empty() {
            state.update_bytes += solved.iter().map(Span::bytes).sum::<usize>();
            state.updates.solved.append(solved);
            let is_near_the_end =
                state.slots.front().is_none_or(|slot| slot.place.id >= state.ledger.end_id());
            if self.eager
                || state.update_bytes > self.window / 4
                || (is_near_the_end && state.ledger.is_complete())
            {
                self.wake_writer(state);
            }
        }
    }

    fn next_work(
        &self,
        state: &mut State,
        worker: usize,
        wanted: usize,
        portion: &mut VecDeque<Slot>,
    ) -> Work {
        let (threads, end) = (self.workers.threads(), state.ledger.end_id());
        if worker >= threads {
            return Work::Nothing;
        } else if let Some(chore) = (worker < self.packers).then(|| state.chores.pop_front()).flatten() {
            return Work::Chore(chore);
        } else if let Some(lot) = state.offered.pop_front() {
            return Work::Examine(lot);
        }
        let next_lot = state.lots.front().map(|lot| lot.start.id).filter(|&id| id < end);
        let most = if next_lot.is_some() { wanted } else { wanted.min(state.slots.len().div_ceil(threads)) };
        let is_due = |slot: &&Slot| slot.place.id < next_lot.unwrap_or(end);
        if let count @ 1.. = state.slots.iter().take(most).take_while(is_due).count() {
            portion.extend(state.slots.drain(..count));
            state.slot_bytes -= portion.iter().map(|slot| slot.bytes).sum::<usize>();
            Work::Slots(count)
        } else if let Some(lot) = next_lot.and_then(|_| state.lots.pop_front()) {
            state.slot_bytes -= lot.lot.bytes;
            Work::Lot(lot)
        } else {
            state.idle_workers += 1;
            Work::Nothing
        }
    }

    /// Takes what a worker has found in the lot at `start`. The `slots` become its portion if it `keeps` them,
    /// and otherwise any worker's.
    pub fn opened(
        &self,
        worker: usize,
        start: Place,
        findings: Findings,
        slots: &mut VecDeque<Slot>,
        keeps: bool,
    ) {
        let mut state = lock(&self.state);
        self.enter(&mut state, Some(start), findings);
        if keeps {
            let (portion, since) = &mut *lock(&self.portions[worker]);
            std::mem::swap(portion, slots);
            *since = Some(Instant::now());
        } else {
            self.put_back(state, slots);
        }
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
        self.wake_feeder(&mut state);
        let woken = self.urgent.wait_timeout_while(state, TICK, |state| !state.is_urgent);
        let (mut state, _) = woken.unwrap_or_else(PoisonError::into_inner);
        state.is_urgent = false;
        let mut updates = std::mem::take(&mut state.updates);
        let horizon = state.ledger.horizon().index;
        state.updates.solved = updates.solved.extract_if(.., |span| span.start >= horizon).collect();
        let held_bytes = state.updates.solved.iter().map(Span::bytes).sum();
        state.waiting_bytes += std::mem::replace(&mut state.update_bytes, held_bytes) - held_bytes;
        Updates { skipped: state.ledger.take_skipped(), end: state.ledger.conclusion(), ..updates }
    }

    /// Slots that wait behind a slow row go back to the front of the queue, for other workers.
    fn take_back_stuck_slots(&self) {
        let is_stuck =
            |(slots, since): &Portion| !slots.is_empty() && since.is_some_and(|at| at.elapsed() > TICK);
        for portion in self.portions.iter().filter(|portion| is_stuck(&lock(portion))) {
            let state = lock(&self.state);
            self.put_back(state, &mut lock(portion).0);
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
            state.slot_bytes += slot.bytes;
            state.slots.push_front(slot);
        }
        if !state.slots.iter().take(count + 1).is_sorted_by_key(|slot| slot.place.id) {
            state.slots.make_contiguous().sort_by_key(|slot| slot.place.id);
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

    fn wake_feeder(&self, state: &mut State) {
        if state.slot_bytes < self.queue_limit / 2 && std::mem::take(&mut state.feeder_is_waiting) {
            self.not_full.notify_one();
        }
    }

    fn wake_writer(&self, state: &mut State) {
        if !std::mem::replace(&mut state.is_urgent, true) {
            self.urgent.notify_one();
        }
    }
}
