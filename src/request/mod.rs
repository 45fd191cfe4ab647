//! A table as a typed request, which the command line, a study and the library each build.

mod book_choice;
mod graphs;
mod normalise;
mod options;
mod question;
mod record;
mod resources;
mod start;

use std::path::Path;

use wintable_base::parameters::{self, Given, Parameter, Parameters};
use wintable_base::workers::Limits;
use wintable_base::{Cancellation, Notices, Result, refuse};
use wintable_batch::table::AnyTable;
use wintable_batch::{Budget, Console, Interrupt, Job, Replacing, Settings};
use wintable_store::{RequestRecord, Subject, Target};

pub use self::book_choice::BookChoice;
pub use self::graphs::Graphs;
pub(crate) use self::normalise::normalise;
pub use self::options::{Rows, Running};
pub use self::question::Question;
pub(crate) use self::question::{About, QuestionKind};
pub use self::resources::Resources;
pub use self::start::ColStart;
use crate::TableOutcome;
use crate::library::with_deep_stack;

/// The heading of the parameters that say how a table is run.
const RUNNING: &str = "Running";

/// A table to be solved: a question about each graph or position, the rows that are wanted, and how
/// to run it. It gives the same bytes as the command with the same options.
///
/// ```
/// use wintable::tables::{ColWinners, TableRequest};
/// use wintable::{Family, Resources};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let file = folder.path().join("stars.csv");
/// let mut stars = ColWinners::new(Family::star(4..=9));
/// stars.winning_moves = true;
/// let mut request = TableRequest::new(stars);
/// request.rows.conditions.push("winner=P1".into());
/// request.running.resources = Resources::default().threads(2);
/// assert_eq!(request.write(&file)?.rows, 3);
/// # Ok::<(), wintable::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableRequest {
    /// What the rows are, and what is asked about each.
    pub question: Question,
    /// Which rows are kept, or how they are counted.
    pub rows: Rows,
    /// How it is run.
    pub running: Running,
    /// The command that wrote standard input, for the record.
    piped_from: Option<String>,
}

/// Whoever asks for some work: where they hear how it goes, and how they stop it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Caller {
    pub console: Console,
    pub interrupt: Interrupt,
}

impl Caller {
    pub fn notices(&self) -> Notices {
        self.console.notices()
    }
}

impl TableRequest {
    /// Every row of `question`, on all cores.
    pub fn new(question: impl Into<Question>) -> Self {
        Self {
            question: question.into(),
            rows: Rows::default(),
            running: Running::default(),
            piped_from: None,
        }
    }

    /// Solves the table, and writes it to `file` with its manifest beside it.
    ///
    /// Like the command, it resumes where an earlier try stopped. It prints nothing and handles no signal.
    pub fn write(&self, file: impl AsRef<Path>) -> Result<TableOutcome> {
        self.write_until(file, &Cancellation::new())
    }

    /// [`TableRequest::write`] that another thread can stop. The finished rows are saved.
    pub fn write_until(&self, file: impl AsRef<Path>, cancellation: &Cancellation) -> Result<TableOutcome> {
        let (file, caller) =
            (file.as_ref(), Caller { interrupt: Interrupt::by(cancellation), ..Caller::default() });
        with_deep_stack(|| self.job(Some(file), &Given::new(), &caller)?.run().map(TableOutcome::of))
    }

    /// Checks the request, and solves nothing yet. Its manifest spells the values as they were `given`.
    pub(crate) fn job(&self, output: Option<&Path>, given: &Given, caller: &Caller) -> Result<Job> {
        self.job_recorded_as(record::of(self, given), output, caller)
    }

    pub(crate) fn job_recorded_as(
        &self,
        record: RequestRecord,
        output: Option<&Path>,
        caller: &Caller,
    ) -> Result<Job> {
        parameters::check(&mut self.clone())?;
        self.rows.check()?;
        if let Some(source) = &self.piped_from {
            if !record.reads_standard_input() {
                refuse!("--piped-from says what wrote standard input, which this table does not read");
            } else if source.trim().is_empty() || source.contains(char::is_control) {
                refuse!("--piped-from takes a command on one line, such as 'geng -q 8'");
            }
        }
        let mut question = self.question.clone();
        let question = question.as_kind_mut();
        let mut budget = self.running.resources.budget()?.writing(output);
        if question.reads_files() {
            budget = budget.with_reader();
        }
        if let Some(graphs) = question.graphs_mut() {
            budget = budget.with_large_items();
            graphs.read_within(&budget);
        }
        let family = question.graphs().and_then(Graphs::family);
        let subject = Subject {
            game: question.about().game.to_owned(),
            kind: question.manifest_kind().to_owned(),
            family: family.map(|family| family.about().name.to_owned()),
            seed: question.seed(),
        };
        let settings = Settings {
            request: record,
            subject,
            target: Target::new(output)?,
            budget: if self.rows.has_groups() { budget.with_groups() } else { budget },
            timeout: self.running.resources.timeout,
            shard: self.running.shard,
            first: self.rows.first,
            skip_invalid: self.running.skip_invalid,
            replacing: Replacing { normalise, restart: self.running.restart, is_named: true },
            console: caller.console.clone(),
            interrupt: caller.interrupt.clone(),
        };
        question.job(Setup { rows: &self.rows, settings })
    }
}

impl Parameters for TableRequest {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let question = self.question.as_kind_mut();
        let help = "The command that wrote standard input, for the report to show. It is never run";
        let source = (question.graphs().is_some() || question.reads_files())
            .then(|| Parameter::new(RequestRecord::PIPED_FROM, "COMMAND", &mut self.piped_from, help));
        let own = question.parameters().into_iter().chain(source);
        let (last, first): (Vec<_>, _) = own.partition(|parameter| parameter.heading == Some(RUNNING));
        [first, self.rows.parameters(), self.running.parameters(), last].into_iter().flatten().collect()
    }
}

/// What a question needs of the rest of its request.
pub(crate) struct Setup<'a> {
    pub rows: &'a Rows,
    pub settings: Settings,
}

impl Setup<'_> {
    /// Its `solver()` is the memory that all of the table's solvers may take together.
    pub fn budget(&self) -> Budget {
        self.settings.budget
    }

    pub fn notices(&self) -> Notices {
        self.settings.console.notices()
    }

    /// Changes the manifest's `kind`, for a table that turns out to be about positions once its input is open.
    pub fn set_manifest_kind(&mut self, kind: &str) {
        self.settings.subject.kind = kind.to_owned();
    }

    /// Records a switch that the others imply, as if it had been given.
    pub fn imply(&mut self, switch: &str) {
        self.settings.request.options.insert(switch.to_owned(), Vec::new());
    }

    /// For a search that is needed before a row can begin.
    pub fn limits(&self) -> Limits {
        Limits {
            timeout: self.settings.timeout,
            cancellation: self.settings.interrupt.cancellation().clone(),
        }
    }

    pub fn job(self, table: impl Into<AnyTable>) -> Result<Job> {
        Job::new(table.into(), &self.rows.selection(), self.settings)
    }
}
