//! Which rules the fast engine uses, and from what size on. No setting changes an answer.

use wintable_base::cpu::Level;

use super::score::{FRACTION_BITS, Number, ONE};

#[derive(Clone, Copy)]
pub struct Settings {
    pub cpu: Level,
    /// The nodes that the search for tiny graphs gets before the main one takes over.
    pub tiny_nodes: u64,
    /// The same for the search by plans.
    pub plan_nodes: u64,
    /// Whether a value may come from a winner or the search for tiny graphs, and a move's answer from its twin's.
    pub shortcuts: bool,
    /// The nodes of the quick search, after which a graph is worth preparing and sharing among threads.
    pub quick_nodes: u64,
    /// The fewest vertices of a graph whose components are numbered afresh for a search that is not quick.
    pub renumber_from: usize,
    /// Whether a renumbered part may be settled by a pairing. A proof can pair only the whole graph.
    pub pairs_parts: bool,
    pub reductions: bool,
    /// Whether the bound of a position is mended for each move of theirs.
    pub mending: bool,
    /// The fewest shared vertices of a position that is searched for a twig to break off.
    pub twigs_from: usize,
    /// The fewest vertices of a component that is looked up by its shape.
    pub shapes_from: usize,
    /// The fewest shared vertices of a position that the search tries to cut in two.
    pub cuts_from: usize,
    /// The fewest shared vertices of a thin position that is cut at its necks.
    pub necks_from: usize,
    /// The fewest vertices on either side of such a cut.
    pub least_side: usize,
    /// The fewest vertices of a thin position that tries more than one cut.
    pub race_from: usize,
    /// By how much the bound must fall short before a cut is tried. Closer, the search is cheap.
    pub cut_shortfall: Number,
    /// And by how much more for each vertex that the cut gives up.
    pub cut_price: Number,
    /// By how much the guessed values of the two sides must win before they are worked out.
    pub cut_margin: Number,
    /// The fewest shared vertices of a position whose children are looked up before any search.
    pub look_ahead_from: usize,
    /// The fewest shared vertices of a position that is worth sharing out, or a look for symmetry.
    pub large_from: usize,
    /// The finest fraction that the search works with. Finer values take the slow, unbounded way.
    pub finest: Number,
}

impl Settings {
    pub fn fastest() -> Self {
        Self {
            cpu: Level::fastest(),
            tiny_nodes: 2000,
            plan_nodes: 20_000,
            shortcuts: true,
            quick_nodes: 2000,
            renumber_from: 33,
            pairs_parts: true,
            reductions: true,
            mending: true,
            twigs_from: 20,
            shapes_from: 7,
            cuts_from: 8,
            necks_from: 8,
            least_side: 6,
            race_from: 20,
            cut_shortfall: 2 * ONE,
            cut_price: ONE / 3,
            cut_margin: -ONE / 10,
            look_ahead_from: 12,
            large_from: 14,
            finest: ONE >> FRACTION_BITS,
        }
    }

    /// The prover walks through the tables of the main search, so it gains nothing from answers that leave them empty.
    pub fn for_proving(self) -> Self {
        Self { pairs_parts: false, plan_nodes: 0, shortcuts: false, ..self }
    }

    /// Settings under which other rules decide, at a cost that still allows the hardest graphs.
    pub fn for_checking() -> Self {
        Self {
            tiny_nodes: 0,
            plan_nodes: 0,
            shortcuts: false,
            quick_nodes: 100_000,
            reductions: false,
            mending: false,
            shapes_from: usize::MAX,
            twigs_from: 12,
            cuts_from: 13,
            necks_from: 17,
            cut_shortfall: 3 * ONE,
            cut_margin: 0,
            look_ahead_from: 16,
            ..Self::fastest()
        }
    }
}
