//! A worker's loop: take some items, turn them into spans, and help others when there are none.

use std::cell::RefCell;
use std::io::Write;
use std::time::{Duration, Instant};

use wintable_base::{Error, Result};

use super::Settings;
use super::queue::{Queue, Slot};
use super::span::{Span, append_blocks};
use crate::table::{AnyItem, Plan, RowCells, RowOutcome};

/// A worker takes about this much work at once: enough to hide the queue's lock.
const PORTION_TIME: Duration = Duration::from_millis(1);
const MAX_PORTION: usize = 4096;

/// Lets the worker take the text out from under its CSV writer.
struct SharedText<'a>(&'a RefCell<Vec<u8>>);

impl Write for SharedText<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

struct Worker<'a> {
    plan: &'a Plan,
    queue: &'a Queue,
    settings: &'a Settings,
    row: RowCells,
    csv: csv::Writer<SharedText<'a>>,
    span: Span,
    solved: Vec<Span>,
    finished_items: Vec<AnyItem>,
}

pub(super) fn work(index: usize, plan: &Plan, queue: &Queue, settings: &Settings) {
    let text = RefCell::default();
    let csv = plan.layout.writer(SharedText(&text));
    let mut worker = Worker {
        plan,
        queue,
        settings,
        row: RowCells::default(),
        csv,
        span: Span::at(0),
        solved: Vec::new(),
        finished_items: Vec::new(),
    };
    if let Err(error) = worker.run(index) {
        queue.fail(error);
    }
}

impl Worker<'_> {
    fn run(&mut self, index: usize) -> Result<()> {
        let (queue, mut wanted) = (self.queue, 1);
        while !queue.workers.is_dismissed() {
            let seen = queue.workers.wakeups();
            let count = queue.exchange(index, &mut self.solved, &mut self.finished_items, wanted);
            if count == 0 && index >= queue.workers.threads() {
                break;
            } else if count == 0 {
                queue.workers.help_until_woken(seen);
                continue;
            }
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
            self.start_span(0)?;
            let fitting = count as f64 * PORTION_TIME.div_duration_f64(started.elapsed());
            wanted = (fitting as usize).clamp(1, MAX_PORTION.min(2 * wanted));
        }
        Ok(())
    }

    fn solve(&mut self, Slot { index, id, block, digest, item }: Slot) -> Result<()> {
        let outcome = item.map(|mut item| {
            let context = self.queue.workers.context(self.settings.timeout);
            let outcome = self.plan.fill(id, &mut *item, &context, &mut self.row);
            // The feeder frees finished items later, but no budget counts them. So one that holds much memory
            // is freed at once.
            if item.heap_bytes() <= size_of_val(&*item) {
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
        // An unknown row has a span to itself, so that it alone can be solved again.
        if is_unknown || index != self.span.end || self.span.may_be_last || self.span.timed_out.is_some() {
            self.start_span(index)?;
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
                self.csv.write_record(self.plan.shown_cells(&self.row)).map_err(Error::failure)?;
            }
        }
        Ok(())
    }

    /// Ends the present span.
    fn start_span(&mut self, index: u64) -> Result<()> {
        let mut span = std::mem::replace(&mut self.span, Span::at(index));
        if span.len() > 0 {
            self.csv.flush().map_err(Error::failure)?;
            span.text = self.csv.get_ref().0.take();
            self.solved.push(span);
        }
        Ok(())
    }
}
