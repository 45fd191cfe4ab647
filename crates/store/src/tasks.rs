//! Tasks that other threads may do, and whose results are wanted in order.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use wintable_base::workers::lock;

/// How long a task waits for a helper, before its owner does it.
const PATIENCE: Duration = Duration::from_millis(50);

/// A few milliseconds of work. It is safe to run late, or never.
pub type Chore = Box<dyn FnOnce() + Send>;

/// Threads that may be busy with other things for any length of time.
pub struct Helpers {
    /// Asks for some helper to run the chore.
    pub post: Box<dyn Fn(Chore)>,
    /// How many tasks may be unfinished at once.
    pub most_tasks: usize,
}

pub(super) struct Tasks<T> {
    helpers: Option<Helpers>,
    /// Whether the last task found no helper, so that the next should not wait for one.
    are_busy: bool,
    open: VecDeque<Task<T>>,
}

struct Task<T> {
    /// Whoever takes it does the task.
    work: Arc<Mutex<Option<Chore>>>,
    result: Receiver<io::Result<T>>,
}

impl<T> Default for Tasks<T> {
    fn default() -> Self {
        Self { helpers: None, are_busy: false, open: VecDeque::new() }
    }
}

impl<T: Send + 'static> Tasks<T> {
    pub fn set_helpers(&mut self, helpers: Option<Helpers>) {
        self.helpers = helpers.filter(|helpers| helpers.most_tasks > 0);
    }

    pub fn add(&mut self, task: impl FnOnce() -> io::Result<T> + Send + 'static) {
        let (sender, result) = sync_channel(1);
        let work: Chore = Box::new(move || drop(sender.send(task())));
        let work = Arc::new(Mutex::new(Some(work)));
        if let Some(helpers) = &self.helpers {
            let work = Arc::clone(&work);
            (helpers.post)(Box::new(move || _ = run(&work)));
        }
        self.open.push_back(Task { work, result });
    }

    /// The oldest task's result. It is waited for only if `must_wait`, or if too many tasks are open.
    pub fn next(&mut self, must_wait: bool) -> io::Result<Option<T>> {
        let Some(task) = self.open.front() else { return Ok(None) };
        let most_tasks = self.helpers.as_ref().map_or(0, |helpers| helpers.most_tasks);
        let must_wait = must_wait || self.open.len() > most_tasks;
        let is_patient = must_wait && self.helpers.is_some() && !self.are_busy;
        let result = match task.result.recv_timeout(if is_patient { PATIENCE } else { Duration::ZERO }) {
            Ok(result) => {
                self.are_busy = false;
                result
            }
            Err(_) if !must_wait => return Ok(None),
            Err(_) => {
                self.are_busy = run(&task.work);
                task.result.recv().map_err(|_| io::Error::other("an internal fault; please report it"))?
            }
        };
        self.open.pop_front();
        result.map(Some)
    }
}

/// False if another thread has taken the work.
fn run(work: &Mutex<Option<Chore>>) -> bool {
    let work = lock(work).take();
    work.map(|work| work()).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_whoever_helps() {
        let posts: [fn(Chore); 3] = [drop, |chore| chore(), |chore| drop(std::thread::spawn(chore))];
        for post in posts {
            let (mut tasks, mut results) = (Tasks::default(), Vec::new());
            tasks.set_helpers(Some(Helpers { post: Box::new(post), most_tasks: 3 }));
            for number in 0..20 {
                tasks.add(move || Ok(number));
                results.extend(std::iter::from_fn(|| tasks.next(false).unwrap()));
                assert!(tasks.open.len() <= 3);
            }
            results.extend(std::iter::from_fn(|| tasks.next(true).unwrap()));
            assert!(results.into_iter().eq(0..20));
        }
    }
}
