//! Each rule by itself.

use std::collections::HashMap;

use wintable_base::Random;
use wintable_base::cpu::Level;
use wintable_base::workers::Context;
use wintable_graph::symmetry::has_pairing;

use super::super::bits::Bits;
use super::super::board::Room;
use super::super::bound::{Bound, Cliques, lower_bound};
use super::super::chain::Chains;
use super::super::component_key::ComponentKey;
use super::super::cut::cut;
use super::super::reduce::{drop_needless, explosive, reduced, undominated};
use super::super::repair::Pieces;
use super::super::score::{HALF, Known, ONE, Score};
use super::super::search::Search;
use super::super::{Settings, tiny};
use super::oracle::{Oracle, at_least, check_rule, random_graph};
use super::{bare, solver};
use crate::Position;

fn searching<T>(oracle: &mut Oracle, work: impl FnOnce(&mut Search<1>, &mut Oracle) -> T) -> T {
    let (solver, context) = (solver(bare()), Context::alone());
    work(&mut Search::new(&solver.job(&oracle.graph), &context), oracle)
}

fn bound_of(oracle: &Oracle, room: Room<1>) -> Bound<1> {
    lower_bound(&oracle.board, room, &mut Cliques::new())
}

/// Whether every one of `moves` is matched by one of `kept`, and some were left out.
fn loses_no_best_move(oracle: &mut Oracle, room: Room<1>, moves: Bits<1>, kept: Bits<1>) -> bool {
    for v in moves {
        assert!({ kept }.any(|u| at_least(oracle.after(room, u), oracle.after(room, v))), "{room:?} {v}");
    }
    kept != moves
}

#[test]
fn a_shared_move_gains_at_most_a_star_and_a_private_one_costs_one() {
    check_rule(100, |oracle, room| {
        for v in room.mine {
            let vertex = if room.theirs.has(v) { Score::starred(0) } else { Score::number(ONE) };
            assert!(at_least(oracle.value(room), oracle.after(room, v) + vertex), "{room:?} {v}");
        }
        room.mine != room.shared()
    });
}

#[test]
fn the_values_of_components_add() {
    check_rule(100, |oracle, room| {
        let parts: Vec<_> = oracle.board.components(room).collect();
        let sum = parts.iter().fold(Score::ZERO, |sum, &part| sum + oracle.value(room.only(part)));
        assert_eq!(sum, oracle.value(room), "{room:?}");
        parts.len() > 1
    });
}

#[test]
fn private_leaves_make_private_and_shared_neighbours_needless() {
    for shared in [false, true] {
        check_rule(400, |oracle, room| {
            let mut mine = room.mine;
            drop_needless(&oracle.board, &mut mine, room.theirs, true);
            assert_eq!(oracle.value(Room { mine, ..room }), oracle.value(room), "{room:?}");
            (room.mine - mine).any(|v| room.theirs.has(v) == shared)
        });
    }
}

#[test]
fn a_vertex_between_two_leaves_can_be_removed() {
    for shared in [false, true] {
        check_rule(400, |oracle, room| {
            let mut leaves: Bits<1> =
                room.vertices().filter(|&v| oracle.board.links(room, v).len() == 1).collect();
            leaves = if shared { leaves & room.shared() } else { leaves - room.shared() };
            let gone = explosive(&oracle.board, room, leaves);
            assert_eq!(oracle.value(room.without(gone)), oracle.value(room), "{room:?}");
            !gone.is_empty()
        });
    }
}

#[test]
fn the_reductions_together_keep_the_value_and_find_the_linked_vertices() {
    check_rule(400, |oracle, room| {
        let (smaller, linked) = reduced(&oracle.board, room, true);
        assert_eq!(oracle.value(smaller), oracle.value(room), "{room:?}");
        assert_eq!(
            linked,
            smaller.vertices().filter(|&v| !oracle.board.links(smaller, v).is_empty()).collect()
        );
        smaller != room
    });
}

#[test]
fn a_twig_that_ignores_its_stem_can_be_broken_off() {
    check_rule(100, |oracle, room| {
        let Some((rest, twig)) = searching(oracle, |search, _| search.break_off_twig(room).unwrap()) else {
            return false;
        };
        assert_eq!(oracle.value(rest) + twig, oracle.value(room), "{room:?}");
        !rest.vertices().is_empty()
    });
}

#[test]
fn the_cores_and_what_is_peeled_off_add_up() {
    let (solver, context) = (solver(Settings { twigs_from: 3, ..bare() }), Context::alone());
    check_rule(300, |oracle, room| {
        let (cores, peeled) = Search::new(&solver.job(&oracle.graph), &context).peeled(room).unwrap();
        let sum = cores.iter().fold(peeled, |sum, &core| sum + oracle.value(core));
        assert_eq!(sum, oracle.value(room), "{room:?}");
        cores.iter().any(|core| oracle.board.components(room).all(|part| part != core.vertices()))
    });
}

#[test]
fn a_dominated_move_is_never_the_only_best() {
    for shared in [false, true] {
        check_rule(100, |oracle, room| {
            let moves = if shared { room.shared() } else { room.mine - room.theirs };
            loses_no_best_move(oracle, room, moves, undominated(&oracle.board, room, moves))
        });
    }
}

#[test]
fn one_move_stands_for_its_orbit() {
    check_rule(20, |oracle, room| {
        let kept = searching(oracle, |search, _| search.one_of_each_orbit(room, room.mine).unwrap());
        loses_no_best_move(oracle, room, room.mine, kept)
    });
}

#[test]
fn the_bound_holds_with_just_the_vertices_that_it_uses() {
    check_rule(1000, |oracle, room| {
        let bound = bound_of(oracle, room);
        assert!(bound.used.within(room.mine));
        assert!(at_least(oracle.value(Room { mine: bound.used, ..room }), bound.value), "{room:?}");
        bound.value == oracle.value(room) && bound.value.number % ONE != 0
    });
}

#[test]
fn a_mended_bound_holds_after_their_move() {
    check_rule(400, |oracle, room| {
        let (mut cliques, mut is_mended) = (Cliques::new(), false);
        let bound = lower_bound(&oracle.board, room, &mut cliques);
        for v in room.shared() {
            let (value, pieces) =
                (-oracle.after(room.flipped(), v), Pieces::new(&oracle.board, room, bound, &cliques));
            // It gives up at once on the first target, and does its best for the others.
            let mended = [-20 * ONE, 0, HALF].map(|gap| pieces.after(v, value.plus(gap)));
            assert!(mended.iter().all(|&mended| at_least(value, mended)), "{:?} {room:?} {v}", oracle.graph);
            is_mended |= mended[1] == value && mended[0] != value;
        }
        is_mended
    });
}

#[test]
fn a_bound_that_confines_me_refutes_my_other_moves() {
    check_rule(100, |oracle, room| {
        let bound = bound_of(oracle, room.flipped());
        let offsets = (-40..40).map(|quarters| quarters * ONE / 4);
        let highest = offsets.filter(|&offset| bound.confines(offset)).max().unwrap();
        for v in room.mine - bound.used {
            assert!(!oracle.after(room, v).plus(highest).wins_second(), "{room:?} {v}");
        }
        oracle.value(room).plus(highest).wins_first()
    });
}

#[test]
fn the_two_sides_of_a_cut_are_worth_no_more_than_the_whole() {
    check_rule(200, |oracle, room| {
        let Some([smaller, larger]) = cut(&oracle.board, room, bound_of(oracle, room).used) else {
            return false;
        };
        assert!(larger.vertices().len() < room.vertices().len());
        let sum = oracle.value(smaller) + oracle.value(larger);
        assert!(at_least(oracle.value(room), sum), "{room:?}");
        sum == oracle.value(room) && smaller.mine | larger.mine != room.mine
    });
}

#[test]
fn chains_and_rings_have_their_tabled_values() {
    let chains = Chains::new();
    for ring in [false, true] {
        check_rule(if ring { 3000 } else { 100 }, |oracle, room| {
            let part =
                room.only(oracle.board.components(room).max_by_key(|part| part.len()).unwrap_or(Bits::EMPTY));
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
    check_rule(300, |oracle, room| {
        let ComponentKey { words, flipped } = ComponentKey::of(&oracle.board, room);
        let value = oracle.value(if flipped { room.flipped() } else { room });
        let (first_value, first_room) = *seen.entry(words).or_insert((value, room));
        assert_eq!(value, first_value, "{room:?}");
        first_room != room && value.number != 0
    });
}

#[test]
fn a_graph_with_a_pairing_is_worth_zero() {
    let (mut random, mut paired) = (Random::new("pairings"), 0);
    for index in 0..1500 {
        let mut oracle = Oracle::new(random_graph(4 + index % 4, &mut random));
        if has_pairing(&oracle.graph, &Context::alone()).unwrap() {
            assert_eq!(oracle.value(Room::of(&Position::new(&oracle.graph))), Score::ZERO);
            paired += 1;
        }
    }
    assert!(paired > 100, "{paired}");
}

#[test]
fn independent_sets_decide_tiny_graphs() {
    check_rule(100, |oracle, room| {
        for cpu in Level::supported() {
            let (wins, _) = tiny::mover_wins(cpu, &oracle.graph, room, u64::MAX);
            assert_eq!(wins, Some(oracle.value(room).wins_first()), "{room:?}");
        }
        oracle.value(room).number == 0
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
