//! Rounds that a strategy plays independently of each other.
//!
//! A *round* is an attack and the strategy's reply. Suppose that every attack has a reply now, and that
//! no round closes the reply to an attack that it leaves open. Then the strategy holds from here. For
//! vertices never reopen: any later attack is open now, and was left open by each round before it, so none
//! of them has closed its reply. If the strategy [keeps its replies](Strategist::keeps_its_replies), that
//! is the move that it makes. So it always has one, and the attacker runs out first.

use smallvec::SmallVec;
use wintable_base::workers::{Context, Stopped};
use wintable_graph::Graph;

use crate::game::Game;
use crate::strategy::Strategist;

#[derive(Clone, Copy)]
struct Round {
    attack: usize,
    reply: usize,
}

impl Round {
    /// Whether `later` can be begun after this round, but not finished.
    fn disturbs(self, later: Self, graph: &Graph) -> bool {
        let closes_reply =
            [self.attack, self.reply].contains(&later.reply) || graph.has_edge(self.reply, later.reply);
        closes_reply && later.attack != self.reply && !graph.has_edge(self.attack, later.attack)
    }
}

/// Whether the strategy holds by this rule, with the attacker to move. It takes a step for each pair of attacks.
pub(super) fn are_independent(
    game: &mut Game,
    strategist: &Strategist,
    context: &Context,
) -> Result<bool, Stopped> {
    if !strategist.keeps_its_replies() {
        return Ok(false);
    }
    let (graph, mut rounds) = (game.graph(), SmallVec::<[Round; 16]>::new());
    let mut next = game.next_valid(0);
    while let Some(attack) = next {
        let Some(reply) = game.trying(attack, |game| strategist.choose(game, context))? else {
            return Ok(false);
        };
        let round = Round { attack, reply };
        if rounds.iter().any(|&other| other.disturbs(round, graph) || round.disturbs(other, graph)) {
            return Ok(false);
        }
        rounds.push(round);
        if rounds.len().is_multiple_of(32) {
            context.check()?;
        }
        next = game.next_valid(attack + 1);
    }
    Ok(true)
}
