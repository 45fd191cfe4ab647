//! The whole search, and all that it stores, with one rule or all.

use wintable_base::Random;
use wintable_base::workers::Context;

use super::oracle::{Draw, at_least, check_rule_on, random_graph, random_strip};
use super::{bare, eager, solver, surveyed};
use crate::solver::score::{BEYOND, HALF, ONE, Score};
use crate::solver::search::Search;
use crate::solver::settings::Settings;

/// The offsets lie around the value, where a rule that is slightly off gives a wrong answer. This is
/// the test of the moves in the number, and of the pass that refutes all private moves.
fn check_search(draw: Draw, settings: Settings) {
    let (solver, context, mut random) = (solver(settings), Context::alone(), Random::new("offsets"));
    check_rule_on(draw, 15, |oracle, view| {
        let value = oracle.value(view);
        for offset in [-ONE, -HALF, -ONE / 8, 0, ONE / 8, HALF, ONE].map(|gap| gap - value.number) {
            let offset = if random.chance(0.3) { offset & -ONE } else { offset };
            let offset = Score { number: offset, star: random.chance(0.3) };
            let workspace = surveyed(&solver, &oracle.graph);
            let mut search = Search::new(&workspace, &context);
            search.symmetric = true;
            let wins = search.wins(view, offset, random.chance(0.5));
            assert_eq!(wins, Ok((value + offset).wins_first()), "{view:?} {offset:?}");
            assert_eq!(search.value(view), Ok(value), "{view:?}");
            for entry in search.table.entries() {
                let truth = oracle.value(entry.view);
                for (floor, value) in [(entry.known.mine, truth), (entry.known.theirs, -truth)] {
                    for claim in [Score::number(floor.number()), Score::starred(floor.number())] {
                        assert!(!floor.reaches(claim) || at_least(value, claim), "{:?}", entry.view);
                    }
                }
            }
        }
        value.number % HALF != 0
    });
}

#[test]
fn the_bare_search_is_exact_at_any_offset() {
    check_search(random_graph, bare());
}

#[test]
fn the_search_is_exact_with_cuts() {
    check_search(
        random_graph,
        Settings { cuts_from: 0, cut_shortfall: 0, cut_price: 0, cut_margin: -BEYOND, ..bare() },
    );
}

#[test]
fn the_search_is_exact_with_children_looked_up_first() {
    check_search(random_graph, Settings { look_ahead_from: 0, ..bare() });
}

#[test]
fn the_search_is_exact_with_mended_bounds() {
    check_search(random_graph, Settings { mending: true, ..bare() });
}

#[test]
fn the_search_is_exact_with_cuts_at_necks() {
    for draw in [random_graph, random_strip] {
        check_search(draw, Settings { necks_from: 0, least_side: 1, race_from: 0, ..bare() });
    }
}

#[test]
fn the_search_is_exact_with_every_rule() {
    check_search(random_graph, eager());
    check_search(random_strip, eager());
}
