//! Progress on standard error: a bar on a terminal, a plain line now and then in a log.

use std::io::IsTerminal;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{
    FormattedDuration, HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle,
};
use wintable_base::checkpoint::Resumable;

use crate::Console;

/// Quick runs show nothing.
const BAR_DELAY: Duration = Duration::from_millis(200);
pub(super) const FIRST_LINE_DELAY: Duration = Duration::from_secs(2);
/// What a search has settled is shown once its row has taken this long, and renewed as often.
const SEARCH_INTERVAL: Duration = Duration::from_secs(1);
const MAX_LINE_INTERVAL: Duration = Duration::from_secs(300);

/// Lines in a log grow rarer.
pub(super) fn next_line_after(elapsed: Duration) -> Duration {
    elapsed + elapsed.min(MAX_LINE_INTERVAL)
}

pub(super) struct Progress {
    console: Console,
    bar: ProgressBar,
    on_terminal: bool,
    started: Instant,
    next_line: Duration,
    next_search: Duration,
    /// Items that an earlier run solved, which say nothing about the rate.
    resumed: u64,
}

impl Progress {
    pub fn new(label: &str, total: Option<u64>, resumed: u64, console: Console) -> Self {
        let template = match total {
            Some(_) => "{prefix:.bold} {wide_bar:.cyan/blue} {status}{msg}",
            None => "{prefix:.bold} {spinner:.cyan} {status}{msg}",
        };
        let status = move |state: &ProgressState, line: &mut dyn std::fmt::Write| {
            let _ = line.write_str(&status(state.pos(), state.len(), resumed, state.elapsed()));
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(style.with_key("status", status))
            .with_prefix(label.to_owned())
            .with_position(resumed);
        let is_dumb = std::env::var_os("TERM").is_none_or(|term| term == "dumb") && cfg!(unix);
        let on_terminal = std::io::stderr().is_terminal() && !is_dumb && !console.is_silent();
        let (started, next_line) = (Instant::now(), FIRST_LINE_DELAY);
        Self { console, bar, on_terminal, started, next_line, next_search: SEARCH_INTERVAL, resumed }
    }

    /// `longest_search` gives the time that the slowest row in progress has taken.
    pub fn show_search(&mut self, longest_search: impl FnOnce() -> Duration, solvers: &[Arc<dyn Resumable>]) {
        if !self.console.is_silent() && self.started.elapsed() >= self.next_search {
            self.next_search = self.started.elapsed() + SEARCH_INTERVAL;
            let is_long = longest_search() >= SEARCH_INTERVAL;
            let settled = solvers.iter().filter(|_| is_long).find_map(|solver| solver.progress());
            self.bar.set_message(settled.map_or(String::new(), |settled| format!("; {settled}")));
        }
    }

    pub fn advance(&mut self, items: u64) {
        self.bar.inc(items);
        let elapsed = self.started.elapsed();
        if self.on_terminal && elapsed > BAR_DELAY && self.bar.is_hidden() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr_with_hz(10));
            self.console.set_bar(Some(self.bar.clone()));
        } else if !self.on_terminal && elapsed > self.next_line {
            self.next_line = next_line_after(elapsed);
            let status = status(self.bar.position(), self.bar.length(), self.resumed, elapsed);
            self.console.tell(format_args!("{}: {status}{}", self.bar.prefix(), self.bar.message()));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.console.set_bar(None);
        self.bar.finish_and_clear();
    }
}

fn status(done: u64, total: Option<u64>, resumed: u64, elapsed: Duration) -> String {
    let rate = (done - resumed) as f64 / elapsed.as_secs_f64().max(1e-3);
    let speed = if rate < 10.0 { format!("{rate:.2}") } else { HumanCount(rate as u64).to_string() };
    let Some(total) = total else {
        return format!("{} rows, {speed}/s, {} so far", HumanCount(done), FormattedDuration(elapsed));
    };
    let left = Duration::try_from_secs_f64(total.saturating_sub(done) as f64 / rate);
    let left = left.map_or("unknown time".to_owned(), |left| FormattedDuration(left).to_string());
    format!("{}/{} rows, {speed}/s, {left} left", HumanCount(done), HumanCount(total))
}
