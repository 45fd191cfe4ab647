//! Figures of graphs and boards.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use wintable_base::Result;
use wintable_connect4::{Board, Size};
use wintable_drawing::col::layout;
use wintable_drawing::connect4;
use wintable_graph::Graph;

use super::{Chart, INK, RULE, WIDTH, colour, font, legend, patch, plot, short, tile, verdict_legend, write};
use crate::facts::{Solved, Verdict};

/// Small drawings of graphs, each above its name and winner.
pub fn gallery(graphs: &[(String, Graph, Verdict)]) -> Result<Chart> {
    const ACROSS: i32 = 3;
    const CELL: (i32, i32) = (WIDTH / ACROSS, 146);
    const DRAWING: (f64, f64) = (128.0, 88.0);
    let count = graphs.len() as i32;
    let (margin, height) = ((WIDTH - CELL.0 * count.min(ACROSS)) / 2, CELL.1 * ((count - 1) / ACROSS + 1));
    let picture = plot((WIDTH, height + 30), |area| {
        for ((name, graph, verdict), index) in graphs.iter().zip(0..) {
            let (x, y) = (margin + CELL.0 * (index % ACROSS) + CELL.0 / 2, CELL.1 * (index / ACROSS) + 56);
            let points = layout(graph);
            let (right, bottom) =
                points.iter().fold((0.0, 0.0), |(x, y), point| (point.0.max(x), point.1.max(y)));
            let scale = (DRAWING.0 / right).min(DRAWING.1 / bottom).min(44.0);
            let place = |vertex: usize| {
                let (across, down) = points[vertex];
                (x + ((across - right / 2.0) * scale) as i32, y + ((down - bottom / 2.0) * scale) as i32)
            };
            graph.edges().try_for_each(|(u, v)| area.draw(&PathElement::new([place(u), place(v)], RULE)))?;
            let radius = if scale < 16.0 { 2 } else { 4 };
            (0..points.len())
                .try_for_each(|vertex| area.draw(&Circle::new(place(vertex), radius, INK.filled())))?;
            let label = format!("{name}: {}", verdict.phrase());
            patch(area, [(x - 68, y + 56), (x + 68, y + 78)], colour(*verdict), &label)?;
        }
        legend(area, height + 14, &verdict_legend(|verdict| graphs.iter().any(|graph| graph.2 == verdict)))
    })?;
    let rows = graphs
        .iter()
        .map(|(name, graph, verdict)| vec![name.clone(), graph.to_graph6(), verdict.name().into()]);
    Ok(Chart::new(picture, &["name", "graph", "winner"], rows))
}

/// The empty board with each column's winner above it, and a ring where P1 can start and win.
pub fn first_moves(size: Size, replies: &[Option<&Solved>]) -> Result<Chart> {
    let verdict = |column: usize| replies[column].map_or(Verdict::Unknown, |reply| reply.verdict);
    let has = |column, wanted| verdict(column) == wanted;
    // The first move counts too.
    let length = |column: usize| Some(u32::from(replies[column]?.plies_to_end?) + 1);
    let winning: Vec<_> = (0..size.width()).filter(|&column| has(column, Verdict::P1)).collect();
    let board = connect4::picture(&Board::new(size), &[], &winning, false);
    let pitch = connect4::CELL as i32;
    let left = (board.width as i32 - pitch * size.width() as i32) / 2;
    let winners = plot((board.width as i32, 44), |area| {
        for (column, x) in (0..size.width()).zip((left..).step_by(pitch as usize)) {
            let length = length(column).map(|plies| format!("in {plies}")).unwrap_or_default();
            tile(
                area,
                [(x + 2, 4), (x + pitch - 2, 44)],
                verdict(column),
                [short(verdict(column)), &length],
            )?;
        }
        Ok(())
    })?;
    let exact = replies.iter().flatten().any(|reply| reply.plies_to_end.is_some());
    let key = plot((WIDTH, if exact { 72 } else { 50 }), |area| {
        let ringed = if winning.is_empty() { "" } else { " (ringed: it wins)" };
        write(
            area,
            &format!("P1's first move: column{ringed}"),
            (WIDTH / 2, 8),
            HPos::Center,
            font(14.0, &INK),
        )?;
        if exact {
            let meaning = "“in” gives the length of a perfect game, in plies";
            write(area, meaning, (WIDTH / 2, 58), HPos::Center, font(13.0, &INK))?;
        }
        legend(area, 34, &verdict_legend(|verdict| (0..size.width()).any(|column| has(column, verdict))))
    })?;
    let rows = (0..size.width()).map(|column| {
        let length = length(column).map(|plies| plies.to_string()).unwrap_or_default();
        vec![(column + 1).to_string(), verdict(column).name().to_owned(), length]
    });
    Ok(Chart::new(winners.above(&board).above(&key), &["column", "winner", "plies"], rows))
}
