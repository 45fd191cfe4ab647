//! The rows that ran out of time in an earlier run: when they are tried again, and what they keep.
//!
//! A run that has been through all its items gives each of them another try, whatever the timeout. One that
//! was stopped first finishes its own pass, or requeued jobs would try the same first rows for ever.

use std::path::Path;
use std::time::Duration;

use rustc_hash::FxHashMap;
use wintable_base::Result;
use wintable_store::{Layout, WorkFolder, migrations};

use crate::journal::Journal;
use crate::known_answers::RowShape;
use crate::span::Span;

/// The time that a row is said to have had while it waits for its next try.
const DUE: Option<Duration> = Some(Duration::ZERO);

/// By their places: the digest of each item, and where the journal has its row so far.
pub(super) struct Retries(FxHashMap<u64, (u64, u64)>);

impl Retries {
    /// Takes the rows that this run is to solve again out of the `saved` ones.
    pub fn take_from(
        saved: &mut Vec<Span>,
        journal: &mut Journal,
        timeout: Option<Duration>,
        (folder, table): (&WorkFolder, &Path),
    ) -> Result<Self> {
        let mark = folder.file(WorkFolder::MANIFEST);
        let has_begun_retries = saved.iter().any(|span| span.timed_out == DUE);
        if mark.exists() || (!has_begun_retries && migrations::work_has_written_its_table(table)) {
            for span in saved.iter_mut().filter(|span| span.timed_out.is_some()) {
                span.timed_out = DUE;
                journal.save_again(span)?;
            }
            // If it stays, rows are only tried once more.
            let _ = std::fs::remove_file(mark);
        }
        let is_due = |span: &mut Span| span.timed_out.is_some_and(|had| timeout.is_none_or(|has| has > had));
        let retried = saved.extract_if(.., is_due);
        Ok(Self(retried.filter_map(|span| Some((span.start, (span.digest, span.stored_at?)))).collect()))
    }

    /// Gives a row that has run out of time again its earlier text, if that knew more.
    pub fn keep_answers(
        &self,
        span: &mut Span,
        journal: &mut Journal,
        (shape, layout): (&RowShape, Layout),
    ) -> Result<()> {
        let earlier = self.0.get(&span.start).filter(|(digest, _)| *digest == span.digest);
        if let (Some(&(_, offset)), Some(_)) = (earlier, span.timed_out) {
            let text = journal.text_at(offset)?;
            if shape.knows_less(&layout.cells(&span.text), &layout.cells(&text)) {
                span.text = text;
            }
        }
        Ok(())
    }
}
