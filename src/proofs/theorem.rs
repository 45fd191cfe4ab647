//! A proof of theorems has the sections of each in turn. A stopped run keeps the finished theorems.

use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use indicatif::FormattedDuration;
use wintable_base::checkpoint::{Resumable, WordReader, WordWriter};
use wintable_base::prose::{grouped, list};
use wintable_base::workers::{Workers, lock};
use wintable_base::{Error, Result};
use wintable_batch::{Coverage, Spool};
use wintable_col::solver::Prover;
use wintable_theorem::{Record, Request, Theorem, TheoremFile, Verified, prove};

use super::ProofFile;
use crate::request::{Caller, Resources};

/// What `col prove` is asked to prove about a family with an open range.
pub(crate) struct TheoremRequest {
    pub request: Request,
    pub resources: Resources,
}

impl TheoremRequest {
    /// Writes the proof and its record, and hands each theorem to `found` once it is checked.
    pub fn write(
        &self,
        output: Option<&Path>,
        caller: &Caller,
        mut found: impl FnMut(&Theorem) -> Result<()>,
    ) -> Result<Coverage> {
        let (Request { record, sequences }, timeout) = (&self.request, self.resources.timeout);
        let (budget, file) =
            (self.resources.budget()?.with_large_items(), ProofFile::new(output, record, &[])?);
        let path = file.target.file().map(Path::to_owned);
        path.as_deref().map_or(Ok(()), Record::require_place)?;
        let watched = Arc::new(Watched { prover: Prover::new(budget.solver()), task: Mutex::default() });
        let coverage =
            file.write(wintable_check::HEADER, watched.clone(), (budget, timeout), caller, |spool| {
                let mut theorems = self.resumed(spool)?;
                theorems.iter().try_for_each(&mut found)?;
                let mut is_whole = true;
                Workers::new(budget.threads).run(|workers| -> Result<()> {
                    for (number, sequence) in (1..).zip(sequences).skip(theorems.len()) {
                        let task = format!("theorem {number} of {}, on {}", sequences.len(), sequence.name());
                        *lock(&watched.task) = Some((task, Instant::now()));
                        let (theorem, sections) = prove(sequence, &watched.prover, workers, timeout)?;
                        spool.put(&sections)?;
                        is_whole &= theorem.is_complete();
                        if is_whole {
                            spool.mark([number, 0]);
                        }
                        found(&theorem)?;
                        theorems.push(theorem);
                    }
                    Ok(())
                })??;
                self.coverage(&theorems, path.as_deref())
            })?;
        if let Some(path) = path.filter(|_| coverage != Coverage::Nothing) {
            Record::new(&self.request, Vec::new()).write(&path)?;
        }
        Ok(coverage)
    }

    /// The theorems that a stopped run has finished.
    fn resumed(&self, spool: &Spool) -> Result<Vec<Theorem>> {
        let finished = self.request.sequences.iter().take(spool.counts()[0] as usize);
        if finished.len() == 0 {
            return Ok(Vec::new());
        }
        let verified = Verified::of_file(&mut spool.read()?.chain(&[wintable_check::END][..]))
            .map_err(|cause| Error::failure(format!("the saved proof is rejected at {cause}")))?;
        finished.map(|sequence| Theorem::new(sequence, &verified)).collect()
    }

    /// How far `theorems` go, and words for that. They must not replace an `old` file that proves more.
    fn coverage(&self, theorems: &[Theorem], old: Option<&Path>) -> Result<(Coverage, String)> {
        let left = theorems.iter().filter(|theorem| !theorem.is_complete());
        let left = Vec::from_iter(left.map(|it| format!("{} with {}", it.name(), it.in_words(&it.left()))));
        if left.is_empty() {
            return Ok((Coverage::Whole, format!("theorems proved: {}", grouped(theorems.len() as u64))));
        }
        if let Some(old) = old
            && !TheoremFile::check(old, &self.request, &[])?.is_within(theorems)?
        {
            return Ok((Coverage::Nothing, format!("{} proves some of what is left now", old.display())));
        }
        Ok(match theorems.iter().all(|theorem| theorem.proved().is_empty()) {
            true => (Coverage::Nothing, format!("nothing is proved of {}", list(left))),
            false => (Coverage::Part, format!("all is proved but {}", list(left))),
        })
    }
}

/// The prover, which tells of its progress by naming the theorem that it works on.
struct Watched {
    prover: Prover,
    task: Mutex<Option<(String, Instant)>>,
}

impl Resumable for Watched {
    fn version(&self) -> &'static str {
        self.prover.version()
    }

    fn expect_saves(&self, most_bytes: usize) {
        self.prover.expect_saves(most_bytes);
    }

    fn keep_files_in(&self, folder: &Path) {
        self.prover.keep_files_in(folder);
    }

    fn save(&self, words: &mut WordWriter, most_bytes: usize) -> io::Result<()> {
        self.prover.save(words, most_bytes)
    }

    fn load(&self, words: &mut WordReader) -> io::Result<()> {
        self.prover.load(words)
    }

    fn progress(&self) -> Option<String> {
        let (task, started) = lock(&self.task).clone()?;
        Some(format!("{task}: {} so far", FormattedDuration(started.elapsed())))
    }
}
