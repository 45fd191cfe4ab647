//! The games that a strategy loses, drawn move by move.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};
use wintable_base::Player;
use wintable_base::workers::{Context, Workers};
use wintable_col::Position;
use wintable_col::game::Game;
use wintable_col::notation::{split, vertex};
use wintable_col::solver::{Engine, Solver};
use wintable_col::strategy::Strategist;
use wintable_col::verify::shortest_lost_game;
use wintable_drawing::col::Plan;
use wintable_drawing::picture::Picture;
use wintable_graph::Graph;
use wintable_graph::families::Shape;
use wintable_graph::graph6::decode;

use crate::VertexNames;
use crate::document::Section;
use crate::facts::{Check, Counterexample};
use crate::figures::{self, Mistake, Step};
use crate::prose::count;

/// The smallest counterexample of this many sizes gets a figure of its own.
const FIGURES: usize = 2;
/// How much of the page the counterexamples of one claim may take.
const BROWSER_BYTES: usize = 450_000;
/// For finding the vertices and the mistakes of all the games of one claim, and the memory for each.
const PATIENCE: Duration = Duration::from_secs(20);
const MEMO_BYTES: usize = 16 << 20;

/// Draws the smallest counterexamples, and lets the reader pick among them all.
pub(super) fn add_counterexamples(section: &mut Section, name: &str, checks: &[&Check]) {
    let all: BTreeMap<_, _> = checks
        .iter()
        .flat_map(|&check| check.counterexamples.keys().map(move |game| (game, check)))
        .collect();
    let workers = Workers::new(1);
    let context = workers.context(Some(PATIENCE));
    let (mut drawn_sizes, mut games, mut bytes) = (Vec::new(), Vec::new(), 0);
    let (solver, mut pieces) = (Solver::new(Engine::Fast, MEMO_BYTES), Pieces::default());
    for (example, check) in &all {
        let Some(loss) = Loss::replay(example, check, &solver, &context) else { continue };
        let n = loss.graph.vertex_count();
        if drawn_sizes.len() < FIGURES && !drawn_sizes.contains(&n) {
            drawn_sizes.push(n);
            let chart = figures::replay(&loss.graph, &loss.moves, loss.mistake, &loss.ending);
            let caption = format!("The graph has {}; its graph6 is {}", loss.size(), example.graph);
            section.figure(&format!("{name}-n{n}"), &loss.title, &caption, chart, &check.origin);
        }
        let game = loss.json(&mut pieces);
        bytes += game.to_string().len();
        games.push(game);
        if bytes + pieces.bytes > BROWSER_BYTES {
            break;
        }
    }
    if !games.is_empty() {
        section.widget("counterexamples", &json!({ "pieces": pieces.texts, "games": games }));
    }
    if games.len() < all.len() || checks.iter().any(|check| check.total().failures() > games.len() as u64) {
        section.text(
            "Not every counterexample is drawn here. The rows of “col verify” give each one's moves, which \
             “wintable col analyse --play” replays.",
        );
    }
}

/// A counterexample that has been played through on its graph.
struct Loss {
    graph: Graph,
    moves: Vec<usize>,
    title: String,
    code: String,
    /// Unknown if the time ran out.
    mistake: Option<Mistake>,
    ending: String,
}

impl Loss {
    /// Nothing if the game is too large to draw, or cannot be followed on its graph.
    fn replay(example: &Counterexample, check: &Check, solver: &Solver, context: &Context) -> Option<Self> {
        let mut graph =
            decode(&example.graph).ok().filter(|graph| graph.vertex_count() <= VertexNames::MOST_VERTICES)?;
        graph = graph.with_shape(Shape::of(&check.family, &example.params));
        let names = split(&example.moves, char::is_whitespace);
        let moves = match check.family.as_str() {
            "input" => match with_recorded_names(&graph, example, check) {
                Some(named) => names.iter().map(|name| vertex(&named, name).ok()).collect::<Option<_>>()?,
                None => find_vertices(&graph, example, check, context)
                    .filter(|moves| moves.len() == names.len())?,
            },
            _ => names.iter().map(|name| name.parse().ok()).collect::<Option<_>>()?,
        };
        if moves.iter().zip(&names).any(|(vertex, name)| vertex.to_string() != *name) {
            let name =
                |vertex| moves.iter().position(|&played| played == vertex).map(|ply| names[ply].clone());
            let labels = (0..graph.vertex_count()).map(|vertex| name(vertex).unwrap_or_default()).collect();
            graph = graph.with_names(labels);
        }
        let mut game = Game::new(&graph);
        moves.iter().try_for_each(|&vertex| game.play(vertex)).ok()?;
        let player = example.player;
        let ending = match game.is_over() {
            _ if player != game.to_move() || moves.is_empty() => return None,
            true => format!("Now {player} cannot move, and has lost."),
            false => format!("Now the strategy gives {player} no legal move."),
        };
        let title =
            format!("Col: “{}” loses a graph with n = {} that {player} can win", check.strategy, example.n);
        let mistake = find_mistake(&graph, &moves, player, solver, context);
        Some(Self { graph, moves, title, code: example.graph.clone(), mistake, ending })
    }

    fn size(&self) -> String {
        let vertices = self.graph.vertex_count();
        let noun = if vertices == 1 { "vertex" } else { "vertices" };
        format!("{vertices} {noun} and {}", count(self.graph.edges().count() as u64, "edge"))
    }

    /// What the page's script needs to show each step: a sentence and a drawing of each vertex, by their
    /// numbers in `pieces`.
    fn json(&self, pieces: &mut Pieces) -> Value {
        let (plan, steps) = (Plan::new(&self.graph), Step::all(&self.graph, &self.moves, self.mistake));
        let mut edges = Picture::default();
        edges.edge(&plan.edges.concat());
        let numbered = steps.iter().enumerate().map(|(played, step)| {
            let vertices = (0..self.graph.vertex_count()).map(|vertex| step.vertex_svg(&plan, vertex));
            let all = [self.story(played, step)].into_iter().chain(vertices);
            all.map(|piece| pieces.number_of(piece)).collect::<Value>()
        });
        let rounded = |(x, y): (f64, f64)| [x, y].map(|z| z.round() as i32);
        json!({
            "title": self.size(),
            "code": self.code,
            "size": rounded(plan.size),
            "edges": edges.body(),
            "centres": plan.centres.iter().copied().map(rounded).collect::<Vec<_>>(),
            "steps": numbered.collect::<Value>(),
            "mistake": steps.iter().position(|step| step.better.is_some()),
        })
    }

    /// The words under the step at which so many moves are `played`.
    fn story(&self, played: usize, step: &Step) -> String {
        let name = |vertex| match self.graph.name(vertex) {
            name if name.is_empty() => "an unnamed vertex".into(),
            name => name,
        };
        let first = step.last.map_or("No token is placed yet. P1 starts.".to_owned(), |last| {
            format!("{played}. {} takes {}.", Player::after_moves(played - 1), name(last))
        });
        let is_mistake = self.mistake.is_some_and(|mistake| mistake.ply + 1 == played);
        let sentences = [
            Some(first),
            is_mistake.then(|| "This is the losing move.".to_owned()),
            (played == self.moves.len()).then(|| self.ending.clone()),
            step.better.map(|better| format!("Taking {} would have won.", name(better))),
        ];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

/// The sentences and drawings of all games. Most come up again and again, so the page has each once.
#[derive(Default)]
struct Pieces {
    texts: Vec<String>,
    numbers: BTreeMap<String, usize>,
    bytes: usize,
}

impl Pieces {
    fn number_of(&mut self, text: String) -> usize {
        *self.numbers.entry(text).or_insert_with_key(|text| {
            self.bytes += text.len();
            self.texts.push(text.clone());
            self.texts.len() - 1
        })
    }
}

/// The last turn at which `player` could still have won.
fn find_mistake(
    graph: &Graph,
    moves: &[usize],
    player: Player,
    solver: &Solver,
    context: &Context,
) -> Option<Mistake> {
    for ply in (0..=moves.len()).rev().filter(|&ply| Player::after_moves(ply) == player) {
        let position =
            moves[..ply].iter().fold(Position::new(graph), |position, &vertex| position.after(vertex));
        if let Some(&better) = solver.winning_moves(&position, context).ok()?.first() {
            return Some(Mistake { ply, better });
        }
    }
    None
}

/// A user's game is told in the user's names, which may look like numbers, and which graph6 lacks.
fn with_recorded_names(graph: &Graph, example: &Counterexample, check: &Check) -> Option<Graph> {
    check.vertex_names.as_ref()?.restore((*check.counterexamples.get(example)?)?, graph)
}

/// For a table whose manifest is missing, or does not record the names. The verifier always gives
/// the same game, so asking it again shows which vertices are meant.
fn find_vertices(
    graph: &Graph,
    example: &Counterexample,
    check: &Check,
    context: &Context,
) -> Option<Vec<usize>> {
    if check.has_start || context.check().is_err() {
        return None;
    }
    // Only `perfect` asks the solver, and it has no counterexamples.
    let solver = Solver::new(Engine::Minimax, 0);
    let strategist =
        Strategist { strategy: check.strategy.parse().ok()?, seed: check.play_seed, solver: &solver };
    shortest_lost_game(&Game::new(graph), example.player, &strategist, MEMO_BYTES, context).ok()?
}
