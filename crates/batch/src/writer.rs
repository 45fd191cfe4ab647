//! Takes finished spans in any order, saves them, and writes them in the order of the input.

use std::io::Write;

use wintable_base::{Error, ErrorKind, Result, refuse};
use wintable_store::{InputRecord, Output, Target};

use super::known_answers::RowShape;
use super::progress::Progress;
use super::queue::Queue;
use super::saved_work::SavedWork;
use super::span::{Span, Spans, append_blocks};
use super::{Settings, Totals};
use crate::table::{Plan, Tallies};

pub(super) struct Writer<'a> {
    plan: &'a Plan,
    settings: &'a Settings,
    pub output: Output,
    work: Option<&'a mut SavedWork>,
    /// Whether a row has run out of time in this run.
    has_timed_out: bool,
    waiting: Spans,
    /// The index of the first item that is not yet written.
    next: u64,
    has_header: bool,
    is_verified: bool,
    tallies: Tallies,
    pub totals: Totals,
    pub blocks: Vec<(u64, u64)>,
}

impl<'a> Writer<'a> {
    pub fn new(
        plan: &'a Plan,
        settings: &'a Settings,
        output: Output,
        work: Option<&'a mut SavedWork>,
    ) -> Self {
        Self {
            plan,
            settings,
            output,
            work,
            has_timed_out: false,
            waiting: Spans::default(),
            next: 0,
            has_header: false,
            is_verified: false,
            tallies: Tallies::default(),
            totals: Totals::default(),
            blocks: Vec::new(),
        }
    }

    /// Writes the whole table, and returns the record of its input unless `--first` has cut it short.
    /// However this ends, what was finished is saved.
    pub fn run(&mut self, queue: &Queue, progress: Progress) -> Result<Option<InputRecord>> {
        let result = self.write_rows(queue, progress);
        let Some(SavedWork { journal, checkpoint, .. }) = &mut self.work else {
            queue.close();
            return result;
        };
        let saved = match result.as_ref().map_err(Error::kind) {
            Err(ErrorKind::Input) if !self.is_verified => journal.roll_back(),
            Err(ErrorKind::Input) => journal.save().and_then(|()| journal.release_inputs()),
            _ => journal.save(),
        };
        // Save while the searches still run: once stopped, they may free what they have found.
        let timeout = self.settings.timeout.filter(|_| self.has_timed_out);
        checkpoint.save_at_the_end(result.is_err().then(|| queue.longest_search()), timeout);
        queue.close();
        result.and_then(|input| saved.map(|()| input))
    }

    fn write_rows(&mut self, queue: &Queue, mut progress: Progress) -> Result<Option<InputRecord>> {
        let shape = RowShape::of(&self.plan.header());
        let input = loop {
            let mut updates = queue.collect(self.waiting.bytes());
            self.is_verified |= updates.verified;
            updates.skipped.iter().for_each(|error| self.settings.tell_skipped(error));
            progress.advance(updates.solved.iter().map(Span::len).sum());
            progress.show_search(|| queue.longest_search(), &self.plan.solvers);
            self.has_timed_out |= updates.solved.iter().any(|span| span.timed_out.is_some());
            if let Some(SavedWork { journal, retries, checkpoint }) = &mut self.work {
                for span in &mut updates.solved {
                    retries.keep_answers(span, journal, (&shape, self.plan.layout))?;
                    journal.note(span);
                }
                journal.save_if_due(self.is_verified)?;
                checkpoint.save_if_due(|| queue.longest_search());
            }
            updates.solved.into_iter().chain(updates.saved).for_each(|span| self.waiting.insert(span));
            // Rows that go to the terminal must not run into the progress bar.
            let (settings, has_rows) = (self.settings, self.waiting.starts_at(self.next));
            match settings.target {
                Target::File(_) => self.write_ready_spans(),
                _ if has_rows => settings.console.without_bar(|| self.write_ready_spans()),
                _ => Ok(()),
            }?;
            // Tested last, because Ctrl-C also ends the program that feeds our pipe.
            self.settings.interrupt.check()?;
            if let Some(failure) = updates.failure {
                return Err(failure);
            } else if self.has_enough() {
                break None;
            } else if let Some((_, input)) = updates.end.filter(|(items, _)| *items == self.next) {
                break Some(input?);
            }
        };
        drop(progress);
        self.write_header_and_summary()?;
        self.output.end_text()?;
        Ok(input)
    }

    /// Whether every item was a bad one, and there were some.
    pub fn has_only_skipped(&self) -> bool {
        self.next > 0 && self.totals.skipped == self.next
    }

    fn has_enough(&self) -> bool {
        self.settings.first.is_some_and(|first| self.totals.rows >= first)
    }

    fn write_ready_spans(&mut self) -> Result<()> {
        while !self.has_enough()
            && let Some(mut span) = self.waiting.take(self.next)
        {
            self.settings.interrupt.check()?;
            if let (Some(work), Some(offset)) = (&mut self.work, span.stored_at) {
                span.text = work.journal.text_at(offset)?;
            }
            self.next = span.end;
            self.totals.skipped += span.skipped;
            self.totals.unknown += u64::from(span.timed_out.is_some());
            self.tallies.absorb(&span.tallies);
            if !span.text.is_empty() {
                self.write_header_and_summary()?;
                self.totals.rows += span.rows;
                append_blocks(&mut self.blocks, &span.blocks);
                self.output.put_rope(span.text)?;
            }
        }
        if self.tallies.bytes() > self.settings.budget.summary() {
            refuse!("the summary has too many groups to fit: raise --memory, or group by fewer columns");
        }
        self.output.flush().map_err(|cause| self.output.error(cause))
    }

    /// The header waits for the first row, so that a refused input prints nothing at all.
    fn write_header_and_summary(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.has_header, true) {
            return Ok(());
        }
        let header = self.plan.header();
        let keys = &header[..self.plan.summary_layout().map_or(0, |shape| shape.keys)];
        let rows = self.tallies.rows(keys, self.plan.derived()).inspect(|_| self.totals.rows += 1);
        self.plan.layout.write(&mut self.output, &header, rows.map(Ok))
    }
}
