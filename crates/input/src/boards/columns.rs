//! The columns in which a table holds its positions.

use wintable_connect4::Size;

use super::stated::{Fact, key};
use crate::text::record::position;
use crate::text::table::column;

const MOVES: &[&str] = &[
    "moves",
    "movestring",
    "sequence",
    "position",
    "movesequence",
    "movelist",
    "movehistory",
    "history",
    "coups",
    "züge",
    "zuege",
    "jugadas",
    "movimientos",
    "mosse",
    "zetten",
];
pub(super) const BOARD: &[&str] =
    &["board", "grid", "cells", "matrix", "state", "boardstate", "plateau", "grille", "observation", "obs"];

/// More than any table states about its game. Each is looked at in every row.
const MAX_FACTS: usize = 64;

pub(super) struct Columns {
    /// The columns whose heading says that they hold moves, the likeliest first.
    pub(super) moves: Vec<usize>,
    /// A whole board in one cell.
    pub(super) board: Option<usize>,
    pub(super) cells: Option<Cells>,
    pub(super) facts: Vec<(Fact, usize)>,
}

/// A column for each cell of the board.
pub(super) enum Cells {
    /// `a1`, `a2` and so on, here in rows from the top.
    Named(Size, Vec<usize>),
    /// Such as `pos_01` to `pos_42`, which say no more than a flat list does.
    Numbered(Vec<usize>),
}

impl Columns {
    /// With `moves` as the column of moves, if that is given.
    pub(super) fn of(names: &[String], size: Size, moves: Option<&str>) -> Self {
        let headings: Vec<_> = names.iter().map(|name| key(name)).collect();
        let headed = |key: &&str| Vec::from_iter((0..names.len()).filter(|&column| headings[column] == *key));
        let moves: Vec<_> = match moves {
            Some(name) => position(names, name).or(column(&headings, &[&key(name)])).into_iter().collect(),
            None => MOVES.iter().flat_map(headed).collect(),
        };
        let others = (0..names.len()).filter(|column| moves.first() != Some(column));
        let facts: Vec<_> =
            others.filter_map(|column| Some((Fact::of(&names[column])?, column))).take(MAX_FACTS).collect();
        let is_sized =
            facts.iter().any(|(fact, _)| matches!(fact, Fact::BoardSize | Fact::Rows | Fact::Height));
        let fits = |cells: usize| cells == size.cells() || is_sized && cells >= 16;
        let cells = named_cells(&headings).or_else(|| numbered_cells(&headings, fits));
        Self { moves, board: column(&headings, BOARD), cells, facts }
    }

    pub(super) fn has_board(&self) -> bool {
        self.board.is_some() || self.cells.is_some()
    }

    pub(super) fn has_position(&self) -> bool {
        !self.moves.is_empty() || self.has_board()
    }
}

fn named_cells(headings: &[String]) -> Option<Cells> {
    let find = |letter: char, row: usize| column(headings, &[&format!("{letter}{row}")]);
    let width = ('a'..='z').take_while(|&letter| find(letter, 1).is_some()).count();
    let height = (1..=128).take_while(|&row| find('a', row).is_some()).count();
    let size = Size::new(width, height).ok().filter(|_| width > 1)?;
    let places = (1..=height).rev().flat_map(|row| ('a'..='z').take(width).map(move |letter| (letter, row)));
    Some(Cells::Named(size, places.map(|(letter, row)| find(letter, row)).collect::<Option<_>>()?))
}

/// A run of different headings, one for each cell, that are alike but for their digits.
fn numbered_cells(headings: &[String], fits: impl Fn(usize) -> bool) -> Option<Cells> {
    let stem = |column: usize| {
        let stem = headings[column].replace(|c: char| c.is_ascii_digit(), "");
        // `move1` to `move42` are no cells.
        (stem.len() < headings[column].len() && !["move", "ply", "turn"].contains(&&*stem)).then_some(stem)
    };
    let all: Vec<_> = (0..headings.len()).collect();
    let mut runs = all.chunk_by(|&a, &b| stem(a).is_some() && stem(a) == stem(b));
    let run = runs.find(|run| fits(run.len()) && run.len() > 1)?;
    let is_new = |&column: &usize| !headings[run[0]..column].contains(&headings[column]);
    run.iter().all(is_new).then(|| Cells::Numbered(run.to_vec()))
}
