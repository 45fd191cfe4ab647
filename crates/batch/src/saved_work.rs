//! Where a table that goes to a file keeps its finished rows, and its searches inside the others.

use std::sync::Arc;

use indicatif::HumanCount;
use wintable_base::Result;
use wintable_base::checkpoint::Resumable;
use wintable_store::{Identity, WorkFolder};

use crate::Settings;
use crate::checkpoint::Checkpoint;
use crate::journal::Journal;
use crate::retries::Retries;
use crate::span::Span;

pub(super) struct SavedWork {
    pub journal: Journal,
    pub retries: Retries,
    pub checkpoint: Checkpoint,
}

impl SavedWork {
    /// Also returns the spans that need not be solved again.
    pub fn open(
        folder: &WorkFolder,
        identity: Identity,
        settings: &Settings,
        solvers: Vec<Arc<dyn Resumable>>,
        is_summary: bool,
    ) -> Result<(Self, Vec<Span>)> {
        let Settings { timeout, replacing, budget, console, target, .. } = settings;
        let (asked, table) = ((identity, replacing.normalise), target.path());
        let (mut journal, mut saved) = Journal::open(folder, asked.clone(), is_summary, replacing.restart)?;
        let retries = Retries::take_from(&mut saved, &mut journal, *timeout, (folder, table))?;
        if journal.has_work() {
            let rows = HumanCount(saved.iter().map(Span::len).sum());
            console.tell(format_args!("resuming {}: {rows} rows are already done", table.display()));
        }
        if replacing.restart {
            Checkpoint::discard(folder);
        }
        let most_bytes = budget.checkpoint() / solvers.len().max(1);
        let checkpoint = Checkpoint::open(folder, asked, solvers, most_bytes, console);
        Ok((Self { journal, retries, checkpoint }, saved))
    }

    pub fn is_any(&self) -> bool {
        self.journal.has_work() || self.checkpoint.has_work()
    }
}
