//! One table from start to end: its threads, its saved work, its file and its manifest.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use indicatif::HumanCount;

use super::journal::{self, Journal};
use super::progress::Progress;
use super::queue::Queue;
use super::span::Span;
use super::work_folder::has_a_pipe;
use super::writer::Writer;
use super::{Budget, Identity, Shard, WorkFolder, feeder, interrupt, worker};
use crate::crew::{self, OnDrop};
use crate::error::{Error, ErrorKind, Result};
use crate::notice::notice;
use crate::table::{
    Column, Deal, Item, Items, Layout, Manifest, Order, Output, Plan, Request, Selection, Table, Target,
};

/// How to run a table, and where it goes.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub request: Request,
    pub target: Target,
    pub budget: Budget,
    pub timeout: Option<Duration>,
    pub shard: Option<Shard>,
    pub first: Option<u64>,
    pub skip_invalid: bool,
    pub restart: bool,
}

/// What a finished table holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub rows: u64,
    pub unknown: u64,
    pub skipped: u64,
}

impl Totals {
    pub fn of(manifest: &Manifest) -> Self {
        Self { rows: manifest.rows, unknown: manifest.unknown, skipped: manifest.skipped }
    }
}

/// A checked request of any game that has not begun.
pub(crate) struct Job {
    pub settings: Settings,
    pub header: Vec<Column>,
    files: Vec<PathBuf>,
    run: Box<Run>,
}

type Run = dyn FnOnce(Settings, Option<(&mut Journal, Vec<Span>)>, Output) -> Result<Manifest>;

impl Job {
    pub fn new<I: Item>(mut table: Table<I>, selection: &Selection, settings: Settings) -> Result<Self> {
        let (files, count) = (std::mem::take(&mut table.files), table.count.filter(|_| !selection.unique));
        settings.target.refuse_to_replace(&files)?;
        let (plan, items) = Plan::new(table, selection)?;
        let grace = interrupt::Grace::start(&files, &settings.target);
        let items = Box::new(items.chain(std::iter::from_fn(move || {
            grace.wait();
            None
        })));
        let count = count.map(|count| count.div_ceil(settings.shard.map_or(1, |shard| shard.count)));
        let header = plan.header();
        let run = Box::new(move |settings, journal: Option<(&mut Journal, _)>, output| {
            solve(plan, items, count, settings, journal, output)
        });
        Ok(Self { settings, header, files, run })
    }

    pub fn identity(&self) -> Result<Identity> {
        Identity::new(&self.settings.request, self.settings.shard, &self.files)
    }

    /// Whether the input can only be known by reading it again.
    pub fn reads_a_pipe(&self) -> bool {
        has_a_pipe(&self.files)
    }

    pub fn run(self) -> Result<Totals> {
        let target = self.settings.target.clone();
        let Some(path) = target.file() else {
            return (self.run)(self.settings, None, Output::create(target)?)
                .map(|manifest| Totals::of(&manifest));
        };
        let identity = self.identity()?;
        let folder = WorkFolder::open(path)?;
        let _signals = interrupt::defer();
        let Settings { timeout, restart, ref request, .. } = self.settings;
        let is_summary = request.options.contains_key("summary");
        let (mut journal, saved) = Journal::open(&folder, identity, is_summary, timeout, restart)?;
        if journal.has_work() {
            let rows = HumanCount(saved.iter().map(Span::len).sum());
            notice!("resuming {}: {rows} rows are already done", path.display());
        }
        let result = Output::with_draft(target.clone(), Some(folder.file(journal::DRAFT_NAME)))
            .and_then(|output| (self.run)(self.settings, Some((&mut journal, saved)), output))
            .and_then(|manifest| manifest.write(path).map(|()| Totals::of(&manifest)));
        // Unknown rows keep the saved work, so that a longer timeout solves only them.
        if !journal.has_work() || result.as_ref().is_ok_and(|totals| totals.unknown == 0) {
            drop(journal);
            folder.remove(&journal::FILE_NAMES);
        }
        result
    }
}

fn solve<I: Item>(
    plan: Plan<I>,
    items: Items<I>,
    count: Option<u64>,
    settings: Settings,
    journal: Option<(&mut Journal, Vec<Span>)>,
    output: Output,
) -> Result<Manifest> {
    let (journal, saved) = journal.map_or((None, Vec::new()), |(journal, saved)| (Some(journal), saved));
    let name = settings.target.file().and_then(Path::file_name);
    let label = name.map_or(settings.request.command.clone(), |name| name.display().to_string());
    let progress = Progress::new(&label, count, saved.iter().map(Span::len).sum());
    let queue = Queue::new(&settings.budget, plan.layout == Layout::Lines);
    let pool = crew::pool(settings.budget.threads)?;
    let shared = Arc::new((plan, queue, settings));

    // The feeder is never joined, since it may wait for ever on a pipe.
    let feeders = Arc::clone(&shared);
    let feed = move || {
        let (plan, queue, settings) = &*feeders;
        fail_on_panic(queue, || feeder::feed(items, saved, plan, queue, settings));
    };
    let feeder = std::thread::Builder::new().stack_size(crew::STACK_BYTES).spawn(feed);
    feeder.map_err(|cause| Error::failure(format!("cannot start a thread: {cause}")))?;

    let (plan, queue, settings) = &*shared;
    let mut writer = Writer::new(plan, settings, output, journal);
    let input = pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, thread| {
            fail_on_panic(queue, || worker::work(thread.index(), plan, queue, settings))
        });
        let _close = OnDrop(|| queue.close());
        writer.run(queue, progress)
    });
    if input.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {
        // The process is about to end, and freeing a large memo takes seconds.
        std::mem::forget(Arc::clone(&shared));
    }
    let input = input?;
    let Totals { rows, unknown, skipped } = writer.totals;
    let order = match &plan.deal {
        Deal::Blocks => Order::Blocks(writer.blocks),
        Deal::Singly => Order::SortedBy(vec!["id".to_owned()]),
        Deal::ByTurn { sorted_by, .. } => {
            Order::SortedBy(sorted_by.iter().map(|name| name.to_string()).collect())
        }
    };
    Ok(Manifest {
        format_version: Manifest::FORMAT_VERSION,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        command: settings.request.command_line(),
        request: settings.request.clone(),
        shard: settings.shard,
        input,
        rows,
        unknown,
        skipped,
        checksum: writer.output.finish()?.unwrap_or_default(),
        layout: plan.layout,
        columns: plan.header(),
        summary: plan.summary_shape(),
        order: (settings.shard.is_some() && !plan.is_summary()).then_some(order),
        added: Vec::new(),
    })
}

/// A fault in one thread must end the run with its work saved, not leave the writer waiting.
fn fail_on_panic<I: Item>(queue: &Queue<I>, task: impl FnOnce()) {
    if catch_unwind(AssertUnwindSafe(task)).is_err() {
        queue.fail(Error::failure("an internal fault stopped the run; please report it"));
    }
}
