//! A study's claim, as the manifest of its table records it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wintable_base::{Result, refuse};

use crate::{Column, Conditions};

/// A claim in words, and what every row must show for it to stand.
///
/// It holds no verdict. That is found from the rows whenever it is wanted, and so cannot be out of date.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    pub text: String,
    pub expect: Vec<String>,
    /// The numbers in the cell `params`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parameters: Vec<Column>,
    /// For a column, the words that are its values although a column has that name, such as `P1` beside `p1`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub words: BTreeMap<String, Vec<String>>,
}

/// `given -> then`, or `then` alone for every row.
pub struct Rule {
    pub text: String,
    pub given: Conditions,
    pub then: Conditions,
}

impl Claim {
    /// `None` if there is nothing to check. Fails if a rule makes no sense for a table with this `header`.
    pub fn new(
        text: Option<&str>,
        expect: &[String],
        header: &[Column],
        parameters: Vec<Column>,
    ) -> Result<Option<Self>> {
        match (text, expect) {
            (None, []) => return Ok(None),
            (Some(_), []) => refuse!("a claim needs what its rows must show, as in expect = \"winner=P2\""),
            _ => {}
        }
        let text = text.map_or(expect.join("; "), str::to_owned);
        let mut claim = Self { text, expect: expect.into(), parameters, words: BTreeMap::new() };
        let columns = claim.columns(header);
        let is_a_name = |word: &&str| crate::find_column(&columns, word).is_ok();
        for column in header {
            let own = column.choices.iter().copied().chain(column.words.iter().map(String::as_str));
            let words: Vec<_> = own.filter(is_a_name).map(str::to_owned).collect();
            if !words.is_empty() {
                claim.words.insert(column.name.clone(), words);
            }
        }
        claim.rules(header).map_err(|error| error.at("expect"))?;
        Ok(Some(claim))
    }

    /// What the rules read: the table's columns, and then the parameters that it has only within `params`.
    pub fn columns(&self, header: &[Column]) -> Vec<Column> {
        let is_shown = |name: &str| header.iter().any(|column| column.name == name);
        let hidden = self.parameters.iter().filter(|column| is_shown("params") && !is_shown(&column.name));
        // A manifest has neither the choices nor the words of a column.
        let restore = |column: &Column| {
            let mut column = column.clone();
            if column.choices.is_empty() {
                column.choices = Column::new("", column.kind, "").choices;
            }
            column.words.extend(self.words.get(&column.name).into_iter().flatten().cloned());
            column
        };
        header.iter().chain(hidden).map(restore).collect()
    }

    /// The rules, for rows with the cells of [`Claim::columns`].
    pub fn rules(&self, header: &[Column]) -> Result<Vec<Rule>> {
        let columns = &self.columns(header);
        let parse = |text: &String| {
            let (given, then) =
                text.split_once("->").map_or((None, text.as_str()), |(given, then)| (Some(given), then));
            let given = given.map(|given| Conditions::parse(given, columns)).transpose()?.unwrap_or_default();
            Ok(Rule { text: text.clone(), given, then: Conditions::parse(then, columns)? })
        };
        self.expect.iter().map(parse).collect()
    }
}
