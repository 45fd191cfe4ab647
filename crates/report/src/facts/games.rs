//! The results of Connect 4 tournaments.

use std::collections::BTreeMap;

use wintable_base::Result;
use wintable_connect4::Size;

use super::{Tally, Verdict};
use crate::origin::Origin;
use crate::source::{Dataset, StoredRow};

/// The games of one table on one size of board.
pub struct Tournament {
    pub name: String,
    pub label: String,
    pub origin: Origin,
    pub size: Size,
    /// By player and opponent. A game against oneself counts once, for P1.
    pub records: BTreeMap<(String, String), Record>,
}

/// A player's results, counted as if the player were P1 in every game.
pub type Record = Tally;

impl Tournament {
    fn learn(&mut self, row: &StoredRow) -> Result<()> {
        let mut add = |player: &str, opponent: &str, record| {
            *self.records.entry((row.text(player).into(), row.text(opponent).into())).or_default() += record;
        };
        if row.has("opponent") {
            let [wins, draws, losses, unknown] =
                ["wins", "draws", "losses", "unknown"].map(|name| row.required(name));
            add("player", "opponent", Tally([wins?, draws?, losses?, unknown?]));
        } else {
            let Tally([wins, draws, losses, unknown]) = row.required::<Verdict>("winner")?.into();
            add("p1", "p2", Tally([wins, draws, losses, unknown]));
            if row.text("p1") != row.text("p2") {
                add("p2", "p1", Tally([losses, draws, wins, unknown]));
            }
        }
        Ok(())
    }
}

/// Adds the tournaments of `dataset`, but for those that only repeat earlier ones.
pub(super) fn read(dataset: &Dataset, tournaments: &mut Vec<Tournament>) -> Result<()> {
    let mut found = BTreeMap::new();
    dataset.each_row(|row| {
        let tournament = found.entry(row.required("board_size")?).or_insert_with_key(|&size| Tournament {
            name: dataset.first().stem().to_owned(),
            label: dataset.label(),
            origin: dataset.origin(),
            size,
            records: BTreeMap::new(),
        });
        tournament.learn(row)
    })?;
    for new in found.into_values() {
        if !tournaments.iter().any(|earlier| earlier.size == new.size && earlier.records == new.records) {
            tournaments.push(new);
        }
    }
    Ok(())
}
