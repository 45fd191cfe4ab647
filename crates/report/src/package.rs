//! `datapackage.json`: the folder as a Frictionless Data Package.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use wintable_base::{Error, Result};
use wintable_store::{Column, Kind, is_parquet};

use super::prose::Names;
use super::source::TableFile;

/// The usual columns, for a table that has lost the JSON file beside it.
const GLOSSARY: &str = include_str!("templates/columns.toml");

type Glossary = BTreeMap<String, (Kind, String)>;

pub(super) fn describe(sources: &[TableFile]) -> Result<String> {
    let glossary: Glossary = toml::from_str(GLOSSARY).map_err(Error::failure)?;
    let mut names = Names::default();
    let resources: Vec<_> =
        sources.iter().map(|source| resource(source, names.claim(source.stem()), &glossary)).collect();
    let has_parquet = sources.iter().any(|source| is_parquet(source.name.as_ref()));
    let package = json!({
        "name": "wintable-results",
        "title": "Exact win tables for Col and Connect 4",
        "profile": if has_parquet { "data-package" } else { "tabular-data-package" },
        "resources": resources,
    });
    Ok(format!("{package:#}\n"))
}

fn resource(source: &TableFile, name: String, glossary: &Glossary) -> Value {
    let usual = |name: &String| match glossary.get(name) {
        // In a summary, `holds` counts the graphs.
        Some((Kind::Boolean, _)) if name == "holds" && source.kind.is_summary() => {
            Column::new(name, Kind::Integer, "The graphs on which the strategy holds")
        }
        Some((kind, meaning)) => Column::new(name, *kind, meaning),
        None if is_cell(name) => Column::new(name, Kind::Text, "A cell: x for P1, o for P2, b if empty"),
        None if is_move_score(name) => {
            Column::new(name, Kind::Integer, "The exact score of playing this column")
        }
        None => Column::new(name, Kind::Text, "Not described, as the table has no JSON file beside it"),
    };
    let columns = match &source.manifest {
        Some(manifest) => manifest.columns.clone(),
        None => source.header.iter().map(usual).collect(),
    };
    let mut resource = json!({
        "name": name,
        "path": source.name,
        "description": source.kind.description(),
        "profile": "tabular-data-resource",
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "rows": source.rows,
        "bytes": source.checksum.bytes,
        "hash": format!("sha256:{}", source.checksum.sha256),
        "dialect": { "delimiter": ",", "quoteChar": "\"", "doubleQuote": true },
        "schema": { "fields": columns.iter().map(field).collect::<Vec<_>>(), "missingValues": [""] },
    });
    if let Some(manifest) = &source.manifest {
        resource["wintable"] = json!({
            "command": source.command_line(),
            "seed": source.seed(),
            "version": manifest.version,
            "unknown": manifest.unknown,
        });
    }
    if source.name.to_ascii_lowercase().ends_with(".gz") {
        resource["compression"] = json!("gz");
    } else if is_parquet(source.name.as_ref()) {
        describe_as_parquet(&mut resource, &columns);
    }
    resource
}

/// A tabular resource must be CSV. Unless it is told that this one is a mere file, frictionless reads it
/// through pandas, takes nulls for wrong numbers, and checks no hash. In a file it cannot count rows.
fn describe_as_parquet(resource: &mut Value, columns: &[Column]) {
    resource["type"] = json!("file");
    resource["profile"] = json!("data-resource");
    resource["format"] = json!("parquet");
    resource["mediatype"] = json!("application/vnd.apache.parquet");
    resource["wintable"]["rows"] = resource["rows"].take();
    for (index, column) in columns.iter().enumerate() {
        resource["schema"]["fields"][index]["name"] = json!(column.unquoted_name());
    }
    if let Some(keys) = resource.as_object_mut() {
        keys.retain(|key, _| !["rows", "dialect", "encoding"].contains(&key.as_str()));
    }
}

/// Whether a column is named like a cell of a board, such as `a1`.
fn is_cell(name: &str) -> bool {
    name.strip_prefix(|c| matches!(c, 'a'..='p')).is_some_and(|row| row.parse::<u8>().is_ok())
}

fn is_move_score(name: &str) -> bool {
    name.strip_prefix("score_").is_some_and(|column| column.parse::<u8>().is_ok())
}

fn field(column: &Column) -> Value {
    let kind = match column.kind {
        Kind::Integer => "integer",
        Kind::Number => "number",
        Kind::Boolean => "boolean",
        Kind::BigInteger | Kind::Fraction | Kind::Text | Kind::Code => "string",
    };
    json!({ "name": column.name, "type": kind, "description": column.meaning })
}
