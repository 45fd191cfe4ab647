//! The cross table and ratings of each tournament.

use std::collections::BTreeSet;

use crate::connect4::ratings;
use crate::error::Result;
use crate::report::document::{Section, TextTable};
use crate::report::facts::{Record, Tally, Tournament, Verdict};
use crate::report::figures::intervals;
use crate::report::prose::{count, grouped, percent, unknown_remark};

/// The cross table and the figure show this many of the best players.
const MOST_PLAYERS: usize = 40;

type Rated = (String, (f64, f64));

pub(super) fn section(tournaments: &[Tournament]) -> Result<Section> {
    let mut section = Section::new("tournament", "Connect 4: tournament");
    if !tournaments.is_empty() {
        section.text(
            "Each player meets each other from the same openings, on both sides. A win is a point and a draw is \
             half. Ratings are on the Elo scale, on which 200 points more expect about three quarters of the points.",
        );
    }
    for tournament in tournaments {
        if tournaments.len() > 1 {
            section.heading(format!("{}, {}", tournament.label, tournament.size));
        }
        add_tournament(&mut section, tournament)?;
    }
    Ok(section)
}

/// The players, best first, with the ratings of the summary or else those that it would give.
fn standings(tournament: &Tournament) -> Vec<Rated> {
    let players =
        Vec::from_iter(tournament.records.keys().flat_map(|(a, b)| [a, b]).collect::<BTreeSet<_>>());
    let given =
        |player: &&String| tournament.ratings.get(*player).filter(|(r, e)| r.abs() + e.abs() < 1e6).copied();
    let values = players.iter().map(given).collect::<Option<Vec<_>>>().unwrap_or_else(|| {
        let index = |name| players.partition_point(|player| *player < name);
        let records = tournament.records.iter().map(|((player, opponent), record)| ratings::Record {
            player: index(player),
            opponent: index(opponent),
            games: record.solved() as f64,
            points: record[Verdict::P1] as f64 + record[Verdict::Draw] as f64 / 2.0,
        });
        let ratings = ratings::ratings(players.len(), &records.collect::<Vec<_>>());
        ratings.into_iter().map(|(rating, error)| (rating as f64, error as f64)).collect()
    });
    let mut standings: Vec<_> = players.into_iter().cloned().zip(values).collect();
    standings.sort_by(|(_, a), (_, b)| b.0.total_cmp(&a.0));
    standings
}

fn points(record: Record) -> String {
    let halves = record[Verdict::P1].saturating_mul(2).saturating_add(record[Verdict::Draw]);
    percent(halves, record.solved().saturating_mul(2))
}

fn add_tournament(section: &mut Section, tournament: &Tournament) -> Result<()> {
    let standings = standings(tournament);
    let record_of = |player: &String| {
        tournament
            .records
            .iter()
            .filter(|((own, _), _)| own == player)
            .map(|(_, &record)| record)
            .sum::<Record>()
    };
    // Every game is in two records.
    let all: Record = tournament.records.values().copied().sum();
    let (size, name) = (tournament.size, &tournament.name);
    let games = format!(
        "{} on {size} among {}",
        count(all.solved() / 2, "game"),
        count(standings.len() as u64, "player")
    );
    let text = match &standings[..] {
        [(first, (best, error)), (second, (next, next_error)), ..] if all.solved() > 0 => format!(
            "After {games}, {first} {} with {} of its points and a rating of {best} ± {error}; {second} has {next} ± {next_error}.",
            if best > next { "leads" } else { "shares the lead" },
            points(record_of(first)),
        ),
        _ => format!("The tournament has {games}."),
    };
    section.headline("Tournament", text + &unknown_remark(all[Verdict::Unknown] / 2));

    let best = &standings[..standings.len().min(MOST_PLAYERS)];
    let caption = format!("The ratings of the players in {}.", tournament.label);
    section.figure(format!("{name}-ratings"), caption, |caption| intervals(best, caption))?;

    let rows = best.iter().zip(1..).map(|((player, _), rank)| {
        let cells = best.iter().map(|(opponent, _)| {
            match tournament.records.get(&(player.clone(), opponent.clone())) {
                None => String::new(),
                Some(&Tally([wins, draws, losses, 0])) => format!("{wins}–{draws}–{losses}"),
                Some(&Tally([wins, draws, losses, unknown])) => {
                    format!("{wins}–{draws}–{losses}, {unknown} unknown")
                }
            }
        });
        [format!("{rank}. {player}")].into_iter().chain(cells).collect()
    });
    let header: Vec<_> =
        ["Player".to_owned()].into_iter().chain((1..=best.len()).map(|rank| format!("v. {rank}"))).collect();
    let caption = format!("Cross table on {size}: wins–draws–losses of each row's player");
    section.table(TextTable::new(&format!("{name}-cross-table"), &caption, &header, rows.collect()));

    let rows = standings.iter().map(|(player, (rating, error))| {
        let record = record_of(player);
        let counts = [record.total()].into_iter().chain(record.0).map(grouped);
        [player.clone()]
            .into_iter()
            .chain(counts)
            .chain([points(record), format!("{rating} ± {error}")])
            .collect()
    });
    let header = ["Player", "Games", "Wins", "Draws", "Losses", "Unknown", "Points", "Rating"];
    section.table(TextTable::new(
        &format!("{name}-ratings"),
        &format!("Standings on {size}"),
        &header,
        rows.collect(),
    ));
    Ok(())
}
