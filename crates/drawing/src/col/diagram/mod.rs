//! Boards with an argument drawn on them: arrows, shaded pieces and marked moves.
//!
//! A [`Diagram`] is a list of marks, which `svg.rs` and `tikz.rs` each write in their own language.

mod svg;
mod tikz;

use wintable_base::Player;
use wintable_graph::Graph;

use super::Plan;
use super::placement::{Point, distance};
use crate::picture::text_width;

const RADIUS: f64 = 15.0;
const SHADE_RADIUS: f64 = 23.0;
const LINE_HEIGHT: f64 = 18.0;
/// Pale enough for black type. Pieces lie apart, so they can be told apart without colour too.
const SHADES: [u32; 6] = [0xcfe6f7, 0xfde2c4, 0xd5efd0, 0xecd9f2, 0xfbf3b9, 0xf9d3d8];
const ARROW: u32 = 0x1a7a3c;
const WARNING: u32 = 0xb3202c;

/// What stands on a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Free,
    Token(Player),
    /// Free, but only this player may take it.
    Only(Player),
    /// Free, but nobody may take it.
    Closed,
    /// Open to just one side of an argument that holds for either player.
    Side {
        is_winner: bool,
    },
}

/// What is drawn around or across a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    LosersMove,
    WinnersMove,
    GivenUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// It no longer matters.
    Faint,
    /// It is ignored.
    Dotted,
    Plain,
}

/// A quadratic curve: its start, its control point if it bends, and its end.
#[derive(Clone, Copy, Debug)]
struct Curve(Point, Option<Point>, Point);

impl Curve {
    fn middle(self) -> Point {
        let straight = between(self.0, self.2, 0.5);
        self.1.map_or(straight, |control| between(straight, control, 0.5))
    }
}

fn between(a: Point, b: Point, share: f64) -> Point {
    (a.0 + share * (b.0 - a.0), a.1 + share * (b.1 - a.1))
}

/// The point this far from `a` on the way to `b`.
fn towards(a: Point, b: Point, length: f64) -> Point {
    between(a, b, length / distance(a, b))
}

/// A line of some width and colour, with round ends. A curve from a point to itself is a disc.
#[derive(Clone, Debug)]
struct Stroke {
    curves: Vec<Curve>,
    width: f64,
    colour: u32,
    is_dotted: bool,
}

/// Words, centred on a point. With a colour, they stand in a box of it.
#[derive(Clone, Debug)]
struct Label {
    at: Point,
    text: String,
    fill: Option<u32>,
}

impl Label {
    fn half_size(&self) -> Point {
        (text_width(&self.text) / 2.0 + 4.0, 9.0)
    }
}

/// The marks of one board, in pixels. Each list is drawn over those before it.
#[derive(Clone, Debug, Default)]
pub struct Diagram {
    shades: Vec<Stroke>,
    lines: Vec<Stroke>,
    places: Vec<(Point, Look, String)>,
    signs: Vec<(Point, Sign)>,
    labels: Vec<Label>,
}

impl Diagram {
    /// The edges to which `line` gives a look.
    pub fn edges(&mut self, plan: &Plan, graph: &Graph, line: impl Fn(usize, usize) -> Option<Line>) {
        for (look, width, colour) in
            [(Line::Faint, 1.0, 0xb8b8b8), (Line::Dotted, 2.0, 0x6b6b6b), (Line::Plain, 1.5, 0x555555)]
        {
            let curves = courses(plan, graph, |u, v| line(u, v) == Some(look));
            self.lines.extend((!curves.is_empty()).then_some(Stroke {
                curves,
                width,
                colour,
                is_dotted: look == Line::Dotted,
            }));
        }
    }

    /// A vertex with its name, which stands below it if the plan says so.
    pub fn vertex(&mut self, plan: &Plan, v: usize, look: Look, name: &str) {
        let (x, y) = plan.centres[v];
        let is_below = plan.names_are_below && !name.is_empty();
        self.places.push(((x, y), look, if is_below { String::new() } else { name.to_owned() }));
        self.labels.extend(is_below.then(|| Label {
            at: (x, y + 33.0),
            text: name.to_owned(),
            fill: Some(0xffffff),
        }));
    }

    pub fn sign(&mut self, plan: &Plan, v: usize, sign: Sign) {
        self.signs.push((plan.centres[v], sign));
    }

    /// Shades some ascending vertices, and the edges among them that `holds` accepts.
    pub fn shade(
        &mut self,
        plan: &Plan,
        graph: &Graph,
        vertices: &[usize],
        holds: impl Fn(usize, usize) -> bool,
    ) {
        let (colour, is_in) =
            (SHADES[self.shades.len() / 2 % SHADES.len()], |v| vertices.binary_search(&v).is_ok());
        let discs = vertices.iter().map(|&v| Curve(plan.centres[v], None, plan.centres[v])).collect();
        let bands = if vertices.len() > 1 {
            courses(plan, graph, |u, v| is_in(u) && is_in(v) && holds(u, v))
        } else {
            Vec::new()
        };
        self.shades.push(Stroke { curves: bands, width: 18.0, colour, is_dotted: false });
        self.shades.push(Stroke { curves: discs, width: 2.0 * SHADE_RADIUS, colour, is_dotted: false });
    }

    /// Writes `text` beside what was shaded last, where there is most room. The vertices must be drawn.
    pub fn label_shade(&mut self, text: &str) {
        const TRIED_VERTICES: usize = 16;
        let Some(shade) = self.shades.last() else { return };
        let mut label = Label { at: (0.0, 0.0), text: text.to_owned(), fill: Some(shade.colour) };
        let (across, down) = label.half_size();
        let spots = shade.curves.iter().take(TRIED_VERTICES).flat_map(|&Curve((x, y), ..)| {
            let ways = [
                (0.0, -1.0),
                (0.75, -0.75),
                (-0.75, -0.75),
                (1.0, 0.0),
                (-1.0, 0.0),
                (0.75, 0.75),
                (-0.75, 0.75),
                (0.0, 1.0),
            ];
            ways.map(|(dx, dy)| (x + dx * (21.0 + across), y + dy * (21.0 + down)))
        });
        let room = |at: Point| {
            let gap = |other: Point, (wide, high): Point| {
                ((at.0 - other.0).abs() - across - wide).max((at.1 - other.1).abs() - down - high)
            };
            let places = self.places.iter().map(|place| gap(place.0, (RADIUS, RADIUS)));
            let labels = self.labels.iter().map(|other| gap(other.at, other.half_size()));
            let middles = self
                .lines
                .iter()
                .flat_map(|line| &line.curves)
                .map(|curve| distance(at, curve.middle()) / 8.0);
            // The nearest thing is its own vertex, so the next one decides among the spots that are free.
            let mut gaps = Vec::from_iter(places.chain(labels));
            gaps.sort_unstable_by(f64::total_cmp);
            let nearest = gaps.first().map_or(0.0, |gap| gap.min(0.0));
            4.0 * nearest + gaps.get(1).map_or(0.0, |gap| gap.min(25.0)) + middles.fold(5.0, f64::min)
        };
        let best = spots
            .map(|at| (room(at), at))
            .reduce(|best, next| if next.0 > best.0 + 0.01 { next } else { best });
        label.at = best.map_or(label.at, |(_, at)| at);
        self.labels.push(label);
    }

    /// An arrow from each vertex to its image. Two that are swapped share one, with two heads.
    pub fn arrows(&mut self, plan: &Plan, image: &[(usize, usize)]) {
        let (centre, mut curves) = ((plan.size.0 / 2.0, plan.size.1 / 2.0), Vec::new());
        for &(u, v) in image {
            let is_swap = image.binary_search(&(v, u)).is_ok();
            if is_swap && v < u {
                continue;
            }
            let (a, b) = (plan.centres[u], plan.centres[v]);
            let (middle, length) = (between(a, b, 0.5), distance(a, b));
            let bulge = (24.0 + 0.12 * length).min(90.0) / length;
            let [left, right] =
                [bulge, -bulge].map(|k| (middle.0 + k * (b.1 - a.1), middle.1 + k * (a.0 - b.0)));
            // Away from the middle of the picture, where most edges are.
            let control = if distance(right, centre) > distance(left, centre) + 0.5 { right } else { left };
            let ends = [a, b].map(|end| towards(end, control, RADIUS + 2.0));
            curves.push(Curve(ends[0], Some(control), ends[1]));
            for &tip in &ends[usize::from(!is_swap)..] {
                let back = towards(tip, control, 7.0);
                let (dx, dy) = (0.55 * (back.1 - tip.1), 0.55 * (tip.0 - back.0));
                curves.extend(
                    [1.0, -1.0].map(|side| Curve(tip, None, (back.0 + side * dx, back.1 + side * dy))),
                );
            }
        }
        self.lines.push(Stroke { curves, width: 2.0, colour: ARROW, is_dotted: false });
    }

    /// Adds centred words below all else, in lines about as wide as the board.
    pub fn caption(&mut self, text: &str) {
        let [(left, _), (right, bottom)] = self.bounds();
        let mut lines = Vec::<String>::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if text_width(line) + text_width(word) < (right - left).max(300.0) => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.to_owned()),
            }
        }
        for (row, text) in lines.into_iter().enumerate() {
            let at = (left.midpoint(right), bottom + 9.0 + LINE_HEIGHT * row as f64);
            self.labels.push(Label { at, text, fill: None });
        }
    }

    /// An entry of a key: a vertex that has this look and sign, and what that means.
    pub fn key(look: Look, sign: Option<Sign>, meaning: &str) -> Self {
        let label =
            Label { at: (28.0 + text_width(meaning) / 2.0, 0.0), text: meaning.to_owned(), fill: None };
        let (places, signs) = (vec![((0.0, 0.0), look, String::new())], sign.map(|sign| ((0.0, 0.0), sign)));
        Self { places, signs: signs.into_iter().collect(), labels: vec![label], ..Self::default() }
    }

    /// An entry of a key for ignored edges.
    pub fn dotted_key(meaning: &str) -> Self {
        let curves = vec![Curve((-15.0, 0.0), None, (20.0, 0.0))];
        let lines = vec![Stroke { curves, width: 2.0, colour: 0x6b6b6b, is_dotted: true }];
        Self { lines, places: Vec::new(), ..Self::key(Look::Free, None, meaning) }
    }

    /// Words alone, in lines of about this width.
    pub fn words(text: &str, width: f64) -> Self {
        let mut words = Self {
            places: [0.0, width].map(|x| ((x, 0.0), Look::Free, String::new())).into(),
            ..Self::default()
        };
        words.caption(text);
        Self { places: Vec::new(), ..words }
    }

    /// The top left and the bottom right corner.
    fn bounds(&self) -> [Point; 2] {
        let places = self.places.iter().map(|place| (place.0, (SHADE_RADIUS + 1.0, SHADE_RADIUS + 1.0)));
        let curves =
            self.lines.iter().flat_map(|line| &line.curves).flat_map(|curve| [curve.0, curve.middle()]);
        let labels = self.labels.iter().map(|label| (label.at, label.half_size()));
        let boxes = places.chain(curves.map(|point| (point, (6.0, 6.0)))).chain(labels);
        let corners = boxes.map(|((x, y), (dx, dy))| [(x - dx, y - dy), (x + dx, y + dy)]);
        let unite = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
            [(a.0.min(c.0), a.1.min(c.1)), (b.0.max(d.0), b.1.max(d.1))]
        };
        corners.reduce(unite).unwrap_or_default()
    }
}

fn courses(plan: &Plan, graph: &Graph, is_wanted: impl Fn(usize, usize) -> bool) -> Vec<Curve> {
    let edges = graph.edges().zip(&plan.bends).filter(|&((u, v), _)| is_wanted(u, v));
    edges.map(|((u, v), &bend)| Curve(plan.centres[u], bend, plan.centres[v])).collect()
}

/// The two strokes across a vertex that is given up. They leave its name clear.
fn cross((x, y): Point) -> Stroke {
    let arm = |(dx, dy): Point| Curve((x + 8.0 * dx, y + 8.0 * dy), None, (x + 16.0 * dx, y + 16.0 * dy));
    let curves = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(arm).into();
    Stroke { curves, width: 3.0, colour: WARNING, is_dotted: false }
}

impl Look {
    /// The fill and the letter of a look that is no player's.
    fn plain(self) -> Option<(u32, &'static str)> {
        match self {
            Self::Free | Self::Only(_) => Some((0xffffff, "")),
            Self::Closed => Some((0xc4c4c4, "")),
            Self::Side { is_winner: true } => Some((0x8fd19e, "W")),
            Self::Side { is_winner: false } => Some((0xf3b0b5, "L")),
            Self::Token(_) => None,
        }
    }
}

/// Diagrams in rows. Each part starts a new row.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// The diagrams of each part, and the scale at which they are drawn.
    parts: Vec<(Vec<Diagram>, f64)>,
}

impl Sheet {
    pub fn add(&mut self, diagrams: impl IntoIterator<Item = Diagram>, scale: f64) {
        let diagrams = Vec::from_iter(diagrams);
        self.parts.extend((!diagrams.is_empty()).then_some((diagrams, scale)));
    }

    pub fn append(&mut self, other: Self) {
        self.parts.extend(other.parts);
    }
}
