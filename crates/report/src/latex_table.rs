//! A table as LaTeX. It is never scaled: a wide one gets smaller type, then cells of several lines, and at
//! last is split between its columns.

use std::collections::BTreeSet;

use wintable_base::latex::{definitions, escape};

use super::document::TextTable;

/// The text of a LaTeX article is 345 pt wide. All widths are in points.
const LINE: f64 = 345.0;
/// The em of `\normalsize` and of `\footnotesize`, each with the gap between columns that goes with it.
const NORMAL: (f64, f64) = (10.0, 12.0);
const SMALL: (f64, f64) = (8.5, 6.0);
/// A wider word may be broken, so that the other columns keep some room.
const WIDEST_WORD: f64 = 150.0;
/// A column of running text is no narrower than this.
const NARROWEST_TEXT: f64 = 90.0;
/// Above this many lines, a table must be able to break across pages.
const LINES_ON_A_PAGE: usize = 38;
/// LaTeX breaks no row across pages, so a taller one becomes several.
const LINES_IN_A_ROW: usize = 20;

#[derive(Clone, Copy)]
struct Column {
    index: usize,
    /// With every cell on one line.
    natural: f64,
    /// As it is set, which is at first the least that will do.
    width: f64,
}

impl Column {
    fn of(table: &TextTable, index: usize) -> Self {
        let cells = || table.rows.iter().map(|row| row[index].as_str());
        let all = || cells().chain([table.header[index].as_str()]);
        let (natural, word) = (widest(all()), widest(all().flat_map(|cell| cell.split(' '))));
        Self { index, natural, width: word.min(WIDEST_WORD).max(widest(cells()).min(NARROWEST_TEXT)) }
    }

    fn wraps(&self) -> bool {
        self.width < self.natural
    }
}

pub(super) fn latex(table: &TextTable) -> String {
    let columns: Vec<_> = (0..table.header.len()).map(|index| Column::of(table, index)).collect();
    let is_wide =
        columns.iter().map(|column| column.natural * NORMAL.0 / SMALL.0 + NORMAL.1).sum::<f64>() > LINE;
    let parts = split(table, &columns).into_iter().enumerate();
    let text: String = parts.map(|(number, part)| set(table, &widened(part), is_wide, number == 0)).collect();
    let longtable = if text.contains("\\begin{longtable}") { ",longtable" } else { "" };
    format!("% Needs \\usepackage{{booktabs{longtable}}}\n{}{text}", definitions(&text))
}

/// The columns of each part of the table. The first few, which tell the rows apart, are in all parts.
fn split(table: &TextTable, columns: &[Column]) -> Vec<Vec<Column>> {
    let tells_apart = |count: usize| {
        table.rows.iter().map(|row| &row[..count]).collect::<BTreeSet<_>>().len() == table.rows.len()
    };
    let may_repeat = |&count: &usize| total(&columns[..count]) + WIDEST_WORD + SMALL.1 <= LINE;
    let counts = || (1..columns.len()).take_while(may_repeat);
    let keys = counts().find(|&count| tells_apart(count)).or(counts().last()).unwrap_or(0);
    let (mut parts, mut part) = (Vec::new(), columns[..keys].to_vec());
    for &column in &columns[keys..] {
        if total(&part) + total(&[column]) > LINE {
            parts.push(std::mem::replace(&mut part, columns[..keys].to_vec()));
        }
        part.push(column);
    }
    parts.push(part);
    parts
}

fn total(columns: &[Column]) -> f64 {
    columns.iter().map(|column| column.width + SMALL.1).sum()
}

/// Shares out the rest of the line, first to the columns that lack least.
fn widened(mut columns: Vec<Column>) -> Vec<Column> {
    let mut spare = LINE - total(&columns);
    let mut wrapped: Vec<_> = columns.iter_mut().filter(|column| column.wraps()).collect();
    wrapped.sort_by(|a, b| (a.natural - a.width).total_cmp(&(b.natural - b.width)));
    for (left, column) in (1..=wrapped.len()).rev().zip(wrapped) {
        let width = column.natural.min(column.width + spare / left as f64);
        spare -= width - std::mem::replace(&mut column.width, width);
    }
    columns
}

fn set(table: &TextTable, columns: &[Column], is_wide: bool, is_first: bool) -> String {
    let kind = |column: &Column| match (column.wraps(), table.numeric[column.index]) {
        (true, _) => format!("p{{{:.3}\\linewidth}}", (column.width / LINE * 1000.0).floor() / 1000.0),
        (false, true) => "r".to_owned(),
        (false, false) => "l".to_owned(),
    };
    let kinds: String = columns.iter().map(kind).collect();
    let words = lines(&table.caption, WIDEST_WORD).concat();
    let caption = match is_first {
        true => format!("\\caption{{{words}}}\\label{{tab:{}}}", table.name),
        false => format!("\\caption{{{words} (further columns)}}"),
    };
    let head = format!("\\toprule\n{}\\midrule\n", row(table, columns, &table.header).0);
    let (rows, heights): (String, Vec<_>) = table.rows.iter().map(|cells| row(table, columns, cells)).unzip();
    // Without the penalty, `--by` and names of files would break at their hyphens.
    let size =
        if is_wide { "\\footnotesize\\setlength{\\tabcolsep}{3pt}\\exhyphenpenalty=10000\n" } else { "" };
    if heights.iter().sum::<usize>() > LINES_ON_A_PAGE {
        return format!(
            "{{{size}\\begin{{longtable}}{{{kinds}}}\n{caption} \\\\\n{head}\\endfirsthead\n{head}\\endhead\n\
             \\bottomrule\n\\endfoot\n{rows}\\end{{longtable}}\n}}\n"
        );
    }
    format!(
        "\\begin{{table}}[htbp]\n\\centering\n{caption}\\medskip\n{size}\\begin{{tabular}}{{{kinds}}}\n\
         {head}{rows}\\bottomrule\n\\end{{tabular}}\n\\end{{table}}\n"
    )
}

/// A row, and the most lines that it takes.
fn row(table: &TextTable, columns: &[Column], cells: &[String]) -> (String, usize) {
    let room = |column: &Column| if column.wraps() { column.width } else { f64::INFINITY };
    let cells: Vec<_> = columns.iter().map(|column| lines(&cells[column.index], room(column))).collect();
    let height = cells.iter().map(Vec::len).max().unwrap_or(1);
    // `\raggedright` gives `\\` another meaning.
    let end = if columns.last().is_some_and(Column::wraps) { " \\tabularnewline\n" } else { " \\\\\n" };
    let piece = |number: usize| {
        let cell = |(column, lines): (&Column, &Vec<String>)| {
            let text = lines.chunks(LINES_IN_A_ROW).nth(number).unwrap_or_default().concat();
            match (column.wraps(), table.numeric[column.index]) {
                (false, _) => text,
                (true, false) => format!("\\raggedright {text}"),
                (true, true) => format!("\\raggedleft {text}"),
            }
        };
        columns.iter().zip(&cells).map(cell).collect::<Vec<_>>().join(" & ") + end
    };
    ((0..height.div_ceil(LINES_IN_A_ROW)).map(piece).collect(), height)
}

/// The escaped text, cut about where LaTeX will end its lines. Only a word that is wider than the `room` may
/// break, and if possible after a punctuation mark.
fn lines(text: &str, room: f64) -> Vec<String> {
    let fits = |piece: &str| width(piece.trim_end()) <= room;
    let parts = text.split_inclusive(' ').flat_map(|word| {
        let is_whole = fits(word);
        word.split_inclusive(move |c| !is_whole && ",;/_-".contains(c))
    });
    let pieces = parts.flat_map(|part| {
        let is_whole = fits(part);
        part.split_inclusive(move |_| !is_whole)
    });
    let (mut lines, mut line, mut used, mut is_in_a_word) = (Vec::new(), String::new(), 0.0, false);
    for piece in pieces {
        if is_in_a_word && piece != " " {
            line += "\\allowbreak{}";
        }
        if used + width(piece.trim_end()) > room {
            lines.push(std::mem::take(&mut line));
            used = 0.0;
        }
        line += &escape(piece);
        (used, is_in_a_word) = (used + width(piece), !piece.ends_with(' '));
    }
    lines.push(line);
    lines
}

fn widest<'a>(texts: impl Iterator<Item = &'a str>) -> f64 {
    texts.map(width).fold(0.0, f64::max)
}

/// At least the width of the text in Computer Modern at `\footnotesize`.
fn width(text: &str) -> f64 {
    let ems = |c: char| match c {
        'i' | 'l' | '.' | ',' | ':' | ';' | '[' | ']' => 0.28,
        'f' | 'j' | 'r' | 's' | 't' | 'I' | '(' | ')' | '-' | '_' | ' ' => 0.4,
        '0'..='9' | 'a' | 'c' | 'e' | 'g' | 'o' | 'z' | '/' | '–' | '“' | '”' | '\'' => 0.5,
        'M' | 'W' => 1.03,
        'b'..='y' if c != 'm' && c != 'w' => 0.56,
        _ if c.is_ascii() => 0.84,
        _ if definitions(&escape(&c.to_string())).is_empty() => 1.03,
        // It may be set as its code point.
        _ => 5.5,
    };
    SMALL.0 * text.chars().map(ems).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_stay_text() {
        let rows = vec![vec!["a|b_\\input{x} 図".into(), "12.5%".into()]];
        let text = latex(&TextTable::new("t", "“Wins” & losses", &["Name", "Share"], rows));
        assert!(
            text.contains(r"a\textbar{}b\_\textbackslash{}input\{x\} \wintablechar{図}{56F3} & 12.5\% \\")
        );
        assert!(text.contains(r"\caption{{``}Wins{''} \& losses}") && text.contains("{lr}\n\\toprule"));
    }

    #[test]
    fn a_table_of_many_columns_is_split_and_each_part_names_its_rows() {
        let header: Vec<_> = (0..30).map(|column| format!("c{column}")).collect();
        let cells = |row: usize| (0..30).map(|column| (1000 * row + column).to_string()).collect();
        let text = latex(&TextTable::new("t", "Wide", &header, vec![cells(1), cells(2)]));
        assert_eq!(
            ["\\begin{tabular}", "\n2000 & ", "\\label"].map(|part| text.matches(part).count()),
            [3, 3, 1]
        );
        assert!((2001..2030).all(|cell| text.matches(&format!("& {cell} ")).count() == 1));
    }
}
