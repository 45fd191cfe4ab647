//! The results of `col verify`.

use std::collections::BTreeMap;

use wintable_base::{Player, Result, refuse};

use super::Verdict;
use crate::VertexNames;
use crate::origin::Origin;
use crate::source::{Dataset, StoredRow};

/// How many of a check's smallest counterexamples are kept.
const COUNTEREXAMPLES: usize = 2000;

/// One strategy on one family, as one table has it.
pub struct Check {
    pub name: String,
    pub label: String,
    pub origin: Origin,
    pub strategy: String,
    pub family: String,
    /// Whether the games start from the empty graph, and no condition picked the rows.
    pub unrestricted: bool,
    /// Whether the games start with tokens on the graph.
    pub has_start: bool,
    /// Whether each row states a position of its own, from which its counterexample goes on.
    pub is_of_positions: bool,
    pub play_seed: Option<u64>,
    pub vertex_names: Option<VertexNames>,
    /// By n and player. There is no player where it would have been the winner, who is unknown.
    pub counts: BTreeMap<(u64, Option<Player>), CheckCounts>,
    /// Games that the strategy loses though they could be won, each with the `id` of its row.
    pub counterexamples: BTreeMap<Counterexample, Option<u64>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CheckCounts {
    pub graphs: u64,
    pub winnable: u64,
    pub holds: u64,
    pub unknown: u64,
}

/// Sorts the smallest first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counterexample {
    pub n: u64,
    pub p: u64,
    pub graph: String,
    pub player: Player,
    pub moves: String,
    /// Of its family, which say how to draw it.
    pub params: String,
}

impl CheckCounts {
    fn of_row(row: &StoredRow, player: Option<Player>) -> Result<Self> {
        if row.has("graphs") {
            let [graphs, winnable, holds, unknown] =
                ["graphs", "winnable", "holds", "unknown"].map(|column| row.required(column));
            return Ok(Self { graphs: graphs?, winnable: winnable?, holds: holds?, unknown: unknown? });
        }
        let winner = Verdict::of_graph(row)?;
        let holds = match row.text("holds").to_ascii_lowercase().as_str() {
            _ if winner == Verdict::Unknown => None,
            "true" => Some(true),
            "false" => Some(false),
            "" => None,
            other => refuse!("'{}' cannot stand in the column holds", other.escape_debug()),
        };
        let Some(holds) = holds else { return Ok(Self { graphs: 1, unknown: 1, ..Self::default() }) };
        let winnable = player.is_some_and(|player| player.name() == winner.name());
        Ok(Self { graphs: 1, winnable: winnable.into(), holds: holds.into(), unknown: 0 })
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            graphs: self.graphs.saturating_add(other.graphs),
            winnable: self.winnable.saturating_add(other.winnable),
            holds: self.holds.saturating_add(other.holds),
            unknown: self.unknown.saturating_add(other.unknown),
        }
    }

    pub fn solved(self) -> u64 {
        self.graphs.saturating_sub(self.unknown)
    }

    /// The graphs that could be won, but not by the strategy.
    pub fn failures(self) -> u64 {
        self.winnable.saturating_sub(self.holds)
    }
}

impl Check {
    pub fn by_n(&self) -> BTreeMap<u64, CheckCounts> {
        let mut by_n = BTreeMap::<_, CheckCounts>::new();
        for (&(n, _), &counts) in &self.counts {
            by_n.entry(n).and_modify(|sum| *sum = sum.plus(counts)).or_insert(counts);
        }
        by_n
    }

    pub fn total(&self) -> CheckCounts {
        self.counts.values().copied().fold(CheckCounts::default(), CheckCounts::plus)
    }

    /// The player who follows the strategy, if that is always the same.
    pub fn player(&self) -> Option<Player> {
        let mut players = self.counts.keys().filter_map(|&(_, player)| player);
        players.next().filter(|&first| players.all(|player| player == first))
    }

    fn learn(&mut self, row: &StoredRow) -> Result<()> {
        let (n, player) = (u64::from(row.required::<u16>("n")?), row.text("player").parse().ok());
        let counts = CheckCounts::of_row(row, player)?;
        let sum = self.counts.entry((n, player)).or_default();
        *sum = sum.plus(counts);
        if let Some(player) =
            player.filter(|_| counts.failures() > 0 && row.has("counterexample") && !self.is_of_positions)
        {
            let p = row.optional("p")?.unwrap_or(0);
            let (graph, moves) = (row.text("graph").to_owned(), row.text("counterexample").to_owned());
            let params = row.text("params").to_owned();
            self.counterexamples
                .insert(Counterexample { n, p, graph, player, moves, params }, row.text("id").parse().ok());
            if self.counterexamples.len() > COUNTEREXAMPLES {
                self.counterexamples.pop_last();
            }
        }
        Ok(())
    }
}

/// Adds the checks of `dataset`, but for those that only repeat earlier ones.
pub(super) fn read(dataset: &Dataset, checks: &mut Vec<Check>) -> Result<()> {
    let mut found = BTreeMap::new();
    dataset.each_row(|row| {
        let key = (row.text("strategy").to_owned(), row.text("family").to_owned());
        let check = found.entry(key).or_insert_with_key(|(strategy, family)| Check {
            name: dataset.first().stem().to_owned(),
            label: dataset.label(),
            origin: dataset.origin(),
            strategy: strategy.clone(),
            family: family.clone(),
            unrestricted: dataset.restriction().is_none(),
            has_start: ["state", "code", "play"].iter().any(|name| dataset.first().option(name).is_some()),
            is_of_positions: dataset.first().is_of_col_positions(),
            play_seed: dataset.first().option("play-seed").and_then(|values| values.first()?.parse().ok()),
            vertex_names: dataset.first().manifest.as_ref().and_then(VertexNames::in_notes_of),
            counts: BTreeMap::new(),
            counterexamples: BTreeMap::new(),
        });
        check.learn(row)
    })?;
    for check in found.into_values() {
        let repeats = |earlier: &Check| {
            (&earlier.strategy, &earlier.family, earlier.by_n())
                == (&check.strategy, &check.family, check.by_n())
                && check.player().is_none_or(|player| earlier.player() == Some(player))
                && check.counterexamples.keys().all(|game| earlier.counterexamples.contains_key(game))
                && earlier.is_of_positions == check.is_of_positions
                && (earlier.unrestricted || !check.unrestricted)
        };
        if !checks.iter().any(repeats) {
            checks.push(check);
        }
    }
    Ok(())
}
