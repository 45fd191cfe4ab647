//! `--prove` on the tables of Connect 4: an answer is proved and checked before it is written.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use dashmap::DashMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use wintable_base::workers::Context;
use wintable_base::{Error, Result};
use wintable_check::connect4::{self as check, Fact, Facts};
use wintable_connect4::Size;
use wintable_connect4::notation::parse_moves;
use wintable_connect4::solver::Solver;
use wintable_connect4::solver::proof::{Claim, Future, Sink};
use wintable_pack::{Log, Uses, disk_error};

use crate::stoppable_reader::{StoppableReader, failure};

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
    /// The memory for a proof on each worker. With less, the prover forgets more, and the proof is longer.
    worker_bytes: usize,
}

impl Auditor {
    pub fn new(memory: usize, threads: usize) -> Self {
        let lemma_bytes = memory / 16;
        Self {
            lemmas: DashMap::default(),
            lemma_count: AtomicUsize::new(0),
            lemma_limit: lemma_bytes / BYTES_PER_LEMMA,
            worker_bytes: (memory - lemma_bytes) / threads,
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
        match self.prove_and_check(solver, &claim, context) {
            Ok(checked) if checked == expected => Ok(()),
            Ok(checked) => Err(Error::failure(format!("the proof shows something else: {checked}"))),
            Err(error) => Err(error),
        }
        .map_err(|error| error.at(format_args!("position {moves} of {size}")))
    }

    /// What the checker has verified.
    fn prove_and_check(&self, solver: &Solver, claim: &Claim, context: &Context) -> Result<check::Claim> {
        let most_lemmas = self.worker_bytes / 8 / BYTES_PER_LEMMA;
        let mut section = Section {
            auditor: self,
            most_lemmas,
            log: Log::new(None),
            lent: Vec::new(),
            noted: VecDeque::new(),
        };
        // The checker's facts later take the place of the prover's, and it keeps only those that are cited again.
        solver.prove(claim, self.worker_bytes / 2, &mut section, context)?;
        let Section { log, lent, noted, .. } = section;
        let uses = Uses::of_all(&log, context).map_err(|cause| failure(cause, context))?;
        let mut facts =
            LiveFacts { uses, count: 0, alive: FxHashMap::default(), lent, noted, lemmas: Vec::new() };
        let mut bytes = StoppableReader::new(log.read(), context);
        let verdict = check::check_with(&mut facts, &mut bytes);
        let (checked, lemmas) = (bytes.conclude(verdict)?, facts.lemmas);

        if self.lemma_count.fetch_add(lemmas.len(), Relaxed) + lemmas.len() > self.lemma_limit {
            self.lemma_count.store(lemmas.len(), Relaxed);
            self.lemmas.clear();
        }
        // The facts nearest to the root come last.
        for &(future, lemma) in &lemmas[lemmas.len().saturating_sub(self.lemma_limit)..] {
            self.lemmas.insert(future, lemma);
        }
        Ok(checked)
    }
}

/// A proof on its way to the checker. A long one waits on the disk.
struct Section<'a> {
    auditor: &'a Auditor,
    /// The most lemmas that it borrows, and the most that it notes.
    most_lemmas: usize,
    log: Log,
    lent: Vec<Fact>,
    /// The latest facts that are worth keeping as lemmas, each with its goal and its number.
    noted: VecDeque<(Future, i32, u64)>,
}

impl Sink for Section<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.log.bytes().extend(bytes);
        self.log.end_step().map_err(disk_error)
    }

    fn cite(&mut self, fact: u64) {
        self.log.cite(fact);
    }

    fn add_fact(&mut self) {
        self.log.add_fact();
    }

    fn find_lemma(&mut self, future: Future, goal: i32) -> Option<u64> {
        let has_room = self.lent.len() < self.most_lemmas;
        let (_, fact) = *self.auditor.lemmas.get(&future).filter(|lemma| has_room && lemma.0 >= goal)?;
        self.lent.push(fact);
        Some(self.lent.len() as u64 - 1)
    }

    fn note(&mut self, future: Future, goal: i32, fact: u64) {
        self.noted.push_back((future, goal, fact));
        if self.noted.len() > self.most_lemmas {
            self.noted.pop_front();
        }
    }
}

/// The checker's facts, each of which is forgotten after its last use.
struct LiveFacts {
    uses: Uses,
    count: u64,
    /// By their numbers, each with the uses that it has left.
    alive: FxHashMap<u64, (Fact, u64)>,
    lent: Vec<Fact>,
    noted: VecDeque<(Future, i32, u64)>,
    /// The noted facts that have been checked.
    lemmas: Vec<(Future, (i32, Fact))>,
}

impl Facts for LiveFacts {
    fn earlier(&mut self, back: u64) -> Option<Fact> {
        if let Some(lemma) = back.checked_sub(self.count) {
            return self.lent.get(lemma as usize).copied();
        }
        let Entry::Occupied(mut entry) = self.alive.entry(self.count - 1 - back) else { return None };
        entry.get_mut().1 -= 1;
        Some(if entry.get().1 == 0 { entry.remove().0 } else { entry.get().0 })
    }

    fn add(&mut self, fact: Fact) -> std::result::Result<(), String> {
        if let uses @ 1.. = self.uses.of_next_fact().map_err(|cause| cause.to_string())? {
            self.alive.insert(self.count, (fact, uses));
        }
        if let Some(&(future, goal, _)) = self.noted.front().filter(|noted| noted.2 == self.count) {
            self.lemmas.push((future, (goal, fact)));
            self.noted.pop_front();
        }
        self.count += 1;
        Ok(())
    }
}
