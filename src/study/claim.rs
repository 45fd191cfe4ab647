//! A claim in words, and what every row must show for it to stand.

use std::fmt;
use std::path::Path;

use csv::StringRecord;
use wintable_base::{Result, refuse};
use wintable_graph::families::parameter;
use wintable_store::{Column, Conditions, Manifest, TableReader};

/// The columns whose range says how far a claim was checked.
const RANGE_COLUMNS: [&str; 2] = ["n", "ply"];

pub(crate) struct Claim {
    text: String,
    rules: Vec<Rule>,
    header: Vec<Column>,
    /// The numbers in the cell `params`, which a rule reads as if they followed the row.
    parameters: Vec<Column>,
}

/// `given -> then`, or `then` alone for every row.
struct Rule {
    text: String,
    given: Conditions,
    then: Conditions,
}

/// What a table says about a claim.
#[derive(Debug, Default)]
pub(crate) struct Verdict {
    claim: String,
    checked: u64,
    unknown: u64,
    range: Option<(String, u64, u64)>,
    counterexample: Option<String>,
}

impl Claim {
    /// `None` if there is nothing to check.
    pub fn new(
        text: Option<&str>,
        rules: &[String],
        header: &[Column],
        mut parameters: Vec<Column>,
    ) -> Result<Option<Self>> {
        match (text, rules) {
            (None, []) => return Ok(None),
            (Some(_), []) => refuse!("a claim needs what its rows must show, as in expect = \"winner=P2\""),
            _ => {}
        }
        let is_shown = |name: &str| header.iter().any(|column| column.name == name);
        parameters.retain(|parameter| is_shown("params") && !is_shown(&parameter.name));
        let columns = &[header, &parameters].concat();
        let parse = |text: &String| {
            let (given, then) =
                text.split_once("->").map_or((None, text.as_str()), |(given, then)| (Some(given), then));
            let given = given.map(|given| Conditions::parse(given, columns)).transpose()?.unwrap_or_default();
            Ok(Rule { text: text.clone(), given, then: Conditions::parse(then, columns)? })
        };
        Ok(Some(Self {
            text: text.map_or(rules.join("; "), |text| text.trim_end_matches('.').to_owned()),
            rules: rules.iter().map(parse).collect::<Result<_>>().map_err(|error| error.at("expect"))?,
            header: header.into(),
            parameters,
        }))
    }

    pub fn check(&self, table: &Path, manifest: &Manifest) -> Result<Verdict> {
        // A column of the user's, or of a group's smallest row, does not mean what its name does here.
        let is_own = |column: &Column| !column.kept && !column.smallest;
        let position =
            |name: &str| self.header.iter().position(|column| column.name == name && is_own(column));
        let range_column = RANGE_COLUMNS.into_iter().find_map(position);
        let (unknown, params) = (position("unknown"), position("params"));
        let mut verdict = Verdict { claim: self.text.clone(), ..Verdict::default() };
        let (mut reader, mut row) = (TableReader::described_by(table, manifest)?, StringRecord::new());
        while reader.read(&mut row)? {
            // A row that ran out of time neither supports a claim nor contradicts it.
            let is_unfinished = match unknown {
                Some(index) => &row[index] != "0",
                None => self.header.iter().zip(&row).any(|(column, cell)| column.is_gap(cell)),
            };
            if manifest.unknown > 0 && is_unfinished {
                verdict.unknown += 1;
                continue;
            }
            if let Some(params) =
                params.filter(|_| !self.parameters.is_empty()).map(|index| row[index].to_owned())
            {
                row.extend(self.parameters.iter().map(|it| parameter(&params, &it.name).unwrap_or_default()));
            }
            let mut rules = self.rules.iter().filter(|rule| rule.given.hold(&row)).peekable();
            if rules.peek().is_none() {
                continue;
            }
            if let Some(rule) = rules.find(|rule| !rule.then.hold(&row)) {
                let cells = self.header.iter().zip(&row).filter(|(_, cell)| !cell.is_empty());
                let cells: Vec<_> = cells.map(|(column, cell)| format!("{}={cell}", column.name)).collect();
                verdict.counterexample =
                    Some(format!("expected {}, but found {}", rule.text, cells.join(", ")));
                break;
            }
            verdict.checked += 1;
            if let Some((index, Ok(value))) = range_column.map(|index| (index, row[index].parse::<u64>())) {
                let (_, low, high) =
                    verdict.range.get_or_insert_with(|| (self.header[index].name.clone(), value, value));
                (*low, *high) = (value.min(*low), value.max(*high));
            }
        }
        Ok(verdict)
    }
}

impl Verdict {
    pub fn is_contradicted(&self) -> bool {
        self.counterexample.is_some()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { claim, checked, unknown, .. } = self;
        match &self.counterexample {
            Some(row) => return write!(f, "CONTRADICTED: {claim}. Counterexample: {row}."),
            None if *checked == 0 => write!(f, "Not checked: {claim}. No solved row bears on it")?,
            None => write!(f, "Holds: {claim}. Rows checked: {checked}")?,
        }
        if let Some((name, low, high)) = &self.range {
            write!(f, ", {name} = {low}..{high}")?;
        }
        if *unknown > 0 {
            write!(f, "; left out as unknown: {unknown}")?;
        }
        write!(f, ".")
    }
}
