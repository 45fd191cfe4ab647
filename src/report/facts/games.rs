//! The results of Connect 4 tournaments.

use std::collections::BTreeMap;

use super::{Tally, Verdict};
use crate::connect4::Size;
use crate::error::Result;
use crate::report::source::{Dataset, Row};

/// The games of one table on one size of board.
pub(crate) struct Tournament {
    pub name: String,
    pub label: String,
    pub size: Size,
    /// By player and opponent.
    pub records: BTreeMap<(String, String), Record>,
    /// Each player's rating and its error, as a summary gives them.
    pub ratings: BTreeMap<String, (f64, f64)>,
}

/// A player's results, counted as if the player were P1 in every game.
pub(crate) type Record = Tally;

impl Tournament {
    fn learn(&mut self, row: &Row) -> Result<()> {
        let mut add = |player: &str, opponent: &str, record| {
            *self.records.entry((row.text(player).into(), row.text(opponent).into())).or_default() += record;
        };
        if row.has("opening") {
            let Tally([wins, draws, losses, unknown]) = row.required::<Verdict>("winner")?.into();
            add("p1", "p2", Tally([wins, draws, losses, unknown]));
            add("p2", "p1", Tally([losses, draws, wins, unknown]));
            return Ok(());
        }
        let [wins, draws, losses, unknown] =
            ["wins", "draws", "losses", "unknown"].map(|name| row.required(name));
        add("player", "opponent", Tally([wins?, draws?, losses?, unknown?]));
        if let Some(rating) = row.optional("rating")?.zip(row.optional("rating_error")?) {
            self.ratings.insert(row.text("player").into(), rating);
        }
        Ok(())
    }
}

/// Adds the tournaments of `dataset`. One that repeats an earlier one only lends it its ratings.
pub(super) fn read(dataset: &Dataset, tournaments: &mut Vec<Tournament>) -> Result<()> {
    let mut found = BTreeMap::new();
    dataset.each_row(|row| {
        let tournament = found.entry(row.required("board_size")?).or_insert_with_key(|&size| Tournament {
            name: dataset.first().stem().to_owned(),
            label: dataset.label(),
            size,
            records: BTreeMap::new(),
            ratings: BTreeMap::new(),
        });
        tournament.learn(row)
    })?;
    for tournament in found.into_values() {
        let same = |earlier: &&mut Tournament| {
            (earlier.size, &earlier.records) == (tournament.size, &tournament.records)
        };
        match tournaments.iter_mut().find(same) {
            Some(earlier) => earlier.ratings.extend(tournament.ratings),
            None => tournaments.push(tournament),
        }
    }
    Ok(())
}
