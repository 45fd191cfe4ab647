//! Values as Python and JSON write them: lists, tuples, sets, dictionaries, strings and numbers.
//!
//! A value is checked once and then kept as a slice of the text, so a large one takes no memory.

use std::borrow::Cow;

use wintable_base::{Result, excerpt, refuse};
use wintable_graph::graph6::DIRECTED;

use super::{Document, is_filler};

/// How deep brackets, elements or subgraphs may nest.
pub const MAX_DEPTH: usize = 64;

/// Functions that only wrap their argument, as in `np.array([...])`.
const WRAPPERS: [&str; 17] = [
    "array",
    "asarray",
    "matrix",
    "tensor",
    "list",
    "tuple",
    "set",
    "frozenset",
    "dict",
    "int32",
    "int64",
    "float64",
    "edgeview",
    "edgedataview",
    "adjacencyview",
    "ordereddict",
    "defaultdict",
];

/// Functions of Sage and networkx that take graph6 or sparse6, and so only wrap a graph too.
const CODE_READERS: [&str; 3] = ["graph", "from_graph6_bytes", "from_sparse6_bytes"];

/// How a printed `defaultdict` starts.
const CLASSES: [&str; 3] = ["<class 'list'>", "<class 'set'>", "<class 'dict'>"];

/// A well-formed value.
#[derive(Clone, Copy)]
pub struct Literal<'a>(&'a str);

/// An element of a container, with its key if it has one.
pub type Entry<'a> = (Option<Literal<'a>>, Literal<'a>);

/// Why a text is no value, and the text from there on.
type Malformed<'a> = (String, &'a str);

/// Why a text is gone through.
#[derive(Clone, Copy)]
enum Pass {
    /// To see that it is well-formed, at this depth of brackets.
    Checking(usize),
    /// It is well-formed, so an inner container need only be skipped.
    Again,
}

impl<'a> Literal<'a> {
    /// Takes the next statement off `rest`: a value, or the value of `name = value`.
    pub fn statement(document: &Document, rest: &mut &'a str) -> Result<Option<Self>> {
        loop {
            *rest = skip_blank(rest).trim_start_matches([',', ';']);
            if is_import(rest) {
                *rest = rest.split_once('\n').unwrap_or_default().1;
            } else if skip_blank(rest).len() == rest.len() {
                break;
            }
        }
        if rest.is_empty() {
            return Ok(None);
        }
        *rest = without_assignment(rest);
        match value(rest, Pass::Checking(0)) {
            Ok(value) => Ok(Some(value)),
            Err((cause, place)) => {
                document.point(place);
                refuse!("{cause}")
            }
        }
    }

    /// Takes all the statements off `rest`.
    pub fn statements(
        document: &'a Document,
        rest: &mut &'a str,
    ) -> Result<impl Iterator<Item = Self> + Clone + use<'a>> {
        let mut again = *rest;
        let mut checked = again;
        while Self::statement(document, &mut checked)?.is_some() {}
        *rest = checked;
        Ok(std::iter::from_fn(move || Self::statement(document, &mut again).ok()?))
    }

    /// The value that a line is, if it is one whole value and nothing more.
    pub fn whole(mut line: &'a str) -> Option<Self> {
        value(&mut line, Pass::Checking(0)).ok().filter(|_| line.trim().is_empty())
    }

    /// Whether a statement that holds a container starts on this line.
    pub fn starts_on(line: &str) -> bool {
        let rest = without_assignment(line);
        let (name, after) = rest.split_at(word_length(rest));
        let call = after.strip_prefix('(').is_some_and(|inner| {
            let holds_code = without_prefixes(inner).starts_with(['"', '\''])
                && CODE_READERS.contains(&&*function_name(name));
            inner.starts_with(['[', '{', '(']) || function_name(name) == "defaultdict" || holds_code
        });
        let prompt = rest.is_empty() && line.starts_with("Out[");
        is_import(line) || prompt || call || (name.is_empty() && after.starts_with(['[', '{', '(']))
    }

    pub fn source(self) -> &'a str {
        self.0
    }

    /// The function that is called, in lower case and without its module.
    pub fn function(self) -> Option<String> {
        let (name, after) = self.0.split_at(word_length(self.0));
        (!name.is_empty() && after.starts_with('(')).then(|| function_name(name))
    }

    /// The value inside calls such as `np.array(...)`.
    pub fn unwrapped(mut self) -> Self {
        while let Some(function) = self.function() {
            self = Self(&self.0[word_length(self.0)..]);
            match self.entries().nth(usize::from(function == "defaultdict")) {
                Some((None, inner)) => self = inner,
                _ => break,
            }
        }
        self
    }

    pub fn is_string(self) -> bool {
        matches!(without_prefixes(self.0).as_bytes(), [b'"' | b'\'', ..])
    }

    pub fn is_container(self) -> bool {
        self.0.starts_with(['[', '{', '('])
    }

    /// The elements of a container; none for anything else.
    pub fn entries(self) -> impl Iterator<Item = Entry<'a>> + Clone {
        let mut rest = if self.is_container() { &self.0[1..] } else { "" };
        std::iter::from_fn(move || entry(&mut rest, Pass::Again).ok()?)
    }

    /// The elements of a container, unwrapped and without their keys.
    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.entries().map(|(_, item)| item.unwrapped())
    }

    pub fn is_dictionary(self) -> bool {
        self.entries().next().is_some_and(|(key, _)| key.is_some())
    }

    /// The value of the first of `keys` that a dictionary has, in any letter case.
    pub fn get(self, keys: &[&str]) -> Option<Self> {
        let (mut wanted, mut found, mut entries) = (keys, None, self.entries());
        while !wanted.is_empty()
            && let Some((key, value)) = entries.next()
        {
            let Some(key) = key.and_then(Self::scalar) else { continue };
            if let Some(rank) = wanted.iter().position(|wanted| key.eq_ignore_ascii_case(wanted)) {
                (wanted, found) = (&wanted[..rank], Some(value));
            }
        }
        found.map(Self::unwrapped)
    }

    /// The text of a string, a number or a bare word.
    pub fn scalar(self) -> Option<Cow<'a, str>> {
        let text = self.unwrapped().0;
        if Self(text).is_string() {
            let quoted = without_prefixes(text);
            let (is_raw, inside) =
                (text[..text.len() - quoted.len()].contains('r'), &quoted[1..quoted.len() - 1]);
            return Some(if is_raw { inside.into() } else { unescape(inside) });
        }
        (!Self(text).is_container()).then_some(Cow::Borrowed(text))
    }
}

fn is_import(text: &str) -> bool {
    let after_module = |rest: &str| rest[word_length(rest)..].starts_with(" import ");
    text.starts_with("import ") || text.strip_prefix("from ").is_some_and(after_module)
}

/// The text after `name =`, a prompt, or a notebook's `Out[3]:`.
fn without_assignment(text: &str) -> &str {
    let text = ["sage: ", ">>> "].iter().find_map(|prompt| text.strip_prefix(prompt)).unwrap_or(text);
    let prompt = text.strip_prefix("Out[").map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    if let Some(value) = prompt.and_then(|rest| rest.strip_prefix("]:")) {
        return value.trim_start();
    }
    let length = word_length(text);
    let after = text[length..].trim_start().strip_prefix('=').filter(|_| length > 0);
    after.map_or(text, str::trim_start)
}

fn function_name(word: &str) -> String {
    word.rsplit('.').next().unwrap_or(word).to_lowercase()
}

/// The text without what may stand before a string's quote: `r` for raw, `b` for bytes.
#[inline]
fn without_prefixes(text: &str) -> &str {
    &text[text.bytes().take_while(|byte| matches!(byte, b'r' | b'b')).count()..]
}

#[inline]
fn word_length(text: &str) -> usize {
    let is_letter = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '-' | '+');
    // Bytes are quicker, as far as they go.
    let ascii = text.bytes().take_while(|&byte| byte.is_ascii() && is_letter(byte.into())).count();
    match text.as_bytes().get(ascii) {
        Some(0x80..) => text.find(|c| !is_letter(c)).unwrap_or(text.len()),
        _ => ascii,
    }
}

fn may_start_comment(byte: u8) -> bool {
    matches!(byte, b'#' | b'%' | b'/' | b'`' | 0x1a)
}

/// The text after white space and comments.
#[inline]
fn skip_blank(mut text: &str) -> &str {
    loop {
        if !text.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
            text = text.trim_start();
        }
        if !text.bytes().next().is_some_and(may_start_comment) || !is_filler(first_line(text)) {
            return text;
        }
        text = &text[text.find('\n').unwrap_or(text.len())..];
    }
}

fn value<'a>(rest: &mut &'a str, pass: Pass) -> Result<Literal<'a>, Malformed<'a>> {
    let start = skip_blank(rest);
    let (word, after) = start.split_at(word_length(start));
    let fail = |cause: String| Err((cause, start));
    *rest = match after.chars().next() {
        Some('(') if !word.is_empty() => match function_name(word) {
            name if WRAPPERS.iter().chain(&CODE_READERS).any(|known| *known == name) => {
                container(after, pass)?
            }
            name if name.contains("digraph") => {
                return fail(DIRECTED.into());
            }
            _ => return fail(format!("{} is code, which is not run: print its value", excerpt(word))),
        },
        _ if word == "..." => return fail("'...' stands for something left out: print all of it".into()),
        Some('"' | '\'') if without_prefixes(word).is_empty() => match string_length(after) {
            Some(length) => &after[length..],
            None => return fail("a quote is never closed: the line is cut off".into()),
        },
        _ if !word.is_empty() => after,
        Some('[' | '{' | '(') => container(after, pass)?,
        Some('<') if CLASSES.iter().any(|class| after.starts_with(class)) => {
            after.split_once('>').unwrap_or_default().1
        }
        Some(_) => return fail(format!("a value should stand at {}", excerpt(first_line(start)))),
        None => return fail("the text is cut off: a bracket is never closed".into()),
    };
    Ok(Literal(&start[..start.len() - rest.len()]))
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// The text after the container with which `text` starts.
fn container(text: &str, pass: Pass) -> Result<&str, Malformed<'_>> {
    let depth = match pass {
        Pass::Checking(depth) => depth,
        Pass::Again => return skip_container(text).map_or_else(|| container(text, Pass::Checking(0)), Ok),
    };
    if depth >= MAX_DEPTH {
        return Err((format!("brackets nest deeper than the limit of {MAX_DEPTH}"), text));
    }
    let closer = match text.as_bytes()[0] {
        b'[' => ']',
        b'{' => '}',
        _ => ')',
    };
    let (mut rest, mut keyed) = (&text[1..], None);
    while let Some((key, item)) = entry(&mut rest, Pass::Checking(depth + 1))? {
        // Only a call mixes the two, as in `array([0], dtype=int)`.
        if closer != ')' && *keyed.get_or_insert(key.is_some()) != key.is_some() {
            return Err((format!("a colon is missing or astray at {}", excerpt(first_line(item.0))), item.0));
        }
    }
    rest.strip_prefix(closer).ok_or_else(|| (format!("a bracket is closed, but not with '{closer}'"), rest))
}

/// [`container`] for one that is well-formed, by counting brackets. `None` if a comment may hide some.
fn skip_container(text: &str) -> Option<&str> {
    let (mut depth, mut at) = (0, 0);
    loop {
        match *text.as_bytes().get(at)? {
            b'[' | b'{' | b'(' => depth += 1,
            b']' | b'}' | b')' if depth == 1 => return Some(&text[at + 1..]),
            b']' | b'}' | b')' => depth -= 1,
            b'"' | b'\'' => at += string_length(&text[at..])? - 1,
            byte if may_start_comment(byte) => return None,
            _ => {}
        }
        at += 1;
    }
}

/// The next element, or `None` at a closing bracket. Commas are optional, as NumPy prints none.
fn entry<'a>(rest: &mut &'a str, pass: Pass) -> Result<Option<Entry<'a>>, Malformed<'a>> {
    *rest = skip_blank(rest);
    if rest.starts_with([']', '}', ')']) {
        return Ok(None);
    }
    let first = value(rest, pass)?;
    let mut entry = (None, first);
    if let Some(after) = skip_blank(rest).strip_prefix([':', '=']) {
        *rest = after;
        entry = (Some(first), value(rest, pass)?);
    }
    *rest = skip_blank(rest);
    *rest = rest.strip_prefix(',').unwrap_or(rest);
    Ok(Some(entry))
}

/// The length, with its quotes, of the string with which `text` starts.
fn string_length(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while *bytes.get(at).filter(|&&byte| byte != b'\n')? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

fn unescape(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return Cow::Borrowed(text);
    }
    // JSON spells a rare character as two halves of UTF-16.
    let (mut units, mut chars) = (Vec::new(), text.chars());
    while let Some(c) = chars.next() {
        let (c, digits) = match (c == '\\').then(|| chars.next()).flatten() {
            Some('n') => ('\n', 0),
            Some('t') => ('\t', 0),
            Some('r') => ('\r', 0),
            Some('b') => ('\x08', 0),
            Some('f') => ('\x0c', 0),
            Some(c @ 'x') => (c, 2),
            Some(c @ 'u') => (c, 4),
            Some(c @ ('\\' | '\'' | '"' | '/')) => (c, 0),
            // Python keeps the backslash of an unknown escape, and graph6 has it among its letters.
            Some(other) => {
                units.push(u16::from(b'\\'));
                (other, 0)
            }
            None => (c, 0),
        };
        match chars.as_str().get(..digits).and_then(|hex| u16::from_str_radix(hex, 16).ok()) {
            Some(unit) => {
                units.push(unit);
                chars.nth(digits - 1);
            }
            None => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
        }
    }
    Cow::Owned(String::from_utf16_lossy(&units))
}

#[cfg(test)]
mod tests {
    use wintable_base::Random;

    use super::*;

    #[test]
    fn skipping_a_container_ends_where_checking_it_does() {
        let pieces = [
            "[",
            "]",
            "[",
            "]",
            "{",
            "}",
            "(",
            ")",
            ",",
            ":",
            " ",
            "\n",
            "1",
            "é",
            "r",
            "set",
            "\"]\"",
            "'\\''",
            "'\"'",
            "\"#\"",
            "# ]'\n",
            "// )\n",
            "<class 'set'>",
        ];
        let (mut random, mut skipped, mut checked) = (Random::new("literals"), 0, 0);
        for _ in 0..50_000 {
            let inside: String = (0..random.below(9)).map(|_| pieces[random.below(pieces.len())]).collect();
            let text = format!("[{inside}], [0]");
            if let Ok(rest) = container(&text, Pass::Checking(0)) {
                assert_eq!(container(&text, Pass::Again), Ok(rest), "{text}");
                (checked, skipped) = (checked + 1, skipped + usize::from(skip_container(&text).is_some()));
            }
        }
        assert!(skipped > 5000 && checked > skipped + 1000, "{skipped} of {checked}");
    }
}
