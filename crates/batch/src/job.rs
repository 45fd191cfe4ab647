//! One table from start to end: its threads, its saved work, its file and its manifest.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use indicatif::HumanCount;
use wintable_base::checkpoint::Resumable;
use wintable_base::workers::OnDrop;
use wintable_base::{Error, ErrorKind, Result, workers};
use wintable_store::has_a_pipe;

use super::checkpoint::Checkpoint;
use super::journal::Journal;
use super::progress::Progress;
use super::queue::Queue;
use super::span::Span;
use super::writer::Writer;
use super::{Budget, Console, Footprint, Grace, Identity, Interrupt, WorkFolder, feeder, worker};
use crate::table::{
    AnyItem, AnyTable, Column, Dealing, Items, Layout, Manifest, Meaning, Order, Output, Plan, RequestRecord,
    RowCounter, Selection, Shard, Subject, Target,
};

/// How to run a table, and where it goes.
#[derive(Clone, Debug)]
pub struct Settings {
    pub request: RequestRecord,
    pub meaning: Meaning,
    pub subject: Subject,
    pub target: Target,
    pub budget: Budget,
    pub timeout: Option<Duration>,
    pub shard: Option<Shard>,
    pub first: Option<u64>,
    pub skip_invalid: bool,
    pub restart: bool,
    pub console: Console,
    pub interrupt: Interrupt,
}

/// What a finished table holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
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
pub struct Job {
    pub settings: Settings,
    pub header: Vec<Column>,
    pub files: Footprint,
    /// Present for a summary.
    pub(crate) row_counter: Option<RowCounter>,
    solvers: Vec<Arc<dyn Resumable>>,
    run: Box<Run>,
}

type Run = dyn FnOnce(Settings, Option<(&mut SavedWork, Vec<Span>)>, Output) -> Result<Manifest>;

/// Where a table that goes to a file keeps its finished rows, and its searches inside the others.
pub(super) struct SavedWork {
    pub journal: Journal,
    pub checkpoint: Checkpoint,
}

impl Job {
    pub fn new(mut table: AnyTable, selection: &Selection, settings: Settings) -> Result<Self> {
        let files = Footprint {
            inputs: std::mem::take(&mut table.files),
            tables: vec![settings.target.clone()],
            side_files: std::mem::take(&mut table.side_files),
        };
        files.check()?;
        let count = table.count.filter(|_| !selection.unique);
        // With `first`, how far the items were read is a matter of chance.
        let notes = table.notes.take().filter(|_| !selection.summary && settings.first.is_none());
        let solvers = table.solvers.clone();
        let (plan, items) = Plan::new(table, selection)?;
        let grace = Grace::start(&files.inputs, &settings.target);
        let items = Box::new(items.chain(std::iter::from_fn(move || {
            grace.wait();
            None
        })));
        let count = count.map(|count| count.div_ceil(settings.shard.map_or(1, |shard| shard.count)));
        let (header, row_counter) = (plan.header(), plan.row_counter());
        let run = Box::new(move |settings, work: Option<(&mut SavedWork, _)>, output| {
            let manifest = solve(plan, items, count, settings, work, output)?;
            Ok(Manifest { notes: notes.map(|notes| notes()), ..manifest })
        });
        Ok(Self { settings, header, files, row_counter, solvers, run })
    }

    pub fn identity(&self) -> Result<Identity> {
        Identity::new(&self.settings.request, self.settings.shard, &self.files.inputs)
    }

    /// Whether the input can only be known by reading it again.
    pub fn reads_a_pipe(&self) -> bool {
        has_a_pipe(&self.files.inputs)
    }

    pub fn run(self) -> Result<Totals> {
        let target = self.settings.target.clone();
        let Some(path) = target.file() else {
            return (self.run)(self.settings, None, Output::create(target)?)
                .map(|manifest| Totals::of(&manifest));
        };
        let identity = self.identity()?;
        let folder = WorkFolder::open(path)?;
        let _signals = self.settings.interrupt.defer();
        let Settings { timeout, restart, meaning, .. } = self.settings;
        let is_summary = self.row_counter.is_some();
        let (journal, saved) =
            Journal::open(&folder, (identity.clone(), meaning), is_summary, timeout, restart)?;
        if journal.has_work() {
            let rows = HumanCount(saved.iter().map(Span::len).sum());
            self.settings
                .console
                .tell(format_args!("resuming {}: {rows} rows are already done", path.display()));
        }
        if restart {
            Checkpoint::discard(&folder);
        }
        let most_bytes = self.settings.budget.checkpoint() / self.solvers.len().max(1);
        let checkpoint =
            Checkpoint::open(&folder, (identity, meaning), self.solvers, most_bytes, &self.settings.console);
        let mut work = SavedWork { journal, checkpoint };
        let result = Output::with_draft(target.clone(), Some(folder.file(WorkFolder::DRAFT)))
            .and_then(|output| (self.run)(self.settings, Some((&mut work, saved)), output))
            .and_then(|manifest| manifest.write(path).map(|()| Totals::of(&manifest)));
        // Unknown rows keep the saved work, so that a longer timeout solves only them.
        let has_work = work.journal.has_work() || work.checkpoint.has_work();
        if !has_work || result.as_ref().is_ok_and(|totals| totals.unknown == 0) {
            drop(work);
            folder.remove(&WorkFolder::FILES);
        }
        result
    }
}

fn solve(
    plan: Plan,
    items: Items<AnyItem>,
    count: Option<u64>,
    settings: Settings,
    work: Option<(&mut SavedWork, Vec<Span>)>,
    output: Output,
) -> Result<Manifest> {
    let (work, saved) = work.map_or((None, Vec::new()), |(work, saved)| (Some(work), saved));
    let output = output.for_table(plan.layout, &plan.header())?;
    let name = settings.target.file().and_then(Path::file_name);
    let label = name.map_or(settings.request.command.clone(), |name| name.display().to_string());
    let resumed = saved.iter().map(Span::len).sum();
    let progress = Progress::new(&label, count, resumed, settings.console.clone());
    let queue = Queue::new(&settings.budget, plan.layout == Layout::Lines);
    let pool = workers::pool(settings.budget.threads)?;
    let shared = Arc::new((plan, queue, settings));

    // The feeder is never joined, since it may wait for ever on a pipe.
    let feeders = Arc::clone(&shared);
    let feed = move || {
        let (plan, queue, settings) = &*feeders;
        fail_on_panic(queue, || feeder::feed(items, saved, plan, queue, settings));
    };
    let feeder = std::thread::Builder::new().stack_size(workers::STACK_BYTES).spawn(feed);
    feeder.map_err(|cause| Error::failure(format!("cannot start a thread: {cause}")))?;

    // The channel closes when the last worker has ended.
    let (workers, (alive, ended)) = (Arc::clone(&shared), mpsc::channel::<()>());
    pool.spawn_broadcast(move |thread| {
        let ((plan, queue, settings), _alive) = (&*workers, &alive);
        fail_on_panic(queue, || worker::work(thread.index(), plan, queue, settings))
    });

    let (plan, queue, settings) = &*shared;
    let _close = OnDrop(|| queue.close());
    let mut writer = Writer::new(plan, settings, output, work);
    let input = writer.run(queue, progress);
    let is_interrupted = input.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted);
    if is_interrupted && settings.interrupt.ends_the_process() {
        // The process is about to end. A worker may be drawing a large graph, and freeing a memo takes seconds.
        std::mem::forget(Arc::clone(&shared));
    } else {
        let _ = ended.recv();
    }
    let input = input?;
    let Totals { rows, unknown, skipped } = writer.totals;
    let order = match &plan.deal {
        Dealing::Blocks => Order::Blocks(writer.blocks),
        Dealing::Singly => Order::SortedBy(vec!["id".to_owned()]),
        Dealing::ByTurn { sorted_by, .. } => {
            Order::SortedBy(sorted_by.iter().map(|name| name.to_string()).collect())
        }
    };
    Ok(Manifest {
        format_version: Manifest::FORMAT_VERSION,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        subject: settings.subject.clone(),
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
        summary: plan.summary_layout(),
        order: (settings.shard.is_some() && !plan.is_summary()).then_some(order),
        added: Vec::new(),
        notes: None,
    })
}

/// A fault in one thread must end the run with its work saved, not leave the writer waiting.
fn fail_on_panic(queue: &Queue, task: impl FnOnce()) {
    if catch_unwind(AssertUnwindSafe(task)).is_err() {
        queue.fail(Error::failure("an internal fault stopped the run; please report it"));
    }
}
