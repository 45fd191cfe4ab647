//! Positions that stand for others: copies within a graph, and components that are numbered afresh.

use wintable_base::Random;
use wintable_base::workers::Context;
use wintable_graph::Graph;

use super::super::bits::Bits;
use super::super::board::{Board, Room};
use super::super::copies::Copies;
use super::super::renumbered::Renumbered;
use super::super::score::{HALF, Score};
use super::super::{Settings, WIDEST};
use super::oracle::{Oracle, check_rule, check_rule_on, random_strip};
use super::{bare, solver};

fn check_copies(add: impl Fn(&mut Copies<1>, &Oracle)) {
    let (mut random, mut latest) = (Random::new("copies"), None::<(Graph, Copies<1>)>);
    check_rule_on(random_strip, 300, |oracle, room| {
        if latest.as_ref().is_none_or(|(graph, _)| *graph != oracle.graph) {
            add(&mut latest.insert((oracle.graph.clone(), Copies::default())).1, oracle);
        }
        let room = room.without(Bits::below(random.below(5)));
        let copy = latest.as_ref().unwrap().1.chosen(room);
        assert_eq!(oracle.value(copy), oracle.value(room), "{:?} {room:?}", oracle.graph);
        copy != room && oracle.value(room).number != 0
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
        let shape = |room: Room<WIDEST>| {
            let owners: Vec<_> = room.vertices().map(|v| [room.mine.has(v), room.theirs.has(v)]).collect();
            (owners, graph.induced(&Vec::from_iter(room.vertices())))
        };
        for _ in 0..20 {
            let first = random.below(n);
            let run = first..=first + random.below(n - first);
            let [mine, theirs] = [(); 2].map(|()| run.clone().filter(|_| random.chance(0.9)).collect());
            let (room, copy) = (Room { mine, theirs }, copies.chosen(Room { mine, theirs }));
            assert_eq!(shape(copy), shape(room));
            shifted += usize::from(copy != room);
        }
    }
    assert!(shifted > 200, "{shifted}");
}

#[test]
fn renumbered_components_answer_for_every_later_position() {
    let (solver, context) = (solver(Settings { quick_nodes: 0, ..bare() }), Context::alone());
    check_rule(10, |oracle, start| {
        let mut renumbered = Renumbered::new(&oracle.graph, start, &solver, &context);
        let later: Vec<_> = start.mine.map(|v| oracle.board.play(start, v).flipped()).collect();
        for room in later.into_iter().chain([start]) {
            let value = oracle.value(room);
            for offset in [Score::STAR - value, -value, Score::starred(-HALF) - value] {
                let wins = (value + offset).wins_first();
                assert_eq!(renumbered.wins(room, offset), Ok(Some(wins)), "{room:?}");
            }
            assert_eq!(renumbered.evaluate(room), Ok(value.into()), "{room:?}");
        }
        oracle.board.components(start).count() > 2
    });
}
