//! Fills the templates of the page and of the index.

use std::collections::BTreeMap;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use wintable_base::escape::printable;
use wintable_base::{Error, Result};

use super::document::Section;
use super::downloads::{Downloads, csv};
use super::latex_table::latex;
use super::paste::{escape_markdown, markdown};
use super::prose::grouped;
use super::source::{ProofFile, TableFile};

/// The page holds figures up to this size in all, and links to the rest.
const FIGURE_BYTES: usize = 1_500_000;
/// The same for the numbers of the figures, and the tables as Markdown and LaTeX.
const DOWNLOAD_BYTES: usize = 1_000_000;
/// So many of each game fit the first screen of a laptop.
const MAIN_ANSWERS: [(&str, usize); 2] = [("Col", 6), ("Connect 4", 3)];
/// The page shows this many rows of a table; its Markdown and LaTeX files have them all.
const TABLE_ROWS: usize = 100;

const TEMPLATES: [(&str, &str); 7] = [
    ("page.html", include_str!("templates/page.html")),
    ("blocks.html", include_str!("templates/blocks.html")),
    ("style.css", include_str!("templates/style.css")),
    ("explorer.js", include_str!("templates/explorer.js")),
    ("counterexamples.js", include_str!("templates/counterexamples.js")),
    ("page.js", include_str!("templates/page.js")),
    ("index.md", include_str!("templates/index.md")),
];

fn render(name: &str, values: Value) -> Result<String> {
    let render = || {
        let mut environment = Environment::new();
        let mut syntax = SyntaxConfig::builder();
        environment
            .set_syntax(syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build()?);
        // The built-in filters are a third of the time that minijinja takes to compile.
        environment.add_filter("length", |list: Value| list.len());
        for (name, text) in TEMPLATES {
            environment.add_template(name, text)?;
        }
        environment.get_template(name)?.render(values)
    };
    render().map_err(|cause| Error::failure(format!("cannot fill the template {name}: {cause}")))
}

pub(super) fn html(sections: &[Section], sources: &[TableFile], proofs: &[ProofFile]) -> Result<String> {
    let figures = || sections.iter().flat_map(Section::figures);
    let mut bytes = 0;
    let linked = figures().filter(|figure| {
        let fits = bytes + figure.svg.len() <= FIGURE_BYTES;
        bytes += if fits { figure.svg.len() } else { 0 };
        !fits
    });
    let linked: Vec<_> = linked.map(|figure| &figure.name).collect();

    let (mut downloads, mut files) = (Downloads { spare_bytes: DOWNLOAD_BYTES }, BTreeMap::new());
    for figure in figures() {
        files.insert(format!("{}.csv", figure.name), downloads.url("text/csv", &csv(&figure.numbers)));
    }
    for table in sections.iter().flat_map(Section::tables) {
        files.insert(format!("{}.md", table.name), downloads.url("text/markdown", &markdown(table)));
        files.insert(format!("{}.tex", table.name), downloads.url("application/x-tex", &latex(table)));
    }
    let commands = sources.iter().map(|source| (&source.name, source.command_line()));
    let commands: BTreeMap<_, _> =
        commands.chain(proofs.iter().map(|proof| (&proof.name, Some(proof.command_line())))).collect();
    let games: Vec<_> =
        MAIN_ANSWERS.into_iter().filter_map(|(game, most)| answers(sections, game, most)).collect();
    let values = context! {
        games,
        sections => Serde(sections),
        linked => Serde(linked),
        files => Serde(files),
        commands => Serde(commands),
        table_rows => TABLE_ROWS,
        version => env!("CARGO_PKG_VERSION"),
    };
    render("page.html", values)
}

/// The findings on one game, if there are any: at `most` so many main ones, and the others.
fn answers(sections: &[Section], game: &str, most: usize) -> Option<Value> {
    let (mut main, mut others) = (Vec::new(), Vec::new());
    for section in sections.iter().filter(|section| section.part == game) {
        for (rank, placed) in section.findings.iter().enumerate() {
            let is_main = rank < section.most_main && main.len() < most;
            if is_main { &mut main } else { &mut others }.push(placed);
        }
    }
    (!main.is_empty()).then(|| context! { name => game, main => Serde(main), others => Serde(others) })
}

/// The list of tables, by subfolder. `has_readme` tells whether a subfolder has a README.md of the user's.
pub(super) fn index(
    sources: &[TableFile],
    proofs: &[ProofFile],
    has_readme: impl Fn(&str) -> bool,
) -> Result<String> {
    let entry = |source: &TableFile| {
        let command = source.command_line().map(|line| line.chars().map(printable).collect::<String>());
        context! {
            name => escape_markdown(source.place().1),
            link => link(&source.name),
            rows => grouped(source.rows),
            description => source.kind.description(),
            command => command.map(|line| code_span(&line)),
        }
    };
    let folders = sources.chunk_by(|a, b| a.place().0 == b.place().0).map(|tables| {
        let folder = tables[0].place().0;
        context! {
            name => escape_markdown(folder),
            readme => (!folder.is_empty() && has_readme(folder)).then(|| link(folder) + "/README.md"),
            tables => tables.iter().map(entry).collect::<Value>(),
        }
    });
    let proofs = proofs.iter().map(|proof| {
        let command = code_span(&proof.command_line().chars().map(printable).collect::<String>());
        context! { name => escape_markdown(&proof.name), link => link(&proof.name), command }
    });
    render(
        "index.md",
        context! { folders => folders.collect::<Value>(), proofs => proofs.collect::<Value>() },
    )
}

/// Code in a cell of a Markdown table. graph6 may hold both bars and backticks.
fn code_span(text: &str) -> String {
    let text = text.replace('|', "\\|");
    match text.split(|c| c != '`').map(str::len).max() {
        None | Some(0) => format!("`{text}`"),
        Some(run) => format!("{0} {text} {0}", "`".repeat(run + 1)),
    }
}

/// A file's name as a relative URL.
fn link(name: &str) -> String {
    const SPECIAL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/');
    utf8_percent_encode(name, SPECIAL).to_string()
}
