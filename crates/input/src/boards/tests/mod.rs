mod boards;
mod lists;

use std::sync::{Arc, Mutex};

use wintable_base::Random;

use super::*;

/// What `read` gives, and the notices that it causes.
fn with_notices<T>(read: impl FnOnce(&Notices) -> T) -> (T, String) {
    let told = Arc::new(Mutex::new(String::new()));
    let listener = told.clone();
    let result = read(&Notices::to(move |notice| *listener.lock().unwrap() += &format!("{notice}\n")));
    (result, told.lock().unwrap().clone())
}

fn random_game(random: &mut Random, size: Size) -> (Vec<usize>, Board) {
    let (mut moves, mut board) = (Vec::new(), Board::new(size));
    for _ in 0..random.below(size.cells() + 1) {
        let open: Vec<_> = board.valid_moves().collect();
        // Games that end only when they must are the longest, and the hardest to retrace.
        let quiet: Vec<_> =
            open.iter().copied().filter(|&column| board.after(column).result().is_none()).collect();
        let choices = if quiet.is_empty() { open } else { quiet };
        let Some(&column) = choices.get(random.below(choices.len().max(1))) else { break };
        moves.push(column);
        board = board.after(column);
    }
    (moves, board)
}

/// A way to write a board: the symbols of empty, P1 and P2, and what stands around them.
struct Dress {
    symbols: [&'static str; 3],
    row: [&'static str; 3],
    whole: [&'static str; 3],
}

impl Dress {
    fn of(&self, board: &Board) -> String {
        let wrap = |[before, between, after]: [&str; 3], parts: Vec<String>| {
            format!("{before}{}{after}", parts.join(between))
        };
        let cell =
            |column, row| self.symbols[board.cell(column, row).map_or(0, |owner| owner as usize + 1)].into();
        let row = |row| wrap(self.row, (0..board.size().width()).map(|column| cell(column, row)).collect());
        wrap(self.whole, (0..board.size().height()).rev().map(row).collect())
    }
}
