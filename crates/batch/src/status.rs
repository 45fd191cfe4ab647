//! What work without a progress bar tells a user who is kept waiting.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, HumanCount};
use wintable_base::workers::{OnDrop, lock};

use crate::Console;
use crate::progress::{FIRST_LINE_DELAY, next_line_after};

const TICK: Duration = Duration::from_millis(100);
/// A finding is told once its step has taken this long.
const FINDING_DELAY: Duration = Duration::from_millis(500);
const STACK_BYTES: usize = 128 << 10;

/// Tells of the present step of some work, if that is slow. Quick steps show nothing, however many there are.
#[derive(Default)]
pub struct Status {
    shared: Arc<Shared>,
    /// The thread that tells. It ends when the sender is dropped.
    teller: Option<(Sender<()>, JoinHandle<()>)>,
}

#[derive(Default)]
struct Shared {
    step: Mutex<Option<Step>>,
    count: AtomicU64,
}

struct Step {
    name: String,
    began: Instant,
    next_line: Duration,
    finding: Option<String>,
    is_finding_new: bool,
}

impl Status {
    /// `hint` is told once, when the first step has turned out to be slow.
    pub fn new(console: &Console, mut hint: Option<&'static str>) -> Self {
        if console.is_silent() {
            return Self::default();
        }
        let (shared, (alive, ended)) = (Arc::<Shared>::default(), mpsc::channel());
        let (watched, console) = (Arc::clone(&shared), console.clone());
        let tell = move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let Some(step) = &mut *lock(&watched.step) else { continue };
                let elapsed = step.began.elapsed();
                if let Some(line) = step.line_at(elapsed, watched.count.load(Relaxed)) {
                    console.tell(line);
                    hint.take_if(|_| elapsed >= FIRST_LINE_DELAY).inspect(|hint| console.tell(hint));
                }
            }
        };
        // Work that cannot have a thread for this goes on in silence.
        let teller = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(tell).ok();
        Self { shared, teller: teller.map(|teller| (alive, teller)) }
    }

    /// For work that is a single step, which lasts until the status is dropped.
    pub fn of(console: &Console, name: impl Into<String>) -> Self {
        let status = Self::new(console, None);
        status.begin(name.into());
        status
    }

    /// Begins a step, which lasts until the guard is dropped.
    pub fn step(&self, name: impl Into<String>) -> impl Drop {
        self.begin(name.into());
        OnDrop(|| *lock(&self.shared.step) = None)
    }

    fn begin(&self, name: String) {
        *lock(&self.shared.step) = Some(Step::new(name));
        self.count(0);
    }

    /// Says what the step has found so far, in place of what it had found before.
    pub fn find(&self, finding: String) {
        if let Some(step) = &mut *lock(&self.shared.step) {
            (step.finding, step.is_finding_new) = (Some(finding), true);
        }
    }

    /// Says how many rows, graphs or claims the step has done.
    #[inline]
    pub fn count(&self, done: u64) {
        self.shared.count.store(done, Relaxed);
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        if let Some((alive, teller)) = self.teller.take() {
            drop(alive);
            let _ = teller.join();
        }
    }
}

impl Step {
    fn new(name: String) -> Self {
        Self {
            name,
            began: Instant::now(),
            next_line: FIRST_LINE_DELAY,
            finding: None,
            is_finding_new: false,
        }
    }

    /// The line that is due once the step has taken so long, if any.
    fn line_at(&mut self, elapsed: Duration, count: u64) -> Option<String> {
        if elapsed >= self.next_line {
            self.next_line = next_line_after(elapsed);
        } else if !self.is_finding_new || elapsed < FINDING_DELAY {
            return None;
        }
        self.is_finding_new = false;
        let count = if count == 0 { String::new() } else { format!("{} done, ", HumanCount(count)) };
        let time =
            (elapsed >= FIRST_LINE_DELAY).then(|| format!("{count}{} so far", FormattedDuration(elapsed)));
        let parts: Vec<_> = self.finding.iter().cloned().chain(time).collect();
        Some(format!("{}: {}", self.name, parts.join("; ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_grow_rarer_but_a_finding_does_not_wait_for_one() {
        let mut step = Step::new("g".to_owned());
        let seconds = (0..20).filter(|&at| step.line_at(Duration::from_secs(at), 0).is_some());
        assert!(seconds.eq([2, 4, 8, 16]));
        assert_eq!(step.line_at(Duration::from_secs(32), 1234).unwrap(), "g: 1,234 done, 00:00:32 so far");

        let mut step =
            Step { finding: Some("P2 wins".to_owned()), is_finding_new: true, ..Step::new("g".to_owned()) };
        let lines = [100, 1000, 1100].map(|at| step.line_at(Duration::from_millis(at), 0));
        assert_eq!(lines, [None, Some("g: P2 wins".to_owned()), None]);
    }
}
