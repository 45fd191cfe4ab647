//! Positions that stand for others: copies within a graph, and components that are numbered afresh.

use wintable_base::Random;
use wintable_base::workers::Context;
use wintable_graph::Graph;

use super::oracle::{Oracle, check_rule, check_rule_on, random_strip};
use super::{bare, solver};
use crate::solver::bits::{Bits, WIDEST};
use crate::solver::board::{Board, View};
use crate::solver::memory::copies::Copies;
use crate::solver::score::{HALF, Score};
use crate::solver::search::parts::Parts;
use crate::solver::settings::Settings;

fn check_copies(add: impl Fn(&mut Copies<1>, &Oracle)) {
    let (mut random, mut latest) = (Random::new("copies"), None::<(Graph, Copies<1>)>);
    check_rule_on(random_strip, 300, |oracle, view| {
        if latest.as_ref().is_none_or(|(graph, _)| *graph != oracle.graph) {
            add(&mut latest.insert((oracle.graph.clone(), Copies::default())).1, oracle);
        }
        let view = view.without(Bits::below(random.below(5)));
        let copy = latest.as_ref().unwrap().1.representative(view);
        assert_eq!(oracle.value(copy), oracle.value(view), "{:?} {view:?}", oracle.graph);
        copy != view && oracle.value(view).number != 0
    });
}

#[test]
fn an_image_under_an_automorphism_has_the_same_value() {
    check_copies(|copies, oracle| copies.add_automorphisms(&oracle.graph, &Context::alone()).unwrap());
}

#[test]
fn a_shift_along_a_repeat_has_the_same_value() {
    check_copies(|copies, oracle| {
        copies.add_repeats(&oracle.board, oracle.graph.vertex_count());
    });
}

#[test]
fn a_shift_across_words_keeps_the_owners_and_the_edges() {
    let (mut random, mut shifted) = (Random::new("wide shifts"), 0);
    for n in [129, 200, 500, Graph::MAX_VERTICES].repeat(5) {
        let graph = random_strip(n, &mut random);
        let mut copies = Copies::<WIDEST>::default();
        copies.add_repeats(&Board::new(&graph), n);
        let shape = |view: View<WIDEST>| {
            let owners: Vec<_> = view.vertices().map(|v| [view.mine.has(v), view.theirs.has(v)]).collect();
            (owners, graph.induced(&Vec::from_iter(view.vertices())))
        };
        for _ in 0..20 {
            let first = random.below(n);
            let run = first..=first + random.below(n - first);
            let [mine, theirs] = [(); 2].map(|()| run.clone().filter(|_| random.chance(0.9)).collect());
            let (view, copy) = (View { mine, theirs }, copies.representative(View { mine, theirs }));
            assert_eq!(shape(copy), shape(view));
            shifted += usize::from(copy != view);
        }
    }
    assert!(shifted > 200, "{shifted}");
}

#[test]
fn renumbered_components_answer_for_every_later_position() {
    let (solver, context) = (solver(Settings { quick_nodes: 0, ..bare() }), Context::alone());
    check_rule(10, |oracle, start| {
        let mut renumbered = Parts::new(&oracle.graph, start, &solver, &context);
        let later: Vec<_> = start.mine.map(|v| oracle.board.play(start, v).flipped()).collect();
        for view in later.into_iter().chain([start]) {
            let value = oracle.value(view);
            for offset in [Score::STAR - value, -value, Score::starred(-HALF) - value] {
                let wins = (value + offset).wins_first();
                assert_eq!(renumbered.wins(view, offset), Ok(Some(wins)), "{view:?}");
            }
            assert_eq!(renumbered.value(view), Ok(value.into()), "{view:?}");
        }
        oracle.board.components(start).count() > 2
    });
}
