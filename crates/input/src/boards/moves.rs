//! Move strings as other programs write them: with letters for the columns, with dashes, or as a spreadsheet's number.

use std::borrow::Cow;

use wintable_connect4::Board;
use wintable_connect4::notation::column_number;

use super::symbols::plain;

/// The columns, from 0, of moves that call the first column `a`: `ddec`, `d d e c`, or with their rows,
/// `1. d1 d2 2. e1`. `None` if the text is anything else, or if a row is not where the token lands.
pub fn lettered_moves(text: &str, start: &Board) -> Option<Vec<usize>> {
    let size = start.size();
    let mut heights = Vec::from_iter((0..size.width()).map(|column| start.column_height(column)));
    let words = text.split(|c: char| c.is_whitespace() || ",;-[]()\"'".contains(c));
    let mut columns = Vec::new();
    for word in words {
        let numbered = word.split_once('.').filter(|(number, _)| number.parse::<u8>().is_ok());
        let mut rest = numbered.map_or(word, |(_, moves)| moves);
        while let Some(letter) = rest.chars().next() {
            let column = letter.to_digit(36)?.checked_sub(10)? as usize;
            let after = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit());
            let (row, height) = (&rest[1..rest.len() - after.len()], heights.get_mut(column)?);
            *height += 1;
            if columns.len() > size.cells() || !row.is_empty() && row.parse() != Ok(*height) {
                return None;
            }
            columns.push(column);
            rest = after;
        }
    }
    (!columns.is_empty()).then_some(columns)
}

/// The moves in a table's cell, without what a spreadsheet adds to a number or to keep it text.
pub(super) fn without_formatting(cell: &str) -> Cow<'_, str> {
    if cell.bytes().all(|byte| byte.is_ascii_digit()) {
        return cell.into();
    }
    let guarded = cell.strip_prefix('=').or(cell.strip_prefix('\'').filter(|rest| !rest.ends_with('\'')));
    let cell = plain(guarded.unwrap_or(cell));
    let digits = if is_grouped(&cell) { Some(cell.replace(GROUPING, "")) } else { without_exponent(&cell) };
    digits.filter(|digits| is_exact(digits)).map_or(cell, Cow::Owned)
}

/// Whether no digit of a number can have been lost to a float, which pads with zeros or with digits of its own.
fn is_exact(digits: &str) -> bool {
    let Ok(float) = digits.parse::<f64>() else { return false };
    let is_no_float = digits.len() > 17 && format!("{float:.0}") != digits;
    float < 1e15 || !digits.ends_with('0') && (float < 2f64.powi(53) || is_no_float)
}

pub(super) const LINKS: [char; 2] = ['-', '|'];

/// Whether moves are written as `4-4-5`. Two numbers may be a result, or a move and its score.
pub(super) fn is_chained(moves: &str) -> bool {
    moves.matches(LINKS).nth(1).is_some() && moves.split(LINKS).all(|step| column_number(step).is_some())
}

const GROUPING: [char; 6] = [',', '.', ' ', '\'', '\u{a0}', '\u{202f}'];

/// Whether digits stand in thousands, as in `4,453`.
pub(super) fn is_grouped(moves: &str) -> bool {
    let mut groups = moves.split(GROUPING);
    groups.clone().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && groups.next().is_some_and(|first| (1..=3).contains(&first.len()))
        && groups.clone().any(|group| group != "000")
        && groups.all(|group| group.len() == 3)
}

/// The digits of `4.453E+03`, if they are all there.
fn without_exponent(number: &str) -> Option<String> {
    let (mantissa, exponent) = number.split_once("E+").or(number.split_once("e+"))?;
    let (first, decimals) = mantissa.split_once(['.', ',']).filter(|(first, _)| first.len() == 1)?;
    let (whole, fraction) = decimals.split_at_checked(exponent.parse().ok()?)?;
    // A last zero may be padding.
    (fraction.bytes().all(|digit| digit == b'0') && !whole.ends_with('0')).then(|| format!("{first}{whole}"))
}
