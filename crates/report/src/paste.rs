//! Tables as Markdown, ready to paste.

use wintable_base::escape;

use super::document::TextTable;

/// Text that Markdown shows as it is.
pub(super) fn escape_markdown(text: &str) -> String {
    let escaped =
        |c: char| "\\`*_[]<>|&~$".contains(c).then_some('\\').into_iter().chain([escape::printable(c)]);
    text.chars().flat_map(escaped).collect()
}

pub(super) fn markdown(table: &TextTable) -> String {
    let line = |cells: &[String]| {
        let cells: Vec<_> = cells.iter().map(|cell| escape_markdown(cell)).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let rule: String = table.numeric.iter().map(|&numeric| if numeric { "--:|" } else { "---|" }).collect();
    let body: String = table.rows.iter().map(|row| line(row)).collect();
    format!("{}\n\n{}|{rule}\n{body}", escape_markdown(&table.caption), line(&table.header))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_stay_text() {
        let rows = vec![vec!["a|b_\\input{x} 図".into(), "12.5%".into()]];
        let table = TextTable::new("t", "Wins & losses", &["Name", "Share"], rows);
        assert!(markdown(&table).ends_with("|---|--:|\n| a\\|b\\_\\\\input{x} 図 | 12.5% |\n"));
    }
}
