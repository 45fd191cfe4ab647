//! A game of Col that a strategy loses, with a frame for each move.

use wintable_base::Player;
use wintable_col::Position;
use wintable_drawing::col::{self, Plan};
use wintable_drawing::picture::Picture;
use wintable_graph::Graph;

use super::{Chart, WIDTH};

const GAP: f64 = 8.0;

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

    /// The SVG of a vertex at the origin, for the page to put in place. Its classes say what it shows.
    pub fn vertex_svg(&self, plan: &Plan, vertex: usize) -> String {
        let mut picture = Picture::default();
        let state = self.draw_vertex(&mut picture, plan, vertex, (0.0, 0.0));
        let better = if self.better == Some(vertex) { " better" } else { "" };
        format!(r#"<g class="vertex {state}{better}">{}</g>"#, picture.body())
    }
}

/// A frame for each move, above the words on the game's end. The moves must be legal.
pub fn replay(graph: &Graph, moves: &[usize], mistake: Option<Mistake>, ending: &str) -> Chart {
    // Each frame is about a move, so a strategy that had none to give has no frame for its mistake.
    let steps = Step::all(graph, moves, mistake.filter(|mistake| mistake.ply < moves.len()));
    let (plan, mut frames, mut rows) = (Plan::new(graph), Vec::new(), Vec::new());
    for (ply, (step, &last)) in steps[1..].iter().zip(moves).enumerate() {
        let mut drawing = plan.background();
        for (vertex, &centre) in plan.centres.iter().enumerate() {
            step.draw_vertex(&mut drawing, &plan, vertex, centre);
        }
        let (number, player, name) = (ply + 1, Player::after_moves(ply), graph.name(last));
        let better = step.better.map(|better| graph.name(better).into_owned());
        let remark = better.as_ref().map(|better| format!("It loses; {better} wins")).unwrap_or_default();
        let caption = Picture::caption(&format!("{number}. {player} takes {name}"));
        frames.push(drawing.above(&caption).above(&Picture::caption(&remark)));
        rows.push(vec![
            number.to_string(),
            player.to_string(),
            name.into_owned(),
            better.unwrap_or_default(),
        ]);
    }
    let picture = sheet(&frames).above(&Picture::caption(ending)).above(&legend());
    Chart::new(picture, &["move", "player", "vertex", "would_have_won"], rows)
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

fn legend() -> Picture {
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
    let moves = beside(Picture::legend(Some("last move")), entry("would have won", Picture::recommend));
    moves.above(&beside(col::tint_legend(), entry("nobody", Picture::close)))
}
