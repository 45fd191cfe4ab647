//! Every connected graph on a few vertices, up to isomorphism, in the order and numbering of nauty:
//! `for n in 1 2 3 4 5 6 7; do geng -cq $n; done > data/connected-graphs.g6`.

use crate::Graph;
use crate::graph::formats::decode;

pub(crate) const MAX_VERTICES: usize = 7;

/// The graph6 lines of the graphs on `n` vertices.
pub(crate) fn lines(n: usize) -> impl Iterator<Item = &'static str> + Clone {
    let lines = include_str!("../../../data/connected-graphs.g6").lines();
    lines.filter(move |line| usize::from(line.as_bytes()[0] - b'?') == n)
}

pub(super) fn build(line: &str) -> Graph {
    decode(line).expect("the list holds graph6")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_is_complete() {
        let counts =
            (1..=MAX_VERTICES).map(|n| lines(n).filter(|line| build(line).vertex_count() == n).count());
        assert_eq!(counts.collect::<Vec<_>>(), [1, 1, 2, 6, 21, 112, 853]);
    }
}
