//! Tables, studies and reports. They take the command's own words, so the two can never differ.

use std::ffi::OsString;
use std::path::Path;

use super::resources::with_deep_stack;
use crate::batch::Totals;
use crate::cli::library;
use crate::error::Result;

/// What a finished table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableOutcome {
    /// The rows of the file.
    pub rows: u64,
    /// The graphs or positions that ran out of time.
    pub unknown: u64,
    /// The bad inputs that `--skip-invalid` passed over.
    pub skipped: u64,
}

/// What a finished study holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StudyOutcome {
    /// Each table, by the name of its file.
    pub tables: Vec<(String, TableOutcome)>,
    /// A sentence on each claim that no row contradicts.
    pub upheld: Vec<String>,
    /// A sentence on each other claim, with its counterexample.
    pub contradicted: Vec<String>,
}

impl TableOutcome {
    fn of(Totals { rows, unknown, skipped, .. }: Totals) -> Self {
        Self { rows, unknown, skipped }
    }
}

/// Solves a table on all cores, and writes it to `file` as the command with these `words` would.
///
/// Like the command, it resumes where an earlier try stopped. It prints nothing and handles no signal.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let file = folder.path().join("cycles.csv");
/// let table = wintable::write_table(["col", "table", "cycle", "--n", "3..12"], &file)?;
/// assert_eq!((table.rows, table.unknown), (10, 0));
/// # Ok::<(), wintable::Error>(())
/// ```
pub fn write_table(
    words: impl IntoIterator<Item = impl Into<OsString>>,
    file: impl AsRef<Path>,
) -> Result<TableOutcome> {
    let words = words.into_iter().map(Into::into).chain([flag("--output=", file.as_ref())]).collect();
    with_deep_stack(|| library::table(words).map(TableOutcome::of))
}

/// Solves a study, or with `None` the built-in one, and writes its tables into `folder`.
pub fn run_study(study: Option<&Path>, folder: impl AsRef<Path>) -> Result<StudyOutcome> {
    let words = ["run".into(), flag("--out=", folder.as_ref()), "--".into()];
    let words = words.into_iter().chain(study.map(OsString::from)).collect();
    with_deep_stack(|| {
        let outcome = library::study(words)?;
        let sentences = |contradicted| {
            let verdicts =
                outcome.verdicts.iter().filter(|verdict| verdict.is_contradicted() == contradicted);
            verdicts.map(ToString::to_string).collect()
        };
        let (upheld, contradicted) = (sentences(false), sentences(true));
        let tables =
            outcome.tables.into_iter().map(|(name, totals)| (name, TableOutcome::of(totals))).collect();
        Ok(StudyOutcome { tables, upheld, contradicted })
    })
}

/// Does what `wintable report` does with the tables in `folder`, and returns the main findings.
///
/// The findings are sentences for people; their wording may change.
pub fn write_report(folder: impl AsRef<Path>) -> Result<Vec<String>> {
    crate::report::write(folder.as_ref())
}

fn flag(name: &str, path: &Path) -> OsString {
    [name.as_ref(), path.as_os_str()].into_iter().collect()
}
