//! Grids, and the cylinders and tori that they close up into.

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::{Range, Result};

use super::band::{Band, Edge};
use super::members::Members;
use super::sequence::Sequences;
use super::{About, Definition, Family, Nature, graph_with, two_sided};
use crate::Graph;

wintable_base::choices! {
    /// Which neighbours a cell of a grid has.
    pub enum Lattice {
        /// The four beside it
        Square = "square",
        /// Also the four diagonal ones
        King = "king",
        /// Also (r+1, c+1) and (r-1, c-1)
        Triangular = "triangular",
        /// As square, but (r, c) is joined to (r+1, c) only where r + c is even
        Hexagonal = "hexagonal",
    }
}

/// Which lines of a lattice close up into cycles.
#[derive(Debug)]
pub(super) struct Surface {
    about: About,
    rows_are_cycles: bool,
    columns_are_cycles: bool,
}

pub(super) static GRID: Surface = Surface {
    about: About {
        name: "grid",
        help: "A rectangular grid, numbered row by row",
        example: "--rows 2,3 --cols 1..4",
        nature: Nature::Fixed,
    },
    rows_are_cycles: false,
    columns_are_cycles: false,
};
pub(super) static CYLINDER: Surface = Surface {
    about: About {
        name: "cylinder",
        help: "A grid whose rows are cycles",
        example: "--rows 2 --cols 3..6",
        nature: Nature::Fixed,
    },
    rows_are_cycles: true,
    columns_are_cycles: false,
};
pub(super) static TORUS: Surface = Surface {
    about: About {
        name: "torus",
        help: "A grid whose rows and columns are cycles",
        example: "--rows 3 --cols 3..5",
        nature: Nature::Fixed,
    },
    rows_are_cycles: true,
    columns_are_cycles: true,
};

#[derive(Clone, Debug)]
struct Grids {
    lattice: Lattice,
    surface: &'static Surface,
    rows: Option<Range>,
    cols: Option<Range>,
    n: Option<Range>,
}

impl Family {
    /// Rectangular grids. Row `r`, column `c` is vertex `r * cols + c`.
    pub fn grid(rows: impl Into<Range>, cols: impl Into<Range>) -> Self {
        GRID.family(Lattice::Square, Some(rows.into()), Some(cols.into()))
    }

    /// Grids with the edges of another lattice, numbered as [`Family::grid`] is.
    pub fn lattice(lattice: Lattice, rows: impl Into<Range>, cols: impl Into<Range>) -> Self {
        GRID.family(lattice, Some(rows.into()), Some(cols.into()))
    }

    /// Grids whose rows are cycles.
    pub fn cylinder(rows: impl Into<Range>, cols: impl Into<Range>) -> Self {
        CYLINDER.family(Lattice::Square, Some(rows.into()), Some(cols.into()))
    }

    /// Grids whose rows and columns are cycles.
    pub fn torus(rows: impl Into<Range>, cols: impl Into<Range>) -> Self {
        TORUS.family(Lattice::Square, Some(rows.into()), Some(cols.into()))
    }
}

impl Surface {
    pub fn blank(&'static self) -> Family {
        self.family(Lattice::Square, None, None)
    }

    fn family(&'static self, lattice: Lattice, rows: Option<Range>, cols: Option<Range>) -> Family {
        Family::new(&self.about, Grids { lattice, surface: self, rows, cols, n: None })
    }

    pub fn graph(&self, lattice: Lattice, rows: usize, cols: usize) -> Graph {
        let cells = || (0..rows).flat_map(|r| (0..cols).map(move |c| (r, c)));
        let across = (cells().filter(|&(_, c)| c + 1 < cols || self.rows_are_cycles))
            .map(|(r, c)| (r * cols + c, r * cols + (c + 1) % cols));
        let down = (cells().filter(|&(r, _)| r + 1 < rows || self.columns_are_cycles))
            .filter(|&(r, c)| lattice != Lattice::Hexagonal || (r + c) % 2 == 0)
            .map(|(r, c)| (r * cols + c, (r + 1) % rows * cols + c));
        let corners = || cells().filter(|&(r, c)| r + 1 < rows && c + 1 < cols).map(|(r, c)| r * cols + c);
        let falling = corners()
            .filter(|_| matches!(lattice, Lattice::Triangular | Lattice::King))
            .map(|v| (v, v + cols + 1));
        let rising = corners().filter(|_| lattice == Lattice::King).map(|v| (v + 1, v + cols));
        graph_with(rows * cols, across.chain(down).chain(falling).chain(rising))
    }
}

impl Parameters for Grids {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let mut parameters = vec![
            Parameter::new("rows", "RANGE", &mut self.rows, "The number of rows"),
            Parameter::new("cols", "RANGE", &mut self.cols, "The number of columns"),
            Parameter::new("n", "RANGE", &mut self.n, "Vertices in all, in place of --rows, --cols or both"),
        ];
        if !self.surface.rows_are_cycles {
            parameters.push(Parameter::new(
                "lattice",
                "KIND",
                &mut self.lattice,
                "Which neighbours a cell has",
            ));
        }
        parameters
    }
}

impl Grids {
    fn sides(&self) -> [two_sided::Side<'_>; 2] {
        let least = |is_cycle| if is_cycle { 3 } else { 1 };
        [
            ("rows", &self.rows, least(self.surface.columns_are_cycles)),
            ("cols", &self.cols, least(self.surface.rows_are_cycles)),
        ]
    }

    fn variant(&self) -> two_sided::Variant {
        let params = match self.lattice {
            Lattice::Square => "",
            Lattice::King => " lattice=king",
            Lattice::Triangular => " lattice=triangular",
            Lattice::Hexagonal => " lattice=hexagonal",
        };
        two_sided::Variant { params, is_lopsided: self.lattice == Lattice::Hexagonal }
    }

    /// The edges that start in one line of `height` vertices: a row if the rows grow, and else a column.
    fn edges_of_line(&self, rows_grow: bool, height: usize, line: usize) -> Vec<Edge> {
        let (lattice, surface) = (self.lattice, self.surface);
        let is_cycle = if rows_grow { surface.rows_are_cycles } else { surface.columns_are_cycles };
        // Only the edges between two rows can be missing.
        let is_there = |v: usize, is_down: bool| {
            lattice != Lattice::Hexagonal || !is_down || (v + line).is_multiple_of(2)
        };
        let mut edges = Vec::new();
        for v in 0..height {
            let has_next = v + 1 < height;
            edges.extend(((has_next || is_cycle) && is_there(v, !rows_grow)).then_some((
                v,
                (v + 1) % height,
                0,
            )));
            edges.extend(is_there(v, rows_grow).then_some((v, v, 1)));
            edges.extend((has_next && matches!(lattice, Lattice::Triangular | Lattice::King)).then_some((
                v,
                v + 1,
                1,
            )));
            edges.extend((has_next && lattice == Lattice::King).then_some((v + 1, v, 1)));
        }
        edges
    }
}

impl Definition for Grids {
    fn members(&self) -> Result<Members> {
        let (surface, lattice) = (self.surface, self.lattice);
        two_sided::members(
            self.sides(),
            &self.n,
            ("times", |a, b| a * b),
            self.variant(),
            move |rows, cols| surface.graph(lattice, rows, cols),
        )
    }

    fn sequences(&self, sequences: &mut Sequences) -> Result<()> {
        let (surface, lattice) = (self.surface, self.lattice);
        two_sided::each_sequence(self.sides(), &self.n, |fixed, height, open| {
            let rows_grow = open.0 == "rows";
            let band = Band {
                height,
                period: if lattice == Lattice::Hexagonal { 2 } else { 1 },
                is_ring: if rows_grow { surface.columns_are_cycles } else { surface.rows_are_cycles },
                edges: &|line| self.edges_of_line(rows_grow, height, line),
            };
            sequences.add(&format!("{fixed}{}", self.variant().params), open, band.period, |lines| {
                let (rows, cols) = if rows_grow { (lines, height) } else { (height, lines) };
                band.case(lines, || surface.graph(lattice, rows, cols))
            })
        })
    }
}
