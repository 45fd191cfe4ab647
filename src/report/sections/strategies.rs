//! How a strategy fares, and the games that it loses.

use std::collections::BTreeSet;

use serde_json::json;

use crate::Graph;
use crate::col::Position;
use crate::col::drawing::layout::layout;
use crate::error::Result;
use crate::graph::formats::decode;
use crate::report::document::{Section, TextTable};
use crate::report::facts::{Check, Counterexample};
use crate::report::figures;
use crate::report::prose::{count, grouped, span, unknown_remark};

/// The smallest counterexample of this many sizes gets a figure of its own.
const FIGURES: usize = 2;
/// Games on larger graphs are too long to draw.
const MOST_VERTICES: usize = 32;
/// How much of the page the counterexamples of one claim may take.
const BROWSER_BYTES: usize = 300_000;

/// Adds a check that belongs to none of the claims.
pub(super) fn add_check(section: &mut Section, check: &Check) -> Result<()> {
    let (total, strategy) = (check.total(), &check.strategy);
    let player = check.player().map_or("the winner", |player| player.name());
    let text = format!(
        "“{strategy}” holds for {player} on {} of the {} that {player} can win in {} ({}, n = {}).{}",
        grouped(total.holds),
        count(total.winnable, "graph"),
        check.label,
        check.family,
        span(check.by_n().into_keys()),
        unknown_remark(total.unknown),
    );
    let name = format!("strategy-{}-{}", check.name, check.family);
    section.heading(format!("The strategy “{strategy}” in {}", check.label));
    section.text(&text);
    section.headline("Strategy", text);
    add_counterexamples(section, &name, &[check])?;
    section.table(counts_table(&name, check));
    Ok(())
}

pub(super) fn counts_table(name: &str, check: &Check) -> TextTable {
    let rows = check.counts.iter().map(|(&(n, player), counts)| {
        let key = [n.to_string(), player.map_or("winner", |player| player.name()).to_owned()];
        let numbers = [counts.graphs, counts.winnable, counts.holds, counts.failures(), counts.unknown];
        key.into_iter().chain(numbers.map(grouped)).collect()
    });
    let caption = format!("The strategy {} by n, from {}", check.strategy, check.label);
    let header = ["n", "Player", "Graphs", "Winnable", "Holds", "Thrown away", "Unknown"];
    TextTable::new(name, &caption, &header, rows.collect())
}

/// A counterexample that has been played through on its graph.
struct Game {
    graph: Graph,
    moves: Vec<usize>,
    title: String,
    ending: String,
}

/// Nothing if the game is too large to draw, or is told in a user's names, which `graph` lacks.
fn replay(example: &Counterexample) -> Option<Game> {
    let graph = decode(&example.graph).ok().filter(|graph| graph.vertex_count() <= MOST_VERTICES)?;
    let moves: Vec<_> =
        example.moves.split_whitespace().map(|name| name.parse().ok()).collect::<Option<_>>()?;
    let mut position = Position::new(&graph);
    moves.iter().try_for_each(|&vertex| position.play(vertex)).ok()?;
    let ending = match (position.is_over(), example.player) {
        (_, player) if player != position.to_move() => return None,
        (true, player) => format!("Now {player} cannot move, and has lost."),
        (false, player) => format!("Now the strategy gives {player} no legal move."),
    };
    let title = format!("the graph {} (n = {}, p = {})", example.graph, example.n, example.p);
    Some(Game { graph, moves, title, ending })
}

/// Draws the smallest counterexamples, and lets the reader pick among them all.
pub(super) fn add_counterexamples(section: &mut Section, name: &str, checks: &[&Check]) -> Result<()> {
    let all: BTreeSet<_> = checks.iter().flat_map(|check| &check.counterexamples).collect();
    let (mut drawn_sizes, mut games, mut bytes) = (Vec::new(), Vec::new(), 0);
    for Game { graph, moves, title, ending } in all.iter().filter_map(|example| replay(example)) {
        let n = graph.vertex_count();
        if drawn_sizes.len() < FIGURES && !drawn_sizes.contains(&n) {
            drawn_sizes.push(n);
            let caption = format!("A counterexample on {title}. {ending}");
            section
                .figure(format!("{name}-n{n}"), caption, |caption| figures::game(&graph, &moves, caption))?;
        }
        let points: Vec<_> =
            layout(&graph).iter().map(|&(x, y)| [x, y].map(|z| (z * 60.0).round() as i32)).collect();
        let edges: Vec<_> = graph.edges().collect();
        let game =
            json!({ "title": title, "ending": ending, "points": points, "edges": edges, "moves": moves });
        bytes += game.to_string().len();
        games.push(game);
        if bytes > BROWSER_BYTES {
            break;
        }
    }
    if games.len() > drawn_sizes.len() {
        section.widget("counterexamples", &json!(games));
    }
    if games.len() < all.len() || checks.iter().any(|check| check.total().failures() > games.len() as u64) {
        section.text(
            "Not every counterexample is drawn here. The rows of “col verify” give each one's moves, which \
             “wintable col analyse --play” replays.",
        );
    }
    Ok(())
}
