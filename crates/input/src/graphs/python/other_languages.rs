//! The matrices of MATLAB and R, which are lists of lists in all but their syntax.

/// The text with each such matrix spelt as Python would, on the same lines. `None` if it has none.
pub(super) fn as_python(text: &str) -> Option<String> {
    from_r(text).or_else(|| from_matlab(text))
}

/// R prints `[,1] [,2]` above the columns, and `[1,]` before each row.
fn from_r(text: &str) -> Option<String> {
    let (above, rows) = text.split_once("[,1]").filter(|(above, _)| above.trim().is_empty())?;
    let row = |line: &str| line.split_once(",]").map_or(line.to_owned(), |(_, cells)| format!("[{cells}]"));
    Some(rows.lines().skip(1).fold(above.to_owned(), |spelt, line| spelt + "\n" + &row(line)))
}

/// `[0 1; 1 0]`, where a line break also ends a row, unless `...` stands before it.
fn from_matlab(text: &str) -> Option<String> {
    let (mut spelt, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('[') {
        let (inside, after) = after.split_once(']')?;
        let has_rows = inside.contains(';') || inside.trim().contains('\n');
        if !has_rows || before.contains('{') || inside.contains(['[', '(', '{', '"', '\'']) {
            return None;
        }
        spelt.extend([before, "["]);
        let mut is_open = false;
        for line in inside.split_inclusive('\n') {
            let code = line.split(['%', '#']).next().unwrap_or_default();
            let (code, goes_on) = code.split_once("...").map_or((code, false), |(code, _)| (code, true));
            let mut rows = code.split(';').map(str::trim).peekable();
            while let Some(row) = rows.next() {
                if !row.is_empty() {
                    spelt.extend([if is_open { " " } else { "[" }, row]);
                    is_open = true;
                }
                if is_open && (rows.peek().is_some() || !goes_on) {
                    spelt.push(']');
                    is_open = false;
                }
            }
            spelt.extend(line.ends_with('\n').then_some('\n'));
        }
        spelt.push(']');
        rest = after;
    }
    (!spelt.is_empty()).then(|| spelt + rest)
}
