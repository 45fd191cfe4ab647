//! Where a game starts, as flags and the cells of a table's row state it.

mod cells;
mod setup;
#[cfg(test)]
mod tests;

pub use cells::PositionCells;
pub use setup::Setup;
use wintable_base::{Error, Player, Result, refuse};
use wintable_graph::Graph;

use super::game::Game;
use super::notation::{dictionary, move_list, vertex};
use super::{Position, State};

/// What the flags say, before it is put on a graph.
#[derive(Clone, Debug, Default)]
pub struct Start {
    tokens: Tokens,
    pub last: Option<String>,
    /// Played after the tokens are placed.
    pub moves: Option<String>,
    /// The lists of the vertices that are reserved for P1, and for P2.
    pub reserved: [Option<String>; 2],
    pub to_move: Option<Player>,
}

#[derive(Clone, Debug, Default)]
enum Tokens {
    #[default]
    None,
    Named(Vec<(String, Player)>),
    /// A code counts vertices from 0, whatever they are called.
    Numbered(State),
}

impl Start {
    /// The start with the tokens of `state`, or else of `code`.
    pub fn new(state: Option<&str>, code: Option<&str>) -> Result<Self> {
        let tokens = match (state, code) {
            (Some(state), _) => Tokens::Named(dictionary(state).map_err(|error| error.at("--state"))?),
            (_, Some(code)) => Tokens::Numbered(State::from_code(code).map_err(|error| error.at("--code"))?),
            _ => Tokens::None,
        };
        Ok(Self { tokens, ..Self::default() })
    }

    /// Whether tokens are placed or played.
    pub fn has_tokens(&self) -> bool {
        !matches!(self.tokens, Tokens::None) || self.moves.is_some()
    }

    pub fn has_tints(&self) -> bool {
        self.reserved.iter().any(Option::is_some)
    }

    /// Whether nothing is stated, so that the game starts as usual.
    pub fn is_empty(&self) -> bool {
        !self.has_tokens() && !self.has_tints() && self.last.is_none() && self.to_move.is_none()
    }

    /// The start that the flags and the `cells` state together. Fails, naming the flag or the column and
    /// the vertex, if `graph` has no such position.
    pub fn on(&self, graph: &Graph, cells: &PositionCells) -> Result<Setup> {
        let mut tints = cells.tints(graph)?;
        for (player, flag) in [(Player::P1, "--only-p1"), (Player::P2, "--only-p2")] {
            let list = self.reserved[player as usize].as_deref().unwrap_or_default();
            tints.extend(tints_of(graph, list, player).map_err(|error| error.at(flag))?);
        }
        let to_move = match (self.to_move, cells.to_move()?) {
            (Some(flag), Some(cell)) if flag != cell => {
                refuse!("column to_move: it says {cell}, but --to-move is {flag}")
            }
            (flag, cell) => flag.or(cell),
        };
        let (source, tokens) = self.tokens_on(graph, cells)?;
        let position = Position::set_up(graph, tokens, tints, to_move).map_err(|error| error.at(source))?;
        let last = self.last.as_ref().map(|name| vertex(graph, name)).transpose();
        let last = last.map_err(|error| error.at("--last"))?;
        let mut game = Game::reaching(&position, last).map_err(|error| error.at("--last"))?;
        let placed = game.moves().len();
        for (index, name) in move_list(graph, self.moves.as_deref().unwrap_or_default()).iter().enumerate() {
            let played = vertex(graph, name).and_then(|vertex| game.play(vertex));
            played.map_err(|error| error.at(format_args!("--play, move {}", index + 1)))?;
        }
        Ok(Setup::new(&position, to_move, last, game.moves()[placed..].into()))
    }

    /// The flag or column that gives the tokens, for an error message, and the tokens.
    fn tokens_on(&self, graph: &Graph, cells: &PositionCells) -> Result<(&str, Vec<(usize, Player)>)> {
        let of_row = cells.state()?;
        Ok(match &self.tokens {
            Tokens::None => ("column code", of_row.tokens().collect()),
            _ if of_row.tokens().len() > 0 => {
                refuse!("column code: the row has tokens of its own, so it takes neither --state nor --code")
            }
            Tokens::Numbered(state) => ("--code", state.tokens().collect()),
            Tokens::Named(tokens) => {
                let tokens = tokens.iter().map(|(name, owner)| Ok((vertex(graph, name)?, *owner)));
                ("--state", tokens.collect::<Result<_>>().map_err(|error: Error| error.at("--state"))?)
            }
        })
    }
}

/// Reserves the vertices of `list`, where `last` is the last one unless another has that name.
fn tints_of(graph: &Graph, list: &str, player: Player) -> Result<Vec<(usize, Player)>> {
    let find = |name: &String| {
        let last = graph.vertex_count().checked_sub(1).filter(|_| name.eq_ignore_ascii_case("last"));
        vertex(graph, name).or_else(|error| last.ok_or(error)).map(|vertex| (vertex, player))
    };
    if list.is_empty() { Ok(Vec::new()) } else { move_list(graph, list).iter().map(find).collect() }
}
