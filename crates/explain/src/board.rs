//! A position as the winner sees it: the vertices that are still open to each player.

use wintable_base::Player;
use wintable_col::Position;
use wintable_graph::Graph;
use wintable_graph::vertex_set::VertexSet;

/// "I" am the winner, and "they" the loser. A vertex in both sets is *shared*, and one in either is *live*.
#[derive(Clone)]
pub struct Board<'g> {
    pub graph: &'g Graph,
    pub winner: Player,
    pub mine: VertexSet,
    pub theirs: VertexSet,
}

impl<'g> Board<'g> {
    pub fn of(position: &Position<'g>, winner: Player) -> Self {
        let graph = position.graph();
        let [mine, theirs] = [winner, winner.other()].map(|who| VertexSet::of(graph, position.moves_of(who)));
        Self { graph, winner, mine, theirs }
    }

    pub fn loser(&self) -> Player {
        self.winner.other()
    }

    pub fn after_mine(&self, v: usize) -> Self {
        let mut next = self.without(v);
        next.mine.subtract(self.graph.row(v));
        next
    }

    pub fn after_theirs(&self, v: usize) -> Self {
        let mut next = self.without(v);
        next.theirs.subtract(self.graph.row(v));
        next
    }

    fn without(&self, v: usize) -> Self {
        let mut next = self.giving_up(&[v]);
        next.theirs.remove(v);
        next
    }

    pub fn giving_up(&self, vertices: &[usize]) -> Self {
        let mut next = self.clone();
        vertices.iter().for_each(|&v| next.mine.remove(v));
        next
    }

    pub fn only(&self, kept: &VertexSet) -> Self {
        let mut part = self.clone();
        part.mine.keep(kept.words());
        part.theirs.keep(kept.words());
        part
    }

    pub fn set(&self, vertices: &[usize]) -> VertexSet {
        VertexSet::of(self.graph, vertices.iter().copied())
    }

    pub fn live(&self) -> VertexSet {
        let mut live = self.mine.clone();
        live.add(self.theirs.words());
        live
    }

    /// Whether I may take `v`, and whether they may.
    pub fn access(&self, v: usize) -> [bool; 2] {
        [self.mine.contains(v), self.theirs.contains(v)]
    }

    pub fn is_shared(&self, v: usize) -> bool {
        self.access(v) == [true; 2]
    }

    /// The neighbours of `v` whose edges still matter, since one player may take both ends.
    pub fn bound_to(&self, v: usize) -> VertexSet {
        let mut bound = VertexSet::empty(self.graph);
        [&self.mine, &self.theirs]
            .into_iter()
            .filter(|set| set.contains(v))
            .for_each(|set| bound.add(set.words()));
        bound.keep(self.graph.row(v));
        bound
    }

    /// The parts that no edge that matters joins, by their lowest vertex.
    pub fn parts(&self) -> Vec<VertexSet> {
        let (mut unmet, mut parts) = (self.live(), Vec::new());
        while let Some(first) = unmet.first() {
            let (mut part, mut waiting) = (VertexSet::empty(self.graph), vec![first]);
            unmet.remove(first);
            while let Some(v) = waiting.pop() {
                part.insert(v);
                let bound = self.bound_to(v);
                waiting.extend(unmet.iter_in(bound.words()));
                unmet.subtract(bound.words());
            }
            parts.push(part);
        }
        parts
    }

    /// The graph of the edges that matter, whose vertex `i` is `vertices[i]`, with `more` lone vertices after
    /// those. There is none if that makes too many.
    pub fn renumbered(&self, vertices: &[usize], more: usize) -> Option<Graph> {
        let mut graph = Graph::new(vertices.len() + more).ok()?;
        for (i, &v) in vertices.iter().enumerate() {
            let lower = self.bound_to(v);
            let lower = lower.iter().take_while(|&u| u < v).filter_map(|u| vertices.binary_search(&u).ok());
            lower.for_each(|j| graph.join(j, i));
        }
        Some(graph)
    }

    /// The same game on `graph`, whose vertex `i` is `vertices[i]`.
    pub fn position_on<'h>(&self, graph: &'h Graph, vertices: &[usize], to_move: Player) -> Position<'h> {
        let barred = |(i, &v): (usize, &usize)| {
            let owners = [self.loser(), self.winner].into_iter().zip(self.access(v));
            owners.filter(|&(_, is_open)| !is_open).map(move |(owner, _)| (i, owner))
        };
        let tints = vertices.iter().enumerate().flat_map(barred);
        Position::set_up(graph, [], tints, Some(to_move)).expect("any vertices may be reserved")
    }

    pub fn position(&self, to_move: Player) -> Position<'g> {
        self.position_on(self.graph, &Vec::from_iter(0..self.graph.vertex_count()), to_move)
    }

    /// My moves, the likeliest to win first: those that take a vertex from them, and cost me least.
    pub fn promising_moves(&self) -> Vec<usize> {
        let price = |&v: &usize| {
            let closed = self.mine.iter_in(self.graph.row(v)).map(|u| if self.is_shared(u) { 2 } else { 3 });
            let freed = self.bound_to(v).len();
            (closed.sum::<usize>() + if self.is_shared(v) { 0 } else { 4 }, freed)
        };
        let mut moves = Vec::from_iter(self.mine.iter());
        moves.sort_by_cached_key(price);
        moves
    }
}
