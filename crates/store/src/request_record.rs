//! A request as it is stored: everything that a table's bytes depend on, and nothing else.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// A command and its options, without those left at their default or that only steer the run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RequestRecord {
    /// Such as `col table cycle`.
    pub command: String,
    /// By long name; a switch has no value, and the name of a positional argument is empty.
    pub options: BTreeMap<String, Vec<String>>,
}

/// Rewrites a request in a standard spelling, so that `--n 4..6` and `--n 4,5,6` compare equal. That takes
/// knowing the commands, so the caller supplies it.
pub type Normaliser = fn(&RequestRecord) -> RequestRecord;

impl RequestRecord {
    /// The option in which the user states the command that wrote standard input.
    pub const PIPED_FROM: &str = "piped-from";
    /// The options that say where the input is. Its digest says what it is.
    const INPUT_PLACES: [&str; 3] = ["input", "", Self::PIPED_FROM];
    /// The other options that may differ between summaries that are added up: with any more, a row
    /// could be counted twice, or the counts could mean different things.
    const INPUT_CHOICES: [&str; 2] = ["input-format", "seed"];
    /// The options that say how an input is read. The digest of its items already covers their effect.
    const INPUT_READINGS: [&str; 12] = [
        "input-format",
        "header-lines",
        "case-sensitive",
        "ends",
        "edge-if",
        "drop-loops",
        "moves-column",
        "symbols",
        "spaced",
        "vertices",
        "edges",
        "graph6",
    ];
    /// The options that say how the answers are found or confirmed, and change none.
    pub const METHODS: [&str; 5] = ["prove", "check", "engine", "book", "no-book"];

    pub fn has(&self, option: &str) -> bool {
        self.options.contains_key(option)
    }

    /// A shell command that makes the table.
    pub fn command_line(&self) -> String {
        let names = self.options.keys().filter(|&name| name != Self::PIPED_FROM);
        let options: String = names.map(|name| format!(" {}", self.spell(name))).collect();
        let pipe = match self.values(Self::PIPED_FROM).next().map(str::trim) {
            None => String::new(),
            // A comment would swallow the closing bracket.
            Some(source) if source.contains('#') => format!("eval {} | ", quote(source)),
            Some(source) if source.contains([';', '&', '|']) => format!("( {source} ) | "),
            Some(source) => format!("{source} | "),
        };
        format!("{pipe}wintable {}{options}", self.command)
    }

    pub fn reads_standard_input(&self) -> bool {
        let is_default = self.command == "connect4 solve" && !self.has("");
        is_default || self.input_paths().any(|path| ["-", "/dev/stdin", "/dev/fd/0"].contains(&path))
    }

    /// Whether some of the input is in no file, and nothing says where it came from.
    pub fn reads_an_unknown_pipe(&self) -> bool {
        // A shell makes such a path of `<(command)`.
        let is_substituted = |path: &str| path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
        !self.has(Self::PIPED_FROM) && (self.reads_standard_input() || self.input_paths().any(is_substituted))
    }

    fn input_paths(&self) -> impl Iterator<Item = &str> {
        self.values("input").chain(self.values(""))
    }

    fn values(&self, option: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.options.get(option).into_iter().flatten().map(String::as_str)
    }

    /// How this request differs from `other` in what is `compared`, in words, if it does.
    pub fn difference(&self, other: &Self, compared: impl Fn(&Self) -> Self) -> Option<String> {
        if self.command != other.command {
            return Some(format!("'{}', not '{}'", self.command, other.command));
        }
        let (ours, theirs) = (compared(self), compared(other));
        let names: BTreeSet<_> = ours.options.keys().chain(theirs.options.keys()).collect();
        let name = names.into_iter().find(|&name| ours.options.get(name) != theirs.options.get(name))?;
        let shows_as_typed = self.options.get(name) != other.options.get(name);
        let (ours, theirs) = if shows_as_typed { (self, other) } else { (&ours, &theirs) };
        Some(format!("{}, not {}", ours.spell(name), theirs.spell(name)))
    }

    /// The request without the options that cannot change the table's bytes. Two requests with the same result
    /// here, and inputs of the same digest, write the same table.
    pub fn without_neutral_options(&self, normalise: Normaliser) -> Self {
        // With `--stats` the node counts depend on the method, and with `--first` the input has no digest.
        let methods: &[_] = if self.has("stats") { &[] } else { &Self::METHODS };
        let readings: &[_] = if self.has("first") { &[] } else { &Self::INPUT_READINGS };
        normalise(self).without_input_places().without(methods).without(readings)
    }

    /// This request, with the choice of input and seed that `other` makes.
    pub fn with_items_of(&self, other: &Self) -> Self {
        let (mut request, theirs) = (self.without_items(), other.options.clone().into_iter());
        request.options.extend(theirs.filter(|(name, _)| Self::INPUT_CHOICES.contains(&name.as_str())));
        request
    }

    pub fn without_input_places(&self) -> Self {
        self.without(&Self::INPUT_PLACES)
    }

    pub fn without_items(&self) -> Self {
        self.without_input_places().without(&Self::INPUT_CHOICES)
    }

    pub fn without(&self, names: &[&str]) -> Self {
        let mut request = self.clone();
        request.options.retain(|name, _| !names.contains(&name.as_str()));
        request
    }

    fn spell(&self, name: &str) -> String {
        let flag = if name.is_empty() { String::new() } else { format!("--{name} ") };
        match self.options.get(name).map(Vec::as_slice) {
            None if name.is_empty() => "standard input".to_owned(),
            None => format!("the default for --{name}"),
            Some([]) => format!("--{name}"),
            Some(values) => {
                values.iter().map(|value| flag.clone() + &quote(value)).collect::<Vec<_>>().join(" ")
            }
        }
    }
}

fn quote(word: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "._-,:/=%+".contains(c);
    if !word.is_empty() && word.chars().all(plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
