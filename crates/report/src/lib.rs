//! From a folder of finished tables to a page, figures and a documented data set. Only the positions of a
//! counterexample are solved here.
//!
//! `source` finds the tables, `facts` reads them, `sections` words what they show as a `document`,
//! and `folder` writes it.

mod document;
mod downloads;
mod facts;
mod figures;
mod finding;
mod folder;
mod judgement;
mod latex_table;
mod level;
mod origin;
mod package;
mod page;
mod paste;
mod period;
mod prose;
mod recipe;
mod sections;
mod source;
mod spelling;
mod table_kind;
mod vertex_names;

use std::path::Path;

use document::{Block, Section};
use facts::Facts;
use folder::Folder;
pub use judgement::Judgement;
pub use vertex_names::VertexNames;
use wintable_base::escape::printable;
use wintable_base::{Notices, Result, refuse};
use wintable_connect4::solver::Book;
use wintable_store::Normaliser;

/// The name of the page within its folder.
const PAGE: &str = "report.html";

/// Writes the report on the tables in `dir` beside them, and returns its main findings.
///
/// The explorer takes from the `book` what the tables lack.
pub fn write(dir: &Path, book: &Book, normalise: Normaliser, notices: &Notices) -> Result<Vec<String>> {
    let (sources, proofs) = source::find(dir, notices)?;
    let sources = spelling::unify(sources, normalise);
    if sources.is_empty() && proofs.is_empty() {
        refuse!(
            "{} holds no table of wintable (.csv, .csv.gz or .parquet): `wintable run` writes some",
            dir.display()
        );
    }
    write_on(&sources, &proofs, dir, book, notices).map(|sections| headlines(&sections))
}

/// Like [`write`], but returns the findings of the tables named in `own` alone: the folder may hold
/// others that the study did not solve. It may also have no table to report on. The study tells its
/// theorems and verdicts itself, so they are not among these findings.
pub fn write_for_study(
    dir: &Path,
    own: &[&str],
    book: &Book,
    normalise: Normaliser,
    notices: &Notices,
) -> Result<Vec<String>> {
    let (sources, proofs) = source::find(dir, notices)?;
    let mut sources = spelling::unify(sources, normalise);
    if sources.is_empty() && proofs.is_empty() {
        return Ok(Vec::new());
    }
    let (mut sections, count) = (write_on(&sources, &proofs, dir, book, notices)?, sources.len());
    sources.retain(|source| own.contains(&source.name.as_str()));
    if sources.len() < count {
        sections = sections::all(&Facts::read(&sources)?, &sources, &proofs, None)?;
    }
    sections.retain(|section| section.id != sections::THEOREMS);
    sections.retain(|section| !section.blocks.iter().any(|block| matches!(block, Block::Stated(_))));
    Ok(headlines(&sections))
}

fn write_on(
    sources: &[source::TableFile],
    proofs: &[source::ProofFile],
    dir: &Path,
    book: &Book,
    notices: &Notices,
) -> Result<Vec<Section>> {
    let sections = sections::all(&Facts::read(sources)?, sources, proofs, Some(book))?;

    let mut folder = Folder::new(dir, notices);
    folder.require_free(PAGE)?;
    for figure in sections.iter().flat_map(|section| section.figures()) {
        folder.put(&format!("figures/{}.svg", figure.name), &figure.svg)?;
    }
    for table in sections.iter().flat_map(|section| section.tables()) {
        folder.put(&format!("tables/{}.md", table.name), &paste::markdown(table))?;
        folder.put(&format!("tables/{}.tex", table.name), &latex_table::latex(table))?;
    }
    // A data package must have a table.
    if !sources.is_empty() {
        folder.put("datapackage.json", &package::describe(sources)?)?;
    }
    let index = if folder.is_free("README.md") { "README.md" } else { "INDEX.md" };
    let has_readme = |subfolder: &str| !Folder::new(&dir.join(subfolder), notices).is_free("README.md");
    folder.put(index, &page::index(sources, proofs, has_readme)?)?;
    folder.put(PAGE, &page::html(&sections, sources, proofs)?)?;
    folder.remove_outdated(&["figures", "tables"])?;
    notices.tell(format_args!("{}: the findings, with figures", dir.join(PAGE).display()));
    Ok(sections)
}

fn headlines(sections: &[Section]) -> Vec<String> {
    let findings =
        sections.iter().flat_map(|section| section.findings.iter().filter(|placed| placed.headline));
    findings.map(|placed| placed.finding.text.chars().map(printable).collect()).collect()
}
