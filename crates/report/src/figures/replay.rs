//! A game of Col that a strategy loses, move by move.

use wintable_base::Player;
use wintable_col::Position;
use wintable_drawing::col::{self, Plan};
use wintable_drawing::picture::{Picture, shelve};
use wintable_graph::Graph;
use wintable_graph::families::Shape;

use super::{Chart, WIDTH};

const GAP: f64 = 8.0;
/// A drawing of this size, with its title and its legend, is printed in type of at least 7 pt.
const PAGE: (f64, f64) = (900.0, 680.0);

/// Where the win was thrown away.
#[derive(Clone, Copy)]
pub struct Mistake {
    /// How many moves came before. If that is all of them, the strategy had no move to give.
    pub ply: usize,
    /// A vertex that would have won.
    pub better: usize,
}

/// The game after some of its moves, as both the figure and the page's replay show it.
pub struct Step<'a> {
    position: Position<'a>,
    /// The move that led here; `None` at the start.
    pub last: Option<usize>,
    /// The vertex that would have won, on the step that shows the mistake.
    pub better: Option<usize>,
}

impl<'a> Step<'a> {
    /// The start, and the position after each of these legal moves.
    pub fn all(graph: &'a Graph, moves: &[usize], mistake: Option<Mistake>) -> Vec<Self> {
        let mut steps = vec![Self { position: Position::new(graph), last: None, better: None }];
        for (ply, &vertex) in moves.iter().enumerate() {
            steps.push(Self {
                position: steps[ply].position.after(vertex),
                last: Some(vertex),
                better: None,
            });
        }
        if let Some(Mistake { ply, better }) = mistake {
            steps[moves.len().min(ply + 1)].better = Some(better);
        }
        steps
    }

    /// Draws a vertex at `centre`, and shows who may still take it. Returns that, or its owner, as a word.
    fn draw_vertex(&self, picture: &mut Picture, plan: &Plan, vertex: usize, centre: (f64, f64)) -> String {
        plan.draw_vertex(picture, centre, &self.position, vertex);
        if self.last == Some(vertex) {
            picture.mark(centre);
        }
        if self.better == Some(vertex) {
            picture.recommend(centre);
        }
        let may_take = [Player::P1, Player::P2].map(|player| self.position.may_take(player, vertex));
        match (self.position.token(vertex), may_take) {
            (Some(owner), _) => owner.to_string(),
            (None, [true, true]) => "open".to_owned(),
            (None, [false, false]) => {
                picture.close(centre);
                "closed".to_owned()
            }
            (None, [p1_may, _]) => {
                let player = if p1_may { Player::P1 } else { Player::P2 };
                picture.tint(centre, player);
                format!("only-{player}")
            }
        }
    }

    fn picture(&self, plan: &Plan) -> Picture {
        let mut picture = plan.background();
        for (vertex, &centre) in plan.centres.iter().enumerate() {
            self.draw_vertex(&mut picture, plan, vertex, centre);
        }
        picture
    }

    /// The SVG of a vertex at the origin, for the page to put in place. Its classes say what it shows.
    pub fn vertex_svg(&self, plan: &Plan, vertex: usize) -> String {
        let mut picture = Picture::default();
        let state = self.draw_vertex(&mut picture, plan, vertex, (0.0, 0.0));
        let better = if self.better == Some(vertex) { " better" } else { "" };
        format!(r#"<g class="vertex {state}{better}">{}</g>"#, picture.body())
    }
}

/// A frame for each move, or one for the whole game if those would not fit a page, above the words on the
/// game's end. The moves must be legal.
pub fn replay(graph: &Graph, moves: &[usize], mistake: Option<Mistake>, ending: &str) -> Chart {
    // Each frame is about a move, so a strategy that had none to give has no frame for its mistake.
    let mistake = mistake.filter(|mistake| mistake.ply < moves.len());
    let (plan, mut frames, mut rows) = (Plan::new(graph), Vec::new(), Vec::new());
    for (ply, (step, &last)) in Step::all(graph, moves, mistake)[1..].iter().zip(moves).enumerate() {
        let better = step.better.map(|better| graph.name(better).into_owned());
        let remarks = better.as_deref().map(remarks).unwrap_or_default();
        let captions = [told(graph, ply, last)].into_iter().chain(remarks);
        frames
            .push(captions.fold(step.picture(&plan), |frame, words| frame.above(&Picture::caption(&words))));
        rows.push(vec![
            (ply + 1).to_string(),
            Player::after_moves(ply).to_string(),
            graph.name(last).into_owned(),
            better.unwrap_or_default(),
        ]);
    }
    let (game, ring) = match sheet(&frames) {
        sheet if fits_a_page(&sheet) => (sheet, "last move"),
        _ => (whole_game(graph, moves, mistake), "losing move"),
    };
    let picture = game.above(&Picture::caption(ending)).above(&legend(ring));
    Chart::new(picture, &["move", "player", "vertex", "would_have_won"], rows)
}

fn told(graph: &Graph, ply: usize, vertex: usize) -> String {
    format!("{}. {} takes {}", ply + 1, Player::after_moves(ply), graph.name(vertex))
}

/// Two short lines on the mistake. A vertex that was never played may have lost its name.
fn remarks(better: &str) -> [String; 2] {
    let better = if better.is_empty() { "green ring".to_owned() } else { format!("vertex {better}") };
    ["The losing move.".to_owned(), format!("Better: {better}")]
}

fn fits_a_page(picture: &Picture) -> bool {
    picture.width <= PAGE.0 && picture.height <= PAGE.1
}

/// The last position with its tokens numbered in the order of play, above the list of the moves.
fn whole_game(graph: &Graph, moves: &[usize], mistake: Option<Mistake>) -> Picture {
    let number = |vertex| moves.iter().position(|&played| played == vertex).map(|ply| (ply + 1).to_string());
    let numbers = (0..graph.vertex_count()).map(|vertex| number(vertex).unwrap_or_default());
    let numbered = graph.clone().with_names(numbers.collect());
    let draw = |graph: &Graph| {
        let position = moves.iter().fold(Position::new(graph), |position, &vertex| position.after(vertex));
        let (last, better) = mistake.map(|mistake| (moves[mistake.ply], mistake.better)).unzip();
        Step { position, last, better }.picture(&Plan::tight(graph))
    };
    let drawing = Some(draw(&numbered)).filter(fits_a_page);
    let drawing = drawing.unwrap_or_else(|| draw(&numbered.with_shape(Shape::Circle)));

    let items: Vec<_> =
        moves.iter().enumerate().map(|(ply, &vertex)| Picture::caption(&told(graph, ply, vertex))).collect();
    let widest = items.iter().map(|item| item.width).fold(0.0, f64::max);
    let (corners, mut list) = (vec![(widest, 20.0); items.len()], Picture::default());
    for ((x, y), item) in shelve(&corners, drawing.width.max(WIDTH.into())).into_iter().zip(&items) {
        list.place((x + (widest - item.width) / 2.0, y), item);
    }
    let picture =
        drawing.above(&Picture::caption("The tokens are numbered in the order of play.")).above(&list);
    match mistake {
        Some(Mistake { ply, better }) => {
            let [_, better] = remarks(&graph.name(better));
            picture.above(&Picture::caption(&format!("Move {} is the losing move. {better}", ply + 1)))
        }
        None => picture,
    }
}

/// As many frames in a row as fit at their full size.
fn sheet(frames: &[Picture]) -> Picture {
    let width = frames.iter().map(|frame| frame.width).fold(0.0, f64::max);
    let across = (((f64::from(WIDTH) - GAP) / (width + GAP)) as usize).clamp(1, frames.len().max(1));
    let mut sheet = Picture::default();
    for (index, content) in frames.iter().enumerate() {
        let mut frame = Picture::new(width + GAP, content.height + GAP);
        let height = content.height;
        frame.element(format_args!(
            r##"<rect width="{width:.1}" height="{height:.1}" rx="6" fill="#f2f4f7"/>"##
        ));
        frame.place(((width - content.width) / 2.0, 0.0), content);
        sheet.place(
            (GAP + frame.width * (index % across) as f64, frame.height * (index / across) as f64),
            &frame,
        );
    }
    sheet
}

fn legend(ring: &str) -> Picture {
    let entry = |words: &str, draw: fn(&mut Picture, (f64, f64))| {
        let mut entry = Picture::new(0.0, 52.0);
        entry.token((28.0, 26.0), None, "");
        draw(&mut entry, (28.0, 26.0));
        entry.place((42.0, 15.0), &Picture::caption(words));
        entry
    };
    let beside = |mut left: Picture, right: Picture| {
        left.place((left.width, (left.height - right.height) / 2.0), &right);
        left
    };
    let moves = beside(Picture::legend(Some(ring)), entry("would have won", Picture::recommend));
    moves.above(&beside(col::tint_legend(), entry("nobody", Picture::close)))
}
