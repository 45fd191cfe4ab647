//! Counts the tries of each rule, and finds its share of the time by sampling.
//!
//! Many rules take less time than reading a clock does. So each thread only notes which rule it is in,
//! and another thread looks at those notes a few thousand times a second.

use std::sync::Mutex;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU64, AtomicUsize, compiler_fence};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use super::{ARE_COMPILED_IN, Rule};

const SLOTS: usize = 128;
const SAMPLE_EVERY: Duration = Duration::from_micros(200);

#[derive(Default)]
struct Counts {
    tried: AtomicU64,
    fired: AtomicU64,
    samples: AtomicU64,
}

/// One thread's counts.
struct Record {
    /// The slot of the rule that the thread is in, or 0 outside the solvers.
    current: AtomicUsize,
    counts: [Counts; SLOTS],
}

static RECORDS: Mutex<Vec<&Record>> = Mutex::new(Vec::new());

thread_local! {
    /// Leaked, since the counts are added up after the thread has ended.
    static RECORD: &'static Record = {
        let counts = std::array::from_fn(|_| Counts::default());
        let record = Box::leak(Box::new(Record { current: AtomicUsize::new(0), counts }));
        RECORDS.lock().unwrap().push(record);
        record
    };
}

/// Each counter has one writer, so it needs no slow atomic addition.
fn increment(counter: &AtomicU64) {
    counter.store(counter.load(Relaxed) + 1, Relaxed);
}

/// While it lives, the thread's time goes to one rule.
pub struct Attempt {
    record: &'static Record,
    outer_slot: usize,
}

impl Drop for Attempt {
    #[inline]
    fn drop(&mut self) {
        compiler_fence(SeqCst);
        self.record.current.store(self.outer_slot, Relaxed);
    }
}

impl Rule {
    /// Counts a try, if statistics are being recorded.
    #[inline]
    pub fn attempt(&self) -> Option<Attempt> {
        let slot = self.slot.load(Relaxed);
        (slot != 0).then(|| {
            let record = RECORD.with(|record| *record);
            increment(&record.counts[slot].tried);
            let outer_slot = record.current.load(Relaxed);
            record.current.store(slot, Relaxed);
            compiler_fence(SeqCst);
            Attempt { record, outer_slot }
        })
    }

    #[inline(always)]
    pub fn count_firing(&self) {
        if ARE_COMPILED_IN && let slot @ 1.. = self.slot.load(Relaxed) {
            RECORD.with(|record| increment(&record.counts[slot].fired));
        }
    }
}

/// Runs `work`, and gives the table of what the rules did meanwhile.
pub(super) fn record<T>(rules: &[&Rule], work: impl FnOnce() -> T) -> (T, String) {
    assert!(rules.len() < SLOTS, "more rules than slots");
    (1..).zip(rules).for_each(|(slot, rule)| rule.slot.store(slot, Relaxed));
    let result = std::thread::scope(|scope| {
        // Dropping the sender ends the sampling.
        let (_sender, receiver) = channel::<()>();
        scope.spawn(move || {
            while receiver.recv_timeout(SAMPLE_EVERY) == Err(RecvTimeoutError::Timeout) {
                for record in RECORDS.lock().unwrap().iter() {
                    increment(&record.counts[record.current.load(Relaxed)].samples);
                }
            }
        });
        work()
    });
    (result, table(rules))
}

/// A row for each rule of the solvers that ran.
fn table(rules: &[&Rule]) -> String {
    let records = RECORDS.lock().unwrap();
    let total = |rule: &Rule, counter: fn(&Counts) -> &AtomicU64| -> u64 {
        records.iter().map(|record| counter(&record.counts[rule.slot.load(Relaxed)]).load(Relaxed)).sum()
    };
    let tried = |rule: &Rule| total(rule, |counts| &counts.tried);
    let samples = |rule: &Rule| total(rule, |counts| &counts.samples);
    let all_samples = rules.iter().map(|rule| samples(rule)).sum::<u64>().max(1);
    let has_run = |solver| rules.iter().any(|rule| rule.solver == solver && tried(rule) > 0);

    let mut table = format!("{:<28} {:>13} {:>13} {:>6}\n", "rule", "tried", "fired", "time");
    for rule in rules.iter().filter(|rule| has_run(rule.solver)) {
        let fired = match total(rule, |counts| &counts.fired) {
            0 if rule.is_stage => "-".to_owned(),
            0 if !rule.is_on() => "off".to_owned(),
            count => count.to_string(),
        };
        let share = 100.0 * samples(rule) as f64 / all_samples as f64;
        table += &format!("{:<28} {:>13} {fired:>13} {share:>5.1}%\n", rule.full_name(), tried(rule));
    }
    table
}
