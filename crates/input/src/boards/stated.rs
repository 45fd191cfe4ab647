//! What a file states about its game: the board's size, the length of a line, and who is to move.

use wintable_base::{Error, Player, Result, excerpt, refuse};
use wintable_connect4::Size;

use super::symbols::{Shown, symbol};
use crate::text::fields::heading;
use crate::text::literal::Literal;
use crate::text::record::MAX_COLUMNS;
use crate::text::whole_float;

/// What a column or a key states.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fact {
    /// Our own `board_size`: columns x rows.
    BoardSize,
    /// Two numbers in no known order, as `6x7` often is.
    Sides,
    Columns,
    Rows,
    /// These two may be anything's, so they count only together.
    Width,
    Height,
    InARow,
    Mover,
    /// Kaggle's mover, the only number that is known to count players from 1.
    Mark,
    /// Our own `zero_based`.
    ZeroBased,
}

impl Fact {
    pub(super) fn of(name: &str) -> Option<Self> {
        let key = key(name);
        let owners = ["configuration", "config", "conf", "cfg", "env", "game", "board", "grid"];
        let counters = ["numberof", "num", "nb", "n"];
        let without = |key: &str, prefixes: &[&str]| {
            prefixes.iter().find_map(|prefix| key.strip_prefix(prefix)).unwrap_or(key).to_owned()
        };
        Some(match &*without(&without(&key, &owners), &counters) {
            _ if key == "boardsize" => Self::BoardSize,
            _ if key == "zerobased" => Self::ZeroBased,
            "size" | "shape" | "dimensions" => Self::Sides,
            "columns" | "cols" | "columncount" => Self::Columns,
            "rows" | "rowcount" => Self::Rows,
            "width" => Self::Width,
            "height" => Self::Height,
            "inarow" | "inrow" | "connect" | "connectn" | "winlength" | "linelength" | "towin" => {
                Self::InARow
            }
            "tomove" | "toplay" | "currentplayer" | "playertomove" | "sidetomove" => Self::Mover,
            "mark" => Self::Mark,
            _ => return None,
        })
    }
}

/// The heading of a column, or of the innermost key in a path such as `observation.board`.
pub(super) fn key(name: &str) -> String {
    let last = name.rsplit('.').next().filter(|last| last.starts_with(char::is_alphabetic));
    heading(last.unwrap_or(name))
}

/// The values of an object and of the objects in it, by their paths, the outermost first.
pub(super) fn values<'a>(prefix: &str, object: Literal<'a>) -> Vec<(String, Literal<'a>)> {
    let entries = |prefix: &str, object: Literal<'a>| {
        let dot = if prefix.is_empty() { "" } else { "." };
        // A long key must not be copied for each value below it.
        let prefix: String = prefix.chars().take(100).collect();
        let path = move |key: Literal| Some(format!("{prefix}{dot}{}", key.scalar()?));
        object.entries().filter_map(move |(key, value)| Some((path(key?)?, value.unwrapped())))
    };
    let (mut all, mut next) = (Vec::from_iter(entries(prefix, object).take(MAX_COLUMNS)), 0);
    while let Some((path, value)) = all.get(next).cloned() {
        if value.source().starts_with('{') {
            all.extend(entries(&path, value).take(MAX_COLUMNS - all.len()));
        }
        next += 1;
    }
    all
}

#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    columns: Option<usize>,
    rows: Option<usize>,
    sides: Option<[usize; 2]>,
    in_a_row: Option<usize>,
}

impl Stated {
    /// Adds what these cells state. They overrule what was stated before, but must agree with each other.
    pub(super) fn and<'a>(self, cells: impl Iterator<Item = (Fact, &'a str)> + Clone) -> Result<Self> {
        let has = |wanted| cells.clone().any(|(fact, _)| fact == wanted);
        let mut new = Self::default();
        let set = |slot: &mut Option<usize>, number: Option<usize>, what| match (*slot, number) {
            (Some(old), Some(new)) if old != new => refuse!("both {old} and {new} are stated as {what}"),
            _ => {
                *slot = slot.or(number);
                Ok(())
            }
        };
        for (fact, cell) in cells.clone() {
            let (columns, rows) = match fact {
                Fact::BoardSize => {
                    cell.parse().map(|size: Size| (Some(size.width()), Some(size.height())))?
                }
                Fact::Columns => (number(cell), None),
                Fact::Rows => (None, number(cell)),
                Fact::Width if has(Fact::Height) => (number(cell), None),
                Fact::Height if has(Fact::Width) => (None, number(cell)),
                _ => (None, None),
            };
            set(&mut new.columns, columns, "the number of columns")?;
            set(&mut new.rows, rows, "the number of rows")?;
            match fact {
                Fact::InARow => set(&mut new.in_a_row, number(cell), "the length of a line")?,
                Fact::Sides => new.sides = new.sides.or(sides(cell)),
                _ => {}
            }
        }
        Ok(Self {
            columns: new.columns.or(self.columns),
            rows: new.rows.or(self.rows),
            sides: new.sides.or(self.sides.filter(|_| new.columns.is_none())),
            in_a_row: new.in_a_row.or(self.in_a_row),
        })
    }

    /// Adds what the values of an object state.
    pub(super) fn and_values(self, values: &[(String, Literal)]) -> Result<Self> {
        let cell = |value: &Literal| value.scalar().map_or_else(|| value.source().to_owned(), String::from);
        let facts = values.iter().filter_map(|(path, value)| Some((Fact::of(path)?, cell(value))));
        let facts: Vec<_> = facts.collect();
        self.and(facts.iter().map(|(fact, cell)| (*fact, &**cell)))
    }

    /// Adds what titles and comments state.
    pub(super) fn and_prose<'a>(self, lines: impl Iterator<Item = &'a str>) -> Result<Self> {
        let mut facts: Vec<_> = lines.flat_map(facts_in_prose).take(MAX_COLUMNS).collect();
        let sizes =
            Vec::from_iter(facts.iter().filter(|(fact, _)| *fact == Fact::Sides).map(|(_, size)| *size));
        if sizes.iter().any(|size| *size != sizes[0]) {
            facts.retain(|(fact, _)| *fact != Fact::Sides);
        }
        // On its own, `rows: 1000` tells of the table.
        if ![Fact::Rows, Fact::Columns].iter().all(|side| facts.iter().any(|(fact, _)| fact == side)) {
            facts.retain(|(fact, _)| ![Fact::Rows, Fact::Columns].contains(fact));
        }
        self.and(facts.into_iter())
    }

    pub(super) fn is_empty(self) -> bool {
        self.columns.or(self.rows).or(self.in_a_row).is_none() && self.sides.is_none()
    }

    /// The size that the file or else `--size` gives. Fails if they differ, or if this is another game.
    pub(super) fn size(self, wanted: Option<Size>) -> Result<Option<Size>> {
        if let Some(length) = self.in_a_row.filter(|&length| length != 4) {
            refuse!("this is a game of {length} in a row, and only 4 in a row is solved");
        } else if self.columns.or(self.rows).is_none() {
            return Ok(wanted);
        }
        let usual = wanted.unwrap_or_default();
        let size = Size::new(self.columns.unwrap_or(usual.width()), self.rows.unwrap_or(usual.height()))?;
        match wanted.filter(|&wanted| wanted != size) {
            Some(wanted) => refuse!("the file states a board of {size}, but --size is {wanted}"),
            None => Ok(Some(size)),
        }
    }

    /// Fails unless a position was read on a board with the two sides that are stated, if any are.
    pub(super) fn check_sides(self, size: Size) -> Result<()> {
        match self.sides {
            Some([a, b]) if [[a, b], [b, a]].iter().all(|&sides| sides != [size.width(), size.height()]) => {
                refuse!("the file states a board of {a} by {b}, not {size}: pass --size as columns x rows")
            }
            _ => Ok(()),
        }
    }
}

/// What a line states as `rows=7, columns: 6`, in the two cells `inarow,5`, as `8x7`, or as `Connect 5`.
fn facts_in_prose(line: &str) -> impl Iterator<Item = (Fact, &str)> {
    let is_edge = |c: char| !c.is_alphanumeric() && c != '_';
    let cells = line.trim_end_matches([',', ';', '\t']).split([',', ';', '\t']);
    let signs: &[char] =
        if cells.take(3).count() == 2 && !line.contains(' ') { &[',', ';', '\t'] } else { &[':', '='] };
    let keyed = line.split(signs).zip(line.split(signs).skip(1)).filter_map(move |(before, after)| {
        let name = before.trim_end_matches([' ', '"', '\'']).rsplit(is_edge).next()?;
        let value = after.trim_start().split(is_edge).next().filter(|value| number(value).is_some())?;
        Some((Fact::of(name).filter(|&fact| fact != Fact::BoardSize)?, value))
    });
    let is_size = |word: &&str| {
        sides(word).is_some_and(|sides| sides.iter().all(|side| (4..=Size::MAX_WIDTH).contains(side)))
    };
    let sizes = line.split(is_edge).filter(is_size).map(|size| (Fact::Sides, size));
    let names = words(line).zip(words(line).skip(1)).filter(|(first, length)| {
        first.eq_ignore_ascii_case("connect") && matches!(length.as_bytes(), [b'3' | b'5'..=b'9'])
    });
    keyed.chain(sizes).chain(names.map(|(_, length)| (Fact::InARow, length)))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', '(', ')', ',', ';']).filter(|word| !word.is_empty())
}

fn number(cell: &str) -> Option<usize> {
    cell.parse().ok().or_else(|| whole_float(cell)?.try_into().ok())
}

/// The numbers of `6x7` or `[6, 7]`.
fn sides(cell: &str) -> Option<[usize; 2]> {
    let listed =
        cell.strip_prefix(['[', '(']).and_then(|rest| rest.strip_suffix([']', ')'])?.split_once(','));
    let (a, b) = listed.or(cell.split_once(['x', 'X', '×']))?;
    Some([a.trim().parse().ok()?, b.trim().parse().ok()?])
}

/// Fails if a cell says that the other player is to move on this board.
pub(super) fn check_mover(shown: &Shown, name: &str, cell: &str) -> Result<()> {
    let is_clear = match Fact::of(name) {
        Some(Fact::Mark) => true,
        Some(Fact::Mover) => cell.parse::<f64>().is_err() || cell == "2",
        _ => false,
    };
    let (symbol, board) = (symbol(cell), shown.board());
    match shown.owner(&symbol) {
        Some(stated) if is_clear && stated != board.to_move() && board.result().is_none() => {
            let (cell, mover) = (excerpt(cell), board.to_move());
            let cause = format!("the file has {cell} to move, but {mover} is to move on this board");
            Err(shown.with_advice(Error::input(cause)))
        }
        _ => Ok(()),
    }
}

/// Fails if a caption such as `O to move` or `yellow starts` settles otherwise what the board leaves open.
pub(super) fn check_captions(shown: &Shown, text: &str) -> Result<()> {
    if !shown.could_be_swapped() {
        return Ok(());
    }
    for line in text.lines() {
        let words =
            Vec::from_iter(words(line.trim_end_matches(['.', '!'])).take(MAX_COLUMNS).map(str::to_lowercase));
        for (index, who) in words.iter().enumerate().filter(|(_, who)| *who != "p2") {
            match Vec::from_iter(words[index + 1..].iter().take(2).map(String::as_str))[..] {
                ["to", "move" | "play"] => check_mover(shown, "to_move", who)?,
                ["starts" | "started"] if shown.owner(who) == Some(Player::P2) => {
                    let cause =
                        format!("the file says that {} starts, but that is P2's symbol", excerpt(who));
                    return Err(shown.with_advice(Error::input(cause)));
                }
                _ => {}
            }
        }
    }
    Ok(())
}
