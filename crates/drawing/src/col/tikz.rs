//! A Col position as a TikZ picture, with the places and the look that it has in SVG.

use std::fmt::{self, Write};

use wintable_base::{Player, latex};
use wintable_col::Position;

use super::Plan;

/// Centimetres for a pixel of the plan. A picture shrinks towards the least, at which its vertices nearly
/// touch, to fit a page of this size. Its type does not shrink.
const SCALES: (f64, f64) = (0.012, 0.02);
const PAGE: (f64, f64) = (12.0, 18.0);
/// TeX knows no length over 575 cm.
const LONGEST: f64 = 500.0;

const STYLES: &str = r"[
    vertex/.style={circle, draw, fill=white, inner sep=0pt, minimum size=5.5mm, font=\footnotesize},
    P1/.style={fill={rgb,255:red,20;green,70;blue,122}, text=white},
    P2/.style={fill={rgb,255:red,245;green,182;blue,56}, rectangle},
    only/.style={circle, draw, inner sep=0pt, minimum size=2.4mm},
    name below/.style={below, fill=white, inner sep=1pt, outer sep=1pt, font=\footnotesize}]";

/// It needs only `\usepackage{tikz}`. Vertex 3 is the node `v3`.
pub fn tikz(position: &Position) -> String {
    let mut picture = String::new();
    write(position, &mut picture).expect("writing to a string cannot fail");
    latex::definitions(&picture).to_owned() + &picture
}

fn write(position: &Position, out: &mut String) -> fmt::Result {
    let (graph, plan) = (position.graph(), Plan::new(position.graph()));
    let (width, height) = plan.size;
    let least = if plan.names_are_below { SCALES.1 } else { SCALES.0 };
    let scale = (PAGE.0 / width).min(PAGE.1 / height).clamp(least, SCALES.1).min(LONGEST / width.max(height));
    let at = |(x, y): (f64, f64)| format!("({:.2},{:.2})", x * scale, (height - y) * scale);
    let name = |vertex| latex::escape(&graph.name(vertex));

    writeln!(out, r"\begin{{tikzpicture}}{STYLES}")?;
    for (vertex, &centre) in plan.centres.iter().enumerate() {
        let token = position.token(vertex).map(|owner| format!(", {owner}")).unwrap_or_default();
        let label = if plan.names_are_below { String::new() } else { name(vertex) };
        writeln!(out, r"  \node[vertex{token}] (v{vertex}) at {} {{{label}}};", at(centre))?;
    }
    for ((u, v), &bend) in graph.edges().zip(&plan.bends) {
        let course = bend.map_or("--".to_owned(), |(x, y)| {
            // The cubic curve that equals the plan's quadratic one.
            let control = |end: (f64, f64)| at(((end.0 + 2.0 * x) / 3.0, (end.1 + 2.0 * y) / 3.0));
            format!(".. controls {} and {} ..", control(plan.centres[u]), control(plan.centres[v]))
        });
        writeln!(out, r"  \draw (v{u}) {course} (v{v});")?;
    }
    for (vertex, owner) in position.tints().filter(|&(vertex, _)| position.token(vertex).is_none()) {
        let side = if owner == Player::P1 { "west" } else { "east" };
        writeln!(out, r"  \node[only, {owner}] at (v{vertex}.north {side}) {{}};")?;
    }
    for vertex in (0..graph.vertex_count()).filter(|_| plan.names_are_below) {
        writeln!(out, r"  \node[name below] at (v{vertex}.south) {{{}}};", name(vertex))?;
    }
    writeln!(out, r"\end{{tikzpicture}}")
}
