//! Each rule by itself.

use std::collections::HashMap;
use std::convert::Infallible;

use wintable_base::Random;
use wintable_base::cpu::Level;
use wintable_base::workers::Context;
use wintable_graph::symmetry::has_pairing;

use super::oracle::{Oracle, at_least, check_rule, random_graph};
use super::{bare, solver};
use crate::Position;
use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};
use crate::solver::memory::shapes::Shape;
use crate::solver::rules::bound::{Bound, Cliques, lower_bound};
use crate::solver::rules::chains::Chains;
use crate::solver::rules::cut::cut;
use crate::solver::rules::mending::Pieces;
use crate::solver::rules::reduce::{drop_needless, explosive, reduced, undominated};
use crate::solver::rules::twig::{Twig, find_twig};
use crate::solver::score::{HALF, Known, ONE, Score};
use crate::solver::search::Search;
use crate::solver::search::peeling::Peeled;
use crate::solver::search::tiny;
use crate::solver::settings::Settings;

fn searching<T>(oracle: &mut Oracle, work: impl FnOnce(&mut Search<1>, &mut Oracle) -> T) -> T {
    let (solver, context) = (solver(bare()), Context::alone());
    work(&mut Search::new(&solver.workspace(&oracle.graph), &context), oracle)
}

fn bound_of(oracle: &Oracle, view: View<1>) -> Bound<1> {
    lower_bound(&oracle.board, view, &mut Cliques::new())
}

/// Whether every one of `moves` is matched by one of `kept`, and some were left out.
fn loses_no_best_move(oracle: &mut Oracle, view: View<1>, moves: Bits<1>, kept: Bits<1>) -> bool {
    for v in moves {
        assert!({ kept }.any(|u| at_least(oracle.after(view, u), oracle.after(view, v))), "{view:?} {v}");
    }
    kept != moves
}

#[test]
fn a_shared_move_gains_at_most_a_star_and_a_private_one_costs_one() {
    check_rule(100, |oracle, view| {
        for v in view.mine {
            let vertex = if view.theirs.has(v) { Score::starred(0) } else { Score::number(ONE) };
            assert!(at_least(oracle.value(view), oracle.after(view, v) + vertex), "{view:?} {v}");
        }
        view.mine != view.shared()
    });
}

#[test]
fn the_values_of_components_add() {
    check_rule(100, |oracle, view| {
        let parts: Vec<_> = oracle.board.components(view).collect();
        let sum = parts.iter().fold(Score::ZERO, |sum, &part| sum + oracle.value(view.only(part)));
        assert_eq!(sum, oracle.value(view), "{view:?}");
        parts.len() > 1
    });
}

#[test]
fn private_leaves_make_private_and_shared_neighbours_needless() {
    for shared in [false, true] {
        check_rule(400, |oracle, view| {
            let mut mine = view.mine;
            drop_needless(&oracle.board, &mut mine, view.theirs, true);
            assert_eq!(oracle.value(View { mine, ..view }), oracle.value(view), "{view:?}");
            (view.mine - mine).any(|v| view.theirs.has(v) == shared)
        });
    }
}

#[test]
fn a_vertex_between_two_leaves_can_be_removed() {
    for shared in [false, true] {
        check_rule(400, |oracle, view| {
            let mut leaves: Bits<1> =
                view.vertices().filter(|&v| oracle.board.links(view, v).len() == 1).collect();
            leaves = if shared { leaves & view.shared() } else { leaves - view.shared() };
            let gone = explosive(&oracle.board, view, leaves);
            assert_eq!(oracle.value(view.without(gone)), oracle.value(view), "{view:?}");
            !gone.is_empty()
        });
    }
}

#[test]
fn the_reductions_together_keep_the_value_and_find_the_linked_vertices() {
    check_rule(400, |oracle, view| {
        let (smaller, linked) = reduced(&oracle.board, view, true);
        assert_eq!(oracle.value(smaller), oracle.value(view), "{view:?}");
        assert_eq!(
            linked,
            smaller.vertices().filter(|&v| !oracle.board.links(smaller, v).is_empty()).collect()
        );
        smaller != view
    });
}

#[test]
fn a_twig_that_ignores_its_stem_can_be_broken_off() {
    check_rule(100, |oracle, view| {
        let board = Board::new(&oracle.graph);
        let Ok(found) = find_twig(&board, view, |twig| Ok::<_, Infallible>(oracle.value(twig)));
        let Some(Twig { twig, value, rest }) = found else { return false };
        assert_eq!((oracle.value(twig), oracle.value(rest) + value), (value, oracle.value(view)), "{view:?}");
        !rest.vertices().is_empty()
    });
}

#[test]
fn the_cores_and_what_is_peeled_off_add_up() {
    let (solver, context) = (solver(Settings { twigs_from: 3, ..bare() }), Context::alone());
    check_rule(300, |oracle, view| {
        let Peeled { cores, value: peeled, .. } =
            Search::new(&solver.workspace(&oracle.graph), &context).peeled(view).unwrap();
        let sum = cores.iter().fold(peeled, |sum, &core| sum + oracle.value(core));
        assert_eq!(sum, oracle.value(view), "{view:?}");
        cores.iter().any(|core| oracle.board.components(view).all(|part| part != core.vertices()))
    });
}

#[test]
fn a_dominated_move_is_never_the_only_best() {
    for shared in [false, true] {
        check_rule(100, |oracle, view| {
            let moves = if shared { view.shared() } else { view.mine - view.theirs };
            loses_no_best_move(oracle, view, moves, undominated(&oracle.board, view, moves))
        });
    }
}

#[test]
fn one_move_stands_for_its_orbit() {
    check_rule(20, |oracle, view| {
        let kept = searching(oracle, |search, _| search.one_of_each_orbit(view, view.mine).unwrap());
        loses_no_best_move(oracle, view, view.mine, kept)
    });
}

#[test]
fn the_bound_holds_with_just_the_vertices_that_it_uses() {
    check_rule(1000, |oracle, view| {
        let bound = bound_of(oracle, view);
        assert!(bound.used.within(view.mine));
        assert!(at_least(oracle.value(View { mine: bound.used, ..view }), bound.value), "{view:?}");
        bound.value == oracle.value(view) && bound.value.number % ONE != 0
    });
}

#[test]
fn a_mended_bound_holds_after_their_move() {
    check_rule(400, |oracle, view| {
        let (mut cliques, mut is_mended) = (Cliques::new(), false);
        let bound = lower_bound(&oracle.board, view, &mut cliques);
        for v in view.shared() {
            let (value, pieces) =
                (-oracle.after(view.flipped(), v), Pieces::new(&oracle.board, view, bound, &cliques));
            // It gives up at once on the first target, and does its best for the others.
            let mended = [-20 * ONE, 0, HALF].map(|gap| pieces.after(v, value.plus(gap)));
            assert!(mended.iter().all(|&mended| at_least(value, mended)), "{:?} {view:?} {v}", oracle.graph);
            is_mended |= mended[1] == value && mended[0] != value;
        }
        is_mended
    });
}

#[test]
fn a_bound_that_confines_me_refutes_my_other_moves() {
    check_rule(100, |oracle, view| {
        let bound = bound_of(oracle, view.flipped());
        let offsets = (-40..40).map(|quarters| quarters * ONE / 4);
        let highest = offsets.filter(|&offset| bound.confines(offset)).max().unwrap();
        for v in view.mine - bound.used {
            assert!(!oracle.after(view, v).plus(highest).wins_second(), "{view:?} {v}");
        }
        oracle.value(view).plus(highest).wins_first()
    });
}

#[test]
fn the_two_sides_of_a_cut_are_worth_no_more_than_the_whole() {
    check_rule(200, |oracle, view| {
        let Some([smaller, larger]) = cut(&oracle.board, view, bound_of(oracle, view).used) else {
            return false;
        };
        assert!(larger.vertices().len() < view.vertices().len());
        let sum = oracle.value(smaller) + oracle.value(larger);
        assert!(at_least(oracle.value(view), sum), "{view:?}");
        sum == oracle.value(view) && smaller.mine | larger.mine != view.mine
    });
}

#[test]
fn chains_and_rings_have_their_tabled_values() {
    let chains = Chains::new();
    for ring in [false, true] {
        check_rule(if ring { 3000 } else { 100 }, |oracle, view| {
            let part =
                view.only(oracle.board.components(view).max_by_key(|part| part.len()).unwrap_or(Bits::EMPTY));
            let Some(value) = (part.vertices().len() > 2)
                .then(|| chains.value(&oracle.board, part, &Context::alone()))
                .flatten()
            else {
                return false;
            };
            assert_eq!(value, oracle.value(part), "{part:?}");
            ring == part.vertices().all(|v| oracle.board.links(part, v).len() == 2)
        });
    }
}

#[test]
fn equal_shapes_have_equal_values_in_any_graph() {
    let mut seen = HashMap::new();
    check_rule(300, |oracle, view| {
        let Shape { words, flipped } = Shape::of(&oracle.board, view);
        let value = oracle.value(if flipped { view.flipped() } else { view });
        let (first_value, first_room) = *seen.entry(words).or_insert((value, view));
        assert_eq!(value, first_value, "{view:?}");
        first_room != view && value.number != 0
    });
}

#[test]
fn a_graph_with_a_pairing_is_worth_zero() {
    let (mut random, mut paired) = (Random::new("pairings"), 0);
    for index in 0..1500 {
        let mut oracle = Oracle::new(random_graph(4 + index % 4, &mut random));
        if has_pairing(&oracle.graph, &Context::alone()).unwrap() {
            assert_eq!(oracle.value(View::of(&Position::new(&oracle.graph))), Score::ZERO);
            paired += 1;
        }
    }
    assert!(paired > 100, "{paired}");
}

#[test]
fn independent_sets_decide_tiny_graphs() {
    check_rule(100, |oracle, view| {
        for cpu in Level::supported() {
            let (wins, _) = tiny::mover_wins(cpu, &oracle.graph, view, u64::MAX);
            assert_eq!(wins, Some(oracle.value(view).wins_first()), "{view:?}");
        }
        oracle.value(view).number == 0
    });
}

#[test]
fn what_an_outcome_teaches_is_true_and_pins_the_value() {
    let numbers = || (-6..=6).map(|quarters| quarters * ONE / 4);
    for value in numbers().flat_map(|number| [Score::number(number), Score::starred(number)]) {
        let example = |offset, flip: bool| {
            Known::from_outcome(offset, if flip { -value } else { value }.plus(offset).wins_first())
                .flipped_if(flip)
        };
        for (first, second, asked) in
            numbers().flat_map(|a| numbers().flat_map(move |b| numbers().map(move |c| (a, b, c))))
        {
            let known = example(first, false).and(example(second, true));
            assert_ne!(known.outcome(asked), Some(!value.plus(asked).wins_first()));
            assert!(known.outcome(first).is_some());
            assert_eq!(known.value(), (first == -value.number && second == value.number).then_some(value));
        }
    }
}
