//! A game in progress, whose moves can be made and taken back in a few instructions.

use wintable_base::{Player, Result, refuse};
use wintable_graph::Graph;

use super::Position;

/// The moves so far, and the vertices that are *open* to each player: those that they may still take.
#[derive(Clone, Debug)]
pub struct Game<'g> {
    /// The position before `moves`. It has tokens only if no game from the empty graph places them.
    start: Position<'g>,
    /// The last of those tokens, if it is known.
    last_of_start: Option<usize>,
    moves: Vec<usize>,
    /// The number of moves in a start whose last move is not known; 0 if it is.
    unordered: usize,
    /// P1's open vertices and P2's, as bit sets, at the start and after each move.
    open_sets: Vec<u64>,
    words: usize,
}

impl<'g> Game<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        Self::at(Position::new(graph))
    }

    fn at(start: Position<'g>) -> Self {
        let n = start.graph().vertex_count();
        let words = n.div_ceil(64);
        let everything = (0..words).map(|word| u64::MAX >> (64 * (word + 1)).saturating_sub(n));
        let mut open_sets: Vec<_> = everything.clone().chain(everything).collect();
        for (vertex, owner) in start.tokens() {
            occupy(&mut open_sets, start.graph(), vertex, owner);
        }
        for (vertex, owner) in start.tints() {
            open_sets[owner.other() as usize * words + vertex / 64] &= !(1 << (vertex % 64));
        }
        Self { start, last_of_start: None, moves: Vec::new(), unordered: 0, open_sets, words }
    }

    /// A game that reaches `position`: each player's tokens in ascending order, but `last` last. Where the
    /// players cannot have taken turns, the game begins at `position`.
    pub fn reaching(position: &Position<'g>, last: Option<usize>) -> Result<Self> {
        let (graph, previous) = (position.graph(), position.to_move().other());
        if let Some(last) = last.filter(|&last| position.token(last) != Some(previous)) {
            refuse!("vertex {} cannot be the last move: it holds no token of {previous}", graph.name(last));
        }
        if !position.is_in_turn() {
            return Ok(Self { last_of_start: last, ..Self::at(position.clone()) });
        }
        let mut queues = [Player::P1, Player::P2].map(|player| {
            let owned = position.tokens().filter(move |&(v, owner)| owner == player && Some(v) != last);
            owned.map(|(v, _)| v).chain(last.filter(|_| player == previous))
        });
        let mut game = Self::at(position.with_legal_tokens(Vec::new(), Player::P1));
        while let Some(vertex) = queues[game.to_move() as usize].next() {
            game.push(vertex);
        }
        game.unordered = last.map_or(game.moves.len(), |_| 0);
        Ok(game)
    }

    pub fn graph(&self) -> &'g Graph {
        self.start.graph()
    }

    /// Every move, from the graph without tokens if a game can lead from there.
    pub fn moves(&self) -> &[usize] {
        &self.moves
    }

    pub fn last_move(&self) -> Option<usize> {
        self.moves[self.unordered.min(self.moves.len())..].last().copied().or(self.last_of_start)
    }

    /// A game that starts just before the last move, and that move.
    pub(crate) fn before_last_move(&self) -> Option<(Self, usize)> {
        let (last, position) = (self.last_move()?, self.position());
        let others = position.tokens().filter(|&(vertex, _)| vertex != last).collect();
        Some((Self::at(position.with_legal_tokens(others, self.to_move().other())), last))
    }

    pub fn to_move(&self) -> Player {
        self.maker_of(self.moves.len())
    }

    fn maker_of(&self, move_index: usize) -> Player {
        Player::after_moves(self.start.to_move() as usize + move_index)
    }

    pub fn position(&self) -> Position<'g> {
        let tokens = self.moves.iter().enumerate().map(|(index, &v)| (v, self.maker_of(index)));
        self.start.with_legal_tokens(self.start.tokens().chain(tokens).collect(), self.to_move())
    }

    /// P1's open vertices followed by P2's. The rest of the game depends on nothing else but the turn.
    pub fn open_sets(&self) -> &[u64] {
        &self.open_sets[self.open_sets.len() - 2 * self.words..]
    }

    pub fn open_to(&self, player: Player) -> &[u64] {
        &self.open_sets()[player as usize * self.words..][..self.words]
    }

    /// The most moves that can still be made.
    pub fn open_vertices(&self) -> usize {
        let both = self.open_to(Player::P1).iter().zip(self.open_to(Player::P2));
        both.map(|(p1, p2)| (p1 | p2).count_ones() as usize).sum()
    }

    pub fn is_valid(&self, vertex: usize) -> bool {
        self.may_take(self.to_move(), vertex)
    }

    /// Whether `vertex` is open to the player.
    #[inline]
    pub(crate) fn may_take(&self, player: Player, vertex: usize) -> bool {
        self.open_to(player).get(vertex / 64).is_some_and(|word| word >> (vertex % 64) & 1 == 1)
    }

    /// The lowest valid move that is at least `from`. This walks the moves while they are tried.
    pub fn next_valid(&self, from: usize) -> Option<usize> {
        let mut wanted = u64::MAX << (from % 64);
        for (index, word) in self.open_to(self.to_move()).iter().enumerate().skip(from / 64) {
            if word & wanted != 0 {
                return Some(index * 64 + (word & wanted).trailing_zeros() as usize);
            }
            wanted = u64::MAX;
        }
        None
    }

    #[inline]
    pub(crate) fn lowest_valid_neighbour(&self, vertex: usize) -> Option<usize> {
        let words =
            self.open_to(self.to_move()).iter().zip(self.graph().row(vertex)).map(|(open, row)| open & row);
        words
            .enumerate()
            .find(|&(_, word)| word != 0)
            .map(|(index, word)| index * 64 + word.trailing_zeros() as usize)
    }

    /// Whether the player may take two vertices or more.
    pub(crate) fn has_a_choice(&self, player: Player) -> bool {
        self.open_to(player).iter().map(|word| word.count_ones()).sum::<u32>() > 1
    }

    pub fn valid_moves(&self) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(self.next_valid(0), |&vertex| self.next_valid(vertex + 1))
    }

    pub fn is_over(&self) -> bool {
        self.next_valid(0).is_none()
    }

    /// The moves that leave the other player none, ascending.
    pub fn immediate_wins(&mut self) -> Vec<usize> {
        let mut moves: Vec<_> = self.valid_moves().collect();
        moves.retain(|&vertex| self.trying(vertex, |game| game.is_over()));
        moves
    }

    /// Makes a move. Fails with the reason, changing nothing, if it is illegal.
    pub fn play(&mut self, vertex: usize) -> Result<()> {
        if self.is_over() {
            refuse!(
                "the game is over before vertex {}: {} has no move",
                self.graph().name(vertex),
                self.to_move()
            );
        }
        if !self.is_valid(vertex) {
            self.position().play(vertex)?;
        }
        self.push(vertex);
        Ok(())
    }

    /// Makes a move that is known to be valid.
    pub fn push(&mut self, vertex: usize) {
        assert!(self.is_valid(vertex));
        let (end, mover) = (self.open_sets.len(), self.to_move());
        self.open_sets.extend_from_within(end - 2 * self.words..);
        occupy(&mut self.open_sets[end..], self.start.graph(), vertex, mover);
        self.moves.push(vertex);
    }

    /// Takes back the last move, if there is one.
    pub fn pop(&mut self) {
        if self.moves.pop().is_some() {
            self.open_sets.truncate(self.open_sets.len() - 2 * self.words);
        }
    }

    /// What `look` sees after a valid move, which is then taken back.
    pub fn trying<T>(&mut self, vertex: usize, look: impl FnOnce(&mut Self) -> T) -> T {
        self.push(vertex);
        let seen = look(self);
        self.pop();
        seen
    }
}

/// Takes from both players' open vertices what a token of `owner` on `vertex` closes.
#[inline]
fn occupy(open_sets: &mut [u64], graph: &Graph, vertex: usize, owner: Player) {
    let words = open_sets.len() / 2;
    for (word, neighbours) in open_sets[owner as usize * words..].iter_mut().zip(graph.row(vertex)) {
        *word &= !neighbours;
    }
    open_sets[vertex / 64] &= !(1 << (vertex % 64));
    open_sets[words + vertex / 64] &= !(1 << (vertex % 64));
}
