//! What a family knows about how its graphs are best drawn. No solver looks at it.

use wintable_base::parameters::Value;

use super::Lattice;

/// How a graph's vertices lie, by their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// Nothing is known.
    #[default]
    Free,
    /// Row by row.
    Lattice { cols: u16, lattice: Lattice },
    /// Unit by unit, and then the extra vertices.
    Strip { width: u16, length: u16, is_ring: bool },
    /// All on one circle.
    Circle,
}

impl Shape {
    /// The shape of the graph in a table's row that has this `family` and these `params`.
    pub fn of(family: &str, params: &str) -> Self {
        let number = |name| parameter(params, name)?.parse().ok().filter(|&number| number > 0);
        let lattice = || Lattice::read(parameter(params, "lattice").unwrap_or("square").as_ref()).ok();
        let known = || match family {
            "grid" => Some(Self::Lattice { cols: number("cols")?, lattice: lattice()? }),
            "strip" => {
                let is_ring = parameter(params, "ring").is_some();
                Some(Self::Strip { width: number("width")?, length: number("length")?, is_ring })
            }
            "circulant" => Some(Self::Circle),
            _ => None,
        };
        known().unwrap_or_default()
    }
}

/// The names and values in a cell of `params`, such as `rows=2 cols=3`.
pub fn parameters(params: &str) -> impl Iterator<Item = (&str, &str)> {
    params.split(' ').filter_map(|word| word.split_once('='))
}

/// One value in a cell of `params`.
pub fn parameter<'a>(params: &'a str, name: &str) -> Option<&'a str> {
    parameters(params).find_map(|(key, value)| (key == name).then_some(value))
}
