//! The dimensions of a board.

use std::fmt;
use std::str::FromStr;

use wintable_base::{Error, Result, refuse};

/// A supported board size, written `WxH`. The default is `7x6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The most columns that a board can have.
    pub const MAX_WIDTH: usize = 16;
    /// A board is a bit set with one spare bit above each column.
    const MAX_BITS: usize = 128;

    /// Fails unless both are at least 1, `width <= 16` and `width * (height + 1) <= 128`.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        if !(1..=Self::MAX_WIDTH).contains(&width) || !(1..Self::MAX_BITS / width).contains(&height) {
            refuse!(
                "a board of {width}x{height} is past the limits: 1 to {} columns, at least 1 row, \
                 and width x (height + 1) at most {}",
                Self::MAX_WIDTH,
                Self::MAX_BITS
            );
        }
        let (width, height) = (width as u8, height as u8);
        Ok(Self { width, height })
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 7, height: 6 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl wintable_base::parameters::TextValue for Size {}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |part: &str| part.trim().parse().ok();
        match text.split_once(['x', 'X', '×']).map(|(w, h)| (number(w), number(h))) {
            Some((Some(width), Some(height))) => Self::new(width, height),
            _ => refuse!("'{text}' is no board size: write columns x rows, as in 7x6"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_end_at_16_columns_and_128_bits() {
        for (width, height) in (0..=18).flat_map(|width| (0..=130).map(move |height| (width, height))) {
            let fits = (1..=16).contains(&width) && height > 0 && width * (height + 1) <= 128;
            assert_eq!(Size::new(width, height).is_ok(), fits, "{width}x{height}");
        }
    }
}
