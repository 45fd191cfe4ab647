//! Col positions as text, as SVG and as TikZ.

pub mod diagram;
mod edges;
mod layout;
mod placement;
mod shapes;
mod tikz;

use wintable_base::Player;
use wintable_col::Position;
use wintable_col::notation::format_vertices;
use wintable_graph::Graph;

pub use self::layout::layout;
pub use self::tikz::tikz;
use crate::picture::{Picture, glyph, shelve, text_width};

/// The least distance between two vertices, and the margin around them, in pixels.
const SPACING: f64 = 60.0;
const MARGIN: f64 = 28.0;
const SHEET_WIDTH: f64 = 1100.0;
const TEXT_COLUMNS: usize = 72;

/// An SVG of several pictures side by side, over one legend.
pub fn sheet(pictures: &[Picture], marks_winning_moves: bool, has_tints: bool) -> String {
    let sizes: Vec<_> =
        pictures.iter().map(|picture| (picture.width + MARGIN, picture.height + MARGIN)).collect();
    let mut sheet = Picture::default();
    for (corner, picture) in shelve(&sizes, SHEET_WIDTH).into_iter().zip(pictures) {
        sheet.place(corner, picture);
    }
    let mark = marks_winning_moves.then_some("winning move");
    let sheet = sheet.above(&Picture::legend(mark));
    if has_tints { sheet.above(&tint_legend()) } else { sheet }.document("Col positions")
}

/// What the small tokens on a vertex's rim mean.
pub fn tint_legend() -> Picture {
    let mut legend = Picture::new(0.0, 56.0);
    for owner in [Player::P1, Player::P2] {
        let left = legend.width;
        legend.token((left + 28.0, 28.0), None, "");
        legend.tint((left + 28.0, 28.0), owner);
        legend.place((left + 42.0, 17.0), &Picture::caption(&format!("only {owner}")));
    }
    legend
}

/// Where the vertices and edges of a graph are drawn, in pixels. It depends on the graph alone.
pub struct Plan {
    pub centres: Vec<(f64, f64)>,
    /// The `d` of an SVG path for each edge.
    pub edges: Vec<String>,
    /// The control point of each edge that is not straight.
    bends: Vec<Option<(f64, f64)>>,
    /// Of the whole picture.
    pub size: (f64, f64),
    /// Names that do not fit into a token stand below it.
    names_are_below: bool,
}

impl Plan {
    pub fn new(graph: &Graph) -> Self {
        Self::spaced(graph, SPACING)
    }

    /// With the vertices as close together as their rings allow.
    pub fn tight(graph: &Graph) -> Self {
        Self::spaced(graph, 44.0)
    }

    fn spaced(graph: &Graph, spacing: f64) -> Self {
        let widest =
            (0..graph.vertex_count()).map(|vertex| text_width(&graph.name(vertex))).fold(0.0, f64::max);
        let (points, spacing, side) =
            (layout(graph), spacing.max(widest + 16.0), MARGIN.max(widest / 2.0 + 8.0));
        let pixels = |(x, y): (f64, f64)| (side + x * spacing, MARGIN + y * spacing);
        let words = |point| format!("{:.1} {:.1}", pixels(point).0, pixels(point).1);
        let bends: Vec<_> = graph.edges().map(|edge| edges::bend(&points, edge)).collect();
        let edges = graph.edges().zip(&bends).map(|((u, v), &bend)| match bend {
            Some(control) => format!("M{}Q{} {}", words(points[u]), words(control), words(points[v])),
            None => format!("M{}L{}", words(points[u]), words(points[v])),
        });
        let centres: Vec<_> = points.iter().copied().map(pixels).collect();
        let (right, bottom) =
            centres.iter().fold((side, MARGIN), |(x, y), point| (x.max(point.0), y.max(point.1)));
        let names_are_below = widest > text_width("123");
        let size = (right + side, bottom + MARGIN + if names_are_below { 16.0 } else { 0.0 });
        let bends = bends.iter().map(|bend| bend.map(pixels)).collect();
        Self { edges: edges.collect(), bends, centres, size, names_are_below }
    }

    /// A picture of the edges, on which the vertices are yet to be drawn.
    pub fn background(&self) -> Picture {
        let mut picture = Picture::new(self.size.0, self.size.1);
        self.edges.iter().for_each(|edge| picture.edge(edge));
        picture
    }

    /// The middle of a line of text about a vertex that covers neither names nor tints.
    pub fn free_spot(&self, vertex: usize) -> (f64, f64) {
        let (x, y) = self.centres[vertex];
        (x, y + if self.names_are_below { 3.0 } else { 22.0 })
    }

    /// Draws a vertex with its token and its name at `(x, y)`.
    pub fn draw_vertex(&self, picture: &mut Picture, (x, y): (f64, f64), position: &Position, vertex: usize) {
        let name = position.graph().name(vertex);
        picture.token((x, y), position.token(vertex), if self.names_are_below { "" } else { &name });
        if self.names_are_below {
            picture.tag((x, y + 31.0), &name);
        }
    }
}

/// A position, with a ring around each vertex of `marked`.
pub fn picture(position: &Position, marked: &[usize]) -> Picture {
    let plan = Plan::new(position.graph());
    let mut picture = plan.background();
    for (vertex, &centre) in plan.centres.iter().enumerate() {
        plan.draw_vertex(&mut picture, centre, position, vertex);
        if marked.contains(&vertex) {
            picture.mark(centre);
        }
    }
    for (vertex, owner) in position.tints().filter(|&(vertex, _)| position.token(vertex).is_none()) {
        picture.tint(plan.centres[vertex], owner);
    }
    picture
}

/// A line for each vertex with its neighbours.
pub fn adjacency(graph: &Graph) -> String {
    let line = |vertex| {
        let neighbours = format_vertices(graph, &graph.neighbours(vertex).collect::<Vec<_>>());
        format!("  {}: {neighbours}", format_vertices(graph, &[vertex])).trim_end().to_owned() + "\n"
    };
    (0..graph.vertex_count()).map(line).collect()
}

/// The vertices in a row, each above its token, wrapped to fit a terminal.
pub fn text(position: &Position, colour: bool) -> String {
    let mut rows: Vec<(String, String)> = Vec::new();
    for vertex in 0..position.graph().vertex_count() {
        let name = format_vertices(position.graph(), &[vertex]);
        let width = name.chars().count();
        if rows.last().is_none_or(|(names, _)| names.chars().count() + width > TEXT_COLUMNS) {
            rows.push(Default::default());
        }
        if let Some((names, tokens)) = rows.last_mut() {
            *names += &format!("  {name}");
            *tokens += &format!("{:1$}{2}", "", width + 1, vertex_glyph(position, vertex, colour));
        }
    }
    rows.iter().map(|(names, tokens)| format!("{names}\n{tokens}\n")).collect()
}

/// A free vertex that is reserved has its owner's letter in lower case, and one that is nobody's `#`.
fn vertex_glyph(position: &Position, vertex: usize, colour: bool) -> &'static str {
    match (
        position.token(vertex),
        [Player::P1, Player::P2].map(|owner| position.is_reserved_for(owner, vertex)),
    ) {
        (None, [true, false]) => "x",
        (None, [false, true]) => "o",
        (None, [true, true]) => "#",
        (token, _) => glyph(token, colour),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_and_each_mark_is_drawn() {
        let graph = Graph::from_edges(2, [(0, 1)]).unwrap().with_names(vec!["<script>".into(), "a&b".into()]);
        let svg = picture(&Position::new(&graph).after(0), &[1]).document("a test");
        assert!(svg.contains(">&lt;script&gt;</text>") && svg.contains(">a&amp;b</text>"));
        assert!(!svg.contains("<script"));
        assert_eq!(svg.matches("stroke-dasharray").count(), 1);
    }

    #[test]
    fn the_tints_of_free_vertices_are_drawn() {
        let graph = Graph::new(5).unwrap();
        let tints = [(0, Player::P1), (1, Player::P1), (2, Player::P2), (3, Player::P1), (3, Player::P2)];
        let position = Position::set_up(&graph, [(0, Player::P1)], tints, None).unwrap();
        assert_eq!(text(&position, false), "  0  1  2  3  4\n  X  x  o  #  .\n");
        assert_eq!(picture(&position, &[]).document("").matches("scale(").count(), 4);
    }
}
