//! Finds the rows of a board in plain text or CSV, among its frame, labels and captions.

use wintable_base::{Result, excerpt, refuse};
use wintable_connect4::Size;

use super::cells::{BARS, Frame, distinct, is_frame, loose_cells, starts_as_comment};
use super::grid::{BoardRow, MAX_CELLS, usual_width};
use super::symbols::{is_blank, meaning, symbol};
use crate::text::Document;

/// Symbols that are an empty cell only where no other symbol is: else they are padding or a rule.
const WEAK: [&str; 3] = ["", "-", "_"];
const MAX_LINES: usize = 1000;

pub(super) fn rows(document: &Document, wanted: Option<Size>) -> Result<Vec<BoardRow<'_>>> {
    let lines = document.text().lines().filter(|line| !line.trim().is_empty() && !is_frame(line));
    let lines: Vec<_> = lines.take(MAX_LINES).collect();
    if lines.len() == MAX_LINES {
        refuse!("{MAX_LINES} lines or more are too many for one board");
    }
    let size = wanted.unwrap_or_default();
    let frame = Frame::of(&lines, size);
    let mut rows: Vec<_> =
        lines.iter().map(|&source| BoardRow { source, cells: frame.cells(source) }).collect();
    let alphabet = Alphabet::of(&rows);
    rows.retain(|row| !alphabet.is_comment(row));
    let labels = rows.iter().find(|row| is_column_labels(row)).map(|row| (row.source, filled(row).count()));
    rows.retain(|row| !is_column_labels(row));
    let below = drop_captions(&mut rows, &alphabet);
    read_spaces_as_cells(&mut rows, size);
    drop_padding(&mut rows);
    drop_blank_header(document, &mut rows, size);
    let labelled = drop_row_labels(&mut rows);
    // A table may have a heading for its rows' labels too.
    if let Some((source, count)) = labels
        && rows.iter().all(|row| row.cells.len() != count && !(labelled && row.cells.len() + 1 == count))
    {
        document.point(source);
        refuse!("{} labels {count} columns, but no row has as many cells", excerpt(source.trim()));
    }
    // Rows in symbols that pass for words must not leave a lower, empty board.
    if let Some(source) = below.filter(|_| (1..size.height()).contains(&rows.len()))
        && let [empty] = distinct(rows.iter().flat_map(|row| &row.cells))[..]
        && source.contains(empty)
    {
        document.point(source);
        refuse!("{} is no row of cells: write them as '.', X and O", excerpt(source.trim()));
    }
    refuse_several(document, &rows)?;
    Ok(rows)
}

/// The symbols of a drawing beyond the usual ones, by which its rows are told from its words.
#[derive(Default)]
struct Alphabet {
    symbols: Vec<String>,
    width: usize,
}

impl Alphabet {
    /// A row has three symbols at most, besides the number that labels it, and most rows are as wide.
    fn of(rows: &[BoardRow]) -> Self {
        let is_like_row = |row: &&BoardRow| {
            let symbols = distinct(row.cells.iter().filter(|cell| cell.parse::<u8>().is_err()));
            symbols.len() <= 3 && distinct(row.cells.iter()).len() < row.cells.len() && !is_ruler(row)
        };
        let width = usual_width(rows.iter().filter(is_like_row)).unwrap_or_default();
        // A spreadsheet pads a title to the width of the rows. Names in the first column alone reach the floor.
        let is_lone = |row: &BoardRow| filled(row).count() == 1 && row.cells[0].chars().nth(1).is_some();
        let is_stack = rows.last().is_some_and(is_lone) && rows.iter().all(|row| filled(row).count() < 2);
        let is_title = |row: &BoardRow| is_lone(row) && !is_stack;
        let rows = rows.iter().filter(is_like_row).filter(|row| row.cells.len() == width && !is_title(row));
        Self { symbols: distinct(rows.flat_map(|row| &row.cells)).into_iter().cloned().collect(), width }
    }

    fn strangers<'a>(&self, row: &'a BoardRow) -> impl Iterator<Item = &'a String> {
        filled(row).filter(|cell| meaning(cell).is_none() && self.symbols.binary_search(cell).is_err())
    }

    /// A row with a slip in it is mostly symbols, and is kept to be refused. Words are not.
    fn is_caption(&self, row: &BoardRow) -> bool {
        let strangers = self.strangers(row).count();
        let is_words = self.strangers(row).any(|cell| cell.contains(char::is_alphabetic))
            && (strangers * 3 > filled(row).count() || strangers > 2);
        let is_legend = row.source.contains([':', '=']) && strangers > 0 && row.cells.len() + 1 < self.width;
        let is_underline = strangers == row.cells.len() && distinct(filled(row)).len() == 1;
        let signs = row.source.split_inclusive(|_| true).filter(|sign| !sign.contains([' ', '\t', ',', ';']));
        let signs: Vec<_> = signs.take(4 * MAX_CELLS).map(symbol).collect();
        let own = signs.iter().filter(|sign| self.symbols.binary_search(sign).is_ok()).count();
        let holds_a_row = own >= self.width.max(4) && 2 * own > signs.len();
        !holds_a_row
            && (is_words || is_legend || is_underline && self.width > 0)
            && row.source.matches(BARS).nth(2).is_none()
    }

    /// `#` may be a player's token too.
    fn is_comment(&self, row: &BoardRow) -> bool {
        let is_row = row.cells.len() == self.width && self.strangers(row).nth(1).is_none() && !is_ruler(row);
        starts_as_comment(row.source) && !is_row
    }
}

/// Whether a line is a comment that only repeats its sign.
fn is_ruler(row: &BoardRow) -> bool {
    starts_as_comment(row.source) && distinct(filled(row)).len() == 1
}

/// Whether a line is a caption.
pub(super) fn is_words(source: &str) -> bool {
    Alphabet::default().is_caption(&BoardRow { source, cells: loose_cells(source) })
}

fn filled<'a>(row: &'a BoardRow) -> impl Iterator<Item = &'a String> + Clone {
    row.cells.iter().filter(|cell| !cell.is_empty())
}

/// Whether the cells count upwards, as `1 2 3 4` or `a b c d` do.
fn counts_up<'a>(cells: impl Iterator<Item = &'a String>) -> bool {
    let number = |cell: &String| cell.parse().ok().or_else(|| cell.parse::<char>().ok()?.to_digit(36));
    let Some(numbers) = cells.map(number).collect::<Option<Vec<u32>>>() else { return false };
    // `0 1 2` is a row like any other.
    numbers.iter().any(|&number| number > 2)
        && numbers.len() > 2
        && numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
}

/// Whether the cells count the columns, or stand between bars and name each column in its own way.
fn is_column_labels(row: &BoardRow) -> bool {
    let names = distinct(filled(row).filter(|cell| meaning(cell).is_none())).len();
    let are_names = row.source.matches(BARS).nth(2).is_some() && names > 3 && names == filled(row).count();
    are_names || counts_up(filled(row)) || (row.source.contains(BARS) && counts_up(filled(row).skip(1)))
}

/// Words between two rows are no caption, and stay to be refused. Gives the first caption below the rows.
fn drop_captions<'a>(rows: &mut Vec<BoardRow<'a>>, alphabet: &Alphabet) -> Option<&'a str> {
    let is_caption = |row: &BoardRow| alphabet.is_caption(row);
    let is_row = |row: &BoardRow| !is_caption(row) && filled(row).next().is_some();
    let (first, last) = (rows.iter().position(is_row), rows.iter().rposition(is_row));
    let start =
        rows[..first.unwrap_or(rows.len())].iter().rposition(is_caption).map_or(0, |caption| caption + 1);
    let end = last.and_then(|last| (last..rows.len()).find(|&index| is_caption(&rows[index])));
    let below = end.map(|end| rows[end].source);
    rows.truncate(end.unwrap_or(rows.len()));
    rows.drain(..start);
    below
}

/// Between just two bars, as in `|  XO   |`, an empty cell may be a space. A token's place then gives its column.
fn read_spaces_as_cells(rows: &mut [BoardRow], size: Size) {
    let inside = |row: &BoardRow| {
        let inside = row.source.trim().strip_prefix(BARS)?.strip_suffix(BARS)?;
        (!inside.contains(BARS)).then(|| Vec::from_iter(inside.chars().take(MAX_CELLS)))
    };
    let mut framed: Vec<_> = rows.iter_mut().filter_map(|row| Some((inside(row)?, row))).collect();
    let length = framed.first().map_or(0, |(inside, _)| inside.len());
    let step = (length + 1) / size.width();
    if step == 0
        || framed.iter().any(|(inside, _)| inside.len() != length)
        || framed.iter().all(|(_, row)| row.cells.len() == framed[0].1.cells.len() && !row.cells.is_empty())
        || framed.iter().any(|(_, row)| row.cells.iter().any(|cell| is_blank(cell)))
    {
        return;
    }
    let places = |first: usize| (first..length).step_by(step).take(size.width());
    let holds_all = |&first: &usize| {
        let count = |inside: &[char]| places(first).filter(|&place| inside[place] != ' ').count();
        places(first).len() == size.width()
            && framed.iter().all(|(inside, row)| count(inside) == row.cells.len())
    };
    let firsts: Vec<_> = (0..=step.min(length % size.width() + step - 1)).filter(holds_all).collect();
    // With a margin of unknown width, the tokens could be a column off.
    if let Some(&first) = firsts.first().filter(|&first| !firsts.contains(&(first + step))) {
        for (inside, row) in &mut framed {
            row.cells = places(first).map(|place| symbol(&inside[place].to_string())).collect();
        }
    }
}

fn drop_padding(rows: &mut Vec<BoardRow>) {
    let is_weak = |cell: &String| WEAK.contains(&cell.as_str());
    let all_weak = |row: &BoardRow| row.cells.iter().all(is_weak);
    if rows.iter().filter(|row| row.source.contains(BARS)).count() * 2 > rows.len() {
        rows.retain(|row| row.source.contains(BARS) || !all_weak(row));
    }
    let strong = || rows.iter().flat_map(|row| row.cells.iter().skip(1)).filter(|cell| !is_weak(cell));
    // Where blanks are the empty cells, `0` is a player, and has about as many cells as the other.
    let all = rows.iter().flat_map(|row| &row.cells).filter(|cell| !is_weak(cell));
    let (zeros, others): (Vec<_>, Vec<_>) = all.partition(|cell| meaning(cell) == Some(None));
    let is_player = distinct(strong()).len() < 3 && zeros.len() <= others.len() + 1;
    if strong().any(|cell| is_blank(cell) || meaning(cell) == Some(None) && !is_player) {
        rows.retain(|row| !all_weak(row));
        rows.iter_mut().for_each(|row| row.cells.retain(|cell| !cell.is_empty()));
    } else {
        // Nothing empty lies below a token. Nor is `-----` a row above cells that are blank.
        rows.truncate(rows.iter().rposition(|row| !all_weak(row)).map_or(rows.len(), |bottom| bottom + 1));
        let blanks = rows.iter().any(|row| row.cells.contains(&String::new()));
        rows.retain(|row| !(blanks && all_weak(row) && filled(row).count() == row.cells.len()));
    }
}

/// Markdown needs a header above its one rule. A blank one is no row, unless the board lacks just that row.
fn drop_blank_header(document: &Document, rows: &mut Vec<BoardRow>, size: Size) {
    let gap = |pair: &[BoardRow]| {
        let between = document.offset(pair[0].source) + pair[0].source.len()..document.offset(pair[1].source);
        document.text()[between].lines().any(is_frame)
    };
    let ruled: Vec<_> = rows.windows(2).map(gap).collect();
    if let [true, rest @ ..] = &ruled[..]
        && !rest.is_empty()
        && !rest.contains(&true)
        && filled(&rows[0]).next().is_none()
        && rows.len() != size.height()
    {
        rows.remove(0);
    }
}

/// Whether there were any.
fn drop_row_labels(rows: &mut [BoardRow]) -> bool {
    // `Row 3` counts as 3 does.
    let bare = |label: &String| match label.trim_matches(|c: char| !c.is_ascii_digit()) {
        "" => label.clone(),
        number => number.to_owned(),
    };
    let counted = |ends: Option<Vec<String>>| {
        ends.is_some_and(|ends| counts_up(ends.iter()) || counts_up(ends.iter().rev()))
    };
    let left = counted(rows.iter().map(|row| row.cells.first().map(bare)).collect());
    if left {
        rows.iter_mut().for_each(|row| drop(row.cells.remove(0)));
    }
    let right = counted(rows.iter().map(|row| row.cells.last().map(bare)).collect());
    if right {
        rows.iter_mut().for_each(|row| drop(row.cells.pop()));
    }
    left || right
}

/// Two boards below each other must not pass for one tall board.
fn refuse_several(document: &Document, rows: &[BoardRow]) -> Result<()> {
    let adjacent = |a: &BoardRow, b: &BoardRow| document.line_of(a.source) + 1 == document.line_of(b.source);
    let blocks: Vec<_> = rows.chunk_by(adjacent).collect();
    let second = match (rows, &blocks[..]) {
        ([first, second, ..], _) if first.cells.len().min(second.cells.len()) > 2 * Size::MAX_WIDTH => second,
        (_, [first, second, ..]) if first.len() >= 4 && first.len() == second.len() => &second[0],
        _ => return Ok(()),
    };
    document.point(second.source);
    refuse!("a second board starts here, and a file holds only one")
}
