//! Seeded property tests against plain search.

mod copies;
mod division;
mod engines;
mod fine;
mod folders;
mod limits;
pub(super) mod oracle;
mod reference;
mod resuming;
mod rules;
mod search;
mod setups;
mod small;
mod thin;

use wintable_base::workers::Context;
use wintable_graph::Graph;

use crate::solver::prepare::survey::Survey;
use crate::solver::score::BEYOND;
use crate::solver::search::solver::Workspace;
use crate::solver::settings::Settings;
use crate::solver::{Engine, Solver};

fn solver(settings: Settings) -> Solver {
    Solver { settings, ..Solver::new(Engine::Fast, 1 << 24) }
}

/// A job as a long search has it.
fn surveyed<'a, const W: usize>(solver: &'a Solver, graph: &Graph) -> Workspace<'a, W> {
    let mut workspace = solver.workspace(graph);
    workspace.survey = Survey::of(graph, &workspace.board, &solver.settings, &Context::alone()).unwrap();
    workspace
}

/// Every rule that can be turned off is off.
fn bare() -> Settings {
    Settings {
        tiny_nodes: 0,
        plan_nodes: 0,
        quick_nodes: u64::MAX,
        renumber_from: usize::MAX,
        shortcuts: false,
        reductions: false,
        mending: false,
        necks_from: usize::MAX,
        twigs_from: usize::MAX,
        shapes_from: usize::MAX,
        cuts_from: usize::MAX,
        look_ahead_from: usize::MAX,
        large_from: usize::MAX,
        ..Settings::fastest()
    }
}

/// Every rule of the main search is tried on positions of any size.
pub(super) fn eager() -> Settings {
    Settings {
        tiny_nodes: 0,
        plan_nodes: 0,
        quick_nodes: 0,
        twigs_from: 0,
        shapes_from: 0,
        cuts_from: 0,
        cut_shortfall: 0,
        cut_price: 0,
        cut_margin: -BEYOND,
        renumber_from: 0,
        necks_from: 0,
        least_side: 2,
        race_from: 7,
        look_ahead_from: 0,
        large_from: 0,
        ..Settings::fastest()
    }
}
