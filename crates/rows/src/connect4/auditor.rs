//! `--prove` on the tables of Connect 4: an answer is proved and checked before it is written.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
use wintable_base::workers::Context;
use wintable_base::{Error, Result};
use wintable_check::connect4::{self as check, Fact};
use wintable_connect4::Size;
use wintable_connect4::notation::parse_moves;
use wintable_connect4::solver::Solver;
use wintable_connect4::solver::proof::{Claim, Future, Sink};

use crate::stoppable_reader::StoppableReader;

/// The size of a lemma in the map, which has spare capacity and needs more while it doubles.
const BYTES_PER_LEMMA: usize = 4 * size_of::<(Future, (i32, Fact))>();

/// Has the prover and the checker confirm answers. All workers share one.
pub struct Auditor {
    /// What earlier proofs have shown about positions with large subtrees: the least score, and the checker's
    /// `Fact`. Later proofs borrow these, so a subtree that rows share is proved once. That is sound, since
    /// only the checker can make a `Fact`, and it compares one with the position at each use.
    lemmas: DashMap<Future, (i32, Fact), FxBuildHasher>,
    lemma_count: AtomicUsize,
    lemma_limit: usize,
    /// The memory for a proof on each worker.
    worker_bytes: usize,
    /// The memory for a proof that did not fit into a worker's. Its lock lets one such proof run at a time.
    large_proof_bytes: Mutex<usize>,
}

impl Auditor {
    pub fn new(memory: usize, threads: usize) -> Self {
        let (lemma_bytes, large) = (memory / 16, memory / 2);
        let worker_bytes = (memory - lemma_bytes - large) / threads;
        Self {
            lemmas: DashMap::default(),
            lemma_count: AtomicUsize::new(0),
            lemma_limit: lemma_bytes / BYTES_PER_LEMMA,
            worker_bytes: worker_bytes + if threads == 1 { large } else { 0 },
            large_proof_bytes: Mutex::new(large + worker_bytes),
        }
    }

    /// Fails unless the checker accepts that, after `moves`, the player to move has one of `scores`.
    pub fn confirm(
        &self,
        solver: &Solver,
        (size, moves): (Size, &str),
        scores: RangeInclusive<i32>,
        context: &Context,
    ) -> Result<()> {
        let (width, height, (lower, upper)) = (size.width(), size.height(), scores.clone().into_inner());
        let expected = check::Claim { width, height, moves: moves.to_owned(), lower, upper };
        let claim = Claim { size, moves: parse_moves(moves, false)?, scores };
        let attempt = |most_bytes| self.attempt(solver, &claim, most_bytes, context);
        let checked = attempt(self.worker_bytes).and_then(|checked| match checked {
            None => self.wait_for_large_proof_bytes(context).and_then(|most_bytes| {
                match *most_bytes > self.worker_bytes {
                    true => attempt(*most_bytes),
                    false => Ok(None),
                }
            }),
            checked => Ok(checked),
        });
        match checked {
            Ok(Some(checked)) if checked == expected => Ok(()),
            Ok(Some(checked)) => Err(Error::failure(format!("the proof shows something else: {checked}"))),
            Ok(None) => Err(Error::input("the proof is too large to check in memory: raise --memory")),
            Err(error) => Err(error),
        }
        .map_err(|error| error.at(format_args!("position {moves} of {size}")))
    }

    fn wait_for_large_proof_bytes(&self, context: &Context) -> Result<MutexGuard<'_, usize>> {
        loop {
            match self.large_proof_bytes.try_lock() {
                Ok(most_bytes) => return Ok(most_bytes),
                Err(TryLockError::Poisoned(most_bytes)) => return Ok(most_bytes.into_inner()),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
            }
            context.check()?;
        }
    }

    /// What the checker has verified; nothing if the proof takes more than `most_bytes`.
    fn attempt(
        &self,
        solver: &Solver,
        claim: &Claim,
        most_bytes: usize,
        context: &Context,
    ) -> Result<Option<check::Claim>> {
        let (bytes, lent, noted) = Default::default();
        let mut section = Section { auditor: self, most_bytes, bytes, fact_count: 0, lent, noted };
        match solver.prove(claim, most_bytes / 2, &mut section, context) {
            Err(_) if section.is_too_large() => return Ok(None),
            result => result?,
        }
        let Section { bytes, fact_count, lent: mut facts, noted, .. } = section;
        let lent_count = facts.len();
        facts.reverse();
        facts.reserve_exact(fact_count);
        let checked = check::check_with(&mut facts, &mut StoppableReader(&bytes, context));
        context.check()?;
        let checked = checked.map_err(|cause| Error::failure(format!("the proof is rejected at {cause}")))?;

        if self.lemma_count.fetch_add(noted.len(), Relaxed) + noted.len() > self.lemma_limit {
            self.lemma_count.store(noted.len(), Relaxed);
            self.lemmas.clear();
        }
        // The facts nearest to the root come last.
        for &(future, goal, number) in &noted[noted.len().saturating_sub(self.lemma_limit)..] {
            if let Some(&fact) = facts.get(lent_count + number) {
                self.lemmas.insert(future, (goal, fact));
            }
        }
        Ok(Some(checked))
    }
}

/// A proof on its way to the checker.
struct Section<'a> {
    auditor: &'a Auditor,
    most_bytes: usize,
    bytes: Vec<u8>,
    fact_count: usize,
    lent: Vec<Fact>,
    noted: Vec<(Future, i32, usize)>,
}

impl Section<'_> {
    /// The prover takes half of the memory, and the checker's facts later take that half.
    fn is_too_large(&self) -> bool {
        let held = self.bytes.len() + size_of_val(&*self.lent) + size_of_val(&*self.noted);
        2 * held + self.fact_count * size_of::<Fact>() > self.most_bytes
    }
}

impl Sink for Section<'_> {
    fn write(&mut self, bytes: &[u8], facts: u64) -> Result<()> {
        self.bytes.extend(bytes);
        self.fact_count = facts as usize;
        if self.is_too_large() { Err(Error::failure("the proof is too large")) } else { Ok(()) }
    }

    fn find_lemma(&mut self, future: Future, goal: i32) -> Option<u64> {
        let (_, fact) = *self.auditor.lemmas.get(&future).filter(|lemma| lemma.0 >= goal)?;
        self.lent.push(fact);
        Some(self.lent.len() as u64 - 1)
    }

    fn note(&mut self, future: Future, goal: i32, fact: u64) {
        self.noted.push((future, goal, fact as usize));
    }
}
