//! A game of Col that a strategy loses, with a frame for each move.

use wintable_base::{Player, Result};
use wintable_col::Position;
use wintable_drawing::col::{self, centres};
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

/// The frames above the words on the game's end. Fails if a move is illegal.
pub fn replay(graph: &Graph, moves: &[usize], mistake: Option<Mistake>, ending: &str) -> Result<Chart> {
    let (mut position, centres) = (Position::new(graph), centres(graph));
    let (mut frames, mut rows) = (Vec::new(), Vec::new());
    for (ply, &vertex) in moves.iter().enumerate() {
        let (player, name) = (position.to_move(), graph.name(vertex));
        position.play(vertex)?;
        let mut drawing = col::picture(&position, &[vertex]);
        let better = mistake.filter(|mistake| mistake.ply == ply).map(|mistake| mistake.better);
        better.into_iter().for_each(|better| drawing.recommend(centres[better]));
        add_rights(&mut drawing, &position, &centres);
        let better = better.map(|better| graph.name(better).into_owned());
        let remark = better.as_ref().map(|better| format!("It loses; {better} wins")).unwrap_or_default();
        let caption = Picture::caption(&format!("{}. {player} takes {name}", ply + 1));
        frames.push(drawing.above(&caption).above(&Picture::caption(&remark)));
        rows.push(vec![
            (ply + 1).to_string(),
            player.to_string(),
            name.into_owned(),
            better.unwrap_or_default(),
        ]);
    }
    let picture = sheet(&frames).above(&Picture::caption(ending)).above(&legend());
    Ok(Chart::new(picture, &["move", "player", "vertex", "would_have_won"], rows))
}

/// Marks the free vertices that only one player may take, and those that nobody may.
fn add_rights(drawing: &mut Picture, position: &Position, centres: &[(f64, f64)]) {
    for (vertex, &centre) in
        centres.iter().enumerate().filter(|&(vertex, _)| position.token(vertex).is_none())
    {
        match [Player::P1, Player::P2].map(|player| position.may_take(player, vertex)) {
            [true, false] => drawing.tint(centre, Player::P1),
            [false, true] => drawing.tint(centre, Player::P2),
            [false, false] => drawing.close(centre),
            [true, true] => {}
        }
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
