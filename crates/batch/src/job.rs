//! One table from start to end: its threads, its saved work, its file and its manifest.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use wintable_base::checkpoint::Resumable;
use wintable_base::feed::{Feed, Piece};
use wintable_base::workers::OnDrop;
use wintable_base::{Error, ErrorKind, Result, workers};
use wintable_store::{
    Column, Footprint, Helpers, Identity, Layout, Manifest, Order, Output, RequestRecord, Shard, Subject,
    Target, WorkFolder, has_a_pipe,
};

use super::destination::{Destination, finish_draft};
use super::progress::Progress;
use super::queue::Queue;
use super::saved_work::SavedWork;
use super::span::Span;
use super::writer::Writer;
use super::{Budget, Console, Interrupt, PipeEndDelay, Replacing, feeder, worker};
use crate::table::{AnyItem, AnyTable, Plan, RowCounter, Selection, Sharding};

/// How to run a table, and where it goes.
#[derive(Clone, Debug)]
pub struct Settings {
    pub request: RequestRecord,
    pub subject: Subject,
    pub target: Target,
    pub budget: Budget,
    pub timeout: Option<Duration>,
    pub shard: Option<Shard>,
    pub first: Option<u64>,
    pub skip_invalid: bool,
    pub replacing: Replacing,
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
    finish_side_files: Box<dyn FnOnce() -> Result<()>>,
}

type Run = dyn FnOnce(Settings, Option<(&mut SavedWork, Vec<Span>)>, Output) -> Result<Solved>;

/// A table whose rows are all written to a draft, which has not yet replaced the old file.
struct Solved {
    output: Output,
    /// Complete but for the checksum.
    manifest: Manifest,
    /// Whether the input had no item, or only bad ones.
    had_no_input: bool,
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
        // With `--first`, it is a matter of chance how many items the notes would cover.
        let notes = table.notes.take().filter(|_| !selection.summary && settings.first.is_none());
        let solvers = table.solvers.clone();
        let finish_side_files = table.finish_side_files.take().unwrap_or(Box::new(|| Ok(())));
        let (plan, items) = Plan::new(table, selection)?;
        let pipe_delay = PipeEndDelay::start(&files.inputs, &settings.target);
        let items = Feed::new(items.into_pieces().chain(std::iter::from_fn(move || -> Option<Piece<_>> {
            pipe_delay.wait();
            None
        })));
        let count = count.map(|count| count.div_ceil(settings.shard.map_or(1, |shard| shard.count)));
        let (header, row_counter) = (plan.header(), plan.row_counter());
        let reads_a_pipe = has_a_pipe(&files.inputs);
        let run = Box::new(move |settings, work: Option<(&mut SavedWork, _)>, output| {
            let mut solved = solve(plan, items, reads_a_pipe, count, settings, work, output)?;
            solved.manifest.notes = notes.map(|notes| notes());
            Ok(solved)
        });
        Ok(Self { settings, header, files, row_counter, solvers, run, finish_side_files })
    }

    pub fn identity(&self) -> Result<Identity> {
        Identity::new(&self.settings.request, self.settings.shard, &self.files.inputs)
    }

    /// Whether the input can only be known by reading it again.
    pub fn reads_a_pipe(&self) -> bool {
        has_a_pipe(&self.files.inputs)
    }

    /// Refuses, without any work, to replace a file that holds more than this table could.
    pub fn check_destination(&self) -> Result<()> {
        let Settings { request, shard, .. } = &self.settings;
        self.settings.destination().map_or(Ok(()), |destination| destination.check(request, *shard))
    }

    pub fn run(self) -> Result<Totals> {
        let settings = self.settings.clone();
        let (totals, had_no_input) = match settings.destination() {
            Some(destination) => self.run_into(&destination),
            None => self.run_as_stream(),
        }?;
        if had_no_input && totals.skipped == 0 {
            settings.console.tell("the input is empty, so the table has no rows");
        }
        Ok(totals)
    }

    fn run_as_stream(self) -> Result<(Totals, bool)> {
        let output = Output::create(self.settings.target.clone())?;
        let output = if self.files.side_files.is_empty() { output } else { output.ignoring_closed_pipe() };
        let Solved { output, manifest, had_no_input } = (self.run)(self.settings, None, output)?;
        output.finish()?;
        (self.finish_side_files)().map(|()| (Totals::of(&manifest), had_no_input))
    }

    fn run_into(self, destination: &Destination) -> Result<(Totals, bool)> {
        let (identity, reads_a_pipe) = (self.identity()?, self.reads_a_pipe());
        self.check_destination()?;
        let folder = WorkFolder::open(destination.path)?;
        let _signals = self.settings.interrupt.defer();
        destination.repair(&folder)?;
        let (mut work, saved) =
            SavedWork::open(&folder, identity, &self.settings, self.solvers, self.row_counter.is_some())?;
        let (had_work, mut is_refused) = (work.is_any(), false);
        let write = || {
            let output =
                Output::with_draft(self.settings.target.clone(), Some(folder.file(WorkFolder::DRAFT)))?;
            let Solved { output, manifest, had_no_input } =
                (self.run)(self.settings, Some((&mut work, saved)), output)?;
            let (new, manifest) = finish_draft(output, manifest)?;
            let is_whole = match () {
                _ if had_no_input => destination.refuse_empty_input(had_work),
                _ if reads_a_pipe => destination.refuse_cut_input(&new, &manifest),
                _ => Ok(()),
            };
            is_whole.inspect_err(|_| is_refused = true)?;
            (self.finish_side_files)()?;
            destination.fill(&folder, new, manifest).map(|totals| (totals, had_no_input))
        };
        let result = write();
        // Unknown rows keep the saved work, so that the next try solves only them.
        let is_finished = result.as_ref().is_ok_and(|(totals, _)| totals.unknown == 0);
        if is_finished || !work.is_any() || (is_refused && !had_work) {
            drop(work);
            folder.remove(&WorkFolder::FILES);
        }
        result
    }
}

impl Settings {
    pub(crate) fn tell_skipped(&self, error: &Error) {
        self.console.tell(format_args!("skipped: {error}"));
    }

    pub(crate) fn destination(&self) -> Option<Destination<'_>> {
        self.target.file().map(|path| Destination { path, replacing: self.replacing, console: &self.console })
    }
}

fn solve(
    plan: Plan,
    items: Feed<AnyItem>,
    reads_a_pipe: bool,
    count: Option<u64>,
    settings: Settings,
    work: Option<(&mut SavedWork, Vec<Span>)>,
    output: Output,
) -> Result<Solved> {
    let (work, saved) = work.map_or((None, Vec::new()), |(work, saved)| (Some(work), saved));
    let output = output.for_table(plan.layout, &plan.header())?;
    let name = settings.target.file().and_then(Path::file_name);
    let label = name.map_or(settings.request.command.clone(), |name| name.display().to_string());
    let resumed = saved.iter().map(Span::len).sum();
    let progress = Progress::new(&label, count, resumed, settings.console.clone());
    let queue = Queue::new(&settings.budget, plan.layout == Layout::Lines);
    let shared = Arc::new((plan, queue, settings));
    let (plan, queue, settings) = &*shared;
    let _close = OnDrop(|| queue.close());

    // The channel closes when the last worker has ended.
    let (workers, (alive, ended)) = (Arc::clone(&shared), mpsc::channel::<()>());
    workers::spawn_on_each(settings.budget.threads, move |index| {
        let ((plan, queue, settings), _alive) = (&*workers, &alive);
        fail_on_panic(queue, || worker::work(index, plan, queue, settings))
    })?;

    // The feeder is never joined, since it may wait for ever on a pipe.
    let feeders = Arc::clone(&shared);
    let feed = move || {
        let (plan, queue, settings) = &*feeders;
        fail_on_panic(queue, || feeder::feed(items, reads_a_pipe, saved, plan, queue, settings));
    };
    let feeder = std::thread::Builder::new().stack_size(workers::STACK_BYTES).spawn(feed);
    feeder.map_err(|cause| Error::failure(format!("cannot start a thread: {cause}")))?;

    let poster = Arc::clone(&shared);
    let helpers = Helpers {
        post: Box::new(move |chore| poster.1.post(chore)),
        most_tasks: settings.budget.open_blocks(),
    };
    let output = output.helped_by(helpers, settings.budget.backlog());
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
    let had_no_input = input.as_ref().is_some_and(|input| input.items == 0) || writer.has_only_skipped();
    let Totals { rows, unknown, skipped } = writer.totals;
    let order = match &plan.sharding {
        Sharding::Blocks => Order::Blocks(writer.blocks),
        Sharding::Singly => Order::SortedBy(vec!["id".to_owned()]),
        Sharding::ByKey { sorted_by, .. } => {
            Order::SortedBy(sorted_by.iter().map(|name| name.to_string()).collect())
        }
    };
    let manifest = Manifest {
        format_version: Manifest::FORMAT_VERSION,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        subject: settings.subject.clone(),
        command: settings.request.command_line(),
        request: settings.request.clone(),
        shard: settings.shard,
        input: input.filter(|_| settings.first.is_none()),
        rows,
        unknown,
        skipped,
        checksum: Default::default(),
        layout: plan.layout,
        columns: plan.header(),
        summary: plan.summary_layout(),
        order: (settings.shard.is_some() && !plan.is_summary()).then_some(order),
        added: Vec::new(),
        notes: None,
        claims: Vec::new(),
    };
    Ok(Solved { output: writer.output, manifest, had_no_input })
}

/// A fault in one thread must end the run with its work saved, not leave the writer waiting.
fn fail_on_panic(queue: &Queue, task: impl FnOnce()) {
    if catch_unwind(AssertUnwindSafe(task)).is_err() {
        queue.fail(Error::failure("an internal fault stopped the run; please report it"));
    }
}
