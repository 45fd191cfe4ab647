//! The legal states of a graph that have a given number of tokens: all of them, or a sample.

mod listing;
mod sampling;

use listing::Listing;
use smallvec::SmallVec;
use wintable_base::workers::{Context, Limits, Stopped};
use wintable_base::{Error, Notices, Player, Range, Result};
use wintable_graph::Graph;
use wintable_graph::vertex_set::VertexSet;

use super::Position;

/// A legal placing of tokens, highest vertex first, so that placings sort as their codes do.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tokens(SmallVec<[(u16, Player); 4]>);

impl Tokens {
    pub fn new(tokens: impl IntoIterator<Item = (usize, Player)>) -> Self {
        let mut tokens: SmallVec<[_; 4]> = tokens.into_iter().map(|(v, owner)| (v as u16, owner)).collect();
        tokens.sort_unstable_by(|a, b| b.cmp(a));
        Self(tokens)
    }

    /// Ascending by vertex.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, Player)> + '_ {
        self.0.iter().rev().map(|&(v, owner)| (v.into(), owner))
    }

    /// Moves that place these tokens, P1's first.
    pub fn moves(&self) -> Vec<usize> {
        let of = |player| self.iter().filter(move |&(_, owner)| owner == player).map(|(v, _)| v);
        let mut owned = [Player::P1, Player::P2].map(of);
        (0..).map_while(|turn| owned[turn % 2].next()).collect()
    }

    /// The position on the graph that the tokens were placed on.
    pub fn on<'g>(&self, graph: &'g Graph) -> Position<'g> {
        if self.0.is_empty() {
            return Position::new(graph);
        }
        Position::with_tokens(graph, self.iter()).expect("the tokens are legal on their graph")
    }

    pub fn heap_bytes(&self) -> usize {
        usize::from(self.0.spilled()) * self.0.capacity() * size_of::<(u16, Player)>()
    }
}

/// Which states of each graph a table has.
#[derive(Clone, Debug)]
pub struct States {
    pub tokens: Range,
    pub sample: Option<Sample>,
    /// Hears of each sample that is not exactly uniform.
    pub notices: Notices,
    /// For finding each state, or each sample.
    pub limits: Limits,
}

/// So many different states for each graph and number of tokens, or all if there are no more.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub size: usize,
    pub seed: u64,
}

impl Sample {
    /// A sample is held in memory to be sorted.
    pub const MAX_SIZE: usize = 100_000;
}

impl States {
    /// By number of tokens, and then by ascending code. No token is on a vertex that `tints` reserve for
    /// the other player.
    pub fn of(
        &self,
        graph: Graph,
        tints: &[(usize, Player)],
    ) -> impl Iterator<Item = Result<Tokens>> + Send + use<> {
        let (states, open_sets) = (self.clone(), open_sets(&graph, tints));
        self.tokens
            .up_to(graph.vertex_count() as u64)
            .flat_map(move |count| states.with(count as usize, &graph, &open_sets))
    }

    fn with(
        &self,
        count: usize,
        graph: &Graph,
        open_sets: &OpenSets,
    ) -> Box<dyn Iterator<Item = Result<Tokens>> + Send> {
        let limits = self.limits.clone();
        let Some(sample) = self.sample else {
            let mut listing = Listing::new(graph.clone(), open_sets, count);
            return Box::new(std::iter::from_fn(move || {
                in_time(&limits, count, |context| listing.next(context)).transpose()
            }));
        };
        match in_time(&limits, count, |context| {
            sampling::draw(graph, open_sets, count, sample, &self.notices, context)
        }) {
            Ok(drawn) => Box::new(drawn.into_iter().map(Ok)),
            Err(error) => Box::new([Err(error)].into_iter()),
        }
    }
}

/// No row can stand for states that were not found: it is not even known how many there are.
fn in_time<T>(
    limits: &Limits,
    count: usize,
    search: impl FnOnce(&Context) -> Result<T, Stopped>,
) -> Result<T> {
    limits.run(|context| Ok(search(context)?))?.ok_or_else(|| {
        Error::failure(format!(
            "the search for states with {count} tokens ran out of time; raise --timeout, or place fewer"
        ))
    })
}

/// For each player, the vertices that are not reserved for the other.
type OpenSets = [VertexSet; 2];

fn open_sets(graph: &Graph, tints: &[(usize, Player)]) -> OpenSets {
    let mut open_sets = [VertexSet::all(graph), VertexSet::all(graph)];
    tints.iter().for_each(|&(vertex, owner)| open_sets[owner.other() as usize].remove(vertex));
    open_sets
}

#[cfg(test)]
mod tests {
    use wintable_graph::Family;

    use super::*;

    #[test]
    fn the_listing_has_every_legal_code_in_order() {
        for sample in 0..40 {
            let graph = Family::random(7, sample as usize % 20).sample(sample).graph().unwrap();
            let tints = &[(1, Player::P1), (4, Player::P2), (1, Player::P2)][..sample as usize % 4];
            let legal = (0..3usize.pow(7)).filter_map(|code| {
                let digits =
                    (0..7).map(|v| (v, code / 3usize.pow(v as u32) % 3)).filter(|&(_, digit)| digit > 0);
                let tokens = digits.map(|(v, digit)| (v, Player::after_moves(digit - 1)));
                Position::set_up(&graph, tokens, tints.to_vec(), None)
                    .map(|found| Tokens::new(found.tokens()))
                    .ok()
            });
            let mut expected: Vec<_> = legal.collect();
            expected.sort_by_key(|tokens| tokens.iter().len());
            let states = States {
                tokens: "0..9".parse().unwrap(),
                sample: None,
                notices: Notices::default(),
                limits: Limits::default(),
            };
            assert_eq!(states.of(graph.clone(), tints).collect::<Result<Vec<_>>>().unwrap(), expected);
        }
    }

    #[test]
    fn impossible_numbers_of_tokens_are_seen_early() {
        for (family, count) in
            [(Family::star(200), 200), (Family::cycle(201), 201), (Family::complete(200), 3)]
        {
            let graph = family.graph().unwrap();
            assert_eq!(
                Listing::new(graph.clone(), &open_sets(&graph, &[]), count).next(&Context::alone()),
                Ok(None)
            );
        }
    }
}
