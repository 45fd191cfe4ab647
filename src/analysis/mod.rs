//! All that there is to say about one position, and how both games write it, for people and for scripts.

pub(crate) mod col;
pub(crate) mod connect4;

use std::fmt::{self, Display};

use serde_json::Value as Json;
use wintable_base::workers::Stopped;
use wintable_batch::Status;

/// How much an analysis gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// The position alone, for a handout.
    Blank,
    /// All that needs no solver.
    Unsolved,
    Solved,
}

impl Detail {
    pub fn new(blank: bool, no_solve: bool) -> Self {
        match (blank, no_solve) {
            (true, _) => Self::Blank,
            (_, true) => Self::Unsolved,
            _ => Self::Solved,
        }
    }
}

/// The parts of an analysis's text, in order. The easier answers come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// The position, and what follows from the rules alone.
    Rules,
    Winner,
    Value,
    /// What the single moves, or the single components, are worth.
    Breakdown,
    BestPlay,
    Advice,
}

impl Part {
    pub const ALL: [Self; 6] =
        [Self::Rules, Self::Winner, Self::Value, Self::Breakdown, Self::BestPlay, Self::Advice];
}

/// An analysis that is worked out a part at a time.
pub(crate) trait Unfolding {
    /// Asks the strategy, if there is one.
    fn advise(&mut self) -> Result<(), Stopped>;

    /// Asks the solver what this part needs, once the parts before it are solved. `status` hears what is known
    /// and what is sought.
    fn solve(&mut self, part: Part, status: &Status) -> Result<(), Stopped>;

    fn write(&self, part: Part, f: &mut fmt::Formatter) -> fmt::Result;

    /// What was not worked out is `null`.
    fn json(&self) -> Json;

    fn text(&self, part: Part) -> String {
        Text(self, part).to_string()
    }
}

struct Text<'a, A: ?Sized>(&'a A, Part);

impl<A: Unfolding + ?Sized> Display for Text<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.write(self.1, f)
    }
}

/// How an answer reads that ran out of time.
pub(crate) fn or_unknown(answer: Option<impl Display>) -> String {
    answer.map_or("unknown".to_owned(), |answer| answer.to_string())
}

/// Writes a line with a label in the margin. An empty value reads `none`.
pub(crate) fn fact(f: &mut fmt::Formatter, label: &str, value: impl Display) -> fmt::Result {
    let value = value.to_string();
    writeln!(f, "{label:<15} {}", if value.is_empty() { "none" } else { &value })
}

/// Writes rows of cells in right-aligned columns, each row with a label in the margin.
pub(crate) fn aligned(f: &mut fmt::Formatter, rows: &[(String, Vec<String>)]) -> fmt::Result {
    let width = rows.iter().flat_map(|(_, cells)| cells).map(|cell| cell.chars().count()).max().unwrap_or(0);
    rows.iter().try_for_each(|(label, cells)| {
        let cells: Vec<_> = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
        fact(f, label, cells.join("  ").trim_end())
    })
}

pub(crate) fn yes_or_no(answer: bool) -> &'static str {
    if answer { "yes" } else { "no" }
}

/// A score to three decimals at most; `-` where there is none.
pub(crate) fn score_text(score: Option<f64>) -> String {
    // Adding 0 turns -0 into 0.
    score
        .filter(|score| !score.is_nan())
        .map_or("-".to_owned(), |s| ((s * 1e3).round() / 1e3 + 0.0).to_string())
}

/// JSON has no infinities, so they are the strings `inf` and `-inf`.
pub(crate) fn score_json(score: Option<f64>) -> Json {
    match score {
        Some(score) if score.is_infinite() => score.to_string().into(),
        Some(score) if score.fract() == 0.0 => (score as i64).into(),
        _ => score.into(),
    }
}
