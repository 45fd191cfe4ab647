//! Decides which rows that ran out of time in an earlier run are solved again.
//!
//! A row is tried again if the timeout is now longer, or if the earlier run got through all its items. After a
//! run that was stopped, the next first finishes the other items. Otherwise a job that a cluster stops and
//! requeues would spend each of its turns on the same hard rows.

use std::path::Path;
use std::time::Duration;

use rustc_hash::FxHashMap;
use wintable_base::Result;
use wintable_store::{Layout, WorkFolder, migrations};

use crate::journal::Journal;
use crate::known_answers::RowShape;
use crate::span::Span;

/// Saved as a row's timeout to mark it for another try, since every timeout is longer.
const DUE: Option<Duration> = Some(Duration::ZERO);

/// The rows that are tried again, by the item's index: its digest, and the offset of its earlier row in the
/// journal.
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
            // If the file cannot be removed, the rows merely get another try.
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
            if shape.knows_less(&layout.cells(&span.text.to_vec()), &layout.cells(&text.to_vec())) {
                span.text = text;
            }
        }
        Ok(())
    }
}
