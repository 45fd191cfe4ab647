//! Every distinct position of a ply, in the order of their names.

mod lister;
mod run;
#[cfg(test)]
mod tests;

pub use self::lister::Lister;
pub use self::run::Run;
use super::Board;
use super::route::{Route, name_of, smallest_route};

/// A position and the smallest moves that reach it from the empty board.
#[derive(Clone, Debug)]
pub struct Opening {
    pub name: Route,
    pub board: Board,
}

/// The positions with `ply` tokens that games from `start` reach, finished ones included.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub start: Board,
    pub ply: usize,
}

impl Level {
    /// The positions, sorted by name.
    pub fn openings(self) -> impl Iterator<Item = Opening> + Send {
        Lister::default().list(self, false, |run| run).flat_map(Run::openings)
    }

    /// The most memory that sorting the positions takes: two copies of each name, and a reference to it.
    pub fn bytes_to_sort(self) -> f64 {
        let each = if self.start.ply() == 0 { 0 } else { 2 * (self.ply + 1) + size_of::<&[u8]>() };
        self.most_positions() * each as f64
    }

    /// How many moves lead here from the start.
    fn moves(self) -> usize {
        self.ply.saturating_sub(self.start.ply())
    }

    /// An upper bound on the number of positions: the ways to stack the new tokens, times the ways to
    /// colour them.
    pub fn most_positions(self) -> f64 {
        let (size, tokens) = (self.start.size(), self.moves());
        let mut stackings = vec![0.0; tokens + 1];
        stackings[0] = 1.0;
        for column in 0..size.width() {
            let room = size.height() - self.start.column_height(column);
            for used in (0..=tokens).rev() {
                stackings[used] = stackings[used.saturating_sub(room)..=used].iter().sum();
            }
        }
        (0..tokens / 2).fold(stackings[tokens], |ways, i| ways * (tokens - i) as f64 / (i + 1) as f64)
    }

    /// The name of the opening's mirror image, if that is another position of this level.
    pub fn twin(self, opening: &Opening) -> Option<Route> {
        let image = Some(opening.board.mirrored()).filter(|image| *image != opening.board)?;
        (self.start.ply() == 0 || smallest_route(&self.start, &image).is_some()).then(|| name_of(&image))
    }

    /// The smaller name of an opening and its twin.
    pub fn leader(self, opening: &Opening) -> Route {
        self.twin(opening).filter(|twin| *twin < opening.name).unwrap_or_else(|| opening.name.clone())
    }
}
