//! Catches the slips in an edge list that would otherwise pass for one more vertex, or one edge fewer.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use wintable_base::{Result, excerpt, refuse};

use super::body::{Body, is_ending};
use super::header::has_sibling;
use super::{SPACED, Style, adjacency};
use crate::graphs::ReadOptions;
use crate::graphs::builder::{is_missing, key, number};
use crate::graphs::matrix::{MatrixRow, is_total, weight};

const SEPARATORS: [char; 7] = [' ', '\t', ',', ';', '|', '-', ':'];
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const PROSE: [&str; 7] = ["graph", "edges", "vertices", "nodes", "rows", "exported", "generated"];

/// Refuses a list with a slip in it. If the user has said that it is an edge list, that is only a notice.
pub(super) fn check(body: &Body, options: &ReadOptions) -> Result<()> {
    let (document, survey) = (body.rows.document, Survey::of(body, options)?);
    let told = options.format.is_some();
    if let Some(list) = survey.list_in_a_cell().filter(|_| !told) {
        refuse!(
            "{} can be several neighbours (pass --input-format adjacency), or one name (pass --input-format edges)",
            excerpt(&list)
        );
    }
    match survey.first_slip() {
        Some(slip) if told => document.remark(slip),
        Some(slip) => refuse!("{slip}: mend or delete the line, or pass --input-format edges if it is right"),
        None if !told => check_last_line(&survey)?,
        None => {}
    }
    document.focus(None);
    if let Some((first, second)) = survey.look_alikes() {
        document.remark(format_args!(
            "{} and {} are taken for two vertices",
            excerpt(first),
            excerpt(second)
        ));
    }
    if let Some([u, v]) = survey.lone_hyphenated_pair() {
        let (line, edge) = (excerpt(&format!("{u},{v}")), excerpt(&format!("{u} -- {v}")));
        document.remark(format_args!("{line} is taken for two edges: if it is one, write {edge}"));
    }
    if !survey.has_edge && survey.numbers < survey.census.len() {
        document.remark("no line holds an edge, so each is taken for an isolated vertex");
    }
    Ok(())
}

struct Survey<'a> {
    body: &'a Body<'a>,
    census: FxHashMap<String, usize>,
    /// How many of the names are numbers.
    numbers: usize,
    has_edge: bool,
    /// Every vertex has a line of its own, as in an adjacency list.
    lists_vertices: bool,
    /// The names that stand as a first end, and as a second.
    firsts: FxHashSet<String>,
    seconds: FxHashSet<String>,
    /// With `--ends`, an empty second end is meant.
    allows_empty_ends: bool,
}

impl<'a> Survey<'a> {
    fn of(body: &'a Body<'a>, options: &ReadOptions) -> Result<Self> {
        let census = body.census()?;
        let ([mut firsts, mut seconds, mut lone], mut rows) = (<[FxHashSet<_>; 3]>::default(), 0);
        for row in body.iter() {
            let [first, second] = body.ends(&row);
            lone.extend(first.filter(|_| second.is_none()).map(key));
            firsts.extend(first.map(key));
            seconds.extend(second.map(key));
            rows += 1;
        }
        let has_edge = !seconds.is_empty();
        let lists_vertices =
            lone.len() == census.len() || (firsts.len() == census.len() && firsts.len() == rows);
        let numbers = census.keys().filter(|name| number(name).is_some()).count();
        let allows_empty_ends = !options.ends.is_empty();
        Ok(Self { body, census, numbers, has_edge, lists_vertices, firsts, seconds, allows_empty_ends })
    }

    /// A second end such as `Ada, Bob` whose parts are all first ends. Leaves the document pointing at it.
    fn list_in_a_cell(&self) -> Option<String> {
        let is_list = |cell: &&str| {
            let mut names = adjacency::members(cell).map(key);
            adjacency::members(cell).nth(1).is_some()
                && !self.firsts.contains(&key(cell))
                && names.all(|name| self.firsts.contains(&name))
        };
        let mut rows = self.body.iter().filter(|_| self.body.header.is_given());
        rows.find_map(|row| self.body.ends(&row)[1].filter(is_list).map(String::from))
    }

    /// Leaves the document pointing at it.
    fn first_slip(&self) -> Option<String> {
        let mut named = FxHashSet::default();
        for row in self.body.iter() {
            let [first, second] = self.body.ends(&row);
            let in_name = |cell| {
                Some(format!("{} {}", excerpt(cell), self.slip_in_name(cell, second.is_none(), &row)?))
            };
            let in_row =
                || Some(format!("{} {}", excerpt(row.source.trim()), self.slip_in_row(&row, &named)?));
            if let Some(slip) = first.into_iter().chain(second).find_map(in_name).or_else(in_row) {
                return Some(slip);
            }
            named.extend(first.into_iter().chain(second).map(key));
        }
        self.second_list()
    }

    /// Lists that were put below each other share edges, where the parts of one list do not.
    fn second_list(&self) -> Option<String> {
        let (document, mut previous) = (self.body.rows.document, None);
        let (mut above, mut block) = (FxHashSet::default(), FxHashSet::default());
        self.body.iter().find_map(|row| {
            let line = document.line_of(row.source);
            if previous.replace(line).is_some_and(|previous| line > previous + 1) {
                above.extend(std::mem::take(&mut block));
            }
            block.insert(row.source);
            (row.cells.len() > 1 && above.contains(row.source)).then(|| {
                format!(
                    "{} repeats an edge from above a gap, as if a second graph began",
                    excerpt(row.source)
                )
            })
        })
    }

    /// `named` are the vertices in the rows above.
    fn slip_in_row(&self, row: &MatrixRow, named: &FxHashSet<String>) -> Option<&'static str> {
        let (body, cells) = (self.body, &row.cells);
        let last_end = body.ends.into_iter().max()?;
        let has_words = || cells.iter().skip(last_end + 1).any(|cell| weight(cell).is_none());
        match body.ends(row) {
            [Some(_), None]
                if self.allows_empty_ends && self.has_edge && row.source.contains([',', ';', '\t', '|']) =>
            {
                None
            }
            [Some(_), None] if cells.len() > last_end + 1 => Some("lacks its second end"),
            [Some(_), None] if row.source.contains('{') => Some("has an edge's data, but only one end"),
            [Some(alone), None] if !self.lists_vertices && named.contains(&key(alone)) => {
                Some("looks cut off, since that vertex is named above")
            }
            [Some(alone), None] if !self.has_edge && self.census[&key(alone)] > 1 => {
                Some("lacks its second end, or stands twice")
            }
            [Some(u), Some(v)] if body.rows.style == Style::Linked && is_date(u, v) => {
                Some("looks like an edge that a spreadsheet has turned into a date")
            }
            _ if body.header.is_given() && cells.len() > body.header.cells.len() && has_words() => {
                Some("has more cells than the header, as if a name lacked its double quotes")
            }
            _ if !body.header.is_given()
                && !self.allows_empty_ends
                && body.rows.style == SPACED
                && cells.len() > 4 =>
            {
                Some("holds much more than one edge")
            }
            _ => None,
        }
    }

    fn slip_in_name(&self, cell: &str, is_alone: bool, row: &MatrixRow) -> Option<&'static str> {
        let name = Some(key(cell)).filter(|name| number(name).is_none())?;
        let parts = || name.split(SEPARATORS).filter(|part| !part.is_empty());
        let (several, is_bare) = (parts().nth(1).is_some(), !row.source.contains('"'));
        let has_separator = cell.contains([',', ';', '\t']) && !cell.starts_with('(');
        let holds_vertex = is_alone && parts().any(|part| self.census.contains_key(part));
        let splits =
            is_bare && (holds_vertex || has_separator && (is_alone || self.body.rows.style == SPACED));
        let is_pair = (name.contains(' ') || is_bare && name.contains('-'))
            && parts().all(|part| number(part).is_some());
        let is_rare = self.census.get(&name) == Some(&1);
        let is_stray = self.numbers >= 2 * (self.census.len() - self.numbers);
        let is_prose = || parts().any(|part| PROSE.contains(&part)) && !has_sibling(&name, &self.census);
        // Among codes of two letters, `NA` is a name.
        let is_namibia =
            cell == "NA" && self.numbers == 0 && self.firsts.contains("na") && self.seconds.contains("na");
        if cell.contains(|c: char| c.is_control() && !c.is_whitespace()) {
            Some("holds a control character, such as a terminal's colour code")
        } else if name.strip_suffix('.').is_some_and(|bare| self.census.contains_key(bare)) {
            Some("differs from another vertex only by its period")
        } else if several && (splits || is_pair) {
            Some("is not separated as the other lines are")
        } else if is_missing(cell) && !is_namibia {
            Some("looks like a missing value, where an isolated vertex has an empty cell")
        } else if is_stray && (is_rare || name == "graph") {
            Some("is no number, as the other vertices are (--header-lines passes over titles)")
        } else if is_alone && is_rare && (is_total(cell) || is_ending(cell) || several && is_prose()) {
            Some("looks like a caption, not an isolated vertex")
        } else if is_bare && (is_fragment(&name) || !self.has_edge && !name.chars().all(is_plain)) {
            Some("looks like no name, but like a piece of some other format")
        } else {
            None
        }
    }

    /// The halves of a list that is all of `n-0,n-1`, where no other line shows whether a hyphen joins or names.
    fn lone_hyphenated_pair(&self) -> Option<[&'a str; 2]> {
        let rows = self.body.rows;
        let first: Vec<_> = self.body.iter().take(3).collect();
        let [u, v] = &first[..] else { return None };
        let is_bare = |row: &MatrixRow| row.source.matches('-').count() == 1 && !row.source.contains(' ');
        let in_doubt = rows.style == Style::Linked
            && self.numbers < self.census.len()
            && rows.document.line_of(u.source) == rows.document.line_of(v.source)
            && is_bare(u)
            && is_bare(v);
        in_doubt.then(|| [u, v].map(|row| row.source.trim_matches('"')))
    }

    /// Two names that differ only in accents or punctuation, as `Nîmes` and `Nimes.` do.
    fn look_alikes(&self) -> Option<(&str, &str)> {
        let outline = |name: &str| name.nfd().filter(|c| c.is_alphanumeric()).collect::<String>();
        let words = self.census.keys().filter(|name| name.matches(char::is_alphabetic).count() > 2);
        let mut names: Vec<_> = words.map(|name| (outline(name), name.as_str())).collect();
        names.sort_unstable();
        names.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| (pair[0].1, pair[1].1))
    }
}

fn is_plain(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether a name has half of a pair of brackets, or ends as a key does.
fn is_fragment(name: &str) -> bool {
    let count = |c| name.matches(c).count();
    name.ends_with(':') || [('(', ')'), ('[', ']'), ('{', '}')].iter().any(|&(a, b)| count(a) != count(b))
}

/// Excel saves `1-2` as `01-Feb` or `Jan-02`.
fn is_date(u: &str, v: &str) -> bool {
    [(u, v), (v, u)].iter().any(|(day, month)| number(day).is_some() && MONTHS.contains(&&*key(month)))
}

/// A download that broke off ends without a newline, in a line that is shorter than all before it.
fn check_last_line(survey: &Survey) -> Result<()> {
    let rows = survey.body.rows;
    let widths = || {
        survey.body.iter().map(|row| (row.cells.len() + usize::from(row.source.contains('{')), row.source))
    };
    if rows.text.ends_with('\n') || rows.style == Style::Colon {
        return Ok(());
    }
    // Of several that are narrowest, this is the first.
    let Some((width, source)) = widths().min_by_key(|&(width, _)| width) else { return Ok(()) };
    let is_last = rows.document.offset(source) + source.len() == rows.document.text().len();
    // One name is a whole line too, if it is that of an isolated vertex.
    let name = key(source.trim_matches(|c| SEPARATORS.contains(&c) || c == '"'));
    let is_isolated = width == 1 && survey.census.get(&name).is_none_or(|&count| count == 1);
    if is_last && widths().nth(1).is_some() && !is_isolated {
        rows.document.point(source);
        refuse!("the last line, {}, looks cut off: end it with a newline if it is whole", excerpt(source));
    }
    Ok(())
}
