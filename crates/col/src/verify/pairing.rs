//! The verdict on `pairing`, which takes no search of the game.
//!
//! With the attacker to move, either a pairing [fits](crate::pairing) and the strategy holds, or some attack has
//! no answer at all. Then the lowest such attack is the smallest lost game.

use wintable_base::Player;
use wintable_base::workers::{Context, Stopped};

use crate::game::Game;
use crate::pairing::Pairing;

pub(super) fn lost_game(
    start: &Game,
    player: Player,
    context: &Context,
) -> Result<Option<Vec<usize>>, Stopped> {
    let (mut game, pairing) = (start.clone(), Pairing::of(start.graph(), context)?);
    if game.to_move() == player {
        match pairing.as_ref().map(|pairing| pairing.choose(&mut game, context)).transpose()?.flatten() {
            Some(vertex) => game.push(vertex),
            None => return Ok(Some(game.moves().to_vec())),
        }
    }
    let attack = match pairing {
        Some(pairing) if pairing.fitting(&game, context)?.is_some() => None,
        Some(pairing) => pairing.first_unanswered(&game),
        None => game.next_valid(0),
    };
    Ok(attack.map(|attack| [game.moves(), &[attack]].concat()))
}
