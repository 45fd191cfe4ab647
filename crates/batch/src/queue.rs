//! What the feeder, the workers and the writer pass to each other, and the bounds on it.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use wintable_base::workers::{Stopped, Workers, lock};
use wintable_base::{Error, Result};

use super::Budget;
use super::span::Span;
use crate::table::{AnyItem, InputRecord};

/// How long the writer sleeps when nothing is urgent.
const TICK: Duration = Duration::from_millis(20);
/// Reading further ahead than this gains nothing.
const MAX_QUEUE_BYTES_PER_THREAD: usize = 1 << 20;

/// An item on its way to a worker.
pub(super) struct Slot {
    /// Its number among the items that this shard takes.
    pub place: u64,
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

/// How the input ended, and after how many places.
pub(super) struct End {
    pub places: u64,
    pub result: Result<InputRecord>,
}

/// What has happened since the writer last looked.
#[derive(Default)]
pub(super) struct News {
    pub solved: Vec<Span>,
    /// Spans of an earlier run, whose items the feeder has found unchanged.
    pub saved: Vec<Span>,
    /// Whether that now holds for all of them.
    pub verified: bool,
    pub end: Option<End>,
    pub failure: Option<Error>,
}

pub(super) struct Queue {
    pub workers: Workers,
    state: Mutex<State>,
    /// The slots that each worker has taken but not begun, and when it took them, unless it got none.
    hands: Vec<Mutex<(VecDeque<Slot>, Option<Instant>)>>,
    room: Condvar,
    urgent: Condvar,
    queue_limit: usize,
    window: usize,
    /// Whether someone waits for each row.
    eager: bool,
}

struct State {
    slots: VecDeque<Slot>,
    slot_bytes: usize,
    /// Solved items, of which the feeder frees one for each that it makes. A worker that freed them would
    /// contend with the feeder for the allocator's lock.
    spent: Vec<AnyItem>,
    news: News,
    news_bytes: usize,
    /// Finished rows that the writer holds until their turn.
    waiting_bytes: usize,
    /// Waking a thread is a system call, so these say when one is needed.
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
            spent: Vec::new(),
            news: News::default(),
            news_bytes: 0,
            waiting_bytes: 0,
            idle_workers: 0,
            feeder_is_waiting: false,
            is_urgent: false,
            input_has_ended: false,
        };
        Self {
            workers: Workers::new(budget.threads),
            state: Mutex::new(state),
            hands: (0..budget.threads).map(|_| Mutex::default()).collect(),
            room: Condvar::new(),
            urgent: Condvar::new(),
            queue_limit: (budget.window() / 2).min(budget.threads * MAX_QUEUE_BYTES_PER_THREAD),
            window: budget.window(),
            eager,
        }
    }

    /// Waits while the queue or the window is full. Workers then run dry, and help the slow row.
    fn wait_for_room(&self) -> Result<MutexGuard<'_, State>, Stopped> {
        let mut state = lock(&self.state);
        while !self.workers.is_dismissed() {
            if state.slot_bytes < self.queue_limit && state.news_bytes + state.waiting_bytes < self.window {
                return Ok(state);
            }
            state.feeder_is_waiting = true;
            state = self.room.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        Err(Stopped)
    }

    pub fn push(&self, slot: Slot) -> Result<(), Stopped> {
        let mut state = self.wait_for_room()?;
        state.slot_bytes += slot.bytes();
        state.slots.push_back(slot);
        let spent = state.spent.pop();
        self.wake_workers(state, 1);
        drop(spent);
        Ok(())
    }

    pub fn push_saved(&self, span: Span) -> Result<(), Stopped> {
        let mut state = self.wait_for_room()?;
        state.news_bytes += span.bytes();
        state.news.saved.push(span);
        Ok(())
    }

    pub fn mark_verified(&self) {
        lock(&self.state).news.verified = true;
    }

    pub fn end(&self, end: End) {
        let mut state = lock(&self.state);
        state.news.end = Some(end);
        state.input_has_ended = true;
        self.wake_writer(&mut state);
    }

    pub fn fail(&self, error: Error) {
        let mut state = lock(&self.state);
        state.news.failure.get_or_insert(error);
        self.wake_writer(&mut state);
    }

    /// Stops the feeder and the workers.
    pub fn close(&self) {
        self.workers.dismiss();
        let _state = lock(&self.state);
        self.room.notify_all();
    }

    /// Hands in a worker's spans and items, and deals it up to `wanted` slots. Returns how many it got.
    pub fn exchange(
        &self,
        worker: usize,
        solved: &mut Vec<Span>,
        spent: &mut Vec<AnyItem>,
        wanted: usize,
    ) -> usize {
        let mut state = lock(&self.state);
        state.spent.append(spent);
        if !solved.is_empty() {
            state.news_bytes += solved.iter().map(Span::bytes).sum::<usize>();
            state.news.solved.append(solved);
            if self.eager
                || state.news_bytes > self.window / 4
                || (state.input_has_ended && state.slots.is_empty())
            {
                self.wake_writer(&mut state);
            }
        }
        let threads = self.workers.threads();
        let count = if worker < threads { wanted.min(state.slots.len().div_ceil(threads)) } else { 0 };
        let (hand, since) = &mut *lock(&self.hands[worker]);
        hand.extend(state.slots.drain(..count));
        *since = (count > 0).then(Instant::now);
        state.slot_bytes -= hand.iter().map(Slot::bytes).sum::<usize>();
        state.idle_workers += usize::from(count == 0 && worker < threads);
        if state.slot_bytes < self.queue_limit / 2 && std::mem::take(&mut state.feeder_is_waiting) {
            self.room.notify_one();
        }
        count
    }

    pub fn next_in_hand(&self, worker: usize) -> Option<Slot> {
        lock(&self.hands[worker]).0.pop_front()
    }

    /// About how long the slowest row in progress has taken so far.
    pub fn longest_search(&self) -> Duration {
        self.hands
            .iter()
            .filter_map(|hand| lock(hand).1)
            .min()
            .map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// Waits a moment for news, given how much the writer still holds.
    pub fn collect(&self, waiting_bytes: usize) -> News {
        self.take_back_stuck_slots();
        let mut state = lock(&self.state);
        state.waiting_bytes = waiting_bytes;
        if state.slot_bytes < self.queue_limit / 2 && std::mem::take(&mut state.feeder_is_waiting) {
            self.room.notify_one();
        }
        let woken = self.urgent.wait_timeout_while(state, TICK, |state| !state.is_urgent);
        let (mut state, _) = woken.unwrap_or_else(PoisonError::into_inner);
        state.is_urgent = false;
        state.waiting_bytes += std::mem::take(&mut state.news_bytes);
        std::mem::take(&mut state.news)
    }

    /// Slots that wait behind a slow row go back to the front of the queue, for other workers.
    fn take_back_stuck_slots(&self) {
        for hand in &self.hands {
            let state = lock(&self.state);
            let (hand, since) = &mut *lock(hand);
            if !hand.is_empty() && since.is_some_and(|since| since.elapsed() > TICK) {
                self.put_back(state, hand);
            }
        }
    }

    /// Leaves `slot` and the rest of the worker's hand to other workers.
    pub fn give_back(&self, worker: usize, slot: Slot) {
        let state = lock(&self.state);
        let hand = &mut lock(&self.hands[worker]).0;
        hand.push_front(slot);
        self.put_back(state, hand);
    }

    fn put_back(&self, mut state: MutexGuard<State>, hand: &mut VecDeque<Slot>) {
        let count = hand.len();
        for slot in hand.drain(..).rev() {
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
