//! Remarks for the user on standard error, which `--quiet` silences.

use std::fmt::Arguments;
use std::io::Write;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::ProgressBar;

use crate::crew::lock;

/// The library is silent; the command turns notices on.
static QUIET: AtomicBool = AtomicBool::new(true);
static VISIBLE_BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub(crate) fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Relaxed);
}

pub(crate) fn is_quiet() -> bool {
    QUIET.load(Relaxed)
}

/// Names the bar that [`without_bar`] must move out of the way.
pub(crate) fn set_bar(bar: Option<ProgressBar>) {
    *lock(&VISIBLE_BAR) = bar;
}

/// Runs something that may print to the terminal, with the progress bar hidden.
pub(crate) fn without_bar<T>(print: impl FnOnce() -> T) -> T {
    let bar = lock(&VISIBLE_BAR).clone();
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

pub(crate) fn print(message: Arguments) {
    if !is_quiet() {
        // A closed standard error is no reason to stop.
        let _ = without_bar(|| writeln!(std::io::stderr(), "{message}"));
    }
}

/// Prints a line on standard error, unless the run is quiet.
macro_rules! notice {
    ($($message:tt)*) => {
        $crate::notice::print(format_args!($($message)*))
    };
}
pub(crate) use notice;
