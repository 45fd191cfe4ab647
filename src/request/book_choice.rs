//! Which opening book a request uses.

use std::path::PathBuf;

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::{Result, refuse};
use wintable_connect4::Size;
use wintable_connect4::solver::Solver;

use super::RUNNING;
use crate::connect4::Book;

/// Which opening book a table uses. By default a tournament and a review have the built-in one, and other tables none.
#[derive(Clone, Debug, Default)]
pub struct BookChoice {
    /// A file, or else the built-in book.
    book: Option<Option<PathBuf>>,
    no_book: bool,
}

impl BookChoice {
    /// The built-in book, where the board is 7x6.
    pub fn built_in() -> Self {
        Self { book: Some(None), no_book: false }
    }

    /// The book in this file.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { book: Some(Some(path.into())), no_book: false }
    }

    /// No book.
    pub fn none() -> Self {
        Self { book: None, no_book: true }
    }

    pub(crate) fn is_made(&self) -> bool {
        self.book.is_some() || self.no_book
    }

    pub(crate) fn path(&self) -> Option<PathBuf> {
        self.book.clone().flatten()
    }

    /// A solver for a table of these sizes, with a book only on request.
    pub(crate) fn solver(&self, memory: usize, sizes: &[Size]) -> Result<Solver> {
        let book = match &self.book {
            Some(Some(path)) => Book::open_within(path, memory / 2)?,
            Some(None) if sizes.contains(&Size::default()) => Book::built_in()?,
            _ => return Ok(Solver::new(memory)),
        };
        if let (Some(path), Some(size)) = (self.path(), sizes.first())
            && !sizes.contains(&book.size())
        {
            refuse!("{} is a book for {}, but the board is {size}", path.display(), book.size());
        }
        Ok(Solver::with_book(memory, book.0))
    }

    /// A solver for play and analysis, with the built-in book unless another choice is made.
    pub(crate) fn player(&self, memory: usize, size: Size) -> Result<Solver> {
        if self.is_made() { self.solver(memory, &[size]) } else { Self::built_in().solver(memory, &[size]) }
    }
}

impl Parameters for BookChoice {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let book = "Use the Connect 4 opening book in FILE, or without FILE the built-in one for 7x6";
        let no_book = "Use no opening book; only analyse, play, review, tournament and a perfect --policy use one unasked";
        vec![
            Parameter::new("book", "FILE", &mut self.book, book).under(RUNNING),
            Parameter::switch("no-book", &mut self.no_book, no_book).conflicting_with("book").under(RUNNING),
        ]
    }
}
