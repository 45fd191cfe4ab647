//! Reads a study's TOML. The options are left for each table's command to judge.

use std::path::{Path, PathBuf};

use toml::Value;
use wintable_base::{Error, Result, refuse};

const FORMAT_VERSION: i64 = 1;

pub(crate) struct Study {
    /// What to call the study in a message.
    pub name: String,
    /// Paths in the study start here.
    pub folder: PathBuf,
    pub entries: Vec<Entry>,
}

/// One `[[table]]`.
#[derive(Debug, Default)]
pub(crate) struct Entry {
    pub name: String,
    /// Such as `["col", "table", "cycle"]`.
    pub command: Vec<String>,
    /// By their flags' names, in the order written.
    pub options: Vec<(String, Setting)>,
    pub claim: Option<String>,
    pub expect: Vec<String>,
}

#[derive(Debug)]
pub(crate) enum Setting {
    Switch(bool),
    Values(Vec<String>),
}

impl Study {
    pub fn built_in() -> Result<Self> {
        Self::parse(include_str!("../../data/default.toml"), "the default study".to_owned(), PathBuf::new())
    }

    pub fn read(path: &Path) -> Result<Self> {
        let folder = path.parent().unwrap_or(Path::new("")).into();
        Self::parse(&wintable_input::text::read_to_string(path)?, path.display().to_string(), folder)
    }

    pub fn parse(text: &str, name: String, folder: PathBuf) -> Result<Self> {
        let text = as_typed(text);
        let document: toml::Table = text.parse().map_err(|error: toml::de::Error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            let line = before.filter(|&byte| byte == b'\n').count() + 1;
            let hint = text.lines().nth(line - 1).map_or("", typing_hint);
            Error::input(error.message().replace('\n', "; ") + hint).at(format!("{name}, line {line}"))
        })?;
        let entries = entries(document).map_err(|error| error.at(&name))?;
        Ok(Self { name, folder, entries })
    }
}

/// The usual causes of a line that is no TOML, which the parser's own words do not name.
fn typing_hint(line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        " (a word processor has curled its quotes: type straight ones)"
    } else if line.contains('"') && line.contains('\\') {
        " (a path with backslashes goes in single quotes)"
    } else {
        ""
    }
}

/// The text without what comes along when it is copied from a page: a code fence, and no-break spaces
/// outside strings.
fn as_typed(text: &str) -> String {
    let line = |line: &str| {
        let (bare, rest) = line.split_at(line.find(['"', '\'']).unwrap_or(line.len()));
        if line.starts_with("```") { "\n".to_owned() } else { bare.replace('\u{a0}', " ") + rest }
    };
    text.split_inclusive('\n').map(line).collect()
}

fn entries(document: toml::Table) -> Result<Vec<Entry>> {
    let mut entries: Vec<Entry> = Vec::new();
    for (key, value) in document {
        match (normalised(&key).as_str(), value) {
            ("version", Value::Integer(FORMAT_VERSION)) => {}
            ("version", Value::String(text)) if text.trim().parse() == Ok(FORMAT_VERSION) => {}
            ("version", other) => {
                refuse!("this wintable reads studies of version {FORMAT_VERSION}, not {other}")
            }
            ("table" | "tables", Value::Array(tables)) => {
                for table in tables {
                    let number = entries.len() + 1;
                    entries.push(Entry::parse(table).map_err(|error| error.at(format!("table {number}")))?);
                }
            }
            ("table" | "tables", _) => refuse!("each table starts with [[table]], in double brackets"),
            _ => refuse!("unknown key '{key}': a study holds a version and [[table]] sections"),
        }
    }
    for (index, entry) in entries.iter().enumerate() {
        if entries[..index].iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&entry.name)) {
            refuse!("two tables are named '{}'", entry.name);
        }
    }
    if entries.is_empty() {
        refuse!("there is no [[table]]");
    }
    Ok(entries)
}

/// A word of ours without what typing adds: capitals, spaces, a full stop, or the wide letters of an East Asian keyboard.
fn keyword(text: &str) -> String {
    const WIDE_OFFSET: u32 = 'ａ' as u32 - 'a' as u32;
    let narrow =
        |c| if ('！'..='～').contains(&c) { char::from((c as u32 - WIDE_OFFSET) as u8) } else { c };
    text.chars().map(narrow).collect::<String>().trim().trim_end_matches('.').to_ascii_lowercase()
}

fn normalised(key: &str) -> String {
    key.to_ascii_lowercase().replace('_', "-")
}

impl Entry {
    /// The keys that are no options of the command.
    pub const OWN_KEYS: [&str; 5] = ["name", "command", "family", "claim", "expect"];

    /// The one command that writes no table.
    pub const PROVE: &str = "col prove";

    fn parse(table: Value) -> Result<Self> {
        let Value::Table(table) = table else { refuse!("each table starts with [[table]]") };
        let (mut entry, mut family, mut seen) = (Self::default(), None, Vec::new());
        for (key, value) in table {
            let key = normalised(&key);
            if seen.contains(&key) {
                refuse!("'{key}' is given twice");
            }
            seen.push(key.clone());
            match (key.as_str(), setting(value).map_err(|error| error.at(&key))?) {
                ("name", Setting::Values(name)) => entry.name = name.concat(),
                ("command", Setting::Values(words)) => {
                    entry.command = words.join(" ").split_whitespace().map(keyword).collect();
                }
                ("family", Setting::Values(name)) => family = Some(keyword(&name.join(","))),
                ("claim", Setting::Values(text)) => entry.claim = Some(text.join(" ")),
                ("expect", Setting::Values(rules)) => entry.expect = rules,
                (own, _) if Self::OWN_KEYS.contains(&own) => refuse!("'{key}' takes text in quotes"),
                (_, setting) => entry.options.push((key, setting)),
            }
        }
        for (key, is_missing) in [("name", entry.name.is_empty()), ("command", entry.command.is_empty())] {
            if is_missing {
                if seen.iter().any(|given| given == key) {
                    refuse!("'{key}' is empty");
                }
                refuse!("the key '{key}' is missing; this table has {}", seen.join(", "));
            }
        }
        if entry.name.starts_with('.') || entry.name.contains(['/', '\\', ':', '\0']) {
            refuse!("'{}' cannot name a file in the study's folder", entry.name);
        }
        entry.command.extend(family);
        Ok(entry)
    }

    pub fn is_theorem(&self) -> bool {
        self.command.iter().take(2).eq(Self::PROVE.split(' '))
    }

    /// `NAME.csv` or `NAME.proof`, unless the name has such an ending already.
    pub fn file_name(&self) -> String {
        let endings: &[_] = if self.is_theorem() { &[".proof"] } else { &[".csv", ".csv.gz", ".parquet"] };
        let has_ending = endings.iter().any(|ending| self.name.ends_with(ending));
        if has_ending { self.name.clone() } else { format!("{}{}", self.name, endings[0]) }
    }
}

fn setting(value: Value) -> Result<Setting> {
    let text = |value| match value {
        Value::String(text) => Ok(text),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        other => refuse!("expected text, a number or a list of those, not a {}", other.type_str()),
    };
    match value {
        Value::Boolean(on) => Ok(Setting::Switch(on)),
        Value::Array(values) if values.is_empty() => refuse!("the list is empty"),
        Value::Array(values) => values.into_iter().map(text).collect::<Result<_>>().map(Setting::Values),
        value => Ok(Setting::Values(vec![text(value)?])),
    }
}
