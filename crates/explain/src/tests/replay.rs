//! Explanations of random positions, replayed against plain search.

use std::collections::{BTreeMap, HashSet};

use wintable_base::workers::Workers;
use wintable_base::{Player, Random};
use wintable_col::{Position, Value};
use wintable_graph::Graph;

use super::MEMORY;
use super::plain::{Open, Plain, mask, members, open};
use crate::{EFFORT, Piece, Reason, Reply, explain_with_effort};

struct Replay<'g, 'a> {
    plain: Plain<'g>,
    winner: Player,
    depth: Option<usize>,
    /// How often each feature was met.
    met: &'a mut BTreeMap<&'static str, usize>,
}

impl Replay<'_, '_> {
    fn note(&mut self, feature: &'static str, is_met: bool) {
        *self.met.entry(feature).or_default() += usize::from(is_met);
    }

    /// `lists` is the number of lists of replies above this reason.
    fn reason(&mut self, open: Open, to_move: Player, reason: &Reason, lists: usize) {
        let (winner, loser) = (self.winner, self.winner.other());
        assert_eq!(self.plain.worth(open, Player::P1).winner(to_move), winner);
        assert_eq!(to_move == winner, matches!(reason, Reason::Move { .. }));
        match reason {
            Reason::Move { vertex, alike, then } => {
                self.note("winning moves that are alike", !alike.is_empty());
                let mut worth = |v: usize| self.plain.worth(self.plain.after(open, winner, v), winner);
                assert!(alike.iter().all(|&v| worth(v) == worth(*vertex)));
                self.reason(self.plain.after(open, winner, *vertex), loser, then, lists);
            }
            Reason::Pairing { image } => {
                self.note("pairing with vertices of one player", open[0] != open[1]);
                assert!(members(open[loser as usize]).eq(image.iter().map(|pair| pair.0)));
                self.pairing(open, &image.iter().copied().collect(), &mut HashSet::new());
            }
            Reason::Pieces { given_up, pieces } => self.pieces(open, given_up, pieces),
            Reason::Replies { replies } => self.replies(open, replies, lists),
            Reason::Search { steps } => {
                self.note("search", true);
                assert!(*steps > 0 && lists == self.depth.unwrap_or(1));
            }
        }
    }

    /// Plays the pairing against every line. [`Plain::after`] refuses a reply that is not valid.
    fn pairing(&self, open: Open, image: &BTreeMap<usize, usize>, seen: &mut HashSet<Open>) {
        let loser = self.winner.other();
        for v in members(if seen.insert(open) { open[loser as usize] } else { 0 }) {
            self.pairing(
                self.plain.after(self.plain.after(open, loser, v), self.winner, image[&v]),
                image,
                seen,
            );
        }
    }

    fn pieces(&mut self, whole: Open, given_up: &[usize], pieces: &[Piece]) {
        let (winner, graph, mut open) = (self.winner, self.plain.graph, whole);
        self.note("vertices given up", !given_up.is_empty());
        self.note("a fraction", pieces.iter().any(|piece| piece.value.to_string().contains('/')));
        assert_eq!(mask(given_up.iter().copied()) & !open[winner as usize], 0);
        open[winner as usize] &= !mask(given_up.iter().copied());
        let mut listed = Vec::from_iter(pieces.iter().flat_map(|piece| piece.vertices.clone()));
        listed.sort_unstable();
        assert!(members(open[0] | open[1]).eq(listed));
        for Piece { vertices, value } in pieces {
            let (inside, mine) = (mask(vertices.iter().copied()), open[winner as usize]);
            assert_eq!(self.plain.worth(open.map(|set| set & inside), Player::P1), *value);
            assert!(members(mine & inside).all(|v| mask(graph.neighbours(v)) & mine & !inside == 0));
        }
        let total: Value = pieces.iter().map(|piece| piece.value.clone()).sum();
        assert_eq!(total.winner(winner.other()), winner);
        assert!(self.plain.worth(whole, winner) >= if winner == Player::P1 { total } else { -total });
    }

    fn replies(&mut self, open: Open, replies: &[Reply], lists: usize) {
        let (winner, loser) = (self.winner, self.winner.other());
        let mut listed =
            Vec::from_iter(replies.iter().flat_map(|line| [&line.alike[..], &line.no_better].concat()));
        listed.sort_unstable();
        assert!(members(open[loser as usize]).eq(listed));
        assert!(replies.is_empty() || lists < self.depth.unwrap_or(2));
        for Reply { alike, no_better, reply, then } in replies {
            self.note("moves that are alike", alike.len() > 1);
            self.note("moves that are no better", !no_better.is_empty());
            self.note("a second list", lists > 0);
            let mut worth = |v: usize| self.plain.worth(self.plain.after(open, loser, v), loser);
            let first = worth(alike[0]);
            assert!(alike.iter().all(|&v| worth(v) == first) && no_better.iter().all(|&v| worth(v) <= first));
            self.reason(
                self.plain.after(self.plain.after(open, loser, alike[0]), winner, *reply),
                loser,
                then,
                lists + 1,
            );
        }
    }
}

/// Some are two copies of one graph with mirrored edges between them, so that they have symmetries.
fn random_graph(random: &mut Random) -> Graph {
    let (n, density, is_mirrored) =
        (random.below(11), [0.1, 0.2, 0.3, 0.5, 0.8][random.below(5)], random.chance(0.3));
    let pairs = (0..n).flat_map(|v| (0..v).map(move |u| (u, v)));
    let edges =
        Vec::from_iter(pairs.filter(|_| random.chance(if is_mirrored { density / 2.0 } else { density })));
    let mirrored = edges.iter().filter(|_| is_mirrored).map(|&(u, v)| (n - 1 - u, n - 1 - v));
    Graph::from_edges(n, edges.iter().copied().chain(mirrored)).unwrap()
}

fn random_position<'g>(graph: &'g Graph, random: &mut Random) -> Position<'g> {
    let (n, share) = (graph.vertex_count(), [0.0, 0.0, 0.1, 0.25][random.below(4)]);
    let tints = Vec::from_iter(
        (0..n).flat_map(|v| [(v, Player::P1), (v, Player::P2)]).filter(|_| random.chance(share)),
    );
    let mut position =
        Position::set_up(graph, [], tints, Some(Player::after_moves(random.below(2)))).unwrap();
    for v in random.permutation(n).into_iter().take(random.below(3)) {
        // A move that is not valid changes nothing.
        let _ = position.play(v);
    }
    position
}

#[test]
fn explanations_agree_with_plain_search() {
    let (mut random, mut met) = (Random::new("explanations"), BTreeMap::new());
    for _ in 0..500 {
        let graph = random_graph(&mut random);
        let (position, mut plain) = (random_position(&graph, &mut random), Plain::new(&graph));
        // Without effort, even small positions are left to search.
        for (depth, effort) in [(None, EFFORT), (Some(1), EFFORT), (Some(1), 0), (Some(2), 0)] {
            let explanation = explain_with_effort(&position, depth, effort, MEMORY, &Workers::new(1), None);
            let explanation = explanation.unwrap_or_else(|error| panic!("{position:?}: {error}"));
            let mut replay = Replay { plain, winner: explanation.winner, depth, met: &mut met };
            replay.reason(open(&position), position.to_move(), &explanation.reason, 0);
            plain = replay.plain;
            assert!(!explanation.to_string().contains("No short reason was found."), "{explanation}");
            if depth.is_none() {
                assert!(
                    !explanation.svg().contains("NaN") && !explanation.tikz().contains("NaN"),
                    "{position:?}"
                );
            }
        }
    }
    assert!(met.len() == 8 && met.values().all(|&count| count >= 20), "{met:?}");
}
