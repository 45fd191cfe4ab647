//! A text that is held whole, and knows which part of it is being read.

use std::cell::{Cell, RefCell};
use std::fmt::Display;

use wintable_base::{Error, Notices, Result};

use super::Text;

/// A parser points at what it reads, so that its errors and notices need not carry a place.
pub struct Document {
    name: String,
    text: String,
    /// `None` for text that was typed, and has no lines to speak of.
    first_line: Option<usize>,
    /// The last line that was passed over before the text.
    above: String,
    focus: Cell<Option<usize>>,
    /// An offset and the line breaks before it, so that many places cost one pass.
    counted: Cell<(usize, usize)>,
    remarks: RefCell<Vec<String>>,
    notices: Notices,
}

/// One way to read a text, whose place and notices count only if it is adopted.
pub struct Attempt<T> {
    pub result: Result<T>,
    focus: Option<usize>,
    remarks: Vec<String>,
}

impl Document {
    pub fn new(name: impl Display, text: String, first_line: Option<usize>, notices: &Notices) -> Self {
        let (above, focus, counted, remarks) = Default::default();
        Self {
            name: name.to_string(),
            text,
            first_line,
            above,
            focus,
            counted,
            remarks,
            notices: notices.clone(),
        }
    }

    /// All that is left of a text.
    pub fn read(text: &mut Text) -> Result<Self> {
        let first_line = text.line() + 1;
        let rest = text.read_rest()?;
        Ok(Self::new(text.name(), rest, Some(first_line), text.notices()))
    }

    pub fn under(self, above: String) -> Self {
        Self { above, ..self }
    }

    pub fn above(&self) -> &str {
        &self.above
    }

    /// The same document in other words, which must stand on the same lines.
    pub fn respelt(self, text: String) -> Self {
        Self { text, counted: Cell::default(), ..self }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where remarks about this text go.
    pub fn notices(&self) -> &Notices {
        &self.notices
    }

    /// Whether the user typed the text on the command line.
    pub fn is_typed(&self) -> bool {
        self.first_line.is_none()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Turns the ASCII character at an offset into a space.
    pub fn erase(&mut self, offset: usize) {
        self.text.replace_range(offset..=offset, " ");
    }

    /// Where a slice of the text starts.
    pub fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()).min(self.text.len())
    }

    /// Takes the part of `rest` before its slice `next`, or all of it if there is no next.
    pub fn take_before<'a>(&self, rest: &mut &'a str, next: Option<&str>) -> &'a str {
        let end = next.map_or(rest.len(), |next| self.offset(next) - self.offset(rest));
        let (taken, after) = rest.split_at(end);
        *rest = after;
        taken
    }

    /// Makes a slice of the text the place of what goes wrong next.
    pub fn point(&self, part: &str) {
        self.focus(Some(self.offset(part)));
    }

    /// Like [`Document::point`], by offset; `None` is the document as a whole.
    pub fn focus(&self, offset: Option<usize>) {
        self.focus.set(offset);
    }

    pub fn focused(&self) -> Option<usize> {
        self.focus.get()
    }

    /// The number of the line on which a slice starts.
    pub fn line_of(&self, part: &str) -> usize {
        self.line_at(self.offset(part))
    }

    fn line_at(&self, offset: usize) -> usize {
        // The end of the text belongs to its last line.
        let offset = offset.min(self.text.len().saturating_sub(1));
        let (known, breaks) = self.counted.get();
        let between = &self.text.as_bytes()[known.min(offset)..known.max(offset)];
        let count = memchr::memchr_iter(b'\n', between).count();
        let breaks = if offset < known { breaks - count } else { breaks + count };
        self.counted.set((offset, breaks));
        self.first_line.unwrap_or(1) + breaks
    }

    fn place(&self) -> String {
        let one_line = self.first_line.is_some_and(|line| line > 1) && !self.text.contains('\n');
        match self.first_line.and(self.focus.get().or(one_line.then_some(0))) {
            Some(offset) => format!("{}, line {}", self.name, self.line_at(offset)),
            None => self.name.clone(),
        }
    }

    /// Keeps a notice about the present place, to be shown if the reading succeeds.
    pub fn remark(&self, message: impl Display) {
        self.remarks.borrow_mut().push(format!("{}: {message}", self.place()));
    }

    pub fn attempt<T>(&self, read: impl FnOnce() -> Result<T>) -> Attempt<T> {
        let (focus, remarks) = (self.focus.get(), self.remarks.take());
        let result = read();
        Attempt { result, focus: self.focus.replace(focus), remarks: self.remarks.replace(remarks) }
    }

    pub fn adopt<T>(&self, attempt: Attempt<T>) -> Result<T> {
        self.focus.set(attempt.focus);
        self.remarks.borrow_mut().extend(attempt.remarks);
        attempt.result
    }

    /// Ends the reading of one graph or board: shows its notices, or gives its error a place.
    pub fn conclude<T>(&self, result: Result<T>) -> Result<T> {
        for message in self.remarks.take().into_iter().filter(|_| result.is_ok()) {
            self.notices.tell(message);
        }
        result.map_err(|error: Error| error.at(self.place()))
    }
}
