//! Plays a strategy against every line of the other player.
//!
//! Two rules leave lines out, and neither can hide the smallest lost game: see `replies` and `twins`.
//! A strategy gets a rule only if it has the property that the rule rests on. And `perfect` is followed only
//! while its player is lost: from a won position it moves to another, so it never runs out of moves.
//! `pairing` needs no lines at all.

mod memo;
mod pairing;
mod replies;
#[cfg(test)]
mod tests;
mod twins;

use wintable_base::Player;
use wintable_base::workers::{Context, Stopped};

use self::memo::Memo;
use self::twins::Twins;
use super::game::Game;
use super::strategy::{Strategist, Strategy};

/// The shortest game from `start` that `player` loses with the strategy, the lexicographically
/// smallest of those; `None` if the strategy holds. The game begins with the moves of
/// `start`, and ends where the strategy has no move. The memo takes at most `memo_bytes`.
pub fn shortest_lost_game(
    start: &Game,
    player: Player,
    strategist: &Strategist,
    memo_bytes: usize,
    context: &Context,
) -> Result<Option<Vec<usize>>, Stopped> {
    if strategist.strategy == Strategy::Pairing {
        return pairing::lost_game(start, player, context);
    } else if is_sure_win(start, player, strategist, context)? {
        return Ok(None);
    }
    let memo = Memo::new(start.open_sets().len(), memo_bytes);
    let twins = Twins::new(start.graph(), player, strategist);
    let mut search = Search { player, strategist, context, memo, twins, horizon: 0, lost: None, nodes: 0 };
    let finished = search.deepen(&mut start.clone());
    context.count_nodes(search.nodes);
    finished.map(|()| search.lost)
}

fn is_sure_win(
    game: &Game,
    player: Player,
    strategist: &Strategist,
    context: &Context,
) -> Result<bool, Stopped> {
    Ok(strategist.strategy == Strategy::Perfect
        && strategist.solver.winner(&game.position(), context)? == player)
}

struct Search<'a> {
    player: Player,
    strategist: &'a Strategist<'a>,
    context: &'a Context<'a>,
    /// Holds positions with the other player to move. There the last move no longer matters, and no
    /// strategy looks at anything but each player's open vertices and the last move.
    memo: Memo,
    twins: Twins,
    /// Only lost games of fewer moves than this are still of interest.
    horizon: usize,
    lost: Option<Vec<usize>>,
    nodes: u64,
}

impl Search<'_> {
    /// Looks for short losses first, so that one is found even where the whole tree is out of reach.
    /// Once a round costs less than three times the one before, more rounds would be mostly
    /// repetition, and the next goes to the end.
    fn deepen(&mut self, game: &mut Game) -> Result<(), Stopped> {
        let end = game.moves().len() + game.open_vertices() + 1;
        let (mut horizon, mut previous_cost) = (game.moves().len() + 2, 0);
        loop {
            let before = self.nodes;
            self.horizon = horizon.min(end);
            self.visit(game)?;
            if self.lost.is_some() || horizon >= end {
                return Ok(());
            }
            let cost = self.nodes - before;
            horizon = if cost < 3 * previous_cost { end } else { horizon + 2 };
            previous_cost = cost;
        }
    }

    /// Moves are tried in ascending order, and a lost game is replaced only by a shorter one.
    fn visit(&mut self, game: &mut Game) -> Result<(), Stopped> {
        if game.moves().len() >= self.horizon {
            return Ok(());
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(256) {
            self.context.check()?;
        }
        if game.to_move() != self.player {
            return self.try_every_attack(game);
        }
        let lowest = game.next_valid(0);
        if lowest.is_some() {
            // After a reply, a loss takes one more move.
            let is_safe = self.strategist.always_moves() && game.moves().len() + 2 >= self.horizon;
            if is_safe || is_sure_win(game, self.player, self.strategist, self.context)? {
                return Ok(());
            }
            if self.strategist.may_play_anything() {
                return self.try_every_move(game);
            }
        }
        let is_lost_anyway = self.strategist.strategy == Strategy::Perfect;
        match if is_lost_anyway { lowest } else { self.strategist.choose(game, self.context)? } {
            Some(reply) => game.trying(reply, |game| self.visit(game))?,
            None => (self.horizon, self.lost) = (game.moves().len(), Some(game.moves().to_vec())),
        }
        Ok(())
    }

    fn try_every_attack(&mut self, game: &mut Game) -> Result<(), Stopped> {
        let (played, open) = (game.moves().len(), game.open_vertices());
        let moves_in_view = |horizon: usize| horizon.saturating_sub(played + 1).min(open);
        // One attack closes only one vertex to the strategy.
        if moves_in_view(self.horizon) == 1
            && self.strategist.always_moves()
            && game.has_a_choice(self.player)
        {
            return Ok(());
        }
        if game.is_over() || self.memo.safe_moves(game.open_sets()) >= moves_in_view(self.horizon) {
            return Ok(());
        }
        // The rule weighs pairs of attacks, so it saves nothing until a second one is in view.
        if moves_in_view(self.horizon) >= 3 && replies::are_independent(game, self.strategist, self.context)?
        {
            self.memo.insert(game.open_sets(), open);
            return Ok(());
        }
        self.try_every_move(game)?;
        // Any loss found below has drawn the horizon in, so none is left before it.
        self.memo.insert(game.open_sets(), moves_in_view(self.horizon));
        Ok(())
    }

    fn try_every_move(&mut self, game: &mut Game) -> Result<(), Stopped> {
        let mut next = game.next_valid(0);
        while let Some(vertex) = next {
            if self.twins.stand_in(game, vertex).is_none() {
                game.trying(vertex, |game| self.visit(game))?;
            }
            next = game.next_valid(vertex + 1);
        }
        Ok(())
    }
}
