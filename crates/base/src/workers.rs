//! How a search is stopped, counted, and helped by workers that have nothing else to do.
//!
//! A search polls its [`Context`] to learn whether it must stop. To get help it calls
//! [`Context::together`], which posts an *offer*. Idle workers take up offers in
//! [`Workers::help_until_woken`]. Each gets a *seat*: its number within that search, from 1.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::{Cancellation, Error, ErrorKind, Result};

/// A search was abandoned. Nothing that it had not yet proved may be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Error::new(ErrorKind::Interrupted, "the search was stopped")
    }
}

/// The limits of a search that runs alone, outside any row.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub timeout: Option<Duration>,
    pub cancellation: Cancellation,
}

impl Limits {
    /// Gives `None` if the time runs out, and fails if the search is cancelled.
    pub fn run<T>(&self, search: impl FnOnce(&Context) -> Result<T>) -> Result<Option<T>> {
        let workers = Workers::new(1).cancelled_by(&self.cancellation);
        match search(&workers.context(self.timeout)) {
            Err(error) if error.kind() == ErrorKind::Interrupted && !self.cancellation.is_cancelled() => {
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}

/// Locks a mutex even after a panic elsewhere, which is already on its way to the user.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The workers of one run, and the searches that would welcome their help.
pub struct Workers {
    threads: AtomicUsize,
    dismissed: AtomicBool,
    cancellation: Option<Cancellation>,
    /// Counts the calls of [`Workers::wake_all`].
    wakeups: AtomicU64,
    /// How many idle or helping workers are yet to answer [`Workers::recall`].
    calls: AtomicUsize,
    offers: Mutex<Vec<Offer>>,
    /// Idle workers wait for this.
    wanted: Condvar,
    /// A search that is over waits for this, until its helpers have left.
    seat_freed: Condvar,
}

type Job<'a> = dyn Fn(usize, &(dyn Fn() -> bool + Sync)) + Sync + 'a;

struct Offer {
    job: &'static Job<'static>,
    /// Cleared once the job is over, or a helper has found nothing to do in it.
    open: bool,
    /// The seats of the helpers now inside the job.
    seated: Vec<usize>,
}

impl Offer {
    fn is_for(&self, job: &Job<'_>) -> bool {
        std::ptr::addr_eq(self.job, job)
    }
}

impl Workers {
    pub const fn new(threads: usize) -> Self {
        Self {
            threads: AtomicUsize::new(threads),
            dismissed: AtomicBool::new(false),
            cancellation: None,
            wakeups: AtomicU64::new(0),
            calls: AtomicUsize::new(0),
            offers: Mutex::new(Vec::new()),
            wanted: Condvar::new(),
            seat_freed: Condvar::new(),
        }
    }

    /// Every search of these workers stops while `cancellation` is cancelled.
    pub fn cancelled_by(self, cancellation: &Cancellation) -> Self {
        Self { cancellation: Some(cancellation.clone()), ..self }
    }

    /// Runs one task on this thread, with the other threads ready to help it.
    pub fn run<T>(self, task: impl FnOnce(&Self) -> T) -> Result<T> {
        let workers = &self;
        std::thread::scope(|scope| {
            let _dismissal = OnDrop(|| workers.dismiss());
            for index in 1..workers.threads() {
                let help = move || {
                    while let seen = workers.wakeups()
                        && !workers.is_dismissed()
                        && index < workers.threads()
                    {
                        workers.help_until_woken(seen);
                    }
                };
                let helper = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help);
                helper.map_err(|cause| cannot_start(workers.threads(), cause))?;
            }
            Ok(task(workers))
        })
    }

    /// The context for one row or question, whose time starts now.
    pub fn context(&self, timeout: Option<Duration>) -> Context<'_> {
        Context {
            workers: self,
            deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            stop_condition: None,
            nodes: AtomicU64::new(0),
        }
    }

    /// How many threads still work. Those with a later index are to end, and begin nothing more.
    pub fn threads(&self) -> usize {
        self.threads.load(Relaxed)
    }

    /// Ends all but the first `threads` threads, for good. Returns whether there were any more.
    pub fn reduce_to(&self, threads: usize) -> bool {
        let is_cut = threads < self.threads() && threads < self.threads.fetch_min(threads, Relaxed);
        if is_cut {
            self.wake_all();
        }
        is_cut
    }

    /// Stops every search, for good.
    pub fn dismiss(&self) {
        self.dismissed.store(true, Relaxed);
        self.wake_all();
    }

    pub fn is_dismissed(&self) -> bool {
        self.dismissed.load(Relaxed)
    }

    /// Wakes so many idle or helping workers, because there are rows for them. The others go on helping.
    pub fn recall(&self, workers: usize) {
        let _offers = lock(&self.offers);
        self.calls.fetch_add(workers, Relaxed);
        (0..workers).for_each(|_| self.wanted.notify_one());
    }

    /// Wakes every idle or helping worker.
    fn wake_all(&self) {
        let _offers = lock(&self.offers);
        self.wakeups.fetch_add(1, Release);
        self.wanted.notify_all();
    }

    /// How often all workers have been woken. Read it before looking for work, and pass it to
    /// [`Workers::help_until_woken`] if there is none, so that a wake-up in between is not missed.
    pub fn wakeups(&self) -> u64 {
        self.wakeups.load(Acquire)
    }

    /// Helps other workers' searches, or sleeps, until this worker is recalled or all are woken after `seen`.
    pub fn help_until_woken(&self, seen: u64) {
        let is_called = AtomicBool::new(false);
        let answer_a_call =
            || self.calls.fetch_update(Relaxed, Relaxed, |calls| calls.checked_sub(1)).is_ok();
        let recalled = || {
            if is_called.load(Relaxed) || self.wakeups() != seen || self.is_dismissed() || answer_a_call() {
                is_called.store(true, Relaxed);
            }
            is_called.load(Relaxed)
        };
        let mut offers = lock(&self.offers);
        while !recalled() {
            let open = offers.iter_mut().filter(|offer| offer.open);
            let Some(offer) = open.min_by_key(|offer| offer.seated.len()) else {
                offers = wait(&self.wanted, offers);
                continue;
            };
            let job = offer.job;
            let seat = (1..).find(|seat| !offer.seated.contains(seat)).unwrap_or(1);
            offer.seated.push(seat);
            drop(offers);
            // Each helper wakes the next, so that a short search does not wake them all.
            self.wanted.notify_one();
            let leave = OnDrop(|| {
                if let Some(offer) = lock(&self.offers).iter_mut().find(|o| o.is_for(job)) {
                    offer.seated.retain(|&other| other != seat);
                    offer.open &= recalled();
                }
                self.seat_freed.notify_all();
            });
            job(seat, &recalled);
            drop(leave);
            offers = lock(&self.offers);
        }
        // This worker may have been woken for an offer, and found a call.
        if offers.iter().any(|offer| offer.open) {
            self.wanted.notify_one();
        }
    }

    /// Runs `own` while idle workers may run `job`.
    fn offer<T>(&self, job: &Job<'_>, own: impl FnOnce() -> T) -> T {
        // SAFETY: only the lifetime changes. A helper copies the reference and takes a seat under
        // one lock, and calls it only while seated. `_withdrawal` runs before this function returns
        // or unwinds; it closes the offer, waits until no seat is taken, and removes it.
        let erased = unsafe { std::mem::transmute::<&Job<'_>, &'static Job<'static>>(job) };
        let _withdrawal = OnDrop(|| {
            let mut offers = lock(&self.offers);
            while let Some(index) = offers.iter().position(|offer| offer.is_for(job)) {
                offers[index].open = false;
                if offers[index].seated.is_empty() {
                    offers.remove(index);
                } else {
                    offers = wait(&self.seat_freed, offers);
                }
            }
        });
        lock(&self.offers).push(Offer { job: erased, open: true, seated: Vec::new() });
        self.wanted.notify_one();
        own()
    }
}

fn wait<'a, T>(signal: &Condvar, guard: MutexGuard<'a, T>) -> MutexGuard<'a, T> {
    signal.wait(guard).unwrap_or_else(PoisonError::into_inner)
}

/// The stack of every thread that searches: recursion can go a level deeper for each vertex.
pub const STACK_BYTES: usize = 64 << 20;

pub fn pool(threads: usize) -> Result<rayon::ThreadPool> {
    pool_with_stacks(threads, STACK_BYTES)
}

/// The stack of a thread whose recursion is as shallow as a game of Connect 4.
pub const SMALL_STACK_BYTES: usize = 8 << 20;

/// An idle thread of a pool looks for work at every other, so a pool's cost grows with the square of its size.
/// It gets more threads than this only where there are cores for them.
const SMALL_POOL: usize = 32;

/// A pool of up to `threads` threads.
pub fn pool_with_stacks(threads: usize, stack_bytes: usize) -> Result<rayon::ThreadPool> {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let threads = if threads > SMALL_POOL { threads.min(cores().max(SMALL_POOL)) } else { threads };
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
    builder.stack_size(stack_bytes).build().map_err(|cause| cannot_start(threads, cause))
}

/// Starts `work` on so many threads, each with its index, and returns at once. If it fails, none has begun.
pub fn spawn_on_each(threads: usize, work: impl Fn(usize) + Send + Sync + 'static) -> Result<()> {
    let firsts = (0..threads).step_by(SMALL_POOL);
    let pools: Vec<_> =
        firsts.clone().map(|first| pool((threads - first).min(SMALL_POOL))).collect::<Result<_>>()?;
    let work = Arc::new(work);
    // A pool that is dropped finishes its work.
    for (first, pool) in firsts.zip(pools) {
        let work = Arc::clone(&work);
        pool.spawn_broadcast(move |thread| work(first + thread.index()));
    }
    Ok(())
}

fn cannot_start(threads: usize, cause: impl std::fmt::Display) -> Error {
    Error::failure(format!("cannot start {threads} threads: {cause}"))
}

/// Runs a closure when dropped, on a panic too.
pub struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

/// What a search needs from its surroundings. Each row gets its own.
pub struct Context<'a> {
    workers: &'a Workers,
    deadline: Option<Instant>,
    /// A further reason to stop, from [`Context::until`]. A context that has one gets no helpers.
    stop_condition: Option<&'a (dyn Fn() -> bool + Sync)>,
    nodes: AtomicU64,
}

impl Context<'_> {
    /// One thread and no time limit.
    pub fn alone() -> Context<'static> {
        static ALONE: Workers = Workers::new(1);
        ALONE.context(None)
    }

    /// Whether to go on. It may read the clock, so call it about every 100 microseconds.
    pub fn check(&self) -> Result<(), Stopped> {
        let stop = self.workers.is_dismissed()
            || self.workers.cancellation.as_ref().is_some_and(Cancellation::is_cancelled)
            || self.stop_condition.is_some_and(|stop_condition| stop_condition())
            || self.deadline.is_some_and(|end| Instant::now() >= end);
        if stop { Err(Stopped) } else { Ok(()) }
    }

    /// Adds to the `nodes` column. Count locally and report once.
    pub fn count_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// A context that stops when this one does, gets no help, and counts its nodes apart.
    pub fn on_one_thread(&self) -> Context<'_> {
        Context { stop_condition: self.stop_condition.or(Some(&|| false)), nodes: AtomicU64::new(0), ..*self }
    }

    /// A context that stops when this one does, but for its time limit.
    pub fn without_time_limit(&self) -> Context<'_> {
        Context { deadline: None, nodes: AtomicU64::new(0), ..*self }
    }

    /// The most threads that [`Context::together`] can bring to a search.
    pub fn threads(&self) -> usize {
        self.stop_condition.map_or(self.workers.threads(), |_| 1)
    }

    /// Runs `search` with a context that also stops once `is_over` says so.
    pub fn until<T>(&self, is_over: impl Fn() -> bool + Sync, search: impl FnOnce(&Context) -> T) -> T {
        let stop_condition =
            || is_over() || self.stop_condition.is_some_and(|stop_condition| stop_condition());
        let context = Context { stop_condition: Some(&stop_condition), nodes: AtomicU64::new(0), ..*self };
        let result = search(&context);
        self.count_nodes(context.nodes());
        result
    }

    /// Runs `search` here as seat 0, and as seats 1, 2, ... on workers that are or become idle.
    ///
    /// The first `Ok` is the answer, and fails [`Context::check`] for the other seats. A helper may
    /// come late, be called away, or never come, so seat 0 must be able to finish alone. A helper
    /// with nothing to do returns `Err(Stopped)`, after which no more come. The call takes a lock
    /// and wakes threads, so try a small search alone first. Nested calls run alone.
    pub fn together<T: Send>(
        &self,
        search: impl Fn(usize, &Context) -> Result<T, Stopped> + Sync,
    ) -> Result<T, Stopped> {
        if self.threads() <= 1 {
            return search(0, self);
        }
        let answer = Mutex::new(None);
        let over = AtomicBool::new(false);
        let job = |seat: usize, recalled: &(dyn Fn() -> bool + Sync)| {
            let is_over = || over.load(Relaxed) || recalled();
            if let Ok(found) = self.until(is_over, |context| search(seat, context)) {
                lock(&answer).get_or_insert(found);
                over.store(true, Relaxed);
            }
        };
        self.workers.offer(&job, || {
            let _end = OnDrop(|| over.store(true, Relaxed));
            job(0, &|| false);
        });
        lock(&answer).take().ok_or(Stopped)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn until_stopped(context: &Context) -> Result<usize, Stopped> {
        loop {
            context.check()?;
            std::thread::yield_now();
        }
    }

    #[test]
    fn a_flag_stops_only_the_search_that_waits_for_it() {
        let (context, flag) = (Context::alone(), AtomicBool::new(false));
        context.until(
            || flag.load(Relaxed),
            |inner| {
                assert_eq!(inner.check(), Ok(()));
                flag.store(true, Relaxed);
                assert_eq!(inner.check(), Err(Stopped));
                inner.count_nodes(7);
            },
        );
        assert_eq!((context.check(), context.nodes()), (Ok(()), 7));
        let nested = context.until(|| true, |outer| outer.until(|| false, |inner| inner.check()));
        assert_eq!(nested, Err(Stopped));
    }

    #[test]
    fn a_helpers_answer_stops_the_other_seats() {
        let answer = Workers::new(3).run(|workers| {
            workers.context(None).together(|seat, context| match seat {
                2 => Ok(seat),
                _ => until_stopped(context),
            })
        });
        assert_eq!(answer.unwrap(), Ok(2));
    }

    #[test]
    fn a_thread_that_was_ended_helps_no_more() {
        let highest_seat = AtomicUsize::new(0);
        let run = Workers::new(6).run(|workers| {
            assert!(workers.reduce_to(2) && !workers.reduce_to(3));
            workers.context(Some(Duration::from_millis(50))).together(|seat, context| {
                highest_seat.fetch_max(seat, Relaxed);
                until_stopped(context)
            })
        });
        assert_eq!(run.unwrap(), Err(Stopped));
        assert!(highest_seat.into_inner() <= 1);
    }

    #[test]
    fn a_call_takes_just_one_helper_from_its_search() {
        let (workers, inside) = (Workers::new(4), AtomicUsize::new(0));
        let wait_for =
            |count| std::iter::repeat_with(std::thread::yield_now).any(|()| inside.load(Relaxed) == count);
        std::thread::scope(|scope| {
            (0..3).for_each(|_| drop(scope.spawn(|| workers.help_until_woken(0))));
            let _dismissal = OnDrop(|| workers.dismiss());
            let left = workers.context(None).together(|seat, context| {
                if seat > 0 {
                    inside.fetch_add(1, Relaxed);
                    let _leave = OnDrop(|| _ = inside.fetch_sub(1, Relaxed));
                    return until_stopped(context);
                }
                wait_for(3);
                workers.recall(1);
                while inside.load(Relaxed) == 3 {}
                std::thread::sleep(Duration::from_millis(20));
                Ok(inside.load(Relaxed))
            });
            assert_eq!(left, Ok(2));
        });
    }

    #[test]
    fn the_deadline_stops_every_seat() {
        let answer = Workers::new(2).run(|workers| {
            let context = workers.context(Some(Duration::from_millis(5)));
            context.together(|_, context| until_stopped(context))
        });
        assert_eq!(answer.unwrap(), Err(Stopped));
    }
}
