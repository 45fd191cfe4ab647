//! Seeded samples of legal states. A change to what is drawn here changes users' tables.

use std::collections::BTreeSet;

use wintable_base::workers::{Context, Stopped};
use wintable_base::{Notices, Player, Random};
use wintable_graph::vertex_set::VertexSet;
use wintable_graph::{Graph, graph6};

use super::{Listing, OpenSets, Sample, Tokens};

/// After this many failures in a row, legal states count as too rare to hit by chance.
const BLIND_TRIES: usize = 20_000;
/// The most states that are listed in order to draw from them.
const LISTED: usize = 2 * Sample::MAX_SIZE;
const GAME_TRIES: usize = 20;
const STEPS_PER_VERTEX: usize = 200;

/// Different states with `count` tokens, by ascending code.
pub(super) fn draw(
    graph: &Graph,
    open_sets: &OpenSets,
    count: usize,
    Sample { size, seed }: Sample,
    notices: &Notices,
    context: &Context,
) -> Result<BTreeSet<Tokens>, Stopped> {
    let mut label = format!("states tokens={count} seed={seed} graph=");
    graph6::encode(graph, &mut label);
    let mut sampler = Sampler { graph, open_sets, count, size, random: Random::new(label), context };
    if let Some(sample) = sampler.by_chance()? {
        return Ok(sample);
    }
    let mut listing = Listing::new(graph.clone(), open_sets, count);
    let listed = sampler.reservoir(std::iter::from_fn(|| listing.next(context).transpose()).take(LISTED))?;
    if listing.next(context)?.is_none() {
        return Ok(listed.into_iter().collect());
    }
    notices.tell(format_args!(
        "states with {count} tokens are drawn by a random walk, so not exactly uniformly"
    ));
    sampler.by_walking(listed)
}

struct Sampler<'a> {
    graph: &'a Graph,
    open_sets: &'a OpenSets,
    count: usize,
    size: usize,
    random: Random,
    context: &'a Context<'a>,
}

impl Sampler<'_> {
    /// Uniform: every placing is equally likely, and the illegal ones are thrown away.
    fn by_chance(&mut self) -> Result<Option<BTreeSet<Tokens>>, Stopped> {
        let mut vertices: Vec<usize> = (0..self.graph.vertex_count()).collect();
        let mut sample = BTreeSet::new();
        // A small graph has too few states to be worth many tries.
        let tries = BLIND_TRIES.min(1 << vertices.len().min(16));
        while sample.len() < self.size {
            self.context.check()?;
            if !(0..tries)
                .any(|_| self.scatter(&mut vertices) && sample.insert(in_turn(&vertices[..self.count])))
            {
                return Ok(None);
            }
        }
        Ok(Some(sample))
    }

    /// Shuffles the first vertices, and says whether the players may take them in turn.
    fn scatter(&mut self, vertices: &mut [usize]) -> bool {
        (0..self.count).all(|index| {
            self.random.draw_into(vertices, index);
            let mut own = vertices[..index].iter().skip(index % 2).step_by(2);
            self.open_sets[index % 2].contains(vertices[index])
                && own.all(|&u| !self.graph.has_edge(u, vertices[index]))
        })
    }

    /// Uniform among `states`.
    fn reservoir(
        &mut self,
        mut states: impl Iterator<Item = Result<Tokens, Stopped>>,
    ) -> Result<Vec<Tokens>, Stopped> {
        let mut kept: Vec<_> = states.by_ref().take(self.size).collect::<Result<_, _>>()?;
        for (seen, state) in (self.size + 1..).zip(states) {
            let state = state?;
            if let Some(slot) = kept.get_mut(self.random.below(seen)) {
                *slot = state;
            }
        }
        Ok(kept)
    }

    /// Walks from the ends of random games, or from `known` states where games end too early.
    fn by_walking(&mut self, known: Vec<Tokens>) -> Result<BTreeSet<Tokens>, Stopped> {
        let mut sample = BTreeSet::new();
        for fallback in &known {
            self.context.check()?;
            let mut vertices =
                (0..GAME_TRIES).find_map(|_| self.random_game()).unwrap_or_else(|| fallback.moves());
            self.walk(&mut vertices);
            sample.insert(in_turn(&vertices));
        }
        // Walks that ended in the same state leave gaps.
        for state in known {
            if sample.len() < self.size {
                sample.insert(state);
            }
        }
        Ok(sample)
    }

    fn random_game(&mut self) -> Option<Vec<usize>> {
        let mut open = self.open_sets.clone();
        let play = |index: usize| {
            let moves = Some(open[index % 2].len()).filter(|&moves| moves > 0)?;
            let v = open[index % 2].iter().nth(self.random.below(moves))?;
            open[index % 2].subtract(self.graph.row(v));
            open.iter_mut().for_each(|set| set.remove(v));
            Some(v)
        };
        (0..self.count).map(play).collect()
    }

    /// Moves a token to a free vertex, or swaps it with the other player's, where that is legal. A
    /// step is as likely as its reverse, so the walk tends to be uniform on the states that it reaches.
    fn walk(&mut self, vertices: &mut [usize]) {
        let graph = self.graph;
        let mut held =
            [0, 1].map(|side| VertexSet::of(graph, vertices.iter().copied().skip(side).step_by(2)));
        let mut token_at = vec![None; graph.vertex_count()];
        vertices.iter().enumerate().for_each(|(token, &v)| token_at[v] = Some(token));
        for _ in 0..STEPS_PER_VERTEX * graph.vertex_count() {
            let (token, to) = (self.random.below(self.count), self.random.below(graph.vertex_count()));
            let (from, other) = (vertices[token], token_at[to]);
            let fits = |token: usize, at| {
                self.open_sets[token % 2].contains(at)
                    && held[token % 2].count_in(graph.row(at)) == usize::from(graph.has_edge(from, to))
            };
            if fits(token, to) && other.is_none_or(|other: usize| other % 2 != token % 2 && fits(other, from))
            {
                for (token, from, to) in
                    [(token, from, to)].into_iter().chain(other.map(|other| (other, to, from)))
                {
                    held[token % 2].remove(from);
                    held[token % 2].insert(to);
                    vertices[token] = to;
                }
                token_at.swap(from, to);
            }
        }
    }
}

/// The tokens after the players take these vertices in turn.
fn in_turn(vertices: &[usize]) -> Tokens {
    Tokens::new(vertices.iter().enumerate().map(|(index, &v)| (v, Player::after_moves(index))))
}

#[cfg(test)]
mod tests {
    use wintable_base::testing::assert_uniform;
    use wintable_graph::Family;

    use super::*;
    use crate::states::open_sets;

    #[test]
    fn each_method_draws_every_state_equally_often() {
        let graph = Family::grid(2, 4).graph().unwrap();
        for tints in [&[][..], &[(0, Player::P1), (6, Player::P2)]] {
            let open_sets = &open_sets(&graph, tints);
            let (mut listing, context) = (Listing::new(graph.clone(), open_sets, 3), &Context::alone());
            let all: Vec<_> = std::iter::from_fn(|| listing.next(context).unwrap()).collect();
            let mut sampler = Sampler {
                graph: &graph,
                open_sets,
                count: 3,
                size: 1,
                random: Random::new("methods"),
                context,
            };
            let draws = || 0..30 * all.len();
            assert_uniform(draws().map(|_| sampler.by_chance().unwrap().unwrap()), all.len());
            assert_uniform(
                draws().map(|_| sampler.reservoir(all.iter().cloned().map(Ok)).unwrap()),
                all.len(),
            );
            assert_uniform(draws().map(|_| sampler.by_walking(all[..1].to_vec()).unwrap()), all.len());
        }
    }

    #[test]
    fn a_sample_has_its_size_or_every_state() {
        let cycle = |n| Family::cycle(n).graph().unwrap();
        // Its states are too rare to hit by chance and too many to list.
        let dense = Family::random_with_probability(60, [0.6]).graph().unwrap();
        for (graph, count, expected) in
            [(cycle(4), 2, 12), (cycle(40), 40, 2), (cycle(30), 6, 20), (dense, 8, 20)]
        {
            let sample = draw(
                &graph,
                &open_sets(&graph, &[]),
                count,
                Sample { size: 20, seed: 1 },
                &Notices::default(),
                &Context::alone(),
            )
            .unwrap();
            assert_eq!(sample.len(), expected);
            assert!(sample.iter().all(|tokens| tokens.on(&graph).tokens().len() == count));
        }
    }
}
