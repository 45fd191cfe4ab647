//! Conditions on a row's cells, as in `--where 'winner=P1,leaves=0,n>=6'`.

use std::cmp::Ordering;

use num_bigint::BigInt;
use wintable_base::{Error, Result, refuse};

use crate::{Column, Fraction, Kind, find_column};

/// Conditions that must all hold.
#[derive(Clone, Debug, Default)]
pub struct Conditions(pub Vec<Condition>);

#[derive(Clone, Debug)]
pub struct Condition {
    column: usize,
    kind: Kind,
    /// The 2 of `n%2=0`.
    modulus: Option<u32>,
    accepts: Accepts,
    negated: bool,
    /// Whether the sign is one of `<`, `<=`, `>` and `>=`.
    ordered: bool,
    /// The alternatives of `winner=P1|draw`.
    operands: Vec<Operand>,
}

/// What a cell is compared with.
#[derive(Clone, Debug)]
enum Operand {
    Value(String),
    /// The cell of another column, as in `guess!=winner`.
    Column(usize, Kind),
}

type Accepts = fn(Ordering) -> bool;

/// Longer signs come before their prefixes.
const SIGNS: [(&str, Accepts); 7] = [
    ("!=", Ordering::is_eq),
    ("==", Ordering::is_eq),
    ("<=", Ordering::is_le),
    (">=", Ordering::is_ge),
    ("=", Ordering::is_eq),
    ("<", Ordering::is_lt),
    (">", Ordering::is_gt),
];
const QUOTES: [char; 2] = ['"', '\''];

impl Conditions {
    pub fn parse(text: &str, columns: &[Column]) -> Result<Self> {
        Self::parse_with(text, columns, &|name| find_column(columns, name))
    }

    /// Like [`Conditions::parse`], where `find` gives the index of the column that a name stands for.
    pub fn parse_with(text: &str, columns: &[Column], find: &dyn Fn(&str) -> Result<usize>) -> Result<Self> {
        let parse = |part: &str| {
            Condition::parse(part, columns, find).map_err(|e| e.at(format!("'{}'", part.trim())))
        };
        split_outside_quotes(text, ',').map(parse).collect::<Result<_>>().map(Self)
    }

    pub fn hold(&self, row: &csv::StringRecord) -> bool {
        self.0.iter().all(|condition| condition.holds(|index| &row[index]))
    }
}

impl Condition {
    fn parse(text: &str, columns: &[Column], find: &dyn Fn(&str) -> Result<usize>) -> Result<Self> {
        let (subject, rest) = text.split_at(text.find(['=', '!', '<', '>']).unwrap_or(text.len()));
        let Some(&(sign, accepts)) = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) else {
            refuse!("a condition looks like winner=P1, n>=6, girth!=3, n%2=0 or winner=P1|draw");
        };
        let (name, modulus) = subject.split_once('%').map_or((subject, None), |(name, m)| (name, Some(m)));
        let index = find(name)?;
        // A user's column from a pipe, or with a word such as `NA` in it, is text but may hold numbers.
        let wants_numbers = sign.starts_with(['<', '>']) || modulus.is_some();
        let as_numbers = |column: &Column| match column.kind {
            Kind::Text if column.kept && wants_numbers => Column {
                kind: if modulus.is_some() { Kind::Integer } else { Kind::Number },
                ..column.clone()
            },
            _ => column.clone(),
        };
        let column = &as_numbers(&columns[index]);
        let modulus = match modulus.map(|text| text.trim().parse()) {
            None => None,
            Some(Ok(modulus @ 1..)) if matches!(column.kind, Kind::Integer | Kind::BigInteger) => {
                Some(modulus)
            }
            Some(_) => refuse!("% takes a column of whole numbers and a positive whole number"),
        };
        let ordered = sign.starts_with(['<', '>']);
        let require_order = |column: &Column| match column.kind {
            Kind::Boolean | Kind::Text | Kind::Code if ordered => {
                refuse!("{} does not hold plain numbers, so it takes only = and !=", column.name)
            }
            _ => Ok(()),
        };
        require_order(column)?;
        let wanted = rest[sign.len()..].trim();
        // graph6 uses `|` as a letter.
        let words = match column.kind {
            Kind::Code => vec![wanted],
            _ => split_outside_quotes(wanted, '|').map(str::trim).collect(),
        };
        let mut operands = Vec::new();
        for word in words {
            let quoted = QUOTES.iter().find_map(|&quote| word.strip_prefix(quote)?.strip_suffix(quote));
            let is_value = quoted.is_some() || is_number_or_own_word(word, column);
            if let Some(other) = (!is_value).then(|| find(word).ok()).flatten() {
                let other_column = as_numbers(&columns[other]);
                require_order(&other_column)?;
                operands.push(Operand::Column(other, other_column.kind));
                continue;
            }
            let value = normalise(quoted.unwrap_or(word), column)?;
            if ordered && value.is_empty() {
                refuse!("a number is missing after {sign}");
            } else if ordered && value.ends_with('*') {
                refuse!("{sign} compares the numbers alone: leave out the star");
            }
            operands.push(Operand::Value(value));
            // In a list of vertices, the quotes around `'Le Havre'` are a part of the cell.
            operands
                .extend(quoted.filter(|_| column.kind == Kind::Text).map(|_| Operand::Value(word.into())));
        }
        Ok(Self {
            column: index,
            kind: column.kind,
            modulus,
            accepts,
            negated: sign == "!=",
            ordered,
            operands,
        })
    }

    /// The columns that it reads.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        let others = self.operands.iter().filter_map(|operand| match *operand {
            Operand::Column(index, _) => Some(index),
            Operand::Value(_) => None,
        });
        std::iter::once(self.column).chain(others)
    }

    pub fn modulus(&self) -> Option<usize> {
        self.modulus.map(|modulus| modulus as usize)
    }

    /// No whole number that it compares with is larger, unless this is `usize::MAX`.
    pub fn largest_number(&self) -> usize {
        let numbers = self.operands.iter().filter_map(|operand| match operand {
            Operand::Value(value) => value.parse::<BigInt>().ok(),
            Operand::Column(..) => None,
        });
        numbers.map(|number| usize::try_from(number.magnitude()).unwrap_or(usize::MAX)).max().unwrap_or(0)
    }

    /// Whether it holds in the row whose cells `cell_of` gives.
    pub fn holds<'a>(&self, cell_of: impl Fn(usize) -> &'a str) -> bool {
        let cell = cell_of(self.column);
        let remainder = self.modulus.and_then(|modulus| {
            Some(((cell.parse::<BigInt>().ok()? % modulus + modulus) % modulus).to_string())
        });
        let cell = if self.modulus.is_some() { remainder.as_deref().unwrap_or("") } else { cell };
        let matches = |operand: &Operand| match *operand {
            Operand::Value(ref value) => self.matches(self.kind, cell, value),
            Operand::Column(index, kind) => {
                let other = cell_of(index);
                self.matches(common_kind([(self.kind, cell), (kind, other)]), cell, other)
            }
        };
        self.operands.iter().any(matches) != self.negated
    }

    fn matches(&self, kind: Kind, cell: &str, value: &str) -> bool {
        match kind {
            // An empty cell is no number: it is neither below nor above one.
            _ if cell.is_empty() || value.is_empty() => cell == value && !self.ordered,
            Kind::Text => cell.eq_ignore_ascii_case(value),
            Kind::Number if [cell, value].iter().any(|text| text.parse::<f64>().is_err()) => false,
            Kind::Fraction if self.ordered => (Fraction::parse(cell).zip(Fraction::parse(value)))
                .is_some_and(|(cell, value)| (self.accepts)(cell.compare_numbers(&value))),
            kind => (self.accepts)(kind.compare(cell, value)),
        }
    }
}

/// How to compare the cells of two columns. A user's column is text, but its `3.0` equals our 3.
fn common_kind(cells: [(Kind, &str); 2]) -> Kind {
    let has = |wanted| cells.iter().any(|&(kind, _)| kind == wanted);
    match cells {
        [(one, _), (other, _)] if one == other => one,
        _ if has(Kind::Code) => Kind::Code,
        _ if cells.iter().all(|(_, cell)| Fraction::parse(cell).is_some()) => Kind::Fraction,
        _ if has(Kind::Text) || has(Kind::Boolean) => Kind::Text,
        _ => Kind::Number,
    }
}

/// Whether a word is a value even if a column has that name.
fn is_number_or_own_word(word: &str, column: &Column) -> bool {
    let mut own = column.choices.iter().copied().chain(column.words.iter().map(String::as_str));
    word.is_empty() || word.parse::<f64>().is_ok() || own.any(|own| own.eq_ignore_ascii_case(word))
}

/// A quote opens only where a value starts, and only if it is closed, so `name=O'Brien,n=3` has two parts.
fn split_outside_quotes(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut closing, mut previous, mut rest) = (None, '=', text.chars());
    let ends: Vec<_> = std::iter::from_fn(move || {
        let c = rest.next()?;
        match closing {
            Some(quote) if c == quote => closing = None,
            None if QUOTES.contains(&c) && "=<>| ".contains(previous) && rest.as_str().contains(c) => {
                closing = Some(c)
            }
            _ => {}
        }
        previous = c;
        Some((c == separator && closing.is_none()).then(|| text.len() - rest.as_str().len() - 1))
    })
    .flatten()
    .chain([text.len()])
    .collect();
    ends.into_iter().scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
}

/// The value as the column would write it.
fn normalise(value: &str, column: &Column) -> Result<String> {
    let wrong = |what: &str| Error::input(format!("{} holds {what}, not '{value}'", column.name));
    match column.kind {
        _ if value.is_empty() => Ok(String::new()),
        _ if !column.choices.is_empty() => {
            let choice = column.choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
            choice.map(|choice| choice.to_string()).ok_or_else(|| wrong(&column.choices.join(" or ")))
        }
        Kind::Integer | Kind::BigInteger => {
            value.parse::<BigInt>().map(|number| number.to_string()).map_err(|_| wrong("whole numbers"))
        }
        Kind::Number if value.parse::<f64>().is_err() => Err(wrong("numbers")),
        Kind::Fraction if Fraction::parse(value).is_none() => {
            Err(wrong("values such as -1/2, 0.75, 1* or *"))
        }
        _ => Ok(value.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str, cells: [&str; 3]) -> Result<bool> {
        let columns = [
            Column::new("n", Kind::Integer, ""),
            Column::one_of("winner", &["P1", "P2", "draw"], ""),
            Column::new("graph", Kind::Code, ""),
        ];
        Ok(Conditions::parse(text, &columns)?.hold(&cells.into_iter().collect()))
    }

    #[test]
    fn conditions_compare_by_the_columns_type() {
        for (text, expected) in [
            ("n>=9, Winner = p1", true),
            ("n<9", false),
            ("n=010", true),
            ("n%4=2", true),
            ("n!=3|10", false),
            ("winner=P2|draw", false),
            ("graph=C|", true),
            ("graph=c|", false),
        ] {
            assert_eq!(check(text, ["10", "P1", "C|"]).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn values_are_ordered_by_their_number_and_equal_only_with_their_star() {
        let columns = [Column::new("value", Kind::Fraction, "")];
        let kept = |text| {
            let conditions = Conditions::parse(text, &columns)?;
            let cells = ["", "-10", "-1/2", "0", "*", "1/2", "1/2*", "2"].into_iter();
            Ok(cells
                .filter(|&cell| conditions.hold(&[cell].into_iter().collect()))
                .collect::<Vec<_>>()
                .join(" "))
        };
        for (text, expected) in [
            ("value>0", "1/2 1/2* 2"),
            ("value<=0", "-10 -1/2 0 *"),
            ("value>=-.5,value<1/3", "-1/2 0 *"),
            ("value=0.50|-2/4", "-1/2 1/2"),
            ("value=0*|1/2*", "* 1/2*"),
            ("value!=0,value>-1,value<1/2", "-1/2 *"),
        ] {
            assert_eq!(kept(text).unwrap(), expected, "{text}");
        }
        for (text, cause) in
            [("value>*", "leave out the star"), ("value=1/0", "holds values such as"), ("value<.", "not '.'")]
        {
            wintable_base::testing::assert_refused::<String>(kept(text), cause);
        }
    }

    #[test]
    fn a_right_side_that_names_a_column_means_its_cell() {
        let columns = [
            Column::new("guess", Kind::Text, ""),
            Column::one_of("winner", &["P1", "P2"], ""),
            Column { words: vec!["leaves".into()], ..Column::new("p1", Kind::Text, "") },
            Column::new("leaves", Kind::Integer, ""),
            Column::new("value", Kind::Fraction, ""),
        ];
        let check = |text, cells: [&str; 5]| {
            Ok(Conditions::parse(text, &columns)?.hold(&cells.into_iter().collect()))
        };
        for (text, guess, expected) in [
            ("guess!=winner", "p1", false),
            ("guess!=winner", "P2", true),
            ("winner=Guess", "P1", true),
            ("guess=winner", "winner", false),
            ("guess='winner'", "winner", true),
            ("guess=\"a,b|c\",leaves=3", "a,b|c", true),
            ("guess=O'Brien,p1='leaves'", "O'Brien", true),
            ("guess='Le Havre'", "'Le Havre'", true),
            ("guess=x|winner", "P1", true),
            ("winner=P1", "", true),
            ("p1=leaves", "", true),
            ("guess=leaves", "3.0", true),
            ("guess=leaves", "three", false),
            ("guess=value", "2.5", true),
            ("leaves>value", "", true),
            ("leaves<=value", "", false),
        ] {
            assert_eq!(check(text, [guess, "P1", "leaves", "3", "5/2"]).unwrap(), expected, "{text}");
        }
        assert!(!check("leaves>=value", [""; 5]).unwrap());
        wintable_base::testing::assert_refused::<bool>(
            check("leaves<winner", [""; 5]),
            "takes only = and !=",
        );
    }

    #[test]
    fn an_empty_cell_equals_only_the_empty_value() {
        for (text, expected) in [("n<5", false), ("n>=5", false), ("n=", true), ("n!=5", true)] {
            assert_eq!(check(text, ["", "P1", ""]).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn senseless_conditions_are_refused() {
        for (text, cause) in [
            ("", "a condition looks like"),
            ("n", "a condition looks like"),
            ("m=1", "there is no column 'm'"),
            ("n=x", "n holds whole numbers, not 'x'"),
            ("n<", "a number is missing after <"),
            ("n%0=0", "a positive whole number"),
            ("winner=P3", "winner holds P1 or P2 or draw, not 'P3'"),
            ("winner>P1", "takes only = and !="),
            ("graph%2=0", "a column of whole numbers"),
        ] {
            wintable_base::testing::assert_refused(check(text, ["1", "P1", ""]), cause);
        }
    }
}
