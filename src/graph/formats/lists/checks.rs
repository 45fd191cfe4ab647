//! Catches the slips in a list that would otherwise pass for one more vertex.

use super::preamble::{Body, key};
use super::rows::Style;
use crate::error::{Result, refuse};
use crate::graph::formats::builder::number;
use crate::text::excerpt;

const SEPARATORS: [char; 7] = [' ', '\t', ',', ';', '|', '-', ':'];
const MISSING: [&str; 6] = ["na", "n/a", "#n/a", "nan", "none", "null"];
const ADVICE: &str = "mend the line, or pass --input-format edges if it is right";

pub(super) fn check_edges(body: &Body) -> Result<()> {
    let census = body.census()?;
    let numbers = census.keys().filter(|name| number(name).is_some()).count();
    let mostly_numbers = numbers >= 2 * (census.len() - numbers);
    let (mut widths, mut last) = (None, None);
    for row in body.iter() {
        let row = row?;
        for cell in body.columns.ends().iter().filter_map(|&column| row.cells.get(column)) {
            let (name, shown) = (key(cell), excerpt(cell));
            if name.is_empty() || number(&name).is_some() {
                continue;
            }
            let parts = || name.split(SEPARATORS).filter(|part| !part.is_empty());
            let several = row.cells.len() == 1 && parts().nth(1).is_some();
            let spaced_numbers = name.contains(' ') && parts().all(|part| number(part).is_some());
            if spaced_numbers || (several && parts().any(|part| census.contains_key(part))) {
                refuse!("{shown} is not separated as the other lines are: {ADVICE}");
            } else if MISSING.contains(&&*name) {
                refuse!("{shown} looks like a missing value: {ADVICE}");
            } else if name.starts_with(['#', '%']) && !row.source.contains('"') {
                refuse!("a line that starts with {shown} would be a comment: put such names in quotes");
            } else if mostly_numbers && census[&name] == 1 {
                refuse!(
                    "{shown} is no number, as the other vertices are: {ADVICE}; --header-lines passes over titles"
                );
            }
        }
        if let Some((_, width)) = last.replace((row.source, row.cells.len())) {
            widths = Some(widths.map_or(width, |narrowest: usize| narrowest.min(width)));
        }
    }
    check_last_line(body, last.zip(widths))
}

/// A download that broke off ends without a newline, in a line that is shorter than all before it.
fn check_last_line(body: &Body, last: Option<((&str, usize), usize)>) -> Result<()> {
    let Some(((source, width), narrowest)) = last else { return Ok(()) };
    let document = body.rows.document;
    let is_open = document.offset(source) + source.len() == document.text().len();
    if !is_open || width >= narrowest || body.rows.style == Style::Colon {
        return Ok(());
    }
    // One name is a whole line too, if it is that of an isolated vertex.
    let name = key(source.trim_matches(|c| SEPARATORS.contains(&c) || c == '"'));
    let census = body.census()?;
    if width > 1 || census.get(&name).is_some_and(|&count| count > 1) {
        document.point(source);
        refuse!("the last line, {}, looks cut off: end it with a newline if it is whole", excerpt(source));
    }
    Ok(())
}
