//! A proof about Connect 4 is one long section. To resume it, the prover starts from the beginning and follows
//! the moves that the saved bytes record, which takes no search. It writes new bytes from where those end.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wintable_base::workers::{Context, Workers};
use wintable_base::{Error, ErrorKind, Result};
use wintable_batch::{Coverage, Spool};
use wintable_connect4::notation::format_moves;
use wintable_connect4::solver::Solver;
use wintable_connect4::solver::proof::{Claim, Sink, scores_of};
use wintable_connect4::{Board, Outcome};
use wintable_store::RequestRecord;

use super::ProofFile;
use crate::request::{Caller, Resources};

/// What `connect4 prove` is asked to prove.
pub(crate) struct ProofRequest {
    /// The columns that lead from the empty board to `board`.
    pub moves: Vec<usize>,
    pub board: Board,
    /// Whether to prove the score, and not just the winner.
    pub exact: bool,
    pub resources: Resources,
}

impl ProofRequest {
    pub fn write(&self, output: &Path, inputs: &[PathBuf], caller: &Caller) -> Result<Coverage> {
        self.write_with(output, inputs, caller, |context, search| search(context))
    }

    /// `run` runs the search. A test passes one that stops it after some steps, where users have a clock.
    fn write_with(
        &self,
        output: &Path,
        inputs: &[PathBuf],
        caller: &Caller,
        run: impl FnOnce(&Context, &mut dyn FnMut(&Context) -> Result<i32>) -> Result<i32>,
    ) -> Result<Coverage> {
        let file = ProofFile::new(Some(output), &self.record(), inputs)?;
        let (budget, timeout) = (self.resources.budget()?, self.resources.timeout);
        // A proof has far fewer facts than its search has nodes.
        let fact_bytes = budget.solver() / 4;
        let solver = Arc::new(Solver::new(budget.solver() - fact_bytes));
        file.write(wintable_check::HEADER, solver.clone(), (budget, timeout), caller, |spool| {
            let mut section = Section::resume(spool)?;
            let mut prove = |context: &Context| self.prove(&solver, fact_bytes, &mut section, context);
            match Workers::new(budget.threads).run(|workers| run(&workers.context(timeout), &mut prove))? {
                Ok(score) => Ok((Coverage::Whole, self.describe(score))),
                Err(error) if error.kind() != ErrorKind::Interrupted => Err(error),
                Err(_) => Ok((Coverage::Nothing, "the time ran out".to_owned())),
            }
        })
    }

    /// The request as saved work stores it, so that only the same request resumes that work.
    fn record(&self) -> RequestRecord {
        let position = [("size", self.board.size().to_string()), ("", format_moves(&self.moves, false))];
        let options = position.into_iter().map(|(name, value)| (name.to_owned(), vec![value]));
        let options = options.chain(self.exact.then(|| ("exact".to_owned(), Vec::new()))).collect();
        RequestRecord { command: "connect4 prove".to_owned(), options }
    }

    /// Returns the score, or without `exact` one of the same outcome.
    fn prove(
        &self,
        solver: &Solver,
        fact_bytes: usize,
        section: &mut Section,
        context: &Context,
    ) -> Result<i32> {
        let scores = match self.exact {
            true => solver.score(&self.board, context).map(|score| score..=score)?,
            false => scores_of(solver.outcome(&self.board, context)?, &self.board),
        };
        let claim = Claim { size: self.board.size(), moves: self.moves.clone(), scores };
        solver.prove(&claim, fact_bytes, section, context).map(|()| *claim.scores.start())
    }

    fn describe(&self, score: i32) -> String {
        match Outcome::of_score(score, self.board.to_move()) {
            Outcome::Draw => "a draw".to_owned(),
            Outcome::Win(winner) if self.exact => {
                format!("{winner} wins, and the player to move scores {score}")
            }
            Outcome::Win(winner) => format!("{winner} wins"),
        }
    }
}

/// Takes the prover's bytes. Those that the spool already has are compared with it, and the rest are appended.
struct Section<'a> {
    spool: &'a mut Spool,
    /// The next saved bytes that the prover is yet to repeat.
    ahead: VecDeque<u8>,
    /// The saved bytes after those; `None` once all are read.
    unread: Option<Box<dyn Read>>,
}

impl<'a> Section<'a> {
    const BLOCK_BYTES: u64 = 1 << 16;

    fn resume(spool: &'a mut Spool) -> Result<Self> {
        let mut section = Self { ahead: VecDeque::new(), unread: Some(spool.read()?), spool };
        section.read_ahead()?;
        section.ahead.drain(..section.ahead.len().min(wintable_check::HEADER.len()));
        Ok(section)
    }

    /// Keeps a block ahead, which is far more than the prover writes at once.
    fn read_ahead(&mut self) -> Result<()> {
        if let Some(unread) = self.unread.as_mut().filter(|_| self.ahead.len() < Self::BLOCK_BYTES as usize) {
            let count = io::copy(&mut unread.take(Self::BLOCK_BYTES), &mut self.ahead);
            if count.map_err(|cause| Error::reading("the saved proof", cause))? == 0 {
                self.unread = None;
            }
        }
        Ok(())
    }
}

impl Sink for Section<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let (old, new) = bytes.split_at(bytes.len().min(self.ahead.len()));
        if !self.ahead.drain(..old.len()).eq(old.iter().copied()) {
            return Err(Error::failure("the saved proof cannot be continued: remove its .work folder"));
        }
        self.spool.put(new)?;
        self.spool.mark([0; 2]);
        self.read_ahead()
    }

    fn replayed(&mut self, ahead: usize) -> Option<u8> {
        self.ahead.get(ahead).copied()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_proof_is_finished_by_tries_that_are_each_too_short() {
        let (folder, board) = (tempfile::tempdir().unwrap(), Board::new(Default::default()).after(3));
        let resources =
            Resources::default().threads(1).memory(256 << 20).timeout(Duration::from_secs(86_400));
        let request = ProofRequest { moves: vec![3], board, exact: false, resources };
        let [whole, resumed] = ["whole.proof", "resumed.proof"].map(|name| folder.path().join(name));
        let (polls, work) = (AtomicUsize::new(0), folder.path().join("resumed.proof.work"));
        let spooled = || fs::metadata(work.join("spool")).map_or(0, |spool| spool.len());
        // The header and the end mark.
        let empty = wintable_check::HEADER.len() as u64 + 1;
        let try_for = |path: &Path, most_polls: usize| {
            let saved = spooled();
            polls.store(0, Relaxed);
            // Going through the saved bytes takes next to no time, but many polls, so those do not count.
            let is_replaying = || saved > empty && spooled() <= saved;
            let is_over = || !is_replaying() && polls.fetch_add(1, Relaxed) >= most_polls;
            request
                .write_with(path, &[], &Caller::default(), |context, search| context.until(is_over, search))
                .unwrap()
        };
        assert_eq!(try_for(&whole, usize::MAX), Coverage::Whole);

        let (most_polls, mut saved_bytes) = (polls.load(Relaxed) / 6, Vec::new());
        while try_for(&resumed, most_polls) == Coverage::Nothing {
            saved_bytes.push(spooled());
            assert!(saved_bytes.len() < 30 && !resumed.exists(), "{saved_bytes:?}");
        }
        // Tries have ended both in the search for the winner and in the proof.
        assert!(saved_bytes.first() == Some(&empty) && saved_bytes.last() > Some(&empty), "{saved_bytes:?}");
        let mut claims = Vec::new();
        wintable_check::check(&mut fs::File::open(resumed).unwrap(), &mut |claim| {
            claims.push(claim.to_string())
        })
        .unwrap();
        assert!(claims.len() == 1 && claims[0].ends_with(": P1 wins") && !work.exists(), "{claims:?}");
    }
}
