//! The rules of Col.

use wintable_base::{Player, Result, refuse};
use wintable_graph::Graph;

/// A graph with a legal placing of tokens on it, the player to move, and any reserved vertices.
///
/// ```
/// # use {wintable_graph::Graph, wintable_base::Player, wintable_col::Position};
/// let path = Graph::from_edges(3, [(0, 1), (1, 2)])?;
/// let mut position = Position::new(&path);
/// position.play(0)?;
/// assert_eq!(position.to_move(), Player::P2);
/// assert_eq!(position.valid_moves().collect::<Vec<_>>(), [1, 2]);
/// # Ok::<(), wintable_base::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position<'g> {
    graph: &'g Graph,
    /// Ascending by vertex.
    tokens: Vec<(usize, Player)>,
    /// Ascending: a vertex, and the player for whom it is reserved.
    tints: Vec<(usize, Player)>,
    to_move: Player,
}

impl<'g> Position<'g> {
    /// The start of the game: no token, and P1 to move.
    pub fn new(graph: &'g Graph) -> Self {
        Self { graph, tokens: Vec::new(), tints: Vec::new(), to_move: Player::P1 }
    }

    /// The position with these tokens. Fails unless a game can reach it.
    pub fn with_tokens(graph: &'g Graph, tokens: impl IntoIterator<Item = (usize, Player)>) -> Result<Self> {
        Self::set_up(graph, tokens, [], None)
    }

    /// A position that need not come from a game.
    ///
    /// Each of `tints` reserves a vertex for a player, so that the other may not take it. A vertex that is
    /// reserved for both is nobody's. If `to_move` is stated, the tokens need not balance.
    ///
    /// ```
    /// # use {wintable_graph::Graph, wintable_base::Player, wintable_col::Position};
    /// let path = Graph::from_edges(3, [(0, 1), (1, 2)])?;
    /// let position = Position::set_up(&path, [], [(0, Player::P1)], Some(Player::P2))?;
    /// assert_eq!(position.valid_moves().collect::<Vec<_>>(), [1, 2]);
    /// # Ok::<(), wintable_base::Error>(())
    /// ```
    pub fn set_up(
        graph: &'g Graph,
        tokens: impl IntoIterator<Item = (usize, Player)>,
        tints: impl IntoIterator<Item = (usize, Player)>,
        to_move: Option<Player>,
    ) -> Result<Self> {
        let mut position = Self { tints: tints.into_iter().collect(), ..Self::new(graph) };
        position.tints.sort_unstable();
        position.tints.dedup();
        position.tints().try_for_each(|(vertex, _)| graph.require_vertex(vertex))?;
        for (vertex, player) in tokens {
            position.place(vertex, player)?;
        }
        position.to_move = to_move.map_or_else(|| turn_after(position.tokens()), Ok)?;
        Ok(position)
    }

    /// This graph and these tints, with tokens that are known to be legal.
    pub(super) fn with_legal_tokens(&self, mut tokens: Vec<(usize, Player)>, to_move: Player) -> Self {
        tokens.sort_unstable();
        Self { graph: self.graph, tokens, tints: self.tints.clone(), to_move }
    }

    /// The position whose parts, in ascending order, are known to be those of a legal one.
    pub(super) fn from_parts(
        graph: &'g Graph,
        tokens: Vec<(usize, Player)>,
        tints: Vec<(usize, Player)>,
        to_move: Player,
    ) -> Self {
        Self { graph, tokens, tints, to_move }
    }

    /// The graph that is played on.
    pub fn graph(&self) -> &'g Graph {
        self.graph
    }

    /// The occupied vertices and their owners, ascending.
    pub fn tokens(&self) -> impl ExactSizeIterator<Item = (usize, Player)> + '_ {
        self.tokens.iter().copied()
    }

    /// The owner of the token on `vertex`, if there is one.
    pub fn token(&self, vertex: usize) -> Option<Player> {
        let index = self.tokens.binary_search_by_key(&vertex, |&(v, _)| v);
        index.ok().map(|index| self.tokens[index].1)
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        self.to_move
    }

    /// The reserved vertices, ascending, each with the player for whom it is reserved.
    pub fn tints(&self) -> impl ExactSizeIterator<Item = (usize, Player)> + '_ {
        self.tints.iter().copied()
    }

    /// Whether a tint lets only `player` take `vertex`.
    pub fn is_reserved_for(&self, player: Player, vertex: usize) -> bool {
        self.tints.binary_search(&(vertex, player)).is_ok()
    }

    /// Whether players who take turns, P1 first, can have placed the tokens and left this player to move.
    pub fn is_in_turn(&self) -> bool {
        let p1 = self.tokens().filter(|&(_, owner)| owner == Player::P1).count();
        2 * p1 == self.tokens.len() + self.to_move as usize
    }

    /// Whether `vertex` is free, is not reserved for the other player, and has no neighbour with a token
    /// of `player`.
    pub fn may_take(&self, player: Player, vertex: usize) -> bool {
        vertex < self.graph.vertex_count()
            && self.obstacle(player, vertex).is_none()
            && !self.is_reserved_for(player.other(), vertex)
    }

    /// The vertices that `player` may take, ascending, whoever is to move.
    pub fn moves_of(&self, player: Player) -> impl Iterator<Item = usize> + '_ {
        (0..self.graph.vertex_count()).filter(move |&vertex| self.may_take(player, vertex))
    }

    /// The moves of the player to move, ascending.
    pub fn valid_moves(&self) -> impl Iterator<Item = usize> + '_ {
        self.moves_of(self.to_move())
    }

    /// Whether the player to move has no move, and so has lost.
    pub fn is_over(&self) -> bool {
        self.valid_moves().next().is_none()
    }

    /// Puts a token of the player to move on `vertex`. Fails, changing nothing, if that is illegal.
    pub fn play(&mut self, vertex: usize) -> Result<()> {
        self.place(vertex, self.to_move)?;
        self.to_move = self.to_move.other();
        Ok(())
    }

    /// The position after a move that is known to be valid.
    #[doc(hidden)]
    pub fn after(&self, vertex: usize) -> Self {
        #[cfg(test)]
        assert!(self.may_take(self.to_move(), vertex));
        let mut next = self.clone();
        next.insert(vertex, self.to_move);
        next.to_move = self.to_move.other();
        next
    }

    /// The occupied vertex that keeps `player` from `vertex`.
    fn obstacle(&self, player: Player, vertex: usize) -> Option<usize> {
        /// Looking a token up by its vertex takes about as long as passing so many in the list.
        const LOOK_UP: usize = 8;
        let count = self.tokens.len();
        if count > 4 * LOOK_UP && count > LOOK_UP * self.graph.degree(vertex) {
            let neighbour = || self.graph.neighbours(vertex).find(|&v| self.token(v) == Some(player));
            return self.token(vertex).map(|_| vertex).or_else(neighbour);
        }
        let blocks = |&(v, owner): &(usize, Player)| {
            v == vertex || (owner == player && self.graph.has_edge(v, vertex))
        };
        self.tokens().find(blocks).map(|(v, _)| v)
    }

    fn place(&mut self, vertex: usize, player: Player) -> Result<()> {
        self.graph.require_vertex(vertex)?;
        let name = |vertex| self.graph.name(vertex);
        match self.obstacle(player, vertex) {
            None if self.is_reserved_for(player.other(), vertex) => {
                refuse!("{player} cannot hold vertex {}: it is reserved for {}", name(vertex), player.other())
            }
            None => self.insert(vertex, player),
            Some(_) if self.token(vertex).is_some() => {
                refuse!("vertex {} already holds a token", name(vertex))
            }
            Some(other) => refuse!(
                "{player} cannot hold both {} and {}: the two vertices are adjacent",
                name(other),
                name(vertex)
            ),
        }
        Ok(())
    }

    fn insert(&mut self, vertex: usize, player: Player) {
        let index = self.tokens.partition_point(|&(v, _)| v < vertex);
        self.tokens.insert(index, (vertex, player));
    }
}

/// Who moves next. Fails unless players who take turns can have placed these tokens.
pub(super) fn turn_after(tokens: impl ExactSizeIterator<Item = (usize, Player)>) -> Result<Player> {
    let total = tokens.len();
    let p1 = tokens.filter(|&(_, owner)| owner == Player::P1).count();
    let p2 = total - p1;
    if p1 != p2 && p1 != p2 + 1 {
        let plural = if p1 == 1 { "" } else { "s" };
        refuse!(
            "P1 has {p1} token{plural} and P2 has {p2}: P1 must have as many as P2, or one more, \
             unless the player to move is stated"
        );
    }
    Ok(Player::after_moves(total))
}

#[cfg(test)]
mod tests {
    use wintable_base::Random;
    use wintable_graph::Family;

    use super::*;

    #[test]
    fn the_rules_are_the_same_with_few_tokens_and_with_many() {
        let (graph, mut random) = (Family::random(200, 400).graph().unwrap(), Random::new("many tokens"));
        let mut position = Position::new(&graph);
        while !position.is_over() {
            let player = position.to_move();
            let is_open = |&v: &usize| {
                position.tokens().all(|(u, owner)| u != v && (owner != player || !graph.has_edge(u, v)))
            };
            let open: Vec<_> = (0..200).filter(is_open).collect();
            assert!(position.valid_moves().eq(open.iter().copied()));
            position.play(open[random.below(open.len())]).unwrap();
        }
        assert!(position.tokens().len() > 100);
    }
}
