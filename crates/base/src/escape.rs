//! Keeps a user's names mere text in each language that we write.

/// A spreadsheet takes a cell that starts with one of these for a formula.
pub const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// The character, or a stand-in if it would steer a terminal or break a line.
pub fn printable(c: char) -> char {
    if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { char::REPLACEMENT_CHARACTER } else { c }
}

/// A piece of input, quoted for a message: short, and harmless to a terminal.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let plain = |c: char| if c.is_ascii_whitespace() { ' ' } else { printable(c) };
    let shown: String = text.chars().take(LENGTH).map(plain).collect();
    let more = if text.chars().nth(LENGTH).is_some() { "..." } else { "" };
    format!("'{shown}{more}'")
}

fn escape(text: &str, special: impl Fn(char) -> Option<&'static str>) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match special(c) {
            Some(replacement) => escaped.push_str(replacement),
            None if c.is_control() && c.is_whitespace() => escaped.push(' '),
            None => escaped.push(printable(c)),
        }
    }
    escaped
}

/// For the content or a quoted attribute of XML, SVG or HTML.
pub fn xml(text: &str) -> String {
    escape(text, |c| match c {
        '&' => Some("&amp;"),
        '<' => Some("&lt;"),
        '>' => Some("&gt;"),
        '"' => Some("&quot;"),
        '\'' => Some("&#39;"),
        _ => None,
    })
}

/// For the inside of a double-quoted DOT string.
pub fn dot(text: &str) -> String {
    escape(text, |c| match c {
        '"' => Some("\\\""),
        '\\' => Some("\\\\"),
        _ => None,
    })
}

/// Names for one CSV cell, separated by spaces.
///
/// A name that holds a space or a quote, or that a spreadsheet would take for the start of a
/// formula, stands in single quotes as it would in a shell, so Python's `shlex.split` undoes this.
pub fn list_cell<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let mut cell = String::new();
    for name in names {
        let name = name.as_ref();
        if !cell.is_empty() {
            cell.push(' ');
        }
        // A spreadsheet that splits at semicolons would start a cell in the middle of a name.
        let mut pieces = name.split([';', ',']);
        let formula = pieces.any(|piece| piece.starts_with(FORMULA_SIGNS));
        let special = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\'' | '"' | '\\');
        if formula || name.is_empty() || name.contains(special) {
            let quoted = escape(name, |c| match c {
                '\'' => Some("'\\''"),
                ';' => Some(";''"),
                _ => None,
            });
            cell.extend(["'", &quoted, "'"]);
        } else {
            cell.push_str(name);
        }
    }
    cell
}

/// The cell as it is, unless a spreadsheet would run it or a terminal obey it.
pub fn text_cell(cell: &str) -> String {
    if is_formula(cell) { list_cell([cell.trim_start()]) } else { one_line(cell) }
}

/// Like [`text_cell`], but [`original_text`] undoes its quotes. So text that only looks quoted gets some too.
pub fn kept_cell(text: &str) -> String {
    let text = one_line(text);
    if needs_quotes(&text) { list_cell([text]) } else { text }
}

/// The text within a cell, if [`kept_cell`] has quoted it.
pub fn original_text(cell: &str) -> Option<String> {
    let text = cell.strip_prefix('\'')?.strip_suffix('\'')?.replace(";''", ";").replace(r"'\''", "'");
    (list_cell([&text]) == cell && needs_quotes(&text)).then_some(text)
}

fn needs_quotes(text: &str) -> bool {
    is_formula(text) || original_text(text).is_some()
}

fn one_line(text: &str) -> String {
    text.chars().map(|c| if c.is_ascii_whitespace() { ' ' } else { printable(c) }).collect()
}

/// Labels are often negative numbers or lists of them, which name no function and no cell.
fn is_formula(cell: &str) -> bool {
    let is_harmless = |piece: &str| {
        let piece = piece.trim_start();
        let is_numeric = |word: &str| {
            word.parse::<f64>().is_ok() || word.chars().all(|c| c.is_ascii_digit() || "-/*]".contains(c))
        };
        !piece.starts_with(FORMULA_SIGNS) || piece.split(' ').all(is_numeric)
    };
    // A spreadsheet that splits at semicolons would start a cell in the middle of ours.
    !cell.split(';').all(|piece| is_harmless(&piece.replace(',', " ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_name_stays_text() {
        assert_eq!(xml("<a href='x'>&\"\u{1}"), "&lt;a href=&#39;x&#39;&gt;&amp;&quot;\u{fffd}");
        assert_eq!(dot("a\\\"\n];"), "a\\\\\\\" ];");
    }

    #[test]
    fn a_list_is_unambiguous_and_no_formula() {
        assert_eq!(list_cell(["0", "Nîmes", "Aix-en-Provence"]), "0 Nîmes Aix-en-Provence");
        assert_eq!(list_cell(["Le Havre", "L'Aigle"]), r"'Le Havre' 'L'\''Aigle'");
        assert_eq!(list_cell(["=1+1", "@a", "-1", "+b", "a;=b"]), "'=1+1' '@a' '-1' '+b' 'a;''=b'");
    }

    #[test]
    fn labels_stay_as_they_are_and_formulas_become_text() {
        for cell in
            ["", "-", "-18", "+1", "-1.5e-3", "-0,5", "-1/2* 0 -3", "Le Havre", "L'Aigle", "[0, -1]", "a=b"]
        {
            assert_eq!(text_cell(cell), cell);
        }
        for (cell, text) in [
            ("=1+1", "'=1+1'"),
            (" @SUM(A1)", "'@SUM(A1)'"),
            ("-E1", "'-E1'"),
            ("-2+cmd", "'-2+cmd'"),
            ("a;=b", "'a;''=b'"),
            ("a\tb\u{1b}\0", "a b\u{fffd}\u{fffd}"),
        ] {
            assert_eq!(text_cell(cell), text);
        }
    }

    #[test]
    fn every_kept_text_comes_back_from_its_cell() {
        let mut texts = vec![String::new()];
        for _ in 0..6 {
            texts =
                texts.iter().flat_map(|text| r"'=;\ x".chars().map(move |c| format!("{text}{c}"))).collect();
            for text in texts.iter().flat_map(|text| [text.clone(), kept_cell(text)]) {
                let cell = kept_cell(&text);
                assert!(!is_formula(&cell), "{cell}");
                assert_eq!(original_text(&cell).unwrap_or(cell), text);
            }
        }
        assert_eq!(["=x", "'x y'", "'=x'"].map(kept_cell), ["'=x'", "'x y'", r"''\''=x'\'''"]);
    }
}
