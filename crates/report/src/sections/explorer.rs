//! The positions that the page's explorer can play through.
//!
//! Each size's positions are one string that walks the tree of their moves: a column plays it, `.`
//! takes a move back, `X`, `D`, `O` or `U` is the verdict here, and `(n)` the plies left.

use serde_json::{Value, json};
use wintable_connect4::notation::format_moves;
use wintable_connect4::openings::{Level, Opening};
use wintable_connect4::solver::Book;
use wintable_connect4::{Bitboard, Board, Outcome, Size};

use crate::facts::{Positions, Solved};

/// How much of the page the positions may take.
const BUDGET_BYTES: usize = 2_500_000;
/// The book fills the explorer up to this ply, which takes about a third of its room.
const BOOK_PLIES: usize = 8;

pub(super) fn data(positions: &Positions, sizes: &[Size], book: Option<&Book>) -> Option<Value> {
    let book = book.filter(|book| sizes.contains(&book.size()));
    let from_book = book.map(|book| lacking(positions, book)).unwrap_or_default();
    let booked = book.into_iter().flat_map(|book| from_book.iter().map(|solved| (book.size(), solved)));
    let mut all: Vec<_> = positions.iter().chain(booked).collect();
    all.sort_by_key(|(_, solved)| solved.moves.len());
    let mut kept = all.len();
    loop {
        let boards = sizes.iter().filter_map(|&size| {
            let of_size = all[..kept].iter().copied().filter(|(other, _)| *other == size);
            let solved: Vec<_> = of_size.map(|(_, solved)| solved).collect();
            let (shallowest, deepest) = (solved.first()?, solved.last()?.moves.len());
            // The explorer shows the replies, so it starts a move before a table that lacks the empty board.
            let start = &shallowest.moves[..shallowest.moves.len().saturating_sub(1)];
            Some(json!({
                "width": size.width(),
                "height": size.height(),
                "start": start,
                "deepest": deepest,
                "uses_book": !from_book.is_empty() && book.is_some_and(|book| book.size() == size),
                "positions": walk(solved),
            }))
        });
        let boards: Vec<_> = boards.collect();
        if boards.iter().filter_map(|board| board["positions"].as_str()).map(str::len).sum::<usize>()
            <= BUDGET_BYTES
        {
            let cut = positions.cut || kept < all.len();
            return (kept > 0).then(|| json!({ "boards": boards, "cut": cut }));
        }
        kept = kept / 4 * 3;
    }
}

/// The early positions that the book has and no table does.
fn lacking(positions: &Positions, book: &Book) -> Vec<Solved> {
    let openings = (0..=BOOK_PLIES).flat_map(|ply| Level { start: Board::new(book.size()), ply }.openings());
    let lacking = openings.filter(|Opening { board, .. }| {
        board.key() == board.key_up_to_mirrors() && positions.get(board).is_none()
    });
    let solved = lacking.filter_map(|Opening { name, board }| {
        let score = book.score(&board)?;
        let verdict = Outcome::of_score(score, board.to_move()).name().parse().ok()?;
        let plies_to_end = board.plies_to_end(score).try_into().ok();
        Some(Solved {
            moves: name[..].into(),
            verdict,
            plies_to_end,
            is_proved: false,
            is_winner_proved: false,
        })
    });
    solved.collect()
}

fn walk(mut positions: Vec<&Solved>) -> String {
    positions.sort_by_key(|solved| &solved.moves);
    let (mut text, mut here) = (String::new(), &[][..]);
    for solved in positions {
        let shared = here.iter().zip(&solved.moves).take_while(|(a, b)| a == b).count();
        let onward: Vec<_> = solved.moves[shared..].iter().map(|&column| column.into()).collect();
        text.extend(std::iter::repeat_n('.', here.len() - shared));
        text += &format_moves(&onward, false);
        text.push(['X', 'D', 'O', 'U'][solved.verdict as usize]);
        text.extend(solved.plies_to_end.map(|plies| format!("({plies})")));
        here = &solved.moves;
    }
    text
}
