//! Graphs by family, and as graph6.

use crate::Graph;
use crate::cli::library::family;
use crate::error::{Error, Result};
use crate::graph::formats;

/// The graphs of a family, named as on the command line, and built one at a time.
///
/// ```
/// let grids: Vec<_> = wintable::graphs("grid --rows 3 --cols 2..4")?.collect();
/// assert_eq!(grids.iter().map(|grid| grid.vertex_count()).collect::<Vec<_>>(), [6, 9, 12]);
/// assert!(wintable::graphs("cycle --n 2").is_err());
/// # Ok::<(), wintable::Error>(())
/// ```
pub fn graphs(words: &str) -> Result<impl Iterator<Item = Graph> + Send + use<>> {
    Ok(family(words)?.iter.map(|recipe| recipe.build()))
}

fn only_graph(words: String) -> Result<Graph> {
    graphs(&words)?.next().ok_or_else(|| Error::input(format!("there is no graph '{words}'")))
}

impl Graph {
    /// The cycle in which vertex `k` is joined to `k + 1` mod `n`. Fails if `n < 3`.
    pub fn cycle(n: usize) -> Result<Self> {
        only_graph(format!("cycle --n {n}"))
    }

    /// The star on `n` vertices in all, whose centre is 0. Fails if `n` is 0.
    pub fn star(n: usize) -> Result<Self> {
        only_graph(format!("star --n {n}"))
    }

    /// A uniformly random graph with exactly `p` edges. Fails if `p > n * (n - 1) / 2`.
    ///
    /// It is the graph of the table row with this `seed` and `sample`, on every machine and in every release.
    pub fn random(n: usize, p: usize, seed: u64, sample: u64) -> Result<Self> {
        only_graph(format!("random --n {n} --p {p} --seed {seed} --sample {sample}"))
    }

    /// Reads one graph in nauty's graph6 or sparse6, such as a table's `graph` cell.
    ///
    /// ```
    /// let square = wintable::Graph::from_graph6("Cl")?;
    /// assert_eq!(square, wintable::Graph::cycle(4)?);
    /// assert_eq!(square.to_graph6(), "Cl");
    /// # Ok::<(), wintable::Error>(())
    /// ```
    pub fn from_graph6(text: &str) -> Result<Self> {
        formats::decode(text.trim())
    }

    /// The graph as a table writes it: graph6, or sparse6 above 62 vertices where that is shorter.
    pub fn to_graph6(&self) -> String {
        let mut text = String::new();
        formats::encode(self, &mut text);
        text
    }
}
