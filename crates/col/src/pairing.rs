//! The strategy `pairing`, which answers each move with its image.
//!
//! A pairing *fits* a position if the image of each valid move is open to the other player. It then fits after
//! any move v and its image w too. For v closes itself and its neighbours to the mover, and w closes just their
//! images to the other player. The other player also loses v, and the vertex whose image that is has been closed
//! to the mover: it is w if the two are swapped, and else a neighbour of v. So whoever answers by a pairing that
//! fits always has a move, and wins.
//!
//! A graph may have several pairings, and a start with tokens or tints may suit only some. So the strategy picks
//! one for each answer. It looks only at what was open before the last move, which lets a game be taken up at any point.

use wintable_base::workers::{Context, Stopped};
use wintable_graph::Graph;
use wintable_graph::symmetry::{pairing, pairing_onto};

use crate::game::Game;

/// The pairing that the strategy uses on a graph unless only another fits.
pub(crate) struct Pairing(Vec<usize>);

impl Pairing {
    pub fn of(graph: &Graph, context: &Context) -> Result<Option<Self>, Stopped> {
        Ok(pairing(graph, context)?.map(Self))
    }

    /// The lowest valid move whose image the other player may not take.
    pub fn first_unanswered(&self, game: &Game) -> Option<usize> {
        game.valid_moves().find(|&vertex| !game.may_take(game.to_move().other(), self.0[vertex]))
    }

    /// This pairing if it fits, or else one that maps the valid moves onto the other player's open vertices.
    /// Either kind stays of its kind after a move and its answer.
    pub fn fitting(&self, game: &Game, context: &Context) -> Result<Option<Vec<usize>>, Stopped> {
        if self.first_unanswered(game).is_none() {
            return Ok(Some(self.0.clone()));
        }
        let (graph, players) = (game.graph(), [game.to_move(), game.to_move().other()]);
        let [moves, answers] =
            players.map(|player| game.open_to(player).iter().map(|word| word.count_ones()));
        if moves.sum::<u32>() != answers.sum::<u32>() {
            return Ok(None);
        }
        pairing_onto(graph, |vertex| players.map(|player| game.may_take(player, vertex)), context)
    }

    /// The strategy's move. With none to answer, it is the lowest after which a pairing fits, or else the lowest.
    pub fn choose(&self, game: &mut Game, context: &Context) -> Result<Option<usize>, Stopped> {
        if let Some((before, last)) = game.before_last_move() {
            let image = self.fitting(&before, context)?.map_or(self.0[last], |images| images[last]);
            return Ok(game.is_valid(image).then_some(image));
        }
        for vertex in Vec::from_iter(game.valid_moves()) {
            context.check()?;
            if game.trying(vertex, |game| self.fitting(game, context))?.is_some() {
                return Ok(Some(vertex));
            }
        }
        Ok(game.next_valid(0))
    }
}
