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

use crate::polled::Polled;

/// A lemma, with the room that its map leaves free and needs while it doubles.
const BYTES_PER_LEMMA: usize = 4 * size_of::<(Future, (i32, Fact))>();

/// Has the prover and the checker confirm answers. All workers share one.
pub struct Auditor {
    /// The large facts of checked proofs, each with its goal. So a subtree that rows share is proved once.
    /// Only the checker can make a `Fact`, and it compares one with the position at each use.
    lemmas: DashMap<Future, (i32, Fact), FxBuildHasher>,
    lemma_count: AtomicUsize,
    lemma_limit: usize,
    /// The memory for a proof on each worker.
    own_room: usize,
    /// More memory, for one proof at a time.
    large_room: Mutex<usize>,
}

impl Auditor {
    pub fn new(memory: usize, threads: usize) -> Self {
        let (lemma_bytes, large) = (memory / 16, memory / 2);
        let own_room = (memory - lemma_bytes - large) / threads;
        Self {
            lemmas: DashMap::default(),
            lemma_count: AtomicUsize::new(0),
            lemma_limit: lemma_bytes / BYTES_PER_LEMMA,
            own_room: own_room + if threads == 1 { large } else { 0 },
            large_room: Mutex::new(large + own_room),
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
        let attempt = |room| self.attempt(solver, &claim, room, context);
        let checked = attempt(self.own_room).and_then(|checked| match checked {
            None => self.wait_for_room(context).and_then(|room| match *room > self.own_room {
                true => attempt(*room),
                false => Ok(None),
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

    fn wait_for_room(&self, context: &Context) -> Result<MutexGuard<'_, usize>> {
        loop {
            match self.large_room.try_lock() {
                Ok(room) => return Ok(room),
                Err(TryLockError::Poisoned(room)) => return Ok(room.into_inner()),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
            }
            context.check()?;
        }
    }

    /// What the checker has verified; nothing if the proof takes more than `room`.
    fn attempt(
        &self,
        solver: &Solver,
        claim: &Claim,
        room: usize,
        context: &Context,
    ) -> Result<Option<check::Claim>> {
        let (bytes, lent, noted) = Default::default();
        let mut section = Section { auditor: self, room, bytes, fact_count: 0, lent, noted };
        match solver.prove(claim, room / 2, &mut section, context) {
            Err(_) if section.is_too_large() => return Ok(None),
            result => result?,
        }
        let Section { bytes, fact_count, lent: mut facts, noted, .. } = section;
        let lent_count = facts.len();
        facts.reverse();
        facts.reserve_exact(fact_count);
        let checked = check::check_with(&mut facts, &mut Polled(&bytes, context));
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
    room: usize,
    bytes: Vec<u8>,
    fact_count: usize,
    lent: Vec<Fact>,
    noted: Vec<(Future, i32, usize)>,
}

impl Section<'_> {
    /// Half of the room is first the prover's, and then holds the checker's facts.
    fn is_too_large(&self) -> bool {
        let held = self.bytes.len() + size_of_val(&*self.lent) + size_of_val(&*self.noted);
        2 * held + self.fact_count * size_of::<Fact>() > self.room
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
