//! A worker's loop: take some items, turn them into spans, and help others when there are none.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use wintable_base::Result;

use super::Settings;
use super::queue::{Queue, Slot, Work};
use super::read_ahead::Examiner;
use super::span::{Span, append_blocks};
use crate::table::{AnyItem, Plan, RowCells, RowOutcome};

/// A worker takes about this much work at once: enough to hide the queue's lock.
const PORTION_TIME: Duration = Duration::from_millis(1);
const MAX_PORTION: usize = 4096;
const MAX_SPARE_TEXT: usize = 1 << 17;
/// A worker keeps a lot that it has opened, unless that is the work of more portions than this.
const PORTIONS_IN_A_LOT: usize = 4;

struct Worker<'a> {
    plan: &'a Plan,
    queue: &'a Queue,
    settings: &'a Settings,
    row: RowCells,
    span: Span,
    /// The [`Slot::stretch`] of the span's items.
    stretch: u64,
    /// The span's text so far. The span gets a copy of just the right size.
    text: Vec<u8>,
    solved: Vec<Span>,
    finished_items: Vec<AnyItem>,
}

pub(super) fn work(index: usize, plan: &Plan, queue: &Queue, settings: &Settings) {
    let mut worker = Worker {
        plan,
        queue,
        settings,
        row: RowCells::default(),
        span: Span::at(0),
        stretch: 0,
        text: Vec::new(),
        solved: Vec::new(),
        finished_items: Vec::new(),
    };
    if let Err(error) = worker.run(index) {
        queue.fail(error);
    }
}

impl Worker<'_> {
    fn run(&mut self, index: usize) -> Result<()> {
        let (queue, mut wanted, mut opened) = (self.queue, 1, VecDeque::new());
        while !queue.workers.is_dismissed() {
            let seen = queue.workers.wakeups();
            let count = match queue.exchange(index, &mut self.solved, &mut self.finished_items, wanted) {
                Work::Slots(count) => count,
                Work::Lot(lot) => {
                    let (start, findings) = (lot.start, lot.open(self.settings, &mut opened));
                    let count = opened.len();
                    let keeps = (1..=PORTIONS_IN_A_LOT * (wanted - 1)).contains(&count);
                    queue.opened(index, start, findings, &mut opened, keeps);
                    if keeps { count } else { continue }
                }
                Work::Examine(lot) => {
                    lot.examine(Examiner { plan: self.plan, queue, settings: self.settings });
                    continue;
                }
                Work::Chore(chore) => {
                    chore();
                    continue;
                }
                Work::Nothing if index >= queue.workers.threads() => break,
                Work::Nothing => {
                    queue.workers.help_until_woken(seen);
                    continue;
                }
            };
            let started = Instant::now();
            while let Some(mut slot) = queue.next_slot(index) {
                if slot.item.as_mut().is_some_and(|item| item.is_large()) {
                    let Settings { budget, console, .. } = self.settings;
                    budget.limit_threads_for_large_items(&queue.workers, &console.notices());
                    if index >= queue.workers.threads() {
                        queue.give_back(index, slot);
                        break;
                    }
                }
                self.solve(slot)?;
            }
            self.start_span(0);
            let fitting = count as f64 * PORTION_TIME.div_duration_f64(started.elapsed());
            wanted = (fitting as usize).clamp(1, MAX_PORTION.min(2 * wanted));
        }
        Ok(())
    }

    fn solve(
        &mut self,
        Slot { place, stretch, block, digest, item, is_from_feeder, .. }: Slot,
    ) -> Result<()> {
        let index = place.index;
        let outcome = item.map(|mut item| {
            let context = self.queue.workers.context(self.settings.timeout);
            let outcome = self.plan.fill(place.id, &mut *item, &context, &mut self.row);
            // The feeder frees its finished items later, but no budget counts them. So one that holds much
            // memory is freed at once.
            if is_from_feeder && item.heap_bytes() <= size_of_val(&*item) {
                self.finished_items.push(item);
            }
            outcome
        });
        let outcome = outcome.transpose()?;
        let is_unknown = outcome == Some(RowOutcome::Unknown);
        if is_unknown && self.queue.workers.is_dismissed() {
            // The run is ending; this row did not get its time.
            return Ok(());
        }
        let follows = index == self.span.end && stretch == self.stretch;
        // An unknown row has a span to itself, so that it alone can be solved again.
        if is_unknown || !follows || self.span.timed_out.is_some() {
            self.start_span(index);
            self.stretch = stretch;
        }
        let span = &mut self.span;
        span.end += 1;
        span.digest = span.digest.wrapping_add(digest);
        span.may_be_last = self.settings.first.is_some() && outcome != Some(RowOutcome::Dropped);
        span.timed_out = self.settings.timeout.filter(|_| is_unknown);
        match outcome {
            None => span.skipped += 1,
            Some(RowOutcome::Dropped) => {}
            Some(_) if self.plan.is_summary() => {
                span.rows += 1;
                self.plan.count(&self.row, &mut span.tallies);
            }
            Some(_) => {
                span.rows += 1;
                append_blocks(&mut span.blocks, block.map(|block| (block, 1)).as_slice());
                self.plan.layout.append_row(&mut self.text, self.plan.shown_cells(&self.row));
            }
        }
        // If the table ends with this row, it must not wait for a hard one after it.
        if self.span.may_be_last {
            self.start_span(index + 1);
            self.queue.deliver(&mut self.solved);
        }
        Ok(())
    }

    /// Ends the present span.
    fn start_span(&mut self, index: u64) {
        let span = std::mem::replace(&mut self.span, Span::at(index));
        if span.len() > 0 {
            self.solved.push(Span { text: self.text.clone().into(), ..span });
            self.text.clear();
            self.text.shrink_to(MAX_SPARE_TEXT);
        }
    }
}
