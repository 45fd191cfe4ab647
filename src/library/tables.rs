//! Studies and reports, and what a finished table holds.

use std::path::Path;

use wintable_base::Result;
use wintable_batch::Totals;
use wintable_theorem::Theorem;

use super::with_deep_stack;
use crate::request::{Caller, normalise};
use crate::study::StudyRequest;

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
    /// Each theorem, by the name of the file that proves it.
    pub theorems: Vec<(String, Theorem)>,
    /// A sentence on each claim that nothing contradicts.
    pub upheld: Vec<String>,
    /// A sentence on each other claim, with its counterexample.
    pub contradicted: Vec<String>,
}

impl TableOutcome {
    pub(crate) fn of(Totals { rows, unknown, skipped, .. }: Totals) -> Self {
        Self { rows, unknown, skipped }
    }
}

/// Solves a study, or with `None` the built-in one, and writes its tables into `folder`.
pub fn run_study(study: Option<&Path>, folder: impl AsRef<Path>) -> Result<StudyOutcome> {
    let request = StudyRequest {
        file: study.map(Path::to_owned),
        folder: folder.as_ref().into(),
        ..StudyRequest::default()
    };
    with_deep_stack(|| {
        let outcome = request.solve(&Caller::default())?;
        let sentences = |contradicted| {
            let verdicts = outcome.verdicts.iter().filter(|verdict| verdict.1 == contradicted);
            verdicts.map(|(line, _)| line.clone()).collect()
        };
        let (upheld, contradicted) = (sentences(false), sentences(true));
        let tables =
            outcome.tables.into_iter().map(|(name, totals)| (name, TableOutcome::of(totals))).collect();
        let theorems = outcome
            .proofs
            .into_iter()
            .flat_map(|(name, file)| file.theorems.into_iter().map(move |theorem| (name.clone(), theorem)));
        Ok(StudyOutcome { tables, theorems: theorems.collect(), upheld, contradicted })
    })
}

/// Does what `wintable report` does with the tables in `folder`, and returns the main findings.
///
/// The findings are sentences for people; their wording may change.
pub fn write_report(folder: impl AsRef<Path>) -> Result<Vec<String>> {
    wintable_report::write(
        folder.as_ref(),
        &crate::connect4::Book::built_in()?.0,
        normalise,
        &Default::default(),
    )
}
