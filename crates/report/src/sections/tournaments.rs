//! The cross table and ratings of each tournament.

use std::collections::BTreeMap;

use wintable_base::Result;
use wintable_connect4::ratings;

use crate::document::{Section, TextTable};
use crate::facts::{Record, Tournament, Verdict};
use crate::figures::intervals;
use crate::finding::{Basis, Finding};
use crate::prose::{count, grouped, percent, unknown_remark};

/// The cross table and the figure show this many of the best players.
const MOST_PLAYERS: usize = 40;

struct Standing<'a> {
    player: &'a str,
    /// Against all others.
    record: Record,
    /// With its standard error. There is none without a finished game.
    rating: Option<(i64, i64)>,
}

pub(super) fn section(tournaments: &[Tournament]) -> Result<Section> {
    let mut section = Section::new("tournament", "Connect 4", "Tournament");
    if !tournaments.is_empty() {
        section.text(
            "Each player meets each other from the same openings, on both sides. A win is a point and a draw is \
             half. Ratings are on the Elo scale: a lead of 200 expects three quarters of the points. A player's \
             games against itself stand in the cross table only, from P1's side.",
        );
    }
    for tournament in tournaments {
        let standings = standings(tournament);
        section.headline(finding(tournament, &standings));
        let best = &standings[..standings.len().min(MOST_PLAYERS)];
        let rated: Vec<_> =
            best.iter().filter_map(|own| Some((own.player.to_owned(), own.rating?))).collect();
        if !rated.is_empty() {
            let title = format!("Connect 4 on {}: the ratings of the players", tournament.size);
            section.figure(
                &format!("{}-ratings", tournament.name),
                &title,
                &format!("From {}.", tournament.label),
                intervals(&rated)?,
                &tournament.origin,
            );
        }
        section.table(standings_table(tournament, &standings));
        section.table(cross_table(tournament, best));
    }
    Ok(section)
}

fn points(record: Record) -> f64 {
    record[Verdict::P1] as f64 + record[Verdict::Draw] as f64 / 2.0
}

fn share_of_points(record: Record) -> String {
    percent((2.0 * points(record)) as u64, record.solved().saturating_mul(2))
}

/// The players, best first, rated as `connect4 tournament --summary` rates them.
fn standings(tournament: &Tournament) -> Vec<Standing<'_>> {
    let mut totals = BTreeMap::<&str, Record>::new();
    for ((player, opponent), &record) in &tournament.records {
        *totals.entry(player).or_default() += if player == opponent { Record::default() } else { record };
    }
    let rated: Vec<_> =
        totals.iter().filter(|(_, total)| total.solved() > 0).map(|(&player, _)| player).collect();
    let index = |player: &str| rated.binary_search(&player).ok();
    let records =
        tournament.records.iter().filter(|((a, b), _)| a != b).filter_map(|((player, opponent), &record)| {
            let (player, opponent) = (index(player)?, index(opponent)?);
            Some(ratings::Record { player, opponent, games: record.solved() as f64, points: points(record) })
        });
    let ratings = ratings::ratings(rated.len(), &records.collect::<Vec<_>>());
    let standing =
        |(player, record)| Standing { player, record, rating: index(player).map(|index| ratings[index]) };
    let mut standings: Vec<_> = totals.into_iter().map(standing).collect();
    standings.sort_by_key(|own| std::cmp::Reverse(own.rating.map(|(rating, _)| rating)));
    standings
}

impl Standing<'_> {
    fn rating_text(&self) -> String {
        self.rating.map_or("unknown".to_owned(), |(rating, error)| format!("{rating} ± {error}"))
    }
}

fn finding(tournament: &Tournament, standings: &[Standing]) -> Finding {
    // Every game between two players is in two records.
    let all: Record = standings.iter().map(|own| own.record).sum();
    let (games, players) = (count(all.solved() / 2, "game"), count(standings.len() as u64, "player"));
    let played = format!("{games} on {} between {players}", tournament.size);
    let (answer, text) = match standings {
        [first, second, ..] if second.rating.is_some() => {
            let is_alone = first.rating.map(|own| own.0) > second.rating.map(|own| own.0);
            let verb = if is_alone { "leads" } else { "shares the lead" };
            let lead =
                format!("{} {verb} with {} of its points", first.player, share_of_points(first.record));
            let ratings = format!(
                "a rating of {}; {} has {}",
                first.rating_text(),
                second.player,
                second.rating_text()
            );
            (format!("The player {lead}."), format!("After {played}, {lead} and {ratings}."))
        }
        _ => ("Nobody can be rated.".to_owned(), format!("Nobody can be rated after {played}.")),
    };
    let text = text + &unknown_remark(all[Verdict::Unknown] / 2);
    Finding { topic: "Tournament".to_owned(), answer, range: played, basis: Basis::Measured, text }
}

fn cross_table(tournament: &Tournament, players: &[Standing]) -> TextTable {
    let cell = |player: &str, opponent: &str| match tournament
        .records
        .get(&(player.to_owned(), opponent.to_owned()))
        .map(|record| record.0)
    {
        None => String::new(),
        Some([wins, draws, losses, 0]) => format!("{wins}–{draws}–{losses}"),
        Some([wins, draws, losses, unknown]) => format!("{wins}–{draws}–{losses}, {unknown} unknown"),
    };
    let rows = players.iter().zip(1..).map(|(own, rank)| {
        let cells = players.iter().map(|other| cell(own.player, other.player));
        [format!("{rank}. {}", own.player)].into_iter().chain(cells).collect()
    });
    let opponents = (1..=players.len()).map(|rank| format!("v. {rank}"));
    let header: Vec<_> = ["Player".to_owned()].into_iter().chain(opponents).collect();
    let caption = format!("Cross table on {}: wins–draws–losses of each row's player", tournament.size);
    TextTable::new(&format!("{}-cross-table", tournament.name), &caption, &header, rows.collect())
}

fn standings_table(tournament: &Tournament, standings: &[Standing]) -> TextTable {
    let rows = standings.iter().map(|own| {
        let counts = [own.record.total()].into_iter().chain(own.record.0).map(grouped);
        let results = [share_of_points(own.record), own.rating_text()];
        [own.player.to_owned()].into_iter().chain(counts).chain(results).collect()
    });
    let header = ["Player", "Games", "Wins", "Draws", "Losses", "Unknown", "Points", "Rating"];
    let caption = format!("Standings on {}", tournament.size);
    TextTable::new(&format!("{}-standings", tournament.name), &caption, &header, rows.collect())
}
